//! A flame graph, ready to paint on a canvas or into an SVG file.

use serde::{Deserialize, Serialize};

use super::numbers::Scale;
use super::text::{elide, width};
use crate::model::{Colouring, Target};
use crate::names::last_segment;

pub const BAR_HEIGHT: f32 = 20.0;
pub const BAR_FONT_SIZE: f32 = 12.0;
/// From this share of a cost on, a change is large.
pub const LARGE_SHIFT: f32 = 0.3;

/// What a bar's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fill {
    Neutral,
    /// Any number. Functions of one module, package or file have the same.
    Family(u8),
    Tested,
    PartlyTested,
    Untested,
    /// The flag is for a large change.
    Slower(bool),
    Faster(bool),
}

impl Fill {
    /// Light enough for dark text, or dark enough for light text.
    pub fn colour(self, dark: bool) -> &'static str {
        const FAMILIES: [[&str; 2]; 8] = [
            ["#ffc999", "#7d4519"],
            ["#b5d5f7", "#29527f"],
            ["#f7de92", "#6b5716"],
            ["#b4e0c6", "#265e44"],
            ["#f6bdc0", "#7d3640"],
            ["#d5c6f0", "#54428a"],
            ["#aee0e3", "#1f5c64"],
            ["#d5e3a3", "#4d5d20"],
        ];
        let pair = match self {
            Self::Neutral => ["#dfe3ea", "#3a404d"],
            Self::Tested | Self::Faster(true) => ["#a5ccf6", "#24528a"],
            Self::Faster(false) => ["#d3e5fa", "#2b3f59"],
            Self::PartlyTested => FAMILIES[2],
            Self::Untested | Self::Slower(true) => ["#ff9f5e", "#a3460b"],
            Self::Slower(false) => ["#ffd7b8", "#613b22"],
            Self::Family(number) => FAMILIES[usize::from(number) % FAMILIES.len()],
        };
        pair[usize::from(dark)]
    }
}

/// What the bars of one function share, or beside a baseline those that also changed alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BarLabel {
    pub target: Option<Target>,
    pub text: String,
    /// The full name and the path, on a line each.
    pub tooltip: String,
    pub fill: Fill,
    /// A sign that says what the fill says, for those who cannot tell colours apart.
    pub mark: String,
}

impl BarLabel {
    /// The text that fits into a bar of this many pixels, if any does.
    pub fn fitted(&self, pixels: f32) -> Option<String> {
        // The widths are those of bold letters, and bars have regular ones.
        let needed = |text: &str| width(text, BAR_FONT_SIZE) * 0.95;
        let room = pixels - 7.0 - needed(&self.mark);
        let text = if needed(&self.text) <= room { &self.text } else { last_segment(&self.text) };
        let characters = (text.chars().count() as f32 * room / needed(text)) as usize;
        let text = if needed(text) <= room {
            Some(text.to_owned())
        } else {
            (characters >= 6).then(|| elide(text, characters - 1))
        };
        Some(self.mark.clone() + &text.unwrap_or_default()).filter(|text| !text.is_empty() && room >= 0.0)
    }
}

/// A tuple, because thousands cross to the page: label, depth, the two ends as shares of the full width, and cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlameBar(pub u32, pub u32, pub f64, pub f64, pub f64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flame {
    pub labels: Vec<BarLabel>,
    pub bars: Vec<FlameBar>,
    /// Words the bars' costs.
    pub scale: Scale,
    /// Says how to read the picture or, if it is empty, why.
    pub caption: String,
    /// The colourings that the data allows, the one in use, and what its colours mean.
    pub colourings: Vec<Colouring>,
    pub colouring: Option<Colouring>,
    pub legend: Vec<(Fill, String)>,
    /// Present in time order.
    pub timeline: Option<Timeline>,
}

impl Flame {
    pub fn rows(&self) -> u32 {
        self.bars.iter().map(|bar| bar.1 + 1).max().unwrap_or(0)
    }

    pub fn figures(&self, bar: FlameBar) -> String {
        format!("{} \u{b7} {}", self.scale.cost_with_unit(bar.4), self.scale.percent(bar.4))
    }
}

/// The whole run in miniature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// In milliseconds.
    pub length: f64,
    /// The part that the bars show, as shares of the length.
    pub shown: (f64, f64),
    /// The depth of the stack at even steps, from 0 to 1.
    pub depths: Vec<f32>,
    /// Marks along the part that is shown: a share of its width, and the time there.
    pub marks: Vec<(f32, String)>,
}
