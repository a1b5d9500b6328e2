//! Reads the files that a command names into a workspace.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::mem::ManuallyDrop;
use std::path::Path;

use indicatif::ProgressBar;

use super::arguments::Inputs;
use super::output::{Output, is_standard};
use super::shards::Shards;
use super::{folder, parallel, progress, sources, tell};
use crate::analysis::selection::Selection;
use crate::formats::PartBuilder;
use crate::input::{self, Opened};
use crate::model::{Part, Patch, Presentation, Role, Sources, View};
use crate::query::{Study, Workspace};

/// So many are read before they are merged.
const FILES_PER_CORE: usize = 4;

pub struct Loaded {
    /// The process ends with the command, and that frees a large model much faster than dropping it.
    pub workspace: ManuallyDrop<Workspace>,
    /// That of the first bundle among the files.
    pub presentation: Presentation,
    /// From below `--source-root`. They are not in the workspace.
    pub sources: Option<Sources>,
}

impl Loaded {
    /// The view of a link or its fragment, changed by the flags. Without one, only a bundle's metric is kept.
    pub fn view(&self, inputs: &Inputs, link: Option<&str>) -> View {
        let mut view = match link {
            Some(link) => View::from_fragment(link.split_once('#').map_or(link, |(_, fragment)| fragment)),
            None => View { metric: View::from_fragment(&self.presentation.view).metric, ..View::default() },
        };
        view.metric = inputs.metric.clone().or(view.metric);
        view.normalise = inputs.normalise.then_some(true).or(view.normalise);
        if inputs.thread.is_some() || inputs.range.is_some() || !inputs.filters.0.is_empty() {
            view.rescope(|view| {
                view.thread = inputs.thread.clone().or(view.thread.take());
                view.range = inputs.range.clone().or(view.range.take());
                view.filter.extend_from_slice(&inputs.filters.0);
            });
        }
        view
    }

    /// The figures of the view, after [`check`].
    pub fn study(&mut self, view: &View) -> Result<&Study, String> {
        let bar = progress::waiting("Analysing");
        let study = self.workspace.complete_study(&view.scope());
        drop(bar);
        check(study).map(|()| study)
    }
}

/// Fails if the flags do not fit the data, and prints what the user should know of it.
pub fn check(study: &Study) -> Result<(), String> {
    study.check_scope()?;
    study.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

/// Fails if `output` would replace one of the files that are read.
pub fn read_all(inputs: &Inputs, output: Option<&Output>) -> Result<Loaded, String> {
    let spare = |file: &Path| output.map_or(Ok(()), |output| output.spare(file));
    let mut selection = Selection::new(&inputs.substitute, &inputs.include, &inputs.exclude);
    let (mut parts, mut presentation) = read_reports(inputs, &mut selection, &spare)?;
    check_selection(&selection)?;
    if selection.counts().1 > 0 {
        // A bundle's view may name what is now left out.
        let View { metric, table, limits, .. } = View::from_fragment(&presentation.view);
        presentation.view = View { metric, table, limits, ..View::default() }.to_fragment();
        let is_emptied = |part: &Part| part.content.as_coverage().is_some_and(|report| report.files.is_empty());
        parts.retain(|part| !is_emptied(part) || part.notices.iter().any(|notice| notice.partial));
    }
    let sources = inputs.source_root.as_ref().map(|root| sources::gather(root, &parts, &selection, &spare));
    let sources = sources.transpose()?;
    if let Some(sources) = sources.as_ref().filter(|_| !inputs.no_markers) {
        sources::apply_markers(sources, &mut parts);
    }
    let mut workspace = ManuallyDrop::new(Workspace::default());
    workspace.add(parts);
    Ok(Loaded { workspace, presentation, sources })
}

fn read_reports(
    inputs: &Inputs,
    selection: &mut Selection,
    spare: &dyn Fn(&Path) -> Result<(), String>,
) -> Result<(Vec<Part>, Presentation), String> {
    let files = inputs.paths();
    if files.iter().filter(|path| is_standard(path)).count() > 1 {
        return Err("standard input can be read only once; give - once".to_owned());
    }
    let options = input::Options { format: inputs.input_format.clone(), reports_only: true, ..Default::default() };
    let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let bar = progress::reading(files.iter().map(size).sum());
    let (mut shards, mut presentation) = (Shards::default(), None);
    let read_at = |&at: &usize| match at.checked_sub(inputs.files.len()) {
        None => read(&files[at], &options, &bar),
        Some(nth) if nth < inputs.diff_file.len() => read_diff(&files[at], &bar),
        Some(_) => as_baseline(&files[at], read(&files[at], &options, &bar)?),
    };
    for positions in Vec::from_iter(0..files.len()).chunks(FILES_PER_CORE * parallel::cores()) {
        for (path, opened) in positions.iter().map(|&at| &files[at]).zip(parallel::try_map(positions, read_at)?) {
            presentation = presentation.or(opened.presentation);
            opened.files.iter().try_for_each(|file| spare(Path::new(file)))?;
            let parts = shards.unseen(opened.parts);
            if parts.is_empty() {
                bar.suspend(|| tell(format_args!("warning: {} was given twice and counts once", path.display())));
            }
            for mut part in parts {
                selection.apply(&mut part);
                shards.add(part);
            }
        }
    }
    Ok((shards.finish(), presentation.unwrap_or_default()))
}

fn check_selection(selection: &Selection) -> Result<(), String> {
    let hint = selection.example().map(|path| format!("; the paths are like {path}")).unwrap_or_default();
    for (flag, rule) in selection.unused() {
        let what = if flag == "substitute" { "no path" } else { "no whole path of a covered file" };
        tell(format_args!("warning: --{flag} '{rule}' matches {what}{hint}"));
    }
    match selection.counts() {
        (0, 1..) => Err(format!("--include and --exclude leave no covered file{hint}")),
        _ => Ok(()),
    }
}

/// Of a bundle, only what it shows as current is taken.
fn as_baseline(path: &Path, mut opened: Opened) -> Result<Opened, String> {
    opened.presentation = None;
    opened.parts.retain(|part| part.role == Role::Current && part.content.is_report());
    opened.parts.iter_mut().for_each(|part| part.role = Role::Baseline);
    if opened.parts.is_empty() {
        return Err(format!("--baseline {}: it holds no profile and no coverage report", path.display()));
    }
    Ok(opened)
}

/// `git diff` prints nothing if nothing has changed.
fn read_diff(path: &Path, bar: &ProgressBar) -> Result<Opened, String> {
    let name = name_of(path);
    let failed = |error: io::Error| format!("{name}: {error}");
    let source: Box<dyn Read> =
        if is_standard(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path).map_err(failed)?) };
    let mut source = BufReader::new(bar.wrap_read(source));
    if source.fill_buf().map_err(failed)?.is_empty() {
        let (mut opened, mut empty) = (Opened::default(), PartBuilder::default());
        empty.add(Patch::default());
        opened.parts = empty.finish(&name, "Unified diff", 0, 0);
        return Ok(opened);
    }
    let options = input::Options { format: Some("diff".to_owned()), reports_only: true, ..Default::default() };
    input::open(&name, &mut source, &options).map_err(|error| error.to_string())
}

fn read(path: &Path, options: &input::Options, bar: &ProgressBar) -> Result<Opened, String> {
    let name = name_of(path);
    let opened = if is_standard(path) {
        input::open(&name, &mut bar.wrap_read(io::stdin().lock()), options)
    } else if path.is_dir() {
        folder::read(path, options, bar)
    } else {
        let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
        input::open(&name, &mut bar.wrap_read(file), options)
    };
    opened.map_err(|error| error.to_string())
}

fn name_of(path: &Path) -> Cow<'_, str> {
    if is_standard(path) { "standard input".into() } else { path.to_string_lossy() }
}
