//! The report of GNU and BSD gprof: <https://sourceware.org/binutils/docs/gprof/Output.html>.
//!
//! ```text
//! index % time  self  children  called  name
//!               0.16    1.77     1/1        start [1]     a caller
//! [2]    100.0  0.16    1.77     1      main [2]          the function
//!               1.77    0.00     1/1        parse [3]     a callee
//! -----------------------------------------------
//! ```
//!
//! Only self times are measured: gprof spreads them over callers by the number of calls. The flat profile adds
//! what the call graph leaves out, as it does under `-l` or `-qNAME`.

use std::io::BufRead;

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::checked_name;
use super::tools::number::{decimal, integer, leading};
use super::tools::text::{contains, split_first, split_last_word};
use super::tools::{for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Call, EdgeBuilder, FuncId, Function, Metric, StrId, Unit, cell};

pub const FORMAT: Format = Format { id: "gprof", label: "gprof", sniff, read };

/// The profiler's own functions, which gprof keeps out of the call graph on purpose.
const OWN_OVERHEAD: [&str; 5] = ["mcount", "moncount", "mcount_internal", "gprof_mcount", "mcleanup"];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Prose,
    Flat,
    Graph,
}

fn heading(line: &[u8]) -> Option<Section> {
    if line.starts_with(b"index") && contains(line, "time") && contains(line, " self ") && contains(line, " called") {
        return Some(Section::Graph);
    }
    (line.starts_with(b"time ") && contains(line, " seconds ") && contains(line, " calls ")).then_some(Section::Flat)
}

fn sniff(head: &[u8]) -> Confidence {
    Confidence::certain_if(head_lines(head).any(|line| heading(line).is_some()))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut flat, mut graph) = (Table::new(), Table::new());
    let (mut section, mut period, mut idle, mut awaits_graph) = (Section::Prose, None, false, false);
    for_each_line(input, |line| {
        let text = checked_name(line.text.trim_ascii_start())?;
        let is_row = matches!(text, [b'0'..=b'9' | b'[', ..]);
        awaits_graph |=
            text.starts_with(b"Call graph") || !line.terminated && !text.is_empty() && b"Call graph".starts_with(text);
        if let Some(next) = heading(text) {
            section = next;
            if next == Section::Graph {
                graph.close_report();
                awaits_graph = false;
            }
        } else if text == b"no time accumulated" {
            idle = true;
        } else if let Some(rest) = text.strip_prefix(b"Each sample counts as ") {
            period = take_seconds(&mut { rest }).filter(|&period| period > 0.0);
        } else if section == Section::Graph && text.starts_with(b"-----") {
            (graph.block, graph.in_block) = (None, false);
        } else if text.starts_with(b"Index by function name")
            || text.starts_with(b"This table describes")
            || (section == Section::Flat && !is_row && !text.is_empty())
        {
            section = Section::Prose;
        } else if section != Section::Prose && is_row {
            let row = if section == Section::Flat { flat.flat_row(text) } else { graph.graph_row(text) };
            if row.is_none() {
                part.skip(line.number, "skipped a malformed row");
            } else if !line.terminated && section == Section::Flat {
                part.skip(line.number, "the last row has no line break, so the file may have been cut short");
            }
        }
        Ok(())
    })?;
    graph.close_report();
    if graph.in_block || graph.incomplete || awaits_graph {
        part.note_partial("The call graph lacks some of its entries, so the file was probably cut short.");
    }
    let mut table = if graph.profile.functions.is_empty() { flat } else { graph.completed_by(&flat) };
    if table.profile.functions.is_empty() && !idle {
        return Err(ReadError::new("the report lists no function")
            .remedy("Compile and link with `-pg`, let the program exit normally, and run gprof again."));
    }
    if table.profile.tables.costs[0].total.is_empty() && !idle {
        part.note("The report has no call graph, so each function's total is its self time.");
    }
    let whole: f64 = table.profile.tables.costs[0].own.iter().sum();
    if whole == 0.0 {
        part.note("The run was too short for gprof to sample any time.");
    }
    table.profile.sample_count = period.map(|period| (whole / period).round() as u64);
    part.add(table.profile.finish());
    Ok(())
}

#[derive(Default)]
struct Table {
    profile: EdgeBuilder,
    /// By index: the function, and whether its own entry is yet to come.
    indexed: FxHashMap<u64, (FuncId, bool)>,
    /// How many functions have each name. Static functions can share one.
    namesakes: Vec<u32>,
    /// The names that have an entry of their own.
    entered: FxHashSet<StrId>,
    /// The function whose callees follow.
    block: Option<FuncId>,
    in_block: bool,
    incomplete: bool,
}

impl Table {
    fn new() -> Self {
        Self { profile: EdgeBuilder::new(vec![Metric::new("cpu", Unit::Nanoseconds)]), ..Self::default() }
    }

    /// Reports in one file add up, but each has its own indices.
    fn close_report(&mut self) {
        self.incomplete |= self.indexed.drain().any(|(_, (_, awaited))| awaited);
        self.namesakes.clear();
    }

    /// Adds the time of the flat profile's functions that have no entry of their own in this call graph.
    fn completed_by(mut self, flat: &Self) -> Self {
        for ((_, listed), &own) in flat.profile.functions.iter().zip(&flat.profile.tables.costs[0].own) {
            let name = &flat.profile.strings[listed.symbol];
            let symbol = self.profile.strings.intern(name);
            if own > 0.0 && !self.entered.contains(&symbol) && !OWN_OVERHEAD.contains(&name.trim_start_matches('_')) {
                let function = self.profile.functions.intern(Function { symbol, ..*listed });
                let costs = &mut self.profile.tables.costs[0];
                *cell(&mut costs.own, function) += own;
                *cell(&mut costs.total, function) += own;
            }
        }
        self
    }

    fn new_function(&mut self, name: &[u8]) -> FuncId {
        let cycle = memchr::memmem::rfind(name, b" <cycle ").filter(|_| name.ends_with(b">"));
        let symbol = self.profile.strings.intern_bytes(name[..cycle.unwrap_or(name.len())].trim_ascii());
        let namesakes = cell(&mut self.namesakes, symbol);
        *namesakes += 1;
        self.profile.functions.intern(Function { symbol, variant: *namesakes - 1, ..Function::default() })
    }

    fn add_entries(&mut self, function: FuncId, count: Option<u64>) {
        if let Some(count) = count {
            let entries = cell(&mut self.profile.tables.entry_counts, function);
            *entries = entries.saturating_add(count);
        }
    }

    /// `percent cumulative self [calls self/call total/call] name`
    fn flat_row(&mut self, mut text: &[u8]) -> Option<()> {
        let [_, _, own] = [take_seconds(&mut text)?, take_seconds(&mut text)?, take_seconds(&mut text)?];
        let count = take_count(&mut text);
        while take_seconds(&mut text).is_some() {}
        let function = self.new_function(split_index(text).map_or(text, |(name, ..)| name));
        *cell(&mut self.profile.tables.costs[0].own, function) += own;
        self.add_entries(function, count);
        Some(())
    }

    /// `[index] percent self children [called] name [index]`, or for an arc `[self children] called name [index]`
    fn graph_row(&mut self, mut text: &[u8]) -> Option<()> {
        self.in_block = true;
        let primary = text.starts_with(b"[");
        if primary {
            self.block = None;
            // From index 10000 on, the column is too narrow for the closing bracket.
            text = split_first(text, b' ')?.1.trim_ascii_start();
            take_seconds(&mut text)?;
        }
        let times = take_seconds(&mut text).and_then(|own| Some((own, own + take_seconds(&mut text)?)));
        let count = take_count(&mut text);
        let (name, index, printed) = split_index(text)?;
        // A cycle repeats the times of its members, and a caller's line repeats a callee's line in another entry.
        if name.starts_with(b"<cycle ") || (!primary && self.block.is_none()) {
            return Some(());
        }
        let known = self.indexed.get(&index).copied();
        let (function, awaited) = known.unwrap_or_else(|| (self.new_function(name), printed));
        self.indexed.insert(index, (function, awaited && !primary));
        let tables = &mut self.profile.tables;
        if let Some(caller) = self.block {
            let call = tables.calls.intern(Call { caller, callee: function, line: 0 });
            *cell(&mut tables.costs[0].calls, call) += times.map_or(0.0, |(_, total)| total);
            let calls = cell(&mut tables.call_counts, call);
            *calls = calls.saturating_add(count?);
        } else {
            let (own, total) = times?;
            *cell(&mut tables.costs[0].own, function) += own;
            *cell(&mut tables.costs[0].total, function) += total;
            self.add_entries(function, count);
            self.entered.insert(self.profile.functions[function].symbol);
            self.block = Some(function);
        }
        Some(())
    }
}

/// Takes a number with a decimal point from the front, and gives it in nanoseconds.
fn take_seconds(text: &mut &[u8]) -> Option<f64> {
    let (word, rest) = split_first(text, b' ').filter(|(word, _)| word.contains(&b'.'))?;
    let seconds = decimal(word).filter(|seconds| (0.0..1e12).contains(seconds))?;
    *text = rest.trim_ascii_start();
    Some((seconds * 1e9).round())
}

/// Takes `calls`, `calls+recursive` or `calls/all` from the front.
fn take_count(text: &mut &[u8]) -> Option<u64> {
    let (word, rest) = split_first(text, b' ')?;
    let count = match leading(word)? {
        (count, [] | [b'/', ..]) => count,
        (count, [b'+', recursive @ ..]) => count.saturating_add(integer(recursive)?),
        _ => return None,
    };
    *text = rest.trim_ascii_start();
    Some(count)
}

/// `name [index]`, or `name (index)` for a function whose entry is not printed.
fn split_index(text: &[u8]) -> Option<(&[u8], u64, bool)> {
    match split_last_word(text)? {
        (name, [b'[', index @ .., b']']) => Some((name, integer(index)?, true)),
        (name, [b'(', index @ .., b')']) => Some((name, integer(index)?, false)),
        _ => None,
    }
}
