//! A window onto a table, with every cell already worded.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::numbers::{Scale, coverage_percent, coverage_rate, fraction};
use crate::model::{Ratio, Target};

/// How a figure is judged. Front ends add a symbol or a pattern to its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    /// No data, or nothing worth a look.
    Muted,
    Cost,
    Low,
    Medium,
    High,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Muted => "muted",
            Self::Cost => "cost",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

/// The percentages from which coverage counts as medium and as high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub medium: f64,
    pub high: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { medium: 75.0, high: 90.0 }
    }
}

impl Limits {
    /// Judges the rounded rate, as genhtml does.
    pub fn tone(self, ratio: Ratio) -> Tone {
        match coverage_rate(ratio) {
            None => Tone::Muted,
            Some(rate) if rate >= self.high => Tone::High,
            Some(rate) if rate >= self.medium => Tone::Medium,
            Some(_) => Tone::Low,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// Secondary text: the percentage of a cost, the counts behind a rate, the place of a function.
    pub detail: String,
    /// The unabridged text, where `text` is shortened.
    pub full: String,
    /// From 0 to 1.
    pub bar: Option<f32>,
    pub tone: Tone,
    /// The figure itself, for exports that programs read.
    pub number: Option<f64>,
    #[serde(skip)]
    pub ratio: Option<Ratio>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn no_data() -> Self {
        Self { tone: Tone::Muted, ..Self::text("\u{2013}") }
    }

    pub fn cost(value: f64, scale: Scale) -> Self {
        Self {
            detail: scale.percent(value),
            bar: Some(scale.share(value).abs().min(1.0) as f32),
            tone: if value == 0.0 { Tone::Muted } else { Tone::Cost },
            number: Some(value),
            ..Self::text(scale.cost(value))
        }
    }

    pub fn rate(ratio: Ratio, limits: Limits) -> Self {
        let Some(share) = ratio.fraction() else { return Self::no_data() };
        Self {
            detail: fraction(ratio),
            bar: Some(share as f32),
            tone: limits.tone(ratio),
            number: coverage_rate(ratio),
            ratio: Some(ratio),
            ..Self::text(coverage_percent(ratio))
        }
    }
}

/// A labelled figure outside a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub label: String,
    pub cell: Cell,
}

impl Figure {
    pub fn new(label: impl Into<String>, cell: Cell) -> Self {
        Self { label: label.into(), cell }
    }
}

/// Decides a column's width and alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnKind {
    Name,
    Count,
    Cost,
    Rate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// Names the column in links and in `--sort`.
    pub id: Cow<'static, str>,
    pub title: Cow<'static, str>,
    /// What the figures mean.
    pub help: Cow<'static, str>,
    pub kind: ColumnKind,
    /// It follows from other columns, so a narrow pane may leave it out.
    pub is_minor: bool,
}

/// The state of a row that has rows beneath it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// Names the row in a view's list of toggled rows.
    pub id: String,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub text: String,
    pub tone: Tone,
}

impl Badge {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub target: Option<Target>,
    pub depth: u32,
    pub fold: Option<Fold>,
    pub badges: Vec<Badge>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Column>,
    /// The index of the column that orders the rows.
    pub sorted_by: usize,
    pub descending: bool,
    /// The number of rows in the whole table, of which `rows` starts at `first`.
    pub length: usize,
    pub first: usize,
    pub rows: Vec<Row>,
    /// Where the selection is in the whole table.
    pub selected: Option<usize>,
    /// The folders that lead to what the table is about: each a name and a path.
    pub trail: Vec<(String, String)>,
    /// Says what the table holds or, if it is empty, why.
    pub caption: String,
}
