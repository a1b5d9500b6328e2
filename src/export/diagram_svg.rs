//! Lays out a diagram and draws it. The page shows this very markup, so the screen and the saved picture agree.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::markup::escape;
use crate::display::text::{elide, width, wrap};
use crate::display::{Diagram, DiagramEdge, DiagramNode, LARGE_SHIFT, Region};
use crate::layout::{self, Drawing, Link, NodeBox, Point, Rect, Route};

/// It leaves room for the label of an outermost edge.
const MARGIN: f32 = 36.0;
const PADDING: f32 = 9.0;
const TITLE_SIZE: f32 = 13.0;
const TEXT_SIZE: f32 = 12.0;
const LINE_HEIGHT: f32 = 15.0;
const STRIP_HEIGHT: f32 = 5.0;
const BADGE_WIDTH: f32 = 18.0;
const TITLE_CHARACTERS: usize = 28;
const PLACE_CHARACTERS: usize = 24;
/// The number of fills in the style sheet, less one.
const HOTTEST: f32 = 6.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// An `svg` element. Node `i` carries `data-node="i"`, and an edge `data-from` and `data-to`.
    pub svg: String,
    pub width: f32,
    pub height: f32,
    /// By node.
    pub boxes: Vec<Rect>,
}

/// A node's text, cut to size.
struct Label {
    title: Vec<String>,
    /// A left and a right part for each line below the title.
    lines: Vec<(String, String)>,
    width: f32,
    height: f32,
}

impl Label {
    fn new(node: &DiagramNode) -> Self {
        let title = wrap(&node.title, TITLE_CHARACTERS);
        let place = (!node.place.is_empty()).then(|| (elide(&node.place, PLACE_CHARACTERS), String::new()));
        let tested = node.coverage.as_ref().map(|coverage| ("tested".to_owned(), coverage.text.clone()));
        let lines: Vec<_> = place.into_iter().chain(node.figures.iter().cloned()).chain(tested).collect();
        let badge = if node.recursive { BADGE_WIDTH } else { 0.0 };
        let title_widths = title.iter().map(|line| width(line, TITLE_SIZE) + badge);
        let line_widths = lines.iter().map(|(left, right)| width(left, TEXT_SIZE) + width(right, TEXT_SIZE) + 4.0);
        let widest = title_widths.chain(line_widths).fold(60.0, f32::max);
        let strip = if node.coverage.is_some() { STRIP_HEIGHT } else { 0.0 };
        let height = (title.len() + lines.len()) as f32 * LINE_HEIGHT + 11.0 + strip;
        Self { title, lines, width: (widest + 2.0 * PADDING).ceil(), height }
    }
}

fn thickness(edge: &DiagramEdge) -> f32 {
    1.0 + 5.0 * edge.weight.clamp(0.0, 1.0).powf(0.7)
}

pub fn draw(diagram: &Diagram) -> Picture {
    let labels: Vec<Label> = diagram.nodes.iter().map(Label::new).collect();
    let sizes: Vec<NodeBox> = labels.iter().map(|label| NodeBox { width: label.width, height: label.height }).collect();
    let link = |edge: &DiagramEdge| Link {
        from: edge.from,
        to: edge.to,
        weight: edge.weight.into(),
        thickness: thickness(edge),
    };
    let drawing = layout::layered(&sizes, &diagram.edges.iter().map(link).collect::<Vec<_>>());
    let (width, height) = ((drawing.width + 2.0 * MARGIN).ceil(), (drawing.height + 2.0 * MARGIN).ceil());

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\"><defs><pattern id=\"missed\" width=\"5\" height=\"5\" \
         patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\"><rect class=\"hatch-ground\" width=\"5\" \
         height=\"5\"/><rect class=\"hatch\" width=\"2.8\" height=\"5\"/></pattern></defs>\
         <g transform=\"translate({MARGIN} {MARGIN})\">"
    );
    diagram.regions.iter().for_each(|region| write_region(&mut svg, region, diagram, &labels, &drawing));
    let edges = || diagram.edges.iter().zip(&drawing.routes).rev();
    edges().for_each(|(edge, route)| write_edge(&mut svg, edge, route));
    let mut boxes = Vec::new();
    for (at, (label, corner)) in labels.iter().zip(&drawing.corners).enumerate() {
        let corner = Point { x: corner.x.round(), y: corner.y.round() };
        write_node(&mut svg, at, &diagram.nodes[at], label, corner);
        boxes.push(Rect { x: corner.x + MARGIN, y: corner.y + MARGIN, width: label.width, height: label.height });
    }
    edges().for_each(|(edge, route)| write_edge_label(&mut svg, edge, route.label_at));
    Picture { svg: svg + "</g></svg>", width, height, boxes }
}

/// Without a change, a node has the palest fill.
fn shift_class(shift: Option<f32>) -> Option<&'static str> {
    Some(match shift? {
        0.0 => "heat0",
        LARGE_SHIFT.. => "heat6 heavy",
        0.0.. => "heat3 heavy",
        faster if faster < -LARGE_SHIFT => "much faster",
        _ => "faster",
    })
}

fn coordinates(points: &[Point]) -> String {
    points.iter().map(|point| format!("{:.1} {:.1} ", point.x, point.y)).collect()
}

/// The outline is the union of the padded boxes and of the edges down between them: drawn wide, and then a little narrower.
fn write_region(svg: &mut String, region: &Region, diagram: &Diagram, labels: &[Label], drawing: &Drawing) {
    let padding = (12.0 - 3.5 * region.depth as f32).max(2.0);
    let mut boxes = String::new();
    for &node in &region.nodes {
        let (Point { x, y }, Label { width, height, .. }) = (drawing.corners[node], &labels[node]);
        _ = write!(boxes, "M{x:.0} {y:.0}h{width}v{height}h-{width}z");
    }
    let is_inside = |edge: &DiagramEdge| {
        let leads_down = drawing.corners[edge.from].y < drawing.corners[edge.to].y;
        leads_down && region.nodes.contains(&edge.from) && region.nodes.contains(&edge.to)
    };
    let curves: String = diagram
        .edges
        .iter()
        .zip(&drawing.routes)
        .filter(|(edge, _)| is_inside(edge))
        .map(|(_, route)| curve(route))
        .collect();
    for (class, stroke) in [("rim", 2.0 * padding + 2.0), (["odd", "even"][region.depth as usize % 2], 2.0 * padding)] {
        _ = write!(svg, "<path class=\"region {class}\" stroke-width=\"{stroke}\" d=\"{boxes}{curves}\"/>");
    }
}

fn curve(route: &Route) -> String {
    route
        .curve
        .split_first()
        .map(|(start, controls)| format!("M{}C{}", coordinates(&[*start]), coordinates(controls)))
        .unwrap_or_default()
}

fn write_edge(svg: &mut String, edge: &DiagramEdge, route: &Route) {
    let heavy = shift_class(edge.shift).unwrap_or(if edge.hot { "heavy" } else { "" });
    let (stroke, curve) = (thickness(edge), curve(route));
    let dashes = if edge.indirect { format!(" stroke-dasharray=\"{:.0} 4\"", 4.0 + stroke) } else { String::new() };
    _ = write!(
        svg,
        "<g class=\"edge {heavy}\" data-from=\"{}\" data-to=\"{}\"><title>{}</title>\
         <path class=\"line\" stroke-width=\"{stroke:.1}\"{dashes} d=\"{curve}\"/>\
         <path class=\"reach\" fill=\"none\" d=\"{curve}\"/><path class=\"arrow\" d=\"M{}Z\"/></g>",
        edge.from,
        edge.to,
        escape(&edge.tooltip),
        coordinates(&route.arrow),
    );
}

fn write_edge_label(svg: &mut String, edge: &DiagramEdge, at: Point) {
    let x = at.x + thickness(edge) / 2.0 + 4.0;
    // A call count goes on a line of its own, to keep clear of the next edge.
    let quiet = if edge.prominent { "" } else { " quiet" };
    _ = write!(
        svg,
        "<text class=\"edge-label{quiet}\" data-from=\"{}\" data-to=\"{}\" x=\"{:.0}\" y=\"{:.0}\">{}</text>",
        edge.from,
        edge.to,
        x,
        at.y + if edge.label.contains('\u{b7}') { -4.0 } else { 2.0 },
        edge.label
            .split(" \u{b7} ")
            .map(escape)
            .collect::<Vec<_>>()
            .join(&format!("<tspan x=\"{x:.0}\" dy=\"13\">\u{200b}</tspan>")),
    );
}

fn write_node(svg: &mut String, at: usize, node: &DiagramNode, label: &Label, corner: Point) {
    let Label { width, height, .. } = *label;
    let fill = shift_class(node.shift)
        .map_or_else(|| format!("heat{}", (node.heat.clamp(0.0, 1.0).sqrt() * HOTTEST).round()), str::to_owned);
    _ = write!(
        svg,
        "<g class=\"node {fill}\" data-node=\"{at}\" transform=\"translate({} {})\"><title>{}</title>\
         <rect class=\"box\" width=\"{width}\" height=\"{height}\" rx=\"6\"/>",
        corner.x,
        corner.y,
        escape(&node.tooltip),
    );
    let bar = (height - 10.0) * node.own.min(1.0);
    if bar >= 3.0 {
        _ = write!(svg, "<rect class=\"own\" x=\"2.5\" y=\"5\" width=\"3\" height=\"{bar:.1}\" rx=\"1.5\"/>");
    }
    let mut baseline = 2.0;
    for line in &label.title {
        baseline += LINE_HEIGHT;
        _ = write!(svg, "<text class=\"title\" x=\"{PADDING}\" y=\"{baseline}\">{}</text>", escape(line));
    }
    let right_edge = width - PADDING;
    for (at, (left, right)) in label.lines.iter().enumerate() {
        baseline += LINE_HEIGHT;
        _ = write!(svg, "<text class=\"dim\" x=\"{PADDING}\" y=\"{baseline}\">{}</text>", escape(left));
        let is_coverage = at + 1 == label.lines.len();
        let tone = node.coverage.as_ref().filter(|_| is_coverage).map_or("plain", |coverage| coverage.tone.class());
        if !right.is_empty() {
            _ = write!(
                svg,
                "<text class=\"figure {tone}\" x=\"{right_edge}\" y=\"{baseline}\">{}</text>",
                escape(right)
            );
        }
    }
    if node.recursive {
        _ = write!(
            svg,
            "<path class=\"recursive\" transform=\"translate({} 7)\" d=\"M9.6 3A5 5 0 1 0 10.5 7M10 -0.5V3.3H6.2\"/>",
            width - BADGE_WIDTH
        );
    }
    if let Some(coverage) = &node.coverage {
        let (top, full) = (height - STRIP_HEIGHT - 4.0, width - 2.0 * PADDING);
        for (class, share) in [("missed", 1.0), ("hit", coverage.ratio.fraction().unwrap_or(0.0) as f32)] {
            let length = full * share;
            _ = write!(
                svg,
                "<rect class=\"{class}\" x=\"{PADDING}\" y=\"{top}\" width=\"{length:.1}\" height=\"{STRIP_HEIGHT}\" rx=\"1\"/>"
            );
        }
    }
    if let Some(stub) = &node.stub {
        let length = crate::display::text::width(&stub.text, TEXT_SIZE) + 8.0;
        _ = write!(
            svg,
            "<g class=\"stub{}\" transform=\"translate(-8 {})\"><rect width=\"{length:.0}\" height=\"16\" rx=\"8\"/>\
             <text x=\"{:.0}\" y=\"12\">{}</text></g>",
            if stub.prominent { "" } else { " quiet" },
            height - 3.0,
            length / 2.0,
            escape(&stub.text),
        );
    }
    *svg += "</g>";
}
