//! Adds up the parts of one role, and keeps the sum for as long as they stay the same.

use std::rc::Rc;
use std::sync::Arc;

use crate::analysis::coverage_index::CoverageIndex;
use crate::analysis::flow_index::FlowIndex;
use crate::analysis::profile_index::ProfileIndex;
use crate::analysis::{merge, sharing};
use crate::model::{Content, Coverage, Metric, Part, Profile, Role};

pub type PartId = u32;

/// Something derived from some parts, which the next program can take over if it has the same ones.
pub struct Derived<T> {
    pub from: Vec<PartId>,
    pub value: Rc<T>,
}

impl<T> Derived<T> {
    fn new(from: Vec<PartId>, earlier: Option<&Self>, derive: impl FnOnce() -> T) -> Option<Self> {
        let kept = earlier.filter(|earlier| earlier.from == from).map(|earlier| earlier.value.clone());
        (!from.is_empty()).then(|| Self { from, value: kept.unwrap_or_else(|| Rc::new(derive())) })
    }
}

pub fn profiles(parts: &[(PartId, Part)], role: Role) -> Vec<(PartId, &Arc<Profile>)> {
    let with_role = parts.iter().filter(|(_, part)| part.role == role);
    with_role.filter_map(|(id, part)| Some((*id, part.content.as_profile()?))).collect()
}

/// The contents of the parts with these ids, with paths that agree where some come from a bundle.
fn to_add(parts: &[(PartId, Part)], ids: &[PartId]) -> Vec<Content> {
    sharing::adopt(&parts.iter().filter(|(id, _)| ids.contains(id)).map(|(_, part)| part).collect::<Vec<_>>())
}

pub fn index_profiles(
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

pub fn index_coverage(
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

pub fn index_flows(parts: &[(PartId, Part)], earlier: Option<&Derived<FlowIndex>>) -> Option<Derived<FlowIndex>> {
    let current = parts.iter().filter(|(_, part)| part.role == Role::Current);
    let (ids, modules): (Vec<PartId>, Vec<_>) =
        current.filter_map(|(id, part)| Some((*id, part.content.as_flow()?.clone()))).unzip();
    Derived::new(ids, earlier, || FlowIndex::new(modules))
}
