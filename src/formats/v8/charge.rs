//! Turns recordings into costs. A sample lasts until the next one: its own delta is the gap before it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::recording::{CallFrames, Recording};
use crate::formats::tools::stacks::{Rows, Tree, no_samples};
use crate::formats::{PartBuilder, ReadError};
use crate::model::{
    FrameId, FuncId, Function, Interner, Metric, RowId, Sample, SampleId, Stack, StackBuilder, StackId, StrId, Unit,
};

const NANOSECONDS_PER_US: f64 = 1e3;

/// The profile to which the recordings of a file add.
pub struct Ledger {
    pub profile: StackBuilder,
    functions: Interner<FuncId, Function>,
    /// By row of `functions`: its frame without a line.
    frames: Vec<Option<FrameId>>,
    root: Option<StrId>,
    /// The samples whose node is not in the file.
    strays: u64,
}

/// A sample, or without samples all hits of a node.
struct Charge {
    node: Option<u32>,
    line: u32,
    /// In nanoseconds; not a number if the recording has no times.
    time: f64,
    cost: f64,
}

impl Ledger {
    pub fn new(CallFrames { strings, functions }: CallFrames) -> Self {
        let mut profile = StackBuilder::default();
        let root = strings.find("(root)");
        profile.strings = strings;
        Self { profile, frames: vec![None; functions.len()], functions, root, strays: 0 }
    }

    /// Leaves out the time before `from`, in nanoseconds. Returns the span of the whole recording.
    pub fn add(&mut self, recording: &Recording, thread: StrId, from: f64) -> Result<Range<f64>, ReadError> {
        let rows = Rows::new(recording.nodes.iter().map(|node| node.id.into()).collect());
        let (metric, mut charges) = charges(recording, &rows);
        let (Some(first), Some(last)) = (charges.first(), charges.last()) else { return Ok(from..from) };
        let span = first.time..last.time + last.cost;
        if span.start < from {
            charges.retain(|charge| charge.time >= from);
        }
        if !recording.samples.is_empty() {
            *self.profile.sample_count.get_or_insert(0) += charges.len() as u64;
        }
        let metric = self.profile.metric(metric);
        let mut lines = LineShares::new(recording, &charges);
        let mut samples = Samples::new(recording, &rows, thread);
        for Charge { node, line, mut time, mut cost } in charges {
            self.strays += u64::from(node.is_none());
            while cost > 0.0 {
                let (line, share) = node.and_then(|node| lines.take(node as usize, cost)).unwrap_or((line, cost));
                let sample = samples.find(self, node, line)?;
                if time.is_nan() {
                    self.profile.add(sample, metric, share);
                } else {
                    self.profile.add_at(sample, metric, share, time);
                }
                (time, cost) = (time + share, cost - share);
            }
        }
        Ok(span)
    }

    fn call(&mut self, caller: StackId, function: FuncId, line: u32) -> StackId {
        let known = &mut self.frames[function.index()];
        let function = &self.functions[function];
        let frame = match *known {
            Some(frame) if line == 0 => frame,
            _ if Some(function.symbol) == self.root && function.file.is_empty() => return caller,
            _ if line == 0 => *known.insert(self.profile.frame(*function, 0, false)),
            _ => self.profile.frame(*function, line, false),
        };
        self.profile.tables.stacks.push(Stack { caller, frame })
    }

    pub fn finish(self, part: &mut PartBuilder) -> Result<(), ReadError> {
        if self.profile.functions.is_empty() {
            return Err(no_samples());
        }
        if self.strays > 0 {
            let text = "Samples that name a node which the file lacks count in the total only";
            part.note_partial(format!("{text}: {} of them.", self.strays));
        }
        part.add(self.profile.finish());
        Ok(())
    }
}

/// In time order, where there are times.
fn charges(recording: &Recording, rows: &Rows) -> (Metric, Vec<Charge>) {
    let Recording { nodes, samples, deltas, timestamps, lines, start, end, .. } = recording;
    let cpu = Metric::new("cpu", Unit::Nanoseconds);
    let mut clock = start.unwrap_or(0.0);
    let mut charges = Vec::with_capacity(samples.len());
    for (at, &id) in samples.iter().enumerate() {
        clock = timestamps.get(at).copied().unwrap_or(clock + deltas.get(at).unwrap_or(&0.0));
        let (node, line) = (rows.find(id.into()).map(|row| row as u32), lines.get(at).copied().unwrap_or(0));
        charges.push(Charge { node, line, time: (clock * NANOSECONDS_PER_US).round(), cost: 1.0 });
    }
    // Deltas can be negative.
    charges.sort_by(|a, b| a.time.total_cmp(&b.time));
    if let [first, .., last] = charges.as_slice()
        && (f64::MIN_POSITIVE..f64::MAX).contains(&(last.time - first.time))
    {
        // The profiler can stop long after its last sample.
        let interval = ((last.time - first.time) / (charges.len() - 1) as f64).round();
        let mut next = end.map_or(last.time, |end| (end * NANOSECONDS_PER_US).min(last.time + interval).max(last.time));
        for charge in charges.iter_mut().rev() {
            (charge.cost, next) = (next - charge.time, charge.time);
        }
        return (cpu, charges);
    }
    if samples.is_empty() {
        let hit = (0..).zip(nodes).filter(|(_, node)| node.hits > 0.0);
        charges.extend(hit.map(|(row, node)| Charge { node: Some(row), line: 0, time: 0.0, cost: node.hits }));
    }
    let duration = start.zip(*end).map_or(0.0, |(start, end)| (end - start) * NANOSECONDS_PER_US);
    let (metric, scale) = if recording.is_heap {
        (Metric::new("inuse_space", Unit::Bytes), 1.0)
    } else if duration > 0.0 {
        (cpu, duration / charges.iter().map(|charge| charge.cost).sum::<f64>())
    } else {
        (Metric::new("samples", Unit::Samples), 1.0)
    };
    for charge in &mut charges {
        (charge.time, charge.cost) = (f64::NAN, charge.cost * scale);
    }
    (metric, charges)
}

/// Divides each node's cost among its lines as `positionTicks` says. The file does not say which sample was on
/// which line, so the lines are served in turn, and no function's cost changes.
struct LineShares<'a> {
    line_ticks: &'a [(u32, u32)],
    /// By node: the rows that are still owed something.
    unserved: Vec<Range<u32>>,
    /// By row of `line_ticks`.
    owed: Vec<f64>,
}

impl<'a> LineShares<'a> {
    fn new(Recording { nodes, line_ticks, .. }: &'a Recording, charges: &[Charge]) -> Self {
        let mut shares = Self { line_ticks, unserved: Vec::new(), owed: vec![0.0; line_ticks.len()] };
        if line_ticks.is_empty() {
            return shares;
        }
        let mut costs = vec![0.0; nodes.len()];
        for charge in charges {
            if let Some(node) = charge.node {
                costs[node as usize] += charge.cost;
            }
        }
        for (node, cost) in nodes.iter().zip(costs) {
            let rows = node.lines.start as usize..node.lines.end as usize;
            let ticks: f64 = rows.clone().map(|row| f64::from(line_ticks[row].1)).sum();
            // Whole numbers add up exactly.
            rows.for_each(|row| shares.owed[row] = (cost * f64::from(line_ticks[row].1) / ticks).round());
            shares.unserved.push(node.lines.clone());
        }
        shares
    }

    /// A line, and how much of the cost is its.
    #[inline]
    fn take(&mut self, node: usize, cost: f64) -> Option<(u32, f64)> {
        let rows = self.unserved.get_mut(node).filter(|rows| rows.start < rows.end)?;
        let (line, owed) = (self.line_ticks[rows.start as usize].0, &mut self.owed[rows.start as usize]);
        if rows.len() == 1 || *owed > cost {
            *owed -= cost;
            return Some((line, cost));
        }
        rows.start += 1;
        Some((line, *owed))
    }
}

/// The profile's sample for each node and line.
struct Samples<'a> {
    recording: &'a Recording,
    thread: StrId,
    parents: Vec<Option<u32>>,
    tree: Tree,
    /// By node.
    without_line: Vec<Option<SampleId>>,
    with_line: FxHashMap<(u32, u32), u32>,
}

impl<'a> Samples<'a> {
    fn new(recording: &'a Recording, rows: &Rows, thread: StrId) -> Self {
        let count = recording.nodes.len();
        let mut parents = vec![None; count];
        for &(parent, child) in &recording.links {
            if let (Some(parent), Some(child)) = (rows.find(parent.into()), rows.find(child.into())) {
                parents[child] = Some(parent as u32);
            }
        }
        let (tree, without_line) = (Tree::new(count), vec![None; count]);
        Self { recording, thread, parents, tree, without_line, with_line: FxHashMap::default() }
    }

    fn find(&mut self, ledger: &mut Ledger, node: Option<u32>, line: u32) -> Result<SampleId, ReadError> {
        let (nodes, thread) = (&self.recording.nodes, self.thread);
        let Some(node) = node else { return Ok(ledger.profile.sample(StackId::EMPTY, thread)) };
        let row = node as usize;
        // A built-in function is given the line of its caller.
        let is_own = |function: &Function| !function.file.is_empty() && line >= function.line;
        let line = if line > 0 && is_own(&ledger.functions[nodes[row].function]) { line } else { 0 };
        let known = match line {
            0 => self.without_line[row],
            _ => self.with_line.get(&(node, line)).map(|&sample| SampleId(sample)),
        };
        if let Some(sample) = known {
            return Ok(sample);
        }
        let parent = |row: usize| self.parents[row].map(|parent| parent as usize);
        let mut grow = |caller, row: usize| Ok(ledger.call(caller, nodes[row].function, 0));
        let mut stack = self.tree.stack(if line == 0 { Some(row) } else { parent(row) }, &parent, &mut grow)?;
        if line > 0 {
            stack = ledger.call(stack, nodes[row].function, line);
        }
        let sample = ledger.profile.tables.samples.push(Sample { stack, thread });
        match line {
            0 => self.without_line[row] = Some(sample),
            _ => _ = self.with_line.insert((node, line), sample.0),
        }
        Ok(sample)
    }
}
