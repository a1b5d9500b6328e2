//! Paints the bars that are in sight.

use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::display::{BAR_FONT_SIZE, BAR_HEIGHT, Flame, FlameBar, Pattern};
use crate::model::{Order, Target};

/// No text fits into a narrower bar.
const TEXT_PIXELS: f64 = 28.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    pub zoom: (f64, f64),
    /// In CSS pixels, as is `top`, the scroll position.
    pub width: f32,
    pub height: f32,
    pub top: f32,
    pub dark: bool,
}

pub struct Marks<'a> {
    pub selection: Option<&'a Target>,
    pub search: Option<&'a Pattern>,
    pub cursor: Option<FlameBar>,
}

pub fn paint(canvas: &HtmlCanvasElement, flame: &Flame, sight: Sight, marks: &Marks) -> Option<()> {
    let density = gloo::utils::window().device_pixel_ratio();
    let (width, row) = (f64::from(sight.width), f64::from(BAR_HEIGHT));
    // Setting the size also clears the canvas.
    canvas.set_width((width * density) as u32);
    canvas.set_height((f64::from(sight.height) * density) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.scale(density, density).ok()?;
    context.set_font(&format!("{BAR_FONT_SIZE}px Helvetica, Arial, 'Liberation Sans', sans-serif"));

    let across = |share: f64| ((share - sight.zoom.0) / (sight.zoom.1 - sight.zoom.0) * width).clamp(0.0, width);
    let place = |&bar: &FlameBar| {
        (bar, across(bar.2), f64::from(bar.1) * row - f64::from(sight.top), across(bar.3) - across(bar.2))
    };
    let is_in_sight =
        |&(_, _, y, length): &(FlameBar, f64, f64, f64)| length > 0.0 && y > -row && y < f64::from(sight.height);
    let is_faded: Vec<bool> = flame
        .labels
        .iter()
        .map(|label| marks.search.is_some_and(|search| !label.tooltip.lines().any(|line| search.matches(line))))
        .collect();
    let faded = if sight.dark { "#262a33" } else { "#eceef2" };
    let colour = |bar: FlameBar| {
        if is_faded[bar.0 as usize] { faded } else { flame.labels[bar.0 as usize].fill.colour(sight.dark) }
    };
    let mut placed: Vec<_> = flame.bars.iter().map(place).filter(is_in_sight).collect();
    // Changing the fill costs far more than a rectangle.
    placed.order_by_key(|placed| colour(placed.0).as_ptr());
    for alike in placed.chunk_by(|a, b| colour(a.0) == colour(b.0)) {
        context.set_fill_style_str(colour(alike[0].0));
        alike
            .iter()
            .for_each(|&(_, x, y, length)| context.fill_rect(x, y, (length - 1.0).max(length * 0.6), row - 1.0));
    }
    context.set_fill_style_str(if sight.dark { "#f1f3f7" } else { "#1b2029" });
    context.set_stroke_style_str(if sight.dark { "#9ccaff" } else { "#1764c0" });
    for &(bar, x, y, length) in &placed {
        let label = &flame.labels[bar.0 as usize];
        if let Some(text) = (length >= TEXT_PIXELS).then(|| label.fitted(length as f32)).flatten() {
            context.fill_text_with_max_width(&text, x + 4.0, y + 14.0, length - 6.0).ok()?;
        }
        if label.target.is_some() && label.target.as_ref() == marks.selection
            || marks.cursor == Some(bar) && label.target.is_none()
        {
            context.set_line_width(if marks.cursor == Some(bar) { 3.0 } else { 1.5 });
            context.stroke_rect(x + 1.0, y + 1.0, (length - 3.0).max(0.5), row - 3.0);
        }
    }
    Some(())
}
