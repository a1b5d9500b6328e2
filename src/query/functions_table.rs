//! The table of functions, with whichever of cost and coverage is loaded.

use super::Study;
use super::catalog::Entry;
use super::sheet::{Field, Sheet, Subject, Value};
use super::tables::{TableSpec, caption};
use crate::display::{ColumnKind, Pattern};

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Sheet {
    let mut fields =
        vec![Field::new(("name", "Function", ColumnKind::Name), "", |_, item| Value::Function(Entry(item)))];
    if let Some(costs) = &study.costs {
        fields.extend(cost_fields(|study, item| study.own(Entry(item)).zip(study.total(Entry(item)))));
        if costs.tree.is_none() && costs.graph().edges.iter().any(|edge| edge.count.is_some()) {
            fields.push(Field::new(
                ("calls", "Calls", ColumnKind::Count),
                "How often the profiled run called the function",
                |study, item| study.calls(Entry(item)).map_or(Value::Missing, Value::Count),
            ));
        }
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

/// The columns Self and Total, from a function that gives both for a row.
pub fn cost_fields(costs: impl Fn(&Study, u32) -> Option<(f64, f64)> + Clone + 'static) -> [Field; 2] {
    let own = costs.clone();
    [
        Field::new(("self", "Self", ColumnKind::Cost), "Cost of its own code", move |study, item| {
            own(study, item).map_or(Value::Missing, |costs| Value::Cost(costs.0))
        }),
        Field::new(
            ("total", "Total", ColumnKind::Cost),
            "Cost of its own code and of all that it calls",
            move |study, item| costs(study, item).map_or(Value::Missing, |costs| Value::Cost(costs.1)),
        ),
    ]
}
