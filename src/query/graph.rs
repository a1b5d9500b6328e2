//! The pruned call graph, worded and drawn.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::catalog::Entry;
use super::sheet::Subject;
use super::{Question, Study};
use crate::analysis::call_graph::Edge;
use crate::analysis::costs::Costs;
use crate::analysis::prune;
use crate::display::numbers::{counted, fraction, grouped};
use crate::display::text::elide;
use crate::display::{Diagram, DiagramEdge, DiagramNode, NodeCoverage};
use crate::export::diagram_svg::{self, Picture};
use crate::model::{DEFAULT_DEPTH, DEFAULT_NODES, FuncId, MAX_NODES, Ratio, Target, View};
use crate::names::Name;

/// Calls from this share of the whole cost are always labelled.
const PROMINENT_SHARE: f64 = 0.05;
const TOOLTIP_CHARACTERS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphSpec {
    pub nodes: usize,
    pub centre: Option<String>,
    pub callers: u32,
    pub callees: u32,
}

impl GraphSpec {
    pub fn new(view: &View) -> Self {
        Self {
            nodes: view.nodes.unwrap_or(DEFAULT_NODES).clamp(1, MAX_NODES),
            centre: view.centre.clone(),
            callers: view.callers.unwrap_or(DEFAULT_DEPTH),
            callees: view.callees.unwrap_or(DEFAULT_DEPTH),
        }
    }
}

/// A drawn diagram, with what the page needs to move about in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub picture: Picture,
    /// By node: what selecting it selects, and the text that a search looks through.
    pub nodes: Vec<(Option<Target>, String)>,
    /// Pairs of nodes, heaviest first.
    pub edges: Vec<(usize, usize)>,
    /// The short name of the function at the centre, which is then node 0.
    pub centre: Option<String>,
    pub caption: String,
}

impl Question for GraphSpec {
    type Answer = Graph;
    const KIND: &'static str = "graph";

    fn answer(&self, study: &Study) -> Graph {
        let diagram = study.call_diagram(self);
        Graph {
            picture: diagram_svg::draw(&diagram),
            centre: study.centre(self).and(diagram.nodes.first()).map(|node| node.title.clone()),
            edges: diagram.edges.iter().map(|edge| (edge.from, edge.to)).collect(),
            nodes: diagram.nodes.into_iter().map(|node| (node.target, node.tooltip)).collect(),
            caption: diagram.caption,
        }
    }
}

impl Study {
    fn centre(&self, spec: &GraphSpec) -> Option<FuncId> {
        self.program.profiled(self.program.resolve(spec.centre.as_ref()?)?)
    }

    pub(super) fn call_diagram(&self, spec: &GraphSpec) -> Diagram {
        let Some(costs) = self.costs.as_ref().filter(|costs| costs.functions().next().is_some()) else {
            return Diagram { caption: "No function has any cost.".to_owned(), ..Diagram::default() };
        };
        let shown = match self.centre(spec) {
            Some(centre) => prune::neighbourhood(costs, centre, spec.callers, spec.callees, spec.nodes),
            None => {
                let mut shown = prune::heaviest(costs, spec.nodes);
                shown.sort_by(|&a, &b| costs.total(b).abs().total_cmp(&costs.total(a).abs()));
                shown
            }
        };
        let names = self.program.short_names(shown.iter().map(|&function| function.into()));
        let nodes: Vec<DiagramNode> =
            shown.iter().zip(names).map(|(&id, name)| self.call_node(costs, id, name)).collect();
        let position: FxHashMap<FuncId, usize> = shown.iter().copied().zip(0..).collect();
        let edges = prune::worth_drawing(prune::edges_between(costs, &shown), shown.len(), costs.whole);
        let edges =
            edges.iter().map(|edge| self.call_edge(edge, position[&edge.caller], position[&edge.callee], &nodes));
        let caption = format!("{} of {}", grouped(shown.len() as u64), counted(costs.functions().count(), "function"));
        Diagram { edges: edges.collect(), nodes, caption }
    }

    fn call_node(&self, costs: &Costs, function: FuncId, (title, name): (String, Name)) -> DiagramNode {
        let entry = Entry::from(function);
        let (own, total) = (costs.own(function), costs.total(function));
        let figure = |label: &str, cost: f64| {
            (label.to_owned(), format!("{} \u{b7} {}", self.scale.cost(cost), self.scale.percent(cost)))
        };
        DiagramNode {
            target: self.target(Subject::Function(entry)),
            title,
            place: self.program.place(entry),
            figures: [figure("total", total)].into_iter().chain((own != 0.0).then(|| figure("self", own))).collect(),
            tooltip: format!("{}\n{}", elide(&name.signature, TOOLTIP_CHARACTERS), self.program.location(entry).0),
            heat: self.scale.share(total).abs() as f32,
            own: if total == 0.0 { 0.0 } else { (own / total) as f32 },
            coverage: self.node_coverage(entry),
            recursive: costs.graph().callees(function).any(|edge| edge.callee == function),
        }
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
        }
    }
}
