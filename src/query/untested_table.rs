//! Hot and untested: functions by the cost that no test exercises.

use super::Study;
use super::catalog::Entry;
use super::fields::{entry_cost_fields, hits_field, name_field};
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::display::numbers::percent;
use crate::display::{Badge, ColumnKind, Pattern, Tone};
use crate::model::{RowId, Unit};

pub const NEEDS_BOTH: &str = "This needs a profile and a coverage report.";
pub const JOINING: &str = "Matching profile and coverage\u{2026}";

impl Study {
    /// `None` for a function that is not known to be project code.
    pub(super) fn untested_cost(&self, entry: Entry) -> Option<f64> {
        let function = self.program.profiled(entry)?;
        self.program.link(entry).filter(|_| self.program.is_project(entry))?;
        Some(self.untested()?.costs[function.index()])
    }

    /// The share of the cost that no test exercises; `None` unless some cost could be judged.
    pub fn untested_share(&self) -> Option<f64> {
        self.untested().filter(|untested| untested.judged != 0.0).map(|untested| self.scale.share(untested.sum))
    }

    /// The finding in one sentence: a figure, and the words after it.
    pub(super) fn headline(&self) -> Option<(String, String)> {
        let subject = match self.scale.unit {
            Unit::Nanoseconds | Unit::Samples => "of the time is spent",
            Unit::Bytes => "of the bytes are allocated",
            Unit::Count | Unit::Events => "of the cost is",
        };
        Some((percent(self.untested_share()?), format!("{subject} in code that no test runs")))
    }

    /// What the change did to a function, and what the tests miss in it.
    pub(super) fn badges(&self, entry: Entry) -> Vec<Badge> {
        let untested = match self.untested_cost(entry) {
            Some(_) if self.program.hits(entry) == Some(0) => Some(Badge::new("untested", Tone::Low)),
            Some(cost) if cost != 0.0 => Some(Badge::new("untested lines", Tone::Medium)),
            _ => None,
        };
        self.novelty(entry).map(|text| Badge::new(text, Tone::High)).into_iter().chain(untested).collect()
    }
}

pub fn untested_field() -> Field {
    let help = "Cost of code in this function that no test runs, with the library calls that it makes";
    Field::new(("untested", "Untested", ColumnKind::Cost), help, |study, item| {
        study.untested_cost(Entry(item)).map_or(Value::Missing, Value::Cost)
    })
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let program = &study.program;
    let costs = study.costs.as_ref().filter(|_| study.untested().is_some()).ok_or(if program.awaits_join() {
        JOINING
    } else {
        NEEDS_BOTH
    })?;
    let [_, total] = entry_cost_fields();
    let fields = vec![name_field(), untested_field(), total, hits_field(|study, item| study.program.hits(Entry(item)))];
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "untested", |item| Some(Subject::Function(Entry(item))));
    // A function that never ran is listed even if all its cost is in tested callees, so that Total can rank it.
    let is_listed =
        |&entry: &Entry| study.untested_cost(entry).is_some_and(|cost| cost != 0.0 || program.hits(entry) == Some(0));
    let listed: Vec<Entry> = costs.functions().map(Entry::from).filter(is_listed).collect();
    let found = listed.iter().filter(|&&entry| search.is_none_or(|search| program.matches(entry, search)));
    sheet.items = sheet.sorted(study, found.map(|entry| entry.0));
    sheet.trim = Box::new(|study, item| Trim { badges: study.badges(Entry(item)), ..Trim::default() });
    sheet.caption = match study.untested_share() {
        None => "No profiled function was found in the coverage. See Unmatched for why.".to_owned(),
        Some(_) if listed.is_empty() => {
            format!("The tests run all the matched code that has a cost. {}", study.match_note())
        }
        Some(_) if sheet.items.is_empty() => caption(spec, 0, listed.len(), "function"),
        Some(_) => format!("{}. {}", caption(spec, sheet.items.len(), listed.len(), "function"), study.match_note()),
    };
    Ok(sheet)
}
