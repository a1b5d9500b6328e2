//! Finds a report's files among paths that start within the project: a bundle's, or those of a folder of sources.
//!
//! This is stricter than the join, which has names and lines to go by too. One path has to be the end of the other.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::places::is_located;
use crate::names::paths::{Found, SuffixIndex, folder_ends, is_dependency, normalize};

pub struct Counterpart {
    /// Positions among the paths and among the targets.
    pub path: usize,
    pub target: usize,
    /// What the normalised path has in front of the target.
    pub front: String,
    /// Only a file's name speaks for it, while other files show the project to lie elsewhere.
    pub is_doubtful: bool,
}

pub struct Targets<'a> {
    paths: Vec<Cow<'a, str>>,
    index: SuffixIndex,
}

impl<'a> Targets<'a> {
    pub fn new(paths: &[&'a str]) -> Self {
        Self {
            paths: paths.iter().map(|path| normalize(path)).collect(),
            index: SuffixIndex::new(paths.iter().copied()),
        }
    }

    /// Takes the paths of one report. No two of its files get the same target.
    pub fn find(&self, paths: &[&str]) -> Vec<Counterpart> {
        let normal: Vec<Cow<str>> = paths.iter().map(|path| normalize(path)).collect();
        let pair = |(path, found): (usize, Found)| match found {
            Found::One(target) => Some((path, target, front(&normal[path], &self.paths[target])?)),
            _ => None,
        };
        let mut pairs: Vec<_> = self.index.find_all(paths).into_iter().enumerate().filter_map(pair).collect();
        let mut votes: FxHashMap<&str, usize> = FxHashMap::default();
        pairs.iter().for_each(|pair| *votes.entry(pair.2).or_default() += 1);

        // If the project is in `/p/`, then `/p/vendor/a.c` is not its `a.c`.
        pairs.retain(|&(path, _, front)| {
            let relative = (!is_located(front)).then_some(0);
            let ends = relative.into_iter().chain(folder_ends(front));
            let mut outer = ends.filter(|&end| end < front.len()).filter_map(|end| votes.get(&front[..end]));
            !outer.any(|&others| others >= votes[front]) || is_dependency(&normal[path])
        });

        // By target: the best claim, and the path that makes it, unless several do.
        let mut best: FxHashMap<usize, ((bool, usize), Option<&str>)> = FxHashMap::default();
        let is_cut = |path: usize| normal[path].starts_with("...");
        for &(path, target, front) in pairs.iter().filter(|pair| !is_cut(pair.0)) {
            let claim = ((normal[path] == self.paths[target], votes[front]), Some(&*normal[path]));
            let leader = best.entry(target).or_insert(claim);
            if claim.0 > leader.0 {
                *leader = claim;
            } else if claim.0 == leader.0 && claim.1 != leader.1 {
                leader.1 = None;
            }
        }
        pairs.retain(|&(path, target, _)| is_cut(path) || best[&target].1 == Some(&normal[path]));

        let most = votes.values().copied().max().unwrap_or(0);
        let counterpart = |(path, target, front): (usize, usize, &str)| {
            let is_alone = votes[front] == 1 && most > 1 && !front.is_empty() && !is_cut(path);
            let is_doubtful = is_alone && !self.paths[target].contains('/');
            Counterpart { path, target, front: front.to_owned(), is_doubtful }
        };
        pairs.into_iter().map(counterpart).collect()
    }
}

/// What `path` has in front of `target`; nothing if it is the shorter. `None` unless one is the end of the other.
fn front<'a>(path: &'a str, target: &str) -> Option<&'a str> {
    let before = |whole: &str, end: &str| {
        whole.strip_suffix(end).filter(|front| front.is_empty() || front.ends_with('/')).map(str::len)
    };
    let is_shorter = || match path.strip_prefix("...") {
        Some(end) => target.ends_with(end),
        None => before(target, path.trim_start_matches("../")).is_some(),
    };
    before(path, target).map(|length| &path[..length]).or_else(|| is_shorter().then_some(""))
}
