//! Streams lines without copying them.

use std::io::BufRead;

use super::ReadError;
use crate::formats::HEAD_BYTES;
use crate::formats::limits::{MAX_LINE_BYTES, too_long};

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without the line break and the white space before it.
    pub text: &'a [u8],
    /// From 1.
    pub number: u64,
    /// False for a last line without a line break, which may have been cut.
    pub terminated: bool,
}

/// Visits every line. An error that names no line is given the current one.
#[inline]
pub fn for_each_line(
    input: &mut dyn BufRead,
    mut visit: impl FnMut(Line<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    // The start of a line that runs past the end of the buffer.
    let mut carried = Vec::new();
    let mut number = 1;
    loop {
        let buffer = input.fill_buf()?;
        if buffer.is_empty() && carried.is_empty() {
            return Ok(());
        }
        let (rest, used) = (visit_buffer(buffer, &mut carried, &mut number, &mut visit)?, buffer.len());
        if used == 0 {
            return Ok(());
        }
        carry(&mut carried, &buffer[rest..], number)?;
        input.consume(used);
    }
}

/// Visits the lines that end in the buffer, and returns where the rest starts. An empty buffer is the end of the
/// input, which ends a line too.
///
/// Browsers optimise a WebAssembly function between calls, never during one, so the hot loop must return now and then.
#[inline(never)]
fn visit_buffer(
    buffer: &[u8],
    carried: &mut Vec<u8>,
    number: &mut u64,
    visit: &mut impl FnMut(Line<'_>) -> Result<(), ReadError>,
) -> Result<usize, ReadError> {
    let (mut start, terminated) = (0, !buffer.is_empty());
    // With one call of `visit`, the compiler can inline it.
    for end in memchr::memchr_iter(b'\n', if terminated { buffer } else { b"\n" }) {
        let mut text = &buffer[start..end];
        if !carried.is_empty() {
            carry(carried, text, *number)?;
            text = carried;
        }
        visit(Line { text: text.trim_ascii_end(), number: *number, terminated })
            .map_err(|error| error.on_line(*number))?;
        carried.clear();
        (start, *number) = (end + 1, *number + 1);
    }
    Ok(start)
}

fn carry(carried: &mut Vec<u8>, more: &[u8], line: u64) -> Result<(), ReadError> {
    if carried.len() + more.len() > MAX_LINE_BYTES {
        return Err(too_long("the line", MAX_LINE_BYTES).on_line(line));
    }
    carried.extend_from_slice(more);
    Ok(())
}

/// The head that `sniff` saw, for a reader that must choose a dialect before it starts.
pub fn peek_head(input: &mut dyn BufRead) -> Result<&[u8], ReadError> {
    let buffer = input.fill_buf()?;
    Ok(&buffer[..buffer.len().min(HEAD_BYTES)])
}

/// The lines of a head that are whole and not blank, trimmed at both ends.
pub fn head_lines(head: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let whole = if head.len() < HEAD_BYTES { head.len() } else { memchr::memrchr(b'\n', head).unwrap_or(0) };
    head[..whole].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}
