//! Gives the paths of one side their names in a bundle. Different paths get different names.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{is_home, is_located, is_project_folder};
use super::roots::Roots;
use super::texts::Renaming;
use crate::names::paths::{complete_cut_paths, folder_of, normalize};

/// With a number, this stands for a prefix whose files would otherwise be taken for those of another.
const ROOT_LABEL: &str = "root-";
/// With a number, this stands for one folder of a prefix.
const FOLDER_LABEL: &str = "folder-";

/// The name without the labels in front of it.
pub fn without_labels(name: &str) -> &str {
    let is_label = |folder: &str| {
        let number =
            folder.strip_prefix(ROOT_LABEL).or_else(|| folder.trim_start_matches('.').strip_prefix(FOLDER_LABEL));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let last = name.rmatch_indices('/').find(|&(slash, _)| name[..slash].rsplit('/').next().is_some_and(is_label));
    last.map_or(name, |(slash, _)| &name[slash + 1..])
}

pub struct Path<'a> {
    pub spelling: &'a str,
    pub normal: Cow<'a, str>,
    /// How much of `normal` goes. A path that loses nothing keeps its spelling.
    pub prefix_length: usize,
}

impl<'a> Path<'a> {
    pub fn new(spelling: &'a str) -> Self {
        Self { spelling, normal: normalize(spelling), prefix_length: 0 }
    }

    pub fn measure(&mut self, roots: &Roots) {
        self.prefix_length = if is_home(&self.normal) { self.normal.len() } else { roots.prefix_length(&self.normal) };
    }

    pub fn prefix(&self) -> &str {
        &self.normal[..self.prefix_length]
    }

    fn rest(&self) -> &str {
        Some(&self.normal[self.prefix_length..]).filter(|rest| !rest.is_empty()).unwrap_or("~")
    }
}

/// Takes the prefixes off. `given` has the names of the paths that are known to be files of the coverage.
pub fn without_prefixes<'a>(paths: &[Path<'a>], given: &FxHashMap<&str, &str>) -> Renaming<'a> {
    let mut names: FxHashMap<&str, String> = FxHashMap::default();
    let mut by_prefix: BTreeMap<&str, Vec<&Path>> = BTreeMap::new();
    let wholes = complete_cut_paths(paths.iter().map(|path| &*path.normal));
    for path in paths {
        match given.get(path.spelling) {
            _ if path.prefix_length == 0 => _ = names.insert(&path.normal, path.normal.to_string()),
            Some(name) => _ = names.insert(&path.normal, normalize(name).into_owned()),
            None if wholes.contains_key(&*path.normal) => {}
            None => by_prefix.entry(path.prefix()).or_default().push(path),
        }
    }
    let mut taken: FxHashSet<String> = names.values().cloned().collect();
    let mut number = 1;
    for mut group in by_prefix.into_values() {
        group.retain(|path| !names.contains_key(&*path.normal));
        let mut label = String::new();
        while group.iter().any(|path| taken.contains(&[&label, path.rest()].concat())) {
            number += 1;
            label = format!("{ROOT_LABEL}{number}/");
        }
        for path in group {
            taken.insert([&label, path.rest()].concat());
            names.insert(&path.normal, [&label, path.rest()].concat());
        }
    }
    spell(paths, &|path| names.get(&*path.normal).unwrap_or_else(|| &names[wholes[&*path.normal]]).clone())
}

/// Spellings of one file count as different files in places, so each gets its own: `a.c`, `./a.c`.
fn spell<'a>(paths: &[Path<'a>], name: &dyn Fn(&Path) -> String) -> Renaming<'a> {
    let (kept, renamed): (Vec<&Path>, Vec<&Path>) = paths.iter().partition(|path| path.prefix_length == 0);
    let mut taken: FxHashSet<String> = kept.iter().map(|path| path.spelling.to_owned()).collect();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    let mut renaming = Renaming::default();
    for path in renamed {
        let name = name(path);
        let (root, rest) = name.split_at(if is_located(&name) { folder_of(&name).len() } else { 0 });
        let count = counts.entry(name.clone()).or_default();
        let spelling = loop {
            let detour = if *count < 4 { "./".repeat(*count) } else { format!("{count}/../") };
            *count += 1;
            let spelling = [root, &detour, rest].concat();
            if taken.insert(spelling.clone()) {
                break spelling;
            }
        };
        renaming.insert(path.spelling, spelling);
    }
    renaming
}

/// Numbers in place of the folders of prefixes. Paths keep their shape, so they match each other as they did.
pub struct Masks<'a>(BTreeMap<&'a str, String>);

impl<'a> Masks<'a> {
    pub fn new(paths: &[&'a Path]) -> Self {
        // A folder's name that is stored anyway has to stay, since paths may match by it.
        let shown: FxHashSet<&str> = paths.iter().flat_map(|path| path.rest().split('/')).collect();
        let labels = (1..).map(|number| format!("{FOLDER_LABEL}{number}"));
        let mut labels = labels.filter(|label| !shown.contains(label.as_str()));
        let mut masks = BTreeMap::new();
        let folders = paths.iter().flat_map(|path| path.prefix().split('/'));
        let (cuts, folders): (BTreeSet<&str>, BTreeSet<&str>) = folders.partition(|folder| folder.starts_with("..."));
        for &folder in &folders {
            let is_root = matches!(folder, "" | ".." | "~") || folder.ends_with(':');
            if !is_root && !shown.contains(folder) && !is_project_folder(folder) {
                masks.insert(folder, labels.next().unwrap_or_default());
            }
        }
        // What a cut left of a folder's name has to stay the end of that name.
        for cut in cuts.into_iter().filter(|&cut| cut != "...") {
            let piece = &cut["...".len()..];
            if !shown.iter().any(|folder| folder.ends_with(piece)) {
                let mask = match folders.iter().find(|folder| folder.ends_with(piece)) {
                    Some(folder) => masks.get(folder).map_or(piece, String::as_str).to_owned(),
                    None => labels.next().unwrap_or_default(),
                };
                masks.insert(cut, format!("...{mask}"));
            }
        }
        Self(masks)
    }

    pub fn apply<'b>(&self, paths: &[Path<'b>]) -> Renaming<'b> {
        spell(paths, &|path| {
            let folders = path.prefix().split('/').map(|folder| self.0.get(folder).map_or(folder, String::as_str));
            folders.collect::<Vec<_>>().join("/") + &path.normal[path.prefix_length..]
        })
    }
}
