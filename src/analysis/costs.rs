//! The figures of one metric of a profile, whichever way it was recorded.

use std::cell::OnceCell;

use super::call_graph::{CallGraph, Edge, tree_edges};
use super::call_tree::{CallTree, Sums};
use super::reshape::{Reshaped, Step};
use super::timeline::Selection;
use crate::model::{EdgeProfile, FuncId, Profile, Recording, RowId, StackProfile};

#[derive(Debug)]
pub struct Costs {
    /// The cost of the whole run.
    pub whole: f64,
    /// By function.
    pub sums: Sums,
    /// `None` for a profile without stacks.
    pub tree: Option<CallTree>,
    graph: OnceCell<CallGraph>,
    /// This many functions are listed even without a cost.
    recorded: usize,
}

impl Costs {
    pub fn new(profile: &Profile, metric: usize) -> Self {
        let functions = profile.functions.len();
        match &profile.recording {
            Recording::Stacks(stacks) => {
                Self::of_stacks(functions, stacks, Selection { metric, ..Selection::default() }, &[])
            }
            Recording::Edges(edges) => Self::of_edges(functions, edges, metric),
        }
    }

    /// The costs of the selected samples, after the steps.
    pub fn of_stacks(functions: usize, profile: &StackProfile, selection: Selection, steps: &[Step]) -> Self {
        let reshaped = Reshaped::new(profile, steps);
        let (mut own, mut whole) = (vec![0.0; profile.stacks.len()], 0.0);
        selection.for_each(profile, |stack, cost| {
            if let Some(home) = reshaped.home(stack) {
                own[home.index()] += cost;
                // A profile of differences has negative samples. Like pprof, we total their magnitudes.
                whole += cost.abs();
            }
        });
        let mut tree = CallTree::new(profile, &reshaped.callers, &own);
        if !steps.is_empty() {
            let node = |(stack, _)| reshaped.home(stack).map_or(0, |home| tree.node_of[home.index()]);
            tree.node_of = profile.stacks.iter().map(node).collect();
        }
        let sums = tree.sum_by(functions, |frame| Some(frame.function.index()));
        Self { whole, sums, tree: Some(tree), graph: OnceCell::new(), recorded: 0 }
    }

    fn of_edges(functions: usize, profile: &EdgeProfile, metric: usize) -> Self {
        let costs = &profile.costs[metric];
        let mut graph = CallGraph::recorded(functions, profile, metric);
        let whole = costs.stated_total.unwrap_or_else(|| costs.own.iter().fold(0.0, |sum, own| sum + own.abs()));
        // The table of functions may have gained those of a baseline.
        let padded = |column: &[f64]| [column, &vec![0.0; functions - column.len()]].concat();
        let own = padded(&costs.own);
        let mut total = if costs.total.is_empty() { derived_totals(&graph, &own) } else { padded(&costs.total) };
        // Rounding, and recursion that a file does not mark, can make a part seem larger than the whole.
        total.iter_mut().for_each(|total| *total = total.min(whole));
        graph.edges.iter_mut().for_each(|edge| edge.cost = edge.cost.min(whole));
        Self { whole, sums: Sums { own, total }, tree: None, graph: graph.into(), recorded: costs.own.len() }
    }

    /// The same costs in a table of `functions` functions, in which ours have the given distinct ids.
    pub fn renumbered(mut self, ids: &[FuncId], functions: usize) -> Self {
        let mut sums = Sums::zeros(functions);
        for (at, id) in ids.iter().enumerate() {
            (sums.own[id.index()], sums.total[id.index()]) = (self.sums.own[at], self.sums.total[at]);
        }
        let new = |function: FuncId| ids[function.index()];
        self.tree
            .iter_mut()
            .flat_map(|tree| &mut tree.frame[1..])
            .for_each(|frame| frame.function = new(frame.function));
        let moved = |edge: Edge| Edge { caller: new(edge.caller), callee: new(edge.callee), ..edge };
        let graph =
            self.graph.take().map(|graph| CallGraph::new(functions, graph.edges.into_iter().map(moved).collect()));
        Self { sums, graph: graph.map(OnceCell::from).unwrap_or_default(), recorded: 0, ..self }
    }

    pub fn own(&self, function: FuncId) -> f64 {
        self.sums.own[function.index()]
    }

    pub fn total(&self, function: FuncId) -> f64 {
        self.sums.total[function.index()]
    }

    pub fn graph(&self) -> &CallGraph {
        self.graph.get_or_init(|| {
            let edges = self.tree.as_ref().map(|tree| tree_edges(tree, Some)).unwrap_or_default();
            CallGraph::new(self.sums.own.len(), edges)
        })
    }

    /// Whether the function belongs in a list. An edge profile's own list is kept whole, even where it shows zeros.
    pub fn lists(&self, function: FuncId) -> bool {
        function.index() < self.recorded || self.total(function) != 0.0 || self.own(function) != 0.0
    }

    pub fn functions(&self) -> impl Iterator<Item = FuncId> {
        (0..self.sums.own.len()).map(FuncId::from_index).filter(|&function| self.lists(function))
    }
}

/// Self cost plus calls. Inside a cycle that would count a sample once for each turn, so calls between members add
/// nothing, as in KCachegrind. What enters a member from outside was still spent below it, which is the second bound.
fn derived_totals(graph: &CallGraph, own: &[f64]) -> Vec<f64> {
    let component = graph.components();
    let (mut leaving, mut entering) = (own.to_vec(), vec![0.0; own.len()]);
    let mut in_cycle = vec![false; own.len()];
    for edge in &graph.edges {
        let (caller, callee) = (edge.caller.index(), edge.callee.index());
        if component[caller] == component[callee] {
            in_cycle[caller] = true;
        } else {
            leaving[caller] += edge.cost;
            entering[callee] += edge.cost;
        }
    }
    let total = |at: usize| if in_cycle[at] { leaving[at].max(entering[at]) } else { leaving[at] };
    (0..own.len()).map(total).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{function, profile, seeded, stacks};

    #[test]
    fn recursion_counts_once_per_sample() {
        let profile = profile(&[("main fib fib fib", 6.0), ("main fib", 1.0), ("main", 2.0), ("", 1.0)]);
        let (costs, fib) = (Costs::new(&profile, 0), function(&profile, "fib"));
        assert_eq!((costs.whole, costs.own(fib), costs.total(fib)), (10.0, 7.0, 7.0));
        assert_eq!(costs.graph().callees(fib).map(|edge| edge.cost).collect::<Vec<_>>(), [6.0]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn totals_agree_with_counting_samples(samples in stacks()) {
            let profile = profile(&samples);
            let costs = Costs::new(&profile, 0);
            let cost_where = |test: &dyn Fn(&str) -> bool| -> f64 {
                samples.iter().filter(|sample| test(&sample.0)).map(|sample| sample.1).sum()
            };
            let name = |id: FuncId| &profile.strings[profile.functions[id].symbol];
            for id in costs.functions() {
                prop_assert_eq!(costs.total(id), cost_where(&|stack| stack.contains(name(id))));
                prop_assert_eq!(costs.own(id), cost_where(&|stack| stack.ends_with(name(id))));
            }
            for edge in &costs.graph().edges {
                let call = format!("{} {}", name(edge.caller), name(edge.callee));
                prop_assert_eq!(edge.cost, cost_where(&|stack| stack.contains(&call)));
            }
        }
    }
}
