//! A profile: functions, what was measured, and either stacks or call edges.

use serde::{Deserialize, Serialize};

use super::{EdgeCosts, EdgeProfile, FuncId, Interner, StackProfile, StrId, Strings};

pub const NANOSECONDS_PER_MS: f64 = 1e6;

/// What costs are counted in. Costs of different units are never added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Any time.
    Nanoseconds,
    Bytes,
    Count,
    /// Folded stacks, and perf without periods.
    #[default]
    Samples,
    /// Hardware and simulated events.
    Events,
}

/// One measured quantity, such as `cpu` in nanoseconds or `alloc_space` in bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Metric {
    pub name: String,
    pub unit: Unit,
}

impl Metric {
    pub fn new(name: impl Into<String>, unit: Unit) -> Self {
        Self { name: name.into(), unit }
    }
}

/// A function's identity. A name alone is none: empty texts and zeros mean "unknown".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Function {
    /// The name as the file has it, perhaps mangled; empty for an anonymous function.
    pub symbol: StrId,
    /// The binary or library.
    pub module: StrId,
    /// The source file. A path whose front was cut off starts with `...`, and its first segment may be incomplete.
    pub file: StrId,
    /// The line of definition, from 1.
    pub line: u32,
    /// Tells apart functions that agree in all else: the column of definition, or a Racket report's index.
    pub variant: u32,
}

/// Stacks give exact graphs. Edges keep their recorded numbers, and stacks derived from them are estimates.
#[derive(Clone, Debug)]
pub enum Recording {
    Stacks(StackProfile),
    Edges(EdgeProfile),
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub strings: Strings,
    pub functions: Interner<FuncId, Function>,
    /// Never empty. The recording has one column of costs for each.
    pub metrics: Vec<Metric>,
    /// The index in `metrics` of the format's own default.
    pub default_metric: usize,
    /// How many samples were taken, if this is a sampled profile that says so. It sizes the sampling noise.
    pub sample_count: Option<u64>,
    pub recording: Recording,
}

/// Far above any real cost or time, and so low that no sum or product of two such is infinite.
const MAX_MAGNITUDE: f64 = 1e100;

impl Profile {
    /// Every reader's result must pass this, so that no figure is ever infinite or not a number.
    pub fn has_sound_numbers(&self) -> bool {
        let is_sound = |number: &f64| number.abs() <= MAX_MAGNITUDE;
        match &self.recording {
            Recording::Stacks(StackProfile { costs, timeline, .. }) => {
                costs.iter().flatten().all(is_sound)
                    && timeline.iter().all(|tick| is_sound(&tick.time) && is_sound(&tick.cost))
            }
            Recording::Edges(edges) => {
                edges.costs.iter().all(|EdgeCosts { stated_total, own, total, calls, shares, sites }| {
                    let shares = shares.iter().flat_map(|shares| [&shares.of_callee, &shares.of_caller]);
                    [own, total, calls, sites].into_iter().flatten().chain(stated_total).chain(shares).all(is_sound)
                })
            }
        }
    }
}
