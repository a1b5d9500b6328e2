//! Why a reader gave up, and where.

use std::io;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// A clause without a capital or a full stop, such as "a node has no id".
    pub cause: String,
    /// From 1.
    pub line: Option<u64>,
    /// From 1.
    pub column: Option<u64>,
    /// A sentence that says what to do.
    pub remedy: &'static str,
}

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        let remedy = "Check that the file is complete and unedited, or write it again.";
        Self { cause: cause.into(), line: None, column: None, remedy }
    }

    /// Names the line, unless one is named already.
    pub fn on_line(self, line: u64) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    pub fn remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string()).remedy("Check that the file is readable and complete, then open it again.")
    }
}
