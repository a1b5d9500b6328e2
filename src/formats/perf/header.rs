//! The line that opens a sample. `perf script -F` can leave out any field, and a command may hold spaces and digits.

use super::frames::{ADDRESS_COLUMNS, split_address};
use crate::formats::tools::number::{integer, leading};
use crate::formats::tools::text::{split_last, split_last_word};

/// perf pads a period to 10 columns, and a thread id to fewer.
const PERIOD_COLUMNS: usize = 10;

#[derive(Debug, Default, PartialEq)]
pub struct Header<'a> {
    pub command: &'a [u8],
    pub thread: &'a [u8],
    /// In nanoseconds.
    pub time: Option<f64>,
    pub period: Option<u64>,
    pub event: &'a [u8],
    /// The only frame of a sample without a call graph.
    pub frame: Option<&'a [u8]>,
}

impl<'a> Header<'a> {
    /// The time, or else the event, is the first word that ends in a colon and follows a thread id.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let mut word_ends =
            memchr::memchr_iter(b':', line).filter(|at| line.get(at + 1).is_none_or(u8::is_ascii_whitespace));
        // A command has at most 15 bytes, so few of these can be its own.
        word_ends.by_ref().take(8).find_map(|colon| {
            let (before, word) = last_word(&line[..colon]);
            let mut header = Self { time: nanoseconds(word), ..Self::default() };
            let mut rest = &line[colon + 1..];
            if header.time.is_some() {
                header.read_thread(before);
                rest = header.read_event(rest);
            } else {
                header.event = Some(word).filter(|word| word.first().is_some_and(u8::is_ascii_alphabetic))?;
                let (front, number) = last_word(before);
                header.period = integer(number).filter(|_| before.len() - front.len() > PERIOD_COLUMNS);
                header.read_thread(if header.period.is_some() { front } else { before });
                if header.thread.is_empty() && header.period.take().is_some() {
                    header.read_thread(before);
                }
                if header.thread.is_empty() || header.command.is_empty() {
                    return None;
                }
            }
            // A tracepoint's arguments stand in the same place.
            let is_frame = |after: &[u8]| rest.ends_with(b")") || rest.len() - after.len() > ADDRESS_COLUMNS;
            header.frame = split_address(rest).is_some_and(is_frame).then_some(rest);
            Some(header)
        })
    }

    /// Whether it has so many of perf's fields that other text is unlikely to look the same.
    pub fn is_full(&self) -> bool {
        self.time.is_some() && !self.thread.is_empty()
    }

    /// `command pid/tid [cpu] mode`
    fn read_thread(&mut self, mut text: &'a [u8]) {
        if let (front @ [.., b'0'..=b'9' | b']'], b"K" | b"U" | b"H" | b"G" | b"g") = last_word(text) {
            text = front;
        }
        if let (front, [b'[', cpu @ .., b']']) = last_word(text)
            && integer::<u32>(cpu).is_some()
        {
            text = front;
        }
        let (front, ids) = last_word(text);
        let thread = split_last(ids, b'/').map_or(ids, |(_, thread)| thread);
        let is_id = matches!(ids, [b'-' | b'0'..=b'9', ..]) && (thread == b"-1" || integer::<u32>(thread).is_some());
        (self.command, self.thread) = if is_id { (front.trim_ascii(), thread) } else { (text.trim_ascii(), &[][..]) };
    }

    /// Takes `period event:` from the front.
    fn read_event(&mut self, mut text: &'a [u8]) -> &'a [u8] {
        let (word, rest) = first_word(text);
        if text.len() - rest.len() <= ADDRESS_COLUMNS || first_word(rest).0.ends_with(b":") {
            self.period = integer(word);
            text = if self.period.is_some() { rest } else { text };
        }
        let (word, rest) = first_word(text);
        match word.strip_suffix(b":").or(word.starts_with(b"PERF_RECORD_").then_some(word)) {
            Some(event) => self.event = event,
            None => return text,
        }
        rest
    }
}

#[inline]
fn last_word(text: &[u8]) -> (&[u8], &[u8]) {
    split_last_word(text).unwrap_or((b"", text))
}

#[inline]
fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()))
}

/// `617.247701`, in seconds.
fn nanoseconds(word: &[u8]) -> Option<f64> {
    let (seconds, rest) = leading(word)?;
    let digits = rest.strip_prefix(b".").filter(|digits| digits.len() <= 9)?;
    let fraction = integer::<u64>(digits)? * 10u64.pow(9 - digits.len() as u32);
    Some(seconds as f64 * 1e9 + fraction as f64)
}
