//! Which functions Racket's report lists, and in which order: <https://docs.racket-lang.org/profile/>.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::costs::Costs;
use super::shares::edge_shares;
use crate::model::{CallShares, FuncId, Order, RowId};

/// A function is hidden if its self cost is at most this share of the whole,
pub const HIDDEN_SELF: f64 = 0.01;
/// and no neighbour would list it with more than this share.
pub const HIDDEN_LOCAL: f64 = 0.02;
/// Racket counts in exact fractions. Sums of floats miss a threshold or a half by less than this part.
pub const TOLERANCE: f64 = 1e-11;

/// Another function, and the cost with which it is listed.
pub type Neighbour = (FuncId, f64);

pub struct Block {
    pub function: FuncId,
    /// Lightest first.
    pub callers: Vec<Neighbour>,
    /// Heaviest first.
    pub callees: Vec<Neighbour>,
}

pub struct Listing {
    pub blocks: Vec<Block>,
    pub hidden: usize,
}

/// By function, the other ends of its calls.
type Links = Vec<Vec<(usize, CallShares)>>;

pub fn listing(costs: &Costs) -> Listing {
    let count = costs.sums.own.len();
    let (mut callers, mut callees): (Links, Links) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for (edge, shares) in edge_shares(costs, None) {
        callers[edge.callee.index()].push((edge.caller.index(), shares));
        callees[edge.caller.index()].push((edge.callee.index(), shares));
    }
    let (total, outermost) = (&costs.sums.total, outermost_costs(costs, &callers));
    let is_within = |cost: f64, limit: f64, of: f64| cost.abs() <= limit * of.abs() * (1.0 + TOLERANCE);
    let is_hidden = |at: usize| {
        is_within(costs.sums.own[at], HIDDEN_SELF, costs.whole)
            && is_within(outermost[at], HIDDEN_LOCAL, costs.whole)
            && callers[at].iter().all(|&(caller, shares)| is_within(shares.of_caller, HIDDEN_LOCAL, total[caller]))
            && callees[at].iter().all(|&(callee, shares)| is_within(shares.of_callee, HIDDEN_LOCAL, total[callee]))
    };
    let shown: Vec<bool> = (0..count).map(|at| costs.lists(FuncId::from_index(at)) && !is_hidden(at)).collect();
    let heaviest_first = |links: &[(usize, CallShares)], cost: fn(&CallShares) -> f64| {
        let listed = links.iter().rev().filter(|link| shown[link.0]);
        let mut lines: Vec<Neighbour> = listed.map(|(at, shares)| (FuncId::from_index(*at), cost(shares))).collect();
        lines.order_by(|a, b| b.1.total_cmp(&a.1));
        lines
    };
    let block = |at: usize| Block {
        function: FuncId::from_index(at),
        callers: heaviest_first(&callers[at], |shares| shares.of_callee).into_iter().rev().collect(),
        callees: heaviest_first(&callees[at], |shares| shares.of_caller),
    };
    let order = acyclic_order(&callers, &callees, &discovery_ranks(costs, &callees));
    let order = in_layers(&order, &callers, total);
    let blocks: Vec<Block> = order.into_iter().filter(|&at| shown[at]).map(block).collect();
    Listing { hidden: costs.functions().count() - blocks.len(), blocks }
}

/// By function, the cost of the samples in which it has no caller.
fn outermost_costs(costs: &Costs, callers: &Links) -> Vec<f64> {
    let Some(tree) = &costs.tree else {
        let owed = callers.iter().map(|links| links.iter().map(|link| link.1.of_callee).sum::<f64>());
        return costs.sums.total.iter().zip(owed).map(|(total, owed)| (total - owed).max(0.0)).collect();
    };
    let mut outermost = vec![0.0; callers.len()];
    tree.children(0).for_each(|node| outermost[tree.function(node).index()] += tree.total[node]);
    outermost
}

/// By function, its turn in a breadth-first search that takes the latest call first. Racket breaks ties so.
fn discovery_ranks(costs: &Costs, callees: &Links) -> Vec<usize> {
    let (mut ranks, mut found) = (vec![usize::MAX; callees.len()], Vec::new());
    let mut discover = |found: &mut Vec<usize>, at: usize| {
        if ranks[at] == usize::MAX {
            ranks[at] = found.len();
            found.push(at);
        }
    };
    if let Some(tree) = &costs.tree {
        let roots: Vec<usize> = tree.children(0).collect();
        roots.into_iter().rev().for_each(|node| discover(&mut found, tree.function(node).index()));
    }
    let mut next = 0;
    while let Some(&at) = found.get(next) {
        callees[at].iter().rev().for_each(|link| discover(&mut found, link.0));
        next += 1;
    }
    ranks
}

/// The calls on one side of a function whose other ends are not placed yet.
#[derive(Clone, Copy, Default)]
struct Side {
    calls: usize,
    weight: f64,
}

/// The greedy order of Eades, Lin and Smyth, with weights. Sources go to the front and sinks to the back. Where only
/// cycles are left, the function with the least weight coming in for its weight going out counts as a source.
fn acyclic_order(callers: &Links, callees: &Links, ranks: &[usize]) -> Vec<usize> {
    let sides = |links: &Links, weight: fn(&CallShares) -> f64| -> Vec<Side> {
        let side = |(at, links): (usize, &Vec<(usize, CallShares)>)| {
            let others = links.iter().filter(|link| link.0 != at);
            Side { calls: others.clone().count(), weight: others.map(|link| weight(&link.1).abs()).sum() }
        };
        links.iter().enumerate().map(side).collect()
    };
    let (mut entering, mut leaving) = (sides(callers, |call| call.of_caller), sides(callees, |call| call.of_callee));
    // The bits of a positive float sort as it does, and single precision makes ties of what differs by rounding.
    let ratio = |entering: Side, leaving: Side| {
        ((entering.weight.max(f64::MIN_POSITIVE) / leaving.weight.max(f64::MIN_POSITIVE)) as f32).to_bits()
    };
    let mut is_placed = vec![false; callers.len()];
    let (mut front, mut back) = (Vec::new(), Vec::new());
    let mut by_ratio = BinaryHeap::new();
    let mut changed: Vec<usize> = (0..callers.len()).collect();
    while front.len() + back.len() < callers.len() {
        let (placed_in_front, placed_in_back) = (front.len(), back.len());
        changed.order_by_key(|&at| Reverse(ranks[at]));
        for at in changed.drain(..) {
            match (entering[at].calls, leaving[at].calls) {
                _ if is_placed[at] => continue,
                (_, 0) => back.push(at),
                (0, _) => front.push(at),
                _ => {
                    by_ratio.push(Reverse((ratio(entering[at], leaving[at]), ranks[at], at)));
                    continue;
                }
            }
            is_placed[at] = true;
        }
        if (front.len(), back.len()) == (placed_in_front, placed_in_back) {
            let mut best = None;
            while let Some(&Reverse((key, _, at))) =
                by_ratio.peek().filter(|top| best.is_none_or(|best| best == top.0.0))
            {
                by_ratio.pop();
                if !is_placed[at] && key == ratio(entering[at], leaving[at]) {
                    (best, is_placed[at]) = (Some(key), true);
                    front.push(at);
                }
            }
        }
        back[placed_in_back..].reverse();
        for &at in front[placed_in_front..].iter().chain(&back[placed_in_back..]) {
            let mut release = |sides: &mut [Side], other: usize, weight: f64| {
                if !is_placed[other] {
                    sides[other] = Side { calls: sides[other].calls - 1, weight: sides[other].weight - weight.abs() };
                    changed.push(other);
                }
            };
            callees[at].iter().for_each(|&(callee, shares)| release(&mut entering, callee, shares.of_caller));
            callers[at].iter().for_each(|&(caller, shares)| release(&mut leaving, caller, shares.of_callee));
        }
    }
    front.extend(back.into_iter().rev());
    front
}

/// Each function lies one layer below the last of its callers that precede it. In a layer the heavier come first.
fn in_layers(order: &[usize], callers: &Links, total: &[f64]) -> Vec<usize> {
    // From 1; a function that is not reached yet has 0, and so adds nothing.
    let mut layer = vec![0; callers.len()];
    for &at in order {
        layer[at] = 1 + callers[at].iter().map(|link| layer[link.0]).max().unwrap_or(0);
    }
    let mut layered: Vec<usize> = order.iter().rev().copied().collect();
    layered.order_by(|&a, &b| layer[a].cmp(&layer[b]).then(total[b].total_cmp(&total[a])));
    layered
}
