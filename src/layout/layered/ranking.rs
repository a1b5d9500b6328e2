//! Gives each node a layer, so that edges point down and their weighted length is least.

use super::simplex::Demands;
use super::{COMFORTABLE_WIDTH, Edge, LAYER_GAP, NODE_GAP};
use crate::layout::NodeBox;

/// Returns each node's layer, counted from 0 at the top.
pub fn assign_layers(nodes: &[NodeBox], edges: &[Edge]) -> Vec<usize> {
    let mut demands = Demands::default();
    for edge in edges {
        demands.require(edge.upper, edge.lower, 1);
        demands.pull(edge.upper, edge.lower, 0, (1000.0 + 4000.0 * edge.weight) as i64);
    }
    // A faint pull to the top keeps a node that could lie anywhere between its neighbours right under its callers.
    let top = nodes.len();
    for node in 0..top {
        demands.require(top, node, 0);
        demands.pull(top, node, 0, 8);
    }
    let mut layers: Vec<usize> = demands.solve(top + 1)[..top].iter().map(|&layer| layer as usize).collect();
    stagger_wide_layers(nodes, edges, &mut layers);
    layers
}

/// Where a layer is much wider than the drawing is tall, lets its lightest nodes sink if they have room below.
fn stagger_wide_layers(nodes: &[NodeBox], edges: &[Edge], layers: &mut [usize]) {
    let mut floors = vec![usize::MAX; nodes.len()];
    for edge in edges {
        floors[edge.upper] = floors[edge.upper].min(layers[edge.lower]);
    }
    let mut rows = vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)];
    for (node, &layer) in layers.iter().enumerate() {
        rows[layer].push(node);
    }
    let room = |node: usize| nodes[node].width + NODE_GAP;
    let area: f32 = (0..nodes.len()).map(|node| room(node) * (nodes[node].height + LAYER_GAP)).sum();
    let height = rows.len() as f32 * area / (0..nodes.len()).map(room).sum::<f32>();
    let limit = COMFORTABLE_WIDTH.max(1.4 * area.sqrt()).max(height);

    let mut sinking = Vec::new();
    let mut layer = 0;
    while layer < rows.len() || !sinking.is_empty() {
        // Nodes that have sunk already come first, so that they are the last to sink again.
        let mut row = std::mem::take(&mut sinking);
        row.extend(rows.get(layer).into_iter().flatten());
        let mut width: f32 = row.iter().map(|&node| room(node)).sum();
        for (place, &node) in row.iter().enumerate().rev() {
            layers[node] = layer;
            if place > 0 && width > limit && layer + 1 < floors[node] {
                width -= room(node);
                sinking.push(node);
            }
        }
        sinking.reverse();
        layer += 1;
    }
}
