//! Gathers the source files that the reports name from below one folder.
//!
//! The folder is listed, and the reports only choose from that list, so no path in a report is ever opened.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::Output;
use super::{progress, tell};
use crate::analysis::sharing::{is_hidden, name_sources};
use crate::display::numbers::counted;
use crate::input::source_text;
use crate::model::{Part, Sources};
use crate::names::paths::normalize;

const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// Fails if one of the files is where `output` goes.
pub fn gather(root: &Path, parts: &[Part], output: &Output) -> Result<Sources, String> {
    let listed = list(root).map_err(|error| format!("--source-root {}: {error}", root.display()))?;
    let named = name_sources(parts, &listed.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
    let mut texts: BTreeMap<usize, Option<Arc<str>>> = named.values().map(|&at| (at, None)).collect();
    let mut refused = Vec::new();
    let bar = progress::counting("Reading sources", texts.len());
    for (&at, text) in bar.wrap_iter(texts.iter_mut()) {
        let (name, path) = &listed[at];
        output.spare(path)?;
        *text = read(path).inspect_err(|error| refused.push(format!("{name}: {error}"))).ok();
    }
    drop(bar);
    if let Some(first) = refused.first() {
        tell(format_args!("warning: left out {}, starting with {first}", counted(refused.len(), "source file")));
    }
    let files = named.iter().filter_map(|(path, at)| Some((normalize(path).into_owned(), texts[at].clone()?)));
    Ok(Sources { files: files.collect(), as_reported: true })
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
    source_text(&mut fs::File::open(path)?, MAX_SOURCE_BYTES)
}
