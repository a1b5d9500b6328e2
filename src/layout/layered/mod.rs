//! Draws a directed graph in layers from top to bottom, after Sugiyama, Tagawa and Toda.
//!
//! Each connected component goes through these phases:
//!
//! | Phase | Decides |
//! |---|---|
//! | `cycles` | which links point up |
//! | `ranking` | the layer of each node |
//! | `columns` | the vertical lane of each link that skips layers |
//! | `ordering`, `sifting`, `measures` | the left-to-right order of nodes and lanes |
//! | `placement` | their x |
//! | `ports` | where links meet boxes |
//! | `gaps` | the space between layers |
//! | `routing`, `curves`, `labels` | y, curves, arrow heads and label positions |
//!
//! Searches are bounded by counting steps, so the same input gives the same drawing on every machine.

mod columns;
mod components;
mod curves;
mod cycles;
mod gaps;
mod labels;
mod measures;
mod ordering;
mod placement;
mod ports;
mod ranking;
mod routing;
mod sifting;
mod simplex;
#[cfg(test)]
mod tests;

use super::{Drawing, Link, NodeBox};
use columns::Columns;

/// The least space between two boxes side by side.
const NODE_GAP: f32 = 18.0;
/// The least space between two layers.
const LAYER_GAP: f32 = 44.0;
/// A drawing this wide fits a typical pane, so little is gained by narrowing it.
const COMFORTABLE_WIDTH: f32 = 770.0;

/// Lays out a graph whose nodes come heaviest, or entry, first. A link that names no node gets an empty route.
pub fn layered(nodes: &[NodeBox], links: &[Link]) -> Drawing {
    let parts = components::split(nodes, links);
    let drawings = parts.iter().map(|part| {
        let share = (part.nodes.len() + part.links.len()) as f64 / (nodes.len() + links.len()) as f64;
        draw_connected(&part.nodes, &part.links, share)
    });
    components::pack(&parts, drawings.collect(), links.len())
}

/// `effort_share` is the part of the whole drawing's search effort that this component may spend.
fn draw_connected(nodes: &[NodeBox], links: &[Link], effort_share: f64) -> Drawing {
    let edges = cycles::point_down(nodes.len(), links);
    let layers = ranking::assign_layers(nodes, &edges);
    let columns = Columns::new(nodes, links, &edges, &layers);
    let order = ordering::reduce_crossings(&columns, effort_share);
    let centres = placement::place(&columns, &order);
    routing::draw(nodes, links, &edges, &columns, &centres)
}

/// A link between two different nodes, seen from top to bottom.
#[derive(Clone, Copy)]
struct Edge {
    link: usize,
    upper: usize,
    lower: usize,
    /// The link's weight relative to the heaviest in its component, from 0 to 1.
    weight: f32,
    thickness: f32,
    /// The link goes from `lower` to `upper`.
    points_up: bool,
}

/// Sorts stably by rising key. All phases share it because each instance of a sort adds kilobytes to the wasm module.
fn sort_by_key(items: &mut [usize], key: &dyn Fn(usize) -> f32) {
    items.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
}

/// The indices below `count`, by rising key.
fn indices_by_key(count: usize, key: &dyn Fn(usize) -> f32) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    sort_by_key(&mut indices, key);
    indices
}
