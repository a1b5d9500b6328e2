//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// Profiles and test coverage side by side: see which hot code is untested.
#[derive(Parser)]
#[command(version, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the totals of profiles and coverage
    Summary {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List functions with their cost and test hits
    Functions {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// The column to sort by [default: self, or hits without a profile]
        #[arg(long, value_name = "COLUMN", value_parser = ["self", "total", "hits", "lines", "name"])]
        sort: Option<String>,
        /// List at most N functions [default: 30 in a table, all in JSON]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
        /// List only functions whose name or file contains TEXT, or matches /REGEX/
        #[arg(long, value_name = "TEXT")]
        search: Option<String>,
    },
    /// Assemble the one-file page; a step of hotcov's own build
    #[command(hide = true)]
    Viewer {
        /// The folder with the output of wasm-bindgen
        #[arg(long, value_name = "DIR")]
        from: PathBuf,
        /// Let the page load reports by URL
        #[arg(long)]
        hosted: bool,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(Args)]
pub struct Inputs {
    /// Profiles and coverage reports of any format, plain or gzipped; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The metric to show, where a profile has several
    #[arg(long, value_name = "NAME")]
    pub metric: Option<String>,
}
