//! Lets reports with whole paths be added to a bundle's, whose paths have lost their front.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Side;
use super::counterparts::Targets;
use super::names::without_labels;
use super::texts::{self, PathText, Renaming};
use crate::model::{Content, Order, Part};
use crate::names::paths::normalize;

/// Takes reports that are to be added together. In those that are not from a bundle, each path that has a unique
/// counterpart in one that is takes that name, and the files beside it lose the same front.
pub fn adopt(parts: &[&Part]) -> Vec<Content> {
    if parts.iter().all(|part| part.trimmed == parts[0].trimmed) {
        return parts.iter().map(|part| part.content.clone()).collect();
    }
    let texts_of = |trimmed: bool| -> Vec<Vec<PathText>> {
        parts.iter().filter(|part| part.trimmed == trimmed).map(|part| texts::path_texts(&part.content)).collect()
    };
    let (stored, fresh) = (texts_of(true), texts_of(false));
    let stored = names_by_end(&paths(stored.iter().flatten()));
    let mut unique: Vec<(&str, &str)> = stored.iter().filter_map(|(end, name)| Some((&**end, (*name)?))).collect();
    unique.order();
    let targets = Targets::new(&unique.iter().map(|(end, _)| *end).collect::<Vec<_>>());

    let (mut names, mut fronts) = (FxHashMap::default(), FxHashSet::default());
    for report in &fresh {
        let paths = paths(report.iter());
        for found in targets.find(&paths) {
            names.insert(paths[found.path], unique[found.target].1);
            fronts.extend((!found.is_doubtful).then_some(found.front));
        }
    }
    // Of two projects' files that the bundle lacks, only the first may take a name.
    let mut taken: FxHashSet<String> = stored.keys().cloned().collect();
    let mut beside = FxHashMap::default();
    for path in paths(fresh.iter().flatten()).into_iter().filter(|path| !names.contains_key(path)) {
        let normal = normalize(path);
        let end = normal.rmatch_indices('/').map(|(slash, _)| slash + 1).find(|&end| fronts.contains(&normal[..end]));
        if let Some(name) = end.map(|end| normal[end..].to_owned()).filter(|name| taken.insert(name.clone())) {
            beside.insert(path, name);
        }
    }
    let all_fresh: FxHashSet<&str> = fresh.iter().flatten().flat_map(PathText::paths).collect();
    beside.retain(|_, name| !all_fresh.contains(name.as_str()));
    let new_path = |path: &str| names.get(path).map(|&name| name.to_owned()).or_else(|| beside.get(path).cloned());
    let renaming: Renaming = fresh.iter().flatten().map(|text| (text.text, text.with_paths(&new_path))).collect();
    let content =
        |part: &&Part| if part.trimmed { part.content.clone() } else { texts::rewrite(&part.content, &renaming) };
    parts.iter().map(content).collect()
}

/// All parts, with the reports of each side adopted.
pub fn adopt_all(parts: &[Part]) -> Vec<Part> {
    let mut adopted = parts.to_vec();
    for side in Side::ALL {
        let contents = adopt(&parts.iter().filter(|part| side.holds(part)).collect::<Vec<_>>());
        let members = adopted.iter_mut().filter(|part| side.holds(part));
        members.zip(contents).for_each(|(part, content)| part.content = content);
    }
    adopted
}

/// Sorted, and each once.
fn paths<'a: 'b, 'b>(texts: impl Iterator<Item = &'b PathText<'a>>) -> Vec<&'a str> {
    let mut paths: Vec<&str> = texts.flat_map(PathText::paths).collect();
    paths.order();
    paths.dedup();
    paths
}

/// By what is left of a file's real path: its plainest name, or `None` if that is left of several files.
fn names_by_end<'a>(names: &[&'a str]) -> FxHashMap<String, Option<&'a str>> {
    let mut by_end = FxHashMap::default();
    for &name in names {
        let normal = normalize(name);
        let known = by_end.entry(without_labels(&normal).to_owned()).or_insert(Some(name));
        let same = known.filter(|known| normalize(known) == normal);
        *known = same.map(|known| if name.len() < known.len() { name } else { known });
    }
    by_end
}
