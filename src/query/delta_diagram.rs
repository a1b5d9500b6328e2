//! What a baseline adds to the call graph.

use super::Study;
use crate::analysis::call_graph::Edge;
use crate::analysis::comparison::{Comparison, Difference};
use crate::analysis::costs::Costs;
use crate::analysis::prune;
use crate::display::{DiagramEdge, DiagramNode};
use crate::model::{FuncId, Order};

/// Gives half the places to the functions that changed most, in self cost and in total by turns.
pub fn with_changed(costs: &Costs, comparison: &Comparison, limit: usize) -> Vec<FuncId> {
    let ranked = |difference: fn(&Comparison, &Costs, FuncId) -> Difference| {
        let all = (0..costs.sums.own.len() as u32)
            .map(FuncId)
            .map(|function| (difference(comparison, costs, function), function));
        let mut changed: Vec<(Difference, FuncId)> = all.collect();
        changed.retain(|change| !change.0.is_noise);
        changed.order_by(|a, b| b.0.delta().abs().total_cmp(&a.0.delta().abs()));
        changed.into_iter().map(|change| change.1).take(limit / 4)
    };
    let mut shown = Vec::new();
    for function in ranked(Comparison::own).chain(ranked(Comparison::total)).chain(prune::heaviest(costs, limit)) {
        if shown.len() < limit && !shown.contains(&function) {
            shown.push(function);
        }
    }
    shown
}

/// The calls of either run, each as heavy as in the run where it costs more, and with its costs before and after.
pub fn edges_of_both(after: Vec<Edge>, before: &[Edge], factor: f64) -> Vec<(Edge, f64, f64)> {
    let mut both: Vec<(Edge, f64, f64)> = after.into_iter().map(|edge| (edge, 0.0, edge.cost)).collect();
    both.order_by_key(|both| (both.0.caller, both.0.callee));
    let known = both.len();
    for old in before {
        let scaled = Edge { cost: old.cost * factor, indirect: old.indirect * factor, count: None, ..*old };
        match both[..known].binary_search_by_key(&(old.caller, old.callee), |both| (both.0.caller, both.0.callee)) {
            Ok(at) if scaled.cost > both[at].0.cost => both[at] = (scaled, old.cost, both[at].2),
            Ok(at) => both[at].1 = old.cost,
            Err(_) => both.push((scaled, old.cost, 0.0)),
        }
    }
    both
}

impl Study {
    pub(super) fn show_node_change(&self, node: &mut DiagramNode, function: FuncId) {
        let Some(change) = self.total_change(function.into()) else { return };
        let cell = self.difference_cell(change);
        let relative = self
            .novelty(function.into())
            .filter(|_| change.before == 0.0 || change.after == 0.0)
            .unwrap_or(&cell.detail);
        node.figures.insert(
            1,
            (
                "change".to_owned(),
                [&*cell.text, relative].join(" \u{b7} ").trim_end_matches([' ', '\u{b7}']).to_owned(),
            ),
        );
        node.shift = Some(self.shift(change));
    }

    pub(super) fn show_edge_change(&self, edge: &mut DiagramEdge, before: f64, after: f64) {
        let Some(change) = self.comparison.as_ref().map(|comparison| comparison.difference(before, after)) else {
            return;
        };
        let calls = edge.tooltip.lines().next().unwrap_or_default();
        edge.tooltip = format!("{calls}\n{} before, {} after", self.scale.cost(change.before), self.scale.cost(after));
        edge.label = self.difference_cell(change).text;
        edge.prominent &= !change.is_noise;
        edge.shift = Some(self.shift(change));
    }
}
