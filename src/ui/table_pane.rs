//! The pane with the tables and their tabs.

use std::rc::Rc;

use yew::prelude::*;

use super::pane::{maximise_button, tabs};
use super::session::use_session;
use super::table::VirtualTable;
use crate::model::{Pane, TableKind};
use crate::query::{Overview, TableSpec};

fn title(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Functions => "Functions",
        TableKind::Files => "Files",
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Rc<Overview>,
}

#[component]
pub fn TablePane(Props { overview }: &Props) -> Html {
    let session = use_session();
    let current = session.view.table.filter(|kind| overview.tables.contains(kind)).unwrap_or(overview.tables[0]);
    let tab = |&kind: &TableKind| {
        (
            title(kind),
            kind == current,
            session.on(move |view, _| (view.table, view.sort, view.row) = (Some(kind), None, None)),
        )
    };
    html! {
        <section class="pane table-pane" aria-label="Tables">
            <div class="toolbar">
                {tabs("Table", overview.tables.iter().map(tab))}
                <span class="spacer"/>
                {maximise_button(&session, Pane::Table)}
            </div>
            <VirtualTable key={title(current)} label={title(current)} spec={TableSpec::new(current, &session.view)}/>
        </section>
    }
}
