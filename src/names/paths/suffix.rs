//! Finds a file among paths that were written in another directory or on another machine.

use std::collections::BTreeMap;

use super::dependency::depth_in_dependency;
use super::{base_name, normalize, root_length};
use crate::model::Order;

/// [`Found::Ambiguous`] lists no more than this, so that thousands of `index.js` cost no more than a few.
const MAX_CANDIDATES: usize = 16;

/// Directories that most projects have. Sharing one says little.
const COMMON_DIRECTORIES: [&str; 9] = ["src", "source", "lib", "include", "test", "tests", "dist", "build", "internal"];
/// Files that are named after their role, and identified by their directory.
const COMMON_FILES: [&str; 7] = ["mod.rs", "lib.rs", "index.js", "index.ts", "index.jsx", "index.tsx", "__init__.py"];

/// The outcome of a search, as positions among the indexed paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    One(usize),
    /// From 2 to 16 of the paths that fit equally well, in ascending order.
    Ambiguous(Vec<usize>),
    None,
}

/// A normalised path, with what matching needs to know of it.
pub struct Path {
    pub text: String,
    /// Where the components start: after the root, any `../`, or the piece of a component that a cut left.
    start: usize,
    /// The number of components.
    pub length: usize,
    /// Whether the leading directories are particular to a machine, as in absolute paths, or a Go import path's.
    is_rooted: bool,
    pub depth_in_dependency: Option<usize>,
}

impl Path {
    pub fn new(path: &str) -> Self {
        let text = normalize(path).into_owned();
        let first = text.split_once('/').map_or("", |(first, _)| first);
        let (start, is_rooted) = match root_length(&text) {
            _ if text.starts_with("...") => (text.find('/').map_or(text.len(), |slash| slash + 1), true),
            0 => (text.len() - text.trim_start_matches("../").len(), text.ends_with(".go") && first.contains('.')),
            root => (root + usize::from(text.starts_with("//")), true),
        };
        let length = text[start..].split_terminator('/').count();
        Self { start, length, is_rooted, depth_in_dependency: depth_in_dependency(&text), text }
    }

    /// Last first.
    pub fn components(&self) -> impl Iterator<Item = &str> {
        self.text[self.start..].rsplit_terminator('/')
    }

    /// For a path whose front Racket cut off, what is left of the component at the cut.
    pub fn cut(&self) -> Option<&str> {
        Some(self.text[..self.start].strip_prefix("...")?.trim_end_matches('/'))
    }

    /// Whether the last `shared` components include a directory that not every project has.
    pub fn is_telling(&self, shared: usize) -> bool {
        self.components().take(shared).skip(1).any(|directory| !COMMON_DIRECTORIES.contains(&directory))
    }

    /// All that [`may_be_same`] asks about an indexed path.
    fn standing(&self, shared: usize) -> Standing {
        Standing {
            is_used_up: shared >= self.length,
            is_rooted: self.is_rooted,
            shares_package: self.depth_in_dependency.map(|depth| shared >= depth),
        }
    }
}

/// How a path relates to a run of its trailing components.
#[derive(Clone, Copy, PartialEq)]
struct Standing {
    is_used_up: bool,
    is_rooted: bool,
    /// For a dependency, whether the run includes the name of its package.
    shares_package: Option<bool>,
}

/// Whether nothing speaks against `path` being another whose last `shared` components are the same.
fn may_be_same(path: &Path, other: Standing, shared: usize) -> bool {
    let own = path.standing(shared);
    if own.is_used_up && path.cut().is_some() {
        return true;
    }
    match (own.shares_package, other.shares_package) {
        (Some(own), Some(other)) => own || other || path.is_telling(shared) && shared > 2,
        (Some(shares_package), None) | (None, Some(shares_package)) => shares_package && shared > 1,
        (None, None) if own.is_used_up || other.is_used_up || path.is_telling(shared) => true,
        // A relative path's directories belong to the project, so they have to agree.
        (None, None) => {
            own.is_rooted && other.is_rooted && (shared > 1 || !COMMON_FILES.contains(&base_name(&path.text)))
        }
    }
}

/// Paths, searchable by their trailing components.
pub struct SuffixIndex {
    pub(super) paths: Vec<Path>,
    /// The first position of each normalised path.
    pub(super) positions: rustc_hash::FxHashMap<String, usize>,
    /// A trie over components, last first. Each is spelt backwards, so that those with one ending are neighbours.
    edges: BTreeMap<(usize, Vec<u8>), usize>,
    /// For each node, the first paths of each standing that pass through it. Node 0 is the root.
    nodes: Vec<Vec<(Standing, usize)>>,
}

fn backwards(component: &str) -> Vec<u8> {
    component.bytes().rev().collect()
}

impl SuffixIndex {
    /// Of several spellings of one path, only the first is ever found.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut index =
            Self { paths: Vec::new(), positions: Default::default(), edges: BTreeMap::new(), nodes: vec![Vec::new()] };
        for path in paths {
            index.insert(Path::new(path));
        }
        index
    }

    fn insert(&mut self, path: Path) {
        let position = self.paths.len();
        if *self.positions.entry(path.text.clone()).or_insert(position) == position {
            let mut node = 0;
            for (depth, component) in path.components().enumerate() {
                node = *self.edges.entry((node, backwards(component))).or_insert(self.nodes.len());
                self.nodes.resize_with(self.nodes.len().max(node + 1), Vec::new);
                let standing = path.standing(depth + 1);
                if self.nodes[node].iter().filter(|(other, _)| *other == standing).count() < MAX_CANDIDATES {
                    self.nodes[node].push((standing, position));
                }
            }
        }
        self.paths.push(path);
    }

    /// The indexed path that shares the most trailing components with this one, unless something speaks against it:
    /// only one is a dependency, or they share no more than a name like `mod.rs`, or relative directories differ.
    pub(super) fn search(&self, path: &Path) -> Found {
        if let Some(&position) = self.positions.get(&path.text) {
            return Found::One(position);
        }
        let mut trail = vec![0];
        for component in path.components() {
            let Some(&next) = self.edges.get(&(trail[trail.len() - 1], backwards(component))) else { break };
            trail.push(next);
        }
        let deepest = trail.len() - 1;
        let piece = path.cut().filter(|piece| !piece.is_empty());
        let mut candidates = match piece {
            Some(piece) if deepest == path.length => self.ending_in(trail[deepest], piece),
            _ => Vec::new(),
        };
        // A cut piece that fits no directory is a difference like any other.
        let differs_at_cut = piece.is_some() && deepest == path.length;
        for (shared, &node) in trail.iter().enumerate().skip(1).rev() {
            if !candidates.is_empty() {
                break;
            }
            let fitting = self.nodes[node].iter().filter(|(standing, _)| {
                let may_differ = shared == deepest && (!differs_at_cut || shared > 1);
                (standing.is_used_up || may_differ) && may_be_same(path, *standing, shared)
            });
            // A path that is used up has no directory that disagrees.
            let any_used_up = fitting.clone().any(|(standing, _)| standing.is_used_up);
            candidates.extend(fitting.filter(|(standing, _)| standing.is_used_up == any_used_up).map(|&(_, at)| at));
        }
        candidates.order();
        candidates.truncate(MAX_CANDIDATES);
        match candidates[..] {
            [] => Found::None,
            [position] => Found::One(position),
            _ => Found::Ambiguous(candidates),
        }
    }

    /// The paths that go on from `node` with a component that ends in `piece`.
    fn ending_in(&self, node: usize, piece: &str) -> Vec<usize> {
        let ending = backwards(piece);
        let edges = self.edges.range((node, ending.clone())..);
        let fitting = edges.take_while(|((parent, component), _)| *parent == node && component.starts_with(&ending));
        fitting.flat_map(|(_, &child)| &self.nodes[child]).map(|&(_, position)| position).take(MAX_CANDIDATES).collect()
    }
}
