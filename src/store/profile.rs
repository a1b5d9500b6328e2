//! The stored form of a profile.

use prost::Message;

use super::{Damaged, column, deltas, require, require_ids, require_lengths, strings, undo_deltas};
use crate::model::*;

/// A unit is stored as its position here.
const UNITS: [Unit; 5] = [Unit::Nanoseconds, Unit::Bytes, Unit::Count, Unit::Samples, Unit::Events];

#[derive(Message)]
pub struct Stored {
    #[prost(message, optional, tag = "1")]
    strings: Option<strings::Stored>,
    #[prost(uint32, repeated, tag = "2")]
    symbols: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    modules: Vec<u32>,
    #[prost(uint32, repeated, tag = "4")]
    files: Vec<u32>,
    #[prost(uint32, repeated, tag = "5")]
    lines: Vec<u32>,
    #[prost(uint32, repeated, tag = "6")]
    variants: Vec<u32>,
    #[prost(message, repeated, tag = "7")]
    metrics: Vec<StoredMetric>,
    #[prost(uint32, tag = "8")]
    default_metric: u32,
    #[prost(uint64, optional, tag = "9")]
    sample_count: Option<u64>,
    /// A profile has either this or `edges`.
    #[prost(message, optional, tag = "10")]
    stacks: Option<StoredStacks>,
    #[prost(message, optional, tag = "11")]
    edges: Option<StoredEdges>,
}

/// A metric with its columns. A profile of stacks fills only `own`, by sample.
#[derive(Message)]
struct StoredMetric {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(uint32, tag = "2")]
    unit: u32,
    #[prost(double, repeated, tag = "3")]
    own: Vec<f64>,
    #[prost(double, optional, tag = "4")]
    stated_total: Option<f64>,
    #[prost(double, repeated, tag = "5")]
    total: Vec<f64>,
    #[prost(double, repeated, tag = "6")]
    calls: Vec<f64>,
    #[prost(double, repeated, tag = "7")]
    shares_of_callee: Vec<f64>,
    #[prost(double, repeated, tag = "8")]
    shares_of_caller: Vec<f64>,
    #[prost(double, repeated, tag = "9")]
    sites: Vec<f64>,
}

/// Signed columns hold differences between neighbouring rows. The empty stack is not stored.
#[derive(Message)]
struct StoredStacks {
    #[prost(uint32, repeated, tag = "1")]
    frame_functions: Vec<u32>,
    #[prost(uint32, repeated, tag = "2")]
    frame_lines: Vec<u32>,
    #[prost(bool, repeated, tag = "3")]
    frame_inlined: Vec<bool>,
    #[prost(sint32, repeated, tag = "4")]
    stack_callers: Vec<i32>,
    #[prost(uint32, repeated, tag = "5")]
    stack_frames: Vec<u32>,
    #[prost(sint32, repeated, tag = "6")]
    sample_stacks: Vec<i32>,
    #[prost(uint32, repeated, tag = "7")]
    sample_threads: Vec<u32>,
    #[prost(sint32, repeated, tag = "8")]
    tick_samples: Vec<i32>,
    #[prost(uint32, repeated, tag = "9")]
    tick_metrics: Vec<u32>,
    #[prost(double, repeated, tag = "10")]
    tick_times: Vec<f64>,
    #[prost(double, repeated, tag = "11")]
    tick_costs: Vec<f64>,
}

#[derive(Message)]
struct StoredEdges {
    #[prost(uint32, repeated, tag = "1")]
    callers: Vec<u32>,
    #[prost(uint32, repeated, tag = "2")]
    callees: Vec<u32>,
    #[prost(uint32, repeated, tag = "3")]
    call_lines: Vec<u32>,
    #[prost(uint64, repeated, tag = "4")]
    call_counts: Vec<u64>,
    #[prost(uint64, repeated, tag = "5")]
    entry_counts: Vec<u64>,
    #[prost(uint32, repeated, tag = "6")]
    site_functions: Vec<u32>,
    #[prost(uint32, repeated, tag = "7")]
    site_files: Vec<u32>,
    #[prost(uint32, repeated, tag = "8")]
    site_lines: Vec<u32>,
}

pub fn store(profile: &Profile) -> Stored {
    let functions = profile.functions.rows();
    let metric = |metric: &Metric| StoredMetric {
        name: metric.name.clone(),
        unit: UNITS.iter().take_while(|&&unit| unit != metric.unit).count() as u32,
        ..StoredMetric::default()
    };
    let mut metrics = column(&profile.metrics, metric);
    let (stacks, edges) = match &profile.recording {
        Recording::Stacks(stacks) => (Some(store_stacks(stacks, &mut metrics)), None),
        Recording::Edges(edges) => (None, Some(store_edges(edges, &mut metrics))),
    };
    Stored {
        strings: strings::store(&profile.strings),
        symbols: column(functions, |function| function.symbol.0),
        modules: column(functions, |function| function.module.0),
        files: column(functions, |function| function.file.0),
        lines: column(functions, |function| function.line),
        variants: column(functions, |function| function.variant),
        metrics,
        default_metric: profile.default_metric as u32,
        sample_count: profile.sample_count,
        stacks,
        edges,
    }
}

fn store_stacks(profile: &StackProfile, metrics: &mut [StoredMetric]) -> StoredStacks {
    metrics.iter_mut().zip(&profile.costs).for_each(|(metric, costs)| metric.own = costs.clone());
    let (frames, stacks, samples) = (profile.frames.rows(), &profile.stacks.rows()[1..], profile.samples.rows());
    StoredStacks {
        frame_functions: column(frames, |frame| frame.function.0),
        frame_lines: column(frames, |frame| frame.line),
        frame_inlined: column(frames, |frame| frame.inlined),
        stack_callers: deltas(stacks.iter().map(|stack| stack.caller.0)),
        stack_frames: column(stacks, |stack| stack.frame.0),
        sample_stacks: deltas(samples.iter().map(|sample| sample.stack.0)),
        sample_threads: column(samples, |sample| sample.thread.0),
        tick_samples: deltas(profile.timeline.iter().map(|tick| tick.sample.0)),
        tick_metrics: column(&profile.timeline, |tick| tick.metric),
        tick_times: column(&profile.timeline, |tick| tick.time),
        tick_costs: column(&profile.timeline, |tick| tick.cost),
    }
}

fn store_edges(profile: &EdgeProfile, metrics: &mut [StoredMetric]) -> StoredEdges {
    for (metric, costs) in metrics.iter_mut().zip(profile.costs.iter().cloned()) {
        (metric.stated_total, metric.own, metric.total) = (costs.stated_total, costs.own, costs.total);
        (metric.calls, metric.sites) = (costs.calls, costs.sites);
        (metric.shares_of_callee, metric.shares_of_caller) =
            costs.shares.iter().map(|s| (s.of_callee, s.of_caller)).unzip();
    }
    let (calls, sites) = (profile.calls.rows(), profile.sites.rows());
    StoredEdges {
        callers: column(calls, |call| call.caller.0),
        callees: column(calls, |call| call.callee.0),
        call_lines: column(calls, |call| call.line),
        call_counts: profile.call_counts.clone(),
        entry_counts: profile.entry_counts.clone(),
        site_functions: column(sites, |site| site.function.0),
        site_files: column(sites, |site| site.file.0),
        site_lines: column(sites, |site| site.line),
    }
}

pub fn load(stored: Stored) -> Result<Profile, Damaged> {
    let Stored { symbols, modules, files, lines, variants, metrics, .. } = stored;
    let strings = strings::load(stored.strings)?;
    require_lengths(symbols.len(), &[modules.len(), files.len(), lines.len(), variants.len()], "functions")?;
    [&symbols, &modules, &files]
        .into_iter()
        .try_for_each(|ids| require_ids(ids, strings.count(), "a function's name"))?;
    require_ids(&[stored.default_metric], metrics.len(), "the default metric")?;
    require_ids(&column(&metrics, |metric| metric.unit), UNITS.len(), "a unit")?;
    let function = |at: usize| Function {
        symbol: StrId(symbols[at]),
        module: StrId(modules[at]),
        file: StrId(files[at]),
        line: lines[at],
        variant: variants[at],
    };
    let profile = Profile {
        functions: (0..symbols.len()).map(function).collect::<Vec<_>>().into(),
        metrics: column(&metrics, |metric| Metric::new(&metric.name, UNITS[metric.unit as usize])),
        default_metric: stored.default_metric as usize,
        sample_count: stored.sample_count,
        recording: match stored.edges {
            Some(edges) => Recording::Edges(load_edges(edges, metrics, symbols.len(), strings.count())?),
            None => Recording::Stacks(load_stacks(
                stored.stacks.unwrap_or_default(),
                metrics,
                symbols.len(),
                strings.count(),
            )?),
        },
        strings,
    };
    require(profile.has_sound_numbers(), "a cost or a time").map(|()| profile)
}

fn load_stacks(
    stored: StoredStacks,
    metrics: Vec<StoredMetric>,
    functions: usize,
    texts: usize,
) -> Result<StackProfile, Damaged> {
    let [callers, sampled, ticks] =
        [stored.stack_callers, stored.sample_stacks, stored.tick_samples].map(|column| undo_deltas(&column));
    let (frames, times) = (stored.frame_functions.len(), stored.tick_times);
    require_lengths(frames, &[stored.frame_lines.len(), stored.frame_inlined.len()], "frames")?;
    require_ids(&stored.frame_functions, functions, "frames")?;
    require_lengths(callers.len(), &[stored.stack_frames.len()], "stacks")?;
    require_ids(&stored.stack_frames, frames, "stacks")?;
    require(callers.iter().zip(0..).all(|(&caller, earlier)| caller <= earlier), "the order of stacks")?;
    require_lengths(sampled.len(), &[stored.sample_threads.len()], "samples")?;
    require_lengths(sampled.len(), &column(&metrics, |metric| metric.own.len()), "costs")?;
    require_ids(&sampled, callers.len() + 1, "samples")?;
    require_ids(&stored.sample_threads, texts, "threads")?;
    require_lengths(ticks.len(), &[stored.tick_metrics.len(), times.len(), stored.tick_costs.len()], "the timeline")?;
    require_ids(&ticks, sampled.len(), "the timeline")?;
    require_ids(&stored.tick_metrics, metrics.len(), "the timeline")?;
    require(times.is_sorted(), "times")?;

    let mut profile =
        StackProfile { costs: metrics.into_iter().map(|metric| metric.own).collect(), ..StackProfile::default() };
    for (at, &function) in stored.frame_functions.iter().enumerate() {
        profile.frames.push(Frame {
            function: FuncId(function),
            line: stored.frame_lines[at],
            inlined: stored.frame_inlined[at],
        });
    }
    for (caller, frame) in callers.into_iter().zip(stored.stack_frames) {
        profile.stacks.push(Stack { caller: StackId(caller), frame: FrameId(frame) });
    }
    for (stack, thread) in sampled.into_iter().zip(stored.sample_threads) {
        profile.samples.push(Sample { stack: StackId(stack), thread: StrId(thread) });
    }
    let tick = |at: usize| Tick {
        sample: SampleId(ticks[at]),
        metric: stored.tick_metrics[at],
        time: times[at],
        cost: stored.tick_costs[at],
    };
    profile.timeline = (0..ticks.len()).map(tick).collect();
    Ok(profile)
}

fn load_edges(
    stored: StoredEdges,
    metrics: Vec<StoredMetric>,
    functions: usize,
    texts: usize,
) -> Result<EdgeProfile, Damaged> {
    let (calls, sites) = (stored.callers.len(), stored.site_functions.len());
    let require_optional = |length: usize, rows: usize| require(length == 0 || length == rows, "an optional column");
    require_lengths(calls, &[stored.callees.len(), stored.call_lines.len()], "calls")?;
    require_lengths(sites, &[stored.site_files.len(), stored.site_lines.len()], "sites")?;
    require_optional(stored.call_counts.len(), calls)?;
    require_optional(stored.entry_counts.len(), functions)?;
    [&stored.callers, &stored.callees, &stored.site_functions]
        .into_iter()
        .try_for_each(|ids| require_ids(ids, functions, "calls"))?;
    require_ids(&stored.site_files, texts, "sites")?;
    let load_costs = |metric: StoredMetric| {
        require([metric.own.len(), metric.calls.len(), metric.sites.len()] == [functions, calls, sites], "costs")?;
        let shares = metric.shares_of_callee.into_iter().zip(metric.shares_of_caller);
        let shares: Vec<_> = shares.map(|(of_callee, of_caller)| CallShares { of_callee, of_caller }).collect();
        require_optional(metric.total.len(), functions)?;
        require_optional(shares.len(), calls)?;
        let StoredMetric { stated_total, own, total, calls, sites, .. } = metric;
        Ok(EdgeCosts { stated_total, own, total, calls, shares, sites })
    };
    let call = |at: usize| Call {
        caller: FuncId(stored.callers[at]),
        callee: FuncId(stored.callees[at]),
        line: stored.call_lines[at],
    };
    let site = |at: usize| Site {
        function: FuncId(stored.site_functions[at]),
        file: StrId(stored.site_files[at]),
        line: stored.site_lines[at],
    };
    Ok(EdgeProfile {
        costs: metrics.into_iter().map(load_costs).collect::<Result<_, Damaged>>()?,
        calls: (0..calls).map(call).collect::<Vec<_>>().into(),
        sites: (0..sites).map(site).collect::<Vec<_>>().into(),
        call_counts: stored.call_counts,
        entry_counts: stored.entry_counts,
    })
}
