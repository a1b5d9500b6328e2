//! A drawn diagram, with what the page needs to move about in it.

use serde::{Deserialize, Serialize};

use crate::display::{Diagram, DiagramNode};
use crate::export::diagram_svg::{self, Picture};
use crate::model::Target;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphNode {
    pub target: Option<Target>,
    /// The lines that a search looks through.
    pub text: String,
    /// What a click on the node's stub adds to the view's `expand`.
    pub stub: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub picture: Picture,
    pub nodes: Vec<GraphNode>,
    /// Two nodes and the line of the call, heaviest first.
    pub edges: Vec<(usize, usize, Option<u32>)>,
    /// The title of node 0, if the graph is its neighbourhood.
    pub centre: Option<String>,
    pub title: String,
    pub has_cycles: bool,
    pub caption: String,
}

impl Graph {
    pub(super) fn new(diagram: Diagram) -> Self {
        let node = |node: DiagramNode| GraphNode {
            target: node.target,
            text: node.tooltip,
            stub: node.stub.map(|stub| stub.id),
        };
        Self {
            picture: diagram_svg::draw(&diagram),
            centre: diagram.nodes.first().filter(|_| diagram.centred).map(|node| node.title.clone()),
            edges: diagram.edges.iter().map(|edge| (edge.from, edge.to, edge.line)).collect(),
            nodes: diagram.nodes.into_iter().map(node).collect(),
            title: diagram.title,
            has_cycles: diagram.has_cycles,
            caption: diagram.caption,
        }
    }
}
