//! Splits a graph into connected components, and packs their drawings into one.

use super::NODE_GAP;
use crate::layout::{Drawing, Link, NodeBox, Point, Route};
use crate::model::flow_graph::root_of;

const COMPONENT_GAP: f32 = 1.5 * NODE_GAP;
/// Sizes are cut to this, so that their sums stay finite.
const MAX_SIZE: f32 = 100_000.0;

/// A connected graph with its own numbering, and with every number finite and in range.
#[derive(Default)]
pub struct Component {
    pub nodes: Vec<NodeBox>,
    pub links: Vec<Link>,
    /// The index of each node in the whole graph.
    node_ids: Vec<usize>,
    link_ids: Vec<usize>,
}

/// Components, and the nodes and links in each, keep the order of the input.
pub fn split(nodes: &[NodeBox], links: &[Link]) -> Vec<Component> {
    let valid_links = links.iter().enumerate().filter(|(_, link)| link.from.max(link.to) < nodes.len());
    let mut sets = Vec::from_iter(0..nodes.len() as u32);
    for (_, link) in valid_links.clone() {
        let [from, to] = [link.from, link.to].map(|node| root_of(&mut sets, node as u32));
        sets[from as usize] = to;
    }
    let mut parts: Vec<Component> = Vec::new();
    let mut part_of_set = vec![None; nodes.len()];
    let mut homes = Vec::with_capacity(nodes.len());
    for (id, node) in nodes.iter().enumerate() {
        let part = *part_of_set[root_of(&mut sets, id as u32) as usize].get_or_insert_with(|| {
            parts.push(Component::default());
            parts.len() - 1
        });
        homes.push((part, parts[part].nodes.len()));
        parts[part].node_ids.push(id);
        parts[part]
            .nodes
            .push(NodeBox { width: within(node.width, 1.0, MAX_SIZE), height: within(node.height, 1.0, MAX_SIZE) });
    }
    for (id, link) in valid_links {
        let ((part, from), (_, to)) = (homes[link.from], homes[link.to]);
        let weight = within(link.weight as f32, 0.0, 1.0).into();
        parts[part].link_ids.push(id);
        parts[part].links.push(Link { from, to, weight, thickness: within(link.thickness, 0.0, MAX_SIZE) });
    }
    parts
}

fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() { least } else { value.clamp(least, most) }
}

/// Sets the drawings side by side, stacking short ones so that many small components make a block and not a strip.
pub fn pack(parts: &[Component], drawings: Vec<Drawing>, link_count: usize) -> Drawing {
    let area: f32 = drawings.iter().map(|part| (part.width + COMPONENT_GAP) * (part.height + COMPONENT_GAP)).sum();
    let height_limit = drawings.iter().map(|part| part.height).fold(0.8 * area.sqrt(), f32::max);
    let mut whole = Drawing {
        corners: vec![Point::default(); parts.iter().map(|part| part.nodes.len()).sum()],
        routes: vec![Route::default(); link_count],
        ..Drawing::default()
    };
    let mut origin = Point::default();
    for (part, drawing) in parts.iter().zip(drawings) {
        if origin.y + drawing.height > height_limit {
            origin = Point { x: whole.width + COMPONENT_GAP, y: 0.0 };
        }
        for (&id, corner) in part.node_ids.iter().zip(drawing.corners) {
            whole.corners[id] = corner.moved(origin, 1.0);
        }
        for (&id, mut route) in part.link_ids.iter().zip(drawing.routes) {
            for point in route.curve.iter_mut().chain(&mut route.arrow).chain([&mut route.label_at]) {
                *point = point.moved(origin, 1.0);
            }
            whole.routes[id] = route;
        }
        whole.width = whole.width.max(origin.x + drawing.width);
        whole.height = whole.height.max(origin.y + drawing.height);
        origin.y += drawing.height + COMPONENT_GAP;
    }
    whole
}
