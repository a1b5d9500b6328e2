//! The table of functions, with whichever of cost and coverage is loaded.

use super::Study;
use super::catalog::Entry;
use super::sheet::{Field, Sheet, Subject, Value};
use super::tables::{TableSpec, caption};
use crate::display::{ColumnKind, Pattern};

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Sheet {
    let name = Field::new(("name", "Function", ColumnKind::Name), "", |_, item| Value::Function(Entry(item)));
    let mut fields = vec![name];
    if study.costs.is_some() {
        fields.push(Field::new(
            ("self", "Self", ColumnKind::Cost),
            "Cost of the function's own code",
            |study, item| study.own(Entry(item)).map_or(Value::Missing, Value::Cost),
        ));
        fields.push(Field::new(
            ("total", "Total", ColumnKind::Cost),
            "Cost of the function and all that it calls",
            |study, item| study.total(Entry(item)).map_or(Value::Missing, Value::Cost),
        ));
    }
    if let Some(coverage) = study.program.coverage() {
        fields.push(Field::new(
            ("hits", "Hits", ColumnKind::Count),
            "How often the tests called the function",
            |study, item| study.program.hits(Entry(item)).map_or(Value::Missing, Value::Hits),
        ));
        if coverage.report.files.iter().any(|file| !file.lines.is_empty()) {
            fields.push(Field::new(
                ("lines", "Lines", ColumnKind::Rate),
                "Lines of the function that the tests ran",
                |study, item| Value::Fraction(study.program.lines(Entry(item))),
            ));
        }
    }
    let usual = if study.costs.is_some() { "self" } else { "hits" };
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), usual, |item| Some(Subject::Function(Entry(item))));
    let entries = study.entries();
    let found = entries.iter().filter(|&&entry| search.is_none_or(|search| study.program.matches(entry, search)));
    sheet.items = sheet.sorted(study, found.map(|entry| entry.0));
    sheet.caption = caption(spec, sheet.items.len(), entries.len(), "function");
    sheet
}
