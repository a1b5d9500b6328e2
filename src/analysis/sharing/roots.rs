//! Finds the folders that projects were built in, which a bundle leaves out of its paths.

use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{Front, as_folder, is_home, is_project_folder};
use crate::names::paths::{base_name, depth_in_dependency, folder_of, is_dependency, normalize};

/// The most folders by which a place for dependencies is known, as `.cargo/registry/src/*` is.
const MAX_MARK_FOLDERS: usize = 5;

/// Each table lists roots under the front that tells their project from others.
#[derive(Default)]
pub struct Roots {
    of_files: FxHashMap<String, Vec<String>>,
    /// For modules and for paths within names, where they lie under no root of source files.
    of_others: FxHashMap<String, Vec<String>>,
}

impl Roots {
    /// Takes the normalised source files of one side. With `keeps_names`, projects in one home keep their own folders.
    pub fn add_files(&mut self, paths: &[&str], keeps_names: bool) {
        let found = find_roots(paths);
        let are_several = found.values().map(|(root, _)| root).collect::<FxHashSet<_>>().len() > 1;
        for (project, (root, front)) in found {
            let is_named = keeps_names && are_several && front.is_home && root.len() > front.private;
            let root = if is_named { folder_of(&root[..root.len() - 1]) } else { root };
            self.of_files.entry(project.to_owned()).or_default().push(root.to_owned());
        }
    }

    pub fn add_others(&mut self, paths: &[&str]) {
        for (project, (root, _)) in find_roots(paths) {
            self.of_others.entry(project.to_owned()).or_default().push(root.to_owned());
        }
    }

    /// How many bytes to take off a normalised path.
    pub fn prefix_length(&self, path: &str) -> usize {
        let Some(front) = Front::of(path) else { return 0 };
        if is_dependency(path) {
            // The system's own, such as `/usr/include`, are known only by their whole path.
            let fallback = if front.is_home || path.starts_with("...") { front.private } else { 0 };
            let within_project = shortest(&self.of_files, path).filter(|&length| is_dependency(&path[length..]));
            return within_project.or_else(|| dependency_start(path, front.private)).unwrap_or(fallback);
        }
        self.known_length(path).unwrap_or(folder_of(path).len())
    }

    fn known_length(&self, path: &str) -> Option<usize> {
        shortest(&self.of_files, path).or_else(|| shortest(&self.of_others, path))
    }

    /// A file or folder under a root, without that root.
    pub fn within_root(&self, path: &str) -> Option<String> {
        let folder = as_folder(path);
        Some(folder[self.known_length(&folder)?..].trim_end_matches('/').to_owned())
    }

    /// For a path that no report names.
    pub fn trim(&self, path: &str) -> Option<String> {
        let normal = normalize(path);
        let cut = || Some(self.prefix_length(&normal)).filter(|&length| length > 0).map(|at| normal[at..].to_owned());
        self.within_root(path).or_else(|| is_home(path).then(|| "~".to_owned())).or_else(cut)
    }
}

fn shortest(roots: &FxHashMap<String, Vec<String>>, path: &str) -> Option<usize> {
    let roots = roots.get(&path[..Front::of(path)?.project])?;
    roots.iter().filter(|root| path.starts_with(*root)).map(String::len).min()
}

/// By project: the deepest folder that holds all of its files, and is not one like `src`.
fn find_roots<'a>(paths: &[&'a str]) -> FxHashMap<&'a str, (&'a str, Front)> {
    let mut roots: FxHashMap<&str, (&str, Front)> = FxHashMap::default();
    for &path in paths.iter().filter(|path| !is_dependency(path)) {
        let Some(front) = Front::of(path) else { continue };
        let (root, _) = roots.entry(&path[..front.project]).or_insert((folder_of(path), front));
        let shared = root.split_inclusive('/').zip(path.split_inclusive('/')).take_while(|(a, b)| a == b);
        *root = &root[..shared.map(|(folder, _)| folder.len()).sum()];
    }
    for (root, front) in roots.values_mut() {
        while root.len() > front.private && is_project_folder(base_name(&root[..root.len() - 1])) {
            *root = folder_of(&root[..root.len() - 1]);
        }
    }
    roots
}

/// Where the shortest end of the path starts that is still known as the same dependency.
fn dependency_start(path: &str, private: usize) -> Option<usize> {
    let depth = depth_in_dependency(path)?;
    let starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1).skip(depth.saturating_sub(1));
    let mut starts = starts.take(MAX_MARK_FOLDERS + 1).filter(|&start| start >= private);
    starts.find(|&start| depth_in_dependency(&path[start..]) == Some(depth))
}
