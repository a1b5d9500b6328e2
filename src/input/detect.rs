//! Finds the report in a file, and its format.

use std::io::BufRead;

use serde::de::IgnoredAny;

use super::buffer::Buffer;
use super::error::{Refusal, Severity};
use super::log::{self, LineFeeds, Plain};
use super::raw;
use crate::formats::limits::MAX_PREAMBLE_BYTES;
use crate::formats::tools::json;
use crate::formats::{self, Confidence, Format, HEAD_BYTES, ReadError};

/// How many lines of a head are tried as the start of an XML document.
const MAX_XML_STARTS: usize = 3;

pub struct Found<'a> {
    pub format: &'static Format,
    /// Holds a whole head, from the report's start or from some line before it.
    pub input: Buffer<'a>,
    pub lines_before: u64,
}

/// A file that is not `alone` is one of many and probably no report, so only its head is searched.
pub fn find_report<'a>(
    mut input: Buffer<'a>,
    chosen: Option<&'static Format>,
    alone: bool,
) -> Result<Found<'a>, Refusal<ReadError>> {
    let unknown = |error: ReadError| Refusal { severity: Severity::Unknown, error };
    let head = input.head()?;
    if head.len() < HEAD_BYTES && head.trim_ascii().is_empty() {
        return Err(unknown(
            ReadError::new("the file is empty").remedy("Check that the tool that writes it has finished."),
        ));
    }
    let is_text = is_text(head);
    if let Some(error) = raw::recognise(head).filter(|_| !is_text && chosen.is_none()) {
        return Err(Refusal { severity: Severity::Related, error });
    }
    if is_text && log::has_only_returns(head) {
        input = Buffer::new(LineFeeds(input));
    }
    let decorated = is_text && log::is_decorated(input.head()?);
    if decorated {
        input = Buffer::new(Plain::new(input));
    }
    let head = input.head()?;
    let first_guess = chosen.map(|format| (format, 0)).or_else(|| marked_report(head));
    // Any list of words and numbers passes for folded stacks of one frame.
    let is_credible = |format: &&Format| alone || format.id != "folded" || head.contains(&b';');
    let likely = || Some((format_of(head, Confidence::Likely).filter(is_credible)?, 0));
    if let Some((format, start)) = first_guess.or_else(likely) {
        let lines_before = pass_over(&mut input, start)?;
        return Ok(Found { format, input, lines_before });
    }
    if !is_text {
        let remedy = "Export a report from the tool that wrote it. If it is text, save it as UTF-8.";
        return Err(unknown(ReadError::new("the file is binary, and in no known format").remedy(remedy)));
    }
    let refusal = unknown(unknown_text(head));
    if !alone {
        return Err(refusal);
    }
    search_log(if decorated { input } else { Buffer::new(Plain::new(input)) })?.ok_or(refusal)
}

/// Looks further for a report. Heads overlap by half, so that each mark lies whole in one of them.
fn search_log(mut input: Buffer<'_>) -> Result<Option<Found<'_>>, ReadError> {
    let (mut lines_before, mut passed) = (0, 0);
    while passed <= MAX_PREAMBLE_BYTES {
        let head = input.head()?;
        if let Some((format, start)) = marked_report(head) {
            lines_before += pass_over(&mut input, start)?;
            return Ok(Some(Found { format, input, lines_before }));
        }
        if head.len() < HEAD_BYTES {
            break;
        }
        let (quarter, half) = (HEAD_BYTES / 4, HEAD_BYTES / 2);
        let step = memchr::memrchr(b'\n', &head[quarter..half]).map_or(half, |at| quarter + at + 1);
        lines_before += pass_over(&mut input, step)?;
        passed += step;
    }
    Ok(None)
}

/// Drops bytes of the head, refills it, and counts the lines that were dropped.
fn pass_over(input: &mut Buffer<'_>, bytes: usize) -> Result<u64, ReadError> {
    let lines = memchr::memchr_iter(b'\n', &input.head()?[..bytes]).count();
    input.consume(bytes);
    input.head()?;
    Ok(lines as u64)
}

fn format_of(head: &[u8], confidence: Confidence) -> Option<&'static Format> {
    formats::ALL.iter().find(|format| (format.sniff)(head) >= confidence)
}

/// A format that is certain, and where to start. Readers of lines skip program output themselves.
fn marked_report(head: &[u8]) -> Option<(&'static Format, usize)> {
    let lines = || [0].into_iter().chain(memchr::memchr_iter(b'\n', head).map(|at| at + 1));
    let opens_json = |&at: &usize| matches!(head[at..], [b'{' | b'[', ..]) && json::opens_document(&head[at..]);
    let xml = lines().skip(1).filter(|&at| head[at..].starts_with(b"<?xml")).take(MAX_XML_STARTS);
    let at = |start: usize| Some((format_of(&head[start..], Confidence::Certain)?, start));
    let (format, start) = [0].into_iter().chain(lines().skip(1).find(opens_json)).chain(xml).find_map(at)?;
    // The keys of a JSON format are looked for in all that follows, so the report may be a later document.
    let mut reports = lines().filter(|&at| at >= start && opens_json(&at) && !is_json_log_entry(&head[at..]));
    let is_in_log = opens_json(&start) && is_json_log_entry(&head[start..]);
    // Without its first bracket, only a format of lines still fits.
    let is_of_lines = || (format.sniff)(&head[start + 1..]) == Confidence::Certain;
    if is_in_log && !is_of_lines() { at(reports.next()?) } else { Some((format, start)) }
}

/// Whether the first line is a whole JSON object, and no report.
fn is_json_log_entry(text: &[u8]) -> bool {
    let line = &text[..memchr::memchr(b'\n', text).unwrap_or(0)];
    line.starts_with(b"{")
        && serde_json::from_slice::<IgnoredAny>(line).is_ok()
        && format_of(line, Confidence::Likely).is_none()
}

/// Whether the head is free of the control characters that not even a terminal's output has.
fn is_text(head: &[u8]) -> bool {
    !head.iter().any(|byte| matches!(byte, 0..=6 | 0x10..=0x19))
}

fn unknown_text(head: &[u8]) -> ReadError {
    let text = String::from_utf8_lossy(head);
    let (line, first) = (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()).unwrap_or((1, ""));
    let excerpt: String = first.trim().chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    ReadError::new(format!("`{excerpt}` starts none of the known formats"))
        .on_line(line)
        .remedy("Open the report that a profiler or coverage tool wrote, from its first line on, or name the format.")
}
