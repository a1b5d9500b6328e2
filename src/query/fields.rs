//! Columns that several tables of functions have.

use super::Study;
use super::catalog::Entry;
use super::sheet::Field;
use super::values::Value;
use crate::display::ColumnKind;

/// For tables whose items are entries.
pub fn name_field() -> Field {
    Field::new(("name", "Function", ColumnKind::Name), "", |_, item| Value::Function(Entry(item)))
}

pub fn hits_field(hits: impl Fn(&Study, u32) -> Option<u64> + 'static) -> Field {
    Field::new(("hits", "Hits", ColumnKind::Count), "How often the tests called the function", move |study, item| {
        hits(study, item).map_or(Value::Missing, Value::Hits)
    })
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

/// [`cost_fields`] for tables whose items are entries.
pub fn entry_cost_fields() -> [Field; 2] {
    cost_fields(|study, item| study.own(Entry(item)).zip(study.total(Entry(item))))
}
