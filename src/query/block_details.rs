//! All about one block.

use std::collections::BTreeMap;

use super::Study;
use super::flow_diagram::{basis_word, block_place, block_title, trips};
use super::flows::{differ, runs};
use super::subject::Subject;
use crate::display::numbers::{amount, percent};
use crate::display::text::printable;
use crate::display::{Cell, Details, Figure, List, ListItem, Tone};
use crate::model::{FlowId, Order};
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
            ("Runs", Cell { detail: format!("calls by {source}"), ..Cell::text(amount(runs(count, exact))) })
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
