//! Reads the files that a command names into a workspace.

use std::fs::{self, File};
use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use indicatif::ProgressBar;

use super::arguments::Inputs;
use super::output::{Output, is_standard};
use super::{folder, progress, tell};
use crate::input::{self, Opened};
use crate::model::{Presentation, View};
use crate::query::{Study, Workspace};

pub struct Loaded {
    /// The process ends with the command, and that frees a large model much faster than dropping it.
    pub workspace: ManuallyDrop<Workspace>,
    /// That of the first bundle among the files.
    pub presentation: Presentation,
    /// The reports that were found in folders.
    found: Vec<String>,
}

impl Loaded {
    /// The view of a link or its fragment, changed by the flags. Without one, only a bundle's metric is kept.
    pub fn view(&self, inputs: &Inputs, link: Option<&str>) -> View {
        let mut view = match link {
            Some(link) => View::from_fragment(link.split_once('#').map_or(link, |(_, fragment)| fragment)),
            None => View { metric: View::from_fragment(&self.presentation.view).metric, ..View::default() },
        };
        view.metric = inputs.metric.clone().or(view.metric);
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

    /// Fails if `output` would replace a report that was found in a folder.
    pub fn spare_files(&self, output: &Output) -> Result<(), String> {
        self.found.iter().try_for_each(|file| output.spare(Path::new(file)))
    }
}

/// Fails if the flags do not fit the data, and prints what the user should know of it.
pub fn check(study: &Study) -> Result<(), String> {
    study.check_scope()?;
    study.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(())
}

pub fn read_all(inputs: &Inputs) -> Result<Loaded, String> {
    let (mut workspace, mut presentation, mut found) = (ManuallyDrop::new(Workspace::default()), None, Vec::new());
    for (path, opened) in inputs.files.iter().zip(read_in_parallel(inputs)?) {
        presentation = presentation.or(opened.presentation);
        found.extend(opened.files);
        if !workspace.add(opened.parts) {
            tell(format_args!("warning: {} was given twice and counts once", path.display()));
        }
    }
    Ok(Loaded { workspace, presentation: presentation.unwrap_or_default(), found })
}

/// The outcome is that of reading the files in order, whichever thread is faster.
fn read_in_parallel(inputs: &Inputs) -> Result<Vec<Opened>, String> {
    let files = &inputs.files;
    if files.iter().filter(|path| is_standard(path)).count() > 1 {
        return Err("standard input can be read only once; give - once".to_owned());
    }
    let options = input::Options { format: inputs.input_format.clone(), reports_only: true };
    let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let bar = progress::reading(files.iter().map(size).sum());
    let outcomes: Vec<OnceLock<Result<Opened, String>>> = files.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for at in turns.take_while(|&at| at < files.len()) {
            if outcomes[at].get_or_init(|| read(&files[at], &options, &bar)).is_err() {
                next.store(files.len(), Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, NonZero::get).min(files.len()) {
            scope.spawn(work);
        }
        work();
    });
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn read(path: &Path, options: &input::Options, bar: &ProgressBar) -> Result<Opened, String> {
    let name = path.to_string_lossy();
    let opened = if is_standard(path) {
        input::open("standard input", &mut bar.wrap_read(io::stdin().lock()), options)
    } else if path.is_dir() {
        folder::read(path, options, bar)
    } else {
        let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
        input::open(&name, &mut bar.wrap_read(file), options)
    };
    opened.map_err(|error| error.to_string())
}
