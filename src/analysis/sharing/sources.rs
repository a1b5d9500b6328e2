//! Says which source files the reports name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::adopt::adopt_all;
use super::counterparts::Targets;
use super::texts;
use crate::model::{Part, Role};
use crate::names::paths::{base_name, normalize};

/// Whether the path is that of a dot-file, lies below a dot-folder, or leads out through `..`.
pub fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\']).any(|name| name.starts_with('.') && name != ".")
}

/// Each file that the current reports name, as they spell it, with its position among `sources`.
/// Those are paths below some folder, and hidden ones are never named.
pub fn name_sources(parts: &[Part], sources: &[&str]) -> BTreeMap<String, usize> {
    find(&reports(&adopt_all(parts)), sources).into_iter().map(|(path, at)| (path.to_owned(), at)).collect()
}

/// The text of each file that the current reports name, under their spelling of its path. Later parts prevail.
pub fn keep_named(parts: &[Part]) -> BTreeMap<&str, Arc<str>> {
    let mut kept = BTreeMap::new();
    for sources in parts.iter().filter_map(|part| part.content.as_sources()) {
        let reports = reports(parts);
        if sources.as_reported {
            let visible = reports
                .into_iter()
                .flatten()
                .filter(|path| !base_name(path).starts_with('.') || path.starts_with("..."));
            kept.extend(visible.filter_map(|path| Some((path, sources.files.get(&*normalize(path))?.clone()))));
        } else {
            let (paths, texts): (Vec<&str>, Vec<_>) = sources.files.iter().map(|(path, text)| (&**path, text)).unzip();
            kept.extend(find_in_folder(&reports, &paths).into_iter().map(|(path, at)| (path, texts[at].clone())));
        }
    }
    kept
}

/// The files of each current report.
fn reports(parts: &[Part]) -> Vec<Vec<&str>> {
    parts.iter().filter(|part| part.role == Role::Current).map(|part| texts::files(&part.content)).collect()
}

/// The paths of a dropped folder or archive start with its own name, and the program may have been built under another.
fn find_in_folder<'a>(reports: &[Vec<&'a str>], sources: &[&str]) -> BTreeMap<&'a str, usize> {
    let named = find(reports, sources);
    let top = sources.first().and_then(|path| path.split_inclusive('/').next()).filter(|top| top.ends_with('/'));
    let within: Option<Vec<&str>> = top.and_then(|top| sources.iter().map(|path| path.strip_prefix(top)).collect());
    // Without its name, a hidden folder would pass for a visible one.
    let within = within.filter(|_| !top.is_some_and(is_hidden));
    within.map(|paths| find(reports, &paths)).filter(|renamed| renamed.len() > named.len()).unwrap_or(named)
}

fn find<'a>(reports: &[Vec<&'a str>], sources: &[&str]) -> BTreeMap<&'a str, usize> {
    let (positions, visible): (Vec<usize>, Vec<&str>) =
        sources.iter().copied().enumerate().filter(|(_, path)| !is_hidden(path)).unzip();
    let targets = Targets::new(&visible);
    let mut named = BTreeMap::new();
    for paths in reports {
        let sure = targets.find(paths).into_iter().filter(|found| !found.is_doubtful);
        named.extend(sure.map(|found| (paths[found.path], positions[found.target])));
    }
    named
}
