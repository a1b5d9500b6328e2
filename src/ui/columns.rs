//! Fits a table's columns to its pane.

use crate::display::{ColumnKind, Table};

const INDENTS: (f32, f32) = (2.0, 14.0);
const CHARACTER_WIDTH: f32 = 7.4;
const CELL_PADDING: f32 = 22.0;
const NAME_WIDTH: f32 = 190.0;

/// By column, the most characters of a text and of a detail. They only ever grow, so that columns hold still while
/// the table scrolls.
#[derive(Default)]
pub struct Lengths(Vec<(usize, usize)>);

pub struct Fitted {
    /// The column's index in the table.
    pub at: usize,
    /// In pixels. A detail of no width is left to the tooltip and to screen readers.
    pub detail_width: f32,
    width: f32,
}

impl Lengths {
    pub fn widen(&mut self, table: &Table) {
        if self.0.len() != table.columns.len() {
            self.0 = vec![(0, 0); table.columns.len()];
        }
        for row in &table.rows {
            for ((text, detail), cell) in self.0.iter_mut().zip(&row.cells) {
                (*text, *detail) = (cell.text.chars().count().max(*text), cell.detail.chars().count().max(*detail));
            }
        }
    }

    /// Minor columns give way first, then the details from the right. Only then does the table scroll sideways.
    pub fn fit(&self, table: &Table, pane_width: f32) -> Vec<Fitted> {
        let fitted = |at: usize, has_detail: bool| {
            let (column, (text, detail)) = (&table.columns[at], self.0[at]);
            let detail = if has_detail { detail } else { 0 };
            let characters = (text + detail + usize::from(detail > 0)).max(column.title.len() + 2);
            let width = match column.kind {
                ColumnKind::Name => NAME_WIDTH,
                _ => characters as f32 * CHARACTER_WIDTH + CELL_PADDING,
            };
            Fitted { at, detail_width: detail as f32 * CHARACTER_WIDTH, width }
        };
        let mut columns: Vec<Fitted> = (0..table.columns.len()).map(|at| fitted(at, true)).collect();
        let overflows = |columns: &[Fitted]| pane_width > 0.0 && least_width(columns) > pane_width;
        if overflows(&columns) {
            columns.retain(|column| !table.columns[column.at].is_minor || column.at == table.sorted_by);
        }
        for place in (0..columns.len()).rev() {
            if overflows(&columns) {
                columns[place] = fitted(columns[place].at, false);
            }
        }
        columns
    }
}

fn least_width(columns: &[Fitted]) -> f32 {
    columns.iter().map(|column| column.width).sum()
}

pub fn style(columns: &[Fitted], table: &Table, pane_width: f32) -> String {
    let track = |&Fitted { at, width, .. }: &Fitted| match table.columns[at].kind {
        ColumnKind::Name => format!("minmax({width}px,1fr) "),
        _ => format!("{width:.0}px "),
    };
    let (tracks, least): (String, f32) = (columns.iter().map(track).collect(), least_width(columns));
    // A deep tree indents less, rather than push its figures out of sight.
    let depths = || table.rows.iter().map(|row| row.depth);
    let levels = depths().max().unwrap_or(0) - depths().min().unwrap_or(0);
    let indent = ((pane_width - least).max(NAME_WIDTH / 3.0) / levels.max(1) as f32).clamp(INDENTS.0, INDENTS.1);
    format!("--columns:{tracks};--least:{least:.0}px;--indent:{indent:.1}px")
}
