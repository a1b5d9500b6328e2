//! The regions of a graph: its body, its natural loops, and the irreducible loops among the members of either.

use crate::model::flow_graph::{self, Dominators, FlowGraph, LoopForest};

/// The region around all loops. The natural loops follow it, and then the irreducible ones.
pub const BODY: u32 = 0;
const NONE: u32 = u32::MAX;

/// A node is a block or, numbered after the blocks, the package that stands for a region in its parent.
pub struct Nest {
    blocks: u32,
    first_irreducible: u32,
    /// The blocks that are reached, in reverse post-order.
    pub order: Vec<u32>,
    /// By node, the place in `order` of its first block.
    pub ranks: Vec<u32>,
    /// By node, the region that it is a member of.
    pub containers: Vec<u32>,
    /// By node, whether it is a header of that region.
    pub is_header: Vec<bool>,
    pub outermost_first: Vec<u32>,
    /// By region, in the order of their ranks.
    members: Vec<Vec<u32>>,
}

impl Nest {
    pub fn new(graph: &FlowGraph) -> Self {
        let reversed = graph.reversed();
        let forest = LoopForest::new(&reversed, &Dominators::new(graph, &reversed, &[0]));
        let nodes = graph.node_count() + 1 + forest.loops.len();
        let mut nest = Self {
            blocks: graph.node_count() as u32,
            first_irreducible: 1 + forest.loops.len() as u32,
            order: graph.reverse_post_order(0),
            ranks: vec![NONE; nodes],
            containers: vec![NONE; nodes],
            is_header: vec![false; nodes],
            outermost_first: Vec::new(),
            members: Vec::new(),
        };
        let region = |natural: Option<u32>| natural.map_or(BODY, |index| index + 1);
        for &block in &nest.order {
            nest.containers[block as usize] = region(forest.loop_of[block as usize]);
        }
        for (index, natural) in forest.loops.iter().enumerate() {
            nest.containers[graph.node_count() + 1 + index] = region(natural.parent);
            nest.is_header[natural.header as usize] = true;
        }
        nest.list_members();
        let siblings = nest.edges_between_siblings(&reversed);
        if siblings.iter().any(|&edge| nest.is_backward(edge)) {
            nest.add_irreducible(&siblings);
            nest.list_members();
        }
        nest
    }

    pub fn region_count(&self) -> usize {
        self.members.len()
    }

    pub fn members(&self, region: u32) -> &[u32] {
        &self.members[region as usize]
    }

    pub fn package(&self, region: u32) -> u32 {
        self.blocks + region
    }

    /// The region that a node stands for, unless it is a block.
    pub fn region_in(&self, node: u32) -> Option<u32> {
        node.checked_sub(self.blocks)
    }

    pub fn is_irreducible(&self, region: u32) -> bool {
        region >= self.first_irreducible
    }

    pub fn first_block(&self, node: u32) -> u32 {
        self.order[self.ranks[node as usize] as usize]
    }

    /// Where an edge from one of the region's members to `block` arrives: at a member, or outside.
    pub fn member_at(&self, region: u32, block: u32) -> Option<u32> {
        let mut node = block;
        // An edge enters a natural loop and an irreducible one around that at most.
        for _ in 0..3 {
            match self.containers[node as usize] {
                container if container == region => return Some(node),
                BODY => break,
                container => node = self.package(container),
            }
        }
        None
    }

    fn is_backward(&self, (source, target): (u32, u32)) -> bool {
        self.ranks[target as usize] < self.ranks[source as usize]
    }

    /// Derives `members`, `ranks` and `outermost_first` from `containers`.
    fn list_members(&mut self) {
        self.members = vec![Vec::new(); self.containers.len() - self.blocks as usize];
        self.outermost_first = vec![BODY];
        for (rank, &block) in self.order.iter().enumerate() {
            let (mut node, known) = (block, self.outermost_first.len());
            loop {
                let region = self.containers[node as usize];
                self.ranks[node as usize] = rank as u32;
                self.members[region as usize].push(node);
                if region == BODY || self.members(region).len() > 1 {
                    break;
                }
                self.outermost_first.insert(known, region);
                node = self.package(region);
            }
        }
    }

    /// The edges between the members of each region, but for those to its header.
    fn edges_between_siblings(&self, reversed: &FlowGraph) -> Vec<(u32, u32)> {
        let mut edges = Vec::new();
        // A union-find forest whose roots are the outermost packages so far.
        let mut wrappers: Vec<u32> = (0..self.containers.len() as u32).collect();
        for &region in self.outermost_first.iter().rev() {
            for &target in &self.members(region)[usize::from(region != BODY)..] {
                for &block in reversed.successors(self.first_block(target)) {
                    let source = flow_graph::root_of(&mut wrappers, block);
                    if source != target && self.ranks[source as usize] != NONE {
                        edges.push((source, target));
                    }
                }
            }
            for &member in self.members(region) {
                wrappers[member as usize] = self.package(region);
            }
        }
        edges
    }

    /// Makes a region of each set of siblings that all reach one another.
    fn add_irreducible(&mut self, siblings: &[(u32, u32)]) {
        let components = FlowGraph::new(self.containers.len(), siblings).components();
        let mut regions = vec![NONE; components.sizes.len()];
        for (node, &component) in components.component_of.iter().enumerate() {
            if components.sizes[component as usize] > 1 {
                let region = &mut regions[component as usize];
                if *region == NONE {
                    *region = self.containers.len() as u32 - self.blocks;
                    self.containers.push(self.containers[node]);
                    self.ranks.push(NONE);
                    self.is_header.push(false);
                }
                self.containers[node] = *region;
            }
        }
        let mut is_entry = vec![false; self.containers.len()];
        for &(source, target) in siblings {
            let region = self.containers[target as usize];
            is_entry[target as usize] |= self.is_irreducible(region) && self.containers[source as usize] != region;
        }
        // With these as headers too, no other member has a backward edge but from a header, and headers go first.
        for &(source, target) in siblings {
            let is_inner_cycle = self.containers[source as usize] == self.containers[target as usize]
                && self.is_backward((source, target))
                && !is_entry[source as usize];
            self.is_header[target as usize] |= is_entry[target as usize] || is_inner_cycle;
        }
    }
}
