//! Helpers for the native tests.
#![allow(dead_code, reason = "each test program uses some of them")]

pub mod cli;
pub mod dump;
pub mod subjects;
pub mod tour;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub use dump::dump;
use hotcov::formats::{self, Format};
use hotcov::input::{self, InputError, Options};
use hotcov::model::{Content, Part, Totals};

/// Ends the name of the file that holds a recording's expected dump.
pub const DUMP_SUFFIX: &str = ".dump";

pub fn data_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(relative)
}

pub fn data_text(relative: &str) -> String {
    std::fs::read_to_string(data_path(relative)).unwrap()
}

pub struct Fixture {
    pub format: &'static Format,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Every recording in `tests/data/<format id>/`. Each format must have one.
pub fn fixtures() -> Vec<Fixture> {
    let of_format = |format: &'static Format| {
        let entries = std::fs::read_dir(data_path(format.id)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.is_file() && !path.to_string_lossy().ends_with(DUMP_SUFFIX));
        assert!(!paths.is_empty(), "tests/data/{} holds no recording", format.id);
        paths.sort();
        paths.into_iter().map(move |path| Fixture { format, bytes: std::fs::read(&path).unwrap(), path })
    };
    formats::ALL.iter().flat_map(of_format).collect()
}

pub fn try_read(bytes: impl AsRef<[u8]>) -> Result<Vec<Part>, InputError> {
    input::read("input", bytes.as_ref(), &Options::default())
}

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Part> {
    try_read(bytes).unwrap_or_else(|error| panic!("{error}"))
}

pub fn dump_of(bytes: impl AsRef<[u8]>) -> String {
    dump(&read(bytes))
}

/// The message with which the input is refused.
pub fn refusal(bytes: impl AsRef<[u8]>) -> String {
    match try_read(bytes) {
        Ok(parts) => panic!("the input was read as\n{}", dump(&parts)),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
pub fn assert_has_lines(dump: &str, expected: &[&str]) {
    for line in expected {
        assert!(dump.lines().any(|found| found.trim() == *line), "no line `{line}` in\n{dump}");
    }
}

pub fn is_partial(parts: &[Part]) -> bool {
    parts.iter().flat_map(|part| &part.notices).any(|notice| notice.partial)
}

pub fn coverage_totals(part: &Part) -> Totals {
    let Content::Coverage(coverage) = &part.content else { panic!("{} is not coverage", part.name) };
    let mut totals = Totals::default();
    coverage.files.iter().for_each(|file| totals += file.totals());
    totals
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Gives at most `size` bytes for each read.
pub struct Trickle<'a> {
    pub bytes: &'a [u8],
    pub size: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(into.len());
        self.bytes.read(&mut into[..size])
    }
}
