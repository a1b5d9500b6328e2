//! Each function's cost before and after.

use super::Study;
use super::catalog::Entry;
use super::fields::name_field;
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::analysis::comparison::Difference;
use crate::display::numbers::amount;
use crate::display::{ColumnKind, Pattern};
use crate::model::Order;

/// Ranks by the size of the change, in either direction.
pub fn delta_field() -> Field {
    Field::new(
        ("delta", "Change", ColumnKind::Cost),
        "Total after less total before. In brackets, it is within the noise of sampling",
        |study, item| study.total_change(Entry(item)).map_or(Value::Missing, Value::Change),
    )
}

/// A change of total is the same all the way up a stack. This order puts first the function where it starts.
pub fn by_own_change(study: &Study, entries: &mut [Entry]) {
    entries.order_by_rank(|&entry| !study.own_change(entry).map_or(0, |change| change.delta().abs().to_bits() + 1));
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let comparison = study.comparison.as_ref().ok_or("Make a profile the baseline to compare with it.")?;
    let total = |pick: fn(Difference) -> Value<'static>| {
        move |study: &Study, item| study.total_change(Entry(item)).map_or(Value::Missing, pick)
    };
    let (before, after, ratio) = (
        total(|change| Value::Amount(change.before)),
        total(|change| Value::Amount(change.after)),
        total(Value::Factor),
    );
    let fields = vec![
        name_field(),
        Field::new(("before", "Before", ColumnKind::Cost), "Total in the baseline", move |study, item| {
            before(study, item)
        }),
        Field::new(("after", "After", ColumnKind::Cost), "Total now", move |study, item| after(study, item)),
        delta_field(),
        Field::new(("ratio", "Ratio", ColumnKind::Count), "Total after over total before", move |study, item| {
            ratio(study, item)
        }),
        Field::new(("self-delta", "Self", ColumnKind::Cost), "Self cost after less self cost before", |study, item| {
            study.own_change(Entry(item)).map_or(Value::Missing, Value::Change)
        }),
    ];
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "delta", |item| Some(Subject::Function(Entry(item))));
    let has_cost =
        |&entry: &Entry| study.total_change(entry).is_some_and(|change| change.before != 0.0 || change.after != 0.0);
    let mut entries: Vec<Entry> = (0..study.program.profiled_count() as u32).map(Entry).filter(has_cost).collect();
    let all = entries.len();
    entries.retain(|&entry| search.is_none_or(|search| study.program.matches(entry, search)));
    by_own_change(study, &mut entries);
    sheet.items = sheet.sorted(study, entries.iter().map(|entry| entry.0));
    sheet.trim = Box::new(|study, item| Trim { badges: study.badges(Entry(item)), ..Trim::default() });
    let scaled = if comparison.factor == 1.0 {
        String::new()
    } else {
        format!(". The baseline is scaled by {}", amount(comparison.factor))
    };
    sheet.caption = caption(spec, entries.len(), all, "function") + &scaled;
    Ok(sheet)
}
