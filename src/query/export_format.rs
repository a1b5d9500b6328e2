//! The formats that can be saved, and why saving can fail.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExportFormat {
    Svg,
    Dot,
    Csv,
    Markdown,
    Folded,
    Pprof,
    Racket,
    Lcov,
    Cobertura,
}

impl ExportFormat {
    pub const ALL: [Self; 9] = [
        Self::Svg,
        Self::Dot,
        Self::Csv,
        Self::Markdown,
        Self::Folded,
        Self::Pprof,
        Self::Racket,
        Self::Lcov,
        Self::Cobertura,
    ];

    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Svg => ["svg", "Picture as SVG", "svg"],
            Self::Dot => ["dot", "Call graph for Graphviz", "dot"],
            Self::Csv => ["csv", "Table as CSV", "csv"],
            Self::Markdown => ["markdown", "Summary as Markdown", "md"],
            Self::Folded => ["folded", "Folded stacks", "folded"],
            Self::Pprof => ["pprof", "Profile for pprof", "pb.gz"],
            Self::Racket => ["racket", "Racket's text report", "txt"],
            Self::Lcov => ["lcov", "Coverage as LCOV", "info"],
            Self::Cobertura => ["cobertura", "Coverage as Cobertura XML", "xml"],
        }
    }

    /// The name after `--format`.
    pub fn id(self) -> &'static str {
        self.names()[0]
    }

    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    /// Without the dot.
    pub fn extension(self) -> &'static str {
        self.names()[2]
    }

    pub fn is_binary(self) -> bool {
        self == Self::Pprof
    }

    pub fn shows_table(self) -> bool {
        matches!(self, Self::Csv | Self::Markdown)
    }

    pub(super) fn holds_coverage(self) -> bool {
        matches!(self, Self::Lcov | Self::Cobertura)
    }
}

#[derive(Debug)]
pub enum ExportError {
    /// A sentence on why the data cannot fill the format. Nothing has been written.
    Unavailable(String),
    Output(io::Error),
}

impl fmt::Display for ExportError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unavailable(reason) => out.write_str(reason),
            Self::Output(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for ExportError {}

impl From<io::Error> for ExportError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
