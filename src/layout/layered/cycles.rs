//! Chooses the links that point up, so that the rest has no cycle.
//!
//! A tree grown from the entry along the heaviest links points down, which hangs each node under a caller and puts the
//! head of each loop above its body. The other links follow, heaviest first, and turn only if they would close a cycle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Edge, indices_by_key};
use crate::layout::Link;

/// Returns the links between different nodes as the edges of an acyclic graph, heaviest first.
pub fn point_down(node_count: usize, links: &[Link]) -> Vec<Edge> {
    let mut by_weight = indices_by_key(links.len(), &|link| -links[link].weight as f32);
    by_weight.retain(|&link| links[link].from != links[link].to);
    let heaviest = by_weight.first().map_or(0.0, |&link| links[link].weight).max(f64::MIN_POSITIVE);
    let as_given = |&link: &usize| {
        let Link { from, to, weight, thickness } = links[link];
        Edge { link, upper: from, lower: to, weight: (weight / heaviest) as f32, thickness, points_up: false }
    };
    let mut edges: Vec<Edge> = by_weight.iter().map(as_given).collect();

    let in_tree = heaviest_tree(node_count, &edges);
    let mut graph = Acyclic { below: vec![Vec::new(); node_count], seen_in: vec![0; node_count], search: 0 };
    for (edge, _) in edges.iter().zip(&in_tree).filter(|(_, in_tree)| **in_tree) {
        graph.below[edge.upper].push(edge.lower);
    }
    for (edge, _) in edges.iter_mut().zip(&in_tree).filter(|(_, in_tree)| !**in_tree) {
        if graph.reaches(edge.lower, edge.upper) {
            *edge = Edge { upper: edge.lower, lower: edge.upper, points_up: true, ..*edge };
        } else {
            graph.below[edge.upper].push(edge.lower);
        }
    }
    edges
}

/// Marks the edges of a forest that reaches every node, always growing by the earliest edge that leaves it.
fn heaviest_tree(node_count: usize, edges: &[Edge]) -> Vec<bool> {
    let mut leaving = vec![Vec::new(); node_count];
    let mut is_called = vec![false; node_count];
    for (index, edge) in edges.iter().enumerate() {
        leaving[edge.upper].push(index);
        is_called[edge.lower] = true;
    }
    // A heavy root may tie with the nodes under it, and so come after them in the input.
    let heavy_roots = edges.iter().filter(|edge| edge.weight > 0.5 && !is_called[edge.upper]).map(|edge| edge.upper);
    let mut in_tree = vec![false; edges.len()];
    let mut reached = vec![false; node_count];
    let mut frontier = BinaryHeap::new();
    for root in heavy_roots.chain(0..node_count) {
        let mut next = Some(root).filter(|&root| !reached[root]);
        while let Some(node) = next {
            reached[node] = true;
            frontier.extend(leaving[node].iter().map(|&index| Reverse(index)));
            let growth = std::iter::from_fn(|| frontier.pop()).find(|index| !reached[edges[index.0].lower]);
            next = growth.map(|Reverse(index)| {
                in_tree[index] = true;
                edges[index].lower
            });
        }
    }
    in_tree
}

struct Acyclic {
    below: Vec<Vec<usize>>,
    /// The last search that met each node.
    seen_in: Vec<usize>,
    search: usize,
}

impl Acyclic {
    fn reaches(&mut self, start: usize, goal: usize) -> bool {
        self.search += 1;
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if node == goal {
                return true;
            }
            for &next in &self.below[node] {
                if std::mem::replace(&mut self.seen_in[next], self.search) != self.search {
                    pending.push(next);
                }
            }
        }
        false
    }
}
