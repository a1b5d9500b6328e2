//! `hotcov blocks`.

use std::io::Write;

use super::arguments::BlocksArguments;
use super::printing::{TABLE_ROWS, print_json};
use super::{Failure, inputs, tell};
use crate::display::text::printable;
use crate::export::terminal;
use crate::model::{TableKind, View};
use crate::query::{Question, Study, TableSpec, TableWindow};

pub fn run(arguments: BlocksArguments, out: &mut dyn Write) -> Result<(), Failure> {
    let BlocksArguments { inputs, json, function, loops, limit } = arguments;
    let mut loaded = inputs::read_all(&inputs, None)?;
    let view = loaded.view(&inputs, None);
    let study = loaded.study(&view)?;
    let functions = study.flow_records(function.as_deref())?;
    if json {
        let records = functions.iter().map(|(_, record)| record).take(limit.unwrap_or(usize::MAX));
        return Ok(print_json(&Vec::from_iter(records), out)?);
    }

    let mut specs = Vec::new();
    if loops {
        specs.push(TableSpec::new(TableKind::AllLoops, &view));
    } else {
        for (key, record) in functions {
            let view = View { ir: Some(key), ..view.clone() };
            specs.push(TableSpec::new(TableKind::Blocks, &view));
            specs.extend((!record.loops.is_empty()).then(|| TableSpec::new(TableKind::Loops, &view)));
        }
    }
    let (mut gap, mut is_cut) = ("", false);
    for spec in specs {
        let table = TableWindow { count: limit.unwrap_or(TABLE_ROWS), ..spec.whole() }.answer(study);
        writeln!(out, "{gap}{}", printable(&table.caption))?;
        if table.length > 0 {
            out.write_all(terminal::table(&table).as_bytes())?;
        }
        (gap, is_cut) = ("\n", is_cut || table.rows.len() < table.length);
    }
    out.flush()?;
    if is_cut && limit.is_none() {
        tell(format_args!("a table shows its {TABLE_ROWS} hottest rows; --limit N shows more"));
    }
    Ok(())
}

/// What a view calls the one function of the IR that has this name.
pub fn key_of(study: &Study, name: &str) -> Result<String, String> {
    const LISTED: usize = 5;
    let functions = study.flow_records(Some(name))?;
    if let [(key, _)] = &functions[..] {
        return Ok(key.clone());
    }
    let flag = |key: &String| format!("--view '{}'", View { ir: Some(key.clone()), ..View::default() }.to_fragment());
    let flags: Vec<String> = functions.iter().take(LISTED).map(|(key, _)| flag(key)).collect();
    Err(format!(
        "{} functions are called `{name}`; give one's symbol, or replace --function with one such as {}",
        functions.len(),
        flags.join(" or ")
    ))
}
