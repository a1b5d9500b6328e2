//! Spreads the weights of rare blocks to the blocks and loops that can only lead to them.
//!
//! A weight once set never changes, so the order of work matters. It is LLVM's.

use std::cell::Cell;

use super::regions::Regions;
use crate::model::flow_graph::{Dominators, FlowGraph};

/// The weight of a block that cannot run.
pub const NEVER: u32 = 0;
/// The weight of a block that ends the program or handles an exception.
pub const ONCE: u32 = 1;
/// The weight of a block that calls a cold function.
pub const COLD: u32 = 0xffff;
/// How many dominators the blocks of loops may visit outside their loops, in one function.
const EFFORT: usize = 4_000_000;
/// How many exits of loops are weighed in one function. One edge can leave thousands of nested loops.
const EXIT_EFFORT: usize = 200_000_000;

#[derive(Default)]
pub struct Estimates {
    /// Both are empty if no block has a weight.
    blocks: Vec<Option<u32>>,
    regions: Vec<Option<u32>>,
}

impl Estimates {
    pub fn of_edge(&self, regions: &Regions, source: u32, target: u32) -> Option<u32> {
        let of_block = *self.blocks.get(target as usize)?;
        if regions.enters(source, target) { self.regions[regions.of(target)? as usize] } else { of_block }
    }
}

/// How far the search for the heaviest of some edges has come. It resumes at the first without an estimate.
#[derive(Clone, Copy, Default)]
struct Progress {
    done: usize,
    heaviest: Option<u32>,
}

impl Progress {
    /// `weigh` gives `Some(None)` for an edge that does not count.
    fn resume(&mut self, targets: &[u32], weigh: &dyn Fn(u32) -> Option<Option<u32>>) -> Option<u32> {
        for &target in &targets[self.done..] {
            self.heaviest = self.heaviest.max(weigh(target)?);
            self.done += 1;
        }
        self.heaviest
    }
}

struct Spreader<'a> {
    regions: &'a Regions<'a>,
    post_dominators: Dominators,
    estimates: Estimates,
    pending_blocks: Vec<u32>,
    /// Each by one of its blocks.
    pending_regions: Vec<u32>,
    effort: usize,
}

impl Spreader<'_> {
    /// Weighs the block, and the dominators in its region that always lead to it.
    fn weigh(&mut self, block: u32, weight: u32) {
        let regions = self.regions;
        let mut next = Some(block).filter(|&block| regions.dominators.is_reached(block));
        while let Some(above) = next.filter(|&above| self.post_dominators.dominates(block, above)) {
            if regions.enters(above, block) {
                let Some(effort) = self.effort.checked_sub(1) else { return };
                self.effort = effort;
            }
            if regions.leaves(above, block) {
                self.pending_regions.push(above);
            } else if !regions.enters(above, block) {
                let known = &mut self.estimates.blocks[above as usize];
                if known.is_some() {
                    return;
                }
                *known = Some(weight);
                for &source in regions.reversed.successors(above).iter().rev() {
                    let leaves = regions.leaves(source, above);
                    if leaves { &mut self.pending_regions } else { &mut self.pending_blocks }.push(source);
                }
            }
            next = regions.dominators.parent(above);
        }
    }
}

/// For each region, the blocks to look at again once it has a weight.
fn entries(regions: &Regions) -> FlowGraph {
    let mut edges = Vec::new();
    for (at, natural) in regions.forest.loops.iter().enumerate() {
        regions.reversed.successors(natural.header).iter().rev().for_each(|&source| edges.push((at as u32, source)));
    }
    // For a component, LLVM takes the blocks that are entered instead of those that enter them.
    for block in 0..regions.graph.node_count() as u32 {
        let region = regions.outermost(block);
        if regions.reversed.successors(block).iter().any(|&source| !regions.contains(region, source)) {
            edges.push((region, block));
        }
    }
    FlowGraph::new(regions.count(), &edges)
}

pub fn spread(regions: &Regions, seeds: &[Option<u32>]) -> Estimates {
    if seeds.iter().all(Option::is_none) {
        return Estimates::default();
    }
    let mut spreader = Spreader {
        regions,
        post_dominators: regions.post_dominators(),
        estimates: Estimates { blocks: vec![None; seeds.len()], regions: vec![None; regions.count()] },
        pending_blocks: Vec::new(),
        pending_regions: Vec::new(),
        effort: EFFORT,
    };
    for block in regions.graph.reverse_post_order(0) {
        if let Some(weight) = seeds[block as usize] {
            spreader.weigh(block, weight);
        }
    }
    let (entries, (exits, ranges)) = (entries(regions), regions.exits());
    let mut progress = vec![Progress::default(); seeds.len() + regions.count()];
    let (block_progress, region_progress) = progress.split_at_mut(seeds.len());
    let exit_effort = Cell::new(EXIT_EFFORT);
    while !(spreader.pending_blocks.is_empty() && spreader.pending_regions.is_empty()) {
        while let Some(member) = spreader.pending_regions.pop() {
            let estimates = &mut spreader.estimates;
            let Some(region) = regions.of(member).filter(|&at| estimates.regions[at as usize].is_none()) else {
                continue;
            };
            let weigh = |target: u32| {
                exit_effort.set(exit_effort.get().checked_sub(1)?);
                if regions.contains(region, target) {
                    Some(None)
                } else {
                    estimates.of_edge(regions, member, target).map(Some)
                }
            };
            let (start, end) = ranges[region as usize];
            if let Some(weight) = region_progress[region as usize].resume(&exits[start as usize..end as usize], &weigh)
            {
                estimates.regions[region as usize] = Some(weight.max(ONCE));
                spreader.pending_blocks.extend_from_slice(entries.successors(region));
            }
        }
        while let Some(block) = spreader.pending_blocks.pop() {
            let weigh = |target: u32| spreader.estimates.of_edge(regions, block, target).map(Some);
            if let Some(weight) = block_progress[block as usize].resume(regions.graph.successors(block), &weigh) {
                spreader.weigh(block, weight);
            }
        }
    }
    spreader.estimates
}
