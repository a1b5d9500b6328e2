//! The question behind every table: these rows of this table in this order.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::blocks_table;
use super::flows::FlowChoice;
use super::sheet::Sheet;
use super::{
    Question, Study, call_trees, change_table, delta_table, files_table, functions_table, groups_table, tests_table,
    unmatched_table, untested_table,
};
use crate::display::numbers::{counted, grouped};
use crate::display::{Fold, Pattern, Table};
use crate::model::{TableKind, Target, View};

/// A screen shows at most this many tables at once.
const CACHED_SHEETS: usize = 3;

/// All that decides which rows a table has and in which order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableSpec {
    pub kind: TableKind,
    pub sort: Option<String>,
    pub search: Option<String>,
    pub toggled: Vec<String>,
    pub folder: Option<String>,
    pub prefix: Option<String>,
    pub flow: FlowChoice,
    pub only_untested: bool,
    /// Variants of one definition share a row that opens.
    pub groups_variants: bool,
}

impl TableSpec {
    pub fn new(kind: TableKind, view: &View) -> Self {
        Self {
            kind,
            sort: view.sort.clone(),
            search: view.search.clone(),
            toggled: view.toggle.clone(),
            folder: view.folder.clone(),
            prefix: view.prefix.clone(),
            flow: if kind.is_of_blocks() && kind != TableKind::AllLoops {
                FlowChoice::new(view)
            } else {
                FlowChoice::default()
            },
            only_untested: view.untested.unwrap_or(false),
            groups_variants: true,
        }
    }

    pub(super) fn fold(&self, id: String, starts_open: bool) -> Fold {
        Fold { open: starts_open != self.toggled.contains(&id), id }
    }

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

/// `205 functions`, `3 of 205 functions`, or why there are none.
pub(super) fn caption(spec: &TableSpec, shown: usize, all: usize, noun: &str) -> String {
    match &spec.search {
        _ if all == 0 => format!("The loaded data has no {noun}s."),
        Some(search) if shown == 0 => format!("No {noun} matches \u{201c}{search}\u{201d}."),
        _ if shown == 0 && spec.only_untested => format!("The tests missed nothing in these {noun}s."),
        _ if shown < all => format!("{} of {}", grouped(shown as u64), counted(all, noun)),
        _ => counted(all, noun),
    }
}
