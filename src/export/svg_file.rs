//! The page's pictures as files that stand alone.

use super::markup::escape;
use super::{diagram_svg, flame_svg};
use crate::display::{Diagram, Flame, FlameBar};

const STYLE: &str = include_str!("../../static/styles/diagram.css");

pub fn diagram(mut diagram: Diagram) -> String {
    diagram.nodes.iter_mut().for_each(|node| node.stub = None);
    let light_rules: Vec<&str> = STYLE.lines().filter(|rule| rule.starts_with(".diagram")).collect();
    let ground = format!(
        "><style>{}</style><rect width=\"100%\" height=\"100%\" fill=\"#fff\"/><text x=\"8\" y=\"18\">{}</text>",
        light_rules.join("\n"),
        escape(&diagram.caption)
    );
    diagram_svg::draw(&diagram).svg.replacen('>', &ground, 1) + "\n"
}

/// The part between two shares of the width fills the picture.
pub fn flame(mut flame: Flame, (left, right): (f64, f64)) -> String {
    for FlameBar(_, _, from, to, _) in &mut flame.bars {
        [*from, *to] = [*from, *to].map(|share| ((share - left) / (right - left)).clamp(0.0, 1.0));
    }
    flame.bars.retain(|bar| bar.2 < bar.3);
    flame_svg::draw(&flame)
}
