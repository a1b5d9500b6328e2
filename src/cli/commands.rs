//! Asks the query layer and prints its answers.

use std::io::Write;

use clap::CommandFactory;

use super::arguments::{Arguments, Command};
use super::printing::{TABLE_ROWS, print_json};
use super::{Failure, blocks, bundle, export, inputs, tell, viewer};
use crate::export::terminal;
use crate::model::{TableKind, View};
use crate::query::{GetOverview, Question, TableSpec, TableWindow};

pub fn run(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Summary { inputs, json, thresholds } => {
            let mut loaded = inputs::read_all(&inputs, None)?;
            let study = loaded.study(&loaded.view(&inputs, None))?;
            let written = if json {
                print_json(&study.summary(), out)
            } else {
                let overview = GetOverview.answer(study);
                let headline = overview.headline.map(|(figure, words)| format!("{figure} {words}\n\n"));
                out.write_all((headline.unwrap_or_default() + &terminal::figures(&overview.figures)).as_bytes())
            };
            thresholds.judge(study, written.and_then(|()| out.flush()).map_err(Failure::from))?;
        }
        Command::Files { inputs, json, sort, limit } => {
            let mut loaded = inputs::read_all(&inputs, None)?;
            let view = View { sort, ..loaded.view(&inputs, None) };
            let study = loaded.study(&view)?;
            if !GetOverview.answer(study).has_coverage {
                return Err("none of the files holds coverage; for a profile, try `functions --group-by file`"
                    .to_owned()
                    .into());
            }
            let (spec, count) = (TableSpec::new(TableKind::FlatFiles, &view), limit.unwrap_or(usize::MAX));
            study.check_table(&spec)?;
            if json {
                print_json(&study.file_records(&spec, count)?, out)?;
            } else {
                out.write_all(terminal::table(&TableWindow { count, ..spec.whole() }.answer(study)).as_bytes())?;
            }
        }
        Command::Functions { inputs, json, sort, limit, search, group_by } => {
            let mut loaded = inputs::read_all(&inputs, None)?;
            let view = View { sort, search, ..loaded.view(&inputs, None) };
            let study = loaded.study(&view)?;
            let spec = TableSpec::new(group_by.unwrap_or(TableKind::Functions), &view);
            study.check_table(&spec)?;
            if json && group_by.is_some() {
                print_json(&study.group_records(&spec, limit.unwrap_or(usize::MAX))?, out)?;
            } else if json {
                print_json(&study.function_records(&spec, limit.unwrap_or(usize::MAX))?, out)?;
            } else {
                let table = TableWindow { count: limit.unwrap_or(TABLE_ROWS), ..spec.whole() }.answer(study);
                out.write_all(terminal::table(&table).as_bytes())?;
                out.flush()?;
                if table.length == 0 {
                    tell(table.caption);
                } else if limit.is_none() && table.rows.len() < table.length {
                    tell(format_args!("the first {TABLE_ROWS} of {}; --limit N shows more", table.caption));
                }
            }
        }
        Command::Blocks(arguments) => blocks::run(arguments, out)?,
        Command::Export(arguments) => export::run(arguments, out)?,
        Command::Bundle(arguments) => bundle::run(arguments, out)?,
        Command::Completions { shell } => {
            // The generator panics if a write fails, as it does on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "hotcov", &mut script);
            out.write_all(&script)?;
        }
        Command::Viewer { from, hosted, output } => viewer::write(&from, hosted, &output)?,
    }
    Ok(())
}
