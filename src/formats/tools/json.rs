//! Recognising and streaming JSON. [`Json`] is for files that can be large, [`for_each_document`] for small ones.

use std::io::{self, BufRead, BufReader};

use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::ReadError;
pub use super::json_cursor::Json;

/// Whether the head opens an object, or an array of objects.
pub fn opens_document(head: &[u8]) -> bool {
    let head = head.trim_ascii_start();
    let object = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
    object.strip_prefix(b"{").is_some_and(|members| members.trim_ascii_start().starts_with(b"\""))
}

/// Whether the head is JSON and has all of these keys, at any depth.
pub fn has_keys(head: &[u8], keys: &[&str]) -> bool {
    let has = |key: &&str| {
        let quoted = format!("\"{key}\"");
        memchr::memmem::find_iter(head, &quoted)
            .any(|at| head[at + quoted.len()..].trim_ascii_start().starts_with(b":"))
    };
    opens_document(head) && keys.iter().all(has)
}

/// Whether the head is JSON and has all keys of one of the sets.
pub fn has_key_set(head: &[u8], sets: &[&[&str]]) -> bool {
    sets.iter().any(|keys| has_keys(head, keys))
}

/// Whether the head opens an object with this key.
pub fn has_first_key(mut head: &[u8], key: &str) -> bool {
    Json::new(&mut head).object().next_key() == Some(key.as_bytes())
}

/// Visits the first document and each object that directly follows it. Other text after them is program output.
pub fn for_each_document<T: DeserializeOwned>(
    input: &mut dyn BufRead,
    mut visit: impl FnMut(T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    // serde_json takes a byte at a time, and stops at a document's closing bracket.
    let mut input = BufReader::new(input);
    for ordinal in 1u64.. {
        let document = T::deserialize(&mut serde_json::Deserializer::from_reader(&mut input)).map_err(ReadError::from);
        // The lines of a later document are counted from its own start, so they would mislead.
        visit(document.map_err(|error| match ordinal {
            1 => error,
            _ => ReadError::new(format!("in document {ordinal}, {}", error.cause)),
        })?)?;
        if next_visible_byte(&mut input)? != Some(b'{') {
            break;
        }
    }
    Ok(())
}

fn next_visible_byte(input: &mut dyn BufRead) -> io::Result<Option<u8>> {
    loop {
        match input.fill_buf()?.first().copied() {
            Some(byte) if byte.is_ascii_whitespace() => input.consume(1),
            other => return Ok(other),
        }
    }
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let detail = message.rsplit_once(" at line ").map_or(message.as_str(), |(detail, _)| detail);
        // The detail can quote a value of any length.
        let detail = &detail[..detail.floor_char_boundary(200)];
        let cause = match error.classify() {
            Category::Io => return io::Error::from(error).into(),
            Category::Eof => "the file is cut short in the middle of its JSON".to_owned(),
            Category::Syntax => format!("the JSON is malformed ({detail})"),
            Category::Data => format!("the JSON does not fit the format ({detail})"),
        };
        let place = |at: usize| (at > 0).then_some(at as u64);
        Self { line: place(error.line()), column: place(error.column()), ..Self::new(cause) }
    }
}
