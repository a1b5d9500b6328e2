//! The dominator tree, by the simple variant of Lengauer and Tarjan's algorithm.

use super::{FlowGraph, NONE, Subtrees, some};

#[derive(Clone, Debug)]
pub struct Dominators {
    parents: Vec<u32>,
    subtrees: Subtrees,
    /// The nodes that were reached, each after its dominators.
    pub(super) order: Vec<u32>,
}

impl Dominators {
    /// `reversed` is `graph.reversed()`. For post-dominators, swap the two and give the exits as roots.
    pub fn new(graph: &FlowGraph, reversed: &FlowGraph, roots: &[u32]) -> Self {
        let search = graph.search(roots);
        let order = search.pre_order;
        // Nodes go by their pre-order number from 1. Number 0 is an imagined node with an edge to each root.
        let count = order.len() + 1;
        let mut numbers = vec![NONE; graph.node_count()];
        for (index, &node) in order.iter().enumerate() {
            numbers[node as usize] = index as u32 + 1;
        }
        let mut forest = Forest {
            ancestors: vec![NONE; count],
            best: (0..count as u32).collect(),
            semi: (0..count as u32).collect(),
            path: Vec::new(),
        };
        let mut is_root = vec![false; graph.node_count()];
        for &root in roots {
            is_root[root as usize] = true;
        }
        let mut dominators = vec![0; count];
        // For each number, a linked list of those that it semi-dominates.
        let (mut first, mut next) = (vec![NONE; count], vec![NONE; count]);
        for number in (1..count).rev() {
            let node = order[number - 1];
            if is_root[node as usize] {
                forest.semi[number] = 0;
            }
            for &source in reversed.successors(node) {
                if let Some(source) = some(numbers[source as usize]) {
                    let best = forest.best_above(source);
                    forest.semi[number] = forest.semi[number].min(forest.semi[best as usize]);
                }
            }
            next[number] = std::mem::replace(&mut first[forest.semi[number] as usize], number as u32);
            let parent = some(search.parents[node as usize]).map_or(0, |parent| numbers[parent as usize]);
            forest.ancestors[number] = parent;
            let mut waiting = std::mem::replace(&mut first[parent as usize], NONE);
            while waiting != NONE {
                let best = forest.best_above(waiting);
                dominators[waiting as usize] = if forest.semi[best as usize] < parent { best } else { parent };
                waiting = next[waiting as usize];
            }
        }
        let mut parents = vec![NONE; graph.node_count()];
        for number in 1..count {
            if dominators[number] != forest.semi[number] {
                dominators[number] = dominators[dominators[number] as usize];
            }
            if let Some(index) = dominators[number].checked_sub(1) {
                parents[order[number - 1] as usize] = order[index as usize];
            }
        }
        Self { subtrees: Subtrees::new(&parents, &order), parents, order }
    }

    /// The immediate dominator.
    pub fn parent(&self, node: u32) -> Option<u32> {
        some(self.parents[node as usize])
    }

    pub fn is_reached(&self, node: u32) -> bool {
        self.dominates(node, node)
    }

    /// In constant time. A node dominates itself. False if the roots do not reach both.
    pub fn dominates(&self, dominator: u32, node: u32) -> bool {
        self.subtrees.contains(dominator, node)
    }
}

/// The part of the search tree that has been handled, with its paths compressed.
struct Forest {
    ancestors: Vec<u32>,
    /// The node with the least semi-dominator on the way to the ancestor.
    best: Vec<u32>,
    semi: Vec<u32>,
    path: Vec<u32>,
}

impl Forest {
    /// The node with the least semi-dominator from `node` up to, but without, the root of its tree.
    fn best_above(&mut self, node: u32) -> u32 {
        let mut at = node;
        while let Some(above) = some(self.ancestors[at as usize])
            && self.ancestors[above as usize] != NONE
        {
            self.path.push(at);
            at = above;
        }
        while let Some(below) = self.path.pop() {
            let (below, above) = (below as usize, self.ancestors[below as usize] as usize);
            if self.semi[self.best[above] as usize] < self.semi[self.best[below] as usize] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node as usize]
    }
}
