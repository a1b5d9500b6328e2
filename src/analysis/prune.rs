//! Chooses the few functions and calls that a readable call graph shows.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::call_graph::{CallGraph, Edge, tree_edges};
use super::costs::Costs;
use crate::model::{FuncId, Order, RowId};

/// As in pprof, functions under 0.5% of the cost compete for a place only if there are too few others.
const NODE_FRACTION: f64 = 0.005;
/// As in pprof, calls under 0.1% of the cost are dropped, unless they are all that attaches a node.
const EDGE_FRACTION: f64 = 0.001;
/// Beyond about two arrows for each box, a drawing is a tangle.
const EDGES_PER_NODE: usize = 2;
/// How many hidden functions the cost of one node's calls is followed through, in a profile without stacks.
const MAX_HIDDEN_STEPS: usize = 500;

/// Orders magnitudes: the bits of floats that are not negative sort as the floats do.
fn rank(cost: f64) -> u64 {
    cost.abs().to_bits()
}

/// pprof's choice: a function scores its total times the entropy of its calls, so forks outlive plain chains.
pub fn heaviest(costs: &Costs, limit: usize) -> Vec<FuncId> {
    let mut candidates: Vec<FuncId> = costs.functions().collect();
    candidates.order_by_rank(|&function| !rank(costs.total(function)));
    let heavy = candidates.partition_point(|&function| costs.total(function).abs() >= NODE_FRACTION * costs.whole);
    candidates.truncate(heavy.max(limit));
    if candidates.len() <= limit {
        return candidates;
    }
    let is_candidate = membership(costs, &candidates);
    let graph = costs.graph();
    let score = |function: FuncId| {
        let inward = graph.callers(function).filter(|edge| is_candidate[edge.caller.index()]);
        let outward = graph.callees(function).filter(|edge| is_candidate[edge.callee.index()]);
        let (own, total) = (costs.own(function).abs(), costs.total(function).abs());
        (entropy(inward, 0.0) + entropy(outward, own)) * total + own
    };
    candidates.order_by_rank(|&function| !rank(score(function)));
    candidates.truncate(limit);
    candidates
}

/// In bits. A root or a leaf counts as one bit.
fn entropy<'a>(edges: impl Iterator<Item = &'a Edge>, own: f64) -> f64 {
    let mut weights: Vec<f64> = edges.map(|edge| edge.cost.abs()).collect();
    if weights.is_empty() {
        return 1.0;
    }
    weights.push(own);
    let sum: f64 = weights.iter().sum();
    weights.iter().filter(|&&weight| weight > 0.0).map(|weight| -(weight / sum) * (weight / sum).log2()).sum()
}

/// The centre, then its callers and callees to the given depths, along the heaviest calls first.
pub fn neighbourhood(costs: &Costs, centre: FuncId, callers: u32, callees: u32, limit: usize) -> Vec<FuncId> {
    let graph = costs.graph();
    let mut chosen = Vec::new();
    let mut visited = FxHashSet::default();
    // The lightest call on the way, the levels left, the direction and the function.
    let mut frontier = BinaryHeap::from([(u64::MAX, callers, true, centre), (u64::MAX, callees, false, centre)]);
    while let Some((weight, levels, upward, function)) = frontier.pop().filter(|_| chosen.len() < limit) {
        if !visited.insert((function, upward)) {
            continue;
        }
        if !visited.contains(&(function, !upward)) {
            chosen.push(function);
        }
        let Some(levels) = levels.checked_sub(1) else { continue };
        let step = |cost: f64, next: FuncId| (weight.min(rank(cost)), levels, upward, next);
        if upward {
            frontier.extend(graph.callers(function).map(|edge| step(edge.cost, edge.caller)));
        } else {
            frontier.extend(graph.callees(function).map(|edge| step(edge.cost, edge.callee)));
        }
    }
    chosen
}

fn membership(costs: &Costs, functions: &[FuncId]) -> Vec<bool> {
    let mut member = vec![false; costs.sums.own.len()];
    functions.iter().for_each(|function| member[function.index()] = true);
    member
}

/// All calls between the shown functions, directly or through hidden ones. Each is paired with the function as which
/// it is drawn: itself, or the one that stands for its cycle.
pub fn edges_between(costs: &Costs, shown: &[(FuncId, FuncId)]) -> Vec<Edge> {
    let mut shown_as = vec![None; costs.sums.own.len()];
    shown.iter().for_each(|&(function, node)| shown_as[function.index()] = Some(node));
    if let Some(tree) = &costs.tree {
        return tree_edges(tree, |function| shown_as[function.index()]);
    }
    let is_shown: Vec<bool> = shown_as.iter().map(Option::is_some).collect();
    let redirect = |edge: Edge| {
        Some(Edge { caller: shown_as[edge.caller.index()]?, callee: shown_as[edge.callee.index()]?, ..edge })
    };
    let mut edges: Vec<Edge> =
        shown.iter().flat_map(|node| recorded_edges_from(costs, node.0, &is_shown)).filter_map(redirect).collect();
    edges.order_by_key(|edge| (edge.caller, edge.callee));
    edges.dedup_by(|next, kept| {
        let is_parallel = (next.caller, next.callee) == (kept.caller, kept.callee);
        if is_parallel {
            (kept.cost, kept.indirect) = (kept.cost + next.cost, kept.indirect + next.indirect);
            kept.count = kept.count.zip(next.count).map(|(a, b)| a.saturating_add(b));
        }
        is_parallel
    });
    edges
}

/// Pairs each shown function with itself.
pub fn unfolded(shown: &[FuncId]) -> Vec<(FuncId, FuncId)> {
    shown.iter().map(|&function| (function, function)).collect()
}

/// Pairs each shown function with the first one of its cycle.
pub fn folded(shown: &[FuncId], edges: &[Edge]) -> Vec<(FuncId, FuncId)> {
    let position: FxHashMap<FuncId, FuncId> = shown.iter().copied().zip((0..).map(FuncId)).collect();
    let local = |edge: &Edge| Edge { caller: position[&edge.caller], callee: position[&edge.callee], ..*edge };
    let components = CallGraph::new(shown.len(), edges.iter().map(local).collect()).components();
    let mut leaders: FxHashMap<usize, FuncId> = FxHashMap::default();
    shown
        .iter()
        .zip(components)
        .map(|(&function, cycle)| (function, *leaders.entry(cycle).or_insert(function)))
        .collect()
}

/// The self and the total cost of a cycle's members together.
pub fn cycle_costs(costs: &Costs, members: &[FuncId]) -> (f64, f64) {
    let is_member = membership(costs, members);
    let own: f64 = members.iter().map(|&member| costs.own(member)).sum();
    let total = match &costs.tree {
        Some(tree) => tree.sum_by(1, |frame| is_member[frame.function.index()].then_some(0)).total[0],
        // What edges can prove: it is no less than any member's total.
        None => members.iter().map(|&member| costs.total(member)).fold(own, f64::max),
    };
    (own, total)
}

/// A recorded call keeps its recorded cost. Other pairs get an estimate of what flows through hidden functions.
fn recorded_edges_from(costs: &Costs, caller: FuncId, is_shown: &[bool]) -> Vec<Edge> {
    let graph: &CallGraph = costs.graph();
    let mut edges: Vec<Edge> = graph.callees(caller).filter(|edge| is_shown[edge.callee.index()]).copied().collect();
    let recorded = edges.len();
    let mut frontier: BinaryHeap<(u64, FuncId)> = graph
        .callees(caller)
        .filter(|edge| !is_shown[edge.callee.index()])
        .map(|edge| (rank(edge.cost), edge.callee))
        .collect();
    let mut passed = FxHashSet::default();
    while let Some((mass, hidden)) = frontier.pop().filter(|_| passed.len() < MAX_HIDDEN_STEPS) {
        if !passed.insert(hidden) || costs.total(hidden) <= 0.0 {
            continue;
        }
        for next in graph.callees(hidden) {
            let flow = f64::from_bits(mass) * (next.cost / costs.total(hidden)).min(1.0);
            if !is_shown[next.callee.index()] {
                frontier.push((rank(flow), next.callee));
                continue;
            }
            let at = edges.iter().position(|edge| edge.callee == next.callee).unwrap_or_else(|| {
                edges.push(Edge { caller, callee: next.callee, ..Edge::default() });
                edges.len() - 1
            });
            if at >= recorded {
                let cost = (edges[at].cost + flow).min(costs.total(caller)).min(costs.total(next.callee));
                (edges[at].cost, edges[at].indirect) = (cost, cost);
            }
        }
    }
    edges
}

/// Keeps the calls worth drawing, heaviest first. Each function keeps its heaviest caller. Self-calls are dropped.
pub fn worth_drawing(mut edges: Vec<Edge>, nodes: usize, whole: f64) -> Vec<Edge> {
    edges.retain(|edge| edge.caller != edge.callee);
    edges.order_by_rank(|edge| !rank(edge.cost));
    let mut attached = FxHashSet::default();
    let (mut kept, optional): (Vec<Edge>, Vec<Edge>) = edges.into_iter().partition(|edge| attached.insert(edge.callee));
    let mut callees: FxHashMap<FuncId, Vec<FuncId>> = FxHashMap::default();
    kept.iter().for_each(|edge| callees.entry(edge.caller).or_default().push(edge.callee));
    for edge in optional.into_iter().take_while(|edge| edge.cost.abs() >= EDGE_FRACTION * whole) {
        if kept.len() >= nodes * EDGES_PER_NODE {
            break;
        }
        // A dashed arrow beside a drawn path to the same box would say nothing new.
        if !(edge.is_indirect() && reaches(&callees, edge.caller, edge.callee)) {
            callees.entry(edge.caller).or_default().push(edge.callee);
            kept.push(edge);
        }
    }
    kept.order_by_rank(|edge| !rank(edge.cost));
    kept
}

fn reaches(callees: &FxHashMap<FuncId, Vec<FuncId>>, from: FuncId, to: FuncId) -> bool {
    let (mut pending, mut seen) = (vec![from], FxHashSet::default());
    while let Some(function) = pending.pop() {
        pending.extend(callees.get(&function).into_iter().flatten().filter(|&&next| seen.insert(next)));
    }
    seen.contains(&to)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{function, profile, seeded, stacks};

    #[test]
    fn a_chain_goes_before_a_fork_and_leaves_a_dashed_edge() {
        let profile = profile(&[("main chain fork left", 50.0), ("main chain fork right", 50.0)]);
        let costs = Costs::new(&profile, 0);
        let shown = heaviest(&costs, 4);
        assert!(!shown.contains(&function(&profile, "chain")));
        let dashed: Vec<_> = edges_between(&costs, &unfolded(&shown)).into_iter().filter(Edge::is_indirect).collect();
        let ends = (function(&profile, "main"), function(&profile, "fork"), 100.0);
        assert_eq!(dashed.iter().map(|edge| (edge.caller, edge.callee, edge.cost)).collect::<Vec<_>>(), [ends]);
    }

    #[test]
    fn a_neighbourhood_stops_at_its_depths() {
        let profile = profile(&[("a b c d e f", 1.0)]);
        let mut shown = neighbourhood(&Costs::new(&profile, 0), function(&profile, "c"), 1, 2, 25);
        shown.order();
        assert_eq!(shown, ["b", "c", "d", "e"].map(|name| function(&profile, name)));
    }

    #[test]
    fn a_cycle_folds_into_one_node_that_counts_each_sample_once() {
        let profile = profile(&[("main even odd even odd leaf", 6.0), ("main odd", 2.0)]);
        let costs = Costs::new(&profile, 0);
        let shown = ["main", "even", "odd", "leaf"].map(|name| function(&profile, name));
        let nodes = folded(&shown, &edges_between(&costs, &unfolded(&shown)));
        assert_eq!(nodes[2], (shown[2], shown[1]));
        assert_eq!(cycle_costs(&costs, &shown[1..3]), (2.0, 8.0));
        let drawn = worth_drawing(edges_between(&costs, &nodes), 3, costs.whole);
        assert_eq!(drawn.iter().map(|edge| edge.cost).collect::<Vec<_>>(), [8.0, 6.0]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_edge_outweighs_its_ends(samples in stacks(), limit in 1_usize..8) {
            let costs = Costs::new(&profile(&samples), 0);
            let shown = heaviest(&costs, limit);
            prop_assert_eq!(shown.len(), limit.min(costs.functions().count()));
            for edge in worth_drawing(edges_between(&costs, &unfolded(&shown)), shown.len(), costs.whole) {
                prop_assert!(shown.contains(&edge.caller) && shown.contains(&edge.callee));
                prop_assert!(edge.cost <= costs.total(edge.caller).min(costs.total(edge.callee)));
            }
        }
    }
}
