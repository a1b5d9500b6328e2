//! All about one block, for the page and for programs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Study;
use super::details::{Details, List, ListItem};
use super::flow_diagram::{basis_word, block_place, block_title, trips};
use super::flows::{NO_IR, differ};
use super::records::Number;
use super::sheet::Subject;
use crate::display::numbers::{amount, percent};
use crate::display::text::printable;
use crate::display::{Cell, Figure, Tone};
use crate::model::{Basis, FlowId, Order};
use crate::names;

const MAX_SUCCESSORS: usize = 100;
const MAX_INSTRUCTIONS: usize = 2_000;

pub fn of_block(study: &Study, id: FlowId, block: usize) -> Option<Details> {
    let flows = study.program.flows()?;
    let (function, frequencies) = (flows.function(id), flows.frequencies(id));
    let (exact, llvm) = (frequencies.frequency(block), frequencies.llvm[block]);
    let figures = [
        Some(("Per call", Cell::text(amount(exact)))),
        differ(exact, llvm).then(|| ("LLVM says", Cell::text(amount(llvm)))),
        study.entry_count(id).map(|(count, source)| {
            (
                "Runs",
                Cell { detail: format!("calls by {source}"), ..Cell::text(amount((count as f64 * exact).round())) },
            )
        }),
        frequencies.loop_of[block].map(|at| ("In a loop of", Cell::text(trips(flows, id, at as usize)))),
        study.is_block_untested(id, block).then(|| ("Tested", Cell { tone: Tone::Low, ..Cell::text("never") })),
    ];
    let mut chances: BTreeMap<u32, f64> = BTreeMap::new();
    function.successors_of(block).iter().for_each(|next| *chances.entry(next.block).or_default() += next.probability);
    let mut chances: Vec<(u32, f64)> = chances.into_iter().collect();
    chances.order_by_key(|chance| std::cmp::Reverse(chance.1.to_bits()));
    let item = |&(next, chance): &(u32, f64)| ListItem {
        target: study.target(Subject::Block(id, next as usize)),
        name: study.block_cell(id, next as usize, false),
        figure: Cell {
            detail: basis_word(function.blocks[block].basis).to_owned(),
            bar: Some(chance as f32),
            tone: Tone::Cost,
            ..Cell::text(percent(chance))
        },
    };
    let note = if chances.is_empty() { "It leaves the function." } else { "" }.to_owned();
    let names = [("In", names::describe(flows.symbol(id)).signature), ("Lines", block_place(flows, id, block))];
    Some(Details {
        title: block_title(flows.label(id, block)),
        names: names
            .into_iter()
            .filter(|name| !name.1.is_empty())
            .map(|(label, text)| (label.to_owned(), text))
            .collect(),
        figures: figures.into_iter().flatten().map(|(label, cell)| Figure::new(label, cell)).collect(),
        lists: vec![List {
            title: "Successors".to_owned(),
            items: chances.iter().take(MAX_SUCCESSORS).map(item).collect(),
            note,
        }],
        code: function
            .text_of(block)
            .lines()
            .take(MAX_INSTRUCTIONS)
            .map(|line| printable(line.trim()) + "\n")
            .collect(),
        ..Details::default()
    })
}

/// The keys are a public interface.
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
    /// The functions with this symbol, name or signature, or all. Each comes with its name in links.
    pub fn flow_records(&self, wanted: Option<&str>) -> Result<Vec<(String, FlowRecord<'_>)>, String> {
        let flows = self.program.flows().ok_or(NO_IR.replace("Drop", "Give"))?;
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
                count: count.map(|count| Number((count as f64 * frequencies.frequency(at)).round())),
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
