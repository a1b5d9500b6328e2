//! Walks through JSON of any size, and lends its texts from a small buffer.
//!
//! ```text
//! json.object();
//! while let Some(key) = json.next_key() {
//!     match key {
//!         b"id" => id = json.number(),
//!         _ => json.skip(),
//!     }
//! }
//! json.finish()?;
//! ```
//!
//! The first error is kept for `finish`. From then on every value is empty and every loop ends, so readers need no
//! code for errors in between. `null` passes for an empty value of any type.

use std::fmt;
use std::io::BufRead;
use std::ops::Range;

use serde::Deserializer;
use serde::de::Visitor;

use super::{ReadError, number};
use crate::formats::limits::{MAX_DOCUMENT_BYTES, MAX_NAME_BYTES, check_nesting, too_long};
use crate::model::name_text;

/// Small enough to stay in the processor's cache.
const PIECE_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    AfterOpening,
    AfterValue,
    /// A `null` stands for the object or array.
    InNull,
}

pub struct Json<'a> {
    input: &'a mut dyn BufRead,
    /// `bytes[at..]` is unread.
    bytes: Vec<u8>,
    at: usize,
    place: Place,
    /// The lines, and the bytes of the last of them, that precede `bytes[counted]`.
    passed: (u64, u64),
    counted: usize,
    /// A key that had to make way for the white space before its colon.
    key: Vec<u8>,
    /// The closing brackets that `skip` waits for.
    closers: Vec<u8>,
    error: Option<ReadError>,
    cut_short: bool,
}

impl<'a> Json<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        let (bytes, key, closers) = Default::default();
        let place = Place::AfterValue;
        Self { input, bytes, at: 0, place, passed: (0, 0), counted: 0, key, closers, error: None, cut_short: false }
    }

    /// The first error, if there was one. What follows the values that were read is not looked at.
    pub fn finish(self) -> Result<(), ReadError> {
        self.error.map_or(Ok(()), Err)
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Whether the error is that the input ended early.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// Ends the reading with an error at the current place.
    #[cold]
    pub fn fail(&mut self, error: ReadError) {
        if self.error.is_none() {
            self.count_read_bytes();
            self.error = Some(ReadError { line: Some(self.passed.0 + 1), column: Some(self.passed.1 + 1), ..error });
        }
        self.at = self.bytes.len();
    }

    #[cold]
    fn expected(&mut self, what: &str) {
        if self.peek().is_some() {
            self.fail(ReadError::new(format!("the JSON does not fit the format (expected {what})")));
        } else {
            self.cut_short |= self.error.is_none();
            self.fail(ReadError::new("the file is cut short in the middle of its JSON"));
        }
    }

    fn count_read_bytes(&mut self) {
        let (read, (lines, column)) = (&self.bytes[self.counted..self.at], self.passed);
        self.passed = match memchr::memrchr(b'\n', read) {
            Some(last) => (lines + memchr::memchr_iter(b'\n', read).count() as u64, (read.len() - last - 1) as u64),
            None => (lines, column + read.len() as u64),
        };
        self.counted = self.at;
    }

    /// Adds to the unread bytes, which move to the front. False at the end.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.bytes.len() - self.at > MAX_DOCUMENT_BYTES {
            self.fail(too_long("a value", MAX_DOCUMENT_BYTES));
        }
        if self.error.is_some() {
            return false;
        }
        self.count_read_bytes();
        self.bytes.drain(..self.at);
        (self.at, self.counted) = (0, 0);
        match self.input.fill_buf() {
            Ok(more) => {
                let amount = more.len().min(PIECE_BYTES);
                self.bytes.extend_from_slice(&more[..amount]);
                self.input.consume(amount);
                amount > 0
            }
            Err(error) => {
                self.fail(error.into());
                false
            }
        }
    }

    /// The next byte that is no white space. It tells the type of a value.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        match self.bytes.get(self.at) {
            Some(&byte) if byte > b' ' => Some(byte),
            _ => self.peek_past_space(),
        }
    }

    fn peek_past_space(&mut self) -> Option<u8> {
        loop {
            self.at = self.bytes.len() - self.bytes[self.at..].trim_ascii_start().len();
            if self.at < self.bytes.len() || !self.refill() {
                return self.bytes.get(self.at).copied();
            }
        }
    }

    /// Reads the punctuation mark if it comes next.
    #[inline(always)]
    pub fn take(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.at += usize::from(found);
        found
    }

    /// Whether an object follows the document that was just read. Any other text there is program output.
    pub fn has_next_document(&mut self) -> bool {
        self.peek() == Some(b'{')
    }

    /// Reads an array of any values with `element`, which reads one.
    pub fn each(&mut self, element: &mut dyn FnMut(&mut Self)) {
        self.array();
        while self.next_element() {
            element(self);
        }
    }

    /// Enters an object. Call `next_key` until it gives `None`, and read one value after each key.
    pub fn object(&mut self) -> &mut Self {
        self.open(b'{', "an object")
    }

    /// Enters an array. Call `next_element` until it gives false, and read one value after each true.
    pub fn array(&mut self) -> &mut Self {
        self.open(b'[', "an array")
    }

    fn open(&mut self, bracket: u8, what: &str) -> &mut Self {
        self.place = if self.take(bracket) { Place::AfterOpening } else { Place::InNull };
        if self.place == Place::InNull {
            self.null(what);
        }
        self
    }

    fn null(&mut self, otherwise: &str) {
        if self.peek() == Some(b'n') { self.skip() } else { self.expected(otherwise) }
    }

    #[inline(always)]
    fn goes_on(&mut self, closer: u8) -> bool {
        match std::mem::replace(&mut self.place, Place::AfterValue) {
            Place::AfterValue if self.take(b',') => true,
            Place::InNull => false,
            _ if self.take(closer) => false,
            Place::AfterOpening => true,
            Place::AfterValue => {
                self.expected("a comma or a closing bracket");
                false
            }
        }
    }

    pub fn next_element(&mut self) -> bool {
        self.goes_on(b']')
    }

    pub fn next_key(&mut self) -> Option<&[u8]> {
        if !self.goes_on(b'}') {
            return None;
        }
        if self.peek() != Some(b'"') {
            self.expected("a key");
            return None;
        }
        let key = self.string();
        if self.bytes.get(self.at) == Some(&b':') {
            self.at += 1;
            return Some(&self.bytes[key]);
        }
        self.key = self.bytes[key].to_vec();
        if !self.take(b':') {
            self.expected("a colon");
        }
        self.error.is_none().then_some(&self.key)
    }

    /// Passes over the string at the cursor. Returns the place of its content, and whether that has escapes.
    #[inline(always)]
    fn raw_string(&mut self) -> (Range<usize>, bool) {
        let (mut length, mut escaped) = (1, false);
        loop {
            let unread = &self.bytes[self.at..];
            length = find_quote_or_backslash(unread, length);
            match unread.get(length).copied() {
                Some(b'"') => {
                    self.at += length + 1;
                    return (self.at - length..self.at - 1, escaped);
                }
                Some(_) => (length, escaped) = (length + 2, true),
                None if self.refill() => {}
                None => {
                    self.at = self.bytes.len();
                    self.expected("a quotation mark");
                    return (0..0, false);
                }
            }
        }
    }

    #[inline(always)]
    fn string(&mut self) -> Range<usize> {
        match self.raw_string() {
            (content, false) => content,
            (content, true) => self.unescape(content),
        }
    }

    /// Overwrites the content with what it stands for, which is never longer.
    fn unescape(&mut self, content: Range<usize>) -> Range<usize> {
        let quoted = &self.bytes[content.start - 1..content.end + 1];
        // As bytes, the halves of surrogate pairs that JavaScript allows are no error.
        let Ok(text) = serde_json::Deserializer::from_slice(quoted).deserialize_bytes(Unescaped) else {
            self.fail(ReadError::new("the JSON is malformed (invalid escape)"));
            return 0..0;
        };
        // Once the string's own bytes are counted, its decoded line breaks cannot pass for the file's.
        self.count_read_bytes();
        let place = content.start..content.start + text.len();
        self.bytes[place.clone()].copy_from_slice(&text);
        place
    }

    /// Passes over a number, `true`, `false` or `null`, and returns its place.
    fn word(&mut self) -> Range<usize> {
        let mut length = 0;
        loop {
            let unread = &self.bytes[self.at..];
            let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
            length += unread[length..].iter().take_while(in_word).count();
            if length < unread.len() {
                break;
            }
            // No document ends in a word.
            if !self.refill() {
                (self.at, length) = (self.bytes.len(), 0);
                break;
            }
        }
        if let [b'0'..=b'9' | b'-', ..] | b"true" | b"false" | b"null" = &self.bytes[self.at..self.at + length] {
            self.at += length;
            return self.at - length..self.at;
        }
        self.expected("a value");
        0..0
    }

    /// A string's content, or the spelling of a number, `true` or `false`. An object or array is skipped.
    pub fn text(&mut self) -> &[u8] {
        let place = match self.peek() {
            Some(b'"') => self.string(),
            Some(b'{' | b'[' | b'n') => {
                self.skip();
                0..0
            }
            _ => self.word(),
        };
        &self.bytes[place]
    }

    /// Like `text`, within the limit for names.
    pub fn name(&mut self) -> &[u8] {
        if self.peek() != Some(b'"') {
            return self.text();
        }
        let place = self.string();
        if place.len() > MAX_NAME_BYTES {
            self.fail(too_long("a name", MAX_NAME_BYTES));
            return &[];
        }
        &self.bytes[place]
    }

    pub fn owned_name(&mut self) -> String {
        name_text(self.name()).into_owned()
    }

    /// A finite number, or `None` for `null`.
    pub fn number(&mut self) -> Option<f64> {
        let first = self.peek();
        if let Some((value, rest @ [b',' | b']' | b'}', ..])) = number::leading(&self.bytes[self.at..]) {
            self.at = self.bytes.len() - rest.len();
            return Some(value as f64);
        }
        if !matches!(first, Some(b'0'..=b'9' | b'-')) {
            self.null("a number");
            return None;
        }
        let word = self.word();
        let value = number::decimal(&self.bytes[word]);
        if value.is_none() {
            self.fail(ReadError::new("the JSON is malformed (invalid number)"));
        }
        value
    }

    /// A count of executions. Like lcov, we read a negative one as 0.
    pub fn count(&mut self) -> u64 {
        self.number().unwrap_or(0.0).ceil() as u64
    }

    /// A line, a column or an index; 0 for `null`.
    pub fn position(&mut self) -> u32 {
        self.number().unwrap_or(0.0) as u32
    }

    /// Like `number`, but a value of another type is skipped.
    pub fn number_if_any(&mut self) -> Option<f64> {
        if let Some(b'0'..=b'9' | b'-') = self.peek() {
            return self.number();
        }
        self.skip();
        None
    }

    /// Appends the numbers of an array. `null` becomes `absent`.
    pub fn numbers(&mut self, into: &mut Vec<f64>, absent: f64) {
        self.array();
        while self.next_element() {
            into.push(self.number().unwrap_or(absent));
        }
    }

    /// Fails if a limit was passed.
    #[inline]
    pub fn check(&mut self, limit: Result<(), ReadError>) {
        limit.unwrap_or_else(|error| self.fail(error));
    }

    /// Passes over one value.
    pub fn skip(&mut self) {
        loop {
            match self.peek() {
                Some(b'"') => _ = self.raw_string(),
                Some(bracket @ (b'{' | b'[')) => {
                    self.closers.push(if bracket == b'{' { b'}' } else { b']' });
                    (self.at, self.place) = (self.at + 1, Place::AfterOpening);
                    self.check(check_nesting(self.closers.len()));
                }
                _ => _ = self.word(),
            }
            loop {
                let Some(&closer) = self.closers.last() else { return };
                if if closer == b'}' { self.next_key().is_some() } else { self.next_element() } {
                    break;
                }
                self.closers.pop();
            }
        }
    }
}

/// The first such place from `at` on, or else one past the end. Most strings are too short for `memchr` to pay off.
#[inline(always)]
fn find_quote_or_backslash(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        // The lowest byte that equals `byte` gets its high bit set, and none below it does.
        let marks = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES) & !word & (ONES << 7);
        match marks(b'"') | marks(b'\\') {
            0 => at += 8,
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\')) {
        at += 1;
    }
    at
}

struct Unescaped;

impl Visitor<'_> for Unescaped {
    type Value = Vec<u8>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }
}
