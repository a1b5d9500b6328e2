//! Racket's shares of callers and callees, which stay meaningful under recursion.
//!
//! In a sample of cost w, each occurrence of "A calls B" adds w / (times B is on the stack) to what B owes to A, and
//! w / (times A is on the stack) to what A spends in B. So a function's callers never add up to more than its total.

use rustc_hash::FxHashMap;

use super::call_graph::Edge;
use super::call_tree::CallTree;
use super::costs::Costs;
use crate::model::{CallShares, FuncId, RowId};

/// The edges that start or end at `function`, or all edges, with their shares.
pub fn edge_shares(costs: &Costs, function: Option<FuncId>) -> Vec<(Edge, CallShares)> {
    let graph = costs.graph();
    let wanted: Vec<usize> = match function {
        Some(function) => graph.around(function).collect(),
        None => (0..graph.edges.len()).collect(),
    };
    let edges: Vec<Edge> = wanted.iter().map(|&at| graph.edges[at]).collect();
    let shares = match &costs.tree {
        Some(tree) => weigh(tree, graph.function_count(), &edges, function),
        None => {
            let plain = |edge: &Edge| CallShares {
                of_callee: edge.cost.min(costs.total(edge.callee)),
                of_caller: edge.cost.min(costs.total(edge.caller)),
            };
            wanted.iter().map(|&at| graph.shares.get(at).copied().unwrap_or_else(|| plain(&graph.edges[at]))).collect()
        }
    };
    edges.into_iter().zip(shares).collect()
}

fn weigh(tree: &CallTree, functions: usize, edges: &[Edge], only: Option<FuncId>) -> Vec<CallShares> {
    let index: FxHashMap<(FuncId, FuncId), usize> =
        edges.iter().enumerate().map(|(at, edge)| ((edge.caller, edge.callee), at)).collect();
    let mut shares = vec![CallShares::default(); edges.len()];
    let mut on_stack = vec![0_u32; functions];
    let mut path: Vec<usize> = Vec::new();
    // The wanted calls on the current stack: the callee's node and the edge's index.
    let mut calls: Vec<(usize, usize)> = Vec::new();
    for node in tree.nodes() {
        while let Some(left) = path.pop_if(|top| tree.end[*top] as usize <= node) {
            on_stack[tree.function(left).index()] -= 1;
            calls.pop_if(|call| call.0 == left);
        }
        let callee = tree.function(node);
        if let Some(caller) = path.last().map(|&parent| tree.function(parent))
            && only.is_none_or(|only| only == caller || only == callee)
        {
            calls.extend(index.get(&(caller, callee)).map(|&at| (node, at)));
        }
        path.push(node);
        on_stack[callee.index()] += 1;
        if tree.own[node] != 0.0 {
            for &(_, at) in &calls {
                shares[at].of_callee += tree.own[node] / f64::from(on_stack[edges[at].callee.index()]);
                shares[at].of_caller += tree.own[node] / f64::from(on_stack[edges[at].caller.index()]);
            }
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{function, profile, seeded, stacks};

    #[test]
    fn a_recursive_function_owes_most_to_itself() {
        let profile = profile(&[("main fib fib fib fib", 8.0)]);
        let shares = edge_shares(&Costs::new(&profile, 0), Some(function(&profile, "fib")));
        let figures: Vec<_> = shares.iter().map(|(_, shares)| (shares.of_callee, shares.of_caller)).collect();
        assert_eq!(figures, [(2.0, 8.0), (6.0, 6.0)]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_callers_of_a_function_add_up_to_its_total(samples in stacks()) {
            let rooted: Vec<_> = samples.into_iter().map(|(stack, cost)| (format!("root {stack}"), cost)).collect();
            let costs = Costs::new(&profile(&rooted), 0);
            for id in costs.functions().skip(1) {
                let callers = edge_shares(&costs, Some(id)).into_iter().filter(|(edge, _)| edge.callee == id);
                let owed: f64 = callers.map(|(_, shares)| shares.of_callee).sum();
                prop_assert!((owed - costs.total(id)).abs() < 1e-9);
            }
        }
    }
}
