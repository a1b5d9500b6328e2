//! Profiles that record only who called whom: Racket's, callgrind's, gprof's and Python's.

use super::{CallId, FuncId, Function, Interner, Metric, Profile, Recording, SiteId, StrId, Strings};

/// A line at which a function spent cost of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub function: FuncId,
    /// Differs from the function's own file where code was inlined into it.
    pub file: StrId,
    pub line: u32,
}

/// The calls from one line of a function to another function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub caller: FuncId,
    pub callee: FuncId,
    /// The calling line in the caller's own file; 0 if unknown or in another file.
    pub line: u32,
}

/// Racket's two recursion-weighted costs of a call, in the metric's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CallShares {
    /// The part of the callee's total that it owes to this caller.
    pub of_callee: f64,
    /// The part of the caller's total that it spends in this callee.
    pub of_caller: f64,
}

/// The figures of one metric.
#[derive(Clone, Debug, Default)]
pub struct EdgeCosts {
    /// The whole run as the file states it. `None` means the sum of `own`.
    pub stated_total: Option<f64>,
    /// Self cost by function.
    pub own: Vec<f64>,
    /// Total cost by function; empty if the file does not record it.
    pub total: Vec<f64>,
    /// Inclusive cost by call.
    pub calls: Vec<f64>,
    /// By call; empty if the file does not record them.
    pub shares: Vec<CallShares>,
    /// Self cost by site, which `own` already includes.
    pub sites: Vec<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct EdgeProfile {
    pub calls: Interner<CallId, Call>,
    /// How often each call was made; empty if the file does not record it.
    pub call_counts: Vec<u64>,
    /// How often each function was entered; empty if only `call_counts` can tell.
    pub entry_counts: Vec<u64>,
    pub sites: Interner<SiteId, Site>,
    /// One entry for each metric.
    pub costs: Vec<EdgeCosts>,
}

/// Readers fill the columns through [`cell`](super::cell); `finish` pads them to their tables' lengths.
#[derive(Debug, Default)]
pub struct EdgeBuilder {
    pub strings: Strings,
    pub functions: Interner<FuncId, Function>,
    pub tables: EdgeProfile,
    pub sample_count: Option<u64>,
    metrics: Vec<Metric>,
}

impl EdgeBuilder {
    /// `metrics` must not be empty. The first is the default.
    pub fn new(metrics: Vec<Metric>) -> Self {
        let tables = EdgeProfile { costs: vec![EdgeCosts::default(); metrics.len()], ..EdgeProfile::default() };
        Self { metrics, tables, ..Self::default() }
    }

    pub fn finish(self) -> Profile {
        fn pad_if_recorded<T: Clone + Default>(column: &mut Vec<T>, rows: usize) {
            if !column.is_empty() {
                column.resize(rows, T::default());
            }
        }
        let Self { strings, functions, mut tables, sample_count, metrics } = self;
        pad_if_recorded(&mut tables.call_counts, tables.calls.len());
        pad_if_recorded(&mut tables.entry_counts, functions.len());
        for costs in &mut tables.costs {
            costs.own.resize(functions.len(), 0.0);
            costs.calls.resize(tables.calls.len(), 0.0);
            costs.sites.resize(tables.sites.len(), 0.0);
            pad_if_recorded(&mut costs.total, functions.len());
            pad_if_recorded(&mut costs.shares, tables.calls.len());
        }
        tables.calls.shrink();
        tables.sites.shrink();
        Profile { strings, functions, metrics, default_metric: 0, sample_count, recording: Recording::Edges(tables) }
    }
}
