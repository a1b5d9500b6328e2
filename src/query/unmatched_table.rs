//! The profiled functions that the coverage does not account for, and why.

use super::Study;
use super::catalog::Entry;
use super::fields::entry_cost_fields;
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::untested_table::NEEDS_BOTH;
use super::values::Value;
use crate::analysis::join::Match;
use crate::display::numbers::percent;
use crate::display::{Badge, ColumnKind, Pattern, Tone};
use crate::model::RowId;
use crate::names::paths::is_dependency;

impl Study {
    /// Shares of the whole: the self cost of matched functions, and that with the library calls that they make.
    pub(super) fn matched_shares(&self) -> Option<(f64, f64)> {
        let costs = self.costs.as_ref()?;
        let own = costs
            .functions()
            .filter(|&function| self.program.link(function.into()).is_some())
            .fold(0.0, |sum, function| sum + costs.own(function));
        Some((self.scale.share(own), self.scale.share(self.untested()?.judged)))
    }

    pub(super) fn match_note(&self) -> String {
        let (own, judged) = self.matched_shares().unwrap_or_default();
        format!("Matched: {} of the cost, or {} without library calls.", percent(judged), percent(own))
    }

    fn mismatch(&self, entry: Entry) -> Option<Badge> {
        let path = self.program.location(entry).0;
        Some(match self.program.join()?.matches[self.program.profiled(entry)?.index()] {
            Match::Linked(_) => return None,
            Match::Ambiguous { .. } => Badge::new("ambiguous", Tone::Medium),
            Match::Unknown if is_dependency(path) || is_dependency(self.program.module(entry)) => {
                Badge::new("library", Tone::Muted)
            }
            Match::Unknown if path.is_empty() => Badge::new("name not found", Tone::Muted),
            Match::Unknown => Badge::new("not found", Tone::Muted),
        })
    }
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let costs = study.costs.as_ref().filter(|_| study.untested().is_some()).ok_or(NEEDS_BOTH)?;
    let mut fields =
        vec![Field::new(("name", "Function", ColumnKind::Name), "", |_, item| Value::Located(Entry(item)))];
    fields.extend(entry_cost_fields());
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "self", |item| Some(Subject::Function(Entry(item))));
    let unmatched: Vec<Entry> =
        costs.functions().map(Entry::from).filter(|&entry| study.program.link(entry).is_none()).collect();
    let found = unmatched.iter().filter(|&&entry| search.is_none_or(|search| study.program.matches(entry, search)));
    sheet.items = sheet.sorted(study, found.map(|entry| entry.0));
    sheet.trim =
        Box::new(|study, item| Trim { badges: study.mismatch(Entry(item)).into_iter().collect(), ..Trim::default() });
    sheet.caption = match unmatched.len() {
        0 => "Every profiled function was found in the coverage.".to_owned(),
        all => format!(
            "{}. {}",
            caption(spec, sheet.items.len(), all, "function").trim_end_matches('.'),
            study.match_note()
        ),
    };
    Ok(sheet)
}
