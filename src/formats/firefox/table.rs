//! A table of numbers, which a processed profile stores by column and a Gecko profile as a schema with rows.

use std::mem::take;

use crate::formats::tools::json::Json;

/// The columns that are read, of whichever table has them.
#[derive(Clone, Copy)]
pub enum Column {
    Stack,
    Time,
    TimeDelta,
    Weight,
    CpuDelta,
    Frame,
    Prefix,
    PrefixOffset,
    Function,
    Location,
    Line,
    InlineDepth,
    Name,
    FileName,
    Source,
    SourceName,
    LineNumber,
    Character,
    Resource,
    Type,
}

/// In the order of [`Column`].
const KEYS: [&str; 20] = [
    "stack",
    "time",
    "timeDeltas",
    "weight",
    "threadCPUDelta",
    "frame",
    "prefix",
    "prefixOffset",
    "func",
    "location",
    "line",
    "inlineDepth",
    "name",
    "fileName",
    "source",
    "filename",
    "lineNumber",
    "columnNumber",
    "resource",
    "type",
];

/// No schema is wider.
const MAX_ROW_CELLS: usize = 16;

/// `null` is kept as not a number.
#[derive(Default)]
pub struct Table {
    columns: [Vec<f64>; KEYS.len()],
    pub weight_type: String,
}

fn column_named(key: &[u8]) -> Option<usize> {
    KEYS.iter().position(|known| known.as_bytes() == key)
}

fn cell(json: &mut Json<'_>) -> f64 {
    json.number_if_any().unwrap_or(f64::NAN)
}

impl Table {
    pub fn read(&mut self, json: &mut Json<'_>) {
        // The schema can follow the rows.
        let (mut schema, mut by_position) = (Vec::new(), <[Vec<f64>; MAX_ROW_CELLS]>::default());
        json.object();
        while let Some(key) = json.next_key() {
            match (key, column_named(key)) {
                (b"weightType", _) => self.weight_type = json.owned_name(),
                (b"schema", _) => {
                    json.object();
                    while let Some(key) = json.next_key() {
                        schema.extend(column_named(key).zip(json.number_if_any()));
                    }
                }
                (b"data", _) => read_rows(json, &mut by_position),
                (_, Some(column)) => {
                    json.array();
                    while json.next_element() {
                        self.columns[column].push(cell(json));
                    }
                }
                _ => json.skip(),
            }
        }
        for (column, position) in schema {
            self.columns[column] = by_position.get_mut(position as usize).map(take).unwrap_or_default();
        }
    }

    pub fn rows(&self, column: Column) -> usize {
        self.columns[column as usize].len()
    }

    pub fn number(&self, column: Column, row: usize) -> Option<f64> {
        self.columns[column as usize].get(row).copied().filter(|number| !number.is_nan())
    }

    /// A row of another table. Both `null` and -1 stand for none.
    pub fn index(&self, column: Column, row: usize) -> Option<usize> {
        self.number(column, row).filter(|number| *number >= 0.0).map(|number| number as usize)
    }

    /// 0 if there is none.
    pub fn whole(&self, column: Column, row: usize) -> u32 {
        self.number(column, row).unwrap_or(0.0) as u32
    }
}

/// A row leaves out the empty cells at its end.
fn read_rows(json: &mut Json<'_>, columns: &mut [Vec<f64>]) {
    let mut row = 0;
    json.array();
    while json.next_element() {
        let mut columns = columns.iter_mut();
        json.array();
        while json.next_element() {
            let number = cell(json);
            if let Some(column) = columns.next() {
                column.resize(row, f64::NAN);
                column.push(number);
            }
        }
        row += 1;
    }
}
