//! Go's cover profiles: <https://pkg.go.dev/golang.org/x/tools/cover>.
//!
//! ```text
//! mode: count                         or set, or atomic
//! example.com/a/b.go:5.23,6.11 2 3    from line.column to line.column, statements, hits
//! ```
//!
//! With `-coverpkg` a block repeats for each test binary, and its statements count once. Go records no lines: we take
//! every line that a block touches, with the hits of the busiest block on it.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::limits::{FREE_LINES, LINES_PER_RANGE, checked_name};
use super::tools::number::{integer, leading};
use super::tools::text::{contains, split_last};
use super::tools::{Line, for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Block, BlockHits, CoverageBuilder, FileCoverage, Order, StrId, Tally};

pub const FORMAT: Format = Format { id: "go", label: "Go cover profile", sniff, read };

const MODES: [(&str, bool); 3] = [("mode: set", true), ("mode: count", false), ("mode: atomic", false)];

fn sniff(head: &[u8]) -> Confidence {
    let is_mode = |line: &[u8]| split_mode(line).is_some_and(|(before, _)| before.is_empty());
    // People cut the first line off to join profiles.
    let has_mode = head_lines(head).any(is_mode);
    if head_lines(head).filter_map(record).any(|(path, ..)| has_mode || path.ends_with(b".go")) {
        return Confidence::Certain;
    }
    Confidence::likely_if(head_lines(head).take(1).any(is_mode))
}

/// What precedes a header on its line, where `cat` has joined two files, and whether the mode is `set`.
fn split_mode(line: &[u8]) -> Option<(&[u8], bool)> {
    let (before, is_set) = MODES.iter().find_map(|&(mode, set)| Some((line.strip_suffix(mode.as_bytes())?, set)))?;
    Some((before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before), is_set))
}

fn record(line: &[u8]) -> Option<(&[u8], Block, u64)> {
    let (path, mut rest) = split_last(line, b':').filter(|(path, _)| !path.is_empty())?;
    let mut field = |separator: u8| {
        let (value, after) = leading(rest)?;
        rest = after.strip_prefix(&[separator])?;
        u32::try_from(value).ok()
    };
    let (line, column, end_line, end_column) = (field(b'.')?, field(b',')?, field(b'.')?, field(b' ')?);
    // A `//line` directive can put a block's end before its start.
    let block = Block { line, column, end_line: end_line.max(line), end_column, statements: field(b' ')? };
    Some((path, block, integer(rest)?))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    for_each_line(input, |line| reader.take(line, part))?;
    let Reader { mut coverage, files, line, .. } = reader;
    if files.is_empty() {
        return Err(ReadError::new("the cover profile has no blocks")
            .on_line(line.max(1))
            .remedy("Check that the tests were built and ran, and that -coverpkg matches a package."));
    }
    let mut files = Vec::from_iter(files);
    files.order_by_key(|file| file.0);
    let mut room = FREE_LINES;
    for (path, (mut blocks, _)) in files {
        blocks.settle();
        room += LINES_PER_RANGE * blocks.len() as u64;
        let lines = touched_lines(&blocks.keys, &mut room).map_err(|error| error.on_line(line))?;
        let mut file = FileCoverage { path, lines, blocks, ..FileCoverage::default() };
        file.count_blocks();
        coverage.add(&file);
    }
    part.add(coverage.finish());
    Ok(())
}

#[derive(Default)]
struct Reader {
    coverage: CoverageBuilder,
    /// By path: the blocks, and their number when they were last settled.
    files: FxHashMap<StrId, (Tally<Block, BlockHits>, usize)>,
    /// That of the last block.
    path: StrId,
    is_set_mode: bool,
    line: u64,
}

impl Reader {
    fn take(&mut self, line: Line<'_>, part: &mut PartBuilder) -> Result<(), ReadError> {
        self.line = line.number;
        let text = line.text.trim_ascii_start();
        let (text, next_mode) = split_mode(text).unwrap_or((text, self.is_set_mode));
        if let Some((path, block, count)) = record(text) {
            self.add(checked_name(path)?, block, count);
        } else if self.is_damaged_record(text, line.terminated) {
            let cut = "the last block is incomplete, so the file was probably cut short";
            part.skip(line.number, if line.terminated { "skipped a malformed block" } else { cut });
        }
        self.is_set_mode = next_mode;
        Ok(())
    }

    fn add(&mut self, path: &[u8], block: Block, count: u64) {
        if self.coverage.strings[self.path].as_bytes() != path {
            self.path = self.coverage.strings.intern_bytes(path);
        }
        let (blocks, settled) = self.files.entry(self.path).or_default();
        let is_set = self.is_set_mode && count > 0;
        blocks.push(block, BlockHits { count: if is_set { 0 } else { count }, is_set });
        // Memory follows the distinct blocks, however many test binaries repeat them.
        if blocks.len() > 2 * *settled {
            blocks.settle();
            *settled = blocks.len();
        }
    }

    /// Other lines are program output, such as a test's `a_test.go:12: message`.
    fn is_damaged_record(&self, text: &[u8], terminated: bool) -> bool {
        let position = split_last(text, b':').and_then(|(_, rest)| leading(rest));
        let has_position = contains(text, ".go:") && position.is_some_and(|(_, after)| after.starts_with(b"."));
        let module = self.coverage.strings[self.path].split_inclusive('/').next().unwrap_or_default().as_bytes();
        let starts_alike = !text.is_empty() && !module.is_empty() && text.iter().zip(module).all(|(a, b)| a == b);
        has_position || !terminated && starts_alike
    }
}

/// Each line of the sorted blocks once, without hits. Their number is taken from `room`.
fn touched_lines(blocks: &[Block], room: &mut u64) -> Result<Tally<u32>, ReadError> {
    let mut lines: Tally<u32> = Tally::default();
    for block in blocks {
        let unseen = lines.keys.last().map_or(0, |&last| u64::from(last) + 1);
        let new = unseen.max(block.line.into())..u64::from(block.last_line()) + 1;
        *room = room.checked_sub(new.end.saturating_sub(new.start)).ok_or_else(|| {
            ReadError::new(format!(
                "the blocks span more source lines than the limit of {FREE_LINES}, and {LINES_PER_RANGE} for each"
            ))
            .remedy("Check the file for damaged line numbers.")
        })?;
        lines.extend(new.map(|line| (line as u32, 0)));
    }
    Ok(lines)
}
