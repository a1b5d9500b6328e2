//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;

use super::filters::{self, Filters};
use super::genhtml::Appearance;
use super::thresholds::Thresholds;
use crate::formats;
use crate::model::{MAX_NODES, PictureKind, TableKind, parse_interval};
use crate::names::rules::{Glob, Substitution};
use crate::query::ExportFormat;

const EXAMPLES: &str = "Examples:
  hotcov summary lcov.info
  hotcov functions cpu.folded lcov.info --limit 20
  hotcov export cpu.folded --format svg --picture flame -o flame.svg
  hotcov bundle cpu.folded lcov.info --source-root . -o report.html";

const SUMMARY_EXAMPLES: &str = "Examples:
  hotcov summary shard-*.info
  hotcov summary lcov.info --exclude '*/tests/*' --fail-under-lines 80
  git diff main... | hotcov summary lcov.info --diff-file - --baseline main.info --fail-under-patch 80
  cat lcov.info | hotcov summary --json -";

const FILES_EXAMPLES: &str = "Examples:
  hotcov files lcov.info --limit 10
  hotcov files shard-*.info --include '*/src/*' --sort name --json";

const PATHS: &str = "Paths (substitution comes first; a GLOB matches a whole path, and its * also matches /)";

const CHANGE: &str = "Change";

const FUNCTIONS_EXAMPLES: &str = "Examples:
  hotcov functions cpu.folded lcov.info --sort total
  hotcov functions report.html --search parse --json
  hotcov functions cpu.pprof --focus handleRequest --group-by package";

const BLOCKS_EXAMPLES: &str = "Examples:
  clang -O2 -g -S -emit-llvm parser.c -o - | hotcov blocks - --function parse
  hotcov blocks parser.ll lexer.ll lcov.info --loops
  hotcov export parser.ll --format svg --picture blocks --function parse -o parse.svg";

const EXPORT_EXAMPLES: &str = "Examples:
  perf script | hotcov export - --format folded
  hotcov export cpu.folded --format pprof --hide '/^std::/' -o cpu.pb.gz
  hotcov export cpu.folded lcov.info --format dot --nodes 40 | dot -Tpdf -o calls.pdf
  hotcov export artifacts.zip --format markdown >> \"$GITHUB_STEP_SUMMARY\"";

const PICTURES: &[(&str, PictureKind)] = &[
    ("graph", PictureKind::Graph),
    ("flame", PictureKind::Flame),
    ("inverted", PictureKind::Inverted),
    ("time-order", PictureKind::TimeOrder),
    ("blocks", PictureKind::Blocks),
];

const TABLES: &[(&str, TableKind)] = &[
    ("functions", TableKind::Functions),
    ("untested", TableKind::Untested),
    ("unmatched", TableKind::Unmatched),
    ("top-down", TableKind::TopDown),
    ("bottom-up", TableKind::BottomUp),
    ("by-module", TableKind::ByModule),
    ("by-package", TableKind::ByPackage),
    ("by-file", TableKind::ByFile),
    ("files", TableKind::FlatFiles),
    ("cost-change", TableKind::CostChange),
    ("coverage-change", TableKind::CoverageChange),
    ("blocks", TableKind::Blocks),
    ("loops", TableKind::Loops),
    ("all-loops", TableKind::AllLoops),
];

const GROUPS: &[(&str, TableKind)] =
    &[("module", TableKind::ByModule), ("package", TableKind::ByPackage), ("file", TableKind::ByFile)];

const BUNDLE_EXAMPLES: &str = "Paths are stored without your home or build folder. A bundle that is given as a FILE \
keeps its title, view and sources, unless flags say otherwise. Filters, thread and range set the view that the bundle \
opens at; it still holds all samples.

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
        #[command(flatten)]
        thresholds: Thresholds,
    },
    /// List source files with their coverage
    #[command(after_help = FILES_EXAMPLES)]
    Files {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// The column to sort by, such as name, lines or branches; --sort=-COLUMN reverses the order [default: missed]
        #[arg(long, value_name = "COLUMN")]
        sort: Option<String>,
        /// List at most N files [default: all]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// List functions with their cost and test hits
    #[command(after_help = FUNCTIONS_EXAMPLES)]
    Functions {
        #[command(flatten)]
        inputs: Inputs,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// The column to sort by: self, total, calls, hits, lines, name, untested or delta; --sort=-COLUMN reverses the
        /// order [default: self, or hits without a profile]
        #[arg(long, value_name = "COLUMN")]
        sort: Option<String>,
        /// List at most N functions [default: 30 in a table, all in JSON]
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
        /// List only functions whose name or file contains TEXT, or matches /REGEX/
        #[arg(long, value_name = "TEXT")]
        search: Option<String>,
        /// Add up the costs of each module, package or source file
        #[arg(long, value_name = "GROUP", value_parser = one_of(GROUPS))]
        group_by: Option<TableKind>,
    },
    /// List how often the blocks and loops of functions run, from their LLVM IR
    #[command(after_help = BLOCKS_EXAMPLES)]
    Blocks(BlocksArguments),
    /// Write a picture, a table, or the profile in another format
    #[command(after_help = EXPORT_EXAMPLES)]
    Export(ExportArguments),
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
    /// Profiles and coverage reports of any format, plain or gzipped, or folders, zip and tar archives of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// An earlier profile or coverage report to compare with; may repeat
    #[arg(long, visible_alias = "baseline-file", value_name = "FILE", help_heading = CHANGE)]
    pub baseline: Vec<PathBuf>,
    /// The unified diff from the baseline's code to the current code. It can be given as a FILE too, but here it may be empty
    #[arg(long, value_name = "FILE", help_heading = CHANGE)]
    pub diff_file: Vec<PathBuf>,
    /// Scale the baseline profile to the current one's total
    #[arg(long, alias = "normalize", help_heading = CHANGE)]
    pub normalise: bool,
    /// The metric to show, where a profile has several
    #[arg(long, value_name = "NAME")]
    pub metric: Option<String>,
    /// Read every file as this format [default: detected for each]
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(formats::ALL.iter().map(|format| format.id)))]
    pub input_format: Option<String>,
    /// Keep only the covered files that match one of these
    #[arg(long, value_name = "GLOB", value_parser = Glob::new, help_heading = PATHS)]
    pub include: Vec<Glob>,
    /// Leave out the covered files that match
    #[arg(long, value_name = "GLOB", value_parser = Glob::new, help_heading = PATHS)]
    pub exclude: Vec<Glob>,
    /// Replace the first FROM in each path of coverage and profiles; s#REGEX#TO# works too
    #[arg(long, value_name = "FROM=TO", value_parser = Substitution::new, help_heading = PATHS)]
    pub substitute: Vec<Substitution>,
    /// Read the source files that the reports name, for their LCOV_EXCL markers and for a bundle; from below DIR only, and never dot-files
    #[arg(long, visible_alias = "source-directory", value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = PATHS)]
    pub source_root: Option<PathBuf>,
    /// Pass over the LCOV_EXCL markers in the source files
    #[arg(long, help_heading = PATHS)]
    pub no_markers: bool,
    /// Count only the samples of this thread
    #[arg(long, value_name = "NAME", help_heading = filters::HEADING)]
    pub thread: Option<String>,
    /// Count only this stretch of time, in milliseconds after the first sample, such as 200_350.5
    #[arg(long, value_name = "FROM_TO", value_parser = range, help_heading = filters::HEADING)]
    pub range: Option<String>,
    #[command(flatten)]
    pub filters: Filters,
}

impl Inputs {
    /// All that is read, the baselines last.
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.files[..], &self.diff_file, &self.baseline].concat()
    }
}

#[derive(Args)]
pub struct BlocksArguments {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// List only the functions with this symbol, name or signature [default: all]
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// List the hottest loops of all functions in one table
    #[arg(long, conflicts_with_all = ["json", "function"])]
    pub loops: bool,
    /// List at most N rows of each table, or N functions in JSON [default: 30 in a table, all in JSON]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
}

#[derive(Args)]
pub struct ExportArguments {
    #[command(flatten)]
    pub inputs: Inputs,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    pub format: ExportFormat,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "PATH", default_value = "-")]
    pub output: PathBuf,
    /// The view to export: a link to it, or what follows the # in one
    #[arg(long, value_name = "FRAGMENT")]
    pub view: Option<String>,
    /// The picture, for svg; dot takes graph and blocks [default: graph]
    #[arg(long, value_name = "KIND", value_parser = one_of(PICTURES))]
    pub picture: Option<PictureKind>,
    /// The function of the LLVM IR whose blocks or loops to write: its symbol, name or signature
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// How many functions a call graph shows, for svg and dot [default: 25]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_NODES as i64))]
    pub nodes: Option<u16>,
    /// The table, for csv and markdown [default: functions, or files for coverage alone]
    #[arg(long, value_name = "KIND", value_parser = one_of(TABLES))]
    pub table: Option<TableKind>,
    /// The column to sort the table by; --sort=-COLUMN reverses the order
    #[arg(long, value_name = "COLUMN")]
    pub sort: Option<String>,
    /// Write at most N rows of the table [default: all in csv, 20 in markdown]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    #[command(flatten)]
    pub thresholds: Thresholds,
}

#[derive(Args)]
pub struct BundleArguments {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The HTML file to write, or a folder for index.html; - is standard output
    #[arg(short, long, visible_alias = "output-directory", value_name = "PATH")]
    pub output: PathBuf,
    /// Include no source text, even from a bundle or with --source-root
    #[arg(long)]
    pub no_source: bool,
    /// The title of the page
    #[arg(short, long, alias = "header-title", value_name = "TEXT")]
    pub title: Option<String>,
    /// The view to open at: what follows the # in a link to it
    #[arg(long, value_name = "FRAGMENT")]
    pub view: Option<String>,
    #[command(flatten)]
    pub thresholds: Thresholds,
    #[command(flatten)]
    pub appearance: Appearance,
}

impl ValueEnum for ExportFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.id()))
    }
}

fn one_of<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let chosen = |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or("unknown");
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(chosen)
}

fn range(text: &str) -> Result<String, &'static str> {
    parse_interval(text).map(|_| text.to_owned()).ok_or("give two rising numbers of milliseconds, such as 200_350.5")
}
