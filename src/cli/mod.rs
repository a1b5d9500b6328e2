//! The command line.

mod arguments;
mod blocks;
mod bundle;
mod commands;
mod export;
mod filters;
mod folder;
mod genhtml;
mod inputs;
mod output;
mod parallel;
mod printing;
mod progress;
mod shards;
mod sources;
mod thresholds;
mod viewer;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::display::text::printable;
use arguments::Arguments;

/// Why a command did not succeed.
#[derive(Debug)]
enum Failure {
    /// Bad input or usage.
    Refused(String),
    Output(io::Error),
    /// A threshold was missed, and the user has been told.
    Missed,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Prints a line to standard error. It may quote a file, so it is made printable first.
fn tell(message: impl fmt::Display) {
    _ = writeln!(io::stderr(), "hotcov: {}", printable(&message.to_string()));
}

pub fn run() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match commands::run(Arguments::parse().command, &mut out).and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Missed) => return ExitCode::from(1),
        Err(Failure::Output(error)) => tell(error),
        Err(Failure::Refused(message)) => tell(message),
    }
    ExitCode::from(2)
}
