//! Natural loops: a header, and the nodes that it dominates and that lead back to it.

use super::{Dominators, FlowGraph, NONE, Subtrees, root_of, some};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NaturalLoop {
    pub header: u32,
    pub parent: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct LoopForest {
    /// A parent precedes its children.
    pub loops: Vec<NaturalLoop>,
    /// By node, the innermost loop.
    pub loop_of: Vec<Option<u32>>,
    subtrees: Subtrees,
}

impl LoopForest {
    /// `reversed` gives the predecessors in the graph that `dominators` is of.
    pub fn new(reversed: &FlowGraph, dominators: &Dominators) -> Self {
        let count = reversed.node_count();
        // By node, the header of the innermost loop around it that it does not head itself.
        let mut around = vec![NONE; count];
        // A union-find forest whose roots are the headers of the outermost loops so far.
        let mut outermost: Vec<u32> = (0..count as u32).collect();
        let mut is_header = vec![false; count];
        let mut pending = Vec::new();
        for &header in dominators.order.iter().rev() {
            pending.extend(reversed.successors(header).iter().filter(|&&latch| dominators.dominates(header, latch)));
            is_header[header as usize] = !pending.is_empty();
            while let Some(node) = pending.pop() {
                let node = root_of(&mut outermost, node);
                if node != header && dominators.is_reached(node) {
                    outermost[node as usize] = header;
                    around[node as usize] = header;
                    pending.extend_from_slice(reversed.successors(node));
                }
            }
        }
        let (mut loops, mut parents, mut order) = (Vec::new(), Vec::new(), Vec::new());
        let mut loop_of = vec![None; count];
        for &node in &dominators.order {
            let parent = some(around[node as usize]).and_then(|header| loop_of[header as usize]);
            loop_of[node as usize] = parent;
            if is_header[node as usize] {
                loop_of[node as usize] = Some(loops.len() as u32);
                order.push(loops.len() as u32);
                parents.push(parent.unwrap_or(NONE));
                loops.push(NaturalLoop { header: node, parent });
            }
        }
        Self { loops, loop_of, subtrees: Subtrees::new(&parents, &order) }
    }

    /// Whether the loop `inner` is `outer` or lies in it. In constant time.
    pub fn encloses(&self, outer: u32, inner: u32) -> bool {
        self.subtrees.contains(outer, inner)
    }

    /// Whether `node` lies in the loop, at any depth. In constant time.
    pub fn contains(&self, loop_index: u32, node: u32) -> bool {
        self.loop_of[node as usize].is_some_and(|inner| self.encloses(loop_index, inner))
    }
}
