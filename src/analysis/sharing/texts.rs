//! Lists and replaces the texts of a report.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::mentions::mentions;
use super::places::is_located;
use crate::model::*;

/// New texts by old. What is not listed stays.
pub type Renaming<'a> = FxHashMap<&'a str, String>;

/// What a text is used as. Of several uses, the last in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Name,
    Module,
    File,
}

/// A text that is a path or holds some.
pub struct PathText<'a> {
    pub text: &'a str,
    pub is_file: bool,
    spans: Vec<Range<usize>>,
}

impl<'a> PathText<'a> {
    pub fn new(text: &'a str, used: Use) -> Self {
        let mut spans = if used > Use::Name && is_located(text) { Vec::new() } else { mentions(text) };
        if used > Use::Name && spans.is_empty() {
            spans.push(0..text.len());
        }
        Self { text, is_file: used == Use::File, spans }
    }

    pub fn paths(&self) -> impl Iterator<Item = &'a str> {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    pub fn with_paths(&self, new_path: &dyn Fn(&str) -> Option<String>) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for span in &self.spans {
            let path = &self.text[span.clone()];
            text.extend([&self.text[done..span.start], new_path(path).as_deref().unwrap_or(path)]);
            done = span.end;
        }
        text + &self.text[done..]
    }
}

/// Each text of the report, in order, with its use if it has one.
fn uses(content: &Content) -> impl Iterator<Item = (&str, Option<Use>)> {
    let mut uses = vec![None; content.strings().map_or(0, Strings::count)];
    let mut mark = |id: StrId, used: Use| uses[id.index()] = uses[id.index()].max(Some(used));
    match content {
        Content::Profile(profile) => {
            for function in profile.functions.rows() {
                mark(function.symbol, Use::Name);
                mark(function.module, Use::Module);
                mark(function.file, Use::File);
            }
            match &profile.recording {
                Recording::Stacks(stacks) => stacks.samples.rows().iter().for_each(|row| mark(row.thread, Use::Name)),
                Recording::Edges(edges) => edges.sites.rows().iter().for_each(|site| mark(site.file, Use::File)),
            }
        }
        Content::Coverage(coverage) => {
            coverage.test_names.iter().chain([&coverage.date]).for_each(|&id| mark(id, Use::Name));
            for FileCoverage { path, functions, branches, conditions, tests, .. } in &coverage.files {
                mark(*path, Use::File);
                functions.keys.iter().for_each(|&symbol| mark(symbol, Use::Name));
                branches.keys.iter().for_each(|branch| mark(branch.label, Use::Name));
                conditions.values.iter().for_each(|condition| mark(condition.expression, Use::Name));
                tests.keys.iter().for_each(|key| mark(key.0, Use::Name));
            }
        }
        Content::Flow(module) => {
            for function in &module.functions {
                mark(function.symbol, Use::Name);
                mark(function.file, Use::File);
                function.blocks.iter().for_each(|block| mark(block.label, Use::Name));
                function.callees.iter().for_each(|&callee| mark(callee, Use::Name));
            }
        }
        Content::Sources(_) | Content::Patch(_) => {}
    }
    content.strings().into_iter().flat_map(Strings::iter).zip(uses)
}

/// The source files that the report names.
pub fn files(content: &Content) -> Vec<&str> {
    uses(content).filter(|&(text, used)| used == Some(Use::File) && !text.is_empty()).map(|(text, _)| text).collect()
}

pub fn path_texts(content: &Content) -> Vec<PathText<'_>> {
    let used = uses(content).filter_map(|(text, used)| Some(PathText::new(text, used.filter(|_| !text.is_empty())?)));
    used.filter(|text| !text.spans.is_empty()).collect()
}

/// The report with new texts, and without those that it does not use. Rows keep their order.
pub fn rewrite(content: &Content, renaming: &Renaming) -> Content {
    let mut strings = Strings::default();
    let mut intern = |text: &str| strings.intern(renaming.get(text).map_or(text, String::as_str));
    let ids: Vec<StrId> = uses(content).map(|(text, used)| used.map_or(StrId::EMPTY, |_| intern(text))).collect();
    let new = |id: StrId| ids[id.index()];
    match content {
        Content::Profile(profile) => rewrite_profile(profile, strings, &new).into(),
        Content::Coverage(coverage) => {
            let mut builder = CoverageBuilder::default();
            (builder.strings, builder.date) = (strings, new(coverage.date));
            coverage.files.iter().for_each(|file| builder.add_mapped(file, new));
            coverage.test_names.iter().for_each(|&name| builder.name_test(new(name)));
            builder.finish().into()
        }
        Content::Flow(module) => {
            let mut functions = module.functions.clone();
            for function in &mut functions {
                (function.symbol, function.file) = (new(function.symbol), new(function.file));
                function.blocks.iter_mut().for_each(|block| block.label = new(block.label));
                function.callees.iter_mut().for_each(|callee| *callee = new(*callee));
            }
            FlowModule { strings, functions }.into()
        }
        Content::Sources(_) | Content::Patch(_) => content.clone(),
    }
}

fn rewrite_profile(profile: &Profile, strings: Strings, new: &dyn Fn(StrId) -> StrId) -> Profile {
    let function =
        |old: &Function| Function { symbol: new(old.symbol), module: new(old.module), file: new(old.file), ..*old };
    let mut recording = profile.recording.clone();
    match &mut recording {
        Recording::Stacks(StackProfile { samples, .. }) => {
            let rows = samples.rows().iter().map(|old| Sample { thread: new(old.thread), ..*old });
            *samples = Vec::from_iter(rows).into();
        }
        Recording::Edges(EdgeProfile { sites, .. }) => {
            *sites = Vec::from_iter(sites.rows().iter().map(|old| Site { file: new(old.file), ..*old })).into();
        }
    }
    let functions = Vec::from_iter(profile.functions.rows().iter().map(function)).into();
    Profile { strings, functions, recording, metrics: profile.metrics.clone(), ..*profile }
}
