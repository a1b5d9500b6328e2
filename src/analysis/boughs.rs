//! Merges a call tree by function, one level at a time, so that a view pays only for what it shows.

use rustc_hash::FxHashMap;

use super::call_tree::CallTree;
use crate::model::{FuncId, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Callees,
    Callers,
}

/// All the nodes that one path of functions leads to.
#[derive(Clone, Debug, Default)]
pub struct Bough {
    /// `None` for the whole tree.
    pub function: Option<FuncId>,
    pub total: f64,
    /// Towards callees, the cost that goes no further. Towards callers, it is the leaf's and so equals `total`.
    pub own: f64,
    /// Nodes, each with the cost that reached it.
    pub members: Vec<(u32, f64)>,
}

impl Bough {
    pub fn whole(tree: &CallTree) -> Self {
        Self { function: None, total: tree.total[0], own: tree.own[0], members: vec![(0, tree.total[0])] }
    }

    /// The function's outermost frames, which count each sample once.
    pub fn of(tree: &CallTree, function: FuncId) -> Self {
        let mut bough = Self { function: Some(function), ..Self::default() };
        let mut node = 1;
        while node < tree.frame.len() {
            if tree.function(node) == function {
                bough.add(node, tree.total[node], tree.own[node]);
                node = tree.end[node] as usize;
            } else {
                node += 1;
            }
        }
        bough
    }

    fn add(&mut self, node: usize, total: f64, own: f64) {
        self.total += total;
        self.own += own;
        match self.members.last_mut() {
            Some(last) if last.0 as usize == node => last.1 += total,
            _ => self.members.push((node as u32, total)),
        }
    }

    /// The next level, heaviest first. Towards callers, the level after the whole tree is the leaves.
    pub fn branches(&self, tree: &CallTree, direction: Direction) -> Vec<Self> {
        let mut branches: Vec<Self> = Vec::new();
        let mut positions: FxHashMap<FuncId, usize> = FxHashMap::default();
        let mut add = |node: usize, total: f64, own: f64| {
            let function = tree.function(node);
            let at = *positions.entry(function).or_insert_with(|| {
                branches.push(Self { function: Some(function), ..Self::default() });
                branches.len() - 1
            });
            branches[at].add(node, total, own);
        };
        for &(member, cost) in &self.members {
            let member = member as usize;
            match direction {
                Direction::Callees => {
                    tree.children(member).for_each(|child| add(child, tree.total[child], tree.own[child]))
                }
                Direction::Callers if member == 0 => {
                    tree.nodes()
                        .filter(|&node| tree.own[node] != 0.0)
                        .for_each(|leaf| add(leaf, tree.own[leaf], tree.own[leaf]));
                }
                Direction::Callers if tree.parent[member] != 0 => add(tree.parent[member] as usize, cost, cost),
                Direction::Callers => {}
            }
        }
        branches.order_by(|a, b| b.total.abs().total_cmp(&a.total.abs()));
        branches
    }

    pub fn has_branches(&self, tree: &CallTree, direction: Direction) -> bool {
        self.members.iter().any(|&(member, _)| match direction {
            Direction::Callees => tree.end[member as usize] > member + 1,
            Direction::Callers => tree.parent[member as usize] != 0,
        })
    }
}
