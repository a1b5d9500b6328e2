//! A profile with one metric chosen and its names at hand.

use std::cell::OnceCell;
use std::sync::Arc;

use super::costs::Costs;
use super::estimate;
use super::name_index::NameIndex;
use crate::model::{FuncId, Function, Metric, Profile, Recording, RowId, StackProfile};

#[derive(Debug)]
pub struct ProfileIndex {
    pub profile: Arc<Profile>,
    /// An index into the profile's metrics.
    pub metric: usize,
    names: NameIndex,
    estimate: OnceCell<StackProfile>,
}

impl ProfileIndex {
    pub fn new(profile: Arc<Profile>, metric: usize) -> Self {
        Self { names: NameIndex::new(&profile.strings), profile, metric, estimate: OnceCell::new() }
    }

    pub fn metric(&self) -> &Metric {
        &self.profile.metrics[self.metric]
    }

    pub fn recorded_stacks(&self) -> Option<&StackProfile> {
        if let Recording::Stacks(stacks) = &self.profile.recording { Some(stacks) } else { None }
    }

    /// The recorded stacks or else estimated ones, with the index of the metric in them.
    pub fn stacks(&self) -> (&StackProfile, usize) {
        let estimated = || (self.estimate.get_or_init(|| estimate::stacks(&Costs::new(&self.profile, self.metric))), 0);
        self.recorded_stacks().map_or_else(estimated, |stacks| (stacks, self.metric))
    }

    pub fn functions(&self) -> impl ExactSizeIterator<Item = FuncId> + use<> {
        (0..self.profile.functions.len()).map(FuncId::from_index)
    }

    pub fn function(&self, function: FuncId) -> &Function {
        &self.profile.functions[function]
    }

    pub fn symbol(&self, function: FuncId) -> &str {
        &self.profile.strings[self.function(function).symbol]
    }

    pub fn path(&self, function: FuncId) -> &str {
        &self.profile.strings[self.function(function).file]
    }

    pub fn module(&self, function: FuncId) -> &str {
        &self.profile.strings[self.function(function).module]
    }

    pub fn name(&self, function: FuncId) -> &str {
        self.names.name(&self.profile.strings, self.function(function).symbol)
    }

    pub fn key(&self, function: FuncId) -> u64 {
        self.names.key(&self.profile.strings, self.function(function).symbol)
    }

    /// By function, the first and the last line of its own file that were seen executing.
    pub fn executing_lines(&self) -> Vec<Option<(u32, u32)>> {
        let mut seen: Vec<Option<(u32, u32)>> = vec![None; self.profile.functions.len()];
        let mut note = |function: FuncId, line: u32| {
            if line > 0 {
                let (first, last) = seen[function.index()].unwrap_or((line, line));
                seen[function.index()] = Some((first.min(line), last.max(line)));
            }
        };
        match &self.profile.recording {
            Recording::Stacks(stacks) => stacks.frames.rows().iter().for_each(|frame| note(frame.function, frame.line)),
            Recording::Edges(edges) => {
                let in_own_file =
                    edges.sites.rows().iter().filter(|site| site.file == self.function(site.function).file);
                in_own_file.for_each(|site| note(site.function, site.line));
                edges.calls.rows().iter().for_each(|call| note(call.caller, call.line));
            }
        }
        seen
    }
}
