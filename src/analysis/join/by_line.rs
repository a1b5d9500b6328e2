//! For functions that the two tools name differently, and for coverage that has no names.

use super::{Link, Match, Matcher, is_anonymous};
use crate::analysis::coverage_index::Span;
use crate::model::{CoveredId, FileId, FuncId, RowId};
use crate::names::{is_closure, last_segment};

/// Python's profilers make functions of these, but its coverage has only the statement that they are part of.
pub fn is_python_expression(symbol: &str) -> bool {
    ["<lambda>", "<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"].iter().any(|name| symbol.ends_with(name))
}

fn is_nameless(own_name: &str) -> bool {
    is_anonymous(own_name) || is_closure(own_name)
}

impl Matcher<'_> {
    pub(super) fn find_by_line(&self, function: FuncId, file: FileId) -> Match {
        if !is_python_expression(self.profile.symbol(function)) {
            let mut candidates = self.ending_alike(function, file);
            if candidates.is_empty() {
                candidates = self.starting_alike(function, file);
            }
            if !candidates.is_empty() {
                return self.choose(function, candidates);
            }
        }
        self.link_lines(function, file)
    }

    fn own_name(&self, covered: CoveredId) -> &str {
        last_segment(self.coverage.name(covered))
    }

    /// The functions in the right place whose names differ only in their qualifiers.
    fn ending_alike(&self, function: FuncId, file: FileId) -> Vec<CoveredId> {
        let own_name = last_segment(self.profile.name(function));
        if is_anonymous(own_name) {
            return Vec::new();
        }
        let defined_at = self.profile.function(function).line;
        let (first_seen, last_seen) = self.executing[function.index()].unwrap_or((defined_at, defined_at));
        let span = |covered: &CoveredId| self.coverage[*covered].span;
        let mut alike: Vec<CoveredId> =
            self.coverage.functions_of(file).filter(|&covered| self.own_name(covered) == own_name).collect();
        let is_in_place = |covered: &CoveredId| span(covered).contains(last_seen) || span(covered).contains(defined_at);
        if alike.iter().any(is_in_place) {
            alike.retain(is_in_place);
        } else if defined_at > 0 {
            // coverage.py starts a function at its first statement, which may be the next definition.
            let start = alike.iter().map(|covered| span(covered).first).find(|&line| line > defined_at);
            let start = start.filter(|&line| line - 1 <= self.last_line(function, file));
            alike.retain(|covered| Some(span(covered).first) == start);
        } else if last_seen > 0 {
            // A report without last lines seems to end a function at the first closure in it.
            let before = self.coverage.functions_of(file).filter(|covered| span(covered).first <= first_seen);
            let named = before.filter(|&covered| !is_nameless(self.own_name(covered)));
            let start = named.map(|covered| span(&covered).first).max();
            alike.retain(|covered| Some(span(covered).first) == start);
        }
        alike
    }

    /// The functions that start on the same line. A closure may do so, but is not the named function around it.
    fn starting_alike(&self, function: FuncId, file: FileId) -> Vec<CoveredId> {
        let defined_at = self.profile.function(function).line;
        // A Python function's first statement may define another.
        if defined_at == 0 || self.is_python(file) {
            return Vec::new();
        }
        let is_named = !is_nameless(last_segment(self.profile.name(function)));
        let fits = |&covered: &CoveredId| {
            self.coverage[covered].span.first == defined_at && (is_named || is_nameless(self.own_name(covered)))
        };
        self.coverage.functions_of(file).filter(fits).collect()
    }

    fn is_python(&self, file: FileId) -> bool {
        self.coverage.path(file).ends_with(".py")
    }

    fn link_lines(&self, function: FuncId, file: FileId) -> Match {
        let defined_at = self.profile.function(function).line;
        let span = match self.executing[function.index()] {
            executing if defined_at > 0 => {
                let last = match self.profile.symbol(function) {
                    "<module>" => u32::MAX,
                    symbol if is_python_expression(symbol) => defined_at,
                    _ => self.last_line(function, file),
                };
                Span { file, first: defined_at, last: last.max(executing.map_or(0, |lines| lines.1)) }
            }
            Some((first, last)) => Span { file, first, last },
            None => return Match::Unknown,
        };
        let lines = self.coverage.lines(span);
        if lines.found == 0 {
            return Match::Unknown;
        }
        // Importing a module runs each `def` line and its decorators, so only hits on all of a body prove a call.
        let proves_call = !self.is_python(file) || lines.found > 1 && lines.hit == lines.found;
        let hits = self.coverage.entries(span).filter(|&hits| defined_at > 0 && (hits == 0 || proves_call));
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
