//! Each function's cost before and after.

use super::Study;
use super::catalog::Entry;
use super::fields::name_field;
use super::sheet::{Field, Sheet, Subject, Trim, Value};
use super::tables::{TableSpec, caption};
use crate::analysis::comparison::Difference;
use crate::display::numbers::{amount, percent};
use crate::display::{Cell, ColumnKind, Pattern, Tone};
use crate::model::Order;

impl Study {
    pub(super) fn total_change(&self, entry: Entry) -> Option<Difference> {
        Some(self.comparison.as_ref()?.total(self.costs.as_ref()?, self.program.profiled(entry)?))
    }

    pub(super) fn own_change(&self, entry: Entry) -> Option<Difference> {
        Some(self.comparison.as_ref()?.own(self.costs.as_ref()?, self.program.profiled(entry)?))
    }

    /// "new", "changed" or "gone": by the diff where it covers the function, else by the baseline profile. A sampled
    /// function may just have been missed, so it takes more than noise to be new or gone.
    pub(super) fn novelty(&self, entry: Entry) -> Option<&'static str> {
        let by_diff = || self.program.change()?.novelty(self.program.coverage()?, self.program.tested(entry)?.span);
        if let Some(word) = by_diff() {
            return Some(word);
        }
        match self.total_change(entry).filter(|change| !change.is_noise)? {
            change if change.before == 0.0 => Some("new"),
            change if change.after == 0.0 => Some("gone"),
            _ => None,
        }
    }

    /// The signed difference, with its size relative to the baseline.
    pub(super) fn difference_cell(&self, change: Difference) -> Cell {
        let sign = if change.delta() > 0.0 { "+" } else { "" };
        let text = format!("{sign}{}", self.scale.cost(change.delta()));
        Cell {
            detail: change.ratio().map(|ratio| format!("{sign}{}", percent(ratio - 1.0))).unwrap_or_default(),
            tone: tone(change),
            number: Some(change.delta()),
            ..Cell::text(if change.is_noise && change.delta() != 0.0 { format!("({text})") } else { text })
        }
    }

    /// From -1, much faster, to 1, much slower. Noise is 0.
    pub(super) fn shift(&self, change: Difference) -> f32 {
        let relative = change.delta() / change.before.abs().max(change.after.abs());
        if change.is_noise { 0.0 } else { relative.clamp(-1.0, 1.0) as f32 }
    }
}

fn tone(change: Difference) -> Tone {
    match change.delta() {
        _ if change.is_noise => Tone::Muted,
        slower if slower > 0.0 => Tone::Low,
        _ => Tone::High,
    }
}

pub fn ratio_cell(change: Difference) -> Cell {
    let cell =
        |ratio: f64| Cell { tone: tone(change), number: Some(ratio), ..Cell::text(format!("{}\u{d7}", amount(ratio))) };
    change.ratio().map_or_else(Cell::no_data, cell)
}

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
        Field::new(("ratio", "Ratio", ColumnKind::Cost), "Total after over total before", move |study, item| {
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
