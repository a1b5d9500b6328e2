//! Finds each profiled function in the coverage: by path suffix and line, then by symbol, then by demangled name.
//!
//! A wrong match shows a wrong number, so whatever stays ambiguous is left unmatched.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::coverage_index::{CoverageIndex, Span};
use super::profile_index::ProfileIndex;
use super::variants;
use crate::model::{CoveredId, FileId, FuncId, RowId, StrId};
use crate::names::paths::{self, Found, SuffixIndex};
use crate::names::{self, last_segment};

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
        unlink_rivals(profile, &mut matches);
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
            definitions.entry(function.file).or_default().push(function.line);
        }
        definitions.values_mut().for_each(|lines| lines.sort_unstable());
        let mut ids: Vec<StrId> = definitions.keys().copied().collect();
        ids.sort_unstable();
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
            all.sort_unstable();
            all
        });
        let key = self.profile.key(function);
        let from = by_key.partition_point(|entry| entry.0 < key);
        by_key[from..].iter().take_while(|entry| entry.0 == key).map(|entry| entry.1).collect()
    }

    /// A name in a namespace is one function wherever the profiler places it, and callgrind does place functions in
    /// the headers that were inlined into them.
    fn is_same_despite_path(&self, function: FuncId, covered: CoveredId) -> bool {
        let name = self.profile.name(function);
        let path = self.coverage.path(self.coverage[covered].span.file);
        let is_local = name.contains("anonymous namespace") || name.ends_with("::main");
        path.is_empty() || name.contains("::") && !is_local
    }

    /// Narrows functions of one name down to one definition, by each kind of evidence that leaves any.
    fn choose(&self, function: FuncId, mut candidates: Vec<CoveredId>) -> Match {
        let (profile, coverage) = (self.profile, self.coverage);
        let defined_at = profile.function(function).line;
        let executing = self.executing[function.index()].map_or(0, |lines| lines.1);
        let shares_lines = self.files.get(&profile.function(function).file).is_some_and(|files| !files.is_empty());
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
        if !candidates[1..].iter().all(is_instance) {
            return self.ambiguous(candidates.iter().map(|&covered| coverage[covered].span.file));
        }
        let hits = variants::hits(coverage, &candidates);
        Match::Linked(Link { span, hits: Some(hits), functions: candidates, shares_lines })
    }

    /// For functions that the two tools name differently, and for coverage that has no names.
    fn find_by_line(&self, function: FuncId, file: FileId) -> Match {
        let coverage = self.coverage;
        let defined_at = self.profile.function(function).line;
        let executing = self.executing[function.index()];
        let seen_at = executing.map_or(defined_at, |lines| lines.1);
        let own_name = last_segment(self.profile.name(function));
        let functions = coverage.functions_of(file);
        let same_ending = functions.clone().filter(|&covered| {
            let span = coverage[covered].span;
            let in_place = seen_at == 0 || span.contains(seen_at) || span.contains(defined_at);
            in_place && !is_anonymous(own_name) && last_segment(coverage.name(covered)) == own_name
        });
        let mut candidates: Vec<CoveredId> = same_ending.collect();
        if candidates.is_empty() && defined_at > 0 {
            candidates.extend(functions.filter(|&covered| coverage[covered].span.first == defined_at));
            // An anonymous function may start on the line of the named one around it.
            if is_anonymous(own_name) && candidates.iter().any(|&covered| is_anonymous(coverage.symbol(covered))) {
                candidates.retain(|&covered| is_anonymous(coverage.symbol(covered)));
            }
        }
        if !candidates.is_empty() {
            return self.choose(function, candidates);
        }
        let span = match executing {
            _ if defined_at > 0 => Span { file, first: defined_at, last: self.last_line(function, file).max(seen_at) },
            Some((first, last)) => Span { file, first, last },
            None => return Match::Unknown,
        };
        if coverage.lines(span).found == 0 {
            return Match::Unknown;
        }
        let hits = if defined_at > 0 { coverage.entries(span) } else { None };
        Match::Linked(Link { span, hits, functions: Vec::new(), shares_lines: true })
    }

    /// A function that the coverage does not name ends before the next one that either side knows of.
    fn last_line(&self, function: FuncId, file: FileId) -> u32 {
        let known = self.profile.function(function);
        let profiled = &self.definitions[&known.file];
        let next_profiled = profiled.get(profiled.partition_point(|&line| line <= known.line)).copied();
        let starts = self.coverage.functions_of(file).map(|covered| self.coverage[covered].span.first);
        let next = starts.filter(|&line| line > known.line).chain(next_profiled).min();
        next.map_or(u32::MAX, |line| line - 1)
    }
}

pub fn is_anonymous(symbol: &str) -> bool {
    matches!(symbol, "" | "???") || symbol.starts_with("(anonymous") && !symbol.starts_with("(anonymous namespace")
}

/// Demanglers differ in where they put spaces.
fn compact_signature(symbol: &str) -> String {
    names::describe(symbol).signature.replace(' ', "")
}

/// Two functions of one name, in different binaries or files, cannot both be the one that the coverage has.
fn unlink_rivals(profile: &ProfileIndex, matches: &mut [Match]) {
    let mut claims: Vec<(CoveredId, FuncId)> = Vec::new();
    for (function, found) in profile.functions().zip(&*matches) {
        if let Match::Linked(link) = found {
            claims.extend(link.functions.first().map(|&covered| (covered, function)));
        }
    }
    claims.sort_unstable();
    for rivals in claims.chunk_by(|a, b| a.0 == b.0).filter(|rivals| rivals.len() > 1) {
        let unplaced = || rivals.iter().map(|claim| claim.1).filter(|&function| profile.path(function).is_empty());
        let mut homes: Vec<(&str, u32)> = unplaced()
            .map(|function| (paths::base_name(profile.module(function)), profile.function(function).variant))
            .filter(|&home| home != ("", 0))
            .collect();
        homes.dedup();
        if homes.len() > 1 {
            unplaced().for_each(|function| matches[function.index()] = Match::Ambiguous { is_project: true });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::{FileSketch, coverage, profile};

    /// The hits of each frame's function, or why it has none.
    fn join(frames: &str, files: &[FileSketch]) -> Vec<String> {
        let profile = ProfileIndex::new(profile(&[(frames, 1.0)]).into(), 0);
        let describe = |found: &Match| match found {
            Match::Linked(link) => link.hits.map_or("lines".to_owned(), |hits| hits.to_string()),
            Match::Ambiguous { .. } => "Ambiguous".to_owned(),
            Match::Unknown => "Unknown".to_owned(),
        };
        Join::new(&profile, &CoverageIndex::new(coverage(files).into())).matches.iter().map(describe).collect()
    }

    const TWINS: &[FileSketch] = &[
        ("/ci/src/a.c", &[("normalize", 3, 45), ("_ZN2ns4onlyEi", 9, 2)], &[(3, 45), (9, 2)]),
        ("/ci/src/b.c", &[("normalize", 3, 28)], &[(3, 28)]),
        ("/ci/tests/main.c", &[("main", 1, 1)], &[(1, 1)]),
    ];

    #[test]
    fn functions_of_one_name_never_share_figures() {
        assert_eq!(join("normalize@/build/src/b.c normalize@/build/src/a.c", TWINS), ["28", "45"]);
        assert_eq!(join("normalize ns::only main@/build/bench/run.c", TWINS), ["Ambiguous", "2", "Unknown"]);
    }

    #[test]
    fn overloads_need_a_line_or_parameters_but_instantiations_add_up() {
        let functions = &[("_Z1fi", 1, 5), ("_Z1fd", 10, 7), ("_Z1gIiEvT_", 20, 1), ("_Z1gIdEvT_", 20, 2)];
        let files: &[FileSketch] = &[("x.cc", functions, &[(1, 5), (12, 7), (20, 3)])];
        assert_eq!(join("f f(double) f@x.cc:0:2 g g<int>", files), ["Ambiguous", "7", "5", "3", "1"]);
    }

    #[test]
    fn lines_stand_in_for_missing_names() {
        let named: &[FileSketch] = &[("lib/a.js", &[("(anonymous_0)", 4, 6), ("Cart.add", 9, 2)], &[(4, 6), (9, 2)])];
        assert_eq!(join("@/app/lib/a.js:4 add@/app/lib/a.js:9", named), ["6", "2"]);
        let nameless: &[FileSketch] = &[("p/a.py", &[], &[(1, 1), (2, 0), (4, 1), (5, 3)])];
        assert_eq!(join("cold@/app/p/a.py:1 warm@/app/p/a.py:4 seen@/app/p/a.py:0:5", nameless), ["0", "3", "lines"]);
    }
}
