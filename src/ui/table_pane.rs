//! The pane with the tables and their tabs.

use yew::prelude::*;

use super::dom::use_shortcut;
use super::pane::{maximise_button, tabs};
use super::prefix_map::PrefixMap;
use super::session::{Loaded, use_session};
use super::table::VirtualTable;
use super::treemap::TreemapView;
use crate::model::{Pane, TableKind};
use crate::query::TableSpec;

fn title(kind: TableKind) -> &'static str {
    match kind {
        TableKind::Untested | TableKind::Unmatched => "Hot and untested",
        TableKind::CostChange | TableKind::CoverageChange => "Change",
        TableKind::Functions => "Functions",
        TableKind::TopDown => "Top down",
        TableKind::BottomUp => "Bottom up",
        TableKind::ByModule | TableKind::ByPackage | TableKind::ByFile => "Groups",
        TableKind::Files | TableKind::FlatFiles | TableKind::Treemap => "Files",
        TableKind::Tests => "Tests",
        TableKind::Blocks | TableKind::Loops | TableKind::AllLoops => "Blocks",
    }
}

/// Tables that share a tab are told apart in a second row.
fn variant(kind: TableKind) -> Option<&'static str> {
    match kind {
        TableKind::ByModule => Some("By module"),
        TableKind::ByPackage => Some("By package"),
        TableKind::ByFile => Some("By file"),
        TableKind::Untested => Some("Ranking"),
        TableKind::Unmatched => Some("Unmatched"),
        TableKind::CostChange => Some("Cost"),
        TableKind::CoverageChange => Some("Coverage"),
        TableKind::Blocks => Some("Of this function"),
        TableKind::Loops => Some("Its loops"),
        TableKind::AllLoops => Some("Hottest loops of all"),
        TableKind::Files => Some("Tree"),
        TableKind::FlatFiles => Some("Flat"),
        TableKind::Treemap => Some("Treemap"),
        _ => None,
    }
}

#[component]
pub fn TablePane(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let current = session.view.table.filter(|kind| overview.tables.contains(kind)).unwrap_or(overview.tables[0]);
    let tab = |&kind: &TableKind| {
        (title(kind), title(kind) == title(current), session.on(move |view, _| view.show_table(kind)))
    };
    let mut firsts = overview.tables.clone();
    firsts.dedup_by_key(|kind| title(*kind));
    let (switching, numbered) = (session.clone(), firsts.clone());
    use_shortcut(move |key| {
        let kind = *numbered.get(key.parse::<usize>().ok()?.checked_sub(1)?)?;
        switching.edit(move |view| view.show_table(kind));
        Some(())
    });
    let variant =
        |&kind: &TableKind| Some((variant(kind)?, kind == current, session.on(move |view, _| view.show_table(kind))));
    let variants: Vec<_> =
        overview.tables.iter().filter(|&&kind| title(kind) == title(current)).filter_map(variant).collect();
    let can_narrow =
        overview.has_coverage && matches!(current, TableKind::Functions | TableKind::Files | TableKind::FlatFiles);
    html! {
        <section class="pane table-pane" aria-label="Tables">
            <div class="toolbar">
                {tabs("Table", firsts.iter().map(tab))}
                <span class="spacer"/>
                {maximise_button(&session, Pane::Table)}
            </div>
            if variants.len() > 1 || can_narrow || current == TableKind::CostChange {
                <div class="toolbar variants">
                    if variants.len() > 1 { {tabs("Variant", variants)} }
                    if current == TableKind::CostChange {
                        <label>
                            <input type="checkbox" id="normalise" checked={session.view.normalise == Some(true)}
                                onchange={session.on(|view, _| view.normalise = (view.normalise != Some(true)).then_some(true))}/>
                            {"Scale the baseline to the same total"}
                        </label>
                    }
                    if can_narrow {
                        <label>
                            <input type="checkbox" id="untested" checked={session.view.untested == Some(true)}
                                onchange={session.on(|view, _| view.untested = (view.untested != Some(true)).then_some(true))}/>
                            {if current == TableKind::Functions { "Only what no test called" } else { "Hide complete files" }}
                        </label>
                    }
                </div>
            }
            if current == TableKind::Unmatched { <PrefixMap/> }
            if current == TableKind::Treemap {
                <TreemapView/>
            } else {
                <VirtualTable key={format!("{current:?}")} label={title(current)} spec={TableSpec::new(current, &session.view)}/>
            }
        </section>
    }
}
