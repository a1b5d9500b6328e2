//! The parts merged and joined: all that is known of the measured program under one metric.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::merging::{Derived, PartId, index_coverage, index_flows, index_profiles, profiles};
use crate::analysis::align::align;
use crate::analysis::change::Change;
use crate::analysis::coverage_index::CoverageIndex;
use crate::analysis::flow_index::{FlowIndex, in_coverage};
use crate::analysis::join::Join;
use crate::analysis::profile_index::ProfileIndex;
use crate::analysis::{flow_profile, patched, sharing};
use crate::model::{Content, CoveredId, FileId, FlowId, FuncId, Metric, Part, Role, RowId, Scope, StrId, Unit};

pub struct Program {
    pub parts: Vec<(PartId, Part)>,
    /// The metrics of all current profiles.
    pub metrics: Vec<Metric>,
    /// The scope's metric and its mapping of paths.
    asked: (Option<String>, Vec<String>),
    profile: Option<Derived<ProfileIndex>>,
    baseline: Option<Derived<ProfileIndex>>,
    /// With a baseline: the profile with the functions that are gone, and the id in it of each of the baseline's.
    aligned: Option<(ProfileIndex, Vec<FuncId>)>,
    coverage: Option<Derived<CoverageIndex>>,
    baseline_coverage: Option<Derived<CoverageIndex>>,
    change: OnceCell<Option<Change>>,
    flows: Option<Derived<FlowIndex>>,
    /// By function of the IR: its file and its hits in the coverage.
    flow_coverage: Vec<Option<(FileId, u64)>>,
    join: OnceCell<Join>,
    /// The text of source files, by the path that a report has for them.
    sources: OnceCell<FxHashMap<String, Arc<str>>>,
    /// How many names have been demangled ahead of need.
    indexed: Cell<usize>,
    /// The functions of the profile and of the coverage, each sorted by symbol.
    pub(super) by_symbol: OnceCell<BySymbol>,
}

pub(super) type BySymbol = (Vec<(StrId, FuncId)>, Vec<(StrId, CoveredId)>);

impl Program {
    pub fn new(parts: &[(PartId, Part)], scope: &Scope, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| earlier.asked.1 == scope.map);
        let (profiles, baselines) = (profiles(parts, Role::Current), profiles(parts, Role::Baseline));
        let mut metrics: Vec<Metric> = Vec::new();
        for metric in profiles.iter().flat_map(|(_, profile)| &profile.metrics) {
            if !metrics.contains(metric) {
                metrics.push(metric.clone());
            }
        }
        let asked = metrics.iter().find(|&metric| Some(metric_label(metric, &metrics)) == scope.metric);
        let metric = asked.or_else(|| profiles.first().map(|(_, profile)| &profile.metrics[profile.default_metric]));
        let profile = metric.and_then(|metric| {
            let earlier = earlier.and_then(|program| program.profile.as_ref());
            index_profiles(parts, &profiles, metric, earlier.filter(|derived| derived.value.metric() == metric))
        });
        // Tools name one quantity differently, so the unit alone will do.
        let baseline = metric.and_then(|metric| {
            let offered = || {
                baselines.iter().flat_map(|(_, profile)| {
                    [&profile.metrics[profile.default_metric]].into_iter().chain(&profile.metrics)
                })
            };
            // pprof gives its samples the unit `count`.
            let unit = |metric: &Metric| if metric.name == "samples" { Unit::Samples } else { metric.unit };
            let is_like = |other: &&Metric| {
                unit(other) == unit(metric) && matches!(unit(metric), Unit::Nanoseconds | Unit::Samples)
            };
            index_profiles(
                parts,
                &baselines,
                offered().find(|&other| other == metric).or_else(|| offered().find(is_like))?,
                None,
            )
        });
        let aligned = profile.as_ref().zip(baseline.as_ref()).map(|(profile, baseline)| {
            let (union, ids) = align(&profile.value, &baseline.value);
            (ProfileIndex::new(union.into(), profile.value.metric), ids)
        });
        let coverage = index_coverage(parts, Role::Current, earlier.and_then(|program| program.coverage.as_ref()));
        let flows = index_flows(parts, earlier.and_then(|program| program.flows.as_ref()));
        let flow_coverage =
            flows.as_ref().zip(coverage.as_ref()).map(|(flows, coverage)| in_coverage(&flows.value, &coverage.value));
        let flow_coverage = flow_coverage.unwrap_or_default();
        // An estimated profile comes from no part of its own.
        let profile = profile.or_else(|| {
            let flows = &flows.as_ref()?.value;
            let from_coverage = |id: FlowId| Some(flow_coverage.get(id.index()).copied()??.1);
            let counts: Vec<_> =
                flows.functions().map(|id| flows.function(id).entry_count.or_else(|| from_coverage(id))).collect();
            Some(Derived {
                from: Vec::new(),
                value: ProfileIndex::new(flow_profile::estimate(flows, &counts).into(), 0).into(),
            })
        });
        Self {
            flows,
            flow_coverage,
            parts: parts.to_vec(),
            metrics,
            asked: (scope.metric.clone(), scope.map.clone()),
            baseline,
            aligned,
            profile,
            coverage,
            baseline_coverage: index_coverage(
                parts,
                Role::Baseline,
                earlier.and_then(|program| program.baseline_coverage.as_ref()),
            ),
            change: OnceCell::new(),
            join: OnceCell::new(),
            sources: OnceCell::new(),
            indexed: Cell::new(0),
            by_symbol: OnceCell::new(),
        }
    }

    pub fn suits(&self, scope: &Scope) -> bool {
        (&self.asked.0, &self.asked.1) == (&scope.metric, &scope.map)
    }

    pub fn profile(&self) -> Option<&ProfileIndex> {
        self.aligned.as_ref().map(|aligned| &aligned.0).or(self.profile.as_ref().map(|derived| &*derived.value))
    }

    /// The baseline profile, and the id that each of its functions has in [`Self::profile`].
    pub fn baseline(&self) -> Option<(&ProfileIndex, &[FuncId])> {
        Some((&*self.baseline.as_ref()?.value, &self.aligned.as_ref()?.1))
    }

    pub fn flows(&self) -> Option<&FlowIndex> {
        self.flows.as_ref().map(|derived| &*derived.value)
    }

    pub fn flow_coverage(&self, id: FlowId) -> Option<(FileId, u64)> {
        *self.flow_coverage.get(id.index())?
    }

    /// Whether the profile is no recording, but an estimate from the IR.
    pub fn is_profile_from_ir(&self) -> bool {
        self.profile.as_ref().is_some_and(|derived| derived.from.is_empty())
    }

    pub fn coverage(&self) -> Option<&CoverageIndex> {
        self.coverage.as_ref().map(|derived| &*derived.value)
    }

    pub fn baseline_coverage(&self) -> Option<&CoverageIndex> {
        self.baseline_coverage.as_ref().map(|derived| &*derived.value).filter(|baseline| baseline.has_lines())
    }

    /// `None` without line coverage, or with neither a diff nor a baseline's coverage.
    pub fn change(&self) -> Option<&Change> {
        let compare = || {
            let coverage = self.coverage().filter(|coverage| coverage.has_lines())?;
            let diff = patched::combine(&self.parts.iter().map(|(_, part)| part).collect::<Vec<_>>());
            let baseline = self.baseline_coverage();
            (diff.is_some() || baseline.is_some()).then(|| Change::new(coverage, baseline, diff.as_deref()))
        };
        self.change.get_or_init(compare).as_ref()
    }

    /// `None` unless both kinds of data are loaded and [`Self::complete`] has run.
    pub fn join(&self) -> Option<&Join> {
        self.join.get()
    }

    pub fn source(&self, path: &str) -> Option<Arc<str>> {
        self.sources().get(path).cloned()
    }

    pub fn sources(&self) -> &FxHashMap<String, Arc<str>> {
        self.sources.get_or_init(|| {
            let parts: Vec<Part> = self.parts.iter().map(|(_, part)| part.clone()).collect();
            let has_sources = parts.iter().any(|part| part.content.as_sources().is_some());
            let parts = if has_sources { sharing::adopt_all(&parts) } else { Vec::new() };
            sharing::keep_named(&parts).into_iter().map(|(path, text)| (path.to_owned(), text)).collect()
        })
    }

    pub fn awaits_join(&self) -> bool {
        self.profile.is_some() && self.coverage.is_some() && self.join().is_none()
    }

    /// Whether the part is a profile that lacks the chosen metric.
    pub fn leaves_out(&self, id: PartId, part: &Part) -> bool {
        let is_summed = [&self.profile, &self.baseline].into_iter().flatten().any(|derived| derived.from.contains(&id));
        matches!(part.content, Content::Profile(_)) && !is_summed
    }

    pub fn profiled_count(&self) -> usize {
        self.profile().map_or(0, |profile| profile.functions().len())
    }

    pub fn name_count(&self) -> usize {
        self.profiled_count() + self.coverage().map_or(0, |coverage| coverage.functions().len())
    }

    /// Demangles up to `count` more names. Returns whether there were any.
    pub fn index_names(&self, count: usize) -> bool {
        let slice = self.indexed.get()..self.name_count().min(self.indexed.get() + count);
        self.indexed.set(slice.end);
        for at in slice.clone() {
            match at.checked_sub(self.profiled_count()) {
                None => self.profile().map(|profile| profile.key(FuncId::from_index(at))),
                Some(at) => self.coverage().map(|coverage| coverage.key(CoveredId::from_index(at))),
            };
        }
        !slice.is_empty()
    }

    /// Joins profile and coverage. Returns whether that was still to do.
    pub fn complete(&self) -> bool {
        match (self.profile(), self.coverage(), self.join()) {
            (Some(profile), Some(coverage), None) => self.join.set(Join::new(profile, coverage)).is_ok(),
            _ => false,
        }
    }
}

/// The metric's name, with its unit if another metric has the same name.
pub fn metric_label(metric: &Metric, all: &[Metric]) -> String {
    if all.iter().any(|other| other.name == metric.name && other != metric) {
        format!("{} ({})", metric.name, format!("{:?}", metric.unit).to_lowercase())
    } else {
        metric.name.clone()
    }
}
