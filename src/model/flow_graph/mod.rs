//! Algorithms over a plain directed graph whose nodes are numbered from 0. All are near-linear and none recurses.

mod dominators;
mod loops;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use dominators::Dominators;
pub use loops::LoopForest;

use super::FlowFunction;

/// Stands for no node in a column of nodes.
const NONE: u32 = u32::MAX;

fn some(node: u32) -> Option<u32> {
    (node != NONE).then_some(node)
}

/// The root above `node` in a union-find forest, where a root is its own parent. Halves the path on the way.
pub fn root_of(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}

#[derive(Clone, Debug)]
pub struct FlowGraph {
    /// Where the successors of each node start in `targets`, and where the last end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

/// What a depth-first search found.
struct Search {
    pre_order: Vec<u32>,
    post_order: Vec<u32>,
    /// By node, where the search came from: `NONE` for a root and for what it did not reach.
    parents: Vec<u32>,
}

/// The strongly connected components, numbered so that no edge leads to a lower one.
#[derive(Clone, Debug)]
pub struct Components {
    /// By node.
    pub component_of: Vec<u32>,
    /// By component, the number of its nodes.
    pub sizes: Vec<u32>,
}

impl FlowGraph {
    /// The edges are pairs of source and target. Those of one source keep their order.
    pub fn new(nodes: usize, edges: &[(u32, u32)]) -> Self {
        let mut starts = vec![0; nodes + 1];
        for &(source, _) in edges {
            starts[source as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut targets = vec![0; edges.len()];
        for &(source, target) in edges.iter().rev() {
            starts[source as usize] -= 1;
            targets[starts[source as usize] as usize] = target;
        }
        Self { starts, targets }
    }

    /// A node for each block and an edge for each slot.
    pub fn of(function: &FlowFunction) -> Self {
        let mut edges = Vec::with_capacity(function.successors.len());
        for block in 0..function.blocks.len() {
            for successor in function.successors_of(block) {
                edges.push((block as u32, successor.block));
            }
        }
        Self::new(function.blocks.len(), &edges)
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn successors(&self, node: u32) -> &[u32] {
        &self.targets[self.slots(node)]
    }

    /// The place of a node's edges among all, when they are listed by source.
    pub fn slots(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    /// The graph whose successors are this one's predecessors.
    pub fn reversed(&self) -> Self {
        let mut edges = Vec::with_capacity(self.targets.len());
        for source in 0..self.node_count() as u32 {
            for &target in self.successors(source) {
                edges.push((target, source));
            }
        }
        Self::new(self.node_count(), &edges)
    }

    /// The nodes that `root` reaches, by a depth-first search that takes successors in their order.
    pub fn reverse_post_order(&self, root: u32) -> Vec<u32> {
        let mut order = self.search(&[root]).post_order;
        order.reverse();
        order
    }

    /// By Kosaraju's algorithm, over all nodes.
    pub fn components(&self) -> Components {
        let mut roots: Vec<u32> = (0..self.node_count() as u32).collect();
        roots = self.search(&roots).post_order;
        roots.reverse();
        let search = self.reversed().search(&roots);
        let mut component_of = vec![0; self.node_count()];
        let mut sizes = Vec::new();
        for node in search.pre_order {
            if search.parents[node as usize] == NONE {
                sizes.push(0);
            }
            let component = sizes.len() - 1;
            component_of[node as usize] = component as u32;
            sizes[component] += 1;
        }
        Components { component_of, sizes }
    }

    fn search(&self, roots: &[u32]) -> Search {
        let count = self.node_count();
        let mut pre_order = Vec::with_capacity(count);
        let mut post_order = Vec::with_capacity(count);
        let mut parents = vec![NONE; count];
        // By node, how many of its successors have been tried.
        let mut tried = vec![NONE; count];
        for &root in roots {
            let mut node = if tried[root as usize] == NONE { root } else { NONE };
            while node != NONE {
                let slot = &mut tried[node as usize];
                if *slot == NONE {
                    *slot = 0;
                    pre_order.push(node);
                }
                if let Some(&next) = self.successors(node).get(*slot as usize) {
                    *slot += 1;
                    if tried[next as usize] == NONE {
                        parents[next as usize] = node;
                        node = next;
                    }
                } else {
                    post_order.push(node);
                    node = parents[node as usize];
                }
            }
        }
        Search { pre_order, post_order, parents }
    }
}

/// A numbering of a forest in which each subtree is a range.
#[derive(Clone, Debug)]
struct Subtrees {
    starts: Vec<u32>,
    sizes: Vec<u32>,
}

impl Subtrees {
    /// `order` lists the forest's nodes, each after its parent.
    fn new(parents: &[u32], order: &[u32]) -> Self {
        let mut starts = vec![NONE; parents.len()];
        let mut sizes = vec![0; parents.len()];
        let mut placed = 0;
        // First each start is an offset from the parent's.
        for &node in order.iter().rev() {
            sizes[node as usize] += 1;
            let size = sizes[node as usize];
            let before = sizes.get_mut(parents[node as usize] as usize).unwrap_or(&mut placed);
            starts[node as usize] = *before;
            *before += size;
        }
        for &node in order {
            if let Some(&start) = starts.get(parents[node as usize] as usize) {
                starts[node as usize] += start + 1;
            }
        }
        Self { starts, sizes }
    }

    fn contains(&self, root: u32, node: u32) -> bool {
        let offset = self.starts[node as usize].checked_sub(self.starts[root as usize]);
        offset.is_some_and(|offset| offset < self.sizes[root as usize])
    }
}
