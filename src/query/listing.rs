//! One source file with all that is known about each of its lines.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Study;
use super::line_costs::LineCost;
use crate::analysis::source_fit;
use crate::display::syntax::{OpenDelimiter, Syntax};
use crate::model::{FileCoverage, FileId};

/// Without its text, a listing ends at the last line on record, but a damaged report can name any number.
const MAX_LINES: u32 = 5_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LineState {
    /// Not code, or not recorded.
    #[default]
    Unknown,
    Hit,
    /// It ran, but not each of its branches or conditions.
    Partial,
    Missed,
}

pub struct Listing {
    pub path: String,
    pub file: Option<FileId>,
    pub syntax: Syntax,
    text: Option<Arc<str>>,
    /// By line from 0: where it starts in `text`, and what is open there.
    starts: Vec<(usize, OpenDelimiter)>,
    /// By line from 0. Its length is that of the listing.
    pub states: Vec<LineState>,
    /// By line from 1.
    pub costs: BTreeMap<u32, LineCost>,
    /// Why the text may be of another version than the figures.
    pub misfit: Option<String>,
}

impl Study {
    /// The last listing is kept, so that scrolling costs only the lines in sight.
    pub(super) fn listing(&self, path: &str, file: Option<FileId>) -> Rc<Listing> {
        let mut kept = self.listing.borrow_mut();
        let same = kept.take().filter(|listing| listing.path == path && listing.file == file);
        kept.insert(same.unwrap_or_else(|| Rc::new(Listing::new(self, path, file)))).clone()
    }

    pub(super) fn records(&self, file: Option<FileId>) -> Option<&FileCoverage> {
        Some(&self.program.coverage()?.report[file?])
    }
}

impl Listing {
    fn new(study: &Study, path: &str, file: Option<FileId>) -> Self {
        let (text, syntax, records) = (study.program.source(path), Syntax::of(path), study.records(file));
        let mut starts = Vec::new();
        let (mut offset, mut open) = (0, None);
        for line in text.iter().flat_map(|text| text.split_inclusive('\n')) {
            starts.push((offset, open));
            (offset, open) = (offset + line.len(), syntax.lex(line.trim_end(), open, |_, _| {}));
        }
        let costs = study.line_costs(path);
        let last_recorded =
            records.and_then(|records| records.lines.keys.last()).max(costs.keys().last()).copied().unwrap_or(0);
        let mut states = vec![LineState::Unknown; starts.len().max(last_recorded.min(MAX_LINES) as usize)];
        let mut mark = |line: u32, state: LineState| {
            line.checked_sub(1)
                .and_then(|at| states.get_mut(at as usize))
                .into_iter()
                .for_each(|known| *known = state.max(*known));
        };
        if let Some(records) = records {
            records
                .lines
                .iter()
                .for_each(|(line, hits)| mark(line, if hits > 0 { LineState::Hit } else { LineState::Missed }));
            records
                .branches
                .iter()
                .filter(|(_, taken)| taken.count == 0)
                .for_each(|(branch, _)| mark(branch.line, LineState::Partial));
            records
                .conditions
                .iter()
                .filter(|(_, value)| value.hits == 0)
                .for_each(|(condition, _)| mark(condition.line, LineState::Partial));
        }
        let misfit = records.zip(text.as_deref()).and_then(|(records, text)| source_fit::misfit(records, text));
        Self { path: path.to_owned(), file, syntax, text, starts, states, costs, misfit }
    }

    pub fn has_text(&self) -> bool {
        self.text.is_some()
    }

    /// The text of a line, counted from 1, and what is open at its start.
    pub fn line(&self, number: u32) -> (&str, OpenDelimiter) {
        let found = self.text.as_deref().zip(number.checked_sub(1).and_then(|at| self.starts.get(at as usize)));
        found.map_or(("", None), |(text, &(start, open))| (text[start..].lines().next().unwrap_or_default(), open))
    }

    /// The first line of each run of missed lines, and each partial line.
    pub fn misses(&self) -> impl Iterator<Item = u32> {
        let recorded = (1..).zip(self.states.iter().copied()).filter(|line| line.1 != LineState::Unknown);
        let with_previous = recorded
            .scan(LineState::Hit, |previous, (line, state)| Some((line, state, std::mem::replace(previous, state))));
        with_previous
            .filter(|&(_, state, previous)| {
                state == LineState::Partial || state == LineState::Missed && previous != LineState::Missed
            })
            .map(|line| line.0)
    }
}
