//! The program under one scope: the figures that every question starts from.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalog::Entry;
use super::program::Program;
use super::sheet::Sheet;
use super::tables::TableSpec;
use crate::analysis::costs::Costs;
use crate::display::Limits;
use crate::display::numbers::Scale;
use crate::model::{RowId, Scope};

pub struct Study {
    pub(super) scope: Scope,
    pub(super) program: Rc<Program>,
    pub(super) costs: Option<Costs>,
    pub(super) scale: Scale,
    pub(super) limits: Limits,
    /// The tables last asked for, newest last, so that scrolling sorts nothing.
    pub(super) sheets: RefCell<Vec<(TableSpec, Rc<Sheet>)>>,
}

impl Study {
    pub(super) fn new(program: Rc<Program>, scope: &Scope) -> Self {
        let costs = program.profile().map(|profile| Costs::new(&profile.profile, profile.metric));
        let scale = Scale {
            unit: program.profile().map(|profile| profile.metric().unit).unwrap_or_default(),
            whole: costs.as_ref().map_or(0.0, |costs| costs.whole),
        };
        Self { scope: scope.clone(), program, costs, scale, limits: Limits::default(), sheets: RefCell::default() }
    }

    pub(super) fn forget_tables(&self) {
        self.sheets.take();
    }

    pub(super) fn own(&self, entry: Entry) -> Option<f64> {
        Some(self.costs.as_ref()?.own(self.program.profiled(entry)?))
    }

    pub(super) fn total(&self, entry: Entry) -> Option<f64> {
        Some(self.costs.as_ref()?.total(self.program.profiled(entry)?))
    }

    /// Every function that has a cost or a coverage record, once.
    pub(super) fn entries(&self) -> Vec<Entry> {
        let program = &self.program;
        let mut entries: Vec<Entry> = Vec::with_capacity(program.name_count());
        if let Some((profile, costs)) = program.profile().zip(self.costs.as_ref()) {
            let is_covered = |entry: Entry| program.link(entry).is_some_and(|link| !link.functions.is_empty());
            entries.extend(profile.functions().filter(|&id| costs.lists(id) || is_covered(id.into())).map(Entry::from));
        }
        if let Some(coverage) = program.coverage() {
            let unlinked =
                coverage.functions().filter(|id| program.join().is_none_or(|join| join.profiled[id.index()].is_none()));
            entries.extend(unlinked.map(|id| program.own_entry(id)));
        }
        entries
    }
}
