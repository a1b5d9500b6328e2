//! Finds each profiled function in the coverage: by path suffix and line, then by symbol, then by demangled name.
//!
//! A wrong match shows a wrong number, so whatever stays ambiguous is left unmatched.

mod by_line;
mod doubts;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::coverage_index::{CoverageIndex, Span};
use super::profile_index::ProfileIndex;
use super::variants;
use crate::model::{CoveredId, FileId, FuncId, Order, RowId, StrId};
use crate::names;
use crate::names::paths::{self, Found, SuffixIndex};

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub span: Span,
    /// `None` if only the function's executing lines are known.
    pub hits: Option<u64>,
    /// One function, or the instantiations of one. Empty if the coverage has lines but no name for it.
    pub functions: Vec<CoveredId>,
    /// The profile places the function in this very file, so its executing lines are lines of it.
    pub shares_lines: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    Linked(Link),
    /// Several functions of the coverage fit equally well.
    Ambiguous {
        is_project: bool,
    },
    Unknown,
}

#[derive(Debug)]
pub struct Join {
    /// By profiled function.
    pub matches: Vec<Match>,
    /// By covered function: the first profiled function that is linked to it.
    pub profiled: Vec<Option<FuncId>>,
    /// By profiled function: the coverage knows it, and not under a path of the system or of a dependency.
    pub is_project: Vec<bool>,
}

impl Join {
    pub fn new(profile: &ProfileIndex, coverage: &CoverageIndex) -> Self {
        let matcher = Matcher::new(profile, coverage);
        let mut matches: Vec<Match> = profile.functions().map(|function| matcher.find(function)).collect();
        doubts::unlink_namesakes_in_system(profile, &mut matches);
        doubts::unlink_rivals(profile, &mut matches);
        let is_project = |found: &Match| match found {
            Match::Linked(link) => matcher.is_project[link.span.file.index()],
            Match::Ambiguous { is_project } => *is_project,
            Match::Unknown => false,
        };
        let mut join = Self {
            is_project: matches.iter().map(is_project).collect(),
            matches,
            profiled: vec![None; coverage.functions().len()],
        };
        for function in profile.functions() {
            if let Match::Linked(link) = &join.matches[function.index()] {
                link.functions.iter().for_each(|covered| _ = join.profiled[covered.index()].get_or_insert(function));
            }
        }
        join
    }

    pub fn link(&self, function: FuncId) -> Option<&Link> {
        match &self.matches[function.index()] {
            Match::Linked(link) => Some(link),
            Match::Ambiguous { .. } | Match::Unknown => None,
        }
    }
}

struct Matcher<'a> {
    profile: &'a ProfileIndex,
    coverage: &'a CoverageIndex,
    /// By the profile's path: the covered files that it may be.
    files: FxHashMap<StrId, Vec<FileId>>,
    /// By covered file.
    is_project: Vec<bool>,
    executing: Vec<Option<(u32, u32)>>,
    /// By the profile's path: the sorted lines on which profiled functions are defined.
    definitions: FxHashMap<StrId, Vec<u32>>,
    /// All covered functions, sorted by key.
    by_key: OnceCell<Vec<(u64, CoveredId)>>,
}

impl<'a> Matcher<'a> {
    fn new(profile: &'a ProfileIndex, coverage: &'a CoverageIndex) -> Self {
        let mut definitions: FxHashMap<StrId, Vec<u32>> = FxHashMap::default();
        for function in profile.profile.functions.rows().iter().filter(|function| !function.file.is_empty()) {
            let lines = definitions.entry(function.file).or_default();
            if !by_line::is_python_expression(&profile.profile.strings[function.symbol]) {
                lines.push(function.line);
            }
        }
        definitions.values_mut().for_each(|lines| lines.order());
        let mut ids: Vec<StrId> = definitions.keys().copied().collect();
        ids.order();
        let mut files = FxHashMap::default();
        if !ids.is_empty() {
            let paths: Vec<&str> = ids.iter().map(|&id| &profile.profile.strings[id]).collect();
            let found = SuffixIndex::new(coverage.files().map(|file| coverage.path(file))).find_all(&paths);
            files.extend(ids.into_iter().zip(found.into_iter().map(|found| match found {
                Found::One(at) => vec![FileId::from_index(at)],
                Found::Ambiguous(all) => all.into_iter().map(FileId::from_index).collect(),
                Found::None => Vec::new(),
            })));
        }
        let is_project = coverage.files().map(|file| !paths::is_dependency(coverage.path(file))).collect();
        Self {
            profile,
            coverage,
            files,
            is_project,
            executing: profile.executing_lines(),
            definitions,
            by_key: OnceCell::new(),
        }
    }

    fn find(&self, function: FuncId) -> Match {
        let files = self.files.get(&self.profile.function(function).file).map_or(&[][..], Vec::as_slice);
        let mut candidates = self.named_alike(function);
        if !files.is_empty() {
            candidates.retain(|&covered| files.contains(&self.coverage[covered].span.file));
        } else if !self.profile.path(function).is_empty() {
            // The function's file is not in the coverage: a benchmark's `main` is not the test's.
            candidates.retain(|&covered| self.is_same_despite_path(function, covered));
        } else if self.profile.name(function) == "main" {
            // Every program has one, and the coverage is that of the tests.
            candidates.retain(|&covered| !doubts::is_test(self.coverage.path(self.coverage[covered].span.file)));
        }
        match files {
            _ if !candidates.is_empty() => self.choose(function, candidates),
            &[file] => self.find_by_line(function, file),
            [] => Match::Unknown,
            _ => self.ambiguous(files.iter().copied()),
        }
    }

    fn ambiguous(&self, mut files: impl Iterator<Item = FileId>) -> Match {
        Match::Ambiguous { is_project: files.any(|file| self.is_project[file.index()]) }
    }

    fn named_alike(&self, function: FuncId) -> Vec<CoveredId> {
        if is_anonymous(self.profile.symbol(function)) {
            return Vec::new();
        }
        let by_key = self.by_key.get_or_init(|| {
            let mut all: Vec<_> =
                self.coverage.functions().map(|covered| (self.coverage.key(covered), covered)).collect();
            all.order();
            all
        });
        let key = self.profile.key(function);
        let from = by_key.partition_point(|entry| entry.0 < key);
        by_key[from..].iter().take_while(|entry| entry.0 == key).map(|entry| entry.1).collect()
    }

    /// A name in a namespace is one function wherever the profiler places it, and callgrind does place functions in
    /// the headers that were inlined into them. So does perf, with functions that it knows to be in the program.
    fn is_same_despite_path(&self, function: FuncId, covered: CoveredId) -> bool {
        let name = self.profile.name(function);
        let path = self.coverage.path(self.coverage[covered].span.file);
        let is_local = name.contains("anonymous namespace") || name.ends_with("::main");
        let (placed_in, module) = (self.profile.path(function), self.profile.module(function));
        let is_misplaced = placed_in.contains("/include/")
            && paths::is_dependency(placed_in)
            && !module.is_empty()
            && !doubts::is_system(module);
        path.is_empty() || name.contains("::") && !is_local || is_misplaced && name != "main"
    }

    /// Legacy Rust symbols do not number closures, so the profile has one function for all those of one parent, or for
    /// those among its executing lines. If only some of them were tested, its hits are unknown.
    fn link_closures(&self, function: FuncId, candidates: &[CoveredId], shares_lines: bool) -> Option<Link> {
        if !self.profile.name(function).ends_with("{{closure}}") {
            return None;
        }
        let span_of = |covered: &CoveredId| self.coverage[*covered].span;
        let (from, to) = self.executing[function.index()].filter(|_| shares_lines).unwrap_or((0, u32::MAX));
        let was_seen = |covered: &CoveredId| span_of(covered).first <= to && span_of(covered).last >= from;
        let functions: Vec<CoveredId> = candidates.iter().copied().filter(was_seen).collect();
        let (first, last) = (span_of(functions.first()?), span_of(functions.last()?));
        let by_line = functions.chunk_by(|a, b| span_of(a).first == span_of(b).first);
        let each: Vec<u64> = by_line.map(|instances| variants::hits(self.coverage, instances)).collect();
        let sum = each.iter().copied().fold(0, u64::saturating_add);
        let hits = (sum == 0 || !each.contains(&0)).then_some(sum);
        (first.file == last.file).then_some(Link {
            span: Span { last: last.last, ..first },
            hits,
            functions,
            shares_lines,
        })
    }

    /// Narrows functions of one name down to one definition, by each kind of evidence that leaves any.
    fn choose(&self, function: FuncId, mut candidates: Vec<CoveredId>) -> Match {
        let (profile, coverage) = (self.profile, self.coverage);
        let defined_at = profile.function(function).line;
        let executing = self.executing[function.index()].map_or(0, |lines| lines.1);
        let shares_lines = self.files.get(&profile.function(function).file).is_some_and(|files| !files.is_empty());
        if defined_at == 0
            && let Some(link) = self.link_closures(function, &candidates, shares_lines)
        {
            return Match::Linked(link);
        }
        let signature = OnceCell::new();
        let evidence: [&dyn Fn(CoveredId) -> bool; 6] = [
            &|covered| defined_at > 0 && coverage[covered].span.first == defined_at,
            &|covered| coverage[covered].span.contains(executing),
            &|covered| coverage.symbol(covered) == profile.symbol(function),
            &|covered| coverage.name(covered) == profile.name(function),
            &|covered| {
                let ours = signature.get_or_init(|| compact_signature(profile.symbol(function)));
                ours.contains('(') && *ours == compact_signature(coverage.symbol(covered))
            },
            &|covered| coverage[covered].span.contains(defined_at),
        ];
        for fits in evidence {
            if candidates.len() > 1 {
                let fitting: Vec<CoveredId> = candidates.iter().copied().filter(|&covered| fits(covered)).collect();
                candidates = if fitting.is_empty() { candidates } else { fitting };
            }
        }
        let span = coverage[candidates[0]].span;
        let is_instance = |&covered: &CoveredId| {
            let other = coverage[covered].span;
            span.first > 0 && (other.file, other.first) == (span.file, span.first)
        };
        // Anonymous functions on one line are no instances of each other, which matters once any of them has run.
        let is_other = |&covered: &CoveredId| is_anonymous(coverage.symbol(covered)) && coverage[covered].hits > 0;
        if !candidates[1..].iter().all(is_instance) || candidates.len() > 1 && candidates.iter().any(is_other) {
            return self.ambiguous(candidates.iter().map(|&covered| coverage[covered].span.file));
        }
        let hits = variants::hits(coverage, &candidates);
        Match::Linked(Link { span, hits: Some(hits), functions: candidates, shares_lines })
    }
}

pub fn is_anonymous(symbol: &str) -> bool {
    matches!(symbol, "" | "???") || symbol.starts_with("(anonymous") && !symbol.starts_with("(anonymous namespace")
}

/// Demanglers differ in where they put spaces.
fn compact_signature(symbol: &str) -> String {
    names::describe(symbol).signature.replace(' ', "")
}

#[cfg(test)]
mod tests;
