//! The view's table for programs and for readers elsewhere.

use std::io::Write;

use serde::Serialize;

use super::change_table::{self, WORSE};
use super::records::Number;
use super::subject::Subject;
use super::{ExportError, GetOverview, Question, Study, TableSpec};
use crate::analysis::coverage_index::CoverageIndex;
use crate::display::{Cell, Column, ColumnKind, Row};
use crate::export::csv::{self, Field};
use crate::export::markdown;
use crate::model::{Ratio, TableKind, View};

const MARKDOWN_ROWS: usize = 20;
/// Rows are worded this many at a time, so that memory does not follow the length of the table.
const ROWS_AT_ONCE: usize = 256;

#[derive(Debug, Serialize)]
pub struct GroupRecord {
    /// `None` for the functions of which it is not known.
    pub name: Option<String>,
    #[serde(rename = "self")]
    pub own: Option<Number>,
    pub total: Option<Number>,
}

impl Study {
    /// The table that the view names, or else the most telling one.
    pub fn table_of(&self, view: &View) -> TableSpec {
        // Coverage alone gives the same table for one file as for many.
        let has_only_lines = self.costs.is_none() && self.program.coverage().is_some_and(CoverageIndex::has_lines);
        let most_telling = || match GetOverview.answer(self).tables[0] {
            TableKind::Functions if has_only_lines => TableKind::Files,
            first => first,
        };
        // A program wants every file and every function, not a tree that is partly closed.
        let kind = Some(view.table.unwrap_or_else(most_telling)).filter(|&kind| kind != TableKind::Files);
        TableSpec { groups_variants: false, ..TableSpec::new(kind.unwrap_or(TableKind::FlatFiles), view) }
    }

    /// The groups in a table by module, file or package.
    pub fn group_records(&self, spec: &TableSpec, limit: usize) -> Result<Vec<GroupRecord>, String> {
        let table = self.sheet(spec)?.window(self, 0..usize::MAX, None);
        let record = |row: &Row| {
            let cell = |id: &str| table.columns.iter().position(|column| column.id == id).map(|at| &row.cells[at]);
            let number = |id: &str| cell(id)?.number.map(Number);
            let name = cell("name").map(|cell| cell.full.clone()).filter(|name| !name.is_empty());
            GroupRecord { name, own: number("self"), total: number("total") }
        };
        Ok(table.rows.iter().filter(|row| row.depth == 0).take(limit).map(record).collect())
    }

    /// Unless asked for another table, a program gets all functions rather than a ranking of some.
    pub(super) fn csv_table(&self, view: &View) -> TableSpec {
        let table = view.table.or(self.costs.as_ref().map(|_| TableKind::Functions));
        TableSpec { opens_all: true, toggled: Vec::new(), ..self.table_of(&View { table, ..view.clone() }) }
    }

    pub(super) fn write_csv(
        &self,
        view: &View,
        limit: Option<usize>,
        is_estimate: bool,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        let spec = self.csv_table(view);
        let sheet = self.sheet(&spec).map_err(ExportError::Unavailable)?;
        let has_places = !spec.kind.is_of_files() && !spec.kind.is_of_blocks();
        let has_depth = sheet.items.iter().any(|&item| (sheet.trim)(self, item).depth > 0);
        let columns = sheet.window(self, 0..0, None).columns;
        let mut headings: Vec<String> = columns.iter().flat_map(|column| self.headings(column, is_estimate)).collect();
        headings.extend(["file", "line"].into_iter().filter(|_| has_places).map(str::to_owned));
        headings.extend(has_depth.then(|| "depth".to_owned()));
        csv::write_record(&headings.into_iter().map(Field::Text).collect::<Vec<_>>(), out)?;

        let length = sheet.items.len().min(limit.unwrap_or(usize::MAX));
        for first in (0..length).step_by(ROWS_AT_ONCE) {
            for row in sheet.window(self, first..length.min(first + ROWS_AT_ONCE), None).rows {
                let place = has_places.then(|| self.place_fields(&row));
                let mut record: Vec<Field> = columns.iter().zip(row.cells).flat_map(fields).collect();
                record.extend(place.into_iter().flatten());
                record.extend(has_depth.then_some(Field::Number(Some(row.depth.into()))));
                csv::write_record(&record, out)?;
            }
        }
        Ok(())
    }

    fn headings(&self, Column { id, kind, .. }: &Column, is_estimate: bool) -> Vec<String> {
        match kind {
            ColumnKind::Name | ColumnKind::Count => vec![id.to_string()],
            ColumnKind::Rate => ["percent", "hit", "found"].map(|what| format!("{id}_{what}")).into(),
            ColumnKind::Cost => {
                let estimated = if is_estimate { "_estimated" } else { "" };
                vec![format!("{id}_{:?}{estimated}", self.scale.unit).to_lowercase()]
            }
        }
    }

    fn place_fields(&self, row: &Row) -> [Field; 2] {
        let (file, line) = match row.target.as_ref().and_then(|target| self.subject(target)) {
            Some(Subject::Function(entry)) => self.program.location(entry),
            _ => ("", 0),
        };
        [Field::Text(file.to_owned()), Field::Number((line > 0).then_some(line.into()))]
    }

    pub(super) fn write_markdown(
        &self,
        view: &View,
        limit: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        let (spec, rows) = (self.table_of(view), 0..limit.unwrap_or(MARKDOWN_ROWS));
        let sheet = self.sheet(&spec).map_err(ExportError::Unavailable)?;
        let (overview, table) = (GetOverview.answer(self), sheet.window(self, rows.clone(), None));
        let thread = self.scope.thread.clone().map(|thread| ("Thread".to_owned(), thread));
        let range = self.scope.range.map(|(from, to)| ("Time".to_owned(), format!("{from} to {to} ms")));
        let warnings = self.warnings().into_iter().map(|warning| ("Warning".to_owned(), warning));
        let remarks = thread.into_iter().chain(range).chain(overview.filters).chain(warnings);
        let remark = |(what, text): (String, String)| format!("- **{what}** {}\n", markdown::text(&text));

        let headline = overview.headline.map(|(figure, words)| format!("**{}** {words}.\n", markdown::text(&figure)));
        let mut blocks =
            vec![headline.unwrap_or_default(), markdown::figures(&overview.figures), remarks.map(remark).collect()];
        let mut tables = vec![table];
        if spec.kind != TableKind::CoverageChange && self.has_lines_in(WORSE) {
            let spec = TableSpec::new(TableKind::CoverageChange, &View::default());
            let sheet = change_table::sheet(self, &spec, None, WORSE).map_err(ExportError::Unavailable)?;
            tables.push(sheet.window(self, rows, None));
        }
        for table in tables {
            blocks.extend((!table.rows.is_empty()).then(|| markdown::table(&table)));
            let shown = table.rows.len();
            let cut = if shown < table.length { format!(" (the first {shown} rows are shown)") } else { String::new() };
            blocks.push(format!("{}{cut}\n", markdown::text(&table.caption)));
        }
        blocks.retain(|block| !block.is_empty());
        Ok(out.write_all(blocks.join("\n").as_bytes())?)
    }
}

fn fields((column, cell): (&Column, Cell)) -> Vec<Field> {
    match column.kind {
        ColumnKind::Name => vec![Field::Text(if cell.full.is_empty() { cell.text } else { cell.full })],
        ColumnKind::Count | ColumnKind::Cost => vec![Field::Number(cell.number)],
        ColumnKind::Rate => {
            let count = |count: fn(Ratio) -> u64| cell.ratio.map(|ratio| count(ratio) as f64);
            [cell.number, count(|ratio| ratio.hit), count(|ratio| ratio.found)].map(Field::Number).into()
        }
    }
}
