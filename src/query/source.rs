//! Some lines of annotated source.

use serde::{Deserialize, Serialize};

use super::listing::{LineState, Listing};
use super::sheet::Subject;
use super::{Question, Study};
use crate::display::numbers::{counted, grouped};
use crate::display::syntax::Token;
use crate::display::text::printable;
use crate::model::{FileId, Target};

/// The rest of a longer line, as minified code has them, is left out.
const MAX_LINE_BYTES: usize = 1_000;
const MAP_STEPS: usize = 250;
const MAX_OUTCOMES: usize = 64;
const MAX_TESTS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceWindow {
    pub target: Target,
    /// The selected line, from 1.
    pub line: Option<u32>,
    /// The rows to word, from 0.
    pub first: usize,
    pub count: usize,
}

/// A branch or a condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub reached: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub number: u32,
    pub state: LineState,
    pub hits: String,
    pub outcomes: Vec<Outcome>,
    pub code: Vec<(Token, String)>,
}

/// All about the selected line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineFacts {
    pub title: String,
    pub outcomes: Vec<Outcome>,
    /// Each with its hits.
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    pub length: usize,
    pub first: usize,
    pub lines: Vec<SourceLine>,
    /// The selected line, or else where the listing should open.
    pub anchor: u32,
    pub previous_miss: Option<u32>,
    pub next_miss: Option<u32>,
    /// The worst state at even steps through the file.
    pub map: Vec<LineState>,
    pub facts: Option<LineFacts>,
    pub has_text: bool,
    pub warning: Option<String>,
}

impl Question for SourceWindow {
    type Answer = Source;
    const KIND: &'static str = "source";

    fn answer(&self, study: &Study) -> Source {
        let Some((path, file, start)) = study.subject(&self.target).and_then(|subject| study.source_of(subject)) else {
            return Source::default();
        };
        let listing = study.listing(path, file);
        let length = listing.states.len();
        let rows = self.first.min(length)..self.first.saturating_add(self.count).min(length);
        let anchor =
            self.line.or(Some(start).filter(|&line| line > 0)).or_else(|| listing.misses().next()).unwrap_or(1);
        // With no line selected yet, the miss at which the listing opens is still to come.
        let passed = self.line.unwrap_or(anchor - 1);
        Source {
            path: path.to_owned(),
            length,
            first: rows.start,
            lines: rows.map(|row| study.source_line(&listing, row as u32 + 1)).collect(),
            anchor,
            previous_miss: listing.misses().take_while(|&line| line < anchor).last(),
            next_miss: listing.misses().find(|&line| line > passed),
            map: listing
                .states
                .chunks(length.div_ceil(MAP_STEPS).max(1))
                .filter_map(|step| step.iter().copied().max())
                .collect(),
            facts: self.line.map(|line| study.line_facts(&listing, line)),
            has_text: listing.has_text(),
            warning: listing.misfit.clone(),
        }
    }
}

impl Study {
    /// The path of the subject's file, that file in the coverage, and the subject's first line. `None` if no line of
    /// the file is known.
    pub(super) fn source_of(&self, subject: Subject) -> Option<(&str, Option<FileId>, u32)> {
        let (path, file, line) = match subject {
            Subject::File(file) => (self.program.coverage()?.path(file), Some(file), 0),
            Subject::Function(entry) => {
                let (path, line) = self.program.location(entry);
                (path, self.program.tested(entry).map(|tested| tested.span.file), line)
            }
            Subject::Folder(_) => return None,
        };
        let has_lines = self.records(file).is_some_and(|records| !records.lines.is_empty());
        (has_lines || self.program.source(path).is_some()).then_some((path, file, line))
    }

    fn source_line(&self, listing: &Listing, number: u32) -> SourceLine {
        let (text, open) = listing.line(number);
        let mut code: Vec<(Token, String)> = Vec::new();
        listing.syntax.lex(&text[..text.floor_char_boundary(MAX_LINE_BYTES)], open, |token, piece| {
            let piece = piece.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            match code.last_mut().filter(|last| last.0 == token) {
                Some(last) => last.1 += &piece,
                None => code.push((token, piece)),
            }
        });
        code.extend((text.len() > MAX_LINE_BYTES).then(|| (Token::Comment, " \u{2026}".to_owned())));
        SourceLine {
            number,
            state: listing.states[number as usize - 1],
            hits: self
                .records(listing.file)
                .and_then(|records| records.lines.get(number))
                .map(grouped)
                .unwrap_or_default(),
            outcomes: self.outcomes(listing, number),
            code,
        }
    }

    fn outcomes(&self, listing: &Listing, line: u32) -> Vec<Outcome> {
        let Some((coverage, records)) = self.program.coverage().zip(self.records(listing.file)) else {
            return Vec::new();
        };
        let strings = &coverage.report.strings;
        let times = |count: u64| if count > 0 { format!("{}\u{d7}", grouped(count)) } else { "never".to_owned() };
        let branches = records.branches.rows_on(line, line, |branch| branch.line).enumerate().map(|(number, row)| {
            let (branch, taken) = (records.branches.keys[row], records.branches.values[row]);
            let name = if branch.label.is_empty() { number.to_string() } else { strings[branch.label].to_owned() };
            let kind = if taken.exception { "Exception branch" } else { "Branch" };
            let result = match (taken.evaluated, taken.count) {
                (false, _) => "never reached".to_owned(),
                (true, 0) => "never taken".to_owned(),
                (true, count) => format!("taken {}", times(count)),
            };
            Outcome { reached: taken.count > 0, text: format!("{kind} {name}: {result}") }
        });
        let conditions = records.conditions.rows_on(line, line, |condition| condition.line).map(|row| {
            let (condition, value) = (records.conditions.keys[row], records.conditions.values[row]);
            let name = if value.expression.is_empty() {
                condition.index.to_string()
            } else {
                strings[value.expression].to_owned()
            };
            Outcome {
                reached: value.hits > 0,
                text: format!("Condition {name}: decisive when {}, {}", condition.sense, times(value.hits)),
            }
        });
        branches.chain(conditions).take(MAX_OUTCOMES).collect()
    }

    fn line_facts(&self, listing: &Listing, line: u32) -> LineFacts {
        let records = self.records(listing.file);
        let title = match records.and_then(|records| records.lines.get(line)) {
            Some(0) => format!("Line {line} was run by no test"),
            Some(hits) => format!("Line {line} ran {}\u{d7} in the tests", grouped(hits)),
            None => format!("Line {line}"),
        };
        let mut tests = Vec::new();
        if let Some((coverage, records)) = self.program.coverage().zip(records) {
            let hit =
                coverage.report.test_names.iter().filter_map(|&name| Some((name, records.tests.get((name, line))?)));
            tests.extend(
                hit.map(|(name, hits)| format!("{} ({}\u{d7})", &coverage.report.strings[name], grouped(hits))),
            );
        }
        if tests.len() > MAX_TESTS {
            let others = tests.split_off(MAX_TESTS).len();
            tests.push(format!("and {}", counted(others, "other")));
        }
        LineFacts { title, outcomes: self.outcomes(listing, line), tests }
    }
}
