//! A control-flow graph cut down to what can be drawn: loops folded, and the coldest of the rest left out.

use rustc_hash::FxHashMap;

use super::call_graph::Edge;
use super::costs::Costs;
use super::frequency::Frequencies;
use super::prune;
use crate::model::{Call, EdgeBuilder, FlowFunction, FuncId, Function, Metric, Order, RowId, cell};

/// Loops start open, the hottest first, for as long as the drawing has no more boxes than this.
const OPEN_BOXES: usize = 60;
const MAX_BOXES: usize = 150;
const EDGES_PER_BOX: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Block(usize),
    FoldedLoop(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// Positions in [`Outline::units`].
    pub from: usize,
    pub to: usize,
    /// Runs for each call of the function.
    pub frequency: f64,
    /// Of taking this way out of `from`.
    pub probability: f64,
    pub is_indirect: bool,
    pub is_hot: bool,
}

pub struct Outline {
    /// The entry comes first.
    pub units: Vec<Unit>,
    pub flows: Vec<Flow>,
    /// How many units were too cold to be among them.
    pub left_out: usize,
}

/// By loop, whether it starts open.
pub fn starts_open(frequencies: &Frequencies) -> Vec<bool> {
    let loops = &frequencies.loops;
    // The boxes that each loop adds to the drawing when it opens. The last entry is that of the function's body.
    let mut boxes = vec![0_usize; loops.len() + 1];
    let parents = frequencies.loop_of.iter().copied().chain(loops.iter().map(|inner| inner.parent));
    parents.for_each(|parent| boxes[parent.map_or(loops.len(), |at| at as usize)] += 1);
    let mut heat: Vec<f64> = (0..loops.len()).map(|at| frequencies.iterations(at)).collect();
    for (at, inner) in loops.iter().enumerate().rev() {
        inner.parent.inspect(|&parent| heat[parent as usize] = heat[parent as usize].max(heat[at]));
    }
    // A loop is as hot as anything in it, and the sort is stable, so it comes before what it holds.
    let mut order: Vec<usize> = (0..loops.len()).collect();
    order.order_by(|&a, &b| heat[b].total_cmp(&heat[a]));
    let (mut open, mut drawn) = (vec![false; loops.len()], boxes[loops.len()]);
    for at in order {
        open[at] = loops[at].parent.is_none_or(|parent| open[parent as usize]) && drawn + boxes[at] <= OPEN_BOXES + 1;
        drawn += if open[at] { boxes[at] - 1 } else { 0 };
    }
    open
}

pub fn outline(function: &FlowFunction, frequencies: &Frequencies, open: &[bool], wanted: Option<usize>) -> Outline {
    // By loop, the outermost folded loop that it is or lies in.
    let mut folded_as: Vec<Option<usize>> = Vec::new();
    for (at, inner) in frequencies.loops.iter().enumerate() {
        folded_as.push(inner.parent.and_then(|parent| folded_as[parent as usize]).or((!open[at]).then_some(at)));
    }
    let (mut units, mut numbers) = (Vec::new(), FxHashMap::default());
    let unit_of: Vec<FuncId> = (0..function.blocks.len())
        .map(|block| {
            let folded = frequencies.loop_of[block].and_then(|at| folded_as[at as usize]);
            *numbers.entry(folded.ok_or(block)).or_insert_with(|| {
                units.push(folded.map_or(Unit::Block(block), Unit::FoldedLoop));
                FuncId::from_index(units.len() - 1)
            })
        })
        .collect();

    let costs = flow_between(function, frequencies, &units, &unit_of);
    let pinned = [Some(FuncId(0)), wanted.map(|block| unit_of[block])];
    let mut shown: Vec<FuncId> = costs.functions().collect();
    shown.order_by_key(|&unit| (!pinned.contains(&Some(unit)), std::cmp::Reverse(costs.total(unit).to_bits())));
    shown.truncate(MAX_BOXES);
    shown.order();
    let mut edges = prune::edges_between(&costs, &prune::unfolded(&shown));
    edges.order_by(|a, b| b.cost.total_cmp(&a.cost));
    edges.truncate(MAX_BOXES * EDGES_PER_BOX);
    let position = |unit: FuncId| shown.partition_point(|&other| other < unit);
    let flow = |edge: &Edge| Flow {
        from: position(edge.caller),
        to: position(edge.callee),
        frequency: edge.cost,
        probability: match (units[edge.caller.index()], edge.is_indirect()) {
            (Unit::Block(block), false) => function
                .successors_of(block)
                .iter()
                .filter(|next| unit_of[next.block as usize] == edge.callee)
                .map(|next| next.probability)
                .sum(),
            _ => edge.cost / costs.total(edge.caller).max(f64::MIN_POSITIVE),
        },
        is_indirect: edge.is_indirect(),
        is_hot: false,
    };
    let mut flows: Vec<Flow> = edges.iter().map(flow).collect();
    mark_hot_path(&mut flows, shown.len());
    Outline {
        left_out: units.len() - shown.len(),
        units: shown.iter().map(|&unit| units[unit.index()]).collect(),
        flows,
    }
}

/// The units as the functions of an edge profile, so that pruning treats them as it does a call graph.
fn flow_between(function: &FlowFunction, frequencies: &Frequencies, units: &[Unit], unit_of: &[FuncId]) -> Costs {
    let mut builder = EdgeBuilder::new(vec![Metric::default()]);
    units.iter().for_each(|_| _ = builder.functions.push(Function::default()));
    let entries = |unit: &Unit| match *unit {
        Unit::Block(block) => frequencies.frequency(block),
        Unit::FoldedLoop(at) => frequencies.loops[at].entries,
    };
    builder.tables.costs[0].total = units.iter().map(entries).collect();
    for (block, &caller) in unit_of.iter().enumerate() {
        for next in function.successors_of(block) {
            let callee = unit_of[next.block as usize];
            if caller != callee || matches!(units[caller.index()], Unit::Block(_)) {
                let call = builder.tables.calls.intern(Call { caller, callee, line: 0 });
                *cell(&mut builder.tables.costs[0].calls, call) += frequencies.frequency(block) * next.probability;
            }
        }
    }
    Costs::new(&builder.finish(), 0)
}

/// From the entry, always along the busiest way out. When that closes a loop, the path goes on by the busiest way off
/// itself, until it returns. `flows` are sorted from the busiest.
fn mark_hot_path(flows: &mut [Flow], units: usize) {
    let mut is_visited = vec![false; units];
    let mut current = Some(0);
    while let Some(unit) = current {
        is_visited[unit] = true;
        let Some(busiest) = flows.iter().position(|flow| flow.from == unit) else { return };
        flows[busiest].is_hot = true;
        let leads_on = |flow: &Flow| is_visited[flow.from] && !is_visited[flow.to];
        let next = Some(busiest).filter(|&at| leads_on(&flows[at])).or_else(|| flows.iter().position(leads_on));
        next.inspect(|&at| flows[at].is_hot = true);
        current = next.map(|at| flows[at].to);
    }
}
