//! The limits that several readers share; `docs/limits.md` lists all.
//! There is none on the size of a plain file: memory follows what is distinct in it.

use super::ReadError;

/// One line of a line-based format.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// One function name or path. Nested templates reach hundreds of kilobytes.
pub const MAX_NAME_BYTES: usize = 1 << 20;
/// The frames of one stack.
pub const MAX_STACK_DEPTH: usize = 1_000_000;
/// JSON values inside one another.
const MAX_NESTING: usize = 1_000_000;
/// The events of one perf or Callgrind file. Each takes a column of costs.
pub const MAX_EVENTS: usize = 1024;
/// A short record of Go or llvm-cov can span any number of source lines. A report may span this many, and
/// [`LINES_PER_RANGE`] more for each record, so that the work follows the size of the file.
pub const FREE_LINES: u64 = 1_000_000;
pub const LINES_PER_RANGE: u64 = 100;
/// A document of a format that is parsed in one piece, such as a genhtml page.
pub const MAX_DOCUMENT_BYTES: usize = 256 << 20;
/// The text that holds a bundle's data. A browser has no longer strings.
pub const MAX_BUNDLE_BYTES: usize = 512 << 20;
/// The program output in front of a report.
pub const MAX_PREAMBLE_BYTES: usize = 64 << 20;
/// What one file unpacks to, over all its layers of gzip and its archives.
pub const MAX_UNPACKED_BYTES: u64 = 64 << 30;
/// Gzip streams inside one another.
pub const MAX_GZIP_LAYERS: usize = 3;

/// The error for something that is larger than a limit of whole mebibytes.
#[cold]
pub fn too_long(what: &str, limit: usize) -> ReadError {
    ReadError::new(format!("{what} is longer than the limit of {} MiB", limit >> 20))
        .remedy("Check that the file has kept its line breaks and separators.")
}

#[inline]
pub fn checked_name(name: &[u8]) -> Result<&[u8], ReadError> {
    if name.len() > MAX_NAME_BYTES { Err(too_long("a name", MAX_NAME_BYTES)) } else { Ok(name) }
}

#[inline]
pub fn check_depth(frames: usize) -> Result<(), ReadError> {
    if frames > MAX_STACK_DEPTH {
        return Err(ReadError::new(format!("a stack is deeper than the limit of {MAX_STACK_DEPTH} frames"))
            .remedy("Record again with a limit on the depth of stacks."));
    }
    Ok(())
}

#[inline]
pub fn check_nesting(depth: usize) -> Result<(), ReadError> {
    if depth > MAX_NESTING {
        return Err(ReadError::new(format!("values are nested deeper than the limit of {MAX_NESTING}")));
    }
    Ok(())
}

pub fn check_metrics(events: usize) -> Result<(), ReadError> {
    if events > MAX_EVENTS {
        return Err(ReadError::new(format!("there are more events than the limit of {MAX_EVENTS}"))
            .remedy("Record again with fewer events."));
    }
    Ok(())
}
