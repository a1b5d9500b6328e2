//! hotcov's own bundles: a whole HTML file, or only the element that holds its data.
//!
//! ```text
//! <script id="hotcov-data" type="application/octet-stream" data-version="1" ...>base64</script>
//! ```

use std::io::{BufRead, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use memchr::memmem;

use super::limits::{MAX_BUNDLE_BYTES, too_long};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::store::report::{self, Refusal, VERSION};

pub const FORMAT: Format = Format { id: "bundle", label: "hotcov bundle", sniff, read };

const DATA: &[u8] = b"<script id=\"hotcov-data\"";
const VIEWER: &[u8] = b"<title>hotcov</title>";

/// A function in another report may bear any name, so a mark counts only at the start of a line or in a page.
fn sniff(head: &[u8]) -> Confidence {
    let start = head.trim_ascii_start();
    let is_page = start.starts_with(b"<!") || start.starts_with(b"<html");
    let has_data = memmem::find_iter(head, DATA).any(|at| is_page || matches!(head[..at].last(), None | Some(b'\n')));
    Confidence::certain_if(has_data || is_page && memmem::find(head, VIEWER).is_some())
}

fn read(input: &mut dyn BufRead, parts: &mut PartBuilder) -> Result<(), ReadError> {
    // A later version may encode its data otherwise, so the tag says the version too.
    if let Some(version) = version(&find_tag(input)?).filter(|&version| version > VERSION) {
        return Err(newer(version));
    }
    let mut text = Vec::new();
    read_through(input, b'<', &mut text)?;
    if text.pop() != Some(b'<') {
        return Err(ReadError::new("the bundle is cut short").remedy("Download or copy it again."));
    }
    if memchr::memchr3(b'\n', b' ', b'\t', &text).is_some() {
        text.retain(|byte| !byte.is_ascii_whitespace());
    }
    let bytes = BASE64_STANDARD.decode(text).map_err(|_| ReadError::new("the stored data is damaged (not base64)"))?;
    let report = report::decode(bytes).map_err(|refusal| match refusal {
        Refusal::Newer(version) => newer(version),
        Refusal::Damaged(damage) => ReadError::new(damage.to_string()),
    })?;
    if report.unknown_parts > 0 {
        parts.note_partial("Some of the bundle's data is left out, because it needs a newer hotcov.");
    }
    parts.add_stored(report.parts, report.presentation);
    Ok(())
}

/// Reads through the data element's opening tag, and returns it.
fn find_tag(input: &mut dyn BufRead) -> Result<Vec<u8>, ReadError> {
    let mut tag = Vec::new();
    let start = loop {
        tag.clear();
        if !read_through(input, b'>', &mut tag)? {
            return Err(ReadError::new("the page holds no report").remedy(
                "If it is the viewer, open it in a browser and drop reports on it; Share then saves a bundle.",
            ));
        }
        if let Some(start) = memmem::find(&tag, DATA) {
            break start;
        }
    };
    // A browser that saves the page may leave a `>` in an attribute unescaped.
    let (mut counted, mut quotes) = (start, 0);
    loop {
        quotes += memchr::memchr_iter(b'"', &tag[counted..]).count();
        counted = tag.len();
        if quotes % 2 == 0 || !read_through(input, b'>', &mut tag)? {
            return Ok(tag.split_off(start));
        }
    }
}

/// Appends up to and including `end`. False if the input has ended.
fn read_through(input: &mut dyn BufRead, end: u8, text: &mut Vec<u8>) -> Result<bool, ReadError> {
    let amount = input.take((MAX_BUNDLE_BYTES + 1 - text.len()) as u64).read_until(end, text)?;
    if text.len() > MAX_BUNDLE_BYTES { Err(too_long("the bundle's data", MAX_BUNDLE_BYTES)) } else { Ok(amount > 0) }
}

fn version(tag: &[u8]) -> Option<u32> {
    str::from_utf8(tag).ok()?.split_once(" data-version=\"")?.1.split_once('"')?.0.parse().ok()
}

fn newer(version: u32) -> ReadError {
    ReadError::new(format!("a newer hotcov saved it in format {version}, and this one reads up to format {VERSION}"))
        .remedy("Open the file itself in a browser, since it carries its own viewer, or update hotcov.")
}
