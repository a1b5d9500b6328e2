//! What a table is asked for.

use serde::{Deserialize, Serialize};

use super::flows::FlowChoice;
use crate::display::Fold;
use crate::display::numbers::{counted, grouped};
use crate::model::{TableKind, View};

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
    /// Every row of a call tree starts open.
    pub opens_all: bool,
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
            opens_all: false,
        }
    }

    pub(super) fn fold(&self, id: String, starts_open: bool) -> Fold {
        Fold { open: starts_open != self.toggled.contains(&id), id }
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
