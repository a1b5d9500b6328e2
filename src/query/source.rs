//! Some lines of annotated source.

use serde::{Deserialize, Serialize};

use super::change_table::WORSE;
use super::listing::{LineState, Listing};
use super::subject::Subject;
use super::{Question, Study};
use crate::display::Cell;
use crate::display::numbers::{counted, grouped};
use crate::display::syntax::Token;
use crate::display::text::printable;
use crate::model::{FileId, FuncId, Order, RowId, Target};

/// The rest of a longer line, as minified code has them, is left out.
const MAX_LINE_BYTES: usize = 1_000;
const MAP_STEPS: usize = 250;
const MAX_OUTCOMES: usize = 64;
const HOT_SHARE: f64 = 0.01;
const MAX_CALLS: usize = 12;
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
    /// Self and total, as shares of the whole, if the line has a cost.
    pub costs: Option<[Cell; 2]>,
    /// What the change did to the line.
    pub change: Option<Cell>,
    pub code: Vec<(Token, String)>,
}

/// All about the selected line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineFacts {
    pub title: String,
    pub outcomes: Vec<Outcome>,
    /// What the line calls, heaviest first.
    pub calls: Vec<(Option<Target>, String)>,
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
    /// At the same steps, whether a line there is hot.
    pub heat: Vec<bool>,
    pub has_costs: bool,
    pub facts: Option<LineFacts>,
    pub has_text: bool,
    /// Source files are loaded, though perhaps not this one.
    pub has_sources: bool,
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
        let step = length.div_ceil(MAP_STEPS).max(1);
        let mut heat = vec![false; length.div_ceil(step)];
        for (&line, _) in listing
            .costs
            .iter()
            .filter(|(line, cost)| study.scale.share(cost.total) >= HOT_SHARE && **line as usize <= length)
        {
            heat[(line as usize - 1) / step] = true;
        }
        // A function of unknown place, as py-spy has them, opens at its first executing line.
        let start = if start > 0 { start } else { study.first_executing_line(&self.target).unwrap_or(0) };
        let anchor = self
            .line
            .or(Some(start).filter(|&line| line > 0))
            .or_else(|| study.first_worse_line(file?))
            .or_else(|| listing.misses().next())
            .unwrap_or(1);
        // With no line selected yet, the miss at which the listing opens is still to come.
        let passed = self.line.unwrap_or(anchor.saturating_sub(1));
        Source {
            path: path.to_owned(),
            length,
            first: rows.start,
            lines: rows.map(|row| study.source_line(&listing, row as u32 + 1)).collect(),
            anchor,
            previous_miss: listing.misses().take_while(|&line| line < anchor).last(),
            next_miss: listing.misses().find(|&line| line > passed),
            map: listing.states.chunks(step).filter_map(|step| step.iter().copied().max()).collect(),
            heat,
            has_costs: !listing.costs.is_empty(),
            facts: self.line.map(|line| study.line_facts(&listing, line)),
            has_text: listing.has_text(),
            has_sources: study.program.parts.iter().any(|(_, part)| part.content.as_sources().is_some()),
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
            Subject::Block(function, block) => {
                let (flows, file) = (self.program.flows()?, self.program.flow_coverage(function).map(|found| found.0));
                let path = self
                    .program
                    .coverage()
                    .zip(file)
                    .map_or(flows.path(function), |(coverage, file)| coverage.path(file));
                (path, file, *flows.function(function).lines_of(block).first()?)
            }
            Subject::Folder(_) => return None,
        };
        let has_lines = self.records(file).is_some_and(|records| !records.lines.is_empty());
        let has_costs = || !path.is_empty() && !self.listing(path, file).costs.is_empty();
        (has_lines || self.program.source(path).is_some() || has_costs()).then_some((path, file, line))
    }

    fn first_worse_line(&self, file: FileId) -> Option<u32> {
        let is_worse = |&line: &u32| self.line_category(file, line).is_some_and(|category| WORSE.contains(&category));
        self.program.change().and(self.records(Some(file)))?.lines.keys.iter().copied().find(is_worse)
    }

    fn first_executing_line(&self, target: &Target) -> Option<u32> {
        let Subject::Function(entry) = self.subject(target)? else { return None };
        Some(self.program.profile()?.executing_lines()[self.program.profiled(entry)?.index()]?.0)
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
        let share = |cost: f64| {
            let text = if cost == 0.0 { String::new() } else { self.scale.percent(cost) };
            Cell { text, detail: String::new(), full: self.scale.cost_with_unit(cost), ..Cell::cost(cost, self.scale) }
        };
        SourceLine {
            number,
            state: listing.states[number as usize - 1],
            hits: self
                .records(listing.file)
                .and_then(|records| records.lines.get(number))
                .map(grouped)
                .unwrap_or_default(),
            outcomes: self.outcomes(listing, number),
            costs: listing.costs.get(&number).map(|cost| [cost.own, cost.total].map(share)),
            change: listing.file.and_then(|file| self.change_mark(file, number)),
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
        let mut title = match records.and_then(|records| records.lines.get(line)) {
            Some(0) => format!("Line {line} was run by no test"),
            Some(hits) => format!("Line {line} ran {}\u{d7} in the tests", grouped(hits)),
            None => format!("Line {line}"),
        };
        title.extend(
            listing.file.and_then(|file| self.change_mark(file, line)).map(|mark| format!(" \u{b7} {}", mark.full)),
        );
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
        let cost = listing.costs.get(&line);
        title.extend(
            cost.map(|cost| {
                format!(" \u{b7} self {}, total {}", self.scale.cost(cost.own), self.scale.cost(cost.total))
            }),
        );
        let mut calls: Vec<_> = cost.iter().flat_map(|cost| &cost.calls).collect();
        calls.order_by_key(|call| std::cmp::Reverse(call.1.to_bits()));
        let call = |(&callee, &cost): (&FuncId, &f64)| {
            (
                self.target(Subject::Function(callee.into())),
                format!("{} {}", self.program.describe(callee.into()).short, self.scale.percent(cost)),
            )
        };
        LineFacts {
            calls: calls.into_iter().take(MAX_CALLS).map(call).collect(),
            title,
            outcomes: self.outcomes(listing, line),
            tests,
        }
    }
}
