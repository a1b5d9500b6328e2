//! The bars of a flame graph that are in sight and wide enough to see.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::boughs::{Bough, Direction};
use super::call_tree::CallTree;
use super::timeline::{Interval, Slice};
use crate::model::{FuncId, Order};

/// Together these bound the work and the size of an answer, whatever the profile.
const MAX_BARS: usize = 12_000;
const MAX_DEPTH: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    /// `None` for the bar of everything.
    pub function: Option<FuncId>,
    /// The ends, as shares of the full width.
    pub from: f64,
    pub to: f64,
    pub depth: u32,
    pub cost: f64,
    /// The cost of the same path in the baseline, if there is one.
    pub before: Option<f64>,
}

/// Bars between the shares `from` and `to` that are at least `finest` wide, heaviest on the left, level by level.
pub fn merged(
    tree: &CallTree,
    root: Bough,
    baseline: Option<(&CallTree, Bough)>,
    direction: Direction,
    (from, to): Interval,
    finest: f64,
) -> Vec<Bar> {
    let mut bars = Vec::new();
    let (old_tree, old_root) = baseline.unzip();
    let mut pending = VecDeque::from([(root, old_root.unwrap_or_default(), 0.0, 1.0, 0)]);
    while let Some((bough, old, left, right, depth)) = pending.pop_front().filter(|_| bars.len() < MAX_BARS) {
        bars.push(Bar {
            function: bough.function,
            from: left,
            to: right,
            depth,
            cost: bough.total,
            before: old_tree.map(|_| old.total),
        });
        let old_branches = old_tree.into_iter().flat_map(|tree| old.branches(tree, direction));
        let mut old_branches: FxHashMap<_, _> = old_branches.map(|branch| (branch.function, branch)).collect();
        let branches = if (depth as usize) < MAX_DEPTH { bough.branches(tree, direction) } else { Vec::new() };
        // Negative costs, which profiles of differences have, can make the branches outweigh their bough.
        let full = bough.total.abs().max(branches.iter().map(|branch| branch.total.abs()).sum());
        let mut start = left;
        for branch in branches.into_iter().filter(|_| full > 0.0) {
            let end = start + (right - left) * branch.total.abs() / full;
            if end - start >= finest && end > from && start < to {
                let old = old_branches.remove(&branch.function).unwrap_or_default();
                pending.push_back((branch, old, start, end, depth + 1));
            }
            start = end;
        }
    }
    bars
}

/// Bars for slices in time order, each with the tree's node for its stack. A bar's cost is its length in nanoseconds.
pub fn in_time_order(tree: &CallTree, slices: &[(Slice, usize)], (from, to): Interval) -> Vec<Bar> {
    let mut bars: Vec<Bar> = Vec::new();
    // The bars that reach the end of the previous slice, by depth.
    let mut open: Vec<usize> = Vec::new();
    for &(Slice { start, end, .. }, leaf) in slices {
        let upwards = std::iter::successors(Some(leaf), |&node| Some(tree.parent[node] as usize));
        let path: Vec<FuncId> = upwards.take_while(|&node| node != 0).map(|node| tree.function(node)).collect();
        let (left, right) = ((start - from) / (to - from), (end - from) / (to - from));
        let continues =
            |&(&bar, &function): &(&usize, &FuncId)| bars[bar].function == Some(function) && bars[bar].to == left;
        open.truncate(open.iter().zip(path.iter().rev()).take_while(continues).count());
        for &function in path.iter().rev().take(MAX_DEPTH).skip(open.len()) {
            open.push(bars.len());
            bars.push(Bar {
                function: Some(function),
                from: left,
                to: left,
                depth: open.len() as u32 - 1,
                cost: 0.0,
                before: None,
            });
        }
        for &bar in &open {
            (bars[bar].to, bars[bar].cost) = (right, bars[bar].cost + end - start);
        }
    }
    if bars.len() > MAX_BARS {
        bars.order_by(|a, b| b.cost.total_cmp(&a.cost).then(a.depth.cmp(&b.depth)));
        bars.truncate(MAX_BARS);
    }
    bars
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::costs::Costs;
    use crate::analysis::testing::{profile, seeded, stacks};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_level_holds_the_samples_that_are_deep_enough(samples in stacks(), inverted: bool) {
            let costs = Costs::new(&profile(&samples), 0);
            let tree = costs.tree.as_ref().unwrap();
            let direction = if inverted { Direction::Callers } else { Direction::Callees };
            let bars = merged(tree, Bough::whole(tree), None, direction, (0.0, 1.0), 0.0);
            for depth in 0..9 {
                let level: Vec<&Bar> = bars.iter().filter(|bar| bar.depth == depth).collect();
                let deep_enough = samples.iter().filter(|sample| sample.0.split(' ').count() >= depth as usize);
                prop_assert_eq!(level.iter().map(|bar| bar.cost).sum::<f64>(), deep_enough.map(|sample| sample.1).sum::<f64>());
                prop_assert!(level.windows(2).all(|pair| pair[0].to <= pair[1].from + 1e-12));
                prop_assert!(level.iter().all(|bar| ((bar.to - bar.from) * costs.whole - bar.cost).abs() < 1e-6));
            }
        }
    }
}
