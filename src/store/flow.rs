//! The stored form of control-flow graphs. The rows of all functions lie end to end.

use std::ops::Range;

use prost::Message;
use prost::bytes::Bytes;

use super::{Damaged, deltas, require, require_ids, strings, undo_deltas};
use crate::model::{BasicBlock, Basis, FlowFunction, FlowModule, StrId, Successor};

/// In the order of their stored numbers.
const BASES: [Basis; 4] = [Basis::Certain, Basis::Measured, Basis::Hinted, Basis::Guessed];
/// How far rounding may take each probability from its true value.
const ROUNDING: f64 = 1e-8;

#[derive(Message)]
pub struct Stored {
    #[prost(message, optional, tag = "1")]
    strings: Option<strings::Stored>,
    /// For each function: its symbol, file and line, 1 if it is local, and its number of blocks.
    #[prost(uint32, repeated, tag = "2")]
    functions: Vec<u32>,
    /// For each block: its label and basis, and its numbers of instructions, successors, callees, lines and bytes of text.
    #[prost(uint32, repeated, tag = "3")]
    blocks: Vec<u32>,
    /// Each function's entry count, then its blocks' header weights: one more than the number, or 0 for none.
    #[prost(uint64, repeated, tag = "4")]
    counts: Vec<u64>,
    #[prost(uint32, repeated, tag = "5")]
    successors: Vec<u32>,
    #[prost(double, repeated, tag = "6")]
    probabilities: Vec<f64>,
    #[prost(uint32, repeated, tag = "7")]
    callees: Vec<u32>,
    #[prost(sint32, repeated, tag = "8")]
    line_deltas: Vec<i32>,
    #[prost(bytes = "bytes", tag = "9")]
    text: Bytes,
}

pub fn store(module: &FlowModule) -> Stored {
    let mut stored = Stored { strings: strings::store(&module.strings), ..Stored::default() };
    let mut text = Vec::with_capacity(module.functions.iter().map(|function| function.text.len()).sum());
    let mut lines = Vec::new();
    let id = |id: StrId| id.0;
    let count = |count: Option<u64>| count.map_or(0, |count| count.saturating_add(1));
    for function in &module.functions {
        let FlowFunction { symbol, file, line, is_local, entry_count, ref blocks, .. } = *function;
        stored.functions.extend_from_slice(&[id(symbol), id(file), line, is_local.into(), blocks.len() as u32]);
        stored.counts.push(count(entry_count));
        for (at, block) in blocks.iter().enumerate() {
            let basis = BASES.iter().position(|&basis| basis == block.basis).unwrap_or(0);
            stored.blocks.extend_from_slice(&[id(block.label), basis as u32, block.instructions]);
            for range in [&block.successors, &block.callees, &block.lines, &block.text] {
                stored.blocks.push(range.len() as u32);
            }
            stored.counts.push(count(block.header_weight));
            for successor in function.successors_of(at) {
                stored.successors.push(successor.block);
                stored.probabilities.push(successor.probability);
            }
            function.callees_of(at).iter().for_each(|&callee| stored.callees.push(id(callee)));
            lines.extend_from_slice(function.lines_of(at));
            text.extend_from_slice(function.text_of(at).as_bytes());
        }
    }
    (stored.line_deltas, stored.text) = (deltas(lines.into_iter()), text.into());
    stored
}

fn damaged() -> Damaged {
    Damaged("a control-flow graph".to_owned())
}

/// Takes `count` cells off the front of a column.
fn take<'a, Cell>(column: &mut &'a [Cell], count: u32) -> Result<&'a [Cell], Damaged> {
    column.split_off(..count as usize).ok_or_else(damaged)
}

/// The range of `count` cells that are about to be added to a column of `length`.
fn next_range(length: usize, count: u32) -> Range<u32> {
    length as u32..(length as u32).saturating_add(count)
}

pub fn load(stored: Stored) -> Result<FlowModule, Damaged> {
    let strings = strings::load(stored.strings)?;
    let id = |id: u32| ((id as usize) < strings.count()).then_some(StrId(id)).ok_or_else(damaged);
    let all_lines = undo_deltas(&stored.line_deltas);
    let (mut blocks, mut counts) = (stored.blocks.as_chunks().0, &stored.counts[..]);
    let (mut successors, mut probabilities) = (&stored.successors[..], &stored.probabilities[..]);
    let (mut callees, mut lines, mut text) = (&stored.callees[..], &all_lines[..], &stored.text[..]);
    let mut next_count = || take(&mut counts, 1).map(|count| count[0].checked_sub(1));
    let mut functions = Vec::new();
    for &[symbol, file, line, is_local, block_count] in stored.functions.as_chunks().0 {
        require(block_count > 0, "a function without blocks")?;
        let (symbol, file, is_local, entry_count) = (id(symbol)?, id(file)?, is_local != 0, next_count()?);
        let mut function = FlowFunction { symbol, file, line, is_local, entry_count, ..FlowFunction::default() };
        for &[label, basis, instructions, slots, calls, line_count, bytes] in take(&mut blocks, block_count)? {
            function.blocks.push(BasicBlock {
                label: id(label)?,
                successors: next_range(function.successors.len(), slots),
                basis: *BASES.get(basis as usize).ok_or_else(damaged)?,
                header_weight: next_count()?,
                instructions,
                callees: next_range(function.callees.len(), calls),
                lines: next_range(function.lines.len(), line_count),
                text: next_range(function.text.len(), bytes),
            });
            let (targets, shares) = (take(&mut successors, slots)?, take(&mut probabilities, slots)?);
            require_ids(targets, block_count as usize, "the successors of a block")?;
            let is_whole = slots == 0 || (shares.iter().sum::<f64>() - 1.0).abs() <= f64::from(slots) * ROUNDING;
            require(is_whole && shares.iter().all(|share| (0.0..=1.0).contains(share)), "branch probabilities")?;
            for (&block, &probability) in targets.iter().zip(shares) {
                function.successors.push(Successor { block, probability });
            }
            for &callee in take(&mut callees, calls)? {
                function.callees.push(id(callee)?);
            }
            let own_lines = take(&mut lines, line_count)?;
            require(own_lines.is_sorted_by(|before, after| before < after), "the lines of a block")?;
            function.lines.extend_from_slice(own_lines);
            function.text += str::from_utf8(take(&mut text, bytes)?).map_err(|_| damaged())?;
        }
        functions.push(function);
    }
    let left_over = blocks.len() + counts.len() + successors.len() + callees.len() + lines.len() + text.len();
    require(left_over == 0, "blocks of no function")?;
    Ok(FlowModule { strings, functions })
}
