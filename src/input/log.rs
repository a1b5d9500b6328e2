//! Removes what terminals and CI services add to text: colour codes, bare carriage returns, and a time in front of lines.

use std::io::{self, BufRead, Read};

use super::buffer::Buffer;
use crate::formats::HEAD_BYTES;

const ESCAPE: u8 = 0x1b;

pub fn is_decorated(head: &[u8]) -> bool {
    let line_starts = memchr::memchr_iter(b'\n', head).map(|at| at + 1).chain([0]);
    // A copied genhtml page can have two dates on lines of their own.
    let has_times = line_starts.filter_map(|at| after_time(&head[at..])).nth(2).is_some();
    has_times || memchr::memchr(ESCAPE, head).is_some()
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
        while let Some(at) = memchr::memchr(ESCAPE, rest) {
            clean.extend_from_slice(&rest[..at]);
            rest = after_escape(&rest[at + 1..]);
        }
        clean.extend_from_slice(rest);
        let start = after_time(clean).filter(|_| self.at_line_start).map_or(0, |text| clean.len() - text.len());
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

/// Skips the rest of an ECMA-48 sequence: `[`, parameters and a final byte, or `(B`, which `tput sgr0` writes.
fn after_escape(text: &[u8]) -> &[u8] {
    match text {
        [b'[', rest @ ..] => match &rest[rest.iter().take_while(|byte| (0x20..0x40).contains(*byte)).count()..] {
            [0x40..=0x7e, rest @ ..] | rest => rest,
        },
        [b'(', b'B', rest @ ..] | rest => rest,
    }
}

/// Skips `shape`, in which `0` stands for any digit.
fn after_shape<'a>(text: &'a [u8], shape: &[u8]) -> Option<&'a [u8]> {
    let (front, rest) = text.split_at_checked(shape.len())?;
    let fits = |(byte, wanted): (&u8, &u8)| if *wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
    front.iter().zip(shape).all(fits).then_some(rest)
}

/// The text after `2027-01-02T10:00:00.123Z `, `[10:00:00] ` and the like. Further indentation stays.
fn after_time(line: &[u8]) -> Option<&[u8]> {
    let bracketed = line.strip_prefix(b"[");
    let rest = bracketed.unwrap_or(line);
    let rest = after_shape(rest, b"0000-00-00T").or_else(|| after_shape(rest, b"0000-00-00 ")).unwrap_or(rest);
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
