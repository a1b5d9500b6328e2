//! How a function's cost differs from the baseline's, as figures and as cells.

use super::Study;
use super::catalog::Entry;
use crate::analysis::comparison::Difference;
use crate::display::numbers::{amount, percent};
use crate::display::{Cell, Tone};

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
