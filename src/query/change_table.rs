//! What a change did to the coverage, in words: of the project, of each file and of each line.

use super::Study;
use super::sheet::{Field, Sheet};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::analysis::change::Category::{self, *};
use crate::analysis::change::Counts;
use crate::display::numbers::{coverage_percent, grouped};
use crate::display::{Cell, ColumnKind, Figure, Pattern, Tone};
use crate::model::{Content, FileId, Part, Role};
use crate::names::paths::common_prefix;

/// The plain labels: a column's id, title and help, and what it counts. A diff alone tells only the first.
const LABELS: [(&str, &str, &str, &[Category]); 4] = [
    ("new-untested", "New and untested", "Lines that were added or became code, and that no test runs", &[Unc, Uic]),
    ("lost", "Lost", "Lines that the tests ran in the baseline, and no longer run", &[Lbc]),
    ("gained", "Gained", "Lines that the tests run now, and did not run in the baseline", &[Gnc, Gic, Gbc]),
    ("already-untested", "Already untested", "Lines that no test runs, now or in the baseline", &[Ubc]),
];
/// What a review has to look at.
pub const WORSE: &[Category] = &[Unc, Uic, Lbc];
/// What puts a file in the table.
pub const CHANGED: &[Category] = &[Unc, Uic, Lbc, Gnc, Gic, Gbc];

impl Study {
    pub(super) fn has_lines_in(&self, categories: &[Category]) -> bool {
        self.program.change().is_some_and(|change| change.overall.sum(categories) > 0)
    }

    pub(super) fn change_figures(&self) -> Vec<Figure> {
        let Some((change, coverage)) = self.program.change().zip(self.program.coverage()) else { return Vec::new() };
        let mut figures = Vec::new();
        if change.has_diff {
            let patch = change.overall.patch();
            let empty = || Cell { detail: "no new code".to_owned(), ..Cell::no_data() };
            let cell = patch.recorded().map_or_else(empty, |patch| Cell::rate(patch, self.limits));
            figures.push(Figure::new("Patch coverage", cell));
        }
        if let Some(before) = self.program.baseline_coverage().map(|baseline| baseline.overall.lines)
            && let Some((now, then)) = coverage.overall.lines.fraction().zip(before.fraction())
        {
            let points = (now - then) * 100.0;
            let (sign, tone) = match points {
                0.0 => ("", Tone::Muted),
                ..0.0 => ("\u{2212}", Tone::Low),
                _ => ("+", Tone::High),
            };
            let cell = Cell {
                detail: format!("from {}", coverage_percent(before)),
                tone,
                ..Cell::text(format!("{sign}{:.2} points", points.abs()))
            };
            figures.push(Figure::new("Lines since the baseline", cell));
        }
        figures
    }

    /// What the user must know of a diff or of a baseline's coverage.
    pub(super) fn change_notice(&self, part: &Part) -> Option<&'static str> {
        let is_baseline = part.role == Role::Baseline && part.content.as_coverage().is_some();
        Some(match (&part.content, self.program.change()) {
            (Content::Patch(_), None) => {
                "is a diff; add line coverage of the changed code to see which new lines are tested"
            }
            (Content::Patch(_), Some(change)) if change.is_misfit => {
                "does not seem to fit the coverage; it must lead from the baseline's version to the current one, as `git diff OLD NEW` does"
            }
            (Content::Patch(patch), Some(change)) if !change.is_matched && !patch.files.is_empty() => {
                "names no file that the coverage has; if it does change code, check that the paths of both end alike"
            }
            _ if !is_baseline => return None,
            (_, None) => "is a baseline, but there is no line coverage to compare with it",
            (_, Some(change)) if !change.is_paired => "has no file in common with the current coverage",
            (_, Some(change)) if !change.has_diff => {
                "is compared without a diff, so every line is taken as unchanged; add the diff if the code has changed"
            }
            _ => return None,
        })
    }

    pub(super) fn line_category(&self, file: FileId, line: u32) -> Option<Category> {
        let hits = self.records(Some(file))?.lines.get(line)?;
        self.program.change()?.category(self.program.baseline_coverage(), file, line, hits)
    }

    /// A word for the gutter, with a clause that explains it as its `full` text.
    pub(super) fn change_mark(&self, file: FileId, line: u32) -> Option<Cell> {
        let lines = self.program.change()?[file].lines.as_ref();
        let (word, clause, tone) = match self.line_category(file, line) {
            Some(Unc) => ("+ untested", "new and untested", Tone::Low),
            Some(Gnc) => ("+ tested", "new and tested", Tone::High),
            Some(Uic) => ("untested", "new and untested: it was not code in the baseline", Tone::Low),
            Some(Gic) => ("gained", "gained: it was not code in the baseline", Tone::High),
            Some(Gbc) => ("gained", "gained: no test ran it in the baseline", Tone::High),
            Some(Lbc) => ("lost", "lost: the tests ran it in the baseline", Tone::Low),
            Some(Ubc) => ("as before", "already untested in the baseline", Tone::Muted),
            _ if lines?.old_line(line).is_none() => ("+", "added", Tone::Muted),
            _ => return None,
        };
        Some(Cell { full: clause.to_owned(), tone, ..Cell::text(word) })
    }
}

fn counts(study: &Study, item: u32) -> Counts {
    study.program.change().map(|change| change[FileId(item)].counts).unwrap_or_default()
}

/// Lists the files that have lines in one of the `wanted` categories.
pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>, wanted: &[Category]) -> Result<Sheet, String> {
    let (change, coverage) = (study.program.change().zip(study.program.coverage()))
        .ok_or("This needs line coverage, and a diff or a baseline's coverage.")?;
    let prefix = common_prefix(&coverage.paths());
    let mut fields = vec![Field::new(("name", "File", ColumnKind::Name), "", move |study, item| {
        let path = study.program.coverage().map_or("", |coverage| coverage.path(FileId(item)));
        Value::Path(path.strip_prefix(&prefix).unwrap_or(path), path)
    })];
    let labels = &LABELS[..if study.program.baseline_coverage().is_some() { LABELS.len() } else { 1 }];
    for &(id, title, help, categories) in labels {
        let count = move |study: &Study, item| counts(study, item).sum(categories);
        fields.push(Field::new((id, title, ColumnKind::Count), help, move |study, item| {
            Value::Count(count(study, item))
        }));
    }
    if change.has_diff && labels.len() == 1 {
        let help = "Added lines that the tests run, of all that are code";
        fields.push(Field::new(("patch", "Patch coverage", ColumnKind::Rate), help, |study, item| {
            Value::Rate(counts(study, item).patch())
        }));
    }
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), LABELS[0].0, |item| Some(Subject::File(FileId(item))));
    let listed: Vec<FileId> = coverage.files().filter(|&file| change[file].counts.sum(wanted) > 0).collect();
    let found = listed.iter().filter(|&&file| search.is_none_or(|search| search.matches(coverage.path(file))));
    // Among equals, the files that lost lines come first.
    let (worse, others): (Vec<u32>, Vec<u32>) =
        found.map(|file| file.0).partition(|&item| counts(study, item).sum(&[Lbc]) > 0);
    sheet.items = sheet.sorted(study, [worse, others].concat());
    let totals =
        labels.iter().map(|label| format!("{} {}", grouped(change.overall.sum(label.3)), label.1.to_lowercase()));
    sheet.caption = match sheet.items.len() {
        _ if listed.is_empty() => "No line of code is new, lost or gained.".to_owned(),
        0 => caption(spec, 0, listed.len(), "file"),
        shown => {
            let totals = totals.collect::<Vec<_>>().join(", ");
            format!("{}. Of all lines, {totals}", caption(spec, shown, listed.len(), "file"))
        }
    };
    Ok(sheet)
}
