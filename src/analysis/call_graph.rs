//! Who calls whom, with one edge for each pair of functions.

use rustc_hash::FxHashMap;

use super::call_tree::CallTree;
use crate::model::flow_graph::{Components, FlowGraph};
use crate::model::{CallShares, EdgeProfile, FuncId, RowId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    pub caller: FuncId,
    pub callee: FuncId,
    /// The cost of the samples in which the call is on the stack, each counted once.
    pub cost: f64,
    /// The part of `cost` that passes through functions which were left out.
    pub indirect: f64,
    /// How often the call was made, if the profile counts calls.
    pub count: Option<u64>,
    /// Every call was inlined.
    pub inlined: bool,
    /// The caller's line that makes the heaviest of the calls, or 0, and that call's cost.
    pub site: (u32, f64),
}

impl Edge {
    fn note_site(&mut self, line: u32, cost: f64) {
        if line > 0 && (self.site.0 == 0 || cost > self.site.1) {
            self.site = (line, cost);
        }
    }

    pub fn is_indirect(&self) -> bool {
        self.indirect.abs() * 2.0 > self.cost.abs()
    }
}

/// The edges of a tree between the functions that `shown_as` maps to one. Calls pass through the others.
pub fn tree_edges(tree: &CallTree, shown_as: impl Fn(FuncId) -> Option<FuncId>) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    // By pair: the edge's index, and the end of the subtree that has already counted for it.
    let mut seen: FxHashMap<(FuncId, FuncId), (u32, u32)> = FxHashMap::default();
    // By node: the nearest function at or above it that is shown, and that function's node.
    let mut anchors: Vec<Option<(FuncId, u32)>> = Vec::with_capacity(tree.frame.len());
    anchors.push(None);
    for node in tree.nodes() {
        let above = anchors[tree.parent[node] as usize];
        let Some(callee) = shown_as(tree.function(node)) else {
            anchors.push(above);
            continue;
        };
        anchors.push(Some((callee, node as u32)));
        let Some((caller, anchor)) = above else { continue };
        let (at, counted_until) = seen.entry((caller, callee)).or_insert_with(|| {
            edges.push(Edge { caller, callee, inlined: true, ..Edge::default() });
            (edges.len() as u32 - 1, 0)
        });
        let edge = &mut edges[*at as usize];
        edge.inlined &= tree.frame[node].inlined;
        if node >= *counted_until as usize {
            *counted_until = tree.end[node];
            edge.cost += tree.total[node];
            edge.indirect += if anchor == tree.parent[node] { 0.0 } else { tree.total[node] };
            edge.note_site(tree.frame[anchor as usize].line, tree.total[node]);
        }
    }
    edges
}

/// Indices of edges, grouped by one of their ends.
#[derive(Clone, Debug)]
struct Adjacency(FlowGraph);

impl Adjacency {
    fn new(functions: usize, edges: &[Edge], end: fn(&Edge) -> FuncId) -> Self {
        let pairs: Vec<(u32, u32)> = edges.iter().map(|edge| end(edge).0).zip(0..).collect();
        Self(FlowGraph::new(functions, &pairs))
    }

    fn of(&self, function: FuncId) -> impl Iterator<Item = usize> {
        self.0.successors(function.0).iter().map(|&at| at as usize)
    }
}

#[derive(Clone, Debug)]
pub struct CallGraph {
    pub edges: Vec<Edge>,
    /// By edge; empty unless the file recorded them.
    pub shares: Vec<CallShares>,
    incoming: Adjacency,
    outgoing: Adjacency,
}

impl CallGraph {
    pub fn new(functions: usize, edges: Vec<Edge>) -> Self {
        let incoming = Adjacency::new(functions, &edges, |edge| edge.callee);
        let outgoing = Adjacency::new(functions, &edges, |edge| edge.caller);
        Self { edges, shares: Vec::new(), incoming, outgoing }
    }

    /// Adds up the call sites of each pair.
    pub fn recorded(functions: usize, profile: &EdgeProfile, metric: usize) -> Self {
        let costs = &profile.costs[metric];
        let (mut edges, mut shares) = (Vec::<Edge>::new(), Vec::<CallShares>::new());
        let mut seen = FxHashMap::with_capacity_and_hasher(profile.calls.len(), Default::default());
        for (id, call) in profile.calls.iter() {
            let at = *seen.entry((call.caller, call.callee)).or_insert_with(|| {
                edges.push(Edge { caller: call.caller, callee: call.callee, ..Edge::default() });
                edges.len() - 1
            });
            let edge = &mut edges[at];
            edge.cost += costs.calls[id.index()];
            edge.note_site(call.line, costs.calls[id.index()]);
            edge.count = profile.call_counts.get(id.index()).map(|count| count.saturating_add(edge.count.unwrap_or(0)));
            if let Some(recorded) = costs.shares.get(id.index()) {
                shares.resize(edges.len(), CallShares::default());
                shares[at].of_callee += recorded.of_callee;
                shares[at].of_caller += recorded.of_caller;
            }
        }
        Self { shares, ..Self::new(functions, edges) }
    }

    pub fn function_count(&self) -> usize {
        self.incoming.0.node_count()
    }

    /// The indices of the edges that start or end at the function.
    pub fn around(&self, function: FuncId) -> impl Iterator<Item = usize> {
        let from_others = self.incoming.of(function).filter(move |&at| self.edges[at].caller != function);
        from_others.chain(self.outgoing.of(function))
    }

    pub fn callers(&self, function: FuncId) -> impl Iterator<Item = &Edge> {
        self.incoming.of(function).map(|at| &self.edges[at])
    }

    pub fn callees(&self, function: FuncId) -> impl Iterator<Item = &Edge> {
        self.outgoing.of(function).map(|at| &self.edges[at])
    }

    /// For each function, the number of its strongly connected component. Callees have the lower numbers.
    pub fn components(&self) -> Vec<usize> {
        let calls: Vec<(u32, u32)> = self.edges.iter().map(|edge| (edge.caller.0, edge.callee.0)).collect();
        let Components { component_of, sizes } = FlowGraph::new(self.function_count(), &calls).components();
        component_of.into_iter().map(|number| sizes.len() - 1 - number as usize).collect()
    }
}
