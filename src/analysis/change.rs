//! What became of each line since the baseline, in the twelve categories of lcov's differential coverage.

use std::ops::Index;

use super::coverage_index::{CoverageIndex, Span};
use super::patched::locate;
use crate::model::{FileId, FilePatch, LineMap, Ratio, RowId, Tally};
use crate::names::paths::{Found, SuffixIndex};

/// The first letter is for now: gained, covered, lost, uncovered, excluded or deleted. The others are for before:
/// baseline code (covered or uncovered, if it is gone), included code that was none, or new code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Unc,
    Gnc,
    Uic,
    Gic,
    Ubc,
    Gbc,
    Lbc,
    Cbc,
    Eub,
    Ecb,
    Dub,
    Dcb,
}

use Category::*;

/// In the order of [`Category`].
pub const CODES: [&str; 12] = ["UNC", "GNC", "UIC", "GIC", "UBC", "GBC", "LBC", "CBC", "EUB", "ECB", "DUB", "DCB"];

/// Lines by [`Category`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub [u64; 12]);

impl Counts {
    pub fn sum(&self, categories: &[Category]) -> u64 {
        categories.iter().map(|&category| self.0[category as usize]).sum()
    }

    /// The added lines that are code.
    pub fn patch(&self) -> Ratio {
        Ratio { hit: self.sum(&[Gnc]), found: self.sum(&[Gnc, Unc]) }
    }

    /// Lines that are code in only one version. A diff that fits the reports leaves few.
    fn strays(&self) -> u64 {
        self.sum(&[Uic, Gic, Eub, Ecb])
    }
}

/// The two versions of a file.
#[derive(Clone, Copy)]
struct Versions<'a> {
    /// `None` without a baseline.
    before: Option<&'a Tally<u32>>,
    now: &'a Tally<u32>,
    lines: &'a LineMap,
}

impl Versions<'_> {
    fn category(self, line: u32, hits: u64) -> Option<Category> {
        let [missed, hit] = match self.lines.old_line(line) {
            None => [Unc, Gnc],
            Some(old) => match self.before?.get(old) {
                None => [Uic, Gic],
                Some(0) => [Ubc, Gbc],
                Some(_) => [Lbc, Cbc],
            },
        };
        Some(if hits > 0 { hit } else { missed })
    }

    fn count(self) -> Counts {
        let mut counts = Counts::default();
        for category in self.now.iter().filter_map(|(line, hits)| self.category(line, hits)) {
            counts.0[category as usize] += 1;
        }
        let forwards = self.lines.reversed();
        for (line, hits) in self.before.into_iter().flat_map(Tally::iter) {
            let [missed, hit] = match forwards.old_line(line) {
                None => [Dub, Dcb],
                Some(new) if self.now.get(new).is_none() => [Eub, Ecb],
                Some(_) => continue,
            };
            counts.0[if hits > 0 { hit } else { missed } as usize] += 1;
        }
        counts
    }
}

#[derive(Clone, Default)]
pub struct FileChange {
    /// The same file in the baseline.
    before: Option<FileId>,
    /// `None` if the diff does not name the file.
    pub lines: Option<LineMap>,
    pub counts: Counts,
}

pub struct Change {
    /// By file of the current coverage.
    files: Vec<FileChange>,
    /// With the files that only the baseline has.
    pub overall: Counts,
    pub has_diff: bool,
    /// Whether the diff names any file of either report.
    pub is_matched: bool,
    /// Whether some file of the baseline is among the current ones.
    pub is_paired: bool,
    /// The reports fit the diff better backwards, or without it.
    pub is_misfit: bool,
}

impl Index<FileId> for Change {
    type Output = FileChange;

    fn index(&self, file: FileId) -> &FileChange {
        &self.files[file.index()]
    }
}

impl Change {
    pub fn new(current: &CoverageIndex, baseline: Option<&CoverageIndex>, diff: Option<&[FilePatch]>) -> Self {
        let (entries, ours, theirs) =
            (diff.unwrap_or_default(), current.paths(), baseline.map_or(Vec::new(), CoverageIndex::paths));
        let (now, before) = (locate(entries, |file| &file.new, &ours), locate(entries, |file| &file.old, &theirs));
        let mut files = vec![FileChange::default(); ours.len()];
        // By file of the baseline: what the diff does to it, and whether a current file continues it.
        let mut fates: Vec<(Option<&LineMap>, bool)> = vec![(None, false); theirs.len()];
        for (entry, (&now, &before)) in entries.iter().zip(now.iter().zip(&before)) {
            if let Some(at) = now {
                (files[at].lines, files[at].before) = (Some(entry.lines.clone()), before.map(FileId::from_index));
            }
            if let Some(at) = before {
                fates[at] = (Some(&entry.lines), now.is_some());
            }
        }
        let namesakes =
            if theirs.is_empty() { Vec::new() } else { SuffixIndex::new(ours.iter().copied()).find_all(&theirs) };
        for (at, found) in namesakes.into_iter().enumerate() {
            if let (Found::One(now), None) = (found, fates[at].0)
                && files[now].before.is_none()
            {
                (files[now].before, fates[at].1) = (Some(FileId::from_index(at)), true);
            }
        }

        let (unchanged, nothing) = (LineMap::unchanged(), Tally::default());
        let mut overall = Counts::default();
        let mut add = |counts: Counts| overall.0.iter_mut().zip(counts.0).for_each(|(sum, count)| *sum += count);
        // Of the files in the diff: the stray lines as it is, backwards, and without it.
        let mut strays = [0; 3];
        for (file, records) in files.iter_mut().zip(&current.report.files) {
            let before = baseline.map(|baseline| file.before.map_or(&nothing, |file| &baseline.report[file].lines));
            let count = |lines| Versions { before, now: &records.lines, lines }.count();
            let counts = count(file.lines.as_ref().unwrap_or(&unchanged));
            let backwards = file.lines.as_ref().filter(|_| file.before.is_some()).map(LineMap::reversed);
            if let Some(backwards) = &backwards {
                let trials = [counts, count(backwards), count(&unchanged)];
                strays = [0, 1, 2].map(|trial| strays[trial] + trials[trial].strays());
            }
            file.counts = counts;
            add(counts);
        }
        for (records, fate) in baseline.iter().flat_map(|baseline| &baseline.report.files).zip(&fates) {
            if let (lines, false) = fate {
                add(Versions { before: Some(&records.lines), now: &nothing, lines: lines.unwrap_or(&unchanged) }
                    .count());
            }
        }
        let mut survivors = locate(entries, |file| &file.old, &ours).into_iter().zip(&now);
        let has_ghost = survivors.any(|(old, new)| new.is_none() && old.is_some_and(|at| files[at].lines.is_none()));
        Self {
            overall,
            has_diff: diff.is_some(),
            is_matched: now.iter().chain(&before).any(Option::is_some),
            is_paired: fates.iter().any(|fate| fate.1),
            is_misfit: has_ghost || 2 * strays[1].min(strays[2]) < strays[0],
            files,
        }
    }

    /// Of a line that the current coverage has with these hits. Without a baseline, only added lines have one.
    pub fn category(&self, baseline: Option<&CoverageIndex>, file: FileId, line: u32, hits: u64) -> Option<Category> {
        let (file, unchanged, nothing) = (&self[file], LineMap::unchanged(), Tally::default());
        let before = baseline.map(|baseline| file.before.map_or(&nothing, |file| &baseline.report[file].lines));
        Versions { before, now: &nothing, lines: file.lines.as_ref().unwrap_or(&unchanged) }.category(line, hits)
    }

    /// "new" for a function whose first line and most of whose lines were added, and "changed" for any other edit.
    pub fn novelty(&self, current: &CoverageIndex, Span { file, first, last }: Span) -> Option<&'static str> {
        let lines = self[file].lines.as_ref().filter(|_| first > 0)?;
        // A span may reach to the next function, and so over the comment that was added above that.
        let recorded = &current.report[file].lines;
        let last = recorded.keys[recorded.rows_on(first, last, |&line| line)].last().copied().unwrap_or(first);
        let (length, kept) = (last - first + 1, lines.kept_among(first, last));
        match (lines.old_line(first), lines.old_line(last)) {
            (None, _) if kept < length - kept => Some("new"),
            (Some(from), Some(to)) if kept == length && to - from == last - first => None,
            _ => Some("changed"),
        }
    }
}
