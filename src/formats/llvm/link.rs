//! Completes a function once its module's attributes and metadata are known.

use super::body::Draft;
use super::metadata::{Metadata, Numbers};
use super::odds::{self, Odds, WHOLE};
use super::symbols::{COLD, NO_RETURN, Symbols};
use super::values::Values;
use crate::model::flow_graph::FlowGraph;
use crate::model::{Basis, FlowFunction};

/// The weights that compilers give to hints. Before LLVM 19 nothing else marks them.
const HINT_WEIGHTS: [u64; 3] = [1, 2000, (1 << 20) - 1];

pub fn link(mut draft: Draft, metadata: &mut Metadata, symbols: &mut Symbols) -> FlowFunction {
    draft.function.entry_count = metadata.number(draft.profile, Numbers::EntryCount);
    let seeds = seeds(&draft, symbols);
    let branches = branches(&draft, &seeds, metadata);
    let Draft { mut function, debug, traits, .. } = draft;
    for (block, basis, shares) in branches {
        let block = &mut function.blocks[block];
        block.basis = basis;
        for (successor, share) in function.successors[block.successors.start as usize..].iter_mut().zip(shares) {
            successor.probability = f64::from(share) / f64::from(WHOLE);
        }
    }
    function.callees.iter_mut().for_each(|callee| *callee = symbols.resolve(*callee));
    (function.file, function.line) = metadata.scope(debug);
    let (locations, mut own) = (std::mem::take(&mut function.lines), Vec::new());
    for (block, traits) in function.blocks.iter_mut().zip(traits) {
        block.header_weight = metadata.number(traits.header_weight, Numbers::HeaderWeight);
        for &location in &locations[block.lines.start as usize..block.lines.end as usize] {
            let (file, line) = metadata.place(location);
            if line > 0 && file == function.file && !file.is_empty() && own.last() != Some(&line) {
                own.push(line);
            }
        }
        own.sort_unstable();
        own.dedup();
        block.lines = function.lines.len() as u32..(function.lines.len() + own.len()) as u32;
        function.lines.append(&mut own);
    }
    function
}

/// By block, the weight that its own instructions give it.
fn seeds(draft: &Draft, symbols: &mut Symbols) -> Vec<Option<u32>> {
    let mut flags = vec![0; draft.traits.len()];
    draft.calls.iter().for_each(|call| flags[call.block as usize] |= symbols.flags(call.attributes, call.callee));
    let seeds = draft.traits.iter().zip(flags).map(|(traits, flags)| match (traits.is_dead_end, traits.is_pad) {
        (true, _) if flags & NO_RETURN == 0 => Some(odds::NEVER),
        (true, _) | (_, true) => Some(odds::ONCE),
        _ => (flags & COLD != 0).then_some(odds::COLD),
    });
    seeds.collect()
}

/// Each block with several slots, with their numerators.
fn branches(draft: &Draft, seeds: &[Option<u32>], metadata: &mut Metadata) -> Vec<(usize, Basis, Vec<u32>)> {
    let function = &draft.function;
    if function.blocks.iter().all(|block| block.successors.len() < 2) {
        return Vec::new();
    }
    let graph = FlowGraph::of(function);
    let (odds, mut values, mut branches) = (Odds::new(&graph, seeds), Values::new(draft), Vec::new());
    for (at, (block, traits)) in function.blocks.iter().zip(&draft.traits).enumerate() {
        let slots = block.successors.len();
        if slots < 2 {
            continue;
        }
        let given = metadata.numbers(traits.profile).and_then(|(kind, weights)| {
            let looks_hinted = function.entry_count.is_none()
                && weights.iter().all(|weight| HINT_WEIGHTS.contains(weight))
                && weights.iter().any(|&weight| weight > 1);
            let basis = match kind {
                Numbers::Weights if !looks_hinted => Basis::Measured,
                Numbers::Weights | Numbers::ExpectedWeights => Basis::Hinted,
                Numbers::EntryCount | Numbers::HeaderWeight => return None,
            };
            (weights.len() == slots).then(|| (basis, weights.iter().map(|&weight| weight as u32).collect()))
        });
        let (basis, shares) = odds.of(at as u32, given, &mut values);
        branches.push((at, basis, shares));
    }
    branches
}
