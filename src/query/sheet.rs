//! A whole table as row numbers and ways to get each cell. Only the rows on screen are ever worded.

use std::borrow::Cow;
use std::ops::Range;

use super::catalog::Entry;
use super::delta_table::ratio_cell;
use super::study::Study;
use crate::analysis::comparison::Difference;
use crate::display::numbers::{amount, counted, fraction, grouped};
use crate::display::{Badge, Cell, Column, ColumnKind, Fold, Row, Table, Tone};
use crate::model::{FileId, FlowId, Order, Ratio, Target};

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
    fn rank(&self, descending: bool) -> u64 {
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

type Getter = Box<dyn for<'a> Fn(&'a Study, u32) -> Value<'a>>;

pub struct Field {
    column: Column,
    value: Getter,
}

impl Field {
    pub fn new(
        (id, title, kind): (&'static str, &'static str, ColumnKind),
        help: impl Into<Cow<'static, str>>,
        value: impl for<'a> Fn(&'a Study, u32) -> Value<'a> + 'static,
    ) -> Self {
        Self { column: Column { id: id.into(), title: title.into(), help: help.into(), kind }, value: Box::new(value) }
    }
}

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function(Entry),
    File(FileId),
    /// A node of the tree of files.
    Folder(usize),
    Block(FlowId, usize),
}

impl Study {
    pub(super) fn target(&self, subject: Subject) -> Option<Target> {
        Some(match subject {
            Subject::Function(entry) => Target::Function(self.program.key(entry)),
            Subject::File(file) => Target::File(self.program.coverage()?.path(file).to_owned()),
            Subject::Block(function, block) => {
                let flows = self.program.flows()?;
                Target::Block(flows.key(function), flows.label(function, block).to_owned())
            }
            Subject::Folder(node) => {
                let coverage = self.program.coverage()?;
                Target::Folder(coverage.tree().path(coverage, node).to_owned())
            }
        })
    }

    pub(super) fn subject(&self, target: &Target) -> Option<Subject> {
        match target {
            Target::Function(key) => self.program.resolve(key).map(Subject::Function),
            Target::Folder(_) => None,
            Target::Block(key, label) => {
                let (flows, function) = self.program.flows().and_then(|flows| Some((flows, flows.resolve(key)?)))?;
                let mut blocks = 0..flows.function(function).blocks.len();
                blocks.find(|&block| flows.label(function, block) == label).map(|block| Subject::Block(function, block))
            }
            Target::File(path) => {
                let coverage = self.program.coverage()?;
                coverage.files().find(|&file| coverage.path(file) == path).map(Subject::File)
            }
        }
    }
}

/// How a row looks beyond its cells.
#[derive(Default)]
pub struct Trim {
    pub depth: u32,
    pub fold: Option<Fold>,
    pub badges: Vec<Badge>,
}

type Trimmer = Box<dyn Fn(&Study, u32) -> Trim>;

pub struct Sheet {
    fields: Vec<Field>,
    sorted_by: usize,
    descending: bool,
    /// In the order shown. What a number means is up to the table.
    pub items: Vec<u32>,
    pub caption: String,
    pub trail: Vec<(String, String)>,
    subject: Box<dyn Fn(u32) -> Option<Subject>>,
    pub trim: Trimmer,
}

impl Sheet {
    /// `sort` is the user's choice and `usual` the column that stands in for it.
    pub fn new(
        fields: Vec<Field>,
        sort: Option<&str>,
        usual: &str,
        subject: impl Fn(u32) -> Option<Subject> + 'static,
    ) -> Self {
        let position = |id: &str| fields.iter().position(|field| field.column.id == id);
        let chosen = sort.and_then(|sort| Some((position(sort.trim_start_matches('-'))?, sort.starts_with('-'))));
        let (sorted_by, reversed) = chosen.unwrap_or((position(usual).unwrap_or(0), false));
        // The first click on a column shows what needs attention: the largest costs, but the lowest rates.
        let descending = matches!(fields[sorted_by].column.kind, ColumnKind::Cost | ColumnKind::Count) != reversed;
        let trim = Box::new(|_: &Study, _| Trim::default());
        Self {
            fields,
            sorted_by,
            descending,
            items: Vec::new(),
            caption: String::new(),
            trail: Vec::new(),
            subject: Box::new(subject),
            trim,
        }
    }

    /// Equal rows keep their order.
    pub fn sorted(&self, study: &Study, items: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let field = &self.fields[self.sorted_by];
        let values = items.into_iter().map(|item| ((field.value)(study, item), item));
        if field.column.kind != ColumnKind::Name {
            let mut ranked: Vec<(u64, u32)> = values.map(|(value, item)| (value.rank(self.descending), item)).collect();
            ranked.order_by_rank(|row| row.0);
            return ranked.into_iter().map(|row| row.1).collect();
        }
        let mut named: Vec<(&str, u32)> = values
            .map(|(value, item)| match value {
                Value::Function(entry) | Value::Definition(entry) | Value::Located(entry) => {
                    (study.program.name(entry), item)
                }
                Value::Path(shown, _) | Value::Group(shown, _) => (shown, item),
                Value::Block(function, _, true) => {
                    (study.program.flows().map_or("", |flows| flows.symbol(function)), item)
                }
                _ => ("", item),
            })
            .collect();
        named.order_by(|a, b| if self.descending { b.0.cmp(a.0) } else { a.0.cmp(b.0) });
        named.into_iter().map(|row| row.1).collect()
    }

    /// Sorts siblings. `depths` is by item, and each item is followed by those beneath it.
    pub fn sorted_tree(&self, study: &Study, depths: &[u32]) -> Vec<u32> {
        // The last entry is that of the roots.
        let mut children: Vec<Vec<u32>> = vec![Vec::new(); depths.len() + 1];
        let mut path: Vec<usize> = Vec::new();
        for (item, &depth) in depths.iter().enumerate() {
            path.truncate(depth as usize);
            children[path.last().copied().unwrap_or(depths.len())].push(item as u32);
            path.push(item);
        }
        let mut reversed_below =
            |parent: usize| self.sorted(study, std::mem::take(&mut children[parent])).into_iter().rev();
        let mut pending: Vec<u32> = reversed_below(depths.len()).collect();
        let mut order = Vec::with_capacity(depths.len());
        while let Some(item) = pending.pop() {
            order.push(item);
            pending.extend(reversed_below(item as usize));
        }
        order
    }

    pub fn window(&self, study: &Study, rows: Range<usize>, selection: Option<Subject>) -> Table {
        let end = rows.end.min(self.items.len());
        let first = rows.start.min(end);
        let items = &self.items[first..end];
        let mut rows: Vec<Row> = items
            .iter()
            .map(|&item| {
                let Trim { depth, fold, badges } = (self.trim)(study, item);
                let target = (self.subject)(item).and_then(|subject| study.target(subject));
                Row { target, depth, fold, badges, cells: Vec::new() }
            })
            .collect();
        for field in &self.fields {
            let values: Vec<Value> = items.iter().map(|&item| (field.value)(study, item)).collect();
            rows.iter_mut().zip(word(study, &values)).for_each(|(row, cell)| row.cells.push(cell));
        }
        Table {
            columns: self.fields.iter().map(|field| field.column.clone()).collect(),
            sorted_by: self.sorted_by,
            descending: self.descending,
            length: self.items.len(),
            first,
            rows,
            selected: selection.and_then(|_| self.items.iter().position(|&item| (self.subject)(item) == selection)),
            caption: self.caption.clone(),
            trail: self.trail.clone(),
        }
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
