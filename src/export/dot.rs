//! A diagram in Graphviz's language: <https://graphviz.org/doc/info/lang.html>.

use std::io::{self, Write};

use super::markup::escape;
use crate::display::text::{elide, wrap};
use crate::display::{Diagram, DiagramNode};

const TITLE_CHARACTERS: usize = 32;
/// Graphviz takes no string of more than 16 kB, and an escape has up to six bytes.
const TEXT_CHARACTERS: usize = 2_000;

pub fn write(diagram: &Diagram, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph calls {{")?;
    let caption = text(&diagram.caption);
    writeln!(out, "  graph [label=\"{caption}\" labelloc=t labeljust=l fontname=Helvetica fontsize=11 ranksep=0.35]")?;
    writeln!(out, "  node [shape=box style=\"rounded,filled\" fontname=Helvetica fontsize=11 margin=\"0.08,0.04\"]")?;
    writeln!(out, "  edge [fontname=Helvetica fontsize=10 fontcolor=\"#4a5363\" arrowsize=0.7]")?;
    for (at, node) in diagram.nodes.iter().enumerate() {
        // Hue, saturation and value: from white to orange.
        let heat = node.shift.map_or(node.heat, f32::abs).clamp(0.0, 1.0).sqrt();
        let hue = if node.shift.is_some_and(|shift| shift < 0.0) { 0.59 } else { 0.075 };
        let colours = format!("fillcolor=\"{hue} {:.2} 1\" color=\"{hue} {:.2} 0.8\"", 0.5 * heat, 0.8 * heat);
        writeln!(out, "  n{at} [label=<{}> tooltip=\"{}\" {colours}]", label(node), tooltip(&node.tooltip))?;
    }
    for edge in &diagram.edges {
        let weight = edge.weight.clamp(0.0, 1.0);
        writeln!(
            out,
            "  n{} -> n{} [label=\" {}\" tooltip=\"{}\" penwidth={:.1} weight={:.0} color=\"{}\"{}]",
            edge.from,
            edge.to,
            text(&edge.label),
            tooltip(&edge.tooltip),
            1.0 + 4.0 * weight,
            1.0 + 99.0 * weight,
            if edge.hot { "#cf7a3c" } else { "#9aa3b2" },
            if edge.indirect { " style=dashed" } else { "" },
        )?;
    }
    writeln!(out, "}}")
}

/// Graphviz reads entities and backslashes in quoted strings and in HTML labels alike.
fn text(text: &str) -> String {
    escape(&elide(text, TEXT_CHARACTERS)).replace("&apos;", "&#39;").replace('\\', r"\\").replace('\n', "&#10;")
}

/// Graphviz reads the backslashes of a tooltip twice.
fn tooltip(tooltip: &str) -> String {
    text(tooltip).replace('\\', r"\\")
}

fn label(node: &DiagramNode) -> String {
    let wide = |content: String| format!("<tr><td colspan=\"2\" align=\"left\">{content}</td></tr>");
    let title = format!("{}{}", node.title, if node.recursive { " \u{21bb}" } else { "" });
    // An element without text is a syntax error.
    let title_row = |line: &String| wide(format!("<b>{} </b>", text(line)));
    let mut rows: String = wrap(&title, TITLE_CHARACTERS).iter().map(title_row).collect();
    if !node.place.is_empty() {
        rows += &wide(text(&elide(&node.place, TITLE_CHARACTERS)));
    }
    let tested = node.coverage.as_ref().map(|coverage| ("tested".to_owned(), coverage.text.clone()));
    for (left, right) in node.figures.iter().chain(&tested) {
        rows += &format!("<tr><td align=\"left\">{} </td><td align=\"right\">{}</td></tr>", text(left), text(right));
    }
    format!("<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">{rows}</table>")
}
