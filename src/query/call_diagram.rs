//! The pruned call graph, worded.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::catalog::Entry;
use super::subject::Subject;
use super::{Graph, Question, Study, delta_diagram};
use crate::analysis::call_graph::Edge;
use crate::analysis::costs::Costs;
use crate::analysis::prune;
use crate::display::numbers::{counted, fraction, grouped};
use crate::display::text::elide;
use crate::display::{Diagram, DiagramEdge, DiagramNode, NodeCoverage, Stub};
use crate::model::{DEFAULT_DEPTH, DEFAULT_NODES, FuncId, MAX_NODES, Order, Ratio, View};
use crate::names::Name;

/// Calls from this share of the whole cost are always labelled.
const PROMINENT_SHARE: f64 = 0.05;
/// A stub is always in sight if it hides this share of the whole cost.
const STUB_SHARE: f64 = 0.02;
const CALLEES_PER_EXPANSION: usize = 10;
const HOT_SHARE: f64 = 0.2;
const TOOLTIP_CHARACTERS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphSpec {
    pub nodes: usize,
    pub centre: Option<String>,
    pub callers: u32,
    pub callees: u32,
    pub expand: Vec<String>,
    pub fold: bool,
}

impl GraphSpec {
    pub fn new(view: &View) -> Self {
        Self {
            nodes: view.nodes.unwrap_or(DEFAULT_NODES).clamp(1, MAX_NODES),
            centre: view.centre.clone(),
            callers: view.callers.unwrap_or(DEFAULT_DEPTH),
            callees: view.callees.unwrap_or(DEFAULT_DEPTH),
            expand: view.expand.clone(),
            fold: view.fold.unwrap_or(false),
        }
    }
}

impl Question for GraphSpec {
    type Answer = Graph;
    const KIND: &'static str = "graph";

    fn answer(&self, study: &Study) -> Graph {
        Graph::new(study.call_diagram(self))
    }
}

impl Study {
    fn profiled_by_key(&self, key: &str) -> Option<FuncId> {
        self.program.profiled(self.program.resolve(key)?)
    }

    pub(super) fn call_diagram(&self, spec: &GraphSpec) -> Diagram {
        let Some(costs) = self.costs.as_ref().filter(|costs| costs.functions().next().is_some()) else {
            return Diagram { caption: self.why_no_cost().to_owned(), ..Diagram::default() };
        };
        let centre = spec.centre.as_deref().and_then(|key| self.profiled_by_key(key));
        let shown = self.shown_functions(costs, spec, centre);
        let mut edges = prune::edges_between(costs, &prune::unfolded(&shown));
        let cycles = prune::folded(&shown, &edges);
        let has_cycles = cycles.iter().any(|(function, leader)| function != leader);
        let drawn_as = if spec.fold && has_cycles { cycles } else { prune::unfolded(&shown) };
        if spec.fold && has_cycles {
            edges = prune::edges_between(costs, &drawn_as);
        }

        let names = self.program.short_names(shown.iter().map(|&function| function.into()));
        let leaders = || drawn_as.iter().zip(&names).filter(|((function, leader), _)| function == leader);
        let node = |(&(function, _), name): (&(FuncId, FuncId), &(String, Name))| {
            let members = drawn_as.iter().zip(&names).filter(|((_, leader), _)| *leader == function);
            let (members, titles): (Vec<FuncId>, Vec<&str>) = members.map(|(node, name)| (node.0, &*name.0)).unzip();
            match members.len() {
                1 => DiagramNode { stub: self.stub(costs, function, &shown), ..self.call_node(costs, function, name) },
                _ => self.cycle_node(costs, &members, &titles),
            }
        };
        let nodes: Vec<DiagramNode> = leaders().map(node).collect();
        let position: FxHashMap<FuncId, usize> = leaders().map(|(node, _)| node.0).zip(0..).collect();
        let before = self
            .comparison
            .as_ref()
            .map(|comparison| (prune::edges_between(&comparison.before, &drawn_as), comparison.factor));
        let (before, factor) = before.unwrap_or_default();
        let both = delta_diagram::edges_of_both(edges, &before, factor);
        let edges = prune::worth_drawing(both.iter().map(|both| both.0).collect(), nodes.len(), costs.whole);
        let changes: FxHashMap<_, _> =
            both.iter().map(|&(edge, before, after)| ((edge.caller, edge.callee), (before, after))).collect();
        let edges = edges.iter().map(|edge| {
            let mut drawn = self.call_edge(edge, position[&edge.caller], position[&edge.callee], &nodes);
            let (before, after) = changes[&(edge.caller, edge.callee)];
            self.show_edge_change(&mut drawn, before, after);
            drawn
        });
        let caption = format!("{} of {}", grouped(shown.len() as u64), counted(costs.functions().count(), "function"));
        Diagram { edges: edges.collect(), nodes, centred: centre.is_some(), has_cycles, caption, ..Diagram::default() }
    }

    fn shown_functions(&self, costs: &Costs, spec: &GraphSpec, centre: Option<FuncId>) -> Vec<FuncId> {
        let mut shown = match centre {
            Some(centre) => prune::neighbourhood(costs, centre, spec.callers, spec.callees, spec.nodes),
            None => {
                let mut shown = match &self.comparison {
                    Some(comparison) => delta_diagram::with_changed(costs, comparison, spec.nodes),
                    None => prune::heaviest(costs, spec.nodes),
                };
                shown.order_by(|&a, &b| costs.total(b).abs().total_cmp(&costs.total(a).abs()));
                shown
            }
        };
        for function in spec.expand.iter().filter_map(|key| self.profiled_by_key(key)) {
            if shown.contains(&function) && shown.len() < 2 * MAX_NODES {
                let hidden = hidden_callees(costs, function, &shown);
                shown.extend(hidden.iter().take(CALLEES_PER_EXPANSION).map(|edge| edge.callee));
            }
        }
        shown
    }

    fn stub(&self, costs: &Costs, function: FuncId, shown: &[FuncId]) -> Option<Stub> {
        let hidden = hidden_callees(costs, function, shown);
        (!hidden.is_empty()).then(|| Stub {
            id: self.program.key(function.into()),
            text: format!("+{}", counted(hidden.len(), "callee")),
            prominent: self.scale.share(hidden.iter().map(|edge| edge.cost.abs()).sum()) >= STUB_SHARE,
        })
    }

    /// A node that shows nothing but these costs.
    fn cost_node(&self, own: f64, total: f64) -> DiagramNode {
        let figure = |label: &str, cost: f64| {
            (label.to_owned(), format!("{} \u{b7} {}", self.scale.cost(cost), self.scale.percent(cost)))
        };
        DiagramNode {
            figures: [figure("total", total)].into_iter().chain((own != 0.0).then(|| figure("self", own))).collect(),
            heat: self.scale.share(total).abs() as f32,
            own: if total == 0.0 { 0.0 } else { (own / total) as f32 },
            ..DiagramNode::default()
        }
    }

    fn cycle_node(&self, costs: &Costs, members: &[FuncId], titles: &[&str]) -> DiagramNode {
        let (own, total) = prune::cycle_costs(costs, members);
        let mut node = self.cost_node(own, total);
        if costs.tree.is_none() {
            node.figures[0].0 += " \u{2265}";
        }
        DiagramNode {
            target: self.target(Subject::Function(members[0].into())),
            title: titles[0].to_owned(),
            place: format!("cycle of {}", counted(members.len(), "function")),
            tooltip: titles.join("\n"),
            recursive: true,
            ..node
        }
    }

    /// The full name and the path, on a line each.
    pub(super) fn tooltip(&self, entry: Entry, name: &Name) -> String {
        format!("{}\n{}", elide(&name.signature, TOOLTIP_CHARACTERS), self.program.home(entry))
    }

    fn call_node(&self, costs: &Costs, function: FuncId, (title, name): &(String, Name)) -> DiagramNode {
        let entry = Entry::from(function);
        let mut node = DiagramNode {
            target: self.target(Subject::Function(entry)),
            title: title.clone(),
            place: self.program.place(entry),
            tooltip: self.tooltip(entry, name),
            coverage: self.node_coverage(entry),
            recursive: costs.graph().callees(function).any(|edge| edge.callee == function),
            ..self.cost_node(costs.own(function), costs.total(function))
        };
        self.show_node_change(&mut node, function);
        node
    }

    fn node_coverage(&self, entry: Entry) -> Option<NodeCoverage> {
        let (ratio, text) = match self.program.lines(entry).recorded() {
            Some(lines) => (lines, format!("{} lines", fraction(lines))),
            None => {
                let hits = self.program.hits(entry)?;
                (Ratio { hit: hits.min(1), found: 1 }, format!("{}\u{d7}", grouped(hits)))
            }
        };
        Some(NodeCoverage { ratio, text, tone: self.limits.tone(ratio) })
    }

    fn call_edge(&self, edge: &Edge, from: usize, to: usize, nodes: &[DiagramNode]) -> DiagramEdge {
        let share = self.scale.share(edge.cost).abs();
        let is_estimate = edge.is_indirect() && self.costs.as_ref().is_some_and(|costs| costs.tree.is_none());
        let mut label = format!("{}{}", if is_estimate { "\u{2248} " } else { "" }, self.scale.cost(edge.cost));
        label.extend(edge.count.map(|count| format!(" \u{b7} {}\u{d7}", grouped(count))));
        label += if edge.inlined { " \u{b7} inlined" } else { "" };
        let through = if edge.is_indirect() { ", through functions that are not shown" } else { "" };
        let (caller, callee) = (&nodes[from].title, &nodes[to].title);
        DiagramEdge {
            from,
            to,
            weight: share as f32,
            tooltip: format!("{caller} \u{2192} {callee}{through}\n{label} ({})", self.scale.percent(edge.cost)),
            label,
            prominent: share >= PROMINENT_SHARE,
            indirect: edge.is_indirect(),
            hot: share >= HOT_SHARE,
            shift: None,
            line: Some(edge.site.0).filter(|&line| line > 0),
        }
    }
}

/// Heaviest first.
fn hidden_callees<'a>(costs: &'a Costs, function: FuncId, shown: &[FuncId]) -> Vec<&'a Edge> {
    let mut hidden: Vec<&Edge> = costs.graph().callees(function).filter(|edge| !shown.contains(&edge.callee)).collect();
    hidden.order_by(|a, b| b.cost.abs().total_cmp(&a.cost.abs()));
    hidden
}
