//! Callgrind's format, and Cachegrind's subset of it: <https://valgrind.org/docs/manual/cl-format.html>.
//!
//! ```text
//! events: Ir Dr      each is a metric
//! fl=(1) a.c         `(1)` alone means a.c from here on
//! fn=(1) main
//! 16 20 4            line 16 has a self cost of 20 Ir and 4 Dr
//! cfn=(2) fib
//! calls=3 50         three calls, which arrive at line 50
//! +1 400 90          made on line 17, at this inclusive cost
//! ```
//!
//! Valgrind names a function `fib'2` while it is already on the stack. We merge those levels. The first level never
//! nests, so its cost is the function's exact total, even in a cycle.

mod names;

use std::io::BufRead;

use self::names::{Entry, Names};
use super::limits::check_metrics;
use super::tools::number::leading;
use super::tools::{Line, for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Call, EdgeBuilder, Metric, Site, SiteId, Unit, cell};

pub const FORMAT: Format = Format { id: "callgrind", label: "Callgrind", sniff, read };

const MALFORMED: &str = "skipped a malformed record";

fn sniff(head: &[u8]) -> Confidence {
    let has = |start: &[u8]| head_lines(head).any(|line| line.starts_with(start));
    Confidence::certain_if(has(b"events:") && (has(b"fn=") || has(b"# callgrind format")))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader { positions: 1, line_column: Some(0), ..Reader::default() };
    for_each_line(input, |line| reader.line(line, part))?;
    if reader.profile.functions.is_empty() {
        return Err(ReadError::new("no function follows an `events:` line")
            .remedy("Record again, and check that instrumentation and collection are switched on."));
    }
    if reader.awaits_totals || !matches!(reader.next, Next::Own) {
        part.note_partial("The file ends before its totals, so it was probably cut short.");
    }
    // Other producers do not mark recursion, and then the sums count a cost once for each turn.
    if !reader.names.marks_recursion {
        reader.profile.tables.costs.iter_mut().for_each(|costs| costs.total = Vec::new());
    }
    part.add(reader.profile.finish());
    Ok(())
}

/// What the next line of costs describes.
#[derive(Clone, Copy, Default)]
enum Next {
    #[default]
    Own,
    Call(Entry, u64),
    /// A call whose record was malformed.
    Lost,
}

#[derive(Default)]
struct Reader {
    profile: EdgeBuilder,
    names: Names,
    events: Vec<Metric>,
    /// The number of columns before the costs.
    positions: usize,
    line_column: Option<usize>,
    /// The base of relative line numbers.
    line: u64,
    next: Next,
    costs: Vec<f64>,
    last_site: Option<(Site, SiteId)>,
    /// The producer is known to end with `totals:`, or in Cachegrind's case with `summary:`.
    awaits_totals: bool,
    cachegrind: bool,
    has_preamble: bool,
    /// The first line since the last costs that is not of this format. Only at the end can it be program output.
    foreign: Option<u64>,
}

impl Reader {
    #[inline(always)]
    fn line(&mut self, line: Line<'_>, part: &mut PartBuilder) -> Result<(), ReadError> {
        let understood = match line.text {
            [] | [b'#', ..] => true,
            [b'0'..=b'9' | b'+' | b'-' | b'*', ..] => self.events.is_empty() || self.cost_line(line.text, part),
            text => match text.iter().position(|byte| !byte.is_ascii_alphabetic()).map(|at| text.split_at(at)) {
                Some((key, [b'=', value @ ..])) => self.events.is_empty() || self.assignment(key, value)?,
                Some((key, [b':', value @ ..])) => self.header(key, value.trim_ascii_start()).map(|()| true)?,
                _ => self.events.is_empty(),
            },
        };
        if !understood {
            let is_record = line.text.iter().take(6).any(|&byte| byte == b'=') || line.text[0].is_ascii_digit();
            if is_record && self.foreign.is_none() {
                part.skip(line.number, MALFORMED);
            } else {
                self.foreign.get_or_insert(line.number);
            }
        }
        Ok(())
    }

    fn header(&mut self, key: &[u8], value: &[u8]) -> Result<(), ReadError> {
        let words = value.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match key {
            b"positions" => {
                (self.positions, self.line_column) =
                    (words.clone().count(), words.clone().position(|word| word == b"line"));
            }
            b"events" => {
                check_metrics(words.clone().count())?;
                let events: Vec<_> =
                    words.map(|name| Metric::new(String::from_utf8_lossy(name), Unit::Events)).collect();
                if self.events.is_empty() {
                    (self.profile, self.events) = (EdgeBuilder::new(events.clone()), events);
                } else if events != self.events {
                    return Err(ReadError::new("this part counts other events than the first")
                        .remedy("Save each part as a file of its own."));
                }
            }
            b"creator" => self.awaits_totals = value.starts_with(b"callgrind-") || value.starts_with(b"xtree-"),
            // Cachegrind names no creator, and has only `desc` lines before this one.
            b"cmd" if !self.has_preamble => (self.awaits_totals, self.cachegrind) = (true, true),
            b"totals" => self.awaits_totals = false,
            b"summary" => self.awaits_totals &= !self.cachegrind,
            _ => {}
        }
        self.has_preamble |= matches!(key, b"version" | b"creator" | b"pid" | b"positions" | b"events");
        Ok(())
    }

    #[inline(always)]
    fn assignment(&mut self, key: &[u8], value: &[u8]) -> Result<bool, ReadError> {
        if key != b"calls" {
            return self.names.assign(key, value, &mut self.profile);
        }
        let call = self.names.take_callee(&mut self.profile).zip(leading(value.trim_ascii_start()));
        self.next = call.map_or(Next::Lost, |(callee, (count, _))| Next::Call(callee, count));
        Ok(call.is_some())
    }

    #[inline(always)]
    fn cost_line(&mut self, text: &[u8], part: &mut PartBuilder) -> bool {
        let next = std::mem::take(&mut self.next);
        let Some(((), current)) = self.parse_costs(text).zip(self.names.current) else { return false };
        if let Some(foreign) = self.foreign.take() {
            part.skip(foreign, MALFORMED);
        }
        let (function, line) = (current.function, u32::try_from(self.line).unwrap_or(0));
        let tables = &mut self.profile.tables;
        match next {
            Next::Lost => return true,
            Next::Own if self.costs.iter().all(|&cost| cost == 0.0) => return true,
            Next::Own => {
                let site = Site { function, file: self.names.line_file, line };
                let site = (line > 0).then(|| match self.last_site {
                    Some((last, id)) if last == site => id,
                    _ => self.last_site.insert((site, tables.sites.intern(site))).1,
                });
                for (column, cost) in tables.costs.iter_mut().zip(&self.costs) {
                    *cell(&mut column.own, function) += cost;
                    if let Some(site) = site {
                        *cell(&mut column.sites, site) += cost;
                    }
                }
            }
            Next::Call(callee, count) => {
                let line = if self.names.line_file == self.profile.functions[function].file { line } else { 0 };
                let call = tables.calls.intern(Call { caller: function, callee: callee.function, line });
                let calls = cell(&mut tables.call_counts, call);
                *calls = calls.saturating_add(count);
                // Only calls between two re-entries can lie within themselves.
                if !(current.reentered && callee.reentered) {
                    for (column, cost) in tables.costs.iter_mut().zip(&self.costs) {
                        *cell(&mut column.calls, call) += cost;
                    }
                }
            }
        }
        if !current.reentered {
            for (column, cost) in tables.costs.iter_mut().zip(&self.costs) {
                *cell(&mut column.total, function) += cost;
            }
        }
        true
    }

    #[inline(always)]
    fn parse_costs(&mut self, mut text: &[u8]) -> Option<()> {
        self.costs.clear();
        let mut column = 0;
        while let [first, tail @ ..] = text {
            let (value, rest) = match first {
                b'*' | b'.' => (0, tail),
                b'+' | b'-' => number(tail)?,
                _ => number(text)?,
            };
            if column >= self.positions {
                self.costs.push(if *first == b'-' { -(value as f64) } else { value as f64 });
            } else if Some(column) == self.line_column {
                self.line = match first {
                    b'+' | b'*' => self.line.saturating_add(value),
                    b'-' => self.line.saturating_sub(value),
                    _ => value,
                };
            }
            text = rest.trim_ascii_start();
            if !rest.is_empty() && text.len() == rest.len() {
                return None;
            }
            column += 1;
        }
        Some(())
    }
}

#[inline(always)]
fn number(text: &[u8]) -> Option<(u64, &[u8])> {
    let [b'0', b'x', hex @ ..] = text else { return leading(text) };
    let (digits, rest) = hex.split_at(hex.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
    Some((u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?, rest))
}
