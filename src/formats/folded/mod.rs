//! Folded stacks: <https://github.com/brendangregg/FlameGraph#2-fold-stacks>.
//!
//! ```text
//! main;parse;next_token 12       frames from the root, then a count
//! main;parse;next_token 12 30    from difffolded.pl: the counts before and after
//! ```
//!
//! The format has no mark and names may hold spaces, so a line of a log such as `Loaded rows 500` is a valid stack
//! of one frame. We take such lines for stacks unless they stand before or after all others, among other text.

mod dialect;
mod frames;
mod stacks;

use std::io::BufRead;

use self::dialect::{Dialect, Record, has_callers};
use self::stacks::Stacks;
use super::tools::{Line, for_each_line, peek_head};
use super::{Format, PartBuilder, ReadError};

pub const FORMAT: Format = Format { id: "folded", label: "folded stacks", sniff: dialect::sniff, read };

/// More lines than this in a row that read like sentences are data.
const MAX_DOUBTFUL_LINES: usize = 10_000;

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let head = peek_head(input)?;
    if dialect::has_lost_line_breaks(head) {
        return Err(ReadError::new("several stacks run together, so the line breaks were lost")
            .on_line(1)
            .remedy("Open the file itself instead of a pasted copy."));
    }
    let dialect = Dialect::of(head);
    let mut reader = Reader {
        part,
        current: Stacks::new(&dialect),
        baseline: Stacks::new(&dialect),
        dialect,
        started: false,
        foreign: None,
        doubtful: Vec::new(),
    };
    for_each_line(input, |line| reader.take(line))?;
    reader.finish()
}

struct Reader<'a> {
    part: &'a mut PartBuilder,
    dialect: Dialect,
    current: Stacks,
    baseline: Stacks,
    /// A line that is surely a stack has been read.
    started: bool,
    /// Since the last such line: the number of the first line that is no record, and how many there are.
    foreign: Option<(u64, u64)>,
    /// Since the last such line: the records that read like sentences, with their line numbers.
    doubtful: Vec<(u64, Vec<u8>)>,
}

impl Reader<'_> {
    fn take(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        if line.text.is_empty() || dialect::is_comment(line.text) {
            return Ok(());
        }
        match self.dialect.record(line.text) {
            Some(record)
                if !self.dialect.is_stack(record.stack)
                    && reads_like_a_sentence(record.stack)
                    && self.doubtful.len() < MAX_DOUBTFUL_LINES =>
            {
                self.doubtful.push((line.number, line.text.to_vec()));
            }
            Some(record) => {
                self.settle_doubts(self.started)?;
                self.started = true;
                self.add(&record)?;
            }
            None if !line.terminated && (has_callers(line.text) || self.current.continues(line.text)) => {
                self.part.skip(line.number, "the last stack has no count, so the file was probably cut short");
            }
            None if has_callers(line.text) => self.part.skip(line.number, "skipped a stack without a valid count"),
            None => self.foreign.get_or_insert((line.number, 0)).1 += 1,
        }
        Ok(())
    }

    /// Decides on the lines since the last sure stack. Only outside the stacks can they be program output.
    #[inline]
    fn settle_doubts(&mut self, between_stacks: bool) -> Result<(), ReadError> {
        let foreign = self.foreign.take();
        if let Some((first, count)) = foreign.filter(|_| between_stacks) {
            (0..count).for_each(|_| self.part.skip(first, "skipped a line that is not a stack with a count"));
        }
        for (line, text) in std::mem::take(&mut self.doubtful) {
            let Some(record) = self.dialect.record(&text).filter(|record| record.cost + record.before > 0.0) else {
                continue;
            };
            if !between_stacks && foreign.is_some() {
                self.part.remark(line, "took a line that ends in a number for program output, like those beside it");
                continue;
            }
            if !between_stacks {
                self.part.remark(line, "took a line for a stack of one frame, though it could be program output");
            }
            self.started = true;
            self.add(&record)?;
        }
        Ok(())
    }

    fn add(&mut self, record: &Record<'_>) -> Result<(), ReadError> {
        self.baseline.add(record.stack, record.before)?;
        self.current.add(record.stack, record.cost)
    }

    fn finish(mut self) -> Result<(), ReadError> {
        self.settle_doubts(false)?;
        if !self.started {
            return Err(ReadError::new("no line is a stack followed by a count")
                .on_line(1)
                .remedy("Each line should look like `main;parse;next 12`."));
        }
        if self.dialect.paired {
            self.part.note("Every line has two counts: the first is read as the baseline, the second as current.");
            self.part.add_baseline(self.baseline.finish());
        }
        self.part.add(self.current.finish());
        Ok(())
    }
}

/// Whether a single frame has several words, and is not plainly a function's name.
fn reads_like_a_sentence(stack: &[u8]) -> bool {
    let is_name =
        || stack.ends_with(b")") || frames::split_location(stack).is_some() || frames::names_thread(stack, false);
    (stack.contains(&b' ') || stack.ends_with(b":")) && !is_name()
}
