//! Matches two sets of paths as wholes: files that plainly correspond show which directories do.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::root_length;
use super::suffix::{Found, Path, SuffixIndex};
use crate::model::Order;

/// How many of the directories that one directory corresponds to are tried, best supported first.
const MAX_COUNTERPARTS: usize = 8;

/// A path and the indexed one that it may be.
struct Pair<'a> {
    path: &'a Path,
    target: &'a Path,
    /// The number of trailing components that agree.
    shared: usize,
}

impl<'a> Pair<'a> {
    fn new(path: &'a Path, target: &'a Path) -> Self {
        let shared = path.components().zip(target.components()).take_while(|(a, b)| a == b).count();
        Self { path, target, shared }
    }

    /// What precedes the shared components on each side.
    fn prefixes(&self) -> (&'a str, &'a str) {
        let length = self.path.components().take(self.shared).map(|component| component.len() + 1).sum::<usize>();
        let prefix = |path: &'a Path| &path.text[..(path.text.len() + 1 - length.max(1))];
        (prefix(self.path), prefix(self.target))
    }

    fn is_exact(&self) -> bool {
        self.path.text == self.target.text
    }

    /// Whether the pair is convincing without the help of others.
    fn is_firm(&self) -> bool {
        self.is_exact() || self.path.is_telling(self.shared)
    }

    /// Whether one is the end of the other.
    fn is_nested(&self) -> bool {
        self.shared == self.path.length.min(self.target.length)
    }
}

/// How many files support each correspondence of a directory on one side with a directory on the other.
struct Evidence<'a> {
    votes: FxHashMap<(&'a str, &'a str), usize>,
    /// The correspondences that one firm pair or two weak ones have established.
    counterparts: FxHashMap<&'a str, Vec<(&'a str, usize)>>,
}

impl<'a> Evidence<'a> {
    fn new(pairs: impl Iterator<Item = Pair<'a>>) -> Self {
        let mut votes = FxHashMap::default();
        let mut firm = FxHashSet::default();
        // System headers are in the same place on both sides, wherever the project is.
        for pair in pairs.filter(|pair| pair.target.depth_in_dependency.is_none() && pair.path.cut().is_none()) {
            *votes.entry(pair.prefixes()).or_default() += 1;
            firm.extend(pair.is_firm().then(|| pair.prefixes()));
        }
        let mut counterparts: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (&(from, to), &count) in votes.iter().filter(|&(prefixes, &count)| count > 1 || firm.contains(prefixes)) {
            counterparts.entry(from).or_default().push((to, count));
        }
        for list in counterparts.values_mut() {
            list.order_by_key(|&(to, count)| (Reverse(count), to));
            list.truncate(MAX_COUNTERPARTS);
        }
        Self { votes, counterparts }
    }

    fn support(&self, pair: &Pair) -> usize {
        self.votes.get(&pair.prefixes()).copied().unwrap_or(0)
    }

    /// Where the path should be on the other side: a directory, the path within it, and the votes for that.
    fn predictions(&self, path: &'a str) -> impl Iterator<Item = (&'a str, &'a str, usize)> {
        let relative = (root_length(path) == 0).then_some(0);
        relative.into_iter().chain(super::folder_ends(path)).flat_map(move |length| {
            let counterparts = self.counterparts.get(&path[..length]).into_iter().flatten();
            counterparts.map(move |&(directory, votes)| (directory, &path[length..], votes))
        })
    }

    /// Whether both files lie in corresponding directories, but at different places in them.
    fn contradicts(&self, pair: &Pair) -> bool {
        // Some tools write only the end of a path, down to a bare file name.
        let is_abridged = pair.is_nested() && (pair.shared == pair.path.length || pair.shared == 1 || pair.is_firm());
        let needed = self.support(pair) + usize::from(pair.is_firm());
        let target = &pair.target.text;
        !is_abridged
            && self.predictions(&pair.path.text).any(|(directory, rest, votes)| {
                let is_within = !directory.is_empty() || root_length(target) == 0;
                votes >= needed && is_within && target.strip_prefix(directory).is_some_and(|actual| actual != rest)
            })
    }
}

impl SuffixIndex {
    /// Like `search` for each path, but the directories that other files show to correspond settle ties
    /// and overrule chance likenesses. Of different files that claim one target on weak evidence, at most one gets it.
    pub fn find_all(&self, paths: &[&str]) -> Vec<Found> {
        let mut seen = FxHashMap::default();
        let mut distinct = Vec::new();
        let mut intern = |path: Path| {
            *seen.entry(path.text.clone()).or_insert_with(|| {
                distinct.push(path);
                distinct.len() - 1
            })
        };
        let rows: Vec<usize> = paths.iter().map(|path| intern(Path::new(path))).collect();
        let alone: Vec<Found> = distinct.iter().map(|path| self.search(path)).collect();
        let evidence = Evidence::new(distinct.iter().zip(&alone).filter_map(|(path, found)| self.pair(path, found)));
        let mut found: Vec<Found> =
            distinct.iter().zip(alone).map(|(path, found)| self.reconsider(path, found, &evidence)).collect();
        self.settle_rivals(&distinct, &mut found, &evidence);
        rows.into_iter().map(|row| found[row].clone()).collect()
    }

    fn pair<'a>(&'a self, path: &'a Path, found: &Found) -> Option<Pair<'a>> {
        match *found {
            Found::One(position) => Some(Pair::new(path, &self.paths[position])),
            _ => None,
        }
    }

    fn reconsider<'a>(&'a self, path: &'a Path, found: Found, evidence: &Evidence<'a>) -> Found {
        let pair = self.pair(path, &found);
        if pair.as_ref().is_some_and(Pair::is_exact) {
            return found;
        }
        let mut predicted: Vec<(usize, usize)> = (evidence.predictions(&path.text))
            .filter_map(|(directory, rest, votes)| Some((votes, *self.positions.get(&[directory, rest].concat())?)))
            .collect();
        predicted.order();
        let support = pair.as_ref().map_or(0, |pair| evidence.support(pair));
        match predicted[..] {
            [.., (second, other), (best, position)] if second == best && other != position => found,
            [.., (best, position)] if best >= support => Found::One(position),
            _ if pair.is_some_and(|pair| evidence.contradicts(&pair)) => Found::None,
            _ => found,
        }
    }

    /// Where several paths found one target, takes it from those that are neither the best claim, nor another
    /// spelling of it, nor well supported, as the files of a second build directory are.
    fn settle_rivals(&self, paths: &[Path], found: &mut [Found], evidence: &Evidence) {
        let mut claims: FxHashMap<&str, Vec<(usize, Pair)>> = FxHashMap::default();
        for (row, path) in paths.iter().enumerate() {
            if let Some(pair) = self.pair(path, &found[row]) {
                claims.entry(&pair.target.text).or_default().push((row, pair));
            }
        }
        for rivals in claims.values().filter(|rivals| rivals.len() > 1) {
            let strength = |pair: &Pair| (pair.is_exact(), evidence.support(pair).max(1), pair.shared);
            let Some((_, best)) = rivals.iter().max_by_key(|(_, pair)| (strength(pair), pair.path.length)) else {
                continue;
            };
            let is_spelling = |pair: &Pair| Pair::new(pair.path, best.path).is_nested();
            let is_tied = rivals.iter().any(|(_, pair)| strength(pair) == strength(best) && !is_spelling(pair));
            for (row, pair) in rivals {
                let is_supported = evidence.support(pair) > 1 || pair.is_firm() && pair.is_nested();
                if !is_supported && (is_tied || !is_spelling(pair)) {
                    found[*row] = Found::None;
                }
            }
        }
    }
}
