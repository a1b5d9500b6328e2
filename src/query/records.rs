//! The answers that programs read. Their JSON keys are a public interface.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::catalog::Entry;
use super::{Study, TableSpec};
use crate::analysis::change::{CODES, Category};
use crate::model::{Ratio, TableKind, Totals, Unit};

/// A cost, which JSON shows without a fraction when it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && whole != i64::MAX {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub profile: Option<ProfileSummary>,
    pub coverage: Option<CoverageSummary>,
    pub change: Option<ChangeSummary>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct ProfileSummary {
    pub metric: String,
    pub unit: Unit,
    pub total: Number,
    pub functions: usize,
    pub calls: usize,
    pub baseline_total: Option<Number>,
    /// The cost in code that no test runs, and in code whose coverage is known.
    pub untested: Option<Number>,
    pub matched: Option<Number>,
}

#[derive(Debug, Serialize)]
pub struct CoverageSummary {
    pub files: usize,
    #[serde(flatten)]
    pub ratios: Ratios,
}

/// `None` for what the reports do not measure.
#[derive(Debug, Serialize)]
pub struct Ratios {
    pub lines: Option<Ratio>,
    pub functions: Option<Ratio>,
    pub branches: Option<Ratio>,
    pub conditions: Option<Ratio>,
    pub statements: Option<Ratio>,
}

impl From<Totals> for Ratios {
    fn from(Totals { lines, functions, branches, conditions, statements }: Totals) -> Self {
        let [lines, functions, branches, conditions, statements] =
            [lines, functions, branches, conditions, statements].map(Ratio::recorded);
        Self { lines, functions, branches, conditions, statements }
    }
}

#[derive(Debug, Serialize)]
pub struct ChangeSummary {
    /// By lcov's code. Without a baseline, only added lines can be told.
    pub lines: BTreeMap<&'static str, Option<u64>>,
    /// The added lines that are code; `None` without a diff.
    pub patch: Option<Ratio>,
    pub baseline_lines: Option<Ratio>,
}

#[derive(Debug, Serialize)]
pub struct FunctionRecord<'a> {
    pub name: String,
    pub signature: String,
    pub symbol: &'a str,
    pub file: Option<&'a str>,
    pub line: Option<u32>,
    #[serde(rename = "self")]
    pub own: Option<Number>,
    pub total: Option<Number>,
    pub calls: Option<u64>,
    pub hits: Option<u64>,
    pub untested: Option<Number>,
    pub baseline_self: Option<Number>,
    pub baseline_total: Option<Number>,
    /// The total less the baseline's.
    pub delta: Option<Number>,
}

impl Study {
    pub fn summary(&self) -> Summary {
        let profile = self.program.profile().zip(self.costs.as_ref()).map(|(profile, costs)| ProfileSummary {
            metric: profile.metric().name.clone(),
            unit: profile.metric().unit,
            total: Number(costs.whole),
            functions: costs.functions().count(),
            calls: costs.graph().edges.len(),
            baseline_total: self.comparison.as_ref().map(|comparison| Number(comparison.before.whole)),
            untested: self.untested_share().and(self.untested()).map(|untested| Number(untested.sum)),
            matched: self.untested().map(|untested| Number(untested.judged)),
        });
        let coverage = self
            .program
            .coverage()
            .map(|coverage| CoverageSummary { files: coverage.files().len(), ratios: coverage.overall.into() });
        let baseline_lines = self.program.baseline_coverage().map(|baseline| baseline.overall.lines);
        let is_known = |at: usize| baseline_lines.is_some() || at <= Category::Gnc as usize;
        let change = self.program.change().map(|change| ChangeSummary {
            lines: (0..CODES.len()).map(|at| (CODES[at], is_known(at).then_some(change.overall.0[at]))).collect(),
            patch: change.has_diff.then(|| change.overall.patch()),
            baseline_lines,
        });
        Summary { profile, coverage, change, warnings: self.warnings() }
    }

    /// The rows of the table of functions, unabridged.
    pub fn function_records(&self, spec: &TableSpec, limit: usize) -> Result<Vec<FunctionRecord<'_>>, String> {
        let sheet = self.sheet(&TableSpec { kind: TableKind::Functions, groups_variants: false, ..spec.clone() })?;
        let record = |entry: Entry| {
            let name = self.program.describe(entry);
            let (file, line) = self.program.location(entry);
            FunctionRecord {
                name: name.name,
                signature: name.signature,
                symbol: self.program.symbol(entry),
                file: Some(file).filter(|file| !file.is_empty()),
                line: Some(line).filter(|&line| line > 0),
                own: self.own(entry).map(Number),
                total: self.total(entry).map(Number),
                calls: self.calls(entry),
                hits: self.program.hits(entry),
                untested: self.untested_cost(entry).map(Number),
                baseline_self: self.own_change(entry).map(|change| Number(change.before)),
                baseline_total: self.total_change(entry).map(|change| Number(change.before)),
                delta: self.total_change(entry).map(|change| Number(change.delta())),
            }
        };
        Ok(sheet.items.iter().take(limit).map(|&item| record(Entry(item))).collect())
    }
}
