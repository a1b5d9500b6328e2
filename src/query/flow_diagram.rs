//! A function's control-flow graph, worded.

use serde::{Deserialize, Serialize};

use super::flows::{FlowChoice, NO_IR, differ, runs};
use super::subject::Subject;
use super::{Graph, Question, Study};
use crate::analysis::flow_index::FlowIndex;
use crate::analysis::flow_outline::{self, Flow, Unit};
use crate::display::numbers::{amount, counted, grouped, percent};
use crate::display::text::elide;
use crate::display::{Diagram, DiagramEdge, DiagramNode, NodeCoverage, Region, Stub, Tone};
use crate::model::{Basis, FlowId, Ratio, View};
use crate::names;
use crate::names::paths::base_name;

/// The hot path is never drawn thinner than this, however much busier its loops are.
const HOT_WEIGHT: f32 = 0.15;
const TOOLTIP_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowSpec {
    pub choice: FlowChoice,
    /// Each mention of a loop's header folds it or opens it.
    pub toggled: Vec<String>,
    /// A block that must be in sight.
    pub wanted: Option<String>,
    /// Show LLVM's frequencies rather than the exact ones.
    pub as_llvm: bool,
}

impl FlowSpec {
    pub fn new(view: &View) -> Self {
        Self {
            choice: FlowChoice::new(view),
            toggled: view.expand.clone(),
            wanted: view.block.clone(),
            as_llvm: view.llvm.unwrap_or(false),
        }
    }
}

impl Question for FlowSpec {
    type Answer = Graph;
    const KIND: &'static str = "flow";

    fn answer(&self, study: &Study) -> Graph {
        Graph::new(study.flow_diagram(self))
    }
}

pub fn basis_word(basis: Basis) -> &'static str {
    match basis {
        Basis::Certain => "",
        Basis::Measured => "measured",
        Basis::Hinted => "hinted",
        Basis::Guessed => "guessed",
    }
}

/// `file.c:3–7`, or nothing without debug information.
pub fn block_place(flows: &FlowIndex, id: FlowId, block: usize) -> String {
    match flows.function(id).lines_of(block) {
        [] => String::new(),
        [only] => format!("{}:{only}", base_name(flows.path(id))),
        [first, .., last] => format!("{}:{first}\u{2013}{last}", base_name(flows.path(id))),
    }
}

/// A bare number would read as a figure.
pub fn block_title(label: &str) -> String {
    if label.bytes().all(|byte| byte.is_ascii_digit()) { format!("%{label}") } else { label.to_owned() }
}

pub fn trips(flows: &FlowIndex, id: FlowId, at: usize) -> String {
    let inner = &flows.frequencies(id).loops[at];
    if inner.is_endless { "endless".to_owned() } else { format!("{} trips", amount(inner.trips)) }
}

impl Study {
    pub(super) fn flow_diagram(&self, spec: &FlowSpec) -> Diagram {
        let Some((flows, id)) = self.chosen_flow(&spec.choice) else {
            return Diagram { caption: NO_IR.to_owned(), ..Diagram::default() };
        };
        let (function, frequencies) = (flows.function(id), flows.frequencies(id));
        let wanted = (0..function.blocks.len()).find(|&block| spec.wanted.as_deref() == Some(flows.label(id, block)));
        let header = |at: usize| frequencies.loops[at].headers[0] as usize;
        let loop_id = |at: usize| format!("loop {}:{}", frequencies.loops[at].depth, flows.label(id, header(at)));
        let mut open = flow_outline::starts_open(frequencies);
        for (at, open) in open.iter_mut().enumerate().filter(|_| !spec.toggled.is_empty()) {
            *open ^= spec.toggled.iter().filter(|&toggled| *toggled == loop_id(at)).count() % 2 == 1;
        }
        // A folded loop stands for its header, and for no other block.
        let hiding =
            wanted.into_iter().flat_map(|block| frequencies.loops_around(block).filter(move |&at| header(at) != block));
        hiding.for_each(|at| open[at] = true);
        let outline = flow_outline::outline(function, frequencies, &open, wanted);

        let shown = |block: usize| if spec.as_llvm { frequencies.llvm[block] } else { frequencies.frequency(block) };
        let hottest = (0..function.blocks.len()).map(shown).fold(f64::MIN_POSITIVE, f64::max);
        let count = self.entry_count(id);
        let node = |&unit: &Unit| {
            let (block, inner) = match unit {
                Unit::Block(block) => {
                    (block, frequencies.loop_of[block].map(|at| at as usize).filter(|&at| header(at) == block))
                }
                Unit::FoldedLoop(at) => (header(at), Some(at)),
            };
            let (exact, llvm) = (frequencies.frequency(block), frequencies.llvm[block]);
            let mut node = DiagramNode {
                heat: (shown(block) / hottest) as f32,
                figures: vec![("per call".to_owned(), amount(shown(block)))],
                ..self.block_node(flows, id, block)
            };
            let other = if spec.as_llvm { ("exact", exact) } else { ("LLVM says", llvm) };
            node.figures.extend(differ(exact, llvm).then(|| (other.0.to_owned(), amount(other.1))));
            node.figures.extend(count.map(|(count, _)| ("runs".to_owned(), amount(runs(count, shown(block))))));
            let sign = if matches!(unit, Unit::Block(_)) { '\u{25be}' } else { '\u{25b8}' };
            node.stub = inner.map(|at| Stub {
                id: loop_id(at),
                text: format!("{sign} {}", trips(flows, id, at)),
                prominent: true,
            });
            if let Unit::FoldedLoop(at) = unit {
                (node.place, node.recursive) =
                    (format!("loop of {}", counted(frequencies.loops[at].blocks as usize, "block")), true);
            }
            node
        };
        let nodes: Vec<DiagramNode> = outline.units.iter().map(node).collect();
        let busiest = outline.flows.iter().map(|flow| flow.frequency).fold(f64::MIN_POSITIVE, f64::max);
        let edge = |flow: &Flow| {
            let basis = if let Unit::Block(block) = outline.units[flow.from] {
                function.blocks[block].basis
            } else {
                Basis::Certain
            };
            flow_edge(flow, basis, busiest, &nodes)
        };
        let mut regions: Vec<Region> =
            frequencies.loops.iter().map(|inner| Region { depth: inner.depth, nodes: Vec::new() }).collect();
        for (node, &unit) in outline.units.iter().enumerate() {
            let block = match unit {
                Unit::Block(block) => block,
                Unit::FoldedLoop(at) => header(at),
            };
            frequencies.loops_around(block).filter(|&at| open[at]).for_each(|at| regions[at].nodes.push(node));
        }
        regions.retain(|region| !region.nodes.is_empty());
        Diagram {
            edges: outline.flows.iter().map(edge).collect(),
            caption: self.flow_caption(flows, id, outline.left_out),
            title: names::describe(flows.symbol(id)).short,
            nodes,
            regions,
            ..Diagram::default()
        }
    }

    fn block_node(&self, flows: &FlowIndex, id: FlowId, block: usize) -> DiagramNode {
        let label = flows.label(id, block);
        let code = flows.function(id).text_of(block).lines().take(TOOLTIP_LINES).map(|line| elide(line.trim(), 100));
        let untested = NodeCoverage { ratio: Ratio { hit: 0, found: 1 }, text: "never".to_owned(), tone: Tone::Low };
        DiagramNode {
            target: self.target(Subject::Block(id, block)),
            title: block_title(label),
            place: block_place(flows, id, block),
            tooltip: [label.to_owned()].into_iter().chain(code).collect::<Vec<_>>().join("\n"),
            coverage: self.is_block_untested(id, block).then_some(untested),
            ..DiagramNode::default()
        }
    }

    pub(super) fn flow_caption(&self, flows: &FlowIndex, id: FlowId, left_out: usize) -> String {
        let (blocks, frequencies) = (flows.function(id).blocks.len(), flows.frequencies(id));
        let mut caption = format!("{}, {}", counted(blocks, "block"), counted(frequencies.loops.len(), "loop"));
        caption.extend((left_out > 0).then(|| format!("; the {} coldest are left out", grouped(left_out as u64))));
        caption.extend(
            self.entry_count(id).map(|(count, source)| format!(". {}, by {source}", counted(count as usize, "call"))),
        );
        let differing =
            (0..blocks).filter(|&block| differ(frequencies.frequency(block), frequencies.llvm[block])).count();
        let hottest = |frequency: &dyn Fn(usize) -> f64| {
            (0..blocks).max_by(|&a, &b| frequency(a).total_cmp(&frequency(b))).unwrap_or(0)
        };
        let (ours, theirs) =
            (hottest(&|block| frequencies.frequency(block)), hottest(&|block| frequencies.llvm[block]));
        caption.extend((differing > 0).then(|| format!(". LLVM is off for {}", counted(differing, "block"))));
        if differ(frequencies.frequency(ours), frequencies.frequency(theirs)) {
            caption += &format!(
                ", and takes {} for the hottest rather than {}",
                flows.label(id, theirs),
                flows.label(id, ours)
            );
        }
        caption
            .extend(frequencies.exact.is_none().then_some(". There is no exact solution, so these are LLVM's figures"));
        caption + "."
    }
}

fn flow_edge(flow: &Flow, basis: Basis, busiest: f64, nodes: &[DiagramNode]) -> DiagramEdge {
    let basis = if flow.is_indirect { Basis::Certain } else { basis };
    let mark = match basis {
        Basis::Guessed => "?",
        Basis::Hinted => " hint",
        Basis::Certain | Basis::Measured => "",
    };
    let (from, to, chance) = (&nodes[flow.from].title, &nodes[flow.to].title, percent(flow.probability));
    DiagramEdge {
        from: flow.from,
        to: flow.to,
        weight: ((flow.frequency / busiest) as f32).max(if flow.is_hot { HOT_WEIGHT } else { 0.0 }),
        label: format!("{chance}{mark}"),
        prominent: flow.probability < 1.0 - 1e-9,
        tooltip: format!("{from} \u{2192} {to}\n{chance} {}\n{} per call", basis_word(basis), amount(flow.frequency)),
        indirect: flow.is_indirect,
        hot: flow.is_hot,
        ..DiagramEdge::default()
    }
}
