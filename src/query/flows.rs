//! Ties the functions of IR to the profile and the coverage.

use serde::{Deserialize, Serialize};

use super::Study;
use super::catalog::Entry;
use crate::analysis::flow_index::FlowIndex;
use crate::model::{FlowId, Order, RowId, View};
use crate::names::paths::base_name;
use crate::names::qualified;

pub const NO_IR: &str = "Add LLVM IR (.ll) to see inside a function.";
/// The exact frequency and LLVM's are said to differ from this relative gap on.
const DISAGREEMENT: f64 = 0.01;

/// Which function's blocks are shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlowChoice {
    /// The selected function, which prevails if the IR has it.
    pub function: Option<String>,
    pub ir: Option<String>,
}

impl FlowChoice {
    pub fn new(view: &View) -> Self {
        Self { function: view.function.clone(), ir: view.ir.clone() }
    }
}

/// How often a block ran, in a function that was entered `calls` times.
pub fn runs(calls: u64, frequency: f64) -> f64 {
    (calls as f64 * frequency).round()
}

pub fn differ(exact: f64, llvm: f64) -> bool {
    (exact - llvm).abs() > DISAGREEMENT * exact.max(llvm) && exact.max(llvm) > 1e-6
}

impl Study {
    /// The IR of a function of the catalog.
    pub(super) fn flow_of(&self, entry: Entry) -> Option<FlowId> {
        let (program, flows) = (&self.program, self.program.flows()?);
        if program.is_profile_from_ir()
            && let Some(function) = program.profiled(entry)
        {
            return Some(FlowId(function.0)).filter(|id| id.index() < flows.functions().len());
        }
        let file = base_name(program.location(entry).0);
        let in_same_file =
            |id: &FlowId| file.is_empty() || flows.path(*id).is_empty() || base_name(flows.path(*id)) == file;
        let mut candidates = flows.namesakes(program.symbol(entry)).to_vec();
        if candidates.is_empty() {
            candidates.extend(flows.functions().filter(|&id| qualified(flows.symbol(id)) == program.name(entry)));
        }
        candidates.retain(in_same_file);
        if let [only] = candidates[..] { Some(only) } else { None }
    }

    /// With nothing chosen, the function with the greatest self cost that has IR.
    pub(super) fn chosen_flow(&self, choice: &FlowChoice) -> Option<(&FlowIndex, FlowId)> {
        const TRIED: usize = 20;
        let flows = self.program.flows()?;
        let selected = choice.function.as_deref().and_then(|key| self.flow_of(self.program.resolve(key)?));
        let hottest = || {
            let costs = self.costs.as_ref()?;
            let mut functions: Vec<_> = costs.functions().collect();
            functions.order_by_key(|&function| std::cmp::Reverse(costs.own(function).to_bits()));
            functions.into_iter().take(TRIED).find_map(|function| self.flow_of(function.into()))
        };
        Some((
            flows,
            selected.or_else(|| flows.resolve(choice.ir.as_deref()?)).or_else(hottest).or(flows.functions().next())?,
        ))
    }

    /// How often the function was entered, and who says so.
    pub(super) fn entry_count(&self, id: FlowId) -> Option<(u64, &'static str)> {
        let (program, flows) = (&self.program, self.program.flows()?);
        let from_profile = || {
            let entries = program.profiled_namesakes(flows.symbol(id)).filter(|_| !program.is_profile_from_ir());
            entries
                .filter(|&entry| self.flow_of(entry) == Some(id))
                .filter_map(|entry| self.calls(entry))
                .reduce(u64::saturating_add)
        };
        let from_coverage = || program.flow_coverage(id).map(|found| (found.1, "the coverage"));
        flows
            .function(id)
            .entry_count
            .map(|count| (count, "the IR"))
            .or_else(from_coverage)
            .or_else(|| Some((from_profile()?, "the profile")))
    }

    /// Whether the block has lines on record, and the tests ran none of them.
    pub(super) fn is_block_untested(&self, id: FlowId, block: usize) -> bool {
        let Some((flows, (file, hits))) = self.program.flows().zip(self.program.flow_coverage(id)) else {
            return false;
        };
        let recorded =
            flows.function(id).lines_of(block).iter().filter_map(|&line| self.records(Some(file))?.lines.get(line));
        hits == 0 || recorded.max() == Some(0)
    }
}
