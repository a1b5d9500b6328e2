//! Everything that needs an x: the nodes, and one vertical lane for each edge that skips layers.
//!
//! A lane is a single column however many layers it passes. Long edges are therefore straight, and the later phases
//! work on a graph whose size does not depend on the length of its edges.

use super::{Edge, NODE_GAP, curves};
use crate::layout::{Link, NodeBox};

/// The least space between two lanes, and between a lane and a box.
const LANE_GAP: f32 = 7.0;
const LANE_TO_NODE_GAP: f32 = 11.0;

/// Indexes the two sides of a column.
pub const ABOVE: usize = 0;
pub const BELOW: usize = 1;

/// A piece of an edge, which leads to a column that ends in the next layer.
#[derive(Clone, Copy)]
pub struct Tie {
    pub to: usize,
    /// As `Edge::weight`.
    pub weight: f32,
    /// A crossing costs the product of this for its two ties.
    pub crossing_cost: i32,
}

pub struct Column {
    pub top: usize,
    /// The last layer that it occupies.
    pub bottom: usize,
    pub half_width: f32,
    /// The room that loops take on its right.
    overhang: f32,
    /// The ties from its top layer upwards and from its bottom layer downwards, heaviest first.
    pub ties: [Vec<Tie>; 2],
}

impl Column {
    /// From its centre to the far side of its loops.
    pub fn right_extent(&self) -> f32 {
        self.half_width + self.overhang
    }
}

pub struct Columns {
    /// The nodes, then the lanes.
    pub all: Vec<Column>,
    pub node_count: usize,
    pub layer_count: usize,
    /// The lane of each edge.
    pub lanes: Vec<Option<usize>>,
}

impl Columns {
    pub fn new(nodes: &[NodeBox], links: &[Link], edges: &[Edge], layers: &[usize]) -> Self {
        let column = |top, bottom, width: f32| Column {
            top,
            bottom,
            half_width: width / 2.0,
            overhang: 0.0,
            ties: Default::default(),
        };
        let mut all: Vec<Column> =
            nodes.iter().zip(layers).map(|(node, &layer)| column(layer, layer, node.width)).collect();
        for link in links.iter().filter(|link| link.from == link.to) {
            all[link.from].overhang += curves::loop_room(link.thickness);
        }
        let mut lanes = Vec::with_capacity(edges.len());
        for edge in edges {
            let (top, bottom) = (layers[edge.upper] + 1, layers[edge.lower] - 1);
            let lane = (top <= bottom).then(|| {
                all.push(column(top, bottom, edge.thickness));
                all.len() - 1
            });
            let tie = |to| Tie { to, weight: edge.weight, crossing_cost: 4 + (8.0 * edge.weight) as i32 };
            let mut upper = edge.upper;
            for lower in lane.into_iter().chain([edge.lower]) {
                all[upper].ties[BELOW].push(tie(lower));
                all[lower].ties[ABOVE].push(tie(upper));
                upper = lower;
            }
            lanes.push(lane);
        }
        let layer_count = layers.iter().max().map_or(0, |last| last + 1);
        Self { all, node_count: nodes.len(), layer_count, lanes }
    }

    /// The least distance between the centres of two neighbours.
    pub fn separation(&self, left: usize, right: usize) -> f32 {
        let boxes = usize::from(left < self.node_count) + usize::from(right < self.node_count);
        self.all[left].right_extent() + [LANE_GAP, LANE_TO_NODE_GAP, NODE_GAP][boxes] + self.all[right].half_width
    }

    /// The columns in each layer, given the left-to-right order of them all.
    pub fn rows(&self, order: &[usize]) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.layer_count];
        for &index in order {
            rows[self.all[index].top..=self.all[index].bottom].iter_mut().for_each(|row| row.push(index));
        }
        rows
    }

    /// The columns that each one has directly on its right in some layer.
    pub fn right_neighbours(&self, rows: &[Vec<usize>]) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.all.len()];
        for pair in rows.iter().flat_map(|row| row.windows(2)) {
            if neighbours[pair[0]].last() != Some(&pair[1]) {
                neighbours[pair[0]].push(pair[1]);
            }
        }
        neighbours
    }
}
