//! Branch probabilities by the rules of LLVM 22, over a plain graph.
//!
//! The first rule that applies decides a block alone: given weights, estimated weights, the condition, an even split.
//! All arithmetic is LLVM's, in integers, so the numerators are the same.

mod estimates;
mod regions;

pub use estimates::{COLD, NEVER, ONCE};

use crate::model::Basis;
use crate::model::flow_graph::FlowGraph;
use regions::Regions;

/// The denominator of every probability.
pub const WHOLE: u32 = 1 << 31;
/// The weight of a slot without an estimate.
const USUAL: u32 = 0xf_ffff;
/// How often a loop is taken to repeat for each time that it is left.
const REPEATS: u32 = 31;

/// What the instructions say about a block with two slots.
pub trait Condition {
    /// The numerator of the first slot.
    fn odds(&self, block: u32) -> Option<u32>;
    /// For each slot, whether taking it sets a variable so that the next round of the loop takes the other.
    fn self_defeating(&mut self, block: u32, targets: [u32; 2], in_loop: &dyn Fn(u32) -> bool) -> Option<[bool; 2]>;
}

pub struct Odds<'a> {
    regions: Regions<'a>,
    estimates: estimates::Estimates,
}

impl<'a> Odds<'a> {
    /// Node 0 is the entry. `seeds` has the weights that blocks have of themselves, such as [`COLD`].
    pub fn new(graph: &'a FlowGraph, seeds: &[Option<u32>]) -> Self {
        let regions = Regions::new(graph);
        Self { estimates: estimates::spread(&regions, seeds), regions }
    }

    /// The numerators of a block with several slots. `given` has a weight for each slot, and says where they are from.
    pub fn of(&self, block: u32, given: Option<(Basis, Vec<u32>)>, condition: &mut dyn Condition) -> (Basis, Vec<u32>) {
        let slots = self.regions.graph.successors(block).len();
        let even = || vec![fraction(1, slots as u64); slots];
        if !self.regions.dominators.is_reached(block) {
            return (Basis::Guessed, even());
        }
        if let Some((basis, weights)) = given {
            return (basis, self.by_weights(block, weights).unwrap_or_else(even));
        }
        let by_estimates = self.by_estimates(block, condition);
        let by_condition = || condition.odds(block).filter(|_| slots == 2).map(|first| vec![first, WHOLE - first]);
        (Basis::Guessed, by_estimates.or_else(by_condition).unwrap_or_else(even))
    }

    /// `None` if no slot can be taken.
    fn by_weights(&self, block: u32, mut weights: Vec<u32>) -> Option<Vec<u32>> {
        let targets = self.regions.graph.successors(block);
        let is_dead = |slot: usize| self.estimates.of_edge(&self.regions, block, targets[slot]) == Some(NEVER);
        let living = (0..targets.len()).filter(|&slot| !is_dead(slot)).count() as u64;
        if living == 0 {
            return None;
        }
        if sum(&weights) == 0 {
            weights.fill(1);
        }
        let mut shares = proportions(weights, 0);
        if living == targets.len() as u64 {
            return Some(shares);
        }
        // A slot that cannot be taken keeps the least probability, and the others share what that frees.
        let (mut before, mut after) = (0, u64::from(WHOLE));
        for (slot, share) in shares.iter_mut().enumerate() {
            if is_dead(slot) {
                *share = 1.min(*share);
                after -= u64::from(*share);
            } else {
                before = (before + u64::from(*share)).min(WHOLE.into());
            }
        }
        for (_, share) in shares.iter_mut().enumerate().filter(|&(slot, _)| !is_dead(slot)) {
            *share = (after * u64::from(*share) + before / 2).checked_div(before).unwrap_or(after / living) as u32;
        }
        Some(shares)
    }

    fn by_estimates(&self, block: u32, condition: &mut dyn Condition) -> Option<Vec<u32>> {
        let Self { regions, estimates } = self;
        let targets = regions.graph.successors(block);
        let halved = match (regions.forest.loop_of[block as usize], targets) {
            (Some(around), &[first, second]) => {
                condition.self_defeating(block, [first, second], &|other| regions.forest.contains(around, other))
            }
            _ => None,
        };
        let (mut weights, mut is_estimated) = (Vec::with_capacity(targets.len()), false);
        for (slot, &target) in targets.iter().enumerate() {
            let mut weight = estimates.of_edge(regions, block, target);
            for (applies, divisor) in [(regions.leaves(block, target), REPEATS), (halved.is_some_and(|of| of[slot]), 2)]
            {
                if applies && weight != Some(NEVER) {
                    weight = Some((weight.unwrap_or(USUAL) / divisor).max(ONCE));
                }
            }
            is_estimated |= weight.is_some();
            weights.push(weight.unwrap_or(USUAL));
        }
        (is_estimated && sum(&weights) > 0).then(|| proportions(weights, ONCE))
    }
}

fn sum(weights: &[u32]) -> u64 {
    weights.iter().map(|&weight| u64::from(weight)).sum()
}

fn fraction(part: u32, total: u64) -> u32 {
    ((u64::from(part) * u64::from(WHOLE) + total / 2) / total.max(1)) as u32
}

/// Weights whose sum passes 32 bits are first scaled down, but not below `least`.
fn proportions(mut weights: Vec<u32>, least: u32) -> Vec<u32> {
    if sum(&weights) > u32::MAX.into() {
        let divisor = sum(&weights) / u64::from(u32::MAX) + 1;
        weights.iter_mut().for_each(|weight| *weight = least.max((u64::from(*weight) / divisor) as u32));
    }
    let total = sum(&weights);
    weights.iter_mut().for_each(|weight| *weight = fraction(*weight, total));
    weights
}
