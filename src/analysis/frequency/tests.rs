use proptest::prelude::*;

use super::*;
use crate::analysis::testing::seeded;
use crate::model::flow_graph::Dominators;

/// From source, target and weight.
fn weighted(nodes: u32, edges: &[(u32, u32, u32)]) -> WeightedGraph {
    let mut edges = edges.to_vec();
    edges.sort_by_key(|edge| edge.0);
    let mut totals = vec![0.0; nodes as usize];
    for &(source, _, weight) in &edges {
        totals[source as usize] += f64::from(weight);
    }
    WeightedGraph {
        edges: FlowGraph::new(nodes as usize, &edges.iter().map(|edge| (edge.0, edge.1)).collect::<Vec<_>>()),
        probabilities: edges.iter().map(|edge| f64::from(edge.2) / totals[edge.0 as usize]).collect(),
        header_weights: vec![None; nodes as usize],
    }
}

fn is_near(found: f64, expected: f64, tolerance: f64) -> bool {
    (found - expected).abs() <= tolerance * expected
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(&a, &b)| is_near(a, b, 1e-4)), "{found:?} is not {expected:?}");
}

#[track_caller]
fn assert_conserved(graph: &WeightedGraph, found: &Frequencies) {
    let exact = found.exact.as_ref().unwrap();
    let mut arriving = vec![0.0; exact.len()];
    arriving[0] = 1.0;
    for (source, runs) in exact.iter().enumerate() {
        for (target, probability) in graph.branches(source as u32) {
            arriving[target as usize] += runs * probability;
        }
    }
    assert!(arriving.iter().zip(exact).all(|(&a, &b)| is_near(a, b, 1e-9)));
}

const NODES: u32 = 14;

/// Each node has an edge to a later one, so all lead to the last.
fn edges() -> impl Strategy<Value = Vec<(u32, u32, u32)>> {
    let onward = prop::collection::vec((1..4_u32, 1..20_u32), NODES as usize - 1);
    (onward, prop::collection::vec((0..NODES - 1, 0..NODES, 0..20_u32), 0..16)).prop_map(|(onward, mut edges)| {
        edges.extend((0..).zip(onward).map(|(node, (step, weight))| (node, (node + step).min(NODES - 1), weight)));
        edges
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn flow_is_conserved(edges in edges()) {
        let graph = weighted(NODES, &edges);
        let found = Frequencies::new(&graph);
        assert_conserved(&graph, &found);
        for (index, ring) in found.loops.iter().enumerate() {
            let holds = |block: u32| found.loops_around(block as usize).any(|around| around == index);
            let mut entries = if holds(0) { 1.0 } else { 0.0 };
            for source in (0..NODES).filter(|&source| !holds(source)) {
                for (target, probability) in graph.branches(source).filter(|branch| holds(branch.0)) {
                    entries += found.frequency(source as usize) * probability;
                    prop_assert!(ring.headers.contains(&target) || found.llvm[source as usize] == 0.0);
                }
            }
            prop_assert!(is_near(ring.entries, entries, 1e-9));
            prop_assert!(is_near(ring.entries * ring.trips, found.iterations(index), 1e-9));
            prop_assert_eq!(ring.blocks as usize, (0..NODES).filter(|&block| holds(block)).count());
            prop_assert_eq!(ring.depth, ring.parent.map_or(0, |parent| found.loops[..index][parent as usize].depth) + 1);
        }
    }

    #[test]
    fn the_methods_agree_on_reducible_graphs(mut edges in edges()) {
        edges.retain(|edge| edge.2 > 0);
        let forward: Vec<_> = edges.iter().filter(|edge| edge.0 < edge.1).map(|edge| (edge.0, edge.1)).collect();
        let forward = FlowGraph::new(NODES as usize, &forward);
        let dominators = Dominators::new(&forward, &forward.reversed(), &[0]);
        edges.retain(|&(source, target, _)| source < target || dominators.dominates(target, source));
        let found = Frequencies::new(&weighted(NODES, &edges));
        prop_assert!(found.loops.iter().all(|ring| ring.headers.len() == 1));
        assert_near(&found.llvm, &found.exact.unwrap());
    }
}

const TWO_HEADERS: [(u32, u32, u32); 5] = [(0, 1, 9), (0, 2, 1), (1, 2, 1), (2, 1, 3), (2, 3, 1)];

#[test]
fn llvm_ignores_where_an_irreducible_loop_is_entered() {
    let found = Frequencies::new(&weighted(4, &TWO_HEADERS));
    assert_near(found.exact.as_ref().unwrap(), &[1.0, 3.9, 4.0, 1.0]);
    assert_near(&found.llvm, &[1.0, 24.0 / 7.0, 32.0 / 7.0, 1.0]);
    assert_eq!(found.loops[0].headers, [1, 2]);
}

#[test]
fn header_weights_replace_the_even_start() {
    let mut graph = weighted(4, &TWO_HEADERS);
    graph.header_weights = vec![None, Some(300), Some(100), None];
    assert_near(&Frequencies::new(&graph).llvm, &[1.0, 12.0, 4.0, 1.0]);
}

#[test]
fn an_endless_loop_has_no_solution_unless_it_is_never_entered() {
    let entered = Frequencies::new(&weighted(4, &[(0, 1, 1), (0, 2, 1), (1, 1, 1)]));
    assert!(entered.exact.is_none() && entered.loops[0].is_endless);
    assert_near(&entered.llvm, &[1.0, 2048.0, 0.5, 0.0]);
    let avoided = Frequencies::new(&weighted(3, &[(0, 1, 0), (0, 2, 1), (1, 1, 1)]));
    assert_eq!(avoided.exact.unwrap(), [1.0, 0.0, 1.0]);
    let irreducible = Frequencies::new(&weighted(3, &[(0, 1, 1), (0, 2, 1), (1, 2, 1), (2, 1, 1)]));
    assert!(irreducible.exact.is_none() && irreducible.loops[0].is_endless);
}

#[test]
fn loops_nested_a_thousand_deep_stay_finite() {
    let mut edges: Vec<_> = (0..2001).map(|node| (node, node + 1, 1)).collect();
    edges.extend((1..=1000).map(|header| (2001 - header, header, 31)));
    let found = Frequencies::new(&weighted(2002, &edges));
    assert_eq!(found.loops_around(1000).count(), 1000);
    assert!(found.loops.iter().all(|ring| is_near(ring.trips, 32.0, 1e-6) && !ring.is_endless));
    assert_near(&[2, 1000, 2001].map(|block| found.frequency(block)), &[1024.0, CEILING, 1.0]);
}

const MANY: u32 = 100_000;

#[test]
fn a_huge_switch_in_a_loop_and_a_huge_irreducible_ladder_are_solved() {
    let mut switch = vec![(0, 1, 1), (1, MANY, 1)];
    switch.extend((2..MANY).flat_map(|case| [(1, case, 1), (case, 1, 1)]));
    let mut ladder = vec![(0, 1, 1), (0, MANY - 1, 1)];
    ladder.extend((1..MANY).flat_map(|rung| [(rung, rung + 1, 1), (rung, (rung - 1).max(1), 1)]));
    for edges in [switch, ladder] {
        let graph = weighted(MANY + 1, &edges);
        let found = Frequencies::new(&graph);
        assert_conserved(&graph, &found);
        assert_near(&[found.llvm[MANY as usize], found.frequency(MANY as usize)], &[1.0, 1.0]);
    }
}

#[test]
fn a_huge_tangle_is_left_to_the_estimate() {
    const SIZE: u32 = 20_011;
    let mut edges = vec![(0, 1, 1)];
    for node in 1..SIZE {
        edges.extend([node + 1, node * 7919 % SIZE, node * node % SIZE].map(|target| (node, target, 1)));
    }
    let found = Frequencies::new(&weighted(SIZE + 1, &edges));
    assert!(found.exact.is_none() && found.llvm.iter().all(|runs| runs.is_finite()));
    assert!(found.loops.iter().all(|ring| !ring.is_endless));
}
