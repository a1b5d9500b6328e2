//! Block frequency: how often each block runs for one call of its function, as LLVM estimates it and exactly.
//!
//! Both methods take the loops innermost first. One unit of mass starts at a loop's header and is split along the edges
//! until it comes back or leaves. If 1/32 leaves, the loop's scale is 32. To its parent the loop is then one node, a
//! package, whose edges are its exits. A block's frequency is its mass times the scale and mass of each package around
//! it. The methods part where a loop can be entered at several blocks: LLVM guesses, and `exact` solves the equations.

mod elimination;
mod exact;
mod llvm;
mod nest;
#[cfg(test)]
mod tests;

use crate::model::FlowFunction;
use crate::model::flow_graph::FlowGraph;
use nest::{BODY, Nest};

/// Frequencies stop here, as some 130 nested loops do, so that their sums and products with counts stay finite.
pub const CEILING: f64 = 1e200;

/// A graph that is entered at node 0.
#[derive(Debug)]
pub struct WeightedGraph {
    pub edges: FlowGraph,
    /// By slot. Those of one node add up to 1.
    pub probabilities: Vec<f64>,
    /// By node, its weight among the headers of an irreducible loop.
    pub header_weights: Vec<Option<u64>>,
}

impl WeightedGraph {
    /// The target and probability of each edge.
    fn branches(&self, node: u32) -> impl Iterator<Item = (u32, f64)> {
        self.edges.successors(node).iter().copied().zip(self.probabilities[self.edges.slots(node)].iter().copied())
    }
}

#[derive(Debug)]
pub struct Loop {
    /// Never empty. There are several if the loop is irreducible.
    pub headers: Vec<u32>,
    pub parent: Option<u32>,
    /// From 1.
    pub depth: u32,
    /// With those of nested loops.
    pub blocks: u32,
    /// How often it is entered for each call.
    pub entries: f64,
    /// Runs of its headers for each entry.
    pub trips: f64,
    /// No way out has any probability, so `trips` is a number that LLVM makes up.
    pub is_endless: bool,
}

#[derive(Debug)]
pub struct Frequencies {
    /// By block.
    pub llvm: Vec<f64>,
    /// By block. `None` where there is no solution below `CEILING`, or finding it is too costly.
    pub exact: Option<Vec<f64>>,
    /// A parent precedes its children.
    pub loops: Vec<Loop>,
    /// By block, the innermost loop.
    pub loop_of: Vec<Option<u32>>,
}

/// What a method finds in each region, before the packages are unwrapped.
struct Masses {
    /// By node, relative to its region.
    masses: Vec<f64>,
    /// By region.
    scales: Vec<f64>,
}

impl Masses {
    /// By node, the runs for each call. A package runs once for each entry into its loop.
    fn unwrapped(&self, nest: &Nest) -> Vec<f64> {
        // What is never entered never runs, even if it would not end.
        let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let mut runs = vec![0.0; self.masses.len()];
        runs[nest.package(BODY) as usize] = 1.0;
        for &region in &nest.outermost_first {
            let (entries, scale) = (runs[nest.package(region) as usize], self.scales[region as usize]);
            for &member in nest.members(region) {
                runs[member as usize] = times(entries, times(scale, self.masses[member as usize])).min(CEILING);
            }
        }
        runs
    }
}

pub fn of(function: &FlowFunction) -> Frequencies {
    let mut probabilities = Vec::with_capacity(function.successors.len());
    for block in 0..function.blocks.len() {
        probabilities.extend(function.successors_of(block).iter().map(|successor| successor.probability));
    }
    let header_weights = function.blocks.iter().map(|block| block.header_weight).collect();
    Frequencies::new(&WeightedGraph { edges: FlowGraph::of(function), probabilities, header_weights })
}

impl Frequencies {
    pub fn new(graph: &WeightedGraph) -> Self {
        let nest = Nest::new(&graph.edges);
        let estimate = llvm::distribute(graph, &nest);
        let (solution, is_solved) = exact::distribute(graph, &nest);
        let mut llvm = estimate.unwrapped(&nest);
        let mut exact = Some(solution.unwrapped(&nest));
        exact.take_if(|runs| !is_solved || runs.contains(&CEILING));
        let runs = exact.as_ref().unwrap_or(&llvm);

        let mut loops: Vec<Loop> = Vec::new();
        let mut loop_of = vec![None; runs.len()];
        for &region in &nest.outermost_first[1..] {
            let package = nest.package(region) as usize;
            let (parent, entries) = (loop_of[package], runs[package]);
            let (mut headers, mut blocks, mut iterations) = (Vec::new(), 0, 0.0);
            for &member in nest.members(region) {
                loop_of[member as usize] = Some(loops.len() as u32);
                blocks += u32::from(nest.region_in(member).is_none());
                if nest.is_header[member as usize] {
                    headers.push(nest.first_block(member));
                    iterations += runs[nest.first_block(member) as usize];
                }
            }
            let has_ratio = entries > 0.0 && iterations < CEILING;
            loops.push(Loop {
                headers,
                parent,
                depth: parent.map_or(1, |parent| loops[parent as usize].depth + 1),
                blocks,
                entries,
                trips: if has_ratio { iterations / entries } else { estimate.scales[region as usize] },
                is_endless: solution.scales[region as usize].is_infinite(),
            });
        }
        for inner in (0..loops.len()).rev() {
            if let Some(parent) = loops[inner].parent {
                loops[parent as usize].blocks += loops[inner].blocks;
            }
        }

        let blocks = graph.edges.node_count();
        llvm.truncate(blocks);
        loop_of.truncate(blocks);
        if let Some(exact) = &mut exact {
            exact.truncate(blocks);
        }
        Self { llvm, exact, loops, loop_of }
    }

    /// The exact frequency, or else LLVM's. Always finite.
    pub fn frequency(&self, block: usize) -> f64 {
        self.exact.as_ref().unwrap_or(&self.llvm)[block]
    }

    /// Runs of the loop's headers for each call.
    pub fn iterations(&self, loop_index: usize) -> f64 {
        self.loops[loop_index].headers.iter().map(|&header| self.frequency(header as usize)).sum()
    }

    /// Innermost first.
    pub fn loops_around(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.loop_of[block], |&inner| self.loops[inner as usize].parent)
            .map(|index| index as usize)
    }
}
