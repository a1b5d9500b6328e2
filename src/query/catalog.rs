//! One list of functions: those of the profile, and those of the coverage that no profiled function is linked to.

use super::program::{BySymbol, Program};
use crate::analysis::coverage_index::Span;
use crate::analysis::join::Link;
use crate::display::Pattern;
use crate::model::{CoveredId, FuncId, Order, Ratio, RowId, StrId, Strings};
use crate::names::paths::{base_name, is_dependency};
use crate::names::{self, Name};

/// A row of the list. Profiled functions come first, under their own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(pub u32);

impl From<FuncId> for Entry {
    fn from(function: FuncId) -> Self {
        Self(function.0)
    }
}

/// What the tests did to a function.
#[derive(Clone, Copy, Debug)]
pub struct Tested {
    pub span: Span,
    pub hits: Option<u64>,
}

impl Program {
    pub fn profiled(&self, entry: Entry) -> Option<FuncId> {
        ((entry.0 as usize) < self.profiled_count()).then_some(FuncId(entry.0))
    }

    pub fn covered(&self, entry: Entry) -> Option<CoveredId> {
        entry.0.checked_sub(self.profiled_count() as u32).map(CoveredId)
    }

    /// The row that shows a function of the coverage.
    pub fn entry_of(&self, covered: CoveredId) -> Entry {
        let profiled = self.join().and_then(|join| join.profiled[covered.index()]);
        profiled.map_or_else(|| self.own_entry(covered), Entry::from)
    }

    /// The row of a function of the coverage with its own figures, whether or not the profile has it too.
    pub fn own_entry(&self, covered: CoveredId) -> Entry {
        Entry(self.profiled_count() as u32 + covered.0)
    }

    pub fn link(&self, entry: Entry) -> Option<&Link> {
        self.join()?.link(self.profiled(entry)?)
    }

    pub fn tested(&self, entry: Entry) -> Option<Tested> {
        match self.covered(entry) {
            Some(covered) => {
                let function = self.coverage()?[covered];
                Some(Tested { span: function.span, hits: Some(function.hits) })
            }
            None => self.link(entry).map(|link| Tested { span: link.span, hits: link.hits }),
        }
    }

    /// Project code is what the coverage or the sources know. Without either, it is what has a path of no library.
    pub fn is_project(&self, entry: Entry) -> bool {
        let path = self.location(entry).0;
        let by_coverage =
            self.join().zip(self.profiled(entry)).map(|(join, function)| join.is_project[function.index()]);
        let by_path = || {
            if by_coverage.is_none() && self.sources().is_empty() {
                !path.is_empty()
            } else {
                self.sources().contains_key(path)
            }
        };
        by_coverage == Some(true) || by_path() && !is_dependency(path)
    }

    pub fn hits(&self, entry: Entry) -> Option<u64> {
        self.tested(entry)?.hits
    }

    /// Instantiations share their lines, so one that never ran must not show the hits of another.
    pub fn lines(&self, entry: Entry) -> Ratio {
        let Some((coverage, tested)) = self.coverage().zip(self.tested(entry)) else { return Ratio::default() };
        let lines = coverage.lines(tested.span);
        if tested.hits == Some(0) { Ratio { hit: 0, ..lines } } else { lines }
    }

    pub fn symbol(&self, entry: Entry) -> &str {
        let symbol = match self.covered(entry) {
            Some(covered) => self.coverage().map(|coverage| coverage.symbol(covered)),
            None => self.profile().map(|profile| profile.symbol(FuncId(entry.0))),
        };
        symbol.unwrap_or_default()
    }

    /// Without return type and parameters.
    pub fn name(&self, entry: Entry) -> &str {
        let name = match self.covered(entry) {
            Some(covered) => self.coverage().map(|coverage| coverage.name(covered)),
            None => self.profile().map(|profile| profile.name(FuncId(entry.0))),
        };
        name.unwrap_or_default()
    }

    pub fn describe(&self, entry: Entry) -> Name {
        names::describe(Some(self.symbol(entry)).filter(|symbol| !symbol.is_empty()).unwrap_or("(anonymous)"))
    }

    /// Short names that tell the given functions apart.
    pub fn short_names(&self, entries: impl Iterator<Item = Entry>) -> Vec<(String, Name)> {
        let names: Vec<Name> = entries.map(|entry| self.describe(entry)).collect();
        names::distinguish(&names.iter().collect::<Vec<_>>()).into_iter().zip(names).collect()
    }

    /// The file and the line of definition; empty and 0 where unknown. What the profile lacks, the coverage may know.
    pub fn location(&self, entry: Entry) -> (&str, u32) {
        let profiled = self.profile().zip(self.profiled(entry));
        let own = profiled.map_or(("", 0), |(profile, id)| (profile.path(id), profile.function(id).line));
        match self.coverage().zip(self.tested(entry)) {
            Some((coverage, Tested { span, hits })) if !coverage.path(span.file).is_empty() => {
                (coverage.path(span.file), if hits.is_some() { span.first } else { own.1 })
            }
            _ => own,
        }
    }

    pub fn module(&self, entry: Entry) -> &str {
        self.profile().zip(self.profiled(entry)).map_or("", |(profile, function)| profile.module(function))
    }

    /// The path of the function's file, or else of its module.
    pub fn home(&self, entry: Entry) -> &str {
        Some(self.location(entry).0).filter(|path| !path.is_empty()).unwrap_or(self.module(entry))
    }

    pub fn package(&self, entry: Entry) -> &str {
        names::package(self.name(entry)).unwrap_or_default()
    }

    /// What the function belongs to: the first that is known of package, module and file.
    pub fn library(&self, entry: Entry) -> &str {
        let homes = [self.package(entry), base_name(self.module(entry)), self.location(entry).0];
        homes.into_iter().find(|home| !home.is_empty()).unwrap_or_default()
    }

    /// `file.c:12`, or else the module.
    pub fn place(&self, entry: Entry) -> String {
        match self.short_location(entry) {
            (name, 0) => name.to_owned(),
            (name, line) => format!("{name}:{line}"),
        }
    }

    fn short_location(&self, entry: Entry) -> (&str, u32) {
        let (path, line) = self.location(entry);
        (base_name(if path.is_empty() { self.module(entry) } else { path }), line)
    }

    pub fn matches(&self, entry: Entry, pattern: &Pattern) -> bool {
        let is_symbol = matches!(pattern, Pattern::Literal(text) if text.starts_with(['_', '?']));
        pattern.matches(self.name(entry))
            || pattern.matches(self.location(entry).0)
            || is_symbol && pattern.matches(self.symbol(entry))
    }

    /// The name of the function in links: its symbol, and its place if it has namesakes. It holds no folder.
    pub fn key(&self, entry: Entry) -> String {
        let entry = self.covered(entry).map_or(entry, |covered| self.entry_of(covered));
        let symbol = self.symbol(entry);
        let namesakes = self.namesakes(symbol);
        if namesakes.len() <= 1 && !symbol.is_empty() {
            return symbol.to_owned();
        }
        let location = self.short_location(entry);
        let earlier = namesakes.iter().take_while(|&&other| other != entry);
        match earlier.filter(|&&other| self.short_location(other) == location).count() {
            0 => format!("{symbol}@{}", self.place(entry)),
            twins => format!("{symbol}@{}~{twins}", self.place(entry)),
        }
    }

    pub fn resolve(&self, key: &str) -> Option<Entry> {
        let with_place = |(at, _): (usize, &str)| {
            let suffix = &key[at + 1..];
            let numbered = suffix.rsplit_once('~').and_then(|(place, twins)| Some((place, twins.parse().ok()?)));
            let (place, twins) = numbered.unwrap_or((suffix, 0));
            self.namesakes(&key[..at]).into_iter().filter(|&entry| self.place(entry) == place).nth(twins)
        };
        self.namesakes(key).first().copied().or_else(|| key.rmatch_indices('@').find_map(with_place))
    }

    pub fn profiled_namesakes(&self, symbol: &str) -> impl Iterator<Item = Entry> {
        // callgrind and gprof spell a symbol as its signature.
        let signature = Some(names::describe(symbol).signature).filter(|signature| signature != symbol);
        let all = [self.namesakes(symbol), signature.map(|signature| self.namesakes(&signature)).unwrap_or_default()]
            .concat();
        all.into_iter().filter(|&entry| self.profiled(entry).is_some())
    }

    fn namesakes(&self, symbol: &str) -> Vec<Entry> {
        fn find<'a, Id: Copy>(
            sorted: &'a [(StrId, Id)],
            strings: &Strings,
            symbol: &str,
        ) -> impl Iterator<Item = Id> + use<'a, Id> {
            let id = strings.find(symbol);
            let from = sorted.partition_point(|row| Some(row.0) < id);
            sorted[from..].iter().take_while(move |row| Some(row.0) == id).map(|row| row.1)
        }
        let (profiled, covered) = self.by_symbol.get_or_init(|| self.sort_by_symbol());
        let mut entries: Vec<Entry> = Vec::new();
        if let Some(profile) = self.profile() {
            entries.extend(find(profiled, &profile.profile.strings, symbol).map(Entry::from));
        }
        if let Some(coverage) = self.coverage() {
            entries.extend(find(covered, &coverage.report.strings, symbol).map(|id| self.entry_of(id)));
        }
        entries.order();
        entries.dedup();
        entries
    }

    fn sort_by_symbol(&self) -> BySymbol {
        let (mut profiled, mut covered) = BySymbol::default();
        if let Some(profile) = self.profile() {
            profiled.extend(profile.functions().map(|id| (profile.function(id).symbol, id)));
        }
        if let Some(coverage) = self.coverage() {
            covered.extend(coverage.functions().map(|id| (coverage[id].symbol, id)));
        }
        profiled.order_by_rank(|row| row.0.index() as u64);
        covered.order_by_rank(|row| row.0.index() as u64);
        (profiled, covered)
    }
}
