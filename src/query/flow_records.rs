//! The blocks and loops of each function, for programs. The JSON keys are a public interface.

use serde::Serialize;

use super::Study;
use super::flow_diagram::basis_word;
use super::flows::{NO_IR, runs};
use super::records::Number;
use crate::model::{Basis, FlowId};
use crate::names;

#[derive(Debug, Serialize)]
pub struct FlowRecord<'a> {
    pub symbol: &'a str,
    pub entry_count: Option<u64>,
    pub irreducible: bool,
    /// False where the flow equations have no solution in reach, so that `frequency` is LLVM's.
    pub exact: bool,
    pub blocks: Vec<BlockRecord<'a>>,
    pub loops: Vec<LoopRecord<'a>>,
}

#[derive(Debug, Serialize)]
pub struct BlockRecord<'a> {
    pub label: &'a str,
    pub frequency: f64,
    pub llvm_frequency: f64,
    pub count: Option<Number>,
    /// Where the probabilities of its successors come from.
    pub branch: Option<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct LoopRecord<'a> {
    pub headers: Vec<&'a str>,
    pub depth: u32,
    pub trips: Option<f64>,
}

impl Study {
    pub fn check_ir(&self) -> Result<(), String> {
        self.program.flows().map(drop).ok_or_else(|| NO_IR.to_owned())
    }

    /// The functions with this symbol, name or signature, or all. Each comes with its name in links.
    pub fn flow_records(&self, wanted: Option<&str>) -> Result<Vec<(String, FlowRecord<'_>)>, String> {
        let flows = self.program.flows().ok_or(NO_IR)?;
        let is_wanted = |&id: &FlowId| {
            wanted.is_none_or(|wanted| {
                let name = names::describe(flows.symbol(id));
                [flows.symbol(id), &name.name, &name.signature, &name.short, names::last_segment(&name.name)]
                    .contains(&wanted)
            })
        };
        let record = |id: FlowId| {
            let (function, frequencies, count) =
                (flows.function(id), flows.frequencies(id), self.entry_count(id).map(|count| count.0));
            let block = |at: usize| BlockRecord {
                label: flows.label(id, at),
                frequency: frequencies.frequency(at),
                llvm_frequency: frequencies.llvm[at],
                count: count.map(|count| Number(runs(count, frequencies.frequency(at)))),
                branch: Some(function.blocks[at].basis).filter(|&basis| basis != Basis::Certain).map(basis_word),
            };
            let loops = frequencies.loops.iter().map(|inner| LoopRecord {
                headers: inner.headers.iter().map(|&header| flows.label(id, header as usize)).collect(),
                depth: inner.depth,
                trips: (!inner.is_endless).then_some(inner.trips),
            });
            let irreducible = frequencies.loops.iter().any(|inner| inner.headers.len() > 1);
            let blocks = (0..function.blocks.len()).map(block).collect();
            (
                flows.key(id),
                FlowRecord {
                    symbol: flows.symbol(id),
                    entry_count: count,
                    irreducible,
                    exact: frequencies.exact.is_some(),
                    blocks,
                    loops: loops.collect(),
                },
            )
        };
        let records: Vec<_> = flows.functions().filter(is_wanted).map(record).collect();
        match wanted {
            Some(wanted) if records.is_empty() => Err(format!("the IR defines no function `{wanted}`")),
            _ => Ok(records),
        }
    }
}
