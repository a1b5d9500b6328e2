//! The message for a file that was refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::raw;
use crate::formats::{Format, ReadError};

/// How much a refusal means for a file that is one of many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Unknown,
    /// No report, but a step away from one.
    Related,
    /// A report, whose data is lost.
    Broken,
}

pub(super) struct Refusal<Error> {
    pub severity: Severity,
    pub error: Error,
}

impl<Error: Into<ReadError>> From<Error> for Refusal<ReadError> {
    fn from(error: Error) -> Self {
        Self { severity: Severity::Broken, error: error.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputError {
    pub file: String,
    /// The label of the format that was tried.
    pub format: Option<String>,
    pub line: Option<u64>,
    pub column: Option<u64>,
    pub cause: String,
    pub remedy: Box<str>,
}

impl InputError {
    pub(super) fn new(file: &str, format: Option<&Format>, error: ReadError, lines_before: u64) -> Self {
        Self {
            file: file.to_owned(),
            format: format.map(|format| format.label.to_owned()),
            line: error.line.map(|line| line + lines_before),
            column: error.column,
            cause: error.cause,
            remedy: raw::with_name(error.remedy, file).into(),
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Cannot read {}", self.file)?;
        if let Some(format) = &self.format {
            write!(out, " as {format}")?;
        }
        if let Some(line) = self.line {
            write!(out, ", line {line}")?;
        }
        if let Some(column) = self.column {
            write!(out, ", column {column}")?;
        }
        write!(out, ": {}. {}", self.cause, self.remedy)
    }
}

impl std::error::Error for InputError {}
