//! Tells folded stacks from other text, and one producer's counts from another's.

use super::frames::split_location;
use crate::formats::tools::head_lines;
use crate::formats::tools::number::{decimal, integer, leading};
use crate::formats::tools::text::{contains, split_first, split_last, split_last_word};
use crate::formats::{Confidence, HEAD_BYTES};
use crate::model::{Metric, Unit};

pub struct Record<'a> {
    pub stack: &'a [u8],
    pub cost: f64,
    /// The first of two counts; else 0.
    pub before: f64,
}

#[derive(Default)]
pub struct Dialect {
    /// Every line has two counts.
    pub paired: bool,
    /// Stacks are Austin's: <https://github.com/P403n1x87/austin#usage>.
    pub austin: bool,
    /// A space follows each semicolon, as in the files of tracing-flame.
    spaced: bool,
    /// What Austin's header says that it measured.
    austin_metric: Option<Metric>,
}

impl Dialect {
    pub fn of(head: &[u8]) -> Self {
        let lines = head_lines(head);
        let austin_header = lines.clone().any(|line| line.starts_with(b"# austin:"));
        let austin = austin_header || lines.clone().take(1).any(opens_with_austin_thread);
        let mode = lines.clone().find_map(|line| line.strip_prefix(b"# mode: "));
        let austin_metric = austin_header.then(|| match mode {
            Some(b"memory") => Metric::new("alloc_space", Unit::Bytes),
            Some(b"cpu") => Metric::new("cpu", Unit::Nanoseconds),
            _ => Metric::new("wall", Unit::Nanoseconds),
        });
        let is_spaced = |line: &&[u8]| contains(line, "; ") && !has_callers(line);
        let spaced = lines.clone().all(|line| split_count(line).is_some())
            && 2 * lines.clone().filter(is_spaced).count() > lines.clone().count()
            && lines
                .clone()
                .filter_map(|line| Some(split_first(line, b';')?.0))
                .collect::<Vec<_>>()
                .windows(2)
                .any(|roots| roots[0] == roots[1]);
        let stacks = lines.filter(|line| !is_comment(line)).filter_map(split_count).map(|(stack, _)| stack);
        // Program output has no say while there are lines that are surely stacks.
        let any_sure = stacks.clone().any(has_callers);
        let mut deciding = stacks.filter(|stack| has_callers(stack) || !any_sure).peekable();
        let paired = !austin && deciding.peek().is_some() && deciding.all(|stack| split_count(stack).is_some());
        Self { paired, austin, spaced, austin_metric }
    }

    /// Whether the text is surely a stack, and no sentence.
    #[inline]
    pub fn is_stack(&self, text: &[u8]) -> bool {
        self.spaced || has_callers(text)
    }

    pub fn metric(&self) -> Metric {
        self.austin_metric.clone().unwrap_or_else(|| Metric::new("samples", Unit::Samples))
    }

    #[inline]
    pub fn record<'a>(&self, line: &'a [u8]) -> Option<Record<'a>> {
        if let Some(metric) = &self.austin_metric {
            // Full mode writes `time,idle,memory`. Times are microseconds, and a negative size is memory set free.
            let (stack, values) = split_last_word(line)?;
            let value = decimal(split_first(values, b',').map_or(values, |(time, _)| time))?.max(0.0);
            let cost = if metric.unit == Unit::Nanoseconds { value * 1e3 } else { value };
            return (value <= MAX_COUNT).then_some(Record { stack, cost, before: 0.0 });
        }
        let (stack, cost) = split_count(line)?;
        let (stack, before) = if self.paired { split_count(stack)? } else { (stack, 0.0) };
        Some(Record { stack, cost, before })
    }
}

/// No counter is wider than 64 bits, and below this no sum of counts is infinite.
const MAX_COUNT: f64 = u64::MAX as f64;

#[inline]
fn split_count(line: &[u8]) -> Option<(&[u8], f64)> {
    let (stack, count) = split_last_word(line)?;
    Some((stack, decimal(count).filter(|count| (0.0..=MAX_COUNT).contains(count))?))
}

/// `P123;T456`
fn opens_with_austin_thread(line: &[u8]) -> bool {
    line.strip_prefix(b"P").and_then(leading).is_some_and(|(_, rest)| rest.starts_with(b";T"))
}

/// Whether the only line goes on after a count with its own first frame again: `main;a 1 main;b 2`.
pub fn has_lost_line_breaks(head: &[u8]) -> bool {
    let text = head.trim_ascii();
    let Some((root, _)) = split_first(text, b';').filter(|_| !text.contains(&b'\n')) else { return false };
    let follows_count = |at: usize| {
        let last_frame = split_last(&text[..at], b';').map_or(&text[..at], |(_, frame)| frame);
        split_count(last_frame).is_some()
    };
    memchr::memmem::find_iter(text, &[b" ", root, b";"].concat()).any(follows_count)
}

/// A frame may start with `#` too, as JavaScript's private methods do.
pub fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"#") && (line.starts_with(b"# ") || !has_callers(line))
}

/// Whether a semicolon joins two frames. In prose and in source code, a space or nothing follows it.
#[inline]
pub fn has_callers(stack: &[u8]) -> bool {
    memchr::memchr_iter(b';', stack).any(|at| stack.get(at + 1).is_some_and(|next| !next.is_ascii_whitespace()))
}

pub fn sniff(head: &[u8]) -> Confidence {
    let dialect = Dialect { paired: false, ..Dialect::of(head) };
    let stacks: Vec<Option<&[u8]>> = head_lines(head)
        .filter(|line| !is_comment(line))
        .map(|line| dialect.record(line).map(|record| record.stack))
        .collect();
    let is_sure = |stack: &Option<&[u8]>| stack.is_some_and(|stack| dialect.is_stack(stack) && !is_code(stack));
    let records = |lines: &[Option<&[u8]>]| lines.iter().flatten().count();
    let whole_file = head.len() < HEAD_BYTES;
    Confidence::likely_if(match (stacks.iter().position(is_sure), stacks.iter().rposition(is_sure)) {
        (Some(first), Some(last)) => {
            let body = &stacks[first..=last];
            let in_a_log =
                body.iter().filter(|stack| is_sure(stack)).count() >= 3 && 4 * records(body) > 3 * body.len();
            in_a_log || 2 * records(&stacks) >= stacks.len()
        }
        // One stack fills the head.
        _ if stacks.is_empty() => !whole_file && has_callers(head) && !is_code(head) && !contains(head, "}."),
        // No stack has a caller. The start of a long log can look like that too.
        _ => whole_file && head_lines(head).all(is_one_frame),
    })
}

/// Whether the semicolons end statements, as in `x=1;y=2` or `{f();}`. A thread's label may hold `[tid=7]`.
fn is_code(text: &[u8]) -> bool {
    let root = text.split(|byte| b";[\"".contains(byte)).next().unwrap_or_default();
    contains(text, ";}")
        || contains(text, ";\"")
        || (root.contains(&b'=') && !contains(root, "operator") && !contains(root, "id="))
}

/// `name 12`. So many tables look alike that nothing less regular passes.
fn is_one_frame(line: &[u8]) -> bool {
    let Some((frame, count)) = split_last(line, b' ') else { return false };
    let is_word = !frame.iter().any(u8::is_ascii_whitespace) && !matches!(frame, [b'#', ..] | [.., b':' | b',']);
    let is_name = frame.iter().any(u8::is_ascii_alphabetic) && (is_word || split_location(frame).is_some());
    is_name && integer::<u64>(count).is_some()
}
