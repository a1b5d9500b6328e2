//! A whole table as row numbers and ways to get each cell. Only the rows on screen are ever worded.

use std::borrow::Cow;
use std::ops::Range;

use super::study::Study;
use super::subject::Subject;
use super::values::{Value, word};
use crate::display::{Badge, Column, ColumnKind, Fold, Row, Table};
use crate::model::Order;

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
        Self {
            column: Column { id: id.into(), title: title.into(), help: help.into(), kind, is_minor: false },
            value: Box::new(value),
        }
    }

    pub fn minor(mut self) -> Self {
        self.column.is_minor = true;
        self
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
