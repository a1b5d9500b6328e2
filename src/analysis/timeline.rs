//! Samples in the order in which they were taken.

use rustc_hash::FxHashMap;

use crate::model::{Order, RowId, StackId, StackProfile, StrId, Tick, Unit};

/// From and to, in nanoseconds after the first sample.
pub type Interval = (f64, f64);

/// A sample on the clock. Slices of one thread do not overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub start: f64,
    pub end: f64,
    pub stack: StackId,
}

/// Which samples count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub metric: usize,
    pub unit: Unit,
    pub thread: Option<StrId>,
    pub interval: Option<Interval>,
}

impl Selection {
    /// The selected ticks, on a clock that starts with the recording.
    fn ticks(self, profile: &StackProfile) -> impl Iterator<Item = Tick> {
        let origin = profile.timeline.first().map_or(0.0, |tick| tick.time);
        let is_selected = move |tick: &&Tick| {
            tick.metric as usize == self.metric
                && self.thread.is_none_or(|thread| profile.samples[tick.sample].thread == thread)
        };
        profile.timeline.iter().filter(is_selected).map(move |tick| Tick { time: tick.time - origin, ..*tick })
    }

    /// The part of a tick's cost in an interval. Time is cut at the interval's ends; other costs happen at an instant.
    fn cost_within(self, tick: Tick, (from, to): Interval) -> f64 {
        match self.unit {
            Unit::Nanoseconds if tick.cost > 0.0 => ((tick.time + tick.cost).min(to) - tick.time.max(from)).max(0.0),
            _ if (from..to).contains(&tick.time) => tick.cost,
            _ => 0.0,
        }
    }

    /// Calls `visit` with the stack and the cost of each selected sample.
    pub fn for_each(self, profile: &StackProfile, mut visit: impl FnMut(StackId, f64)) {
        match self.interval.filter(|_| !profile.timeline.is_empty()) {
            Some(interval) => {
                self.ticks(profile)
                    .for_each(|tick| visit(profile.samples[tick.sample].stack, self.cost_within(tick, interval)));
            }
            None => {
                let samples = profile.samples.rows().iter().zip(&profile.costs[self.metric]);
                let selected = samples.filter(|(sample, _)| self.thread.is_none_or(|thread| sample.thread == thread));
                selected.for_each(|(sample, &cost)| visit(sample.stack, cost));
            }
        }
    }

    /// The whole run of the selected thread. A sample lasts until the next one, unless the thread paused in between.
    pub fn slices(self, profile: &StackProfile) -> Vec<Slice> {
        let ticks: Vec<Tick> = self.ticks(profile).collect();
        let mut gaps: Vec<f64> = ticks.windows(2).map(|pair| pair[1].time - pair[0].time).collect();
        let middle = gaps.len() / 2;
        let usual_gap = if gaps.is_empty() { 1.0 } else { *gaps.select_nth_unstable_by(middle, f64::total_cmp).1 };
        let slice = |(at, tick): (usize, &Tick)| {
            let length = if self.unit == Unit::Nanoseconds { tick.cost.abs() } else { usual_gap };
            let next = ticks.get(at + 1).map(|next| next.time).filter(|next| next - tick.time <= 2.0 * length);
            Slice {
                start: tick.time,
                end: next.unwrap_or(tick.time + length),
                stack: profile.samples[tick.sample].stack,
            }
        };
        ticks.iter().enumerate().map(slice).collect()
    }
}

/// The threads that have a label and some cost, heaviest first.
pub fn threads(profile: &StackProfile, metric: usize) -> Vec<(StrId, f64)> {
    let mut costs: FxHashMap<StrId, f64> = FxHashMap::default();
    for (sample, cost) in profile.samples.rows().iter().zip(&profile.costs[metric]) {
        if !sample.thread.is_empty() && *cost != 0.0 {
            *costs.entry(sample.thread).or_default() += cost.abs();
        }
    }
    let mut threads: Vec<(StrId, f64)> = costs.into_iter().collect();
    threads.order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.index().cmp(&b.0.index())));
    threads
}

/// At most `columns` slices that stand for all those in the interval: each is what ran in the middle of its column.
pub fn thinned(slices: &[Slice], (from, to): Interval, columns: usize) -> Vec<Slice> {
    let first = slices.partition_point(|slice| slice.end <= from);
    let inside = &slices[first..slices.partition_point(|slice| slice.start < to).max(first)];
    if inside.len() <= columns {
        return inside
            .iter()
            .map(|slice| Slice { start: slice.start.max(from), end: slice.end.min(to), ..*slice })
            .collect();
    }
    let boundary = |column: f64| from + (to - from) * column / columns as f64;
    let pick = |column: f64| {
        let (start, end) = (boundary(column), boundary(column + 1.0));
        let candidates = &inside[inside.partition_point(|slice| slice.end <= start)..];
        let candidates = &candidates[..candidates.partition_point(|slice| slice.start < end)];
        let at = candidates.partition_point(|slice| slice.end <= boundary(column + 0.5));
        candidates.get(at).or(candidates.last()).map(|slice| Slice { start, end, stack: slice.stack })
    };
    (0..columns).filter_map(|column| pick(column as f64)).collect()
}
