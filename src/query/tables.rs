//! The question behind every table: these rows of this table in this order.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::blocks_table;
use super::sheet::Sheet;
use super::{
    Question, Study, TableSpec, call_trees, change_table, delta_table, files_table, functions_table, groups_table,
    tests_table, unmatched_table, untested_table,
};
use crate::display::{Pattern, Table};
use crate::model::{TableKind, Target};

/// A screen shows at most this many tables at once.
const CACHED_SHEETS: usize = 3;

impl TableSpec {
    /// Every row of the table.
    pub fn whole(self) -> TableWindow {
        TableWindow { spec: self, first: 0, count: usize::MAX, selection: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableWindow {
    pub spec: TableSpec,
    pub first: usize,
    pub count: usize,
    pub selection: Option<Target>,
}

impl Question for TableWindow {
    type Answer = Table;
    const KIND: &'static str = "table";

    fn answer(&self, study: &Study) -> Table {
        let selection = self.selection.as_ref().and_then(|target| study.subject(target));
        match study.sheet(&self.spec) {
            Ok(sheet) => sheet.window(study, self.first..self.first.saturating_add(self.count), selection),
            Err(caption) => Table { caption, ..Table::default() },
        }
    }
}

impl Study {
    /// The error is the reason why there is no such table.
    pub(super) fn sheet(&self, spec: &TableSpec) -> Result<Rc<Sheet>, String> {
        if let Some((_, sheet)) = self.sheets.borrow().iter().find(|(known, _)| known == spec) {
            return Ok(sheet.clone());
        }
        let search = spec.search.as_deref().map(Pattern::new).transpose()?;
        let sheet = Rc::new(match spec.kind {
            TableKind::Functions => functions_table::sheet(self, spec, search.as_ref()),
            TableKind::TopDown | TableKind::BottomUp => call_trees::sheet(self, spec, search.as_ref())?,
            TableKind::ByModule | TableKind::ByFile | TableKind::ByPackage => {
                groups_table::sheet(self, spec, search.as_ref())?
            }
            TableKind::Untested => untested_table::sheet(self, spec, search.as_ref())?,
            TableKind::Unmatched => unmatched_table::sheet(self, spec, search.as_ref())?,
            TableKind::CostChange => delta_table::sheet(self, spec, search.as_ref())?,
            TableKind::CoverageChange => change_table::sheet(self, spec, search.as_ref(), change_table::CHANGED)?,
            TableKind::Blocks => blocks_table::blocks(self, spec, search.as_ref())?,
            TableKind::Loops | TableKind::AllLoops => blocks_table::loops(self, spec, search.as_ref())?,
            TableKind::Tests => tests_table::sheet(self, spec, search.as_ref())?,
            TableKind::Files | TableKind::FlatFiles | TableKind::Treemap => {
                files_table::sheet(self, spec, search.as_ref())?
            }
        });
        let mut sheets = self.sheets.borrow_mut();
        if sheets.len() == CACHED_SHEETS {
            sheets.remove(0);
        }
        sheets.push((spec.clone(), sheet.clone()));
        Ok(sheet)
    }
}
