//! Readers, one for each format.
//!
//! To add a format, write a module with a `FORMAT` constant on the helpers in [`tools`], list it in [`ALL`], and put
//! recordings in `tests/data/<id>/`, where the tests find them.

mod bundle;
mod callgrind;
mod cobertura;
mod diff;
mod firefox;
mod folded;
mod gcov;
mod genhtml;
mod go;
mod gprof;
mod istanbul;
mod jacoco;
pub(crate) mod lcov;
pub mod limits;
mod llvm;
mod llvm_cov;
mod perf;
mod pprof;
mod pstats;
mod racket;
mod speedscope;
pub mod tools;
mod v8;

use std::io::BufRead;

pub use tools::{PartBuilder, ReadError};

/// How much of a file `sniff` sees. A shorter head is the whole file.
pub const HEAD_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    No,
    /// The shape fits, but the format has no mark of its own.
    Likely,
    /// The head holds a mark that other files lack. Only this counts after the start of a log.
    Certain,
}

impl Confidence {
    pub fn certain_if(marked: bool) -> Self {
        if marked { Self::Certain } else { Self::No }
    }

    pub fn likely_if(fits: bool) -> Self {
        if fits { Self::Likely } else { Self::No }
    }
}

#[derive(Debug)]
pub struct Format {
    /// The name in options, and of the folder of test data.
    pub id: &'static str,
    /// The name for people.
    pub label: &'static str,
    /// Judges the first [`HEAD_BYTES`], which may end in the middle of a line.
    pub sniff: fn(&[u8]) -> Confidence,
    /// Streams the file into the builder. Its first `fill_buf` yields at least the head.
    pub read: fn(&mut dyn BufRead, &mut PartBuilder) -> Result<(), ReadError>,
}

/// Of two equally confident formats the earlier wins, so those that can quote others come first.
pub const ALL: &[Format] = &[
    diff::FORMAT,
    bundle::FORMAT,
    llvm::FORMAT,
    pprof::FORMAT,
    racket::json::FORMAT,
    speedscope::FORMAT,
    firefox::FORMAT,
    v8::trace::FORMAT,
    v8::cpuprofile::FORMAT,
    gcov::FORMAT,
    llvm_cov::FORMAT,
    istanbul::FORMAT,
    racket::text::FORMAT,
    lcov::FORMAT,
    cobertura::FORMAT,
    jacoco::FORMAT,
    go::FORMAT,
    callgrind::FORMAT,
    gprof::FORMAT,
    perf::FORMAT,
    pstats::FORMAT,
    genhtml::FORMAT,
    folded::FORMAT,
];
