//! The text of `perf script`: <https://man7.org/linux/man-pages/man1/perf-script.1.html>.
//!
//! ```text
//! app 41/42 [003] 617.247701: 5025125 cpu-clock:     command, ids, CPU, seconds, period, event
//!         11b3 fib+0x12 (/opt/app)                   frames, from the leaf
//!   fib.c:20                                         with `-F +srcline`
//!         1374 main+0x84 (/opt/app)
//! ```
//!
//! Without call graphs, a sample's one frame follows its event on the same line. Each event is a metric of its own.

mod frames;
mod header;

use std::io::BufRead;

use self::frames::{Detail, Frames, split_address};
use self::header::Header;
use super::limits::{check_depth, check_metrics, checked_name};
use super::tools::text::contains;
use super::tools::{Line, for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{FrameId, Metric, StackBuilder, StackId, StrId, Unit};

pub const FORMAT: Format = Format { id: "perf", label: "perf script", sniff, read };

const LOST: &str = "perf lost samples while it recorded";
const CUT: &str = "a line is incomplete, so the file was probably cut short";

fn sniff(head: &[u8]) -> Confidence {
    let lines = head_lines(head).filter(|line| !line.starts_with(b"#"));
    let opens_sample = |(line, next): (&[u8], &[u8])| {
        Header::parse(line).is_some_and(|header| {
            let is_frame = |text: &[u8]| split_address(text).is_some() && (header.is_full() || text.ends_with(b")"));
            header.frame.is_some_and(is_frame) || (is_frame(next) && Header::parse(next).is_none())
        })
    };
    let only_comments = lines.clone().next().is_none();
    if lines.clone().zip(lines.clone().skip(1).chain([&b""[..]])).any(opens_sample)
        || (only_comments && contains(head, "# perf version"))
    {
        return Confidence::Certain;
    }
    // Tracepoints without call graphs have no frames at all.
    Confidence::likely_if(lines.take(1).filter_map(Header::parse).any(|header| header.is_full()))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    for_each_line(input, |line| reader.line(line, part))?;
    if reader.lacks_outer_frames() {
        part.note_partial("The last call chain stops early, so the file was probably cut short.");
    }
    reader.close_sample();
    let Reader { mut profile, frames, samples, .. } = reader;
    if samples == 0 {
        return Err(ReadError::new("there are no samples")
            .remedy("Record a longer run with `perf record -g`, and save the output of `perf script`."));
    }
    // The samples of one event say nothing of another's noise.
    profile.sample_count = (profile.tables.costs.len() == 1).then_some(samples);
    frames.finish(&mut profile);
    part.add(profile.finish());
    Ok(())
}

/// The lines that `-F +insn`, `+iregs` and `+srccode` put behind a call chain.
fn is_extra_field(line: &[u8]) -> bool {
    ["ilen:", "insn:", "ABI:", "|"].iter().any(|start| line.trim_ascii_start().starts_with(start.as_bytes()))
}

struct OpenSample {
    thread: StrId,
    metric: usize,
    cost: f64,
    time: Option<f64>,
    /// The frame stood in the header. A call chain, if one follows, replaces it.
    framed: bool,
}

#[derive(Default)]
struct Reader {
    profile: StackBuilder,
    frames: Frames,
    open: Option<OpenSample>,
    /// The open sample's frames, from the leaf.
    chain: Vec<FrameId>,
    /// The last sample's frames from the root, each with the stack that ends in it.
    previous: Vec<(FrameId, StackId)>,
    /// By metric: the event, and whether it has periods.
    events: Vec<(Vec<u8>, bool)>,
    label: Vec<u8>,
    samples: u64,
    /// The first line since the last sample that is not perf's. Only at the end can it be program output.
    foreign: Option<u64>,
}

impl Reader {
    #[inline]
    fn line(&mut self, line: Line<'_>, part: &mut PartBuilder) -> Result<(), ReadError> {
        match line.text {
            [] => self.close_sample(),
            [b'\t' | b' ', ..] if self.open.is_some() => match self.frames.known(line.text) {
                Some(detail) => self.add_detail(detail)?,
                None => self.new_line(line, part)?,
            },
            _ => self.new_line(line, part)?,
        }
        Ok(())
    }

    fn new_line(&mut self, line: Line<'_>, part: &mut PartBuilder) -> Result<(), ReadError> {
        let text = line.text;
        if text == b"#" || text.starts_with(b"# ") {
            return Ok(());
        }
        if let Some(header) = if text.starts_with(b"\t") { None } else { Header::parse(text) } {
            self.close_sample();
            if let Some(foreign) = self.foreign.take().filter(|_| self.samples > 0) {
                part.skip(foreign, "skipped text that is neither a sample nor a frame");
            }
            if header.event.starts_with(b"PERF_RECORD_LOST") {
                part.skip(line.number, LOST);
            } else if !line.terminated && !header.frame.is_some_and(|frame| frame.ends_with(b")")) {
                part.skip(line.number, CUT);
            } else if !header.event.starts_with(b"PERF_RECORD_") {
                self.open_sample(&header)?;
            }
            return Ok(());
        }
        if self.open.is_some() && self.frames.is_cut(line) {
            part.skip(line.number, CUT);
        } else if let Some(detail) = self.parse_detail(text)? {
            self.add_detail(detail)?;
        } else if !line.terminated && self.could_continue(text) {
            part.skip(line.number, CUT);
        } else if contains(text, "PERF_RECORD_LOST") {
            part.skip(line.number, LOST);
        } else if !contains(text, "PERF_RECORD_") && !is_extra_field(text) {
            self.foreign.get_or_insert(line.number);
        }
        Ok(())
    }

    /// Whether the text starts like a line of the open sample, or like the last header.
    fn could_continue(&self, text: &[u8]) -> bool {
        let is_like_header = text.trim_ascii_start().iter().zip(&self.label).take(3).all(|(a, b)| a == b);
        self.open.is_some() && text[0].is_ascii_whitespace() || !self.label.is_empty() && is_like_header
    }

    fn parse_detail(&mut self, text: &[u8]) -> Result<Option<Detail>, ReadError> {
        if self.open.is_none() { Ok(None) } else { self.frames.learn(text, &mut self.profile.strings) }
    }

    #[inline]
    fn add_detail(&mut self, detail: Detail) -> Result<(), ReadError> {
        match detail {
            Detail::Frame(frame) => {
                if self.open.as_mut().is_some_and(|open| std::mem::take(&mut open.framed)) {
                    self.chain.clear();
                }
                self.chain.push(frame);
            }
            Detail::Source(source) => {
                if let Some(frame) = self.chain.last_mut() {
                    *frame = self.frames.at_source(*frame, source);
                }
            }
        }
        check_depth(self.chain.len())
    }

    fn open_sample(&mut self, header: &Header<'_>) -> Result<(), ReadError> {
        self.label.clear();
        for piece in [checked_name(header.command)?, b" ", header.thread] {
            self.label.extend_from_slice(piece);
        }
        let thread = self.profile.strings.intern_bytes(self.label.trim_ascii());
        if let Some(text) = header.frame
            && let Some(Detail::Frame(frame)) = self.frames.learn(text, &mut self.profile.strings)?
        {
            self.chain.push(frame);
        }
        let metric = self.metric(header.event, header.period.is_some())?;
        let cost = header.period.unwrap_or(1) as f64;
        self.open = Some(OpenSample { thread, metric, cost, time: header.time, framed: !self.chain.is_empty() });
        Ok(())
    }

    fn metric(&mut self, event: &[u8], has_period: bool) -> Result<usize, ReadError> {
        if let Some(known) = self.events.iter().position(|known| known.0 == event && known.1 == has_period) {
            return Ok(known);
        }
        let unit = match has_period {
            false => Unit::Samples,
            true if event.starts_with(b"cpu-clock") || event.starts_with(b"task-clock") => Unit::Nanoseconds,
            true => Unit::Events,
        };
        let name = String::from_utf8_lossy(if event.is_empty() { b"samples" } else { checked_name(event)? });
        let metric = self.profile.metric(Metric::new(name, unit));
        if metric == self.events.len() {
            self.events.push((event.to_vec(), has_period));
        }
        check_metrics(self.events.len())?;
        Ok(metric)
    }

    /// A blank line ends each chain, but editors trim the last. So a chain without one counts as cut only if it stops
    /// at a function that otherwise always has a caller.
    fn lacks_outer_frames(&self) -> bool {
        let Some(&last) = self.chain.last() else { return self.open.is_some() && self.previous.len() > 1 };
        let mut uses = self.profile.tables.stacks.rows()[1..]
            .iter()
            .filter(|stack| self.frames.symbol(stack.frame) == self.frames.symbol(last))
            .peekable();
        uses.peek().is_some() && uses.all(|stack| stack.caller != StackId::EMPTY)
    }

    fn close_sample(&mut self) {
        let Some(open) = self.open.take() else { return };
        let shared = self.chain.iter().rev().zip(&self.previous).take_while(|(frame, old)| **frame == old.0).count();
        self.previous.truncate(shared);
        let mut stack = self.previous.last().map_or(StackId::EMPTY, |last| last.1);
        for &frame in self.chain.iter().rev().skip(shared) {
            stack = self.profile.call(stack, frame);
            self.previous.push((frame, stack));
        }
        self.chain.clear();
        self.samples += 1;
        let sample = self.profile.sample(stack, open.thread);
        match open.time {
            Some(time) => self.profile.add_at(sample, open.metric, open.cost, time),
            None => self.profile.add(sample, open.metric, open.cost),
        }
    }
}
