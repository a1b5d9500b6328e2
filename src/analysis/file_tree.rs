//! The files of a coverage report in their folders.

use std::ops::Range;

use super::coverage_index::CoverageIndex;
use crate::model::{FileId, Order, RowId, Totals};

/// A file, or a folder with at least two entries. A chain of folders that each hold only the next is one node.
#[derive(Clone, Debug)]
pub struct TreeNode {
    /// The node's files, as positions in [`FileTree::files`].
    pub files: Range<usize>,
    /// The node's name, as bytes of the path of any of its files. The node's own path ends with it.
    name: Range<usize>,
    pub is_folder: bool,
    pub parent: usize,
    /// One past the node's last descendant.
    pub end: usize,
    pub totals: Totals,
}

/// Nodes are in pre-order. Node 0 is the deepest folder that holds all files.
#[derive(Debug)]
pub struct FileTree {
    /// Sorted by path.
    pub files: Vec<FileId>,
    pub nodes: Vec<TreeNode>,
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

impl FileTree {
    pub fn new(coverage: &CoverageIndex) -> Self {
        let mut files: Vec<FileId> = coverage.files().collect();
        files.order_by_key(|&file| coverage.path(file));
        let path = |at: usize| files.get(at).map_or(&[][..], |&file| coverage.path(file).as_bytes());
        let mut nodes: Vec<TreeNode> = Vec::new();
        // Files, where their names start, and their parent.
        let mut pending = vec![(0..files.len(), 0, 0)];
        while let Some((range, start, parent)) = pending.pop() {
            let (first, last) = (path(range.start), path(range.end.saturating_sub(1)));
            let is_folder = range.len() != 1 || nodes.is_empty();
            let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
            let end = if is_folder {
                first[..shared].iter().rposition(is_separator).map_or(0, |at| at + 1)
            } else {
                first.len()
            };
            let mut until = if is_folder { range.end } else { range.start };
            while until > range.start {
                let last = path(until - 1);
                let folder = last[end..].iter().position(is_separator).map(|at| &last[..=end + at]);
                let from = folder.map_or(until - 1, |folder| {
                    range.start
                        + files[range.start..until].partition_point(|&file| coverage.path(file).as_bytes() < folder)
                });
                pending.push((from..until, end, nodes.len()));
                until = from;
            }
            let totals = if is_folder { Totals::default() } else { coverage.totals[files[range.start].index()] };
            nodes.push(TreeNode { files: range, name: start..end, is_folder, parent, end: nodes.len() + 1, totals });
        }
        for at in (1..nodes.len()).rev() {
            let TreeNode { parent, end, totals, .. } = nodes[at];
            nodes[parent].end = nodes[parent].end.max(end);
            nodes[parent].totals += totals;
        }
        Self { files, nodes }
    }

    /// A folder's path ends in its separator.
    pub fn path<'a>(&self, coverage: &'a CoverageIndex, node: usize) -> &'a str {
        let node = &self.nodes[node];
        self.files.get(node.files.start).map_or("", |&file| &coverage.path(file)[..node.name.end])
    }

    pub fn name<'a>(&self, coverage: &'a CoverageIndex, node: usize) -> &'a str {
        &self.path(coverage, node)[self.nodes[node].name.start..]
    }

    pub fn file(&self, node: usize) -> Option<FileId> {
        (!self.nodes[node].is_folder).then(|| self.files[self.nodes[node].files.start])
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < self.nodes[node].end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    /// The nodes from the root to the deepest one that is, or holds, the file or folder.
    pub fn trail(&self, coverage: &CoverageIndex, path: &str) -> Vec<usize> {
        let leads_there = |&node: &usize| match self.path(coverage, node) {
            folder if self.nodes[node].is_folder => {
                path.starts_with(folder) || !path.is_empty() && path == folder.trim_end_matches(['/', '\\'])
            }
            file => path == file && !path.is_empty(),
        };
        std::iter::successors(Some(0), |&node| self.children(node).find(leads_there)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{FileSketch, coverage, seeded};

    fn index(paths: &[impl AsRef<str>]) -> CoverageIndex {
        let files: Vec<FileSketch> = paths.iter().map(|path| (path.as_ref(), &[][..], &[(1, 1), (2, 0)][..])).collect();
        CoverageIndex::new(coverage(&files).into())
    }

    #[test]
    fn chains_of_lone_folders_are_one_node() {
        let coverage = index(&["/p/src/x/y/a.c", "/p/src/x/y/b.c", "/p/src.c", "/p/test/t.c"]);
        let tree = FileTree::new(&coverage);
        let names: Vec<&str> = (0..tree.nodes.len()).map(|node| tree.name(&coverage, node)).collect();
        assert_eq!(names, ["/p/", "src.c", "src/x/y/", "a.c", "b.c", "test/t.c"]);
        assert_eq!(tree.trail(&coverage, "/p/src/x/y/b.c"), [0, 2, 4]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_folder_adds_up_the_files_below_it(paths in prop::collection::vec("[aé./\\\\]{0,6}", 0..12)) {
            let coverage = index(&paths);
            let tree = FileTree::new(&coverage);
            for node in (0..tree.nodes.len()).filter(|&node| tree.nodes[node].is_folder) {
                let below = coverage.files().filter(|&file| coverage.path(file).starts_with(tree.path(&coverage, node)));
                prop_assert_eq!(tree.nodes[node].totals.lines.hit, below.count() as u64);
            }
        }
    }
}
