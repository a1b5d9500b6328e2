//! The selection and the search, marked on a drawn graph without drawing it again.

use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::display::Pattern;
use crate::query::Graph;

pub fn number(element: &Element, attribute: &str) -> Option<usize> {
    element.get_attribute(attribute)?.parse().ok()
}

pub fn apply(root: &Element, graph: &Graph, selected: Option<usize>, search: Option<&Pattern>) {
    let Ok(elements) = root.query_selector_all("[data-node], [data-from]") else { return };
    for element in (0..elements.length()).filter_map(|at| elements.get(at)).map(JsCast::unchecked_into::<Element>) {
        let mark = match number(&element, "data-node") {
            node @ Some(_) if node == selected => "selected",
            Some(node) => match search.zip(graph.nodes.get(node)) {
                Some((search, node)) if node.text.lines().any(|line| search.matches(line)) => "found",
                Some(_) => "faded",
                None => "",
            },
            None if selected.is_some()
                && [number(&element, "data-from"), number(&element, "data-to")].contains(&selected) =>
            {
                "selected"
            }
            None => "",
        };
        if element.get_attribute("data-mark").unwrap_or_default() != mark {
            _ = element.set_attribute("data-mark", mark);
        }
    }
}

/// The node to which an arrow key leads: the heaviest caller or callee, or the nearest node beside this one.
pub fn neighbour(graph: &Graph, from: Option<usize>, key: &str) -> Option<usize> {
    let Some(from) = from else { return (!graph.nodes.is_empty()).then_some(0) };
    let boxes = &graph.picture.boxes;
    let beside = |direction: f32| {
        let distance = |at: usize| (boxes[at].x - boxes[from].x).abs() + 4.0 * (boxes[at].y - boxes[from].y).abs();
        let on_that_side =
            (0..boxes.len()).filter(|&at| (boxes[at].x - boxes[from].x) * direction > boxes[from].width / 2.0);
        on_that_side.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    };
    match key {
        "ArrowUp" => graph.edges.iter().find(|edge| edge.1 == from && edge.0 != from).map(|edge| edge.0),
        "ArrowDown" => graph.edges.iter().find(|edge| edge.0 == from && edge.1 != from).map(|edge| edge.1),
        "ArrowLeft" => beside(-1.0),
        _ => beside(1.0),
    }
}
