//! The functions of all loaded modules of IR, with their block frequencies worked out on demand.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::coverage_index::CoverageIndex;
use super::frequency::{self, Frequencies};
use crate::model::{FileId, FlowFunction, FlowId, FlowModule, RowId, StrId};
use crate::names::paths::base_name;

#[derive(Debug)]
pub struct FlowIndex {
    modules: Vec<Arc<FlowModule>>,
    /// A module, and a function in it.
    functions: Vec<(usize, usize)>,
    by_symbol: FxHashMap<Box<str>, Vec<FlowId>>,
    frequencies: Vec<OnceCell<Frequencies>>,
}

impl FlowIndex {
    /// Every module that uses an inline function or a template defines it. As in linking, the first definition stands.
    pub fn new(modules: Vec<Arc<FlowModule>>) -> Self {
        let (mut functions, mut by_symbol) =
            (Vec::<(usize, usize)>::new(), FxHashMap::<Box<str>, Vec<FlowId>>::default());
        for (at, module) in modules.iter().enumerate() {
            for (number, function) in module.functions.iter().enumerate() {
                let namesakes = by_symbol.entry(module.strings[function.symbol].into()).or_default();
                let is_same = |id: &FlowId| {
                    let (other_module, other) = functions[id.index()];
                    let other_module = &modules[other_module];
                    let other = &other_module.functions[other];
                    // Each program of a build has a `main`, and only debug information tells them apart.
                    !other.is_local
                        && (other.line, &other_module.strings[other.file])
                            == (function.line, &module.strings[function.file])
                        && other.blocks.len() == function.blocks.len()
                };
                if function.is_local || !namesakes.iter().any(is_same) {
                    namesakes.push(FlowId::from_index(functions.len()));
                    functions.push((at, number));
                }
            }
        }
        Self { frequencies: functions.iter().map(|_| OnceCell::new()).collect(), modules, functions, by_symbol }
    }

    pub fn functions(&self) -> impl ExactSizeIterator<Item = FlowId> + use<> {
        (0..self.functions.len()).map(FlowId::from_index)
    }

    pub fn function(&self, id: FlowId) -> &FlowFunction {
        let (module, function) = self.functions[id.index()];
        &self.modules[module].functions[function]
    }

    /// A text of the function's module.
    pub fn text(&self, id: FlowId, text: StrId) -> &str {
        &self.modules[self.functions[id.index()].0].strings[text]
    }

    pub fn symbol(&self, id: FlowId) -> &str {
        self.text(id, self.function(id).symbol)
    }

    pub fn path(&self, id: FlowId) -> &str {
        self.text(id, self.function(id).file)
    }

    pub fn label(&self, id: FlowId, block: usize) -> &str {
        self.text(id, self.function(id).blocks[block].label)
    }

    pub fn frequencies(&self, id: FlowId) -> &Frequencies {
        self.frequencies[id.index()].get_or_init(|| frequency::of(self.function(id)))
    }

    pub fn namesakes(&self, symbol: &str) -> &[FlowId] {
        self.by_symbol.get(symbol).map_or(&[], Vec::as_slice)
    }

    /// What a call of `symbol` in `caller` reaches: its own module's function, or else one that is exported.
    pub fn callee(&self, caller: FlowId, symbol: StrId) -> Option<FlowId> {
        let namesakes = || self.namesakes(self.text(caller, symbol)).iter().copied();
        let is_neighbour = |id: &FlowId| self.functions[id.index()].0 == self.functions[caller.index()].0;
        namesakes().find(is_neighbour).or_else(|| namesakes().find(|&id| !self.function(id).is_local))
    }

    /// The function's name in links.
    pub fn key(&self, id: FlowId) -> String {
        match self.namesakes(self.symbol(id)).iter().position(|&other| other == id) {
            Some(earlier @ 1..) => format!("{}~{earlier}", self.symbol(id)),
            _ => self.symbol(id).to_owned(),
        }
    }

    pub fn resolve(&self, key: &str) -> Option<FlowId> {
        let numbered = || {
            key.rsplit_once('~')
                .and_then(|(symbol, earlier)| self.namesakes(symbol).get(earlier.parse::<usize>().ok()?))
        };
        self.namesakes(key).first().or_else(numbered).copied()
    }
}

/// By function of the IR: its file and its hits in the coverage. Symbols must agree, less the file that llvm-cov puts
/// before a local one, and where both sides know a file, so must its name. What is ambiguous gets nothing.
pub fn in_coverage(flows: &FlowIndex, coverage: &CoverageIndex) -> Vec<Option<(FileId, u64)>> {
    let mut found = vec![Vec::new(); flows.functions().len()];
    for covered in coverage.functions() {
        let (symbol, file) = (coverage.symbol(covered), coverage[covered].span.file);
        let unprefixed = symbol.rsplit([':', ';']).next().unwrap_or(symbol);
        let namesakes =
            Some(flows.namesakes(symbol)).filter(|all| !all.is_empty()).unwrap_or_else(|| flows.namesakes(unprefixed));
        for &id in namesakes {
            let fits = match (flows.path(id), coverage.path(file)) {
                ("", _) | (_, "") => namesakes.len() == 1,
                (ours, theirs) => base_name(ours) == base_name(theirs),
            };
            found[id.index()].extend(fits.then_some((file, coverage[covered].hits)));
        }
    }
    found.iter().map(|found| if let [only] = found[..] { Some(only) } else { None }).collect()
}
