//! Rewrites the paths of reports, and leaves out covered files.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::*;
use crate::names::rules::{Glob, Substitution};

/// A rule, and whether it has matched any path so far.
type Tracked<Rule> = (Rule, Cell<bool>);

pub struct Selection {
    substitutions: Vec<Tracked<Substitution>>,
    included: Vec<Tracked<Glob>>,
    excluded: Vec<Tracked<Glob>>,
    /// What has become of each covered path, since shards repeat them. `None` is left out.
    fates: FxHashMap<String, Option<String>>,
}

impl Selection {
    pub fn new(substitutions: &[Substitution], included: &[Glob], excluded: &[Glob]) -> Self {
        fn track<Rule: Clone>(rules: &[Rule]) -> Vec<Tracked<Rule>> {
            rules.iter().map(|rule| (rule.clone(), Cell::new(false))).collect()
        }
        let fates = FxHashMap::default();
        Self { substitutions: track(substitutions), included: track(included), excluded: track(excluded), fates }
    }

    pub fn apply(&mut self, part: &mut Part) {
        if self.substitutions.is_empty() && self.included.is_empty() && self.excluded.is_empty() {
            return;
        }
        part.content = match &part.content {
            Content::Coverage(report) => self.select(report, &mut part.notices).into(),
            Content::Profile(_) | Content::Flow(_) if self.substitutions.is_empty() => return,
            Content::Profile(profile) => self.relocate(profile).into(),
            Content::Flow(module) => {
                let mut module = FlowModule::clone(module);
                for function in &mut module.functions {
                    function.file = module.strings.intern(&self.substitute(&module.strings[function.file]));
                }
                module.into()
            }
            Content::Patch(patch) => {
                let moved = |file: &FilePatch| FilePatch {
                    old: self.substitute(&file.old),
                    new: self.substitute(&file.new),
                    lines: file.lines.clone(),
                };
                Patch { files: patch.files.iter().map(moved).collect() }.into()
            }
            Content::Sources(sources) => {
                let files = sources.files.iter().map(|(path, text)| (self.substitute(path), text.clone()));
                let files = files.filter(|(path, _)| self.admits(path)).collect();
                Content::Sources(Sources { files, ..**sources }.into())
            }
        };
    }

    /// Whether a path, after substitution, passes the patterns.
    pub fn admits(&self, path: &str) -> bool {
        let any = |globs: &[Tracked<Glob>]| globs.iter().any(|(glob, _)| glob.matches(path));
        (self.included.is_empty() || any(&self.included)) && !any(&self.excluded)
    }

    /// The rules that have matched nothing: each one's kind and text.
    pub fn unused(&self) -> Vec<(&'static str, &str)> {
        let substitutions = self.substitutions.iter().map(|(rule, used)| ("substitute", &*rule.text, used));
        let globs = [("include", &self.included), ("exclude", &self.excluded)].into_iter();
        let globs = globs.flat_map(|(kind, globs)| globs.iter().map(move |(glob, used)| (kind, &*glob.text, used)));
        substitutions.chain(globs).filter(|rule| !rule.2.get()).map(|(kind, text, _)| (kind, text)).collect()
    }

    /// One of the covered paths, as the patterns saw it.
    pub fn example(&self) -> Option<String> {
        self.fates.keys().min().map(|path| self.substitute(path))
    }

    /// How many covered paths were kept, and how many left out.
    pub fn counts(&self) -> (usize, usize) {
        let kept = self.fates.values().flatten().count();
        (kept, self.fates.len() - kept)
    }

    fn substitute(&self, path: &str) -> String {
        self.substitutions.iter().fold(path.to_owned(), |path, (rule, used)| {
            // An empty path is an unknown one.
            let new = rule.apply(&path).filter(|new| !path.is_empty() && !new.is_empty());
            new.inspect(|_| used.set(true)).unwrap_or(path)
        })
    }

    fn fate(&mut self, path: &str) -> Option<&str> {
        if !self.fates.contains_key(path) {
            let new = self.substitute(path);
            for (glob, used) in self.included.iter().chain(&self.excluded) {
                used.set(used.get() || glob.matches(&new));
            }
            self.fates.insert(path.to_owned(), self.admits(&new).then_some(new));
        }
        self.fates[path].as_deref()
    }

    /// Texts that are no longer used stay in the table of strings. Bundles and exports take only those in use.
    fn select(&mut self, report: &Coverage, notices: &mut [Notice]) -> Coverage {
        let mut kept = CoverageBuilder::default();
        (kept.strings, kept.date) = (report.strings.clone(), report.date);
        let mut tests = FxHashSet::default();
        for file in &report.files {
            let old = &report.strings[file.path];
            if let Some(new) = self.fate(old) {
                let path = kept.strings.intern(new);
                kept.add_mapped(file, |id| if id == file.path && !id.is_empty() { path } else { id });
                tests.extend(file.tests.keys.iter().map(|key| key.0));
            } else if !old.is_empty() {
                notices.iter_mut().for_each(|notice| notice.text = notice.text.replace(old, "an excluded file"));
            }
        }
        let names_the_report = report.files.iter().all(|file| file.tests.is_empty());
        let names = report.test_names.iter().filter(|name| names_the_report || tests.contains(*name));
        names.for_each(|&name| kept.name_test(name));
        kept.finish()
    }

    /// Functions that differed only in their paths become one.
    fn relocate(&self, old: &Profile) -> Profile {
        let (mut strings, mut paths) = (old.strings.clone(), FxHashMap::default());
        let mut path =
            |id: StrId| *paths.entry(id).or_insert_with(|| strings.intern(&self.substitute(&old.strings[id])));
        let mut functions = Interner::default();
        let moved = old.functions.rows().iter().map(|f| Function { file: path(f.file), module: path(f.module), ..*f });
        let ids: Vec<FuncId> = moved.map(|function| functions.intern(function)).collect();
        let new = |function: FuncId| ids[function.index()];
        let mut recording = old.recording.clone();
        match &mut recording {
            Recording::Stacks(StackProfile { frames, .. }) => {
                *frames = mapped(frames, |frame| Frame { function: new(frame.function), ..frame });
            }
            Recording::Edges(EdgeProfile { calls, sites, entry_counts, costs, .. }) => {
                *calls = mapped(calls, |call| Call { caller: new(call.caller), callee: new(call.callee), ..call });
                *sites = mapped(sites, |site| Site { function: new(site.function), file: path(site.file), ..site });
                regroup(entry_counts, &ids, Merge::merge);
                for column in costs.iter_mut().flat_map(|costs| [&mut costs.own, &mut costs.total]) {
                    regroup(column, &ids, |sum, cost| *sum += cost);
                }
            }
        }
        Profile { strings, functions, recording, metrics: old.metrics.clone(), ..*old }
    }
}

fn mapped<Id: RowId, Row: Copy>(table: &Interner<Id, Row>, change: impl FnMut(Row) -> Row) -> Interner<Id, Row> {
    Vec::from_iter(table.rows().iter().copied().map(change)).into()
}

/// Adds up a column by function under the functions' new ids.
fn regroup<T: Copy + Default>(column: &mut Vec<T>, ids: &[FuncId], add: fn(&mut T, T)) {
    for (value, &id) in std::mem::take(column).into_iter().zip(ids) {
        add(cell(column, id), value);
    }
}
