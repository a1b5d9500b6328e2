//! Racket's text report: <https://docs.racket-lang.org/profile/#(part._.Textual_.Rendering)>.
//!
//! ```text
//!                            main [1]     100.0%    a caller, with its share of this function's total
//!  [2] 72(29.2%) 40(16.2%)  eval calc.rkt:6:2       index, total ms, self ms, name, source
//!                            reverse [3]   44.4%    a callee, likewise
//! ------------------------------------------------
//! ```
//!
//! Only the index identifies a function. Each call is listed at both ends, and under recursion the two listings
//! differ. Pasted reports lose their line breaks, so we read words and never lines. Each report in a log is a part.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::Graph;
use super::block::{Block, amount, neighbours};
use super::split_source;
use crate::formats::limits::{MAX_LINE_BYTES, checked_name, too_long};
use crate::formats::tools::for_each_line;
use crate::formats::tools::number::integer;
use crate::formats::{Confidence, Format, PartBuilder, ReadError};
use crate::model::CallShares;
use crate::names::paths::complete_cut_paths;

pub const FORMAT: Format = Format { id: "racket", label: "Racket profile report", sniff, read };

const OPENING: [&str; 4] = ["Total", "cpu", "time", "observed:"];
/// The table's rules are longer than this, and the line under the title is shorter.
const SHORTEST_RULE: usize = 30;

fn sniff(head: &[u8]) -> Confidence {
    let opens_report = |at: usize| {
        let text = String::from_utf8_lossy(&head[at..head.len().min(at + 80)]);
        let mut words = text.split_whitespace();
        words.by_ref().take(OPENING.len()).eq(OPENING) && words.next().and_then(total_time).is_some()
    };
    Confidence::certain_if(memchr::memmem::find_iter(head, b"Total").any(opens_report))
}

fn total_time(word: &str) -> Option<f64> {
    amount(word.strip_suffix("ms")?)
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader =
        Reader { part, report: None, pending: String::new(), matched: 0, line: 0, reports: 0, empty: None };
    for_each_line(input, |line| {
        reader.line = line.number;
        crate::model::name_text(line.text).split_whitespace().try_for_each(|word| reader.take(word))
    })?;
    reader.close_report()?;
    if reader.reports > 1 {
        reader.part.note(format!("The file holds {} reports, which are added up.", reader.reports));
    }
    let missing =
        || ReadError::new("no line says `Total cpu time observed:`").remedy("Copy the report from its title on.");
    if reader.part.is_empty() { Err(reader.empty.unwrap_or_else(missing)) } else { Ok(()) }
}

#[derive(Default)]
struct Report {
    line: u64,
    /// In milliseconds.
    total: f64,
    samples: Option<u64>,
    /// How many blocks the header announces, which it does if it hides some.
    announced: Option<usize>,
    rules: usize,
    blocks: Vec<Block>,
    damaged: bool,
}

struct Reader<'a> {
    part: &'a mut PartBuilder,
    report: Option<Report>,
    /// The report's words since its last rule, each followed by a space.
    pending: String,
    /// How many words of `OPENING` were just read.
    matched: usize,
    line: u64,
    reports: usize,
    /// What to say if no report has a function.
    empty: Option<ReadError>,
}

impl Reader<'_> {
    fn take(&mut self, word: &str) -> Result<(), ReadError> {
        if self.matched == OPENING.len()
            && let Some(total) = total_time(word)
        {
            self.close_report()?;
            self.report = Some(Report { line: self.line, total, ..Report::default() });
        }
        self.matched =
            if OPENING.get(self.matched) == Some(&word) { self.matched + 1 } else { usize::from(word == OPENING[0]) };
        let Some(report) = &mut self.report else { return Ok(()) };
        if word.len() >= SHORTEST_RULE && word.bytes().all(|byte| byte == b'-' || byte == b'=') {
            let in_table = report.add_section(&self.pending);
            self.pending.clear();
            return if in_table { Ok(()) } else { self.close_report() };
        }
        self.pending.extend([word, " "]);
        match self.pending.len() > MAX_LINE_BYTES {
            true if report.blocks.is_empty() => Err(too_long("the report's header", MAX_LINE_BYTES)),
            // So much text without a rule is the output that follows the report.
            true => self.close_report(),
            false => Ok(()),
        }
    }

    fn close_report(&mut self) -> Result<(), ReadError> {
        let Some(mut report) = self.report.take() else { return Ok(()) };
        // A block without its closing rule may have lost the end of its name.
        let rest = std::mem::take(&mut self.pending);
        let words: Vec<&str> = rest.split_whitespace().collect();
        report.damaged |= Block::parse(&words).is_some() || !neighbours(&words).is_empty();
        if !report.blocks.is_empty() {
            self.reports += 1;
            return report.finish(self.part);
        }
        let error = if report.total > 0.0 && (report.damaged || report.rules < 2) {
            self.part.skip(report.line, "skipped a report that is cut short before its first function");
            ReadError::new("the report is cut short before its first function").remedy("Copy all of its table.")
        } else {
            ReadError::new("the report lists no function")
                .remedy("Profile a longer run, or sample more often (#:delay).")
        };
        self.empty = Some(error.on_line(report.line));
        Ok(())
    }
}

impl Report {
    /// Takes the text before a rule. False if it is no longer the report's.
    fn add_section(&mut self, text: &str) -> bool {
        let words: Vec<&str> = text.split_whitespace().collect();
        self.rules += 1;
        match Block::parse(&words) {
            Some(block) => self.blocks.push(block),
            None if self.rules == 1 => self.read_header(&words),
            None if !neighbours(&words).is_empty() => self.damaged = true,
            // The column headings come between the first two rules.
            None => return self.rules == 2 || words.is_empty(),
        }
        true
    }

    fn read_header(&mut self, words: &[&str]) {
        let number = |word: &str| integer::<usize>(word.as_bytes());
        for four in words.windows(4) {
            match *four {
                ["samples", "taken:", samples, _] => self.samples = integer(samples.as_bytes()),
                [hidden, "of", all, "hidden)"] => {
                    self.announced = number(all).zip(number(hidden)).and_then(|(all, hidden)| all.checked_sub(hidden));
                }
                _ => {}
            }
        }
    }

    /// The name of each function by index: from a line that lists it, or else from its own block.
    fn names(&self) -> FxHashMap<u32, &str> {
        let listed = self.blocks.iter().flat_map(|block| block.callers.iter().chain(block.callees.iter().skip(1)));
        let mut names: FxHashMap<u32, &str> = listed.map(|line| (line.index, line.name.as_str())).collect();
        for leaf in self.blocks.iter().filter(|block| block.callees.is_empty()) {
            names.entry(leaf.index).or_insert_with(|| leaf.name_and_source(None, None).0);
        }
        names
    }

    fn finish<'a>(&'a self, part: &mut PartBuilder) -> Result<(), ReadError> {
        let names = self.names();
        let mut graph = Graph::new(self.total, self.samples);
        let mut functions = FxHashMap::default();
        let mut incomplete = self.damaged;
        let split = |block: &'a Block| {
            let first_callee = block.callees.first().and_then(|callee| names.get(&callee.index));
            let (name, source) = block.name_and_source(names.get(&block.index).copied(), first_callee.copied());
            (name, split_source(source))
        };
        let labels: Vec<_> = self.blocks.iter().map(split).collect();
        let completions = complete_cut_paths(labels.iter().map(|(_, source)| source.0));
        for (block, (name, (file, line, column))) in self.blocks.iter().zip(labels) {
            checked_name(block.label.as_bytes()).map_err(|error| error.on_line(self.line))?;
            let source = (*completions.get(file).unwrap_or(&file), line, column);
            let add = || graph.add_function(name, source, Some(block.index), block.own, block.total);
            functions.entry(block.index).or_insert_with(add);
        }
        for block in &self.blocks {
            let this = functions[&block.index];
            for (lines, are_callers) in [(&block.callers, true), (&block.callees, false)] {
                for line in lines {
                    let cost = line.share * block.total;
                    match functions.get(&line.index) {
                        Some(&caller) if are_callers => {
                            graph.add_call(caller, this, cost, CallShares { of_callee: cost, of_caller: 0.0 });
                        }
                        Some(&callee) => {
                            graph.add_call(this, callee, cost, CallShares { of_callee: 0.0, of_caller: cost })
                        }
                        None => incomplete = true,
                    }
                }
            }
        }
        let expected = self.announced.or_else(|| functions.keys().max().map(|&last| last as usize));
        if incomplete || expected != Some(functions.len()) {
            part.skip(self.line, "the report that starts here lacks some functions, so it was probably cut short");
        }
        part.add(graph.0.finish());
        Ok(())
    }
}
