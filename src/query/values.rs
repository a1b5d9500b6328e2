//! The cells of tables, before and after they are worded.

use super::Study;
use super::catalog::Entry;
use super::differences::ratio_cell;
use crate::analysis::comparison::Difference;
use crate::display::numbers::{amount, counted, fraction, grouped};
use crate::display::{Cell, Tone};
use crate::model::{FlowId, Ratio};

/// A cell before it is worded. It must be cheap, since sorting gets one for every row.
pub enum Value<'a> {
    Missing,
    Function(Entry),
    /// The definition of which this function is one variant.
    Definition(Entry),
    /// What is shown, and the whole of it.
    Path(&'a str, &'a str),
    /// The name of a group, and what it holds.
    Group(&'a str, usize),
    /// A function with its whole path.
    Located(Entry),
    /// A block, and whether it goes by its function's name.
    Block(FlowId, usize, bool),
    Number(f64),
    Cost(f64),
    /// A cost without its share.
    Amount(f64),
    /// Sorts by its size, in either direction.
    Change(Difference),
    Factor(Difference),
    Count(u64),
    /// A count of test hits, where zero is a finding.
    Hits(u64),
    Rate(Ratio),
    /// A ratio of small numbers, which says more as `3/4` than as a percentage.
    Fraction(Ratio),
}

impl Value<'_> {
    /// Sorts as the figure does. What has no data comes last in both directions.
    pub fn rank(&self, descending: bool) -> u64 {
        let float = |value: f64| if value < 0.0 { !value.to_bits() } else { value.to_bits() | 1 << 63 };
        let rank = match *self {
            Self::Cost(value) | Self::Number(value) | Self::Amount(value) => Some(float(value)),
            Self::Change(change) => Some(float(change.delta().abs())),
            Self::Factor(change) => change.ratio().map(float),
            Self::Count(count) | Self::Hits(count) => Some(count),
            Self::Rate(ratio) | Self::Fraction(ratio) => ratio.fraction().map(float),
            Self::Missing
            | Self::Block(..)
            | Self::Located(_)
            | Self::Definition(_)
            | Self::Function(_)
            | Self::Path(..)
            | Self::Group(..) => None,
        };
        rank.map_or(u64::MAX, |rank| if descending { !rank } else { rank }.saturating_sub(u64::from(descending)))
    }
}

/// Words a column's values together, because a function's short name depends on its neighbours.
pub fn word(study: &Study, values: &[Value]) -> Vec<Cell> {
    let functions =
        values.iter().filter_map(|value| if let Value::Function(entry) = value { Some(*entry) } else { None });
    let mut names = study.program.short_names(functions).into_iter();
    let count = |count: u64| Cell { number: Some(count as f64), ..Cell::text(grouped(count)) };
    let cell = |value: &Value| match *value {
        Value::Missing => Cell::no_data(),
        Value::Function(entry) => {
            let (short, name) = names.next().unwrap_or_default();
            Cell { detail: study.program.place(entry), full: name.signature, ..Cell::text(short) }
        }
        Value::Definition(entry) => {
            let name = study.program.describe(entry);
            Cell { detail: study.program.place(entry), full: name.signature, ..Cell::text(name.short) }
        }
        Value::Located(entry) => {
            let (name, home) = (study.program.describe(entry), study.program.home(entry));
            Cell { detail: home.to_owned(), full: name.signature, ..Cell::text(name.short) }
        }
        Value::Amount(value) => Cell { detail: String::new(), ..Cell::cost(value, study.scale) },
        Value::Change(change) => Cell { detail: String::new(), ..study.difference_cell(change) },
        Value::Factor(change) => ratio_cell(change),
        Value::Block(function, block, by_function) => study.block_cell(function, block, by_function),
        Value::Number(value) => Cell { number: Some(value), ..Cell::text(amount(value)) },
        Value::Path("", "") => Cell { tone: Tone::Muted, ..Cell::text("(unnamed file)") },
        Value::Path(shown, whole) => Cell { full: whole.to_owned(), ..Cell::text(shown) },
        Value::Group(name, functions) => {
            let text = if name.is_empty() { "(unknown)" } else { name };
            Cell { detail: counted(functions, "function"), full: name.to_owned(), ..Cell::text(text) }
        }
        Value::Cost(value) => Cell::cost(value, study.scale),
        Value::Count(0) => Cell { tone: Tone::Muted, ..count(0) },
        Value::Hits(0) => Cell { tone: Tone::Low, ..count(0) },
        Value::Count(value) | Value::Hits(value) => count(value),
        Value::Fraction(ratio) if ratio.found > 0 => {
            Cell { text: fraction(ratio), detail: String::new(), ..Cell::rate(ratio, study.limits) }
        }
        Value::Rate(ratio) | Value::Fraction(ratio) => Cell::rate(ratio, study.limits),
    };
    values.iter().map(cell).collect()
}
