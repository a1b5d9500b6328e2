//! A flame graph as a picture without scripts.

use std::fmt::Write;

use super::markup::escape;
use crate::display::{BAR_FONT_SIZE, BAR_HEIGHT, Flame, FlameBar};

pub const WIDTH: f64 = 1200.0;

pub fn draw(flame: &Flame) -> String {
    let height = (flame.rows() + 1) as f32 * BAR_HEIGHT + 4.0;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{BAR_FONT_SIZE}\" fill=\"#1b2029\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/><text x=\"4\" y=\"15\">{}</text>\n",
        escape(&flame.caption)
    );
    for &bar @ FlameBar(label, depth, from, to, _) in &flame.bars {
        let label = &flame.labels[label as usize];
        let (x, y, width) = (from * WIDTH, (depth + 1) as f32 * BAR_HEIGHT + 4.0, (to - from) * WIDTH);
        _ = write!(
            svg,
            "<g><title>{}\n{}</title><rect x=\"{x:.1}\" y=\"{y}\" width=\"{:.1}\" height=\"{}\" fill=\"{}\"/>",
            escape(label.tooltip.trim_end()),
            flame.figures(bar),
            (width - 0.5).max(0.5),
            BAR_HEIGHT - 1.0,
            label.fill.colour(false),
        );
        if let Some(text) = label.fitted(width as f32) {
            _ = write!(svg, "<text x=\"{:.1}\" y=\"{}\">{}</text>", x + 4.0, y + 14.0, escape(&text));
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}
