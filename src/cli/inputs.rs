//! Reads the files that a command names into a workspace.

use std::fs::File;
use std::io;
use std::path::Path;

use super::arguments::Inputs;
use super::tell;
use crate::input;
use crate::model::{Part, View};
use crate::query::Workspace;

/// The loaded files, and the view that the flags describe.
pub fn load(inputs: &Inputs) -> Result<(Workspace, View), String> {
    let mut workspace = Workspace::default();
    for path in &inputs.files {
        if !workspace.add(read(path)?) {
            tell(format_args!("warning: {} was given twice and counts once", path.display()));
        }
    }
    let view = View { metric: inputs.metric.clone(), ..View::default() };
    let study = workspace.complete_study(&view.scope());
    study.check_scope()?;
    study.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok((workspace, view))
}

fn read(path: &Path) -> Result<Vec<Part>, String> {
    let options = input::Options::default();
    let name = path.to_string_lossy();
    let parts = if name == "-" {
        input::read("standard input", io::stdin().lock(), &options)
    } else {
        input::read(&name, File::open(path).map_err(|error| format!("{name}: {error}"))?, &options)
    };
    parts.map_err(|error| error.to_string())
}
