//! Makes one change of all the diffs, and finds its files in a coverage report.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::model::{FilePatch, Part};
use crate::names::paths::{Found, SuffixIndex, base_name, folder_ends, is_dependency, normalize};

/// The diffs applied in order, with one entry for each file but dot-files. `None` without a diff.
pub fn combine(parts: &[&Part]) -> Option<Vec<FilePatch>> {
    let (mut files, mut seen): (Vec<Option<FilePatch>>, Vec<u64>) = Default::default();
    let mut by_name: FxHashMap<&str, usize> = FxHashMap::default();
    for part in parts {
        let Some(patch) = part.content.as_patch().filter(|_| !seen.contains(&part.fingerprint)) else { continue };
        seen.push(part.fingerprint);
        for file in &patch.files {
            let earlier = by_name.remove(&*file.old).and_then(|at| files[at].take());
            if !file.new.is_empty() {
                by_name.insert(&file.new, files.len());
            }
            files.push(Some(match earlier {
                Some(earlier) => FilePatch { new: file.new.clone(), lines: earlier.lines.then(&file.lines), ..earlier },
                None => file.clone(),
            }));
        }
    }
    let is_visible =
        |file: &FilePatch| !base_name(if file.new.is_empty() { &file.old } else { &file.new }).starts_with('.');
    (!seen.is_empty()).then(|| files.into_iter().flatten().filter(is_visible).collect())
}

/// For each entry of a change, the position among `covered` of its old or its new path.
pub fn locate(files: &[FilePatch], side: fn(&FilePatch) -> &str, covered: &[&str]) -> Vec<Option<usize>> {
    let normal: Vec<Cow<str>> = files.iter().map(|file| normalize(side(file))).collect();
    let names: Vec<&str> = normal.iter().map(|name| &**name).collect();
    let normal: Vec<Cow<str>> = covered.iter().map(|path| normalize(path)).collect();
    let covered: Vec<&str> = normal.iter().map(|path| &**path).collect();

    let mut found = below_a_root(&names, &covered);
    // JaCoCo and Cobertura write only the end of a path, and Go puts its module's name in front of that.
    let mut is_taken = vec![false; covered.len()];
    let mut whole_kinds = Vec::new();
    for (name, &at) in names.iter().zip(&found).filter_map(|(name, at)| Some((name, at.as_ref()?))) {
        is_taken[at] = true;
        if !whole_kinds.contains(&extension(covered[at])) && covered[at].ends_with(name) {
            whole_kinds.push(extension(name));
        }
    }
    let guesses = SuffixIndex::new(covered.iter().copied()).find_all(&names);
    for ((name, found), guess) in names.iter().zip(&mut found).zip(guesses) {
        let (None, Found::One(at)) = (*found, guess) else { continue };
        let is_end = name.strip_suffix(covered[at]).is_some_and(|front| front.ends_with('/'));
        let is_foreign = (name.starts_with('/') || extension(name) == "go") && !covered[at].ends_with(name);
        if (is_end || is_foreign) && !is_taken[at] && !whole_kinds.contains(&extension(name)) {
            (*found, is_taken[at]) = (Some(at), true);
        }
    }
    found
}

fn extension(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

/// Where each folder of a path ends, from the empty one on.
fn possible_roots(path: &str) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(folder_ends(path))
}

/// A diff's paths start at one root, so a covered path is a root and one of them. Roots with more files prevail.
fn below_a_root(names: &[&str], covered: &[&str]) -> Vec<Option<usize>> {
    let by_name: FxHashMap<&str, usize> = names.iter().copied().zip(0..).filter(|name| !name.0.is_empty()).collect();
    let mut votes: FxHashMap<&str, usize> = FxHashMap::default();
    let mut claims = Vec::new();
    for (at, path) in covered.iter().enumerate() {
        for (root, name) in possible_roots(path).filter_map(|end| Some((&path[..end], *by_name.get(&path[end..])?))) {
            *votes.entry(root).or_default() += 1;
            claims.push((name, at, root));
        }
    }
    // By name: the rank of the best claim, and its file unless another is as good.
    let mut best = vec![((false, 0, 0), None); names.len()];
    for (name, at, root) in claims {
        let outer = || possible_roots(root).filter(|&end| end < root.len());
        // If the root is `/p/`, then `/p/vendor/a.c` is not its `a.c`.
        let is_inner = outer().any(|end| votes.get(&root[..end]).is_some_and(|&others| others >= votes[root]));
        // Nor is `/p/cmd/main.go` the `main.go` of a project that also has `/p/net/`.
        let has_sibling = || {
            let parent = outer().last().map(|end| &root[..end]).filter(|&parent| parent != "/");
            parent.is_some_and(|parent| {
                covered.iter().any(|path| path.starts_with(parent) && !path.starts_with(root) && !is_dependency(path))
            })
        };
        if is_inner || votes[root] == 1 && !names[name].contains('/') && has_sibling() {
            continue;
        }
        let rank = (!is_dependency(root), votes[root], usize::MAX - outer().count());
        if rank >= best[name].0 {
            best[name] = (rank, (rank > best[name].0).then_some(at));
        }
    }
    best.into_iter().map(|(_, at)| at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(names: &str, covered: &str) -> Vec<Option<usize>> {
        let files: Vec<_> = names.split(' ').map(|new| FilePatch { new: new.into(), ..FilePatch::default() }).collect();
        locate(&files, |file| &file.new, &covered.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn paths_match_as_tools_write_them() {
        assert_eq!(found("src/lib.rs", "/p/crates/x/src/lib.rs /p/src/lib.rs"), [Some(1)]);
        assert_eq!(found("a.c", r"C:\p\a.c C:\p\net\b.c"), [Some(0)]);
        assert_eq!(found("app/src/main/java/org/A.java", "org/A.java org/B.java"), [Some(0)]);
        assert_eq!(found("server/net/a.go", "example.com/app/net/a.go"), [Some(0)]);
    }

    #[test]
    fn a_namesake_in_another_folder_is_another_file() {
        assert_eq!(found("main.go", "/p/cmd/main.go /p/net/a.go"), [None]);
        assert_eq!(found("a.c src/b.c", "/p/src/a.c /p/src/b.c"), [None, Some(1)]);
        assert_eq!(found("vendor/src/a.c src/b.c", "src/a.c src/b.c"), [None, Some(1)]);
        assert_eq!(found("tests/net/a.c", "/p/src/net/a.c"), [None]);
        assert_eq!(found("src/lib.rs", "/p/x/src/lib.rs /p/y/src/lib.rs"), [None]);
    }
}
