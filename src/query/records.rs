//! The answers that programs read. Their JSON keys are a public interface.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::catalog::Entry;
use super::program::metric_label;
use super::{Study, TableSpec};
use crate::analysis::change::{CODES, Category};
use crate::model::{Ratio, TableKind, Unit};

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
    pub lines: Option<Ratio>,
    pub functions: Option<Ratio>,
    pub branches: Option<Ratio>,
    pub conditions: Option<Ratio>,
    pub statements: Option<Ratio>,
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
        let coverage = self.program.coverage().map(|coverage| CoverageSummary {
            files: coverage.files().len(),
            lines: coverage.overall.lines.recorded(),
            functions: coverage.overall.functions.recorded(),
            branches: coverage.overall.branches.recorded(),
            conditions: coverage.overall.conditions.recorded(),
            statements: coverage.overall.statements.recorded(),
        });
        let baseline_lines = self.program.baseline_coverage().map(|baseline| baseline.overall.lines);
        let is_known = |at: usize| baseline_lines.is_some() || at <= Category::Gnc as usize;
        let change = self.program.change().map(|change| ChangeSummary {
            lines: (0..CODES.len()).map(|at| (CODES[at], is_known(at).then_some(change.overall.0[at]))).collect(),
            patch: change.has_diff.then(|| change.overall.patch()),
            baseline_lines,
        });
        Summary { profile, coverage, change, warnings: self.warnings() }
    }

    /// A page falls back on what it has. A script must rather hear that it asked for something that is not there.
    pub fn check_scope(&self) -> Result<(), String> {
        let metrics = &self.program.metrics;
        let known: Vec<String> = metrics.iter().map(|metric| metric_label(metric, metrics)).collect();
        match self.scope.metric.as_ref().filter(|asked| !known.contains(asked)) {
            Some(asked) if known.is_empty() => Err(format!("there is no profile, so there is no metric `{asked}`")),
            Some(asked) => Err(format!("there is no metric `{asked}`; the profiles have: {}", known.join(", "))),
            None => self.problems.first().cloned().map_or(Ok(()), Err),
        }
    }

    /// Like [`Self::check_scope`], for a table's search and order.
    pub fn check_table(&self, spec: &TableSpec) -> Result<(), String> {
        let columns = self.sheet(spec)?.window(self, 0..0, None).columns;
        let known: Vec<&str> = columns.iter().map(|column| &*column.id).collect();
        match spec.sort.as_deref().filter(|asked| !known.contains(asked)) {
            Some(asked) => {
                Err(format!("these files give no column `{asked}` to sort by; they give: {}", known.join(", ")))
            }
            None => Ok(()),
        }
    }

    /// The notices of all parts, each after its file's name.
    pub fn warnings(&self) -> Vec<String> {
        let parts = self.parts();
        let notices =
            parts.iter().flat_map(|part| part.notices.iter().map(|notice| format!("{}: {}", part.name, notice.text)));
        let estimate = "totals are estimates, because filters need stacks and the profile records only calls";
        notices.chain(self.is_estimated().then(|| estimate.to_owned())).collect()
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
