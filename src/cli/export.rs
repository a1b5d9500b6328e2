//! `hotcov export`.

use std::io::{self, IsTerminal, Write};

use super::arguments::ExportArguments;
use super::output::{Output, is_standard};
use super::{Failure, inputs, tell};
use crate::query::{ExportError, TableSpec};

pub fn run(arguments: ExportArguments, out: &mut dyn Write) -> Result<(), Failure> {
    let ExportArguments { inputs, format, output: path, view, picture, table, nodes, sort, limit } = arguments;
    if format.is_binary() && is_standard(&path) && io::stdout().is_terminal() {
        let (id, extension) = (format.id(), format.extension());
        return Err(format!("{id} is binary, so it is not printed to a terminal; add -o profile.{extension}").into());
    }
    let output = Output::new(&path, &inputs.files)?;
    let mut loaded = inputs::read_all(&inputs)?;
    loaded.spare_files(&output)?;
    let mut view = loaded.view(&inputs, view.as_deref());
    // Another picture or table starts without the zoom and the order of the one before.
    picture.filter(|&kind| view.picture != Some(kind)).into_iter().for_each(|kind| view.show_picture(kind));
    table.filter(|&kind| view.table != Some(kind)).into_iter().for_each(|kind| view.show_table(kind));
    (view.nodes, view.sort) = (nodes.map(usize::from).or(view.nodes), sort.or(view.sort));

    let study = loaded.study(&view)?;
    if format.shows_table() {
        let sort = view.sort.as_deref().map(|sort| sort.trim_start_matches('-').to_owned());
        study.check_table(&TableSpec { sort, ..study.table_of(&view) })?;
    }
    output.write_with(out, &mut |out| {
        study.export_rows(format, &view, limit, out).map_err(|error| match error {
            ExportError::Unavailable(reason) => Failure::Refused(reason),
            ExportError::Output(error) => Failure::Output(error),
        })
    })?;
    study.export_notes(format, &view).iter().for_each(|note| tell(format_args!("note: {note}")));
    Ok(())
}
