//! `hotcov bundle`.

use std::io::Write;

use super::arguments::BundleArguments;
use super::inputs::{self, Loaded};
use super::output::{Output, is_standard};
use super::{Failure, progress, sources, tell, viewer};
use crate::display::numbers::counted;
use crate::model::Part;
use crate::query::ShareOptions;

pub fn run(arguments: BundleArguments, out: &mut dyn Write) -> Result<(), Failure> {
    let BundleArguments { inputs, output: path, source_root, no_source, title, view } = arguments;
    let output = Output::new(&path, &inputs.files)?;
    let template = viewer::template()?;
    let loaded = inputs::read_all(&inputs)?;
    loaded.spare_files(&output)?;
    let view = loaded.view(&inputs, Some(view.as_deref().unwrap_or(&loaded.presentation.view)));
    let Loaded { mut workspace, presentation, .. } = loaded;
    inputs::check(workspace.study(&view.scope()))?;

    let source_root = source_root.filter(|_| !no_source);
    if let Some(root) = &source_root {
        let parts: Vec<Part> = workspace.parts().iter().map(|(_, part)| part.clone()).collect();
        let sources = sources::gather(root, &parts, &output)?;
        tell(format_args!("took {} from {}", counted(sources.files.len(), "source file"), root.display()));
        workspace.add(vec![sources.into_part()]);
    }
    let options = ShareOptions { title: title.or(presentation.title), sources: !no_source };
    let bar = progress::waiting("Packing");
    let bundle = workspace.bundle(&template, &view, &options)?;
    drop(bar);
    output.write(bundle.html.as_bytes(), out)?;

    match bundle.contents.sources_available {
        _ if no_source || source_root.is_some() => {}
        0 => tell("took no source files; --source-root DIR adds those that the reports name"),
        kept => tell(format_args!("kept {}; --no-source leaves them out", counted(kept, "source file"))),
    }
    if !is_standard(&path) {
        tell(format_args!("wrote {} ({})", path.display(), bundle.contents.size));
    }
    Ok(())
}
