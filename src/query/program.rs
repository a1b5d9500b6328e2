//! The parts merged and joined: all that is known of the measured program under one metric.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::coverage_index::CoverageIndex;
use crate::analysis::join::Join;
use crate::analysis::profile_index::ProfileIndex;
use crate::analysis::{merge, sharing};
use crate::model::{Content, Coverage, CoveredId, FuncId, Metric, Part, Profile, Role, RowId, Scope, StrId};

pub type PartId = u32;

/// Something derived from some parts, which the next program can take over if it has the same ones.
struct Derived<T> {
    from: Vec<PartId>,
    value: Rc<T>,
}

impl<T> Derived<T> {
    fn new(from: Vec<PartId>, earlier: Option<&Self>, derive: impl FnOnce() -> T) -> Option<Self> {
        let kept = earlier.filter(|earlier| earlier.from == from).map(|earlier| earlier.value.clone());
        (!from.is_empty()).then(|| Self { from, value: kept.unwrap_or_else(|| Rc::new(derive())) })
    }
}

pub struct Program {
    pub parts: Vec<(PartId, Part)>,
    /// The metrics of all current profiles.
    pub metrics: Vec<Metric>,
    asked_metric: Option<String>,
    profile: Option<Derived<ProfileIndex>>,
    coverage: Option<Derived<CoverageIndex>>,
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
        let profiles = profiles(parts, Role::Current);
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
        let coverage = index_coverage(parts, Role::Current, earlier.and_then(|program| program.coverage.as_ref()));
        Self {
            parts: parts.to_vec(),
            metrics,
            asked_metric: scope.metric.clone(),
            profile,
            coverage,
            join: OnceCell::new(),
            sources: OnceCell::new(),
            indexed: Cell::new(0),
            by_symbol: OnceCell::new(),
        }
    }

    pub fn suits(&self, scope: &Scope) -> bool {
        self.asked_metric == scope.metric
    }

    pub fn profile(&self) -> Option<&ProfileIndex> {
        self.profile.as_ref().map(|derived| &*derived.value)
    }

    pub fn coverage(&self) -> Option<&CoverageIndex> {
        self.coverage.as_ref().map(|derived| &*derived.value)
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

    /// Whether the part is a current profile that lacks the chosen metric.
    pub fn leaves_out(&self, id: PartId, part: &Part) -> bool {
        let is_summed = self.profile.as_ref().is_some_and(|derived| derived.from.contains(&id));
        matches!(part.content, Content::Profile(_)) && part.role == Role::Current && !is_summed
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

fn profiles(parts: &[(PartId, Part)], role: Role) -> Vec<(PartId, &Arc<Profile>)> {
    let with_role = parts.iter().filter(|(_, part)| part.role == role);
    with_role.filter_map(|(id, part)| Some((*id, part.content.as_profile()?))).collect()
}

/// The contents of the parts with these ids, with paths that agree where some come from a bundle.
fn to_add(parts: &[(PartId, Part)], ids: &[PartId]) -> Vec<Content> {
    sharing::adopt(&parts.iter().filter(|(id, _)| ids.contains(id)).map(|(_, part)| part).collect::<Vec<_>>())
}

fn index_profiles(
    parts: &[(PartId, Part)],
    profiles: &[(PartId, &Arc<Profile>)],
    metric: &Metric,
    earlier: Option<&Derived<ProfileIndex>>,
) -> Option<Derived<ProfileIndex>> {
    let column = |profile: &Profile| profile.metrics.iter().position(|other| other == metric);
    let (ids, columns): (Vec<PartId>, Vec<(&Arc<Profile>, usize)>) =
        profiles.iter().filter_map(|&(id, profile)| Some((id, (profile, column(profile)?)))).unzip();
    Derived::new(ids.clone(), earlier, || match columns[..] {
        [(only, column)] => ProfileIndex::new(only.clone(), column),
        _ => {
            let contents = to_add(parts, &ids);
            let profiles = contents.iter().filter_map(Content::as_profile).map(Arc::as_ref);
            let columns: Vec<(&Profile, usize)> = profiles.zip(columns.iter().map(|column| column.1)).collect();
            ProfileIndex::new(Arc::new(merge::profiles(&columns, metric)), 0)
        }
    })
}

fn index_coverage(
    parts: &[(PartId, Part)],
    role: Role,
    earlier: Option<&Derived<CoverageIndex>>,
) -> Option<Derived<CoverageIndex>> {
    let with_role = parts.iter().filter(|(_, part)| part.role == role);
    let (ids, reports): (Vec<PartId>, Vec<&Arc<Coverage>>) =
        with_role.filter_map(|(id, part)| Some((*id, part.content.as_coverage()?))).unzip();
    Derived::new(ids.clone(), earlier, || match reports[..] {
        [only] => CoverageIndex::new(only.clone()),
        _ => {
            let contents = to_add(parts, &ids);
            let reports: Vec<&Coverage> = contents.iter().filter_map(Content::as_coverage).map(Arc::as_ref).collect();
            CoverageIndex::new(Arc::new(merge::coverages(&reports)))
        }
    })
}
