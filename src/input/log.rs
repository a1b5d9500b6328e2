//! Removes what terminals, CI services and web pages add to text: escape sequences, bare carriage returns, a time or a
//! label in front of lines, and no-break spaces.

use std::io::{self, BufRead, Read};

use memchr::memmem::{find, find_iter};

use super::buffer::Buffer;
use crate::formats::HEAD_BYTES;

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

pub fn is_decorated(head: &[u8]) -> bool {
    let lines = || head.split(|&byte| byte == b'\n');
    // A copied genhtml page can have two dates on lines of their own.
    let has_prefixes = lines().filter_map(after_prefix).nth(2).is_some();
    // A lone one within a line is more likely part of a name.
    let is_pasted = |line: &[u8]| line.starts_with(NO_BREAK_SPACE) || find_iter(line, NO_BREAK_SPACE).nth(1).is_some();
    has_prefixes
        || memchr::memchr(ESCAPE, head).is_some()
        || (find(head, NO_BREAK_SPACE).is_some() && lines().any(is_pasted))
}

/// Whether lines end in a carriage return alone.
pub fn has_only_returns(head: &[u8]) -> bool {
    head.contains(&b'\r') && !head.contains(&b'\n')
}

/// The same text with a line feed for each carriage return.
pub struct LineFeeds<'a>(pub Buffer<'a>);

impl Read for LineFeeds<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.0.read(into)?;
        into[..amount].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(amount)
    }
}

/// The same lines without their decoration.
pub struct Plain<'a> {
    source: Buffer<'a>,
    raw: Vec<u8>,
    clean: io::Cursor<Vec<u8>>,
    at_line_start: bool,
}

impl<'a> Plain<'a> {
    pub fn new(source: Buffer<'a>) -> Self {
        Self { source, raw: Vec::new(), clean: io::Cursor::default(), at_line_start: true }
    }

    /// Cleans the next line, or the next piece of a long one. False at the end of the input.
    fn advance(&mut self) -> io::Result<bool> {
        self.raw.clear();
        (&mut self.source).take(16 * HEAD_BYTES as u64).read_until(b'\n', &mut self.raw)?;
        let clean = self.clean.get_mut();
        clean.clear();
        let mut rest = self.raw.as_slice();
        while let Some(at) = memchr::memchr3(ESCAPE, b'\r', NO_BREAK_SPACE[0], rest) {
            clean.extend_from_slice(&rest[..at]);
            let (plain, next): (&[u8], _) = match &rest[at..] {
                [ESCAPE, sequence @ ..] => (b"", after_escape(sequence)),
                [0xc2, 0xa0, next @ ..] => (b" ", next),
                // A progress meter returns to the start of its line, and the report overwrites it.
                [b'\r', next @ ..] if !next.trim_ascii().is_empty() => (b"\n", next),
                other => other.split_at(1),
            };
            clean.extend_from_slice(plain);
            rest = next;
        }
        clean.extend_from_slice(rest);
        let start = after_prefix(clean).filter(|_| self.at_line_start).map_or(0, |text| clean.len() - text.len());
        self.clean.set_position(start as u64);
        self.at_line_start = self.raw.ends_with(b"\n");
        Ok(!self.raw.is_empty())
    }
}

impl Read for Plain<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.clean.read(into)?;
        while filled < into.len() && self.advance()? {
            filled += self.clean.read(&mut into[filled..])?;
        }
        Ok(filled)
    }
}

/// Skips the rest of an ECMA-48 sequence: `[`, parameters and a final byte; `]` and a string, such as a window's title
/// or a link; or `(B`, which `tput sgr0` writes.
fn after_escape(text: &[u8]) -> &[u8] {
    match text {
        [b'[', rest @ ..] => match &rest[rest.iter().take_while(|byte| (0x20..0x40).contains(*byte)).count()..] {
            [0x40..=0x7e, rest @ ..] | rest => rest,
        },
        [b']', rest @ ..] => match &rest[memchr::memchr3(BELL, ESCAPE, b'\n', rest).unwrap_or(rest.len())..] {
            [BELL, rest @ ..] | [ESCAPE, b'\\', rest @ ..] | rest => rest,
        },
        [b'(', b'B', rest @ ..] | rest => rest,
    }
}

/// Skips `shape`, in which `0` stands for any digit and `a` for any letter.
fn after_shape<'a>(text: &'a [u8], shape: &[u8]) -> Option<&'a [u8]> {
    let (front, rest) = text.split_at_checked(shape.len())?;
    let fits = |(byte, wanted): (&u8, &u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => byte == wanted,
    };
    front.iter().zip(shape).all(fits).then_some(rest)
}

/// The text after what a log puts in front of each line. Further indentation stays.
fn after_prefix(line: &[u8]) -> Option<&[u8]> {
    let labelled = || after_container(line).map(|rest| after_time(rest).unwrap_or(rest));
    after_time(line).or_else(labelled).or_else(|| after_job_and_step(line))
}

/// `docker compose logs` writes `app-1  | `.
fn after_container(line: &[u8]) -> Option<&[u8]> {
    let length = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(byte)).count();
    let (name, rest) = line.split_at(length);
    let number = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let is_container = number > 0 && matches!(name[..length - number], [b'0'..=b'z', .., b'-' | b'_']);
    let text = rest.strip_prefix(b" ")?.trim_ascii_start().strip_prefix(b"|").filter(|_| is_container)?;
    Some(text.strip_prefix(b" ").unwrap_or(text))
}

/// `gh run view --log` writes the job, the step and the time, with tabs between them. A step's first line has a BOM.
fn after_job_and_step(line: &[u8]) -> Option<&[u8]> {
    let time = &line[memchr::memchr_iter(b'\t', line).nth(1)? + 1..];
    let time = time.strip_prefix("\u{feff}".as_bytes()).unwrap_or(time);
    after_shape(time, b"0000-00-00T").and(after_time(time))
}

/// The text after `2027-01-02T10:00:00.123Z `, `[10:00:00] `, `Jan 02 10:00:00 ` and the like.
fn after_time(line: &[u8]) -> Option<&[u8]> {
    let bracketed = line.strip_prefix(b"[");
    let rest = bracketed.unwrap_or(line);
    let dates: [&[u8]; 4] = [b"0000-00-00T", b"0000-00-00 ", b"0000/00/00 ", b"aaa 00 "];
    let rest = dates.into_iter().find_map(|date| after_shape(rest, date)).unwrap_or(rest);
    let rest = after_shape(rest, b"00:00:00")?;
    let fraction_and_zone = rest.iter().take_while(|byte| byte.is_ascii_digit() || b".,:+-Z".contains(byte)).count();
    let rest = &rest[fraction_and_zone..];
    let rest = if bracketed.is_some() { rest.strip_prefix(b"]")? } else { rest };
    match rest {
        // GitLab adds the number of a stream, and O or E for its kind.
        [b' ', b'0', b'0'..=b'9', b'O' | b'E', b' ' | b'+', text @ ..] | [b' ' | b'\t', text @ ..] => Some(text),
        [] | [b'\r' | b'\n', ..] => Some(rest),
        _ => None,
    }
}
