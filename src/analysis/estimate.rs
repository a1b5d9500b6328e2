//! Plausible stacks for a profile that has only edges.
//!
//! If `a` and `b` both call `f`, and `f` calls `g` only on behalf of `a`, the edges cannot tell. So each function's
//! self cost is sent upwards and split among its callers in proportion to their calls. Unlike splitting totals
//! downwards, this keeps every self cost and the whole exactly as recorded.

use std::collections::BinaryHeap;

use super::costs::Costs;
use super::shares::edge_shares;
use crate::model::{Frame, FrameId, FuncId, Order, Recording, RowId, StackBuilder, StackId, StackProfile, StrId};

/// A smaller share of the whole is not split further. It bounds the number of stacks, whatever the graph.
const FINEST_SHARE: f64 = 2e-5;
/// A smaller gap between a function's total and its callers is rounding, not a sign that it is an entry point.
const ENTRY_SHARE: f64 = 0.03;
/// Cost is not split further than this many calls above the function that spent it.
const MAX_LEVELS: usize = 200;

/// By function: its callers with shares that add up to 1, heaviest first. `None` is the outside world.
type Callers = Vec<Vec<(Option<FuncId>, f64)>>;

/// The result has one metric.
pub fn stacks(costs: &Costs) -> StackProfile {
    let callers = callers(costs);
    let mut builder = StackBuilder::default();
    builder.metric(Default::default());
    (0..callers.len()).for_each(|at| _ = builder.tables.frames.push(Frame::of(FuncId::from_index(at))));
    let usual = usual_stacks(costs, &callers, &mut builder);
    let mut emit = |below: &[FuncId], above: StackId, mass: f64| {
        let stack = below.iter().rev().fold(above, |stack, function| builder.call(stack, FrameId(function.0)));
        let sample = builder.sample(stack, StrId::EMPTY);
        builder.add(sample, 0, mass);
    };
    let finest = costs.whole * FINEST_SHARE;
    // The functions from the leaf up to the one at hand.
    let mut path: Vec<FuncId> = Vec::new();
    let mut pending: Vec<_> =
        costs.functions().map(|leaf| (0, leaf, costs.own(leaf))).filter(|start| start.2 != 0.0).collect();
    while let Some((level, function, mass)) = pending.pop() {
        path.truncate(level);
        path.push(function);
        // A cycle is never walked round: its share goes to the other callers.
        let open = || {
            callers[function.index()].iter().filter(|(caller, _)| caller.is_none_or(|caller| !path.contains(&caller)))
        };
        let mut unsplit = mass;
        if mass >= finest && level < MAX_LEVELS {
            let sum: f64 = open().map(|caller| caller.1).sum();
            for (caller, part) in
                open().map(|&(caller, share)| (caller, mass * share / sum)).take_while(|split| split.1 >= finest)
            {
                unsplit -= part;
                match caller {
                    Some(caller) => pending.push((level + 1, caller, part)),
                    None => emit(&path, StackId::EMPTY, part),
                }
            }
        }
        if unsplit.abs() > mass.abs() * 1e-12 {
            emit(&path[..level], usual[function.index()], unsplit);
        }
    }
    let unattributed = costs.whole - costs.sums.own.iter().sum::<f64>();
    if unattributed > costs.whole * 1e-12 {
        emit(&[], StackId::EMPTY, unattributed);
    }
    match builder.finish().recording {
        Recording::Stacks(stacks) => stacks,
        Recording::Edges(_) => unreachable!("a stack builder builds stacks"),
    }
}

fn callers(costs: &Costs) -> Callers {
    let mut callers: Callers = vec![Vec::new(); costs.sums.own.len()];
    let mut from_outside = costs.sums.total.clone();
    for (edge, shares) in edge_shares(costs, None) {
        from_outside[edge.callee.index()] -= shares.of_callee;
        // gprof gives the calls inside a cycle a count but no time.
        let weight = shares.of_callee.max(edge.count.unwrap_or(1).max(1) as f64 * 1e-30);
        if edge.caller != edge.callee {
            callers[edge.callee.index()].push((Some(edge.caller), weight));
        }
    }
    for ((list, outside), total) in callers.iter_mut().zip(from_outside).zip(&costs.sums.total) {
        let has_timed_calls = list.iter().any(|caller| caller.1 > total * 1e-9);
        if list.is_empty() || has_timed_calls && outside > total * ENTRY_SHARE {
            list.push((None, outside.max(f64::MIN_POSITIVE)));
        }
        let sum: f64 = list.iter().map(|caller| caller.1).sum();
        list.iter_mut().for_each(|caller| caller.1 /= sum);
        list.order_by(|a, b| b.1.total_cmp(&a.1));
    }
    callers
}

/// By function, the likeliest way to reach it. Where no entry point leads to a cycle, its heaviest member is one.
fn usual_stacks(costs: &Costs, callers: &Callers, builder: &mut StackBuilder) -> Vec<StackId> {
    let mut callees: Vec<Vec<(FuncId, f64)>> = vec![Vec::new(); callers.len()];
    // By whether a recorded call leads there, then by share or total: the function, and the stack that calls it.
    let mut frontier = BinaryHeap::new();
    for (at, list) in callers.iter().enumerate() {
        let function = FuncId::from_index(at);
        frontier.push((false, costs.total(function).abs().to_bits(), function, StackId::EMPTY));
        for &(caller, share) in list {
            match caller {
                Some(caller) => callees[caller.index()].push((function, share)),
                None => frontier.push((true, share.to_bits(), function, StackId::EMPTY)),
            }
        }
    }
    let mut usual = vec![StackId::EMPTY; callers.len()];
    while let Some((_, _, function, above)) = frontier.pop() {
        if usual[function.index()] == StackId::EMPTY {
            let stack = builder.call(above, FrameId(function.0));
            usual[function.index()] = stack;
            frontier.extend(
                callees[function.index()].iter().map(|&(callee, share)| (true, share.to_bits(), callee, stack)),
            );
        }
    }
    usual
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{self, function, profile, seeded};
    use crate::model::Profile;

    /// The costs of the profile as edges only, and those of the stacks estimated from them.
    fn round_trip(exact: &Profile) -> (Costs, Costs) {
        let edges = crate::analysis::merge::sum_edges(&[(exact, 0)], &exact.metrics[0]);
        let recorded = Costs::new(&edges, 0);
        let estimated = Costs::new(&Profile { recording: Recording::Stacks(stacks(&recorded)), ..edges }, 0);
        (recorded, estimated)
    }

    #[test]
    fn cost_splits_in_proportion_to_the_calls() {
        let exact = profile(&[("main a f g", 30.0), ("main b f", 10.0)]);
        let estimated = round_trip(&exact).1;
        assert_eq!(
            ["main", "a", "b", "f"].map(|name| estimated.total(function(&exact, name))),
            [40.0, 30.0, 10.0, 40.0]
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn self_costs_are_conserved_and_no_call_is_invented(samples in testing::stacks()) {
            let (recorded, estimated) = round_trip(&profile(&samples));
            prop_assert!((estimated.whole - recorded.whole).abs() < 1e-6);
            for id in recorded.functions() {
                prop_assert!((estimated.own(id) - recorded.own(id)).abs() < 1e-6);
            }
            for edge in &estimated.graph().edges {
                prop_assert!(recorded.graph().callees(edge.caller).any(|known| known.callee == edge.callee));
            }
        }
    }
}
