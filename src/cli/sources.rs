//! Gathers the source files that the reports name from below one folder.
//!
//! The folder is listed, and the reports only choose from that list, so no path in a report is ever opened.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{parallel, progress, tell};
use crate::analysis::markers::Markers;
use crate::analysis::selection::Selection;
use crate::analysis::sharing::{is_hidden, name_sources};
use crate::display::numbers::counted;
use crate::input::source_text;
use crate::model::{Content, Part, Role, Sources, Totals};
use crate::names::paths::normalize;

/// `spare` may object to a file.
pub fn gather(
    root: &Path,
    parts: &[Part],
    selection: &Selection,
    spare: &dyn Fn(&Path) -> Result<(), String>,
) -> Result<Sources, String> {
    let listed = list(root).map_err(|error| format!("--source-root {}: {error}", root.display()))?;
    let mut named = name_sources(parts, &listed.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
    // A profile may still name a file that was left out of the coverage.
    named.retain(|path, _| selection.admits(path));
    let wanted = Vec::from_iter(BTreeSet::from_iter(named.values().copied()));
    wanted.iter().try_for_each(|&at| spare(&listed[at].1))?;
    let bar = progress::counting("Reading sources", wanted.len());
    let outcomes = parallel::try_map(&wanted, |&at| {
        bar.inc(1);
        let (name, path) = &listed[at];
        Ok((at, read(path).map_err(|error| format!("{name}: {error}"))))
    });
    drop(bar);
    let texts = BTreeMap::from_iter(outcomes?);
    let refused: Vec<&String> = texts.values().filter_map(|text| text.as_ref().err()).collect();
    if let Some(first) = refused.first() {
        tell(format_args!("warning: left out {}, starting with {first}", counted(refused.len(), "source file")));
    }
    let files = named.iter().filter_map(|(path, at)| Some((normalize(path).into_owned(), texts[at].clone().ok()?)));
    Ok(Sources { files: files.collect(), as_reported: true })
}

/// Takes what the sources mark with `LCOV_EXCL_*` out of the current coverage.
pub fn apply_markers(sources: &Sources, parts: &mut [Part]) {
    let marked = sources.files.iter().filter_map(|(path, text)| Some((path.as_str(), Markers::find(text)?)));
    let marked: BTreeMap<&str, Markers> = marked.collect();
    for (path, _) in marked.iter().filter(|(_, markers)| markers.is_unterminated) {
        tell(format_args!("warning: {path}: an LCOV_EXCL section has no STOP, so it reaches to the end of the file"));
    }
    for part in parts.iter_mut().filter(|part| part.role == Role::Current && !marked.is_empty()) {
        let Content::Coverage(report) = &mut part.content else { continue };
        let report = Arc::make_mut(report);
        for file in &mut report.files {
            if let Some(markers) = marked.get(&*normalize(&report.strings[file.path])) {
                markers.apply(file);
            }
        }
        report.files.retain(|file| file.totals() != Totals::default());
    }
}

/// Each visible regular file below `root`: its relative path with forward slashes, and where it really is.
fn list(root: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let root = fs::canonicalize(root)?;
    fs::read_dir(&root)?;
    let mut files = Vec::new();
    let mut folders = vec![(String::new(), root.clone())];
    while let Some((prefix, folder)) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = [&prefix, &*entry.file_name().to_string_lossy()].concat();
            match entry.file_type() {
                _ if is_hidden(&name) => {}
                Ok(kind) if kind.is_dir() => folders.push((name + "/", entry.path())),
                Ok(kind) if kind.is_file() => files.push((name, entry.path())),
                Ok(kind) if kind.is_symlink() => files.extend(linked_file(&entry.path(), &root).map(|to| (name, to))),
                _ => {}
            }
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// Where the link leads, if that is a file that could be taken by its own name.
fn linked_file(link: &Path, root: &Path) -> Option<PathBuf> {
    let path = fs::canonicalize(link).ok()?;
    (!is_hidden(&path.strip_prefix(root).ok()?.to_string_lossy()) && path.is_file()).then_some(path)
}

fn read(path: &Path) -> io::Result<Arc<str>> {
    source_text(&mut fs::File::open(path)?)
}
