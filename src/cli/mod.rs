//! The command line.

mod viewer;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
enum Command {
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

pub fn run() -> ExitCode {
    let Command::Viewer { from, hosted, output } = Command::parse();
    match viewer::write(&from, hosted, &output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hotcov: {error}");
            ExitCode::from(2)
        }
    }
}
