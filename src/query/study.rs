//! The program under one scope: the figures that every question starts from.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::catalog::Entry;
use super::listing::Listing;
use super::program::Program;
use super::scoping::scoped_costs;
use super::sheet::Sheet;
use super::table_spec::TableSpec;
use crate::analysis::call_tree::CallTree;
use crate::analysis::comparison::Comparison;
use crate::analysis::costs::Costs;
use crate::analysis::timeline::{Selection, Slice};
use crate::analysis::untested::Untested;
use crate::display::Limits;
use crate::display::numbers::Scale;
use crate::model::{Recording, RowId, Scope, StrId};

pub struct Study {
    pub(super) scope: Scope,
    pub(super) program: Rc<Program>,
    pub(super) costs: Option<Costs>,
    pub(super) comparison: Option<Comparison>,
    untested: OnceCell<Untested>,
    /// For a profile without stacks, the costs of the estimated ones.
    estimated: OnceCell<Costs>,
    estimated_before: OnceCell<Costs>,
    /// What the scope asks for and cannot have, in sentences.
    pub(super) problems: Vec<String>,
    /// The thread that the time order shows, and its slices.
    pub(super) slices: OnceCell<(Option<StrId>, Vec<Slice>)>,
    pub(super) scale: Scale,
    pub(super) limits: Limits,
    pub(super) listing: RefCell<Option<Rc<Listing>>>,
    /// The tables last asked for, newest last, so that scrolling sorts nothing.
    pub(super) sheets: RefCell<Vec<(TableSpec, Rc<Sheet>)>>,
}

impl Study {
    pub(super) fn new(program: Rc<Program>, scope: &Scope) -> Self {
        let mut problems = Vec::new();
        let (costs, comparison) = scoped_costs(&program, scope, &mut problems).unzip();
        let scale = Scale {
            unit: program.profile().map(|profile| profile.metric().unit).unwrap_or_default(),
            whole: costs.as_ref().map_or(0.0, |costs| costs.whole),
        };
        Self {
            scope: scope.clone(),
            program,
            costs,
            comparison: comparison.flatten(),
            untested: OnceCell::new(),
            estimated: OnceCell::new(),
            estimated_before: OnceCell::new(),
            problems,
            slices: OnceCell::new(),
            scale,
            limits: scope.limits.map_or_else(Limits::default, |(medium, high)| Limits { medium, high }),
            listing: RefCell::default(),
            sheets: RefCell::default(),
        }
    }

    pub(super) fn forget_tables(&self) {
        self.sheets.take();
        self.listing.take();
    }

    /// `None` until profile and coverage are joined.
    pub(super) fn untested(&self) -> Option<&Untested> {
        let (profile, coverage, join) = (self.program.profile()?, self.program.coverage()?, self.program.join()?);
        // Counts that come from the tests themselves cannot say what the tests miss.
        let costs = self.costs.as_ref().filter(|_| !self.program.is_profile_from_ir())?;
        Some(self.untested.get_or_init(|| Untested::new(profile, costs, coverage, join)))
    }

    /// The stacks: recorded, or else estimated.
    pub(super) fn tree(&self) -> Option<&CallTree> {
        let profile = self.program.profile()?;
        let estimate = || Costs::of_stacks(profile.functions().len(), profile.stacks().0, Selection::default(), &[]);
        self.costs.as_ref()?.tree.as_ref().or_else(|| self.estimated.get_or_init(estimate).tree.as_ref())
    }

    /// Like [`Self::tree`], under the ids of the current functions.
    pub(super) fn baseline_tree(&self) -> Option<&CallTree> {
        let (baseline, ids) = self.program.baseline()?;
        let estimate = || {
            let costs = Costs::of_stacks(baseline.functions().len(), baseline.stacks().0, Selection::default(), &[]);
            costs.renumbered(ids, self.program.profiled_count())
        };
        self.comparison
            .as_ref()?
            .before
            .tree
            .as_ref()
            .or_else(|| self.estimated_before.get_or_init(estimate).tree.as_ref())
    }

    /// Whether [`Self::tree`] is an estimate.
    pub(super) fn lacks_stacks(&self) -> bool {
        self.program.profile().is_some_and(|profile| profile.recorded_stacks().is_none())
    }

    /// Whether even the totals of functions are estimates, because filters need stacks.
    pub(super) fn is_estimated(&self) -> bool {
        self.lacks_stacks() && self.costs.as_ref().is_some_and(|costs| costs.tree.is_some())
    }

    pub(super) fn why_no_cost(&self) -> &'static str {
        match self.program.profile() {
            None => "Add a profile to see where the time goes.",
            Some(_) if self.scope.filters.is_empty() && self.scope.range.is_none() => "No function has any cost.",
            Some(_) => "The filters leave no function. Remove one above.",
        }
    }

    /// Adds to a caption, if the stacks that it is about are estimates.
    pub(super) fn estimate_note(&self) -> &'static str {
        if self.program.is_profile_from_ir() {
            " Estimated from the IR."
        } else if self.lacks_stacks() {
            " Estimated: the profile records calls, not stacks."
        } else {
            ""
        }
    }

    pub(super) fn own(&self, entry: Entry) -> Option<f64> {
        Some(self.costs.as_ref()?.own(self.program.profiled(entry)?))
    }

    pub(super) fn total(&self, entry: Entry) -> Option<f64> {
        Some(self.costs.as_ref()?.total(self.program.profiled(entry)?))
    }

    /// How often the profiled run entered the function, if the profile counts calls.
    pub(super) fn calls(&self, entry: Entry) -> Option<u64> {
        let function = self.program.profiled(entry)?;
        let Recording::Edges(edges) = &self.program.profile()?.profile.recording else { return None };
        let from_callers =
            || self.costs.as_ref()?.graph().callers(function).filter_map(|edge| edge.count).reduce(u64::saturating_add);
        edges.entry_counts.get(function.index()).copied().or_else(from_callers)
    }

    /// Every function that has a cost or a coverage record, once.
    pub(super) fn entries(&self) -> Vec<Entry> {
        let program = &self.program;
        let mut entries: Vec<Entry> = Vec::with_capacity(program.name_count());
        if let Some((profile, costs)) = program.profile().zip(self.costs.as_ref()) {
            let was_listed = |id| self.comparison.as_ref().is_some_and(|comparison| comparison.before.lists(id));
            let is_covered = |entry: Entry| program.link(entry).is_some_and(|link| !link.functions.is_empty());
            entries.extend(
                profile
                    .functions()
                    .filter(|&id| costs.lists(id) || is_covered(id.into()) || was_listed(id))
                    .map(Entry::from),
            );
        }
        if let Some(coverage) = program.coverage() {
            let unlinked =
                coverage.functions().filter(|id| program.join().is_none_or(|join| join.profiled[id.index()].is_none()));
            entries.extend(unlinked.map(|id| program.own_entry(id)));
        }
        entries
    }
}
