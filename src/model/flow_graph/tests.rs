use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NODES: u32 = 10;

/// Whether a path leads from one of `roots` to `goal` without touching `avoided`.
fn reaches(graph: &FlowGraph, roots: &[u32], goal: u32, avoided: u32) -> bool {
    let (mut seen, mut pending) = (vec![avoided], roots.to_vec());
    while let Some(node) = pending.pop() {
        if !seen.contains(&node) {
            seen.push(node);
            pending.extend(graph.successors(node));
        }
    }
    seen[1..].contains(&goal)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn all_agree_with_their_definitions(
        edges in prop::collection::vec((0..NODES, 0..NODES), 0..24),
        roots in prop::collection::vec(0..NODES, 1..3),
    ) {
        let graph = FlowGraph::new(NODES as usize, &edges);
        let reversed = graph.reversed();
        let dominators = Dominators::new(&graph, &reversed, &roots);
        let forest = LoopForest::new(&reversed, &dominators);
        let components = graph.components().component_of;
        for a in 0..NODES {
            let mut latches = reversed.successors(a).to_vec();
            latches.retain(|&latch| dominators.dominates(a, latch));
            let headed = forest.loops.iter().position(|found| found.header == a);
            prop_assert_eq!(headed.is_some(), !latches.is_empty());
            for b in 0..NODES {
                let is_reached = reaches(&graph, &roots, b, NONE);
                prop_assert_eq!(dominators.dominates(a, b), is_reached && !reaches(&graph, &roots, b, a));
                let is_cycle = reaches(&graph, &[a], b, NONE) && reaches(&graph, &[b], a, NONE);
                prop_assert_eq!(components[a as usize] == components[b as usize], is_cycle);
                if let Some(index) = headed {
                    let is_inside = a == b || is_reached && reaches(&reversed, &latches, b, a);
                    prop_assert_eq!(forest.contains(index as u32, b), is_inside);
                }
            }
        }
    }
}

#[test]
fn the_order_follows_the_slots() {
    let graph = FlowGraph::new(5, &[(0, 1), (0, 2), (1, 3), (2, 3), (4, 0)]);
    assert_eq!(graph.reverse_post_order(0), [0, 2, 1, 3]);
}
