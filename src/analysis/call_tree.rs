//! The stacks that carry cost, in an order in which every subtree is a range.

use std::ops::Range;

use crate::model::{Frame, FuncId, RowId, StackId, StackProfile};

/// Nodes in pre-order. Node 0 is the root, which stands for the empty stack and has no frame.
///
/// Siblings are not merged by function: views that need that merge only what they show.
#[derive(Clone, Debug)]
pub struct CallTree {
    pub frame: Vec<Frame>,
    pub parent: Vec<u32>,
    /// One past the node's last descendant.
    pub end: Vec<u32>,
    pub own: Vec<f64>,
    pub total: Vec<f64>,
    /// By stack, the node at which its samples are; 0 if they are left out.
    pub node_of: Vec<u32>,
}

impl CallTree {
    /// `callers` and `own`, the self cost, are by stack. Stacks with no cost in or below them are left out.
    pub fn new(profile: &StackProfile, callers: &[StackId], own: &[f64]) -> Self {
        let stacks = profile.stacks.rows();
        let mut size = vec![0_u32; stacks.len()];
        for (at, caller) in callers.iter().enumerate().skip(1).rev() {
            if size[at] > 0 || own[at] != 0.0 {
                size[at] += 1;
                size[caller.index()] += size[at];
            }
        }
        let length = size[0] as usize + 1;
        let mut tree = Self {
            frame: vec![Frame::default(); length],
            parent: vec![0; length],
            end: (1..=length as u32).collect(),
            own: vec![0.0; length],
            total: Vec::new(),
            node_of: Vec::new(),
        };
        // While a node's children are being placed, its `end` is where the next one goes.
        let mut node_of = vec![0_u32; stacks.len()];
        tree.own[0] = own[0];
        for (at, stack) in stacks.iter().enumerate().skip(1).filter(|&(at, _)| size[at] > 0) {
            let parent = node_of[callers[at].index()];
            let node = tree.end[parent as usize];
            tree.end[parent as usize] += size[at];
            node_of[at] = node;
            tree.frame[node as usize] = profile.frames[stack.frame];
            tree.parent[node as usize] = parent;
            tree.own[node as usize] = own[at];
        }
        (tree.total, tree.node_of) = (tree.own.clone(), node_of);
        for node in tree.nodes().rev() {
            tree.total[tree.parent[node] as usize] += tree.total[node];
        }
        tree
    }

    /// Every node but the root.
    pub fn nodes(&self) -> Range<usize> {
        1..self.frame.len()
    }

    #[inline]
    pub fn function(&self, node: usize) -> FuncId {
        self.frame[node].function
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < self.end[node] as usize).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.end[child] as usize))
    }

    /// Self and total cost by group. A sample counts once for a group, however often the group is on its stack.
    pub fn sum_by(&self, groups: usize, group_of: impl Fn(Frame) -> Option<usize>) -> Sums {
        let mut sums = Sums::zeros(groups);
        let mut counted_until = vec![0; groups];
        for node in self.nodes() {
            let Some(group) = group_of(self.frame[node]) else { continue };
            sums.own[group] += self.own[node];
            if node >= counted_until[group] as usize {
                sums.total[group] += self.total[node];
                counted_until[group] = self.end[node];
            }
        }
        sums
    }
}

/// Two columns of equal length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub own: Vec<f64>,
    pub total: Vec<f64>,
}

impl Sums {
    pub fn zeros(rows: usize) -> Self {
        Self { own: vec![0.0; rows], total: vec![0.0; rows] }
    }
}
