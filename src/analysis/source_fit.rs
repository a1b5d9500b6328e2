//! Tells whether a source text is the one that was measured.

use md5::{Digest, Md5};

use crate::model::{Checksum, FileCoverage};

/// A sentence for the user if the text looks like another version than the records.
pub fn misfit(records: &FileCoverage, text: &str) -> Option<String> {
    let evidence = overrun(records, text).or_else(|| changed_lines(records, text))?;
    Some(format!("This source is probably not the version that was measured: {evidence}."))
}

fn overrun(records: &FileCoverage, text: &str) -> Option<String> {
    let starts = records.functions.values.iter().map(|function| function.line);
    let last_branch = records.branches.keys.last().map(|branch| branch.line);
    let last_condition = records.conditions.keys.last().map(|condition| condition.line);
    let last = starts.chain(records.lines.keys.last().copied()).chain(last_branch).chain(last_condition).max()?;
    // Some producers count the empty line after the last line break.
    let room = memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
    (last as usize > room)
        .then(|| format!("it ends at line {}, but the coverage data reaches line {last}", text.lines().count()))
}

fn changed_lines(records: &FileCoverage, text: &str) -> Option<String> {
    if records.checksums.is_empty() {
        return None;
    }
    let lines: Vec<&str> = text.lines().collect();
    let differs = |checksum: &&Checksum| {
        let index = (checksum.line as usize).checked_sub(1);
        index.is_some_and(|index| !fits(checksum, lines.get(index).copied().unwrap_or_default()))
    };
    let mut changed: Vec<u32> = records.checksums.keys.iter().filter(differs).map(|checksum| checksum.line).collect();
    changed.dedup();
    match changed[..] {
        [] => None,
        [line] => Some(format!("line {line} does not match its checksum")),
        [line, ..] => Some(format!("line {line} and {} more do not match their checksums", changed.len() - 1)),
    }
}

/// A checksum is of the bytes on disk, so it covers a byte-order mark, and bytes that decoding has replaced.
fn fits(checksum: &Checksum, line: &str) -> bool {
    let fits_after = |prefix: &str| Md5::new_with_prefix(prefix).chain_update(line).finalize()[..] == checksum.md5;
    fits_after("") || checksum.line == 1 && fits_after("\u{feff}") || line.contains(char::REPLACEMENT_CHARACTER)
}
