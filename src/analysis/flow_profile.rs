//! A call graph from IR alone. A call is made as often as its caller is entered, times the frequency of its block.
//!
//! The cost is the number of IR instructions run. It is an estimate: instructions differ in price, branches may be
//! guessed, and a callee costs the same whoever calls it.

use super::call_graph::{CallGraph, Edge};
use super::flow_index::FlowIndex;
use crate::model::*;

/// Nested loops multiply, so a deep chain of guesses could leave the range of a float.
const MAX_COUNT: f64 = 1e18;

pub const METRIC: &str = "estimated instructions";

/// Function `i` of the result is function `i` of the index; after those come the ones that are only declared.
/// `known_counts` is by function. A function without one is entered as its callers say, or once if it has none.
pub fn estimate(flows: &FlowIndex, known_counts: &[Option<u64>]) -> Profile {
    let mut builder = EdgeBuilder::new(vec![Metric::new(METRIC, Unit::Count)]);
    for id in flows.functions() {
        let (symbol, file) = (builder.strings.intern(flows.symbol(id)), builder.strings.intern(flows.path(id)));
        let variant = flows.namesakes(flows.symbol(id)).iter().position(|&other| other == id).unwrap_or(0) as u32;
        builder.functions.push(Function {
            symbol,
            file,
            line: flows.function(id).line,
            variant,
            ..Function::default()
        });
    }
    // Until the counts are known, both are for one call of the function, and an edge's cost is its number of calls.
    let (mut own, mut edges) = (Vec::new(), Vec::new());
    for id in flows.functions() {
        let (function, frequencies) = (flows.function(id), flows.frequencies(id));
        own.push(
            function
                .blocks
                .iter()
                .enumerate()
                .map(|(at, block)| frequencies.frequency(at) * f64::from(block.instructions))
                .sum::<f64>(),
        );
        for block in 0..function.blocks.len() {
            for &symbol in function.callees_of(block) {
                let callee = flows.callee(id, symbol).map(|callee| FuncId(callee.0)).unwrap_or_else(|| {
                    let symbol = builder.strings.intern(flows.text(id, symbol));
                    builder.functions.intern(Function { symbol, ..Function::default() })
                });
                edges.push(Edge {
                    caller: FuncId(id.0),
                    callee,
                    cost: frequencies.frequency(block),
                    ..Edge::default()
                });
            }
        }
    }
    own.resize(builder.functions.len(), 0.0);
    let graph = CallGraph::new(own.len(), edges);
    let component = graph.components();
    let mut callers_first: Vec<FuncId> = builder.functions.iter().map(|(id, _)| id).collect();
    callers_first.order_by_key(|function| std::cmp::Reverse(component[function.index()]));

    let counts = entry_counts(&graph, &callers_first, &component, known_counts);
    let calls = |edge: &Edge| (counts[edge.caller.index()] * edge.cost).min(MAX_COUNT);
    let costs = &mut builder.tables.costs[0];
    costs.own = own.iter().zip(&counts).map(|(own, count)| (own * count).min(MAX_COUNT)).collect();
    costs.total = costs.own.clone();
    // As in gprof, a cycle is one function to its callers, whose shares of it follow their numbers of calls.
    for members in callers_first.chunk_by(|a, b| component[a.index()] == component[b.index()]).rev() {
        let incoming = || members.iter().flat_map(|&member| graph.callers(member));
        let is_from_outside = |edge: &&Edge| component[edge.caller.index()] != component[edge.callee.index()];
        let total: f64 = members.iter().map(|member| costs.total[member.index()]).sum();
        let entries: f64 = match members {
            [only] if incoming().all(|edge| is_from_outside(&edge)) => {
                incoming().map(calls).sum::<f64>().max(counts[only.index()])
            }
            _ => incoming().filter(is_from_outside).map(calls).sum(),
        };
        for edge in incoming() {
            let cost = if is_from_outside(&edge) && entries > 0.0 { total * calls(edge) / entries } else { 0.0 };
            let call = builder.tables.calls.intern(Call { caller: edge.caller, callee: edge.callee, line: 0 });
            *cell(&mut costs.calls, call) += cost;
            cell(&mut builder.tables.call_counts, call).merge(calls(edge).round() as u64);
            costs.total[edge.caller.index()] += cost;
        }
    }
    builder.tables.entry_counts = counts.iter().map(|count| count.round() as u64).collect();
    builder.finish()
}

/// A cycle of calls is gone round once, since nothing says how deep a recursion goes.
fn entry_counts(graph: &CallGraph, callers_first: &[FuncId], component: &[usize], known: &[Option<u64>]) -> Vec<f64> {
    let mut counts = vec![0.0; callers_first.len()];
    for members in callers_first.chunk_by(|a, b| component[a.index()] == component[b.index()]) {
        let is_called = |&member: &FuncId| {
            graph.callers(member).any(|edge| component[edge.caller.index()] != component[member.index()])
        };
        let mut order = members.to_vec();
        order.order_by_key(|member| !is_called(member));
        for (at, &member) in order.iter().enumerate() {
            let from_callers: f64 = graph.callers(member).map(|edge| counts[edge.caller.index()] * edge.cost).sum();
            let unknown = if at == 0 && !is_called(&member) { 1.0 } else { from_callers.min(MAX_COUNT) };
            counts[member.index()] = known.get(member.index()).copied().flatten().map_or(unknown, |count| count as f64);
        }
    }
    counts
}
