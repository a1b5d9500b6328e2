//! `hotcov bundle`.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::arguments::BundleArguments;
use super::inputs::{self, Loaded};
use super::output::{Output, is_standard};
use super::{Failure, progress, tell, viewer};
use crate::display::numbers::counted;
use crate::query::ShareOptions;

pub fn run(arguments: BundleArguments, out: &mut dyn Write) -> Result<(), Failure> {
    let BundleArguments { inputs, output: place, no_source, title, view, thresholds, appearance } = arguments;
    let is_folder = names_folder(&place);
    let path = if is_folder { place.join("index.html") } else { place.clone() };
    let output = Output::new(&path, &inputs.paths())?;
    let template = viewer::template()?;
    let loaded = inputs::read_all(&inputs, Some(&output))?;
    let mut view = loaded.view(&inputs, Some(view.as_deref().unwrap_or(&loaded.presentation.view)));
    appearance.apply(&mut view)?;
    let Loaded { mut workspace, presentation, sources } = loaded;
    if let Some((root, sources)) = inputs.source_root.as_ref().zip(sources).filter(|_| !no_source) {
        tell(format_args!("took {} from {}", counted(sources.files.len(), "source file"), root.display()));
        workspace.add(vec![sources.into_part()]);
    }
    inputs::check(workspace.study(&view.scope()))?;

    let options = ShareOptions { title: title.or(presentation.title), sources: !no_source };
    let bar = progress::waiting("Packing");
    let bundle = workspace.bundle(&template, &view, &options)?;
    drop(bar);
    if is_folder {
        fs::create_dir_all(&place).map_err(|error| format!("cannot create {}: {error}", place.display()))?;
    }
    let written = output.write(bundle.html.as_bytes(), out);
    if written.is_ok() {
        match bundle.contents.sources_available {
            _ if no_source || inputs.source_root.is_some() => {}
            0 => tell("took no source files; --source-root DIR adds those that the reports name"),
            kept => tell(format_args!("kept the code of {}; --no-source leaves it out", counted(kept, "file"))),
        }
        if !is_standard(&path) {
            tell(format_args!("wrote {} ({})", path.display(), bundle.contents.size));
        }
    }
    // The bundle needs no join, but a gate may.
    if thresholds.is_empty() { written } else { thresholds.judge(workspace.complete_study(&view.scope()), written) }
}

/// genhtml's `-o coverage` names a folder that need not exist yet.
fn names_folder(path: &Path) -> bool {
    let looks_like_one = path.extension().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    !is_standard(path) && (path.is_dir() || !path.exists() && looks_like_one)
}
