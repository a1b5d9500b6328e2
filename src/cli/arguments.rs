//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use crate::formats;

const EXAMPLES: &str = "Examples:
  hotcov summary lcov.info
  hotcov functions cpu.folded lcov.info --limit 20
  hotcov bundle cpu.folded lcov.info --source-root . -o report.html";

const SUMMARY_EXAMPLES: &str = "Examples:
  hotcov summary shard-*.info
  cat lcov.info | hotcov summary --json -";

const FUNCTIONS_EXAMPLES: &str = "Examples:
  hotcov functions cpu.folded lcov.info --sort total
  hotcov functions report.html --search parse --json";

const BUNDLE_EXAMPLES: &str = "Paths are stored without your home or build folder. A bundle that is given as a FILE \
keeps its title, view and sources, unless flags say otherwise.

Examples:
  hotcov bundle cpu.folded lcov.info --source-root . -o report.html
  hotcov bundle lcov.info --title 'Nightly tests' --view 'table=files&search=src/net' -o report.html
  hotcov bundle report.html --no-source -o public.html";

const COMPLETIONS_EXAMPLES: &str = "Examples:
  hotcov completions bash > ~/.local/share/bash-completion/completions/hotcov
  hotcov completions fish > ~/.config/fish/completions/hotcov.fish";

/// Profiles and test coverage side by side: see which hot code is untested.
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the totals of profiles and coverage
    #[command(after_help = SUMMARY_EXAMPLES)]
    Summary {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// List functions with their cost and test hits
    #[command(after_help = FUNCTIONS_EXAMPLES)]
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
    /// Save the viewer and the data as one HTML file that works offline
    #[command(after_help = BUNDLE_EXAMPLES)]
    Bundle(BundleArguments),
    /// Print a script that completes hotcov's commands in a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: Shell },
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
    /// Read every file as this format [default: detected for each]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(formats::ALL.iter().map(|format| format.id)))]
    pub input_format: Option<String>,
}

#[derive(Args)]
pub struct BundleArguments {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The HTML file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Include the source files that the reports name, from below DIR only, and never dot-files
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub source_root: Option<PathBuf>,
    /// Include no source text, even from a bundle or with --source-root
    #[arg(long)]
    pub no_source: bool,
    /// The title of the page
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The view to open at: what follows the # in a link to it
    #[arg(long, value_name = "FRAGMENT")]
    pub view: Option<String>,
}
