//! Profiles that record whole call stacks.

use super::{
    FrameId, FuncId, Function, Interner, Metric, Profile, Recording, RowId, SampleId, StackId, StrId, Strings,
};

/// Time order is kept for up to this many samples. A longer recording keeps its totals only.
pub const MAX_TICKS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    pub function: FuncId,
    /// The executing line in the function's file, from 1; 0 if unknown.
    pub line: u32,
    /// The compiler inlined this function into its caller.
    pub inlined: bool,
}

impl Frame {
    pub fn of(function: FuncId) -> Self {
        Self { function, line: 0, inlined: false }
    }
}

/// One frame on top of an earlier stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    pub caller: StackId,
    pub frame: FrameId,
}

impl StackId {
    /// Row 0 of every stack table. Its own `caller` and `frame` mean nothing.
    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    pub stack: StackId,
    /// The thread's label; empty if the format has no threads.
    pub thread: StrId,
}

/// One sample in time order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub sample: SampleId,
    /// An index into the profile's metrics.
    pub metric: u32,
    /// When the sample starts, in nanoseconds on the recording's own clock.
    pub time: f64,
    pub cost: f64,
}

/// Every caller precedes its callees in `stacks`. Equal stacks and equal samples may occur more than once.
#[derive(Clone, Debug)]
pub struct StackProfile {
    pub frames: Interner<FrameId, Frame>,
    pub stacks: Interner<StackId, Stack>,
    pub samples: Interner<SampleId, Sample>,
    /// `costs[metric][sample]`.
    pub costs: Vec<Vec<f64>>,
    /// Either empty, or all of `costs` once more, sorted by time.
    pub timeline: Vec<Tick>,
}

impl Default for StackProfile {
    fn default() -> Self {
        let empty = Stack { caller: StackId::EMPTY, frame: FrameId(u32::MAX) };
        Self {
            frames: Interner::default(),
            stacks: vec![empty].into(),
            samples: Interner::default(),
            costs: Vec::new(),
            timeline: Vec::new(),
        }
    }
}

/// Aggregates samples as they are read, so that memory follows the number of distinct stacks.
#[derive(Debug, Default)]
pub struct StackBuilder {
    pub strings: Strings,
    pub functions: Interner<FuncId, Function>,
    pub tables: StackProfile,
    pub default_metric: usize,
    pub sample_count: Option<u64>,
    metrics: Vec<Metric>,
    /// Some cost came without a time, or there were too many ticks.
    unordered: bool,
}

impl StackBuilder {
    /// The index of the metric, which is added if it is new.
    pub fn metric(&mut self, metric: Metric) -> usize {
        self.metrics.iter().position(|known| *known == metric).unwrap_or_else(|| {
            self.metrics.push(metric);
            self.tables.costs.push(Vec::new());
            self.metrics.len() - 1
        })
    }

    pub fn frame(&mut self, function: Function, line: u32, inlined: bool) -> FrameId {
        let function = self.functions.intern(function);
        self.tables.frames.intern(Frame { function, line, inlined })
    }

    /// The stack on which `caller` has called `frame`.
    #[inline]
    pub fn call(&mut self, caller: StackId, frame: FrameId) -> StackId {
        self.tables.stacks.intern(Stack { caller, frame })
    }

    #[inline]
    pub fn sample(&mut self, stack: StackId, thread: StrId) -> SampleId {
        self.tables.samples.intern(Sample { stack, thread })
    }

    /// Adds cost that has no place in time.
    #[inline]
    pub fn add(&mut self, sample: SampleId, metric: usize, cost: f64) {
        self.unordered = true;
        self.accumulate(sample, metric, cost);
    }

    /// Adds cost that started at `time`, in nanoseconds.
    #[inline]
    pub fn add_at(&mut self, sample: SampleId, metric: usize, cost: f64, time: f64) {
        self.unordered |= self.tables.timeline.len() == MAX_TICKS;
        if !self.unordered {
            self.tables.timeline.push(Tick { sample, metric: metric as u32, time, cost });
        }
        self.accumulate(sample, metric, cost);
    }

    #[inline]
    fn accumulate(&mut self, sample: SampleId, metric: usize, cost: f64) {
        *cell(&mut self.tables.costs[metric], sample) += cost;
    }

    pub fn finish(mut self) -> Profile {
        if self.metrics.is_empty() {
            self.metric(Metric::new("samples", super::Unit::Samples));
        }
        let Self { strings, functions, mut tables, default_metric, sample_count, metrics, unordered } = self;
        for column in &mut tables.costs {
            column.resize(tables.samples.len(), 0.0);
        }
        if unordered {
            tables.timeline = Vec::new();
        }
        tables.timeline.sort_by(|a, b| a.time.total_cmp(&b.time));
        tables.stacks.shrink();
        tables.samples.shrink();
        Profile { strings, functions, metrics, default_metric, sample_count, recording: Recording::Stacks(tables) }
    }
}

/// The row's cell in a column that grows with zeros on demand.
#[inline(always)]
pub fn cell<T: Clone + Default>(column: &mut Vec<T>, row: impl RowId) -> &mut T {
    if column.len() <= row.index() {
        column.resize(row.index() + 1, T::default());
    }
    &mut column[row.index()]
}
