//! A graph of boxes and arrows, worded but not yet placed.

use super::Tone;
use crate::model::{Ratio, Target};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiagramNode {
    pub target: Option<Target>,
    pub title: String,
    /// The file or module.
    pub place: String,
    /// Lines of a label on the left and a figure on the right.
    pub figures: Vec<(String, String)>,
    pub tooltip: String,
    /// From 0 to 1; sets the fill.
    pub heat: f32,
    /// The part of the node's cost that is its own, from 0 to 1.
    pub own: f32,
    /// `None` is no data, which never looks like 0%.
    pub coverage: Option<NodeCoverage>,
    /// The node calls itself.
    pub recursive: bool,
    /// Beside a baseline, from -1 (much faster) to 1 (much slower). It sets the fill in place of `heat`.
    pub shift: Option<f32>,
    pub stub: Option<Stub>,
}

/// A button on a node's lower edge that stands for something hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Stub {
    pub id: String,
    pub text: String,
    /// It is always in sight. Others show while their node is selected or pointed at.
    pub prominent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeCoverage {
    pub ratio: Ratio,
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiagramEdge {
    /// Indices of nodes.
    pub from: usize,
    pub to: usize,
    /// From 0 to 1; sets the width.
    pub weight: f32,
    pub label: String,
    /// The label always shows. Other labels show while an end is selected.
    pub prominent: bool,
    pub tooltip: String,
    /// Stands for a path through nodes that are not shown.
    pub indirect: bool,
    /// It lies on a path that carries much of the cost.
    pub hot: bool,
    /// As for a node.
    pub shift: Option<f32>,
    /// The line of the caller that makes the call.
    pub line: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    /// The most important node comes first.
    pub nodes: Vec<DiagramNode>,
    pub edges: Vec<DiagramEdge>,
    /// Outer regions come before those in them.
    pub regions: Vec<Region>,
    /// What the diagram is of, if that is one function.
    pub title: String,
    /// The diagram is the neighbourhood of its first node.
    pub centred: bool,
    /// Some nodes, perhaps folded into one, form a cycle.
    pub has_cycles: bool,
    /// Says what is shown and what is left out.
    pub caption: String,
}

/// Nodes that are outlined together, such as the blocks of a loop.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// From 1.
    pub depth: u32,
    pub nodes: Vec<usize>,
}
