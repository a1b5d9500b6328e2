//! Tools write one run in several forms side by side. Adding those up would count it several times.

use super::Opened;
use crate::display::numbers::counted;
use crate::formats::{self, Format};
use crate::model::{Content, Ratio, Totals};
use crate::names::paths::folder_of;

const DIFF: &str = "diff";
const PAGE: &str = "genhtml";
const BUNDLE: &str = "bundle";

/// Whether the format is made from other reports, and is meant to be looked at.
pub fn is_rendering(format: &Format) -> bool {
    [PAGE, BUNDLE].contains(&format.id)
}

/// Removes the reports that repeat others, and says so.
pub fn remove(reports: &mut Vec<(String, Opened)>) -> Option<String> {
    let has_original = |wanted: fn(&Content) -> bool| {
        let mut originals = reports.iter().filter(|(_, opened)| !opened.format.is_some_and(is_rendering));
        originals.any(|(_, opened)| opened.parts.iter().any(|part| wanted(&part.content)))
    };
    let (has_report, has_coverage) =
        (has_original(Content::is_report), has_original(|content| content.as_coverage().is_some()));
    // For each outline of coverage, the format that is kept: the first in the list of formats.
    let outlines: Vec<_> = reports.iter().map(|(_, opened)| outline(opened)).collect();
    let mut kept = rustc_hash::FxHashMap::default();
    for &(outline, rank) in outlines.iter().flatten() {
        kept.entry(outline).and_modify(|best: &mut usize| *best = rank.min(*best)).or_insert(rank);
    }
    let mut outlines = outlines.into_iter();
    let names: Vec<String> = reports.iter().map(|(name, _)| name.clone()).collect();
    let mut removed = Vec::new();
    reports.retain(|(name, opened)| {
        let repeats = match (opened.format.map(|format| format.id), outlines.next().flatten()) {
            (Some(BUNDLE), _) => has_report,
            (Some(PAGE), _) => has_coverage || usual_order(name).is_some_and(|twin| names.binary_search(&twin).is_ok()),
            (_, outline) => outline.is_some_and(|(outline, rank)| kept[&outline] != rank),
        };
        removed.extend(repeats.then(|| name.clone()));
        !repeats
    });
    let (count, first) = (counted(removed.len(), "file"), removed.first()?);
    Some(format!("Left out {count} as another form of the reports that were read, starting with {first}."))
}

/// Removes the diffs that have no report in their folder or below it, and says so. A project keeps patches of its
/// own, which are not the change under review.
pub fn remove_stray_diffs(reports: &mut Vec<(String, Opened)>) -> Option<String> {
    let is_diff = |opened: &Opened| opened.format.is_some_and(|format| format.id == DIFF);
    let others: Vec<String> =
        reports.iter().filter(|report| !is_diff(&report.1)).map(|report| report.0.clone()).collect();
    let mut removed = Vec::new();
    reports.retain(|(name, opened)| {
        let folder = folder_of(name);
        let next = others.get(others.partition_point(|other| other.as_str() < folder));
        let is_stray = is_diff(opened) && !next.is_some_and(|other| other.starts_with(folder));
        removed.extend(is_stray.then(|| name.clone()));
        !is_stray
    });
    let (count, first) = (counted(removed.len(), "diff"), removed.first()?);
    Some(format!("Left out {count} with no report nearby, starting with {first}. Open a diff by itself to use it."))
}

/// genhtml writes each list of functions twice, in two orders. This is the name of the first, given the second.
fn usual_order(page: &str) -> Option<String> {
    let stem = page.strip_suffix(".func-c.html").or_else(|| page.strip_suffix(".func-sort-c.html"))?;
    Some(format!("{stem}.func.html"))
}

/// The numbers of files, of lines and of lines hit, which one run has in any format; and the format's rank.
fn outline(opened: &Opened) -> Option<([u64; 3], usize)> {
    let format = opened.format.filter(|format| !is_rendering(format))?;
    let coverage = opened.parts.first()?.content.as_coverage()?;
    let mut totals = Totals::default();
    coverage.files.iter().for_each(|file| totals += file.totals());
    let Ratio { hit, found } = totals.lines.recorded()?;
    Some(([coverage.files.len() as u64, found, hit], formats::ALL.iter().position(|known| known.id == format.id)?))
}
