//! What the heuristics take for a block's loop: its innermost natural loop, or else its cycle in the whole function.

use crate::model::flow_graph::{Components, Dominators, FlowGraph, LoopForest};

/// How many edges of one function are followed in search of endless loops from outside them.
const EFFORT: usize = 4_000_000;

/// Regions are numbered with the natural loops first, and then the strongly connected components.
pub struct Regions<'a> {
    pub graph: &'a FlowGraph,
    pub reversed: FlowGraph,
    pub dominators: Dominators,
    pub forest: LoopForest,
    pub components: Components,
}

impl<'a> Regions<'a> {
    pub fn new(graph: &'a FlowGraph) -> Self {
        let reversed = graph.reversed();
        let dominators = Dominators::new(graph, &reversed, &[0]);
        let forest = LoopForest::new(&reversed, &dominators);
        Self { graph, reversed, dominators, forest, components: graph.components() }
    }

    pub fn count(&self) -> usize {
        self.forest.loops.len() + self.components.sizes.len()
    }

    /// The region of the block's component, which may be no cycle.
    pub fn outermost(&self, block: u32) -> u32 {
        self.forest.loops.len() as u32 + self.components.component_of[block as usize]
    }

    pub fn of(&self, block: u32) -> Option<u32> {
        let Components { component_of, sizes } = &self.components;
        let is_cycle = || sizes[component_of[block as usize] as usize] > 1 && self.dominators.is_reached(block);
        self.forest.loop_of[block as usize].or_else(|| is_cycle().then(|| self.outermost(block)))
    }

    pub fn contains(&self, region: u32, block: u32) -> bool {
        let is_natural = (region as usize) < self.forest.loops.len();
        if is_natural { self.forest.contains(region, block) } else { self.outermost(block) == region }
    }

    /// Whether going from `source` to `target` leaves the source's region. A natural loop counts as outside the
    /// component around it.
    pub fn leaves(&self, source: u32, target: u32) -> bool {
        match self.forest.loop_of[source as usize] {
            Some(around) => !self.forest.contains(around, target),
            None => self.of(source).is_some_and(|region| self.of(target) != Some(region)),
        }
    }

    pub fn enters(&self, source: u32, target: u32) -> bool {
        self.leaves(target, source)
    }

    /// An endless loop has no exit, so one of its blocks stands in. As in LLVM, that is the last which a search finds
    /// from the first block that leads to no exit yet.
    pub fn post_dominators(&self) -> Dominators {
        let (graph, Components { component_of, sizes }) = (self.graph, &self.components);
        let blocks = 0..graph.node_count() as u32;
        let mut can_be_left = vec![false; sizes.len()];
        for block in blocks.clone() {
            let component = component_of[block as usize];
            let is_outside = |&target: &u32| component_of[target as usize] != component;
            can_be_left[component as usize] |= graph.successors(block).iter().any(is_outside);
        }
        let is_final = |block: u32| !can_be_left[component_of[block as usize] as usize];
        let mut roots: Vec<u32> = blocks.clone().filter(|&block| graph.successors(block).is_empty()).collect();
        let (mut is_done, mut effort) = (vec![false; graph.node_count()], EFFORT);
        search(&self.reversed, roots.clone(), &mut is_done);
        for start in blocks {
            if !is_done[start as usize] && (effort > 0 || is_final(start)) {
                let found = search(graph, vec![start], &mut is_done);
                for &block in &found {
                    is_done[block as usize] = false;
                    effort = effort.saturating_sub(graph.successors(block).len());
                }
                let last = found[found.len() - 1];
                search(&self.reversed, vec![last], &mut is_done);
                roots.extend(is_final(last).then_some(last));
            }
        }
        Dominators::new(&self.reversed, graph, &roots)
    }

    /// The targets of the edges that leave a region, arranged so that those from within any one region lie together,
    /// and that range for each region. It also holds edges that leave only a region further in.
    pub fn exits(&self) -> (Vec<u32>, Vec<(u32, u32)>) {
        let loops = &self.forest.loops;
        let parent = |at: usize| loops[at].parent.unwrap_or_else(|| self.outermost(loops[at].header)) as usize;
        let mut edges = Vec::new();
        let mut sizes = vec![0; self.count()];
        for block in 0..self.graph.node_count() as u32 {
            let Some(region) = self.of(block) else { continue };
            for &target in self.graph.successors(block).iter().filter(|&&target| !self.contains(region, target)) {
                edges.push((region, target));
                sizes[region as usize] += 1;
            }
        }
        (0..loops.len()).rev().for_each(|at| sizes[parent(at)] += sizes[at]);
        // Each range starts empty and grows, first by those of the loops in it.
        let (mut ranges, mut placed) = (vec![(0, 0); self.count()], 0);
        for at in (loops.len()..self.count()).chain(0..loops.len()) {
            let end = if at < loops.len() { &mut ranges[parent(at)].1 } else { &mut placed };
            let start = std::mem::replace(end, *end + sizes[at]);
            ranges[at] = (start, start);
        }
        let mut targets = vec![0; edges.len()];
        for (region, target) in edges {
            let end = &mut ranges[region as usize].1;
            targets[*end as usize] = target;
            *end += 1;
        }
        (targets, ranges)
    }
}

/// Marks and lists the blocks that are not marked yet, depth first. Later blocks are tried first.
fn search(graph: &FlowGraph, mut pending: Vec<u32>, is_marked: &mut [bool]) -> Vec<u32> {
    let mut found = Vec::new();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_marked[block as usize], true) {
            found.push(block);
            let first = pending.len();
            pending.extend_from_slice(graph.successors(block));
            pending[first..].sort_unstable();
        }
    }
    found
}
