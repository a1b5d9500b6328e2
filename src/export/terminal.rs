//! Tables for a terminal.

use crate::display::text::{elide, printable};
use crate::display::{Cell, ColumnKind, Figure, Row, Table};

const MAX_NAME: usize = 100;

pub fn figures(figures: &[Figure]) -> String {
    let width = figures.iter().map(|figure| figure.label.chars().count()).max().unwrap_or(0);
    let line = |Figure { label, cell }: &Figure| {
        let detail = if cell.detail.is_empty() { String::new() } else { format!(" ({})", cell.detail) };
        printable(&format!("{label:width$}  {}{detail}", cell.text)) + "\n"
    };
    figures.iter().map(line).collect()
}

/// Figures come first and the name last, so that a long name disturbs no column.
pub fn table(table: &Table) -> String {
    let (names, figures): (Vec<usize>, Vec<usize>) =
        (0..table.columns.len()).partition(|&at| table.columns[at].kind == ColumnKind::Name);
    let widest = |at: usize, text: fn(&Cell) -> &String| {
        table.rows.iter().map(|row| text(&row.cells[at]).chars().count()).max().unwrap_or(0)
    };
    let mut lines = vec![String::new(); table.rows.len() + 1];
    for at in figures {
        let title = &table.columns[at].title;
        let detail_width = widest(at, |cell| &cell.detail);
        let detail_width = if detail_width > 0 { detail_width + 1 } else { 0 };
        let width = (widest(at, |cell| &cell.text) + detail_width).max(title.chars().count());
        lines[0] += &format!("{title:>width$}  ");
        for (line, row) in lines[1..].iter_mut().zip(&table.rows) {
            let Cell { text, detail, .. } = &row.cells[at];
            *line += &format!("{text:>0$}{detail:>detail_width$}  ", width - detail_width);
        }
    }
    for at in names {
        lines[0] += &table.columns[at].title;
        lines[1..].iter_mut().zip(&table.rows).for_each(|(line, row)| *line += &name(row, &row.cells[at]));
    }
    lines.iter().map(|line| printable(line.trim_end()) + "\n").collect()
}

fn name(row: &Row, cell: &Cell) -> String {
    let badges: String = row.badges.iter().map(|badge| format!("  [{}]", badge.text)).collect();
    format!("{}{}  {}", "  ".repeat(row.depth as usize), elide(&cell.text, MAX_NAME), cell.detail).trim_end().to_owned()
        + &badges
}
