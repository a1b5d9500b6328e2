//! Searching and splitting bytes, which readers do before anything is known to be UTF-8.

use std::io::{BufRead, Read};

use super::ReadError;
use crate::formats::limits::{MAX_DOCUMENT_BYTES, too_long};

pub fn contains(text: &[u8], needle: &str) -> bool {
    memchr::memmem::find(text, needle.as_bytes()).is_some()
}

/// Splits at the first `separator`. For short fields a plain loop beats `memchr`.
#[inline]
pub fn split_first(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    text.iter().position(|&byte| byte == separator).map(|at| (&text[..at], &text[at + 1..]))
}

#[inline]
pub fn split_last(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    text.iter().rposition(|&byte| byte == separator).map(|at| (&text[..at], &text[at + 1..]))
}

/// The text before the last word, and that word. `None` if there is no space or tab.
#[inline]
pub fn split_last_word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let at = text.iter().rposition(|&byte| byte == b' ' || byte == b'\t')?;
    Some((text[..at].trim_ascii_end(), &text[at + 1..]))
}

/// Splits `name (detail)` at the parenthesis that matches the last one. Both sides may hold more of them.
pub fn split_last_group(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let inner = text.strip_suffix(b")")?;
    let mut depth = 1usize;
    let open = inner.iter().rposition(|&byte| {
        depth = depth + usize::from(byte == b')') - usize::from(byte == b'(');
        depth == 0
    })?;
    Some((inner[..open].strip_suffix(b" ")?, &inner[open + 1..]))
}

/// All of the input, for formats whose files are small.
pub fn read_document(input: &mut dyn BufRead) -> Result<Vec<u8>, ReadError> {
    let mut document = Vec::new();
    input.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut document)?;
    if document.len() > MAX_DOCUMENT_BYTES { Err(too_long("the document", MAX_DOCUMENT_BYTES)) } else { Ok(document) }
}
