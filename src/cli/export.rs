//! `hotcov export`.

use std::io::{self, IsTerminal, Write};

use super::arguments::ExportArguments;
use super::output::{Output, is_standard};
use super::{Failure, blocks, inputs, tell};
use crate::model::{PictureKind, TableKind};
use crate::query::{ExportError, ExportFormat};

pub fn run(arguments: ExportArguments, out: &mut dyn Write) -> Result<(), Failure> {
    let ExportArguments {
        inputs,
        format,
        output: path,
        view,
        picture,
        table,
        function,
        nodes,
        sort,
        limit,
        thresholds,
    } = arguments;
    if format.is_binary() && is_standard(&path) && io::stdout().is_terminal() {
        let (id, extension) = (format.id(), format.extension());
        return Err(format!("{id} is binary, so it is not printed to a terminal; add -o profile.{extension}").into());
    }
    if format == ExportFormat::Dot && picture.is_some_and(PictureKind::is_of_flames) {
        return Err("dot holds graphs, not flame graphs; use --format svg".to_owned().into());
    }
    let output = Output::new(&path, &inputs.paths())?;
    let mut loaded = inputs::read_all(&inputs, Some(&output))?;
    let mut view = loaded.view(&inputs, view.as_deref());
    let has_table_of_blocks = view.table.is_some_and(TableKind::is_of_blocks);
    let picture = picture.or(function.is_some().then_some(PictureKind::Blocks));
    let table = table.or((function.is_some() && !has_table_of_blocks).then_some(TableKind::Blocks));
    // Another picture or table starts without the zoom and the order of the one before.
    picture.filter(|&kind| view.picture != Some(kind)).into_iter().for_each(|kind| view.show_picture(kind));
    table.filter(|&kind| view.table != Some(kind)).into_iter().for_each(|kind| view.show_table(kind));
    (view.nodes, view.sort) = (nodes.map(usize::from).or(view.nodes), sort.or(view.sort));

    let study = loaded.study(&view)?;
    if let Some(name) = function {
        (view.ir, view.function) = (Some(blocks::key_of(study, &name)?), None);
    } else if picture == Some(PictureKind::Blocks) {
        // Without IR the picture would be empty.
        study.check_ir()?;
    }
    if format.shows_table() {
        study.check_table(&study.table_of(&view))?;
    }
    let written = output.write_with(out, &mut |out| {
        study.export_rows(format, &view, limit, out).map_err(|error| match error {
            ExportError::Unavailable(reason) => Failure::Refused(reason),
            ExportError::Output(error) => Failure::Output(error),
        })
    });
    if written.is_ok() {
        study.export_notes(format, &view).iter().for_each(|note| tell(format_args!("note: {note}")));
    }
    thresholds.judge(study, written)
}
