//! The screen with data: totals on top, the graph beside the tables, and details below.

use yew::prelude::*;

use super::cells::figure_list;
use super::details::DetailsPane;
use super::dom::{is_typing, use_listener};
use super::filters::FilterBar;
use super::icons::{WARNING, icon};
use super::intake::open_chooser;
use super::pane::tabs;
use super::picture_pane::PicturePane;
use super::session::{Loaded, use_session};
use super::splitter::Splitter;
use super::table_pane::TablePane;
use crate::model::{Pane, View};
use crate::query::Overview;

#[component]
pub fn Workbench(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let usual_across = if overview.pictures.is_empty() { 48 } else { 53 };
    let (across, down) = (session.view.across.unwrap_or(usual_across), session.view.down.unwrap_or(60));
    let on_key = session.on(|view, event: KeyboardEvent| {
        if event.key() == "Escape" && !is_typing(&event) {
            step_back(view);
        }
    });
    use_listener(None, "keydown", on_key);

    let selection = session.view.selection();
    let has_picture = !overview.pictures.is_empty();
    let maximised = session.view.pane.filter(|pane| match pane {
        Pane::Picture => has_picture,
        Pane::Table => true,
        Pane::Details => selection.is_some(),
    });
    let only = maximised.map(|pane| format!("only-{pane:?}").to_lowercase());
    let switch = |title, pane| {
        (
            title,
            (maximised == Some(Pane::Picture)) == (pane == Pane::Picture),
            session.on(move |view, _| view.pane = Some(pane)),
        )
    };
    html! {
        <main class={classes!("workbench", only, selection.is_some().then_some("has-details"), (!has_picture).then_some("side-by-side"))}>
            <h1 class="unseen">{"Profile and coverage"}</h1>
            {totals(overview)}
            <FilterBar overview={overview.clone()}/>
            {notices(overview)}
            if has_picture {
                <div class="narrow-only">{tabs("Pane", [switch("Tables", Pane::Table), switch("Pictures", Pane::Picture)])}</div>
            }
            <div class="panes" style={format!("--across:{across}%;--down:{down}%")}>
                <div class="upper">
                    if has_picture {
                        <PicturePane overview={overview.clone()}/>
                        <Splitter upright=true position={across} on_move={session.on(|view, at| view.across = Some(at))}/>
                    }
                    <TablePane overview={overview.clone()}/>
                </div>
                if let Some(target) = selection {
                    if has_picture {
                        <Splitter upright=false position={down} on_move={session.on(|view, at| view.down = Some(at))}/>
                    } else {
                        <Splitter upright=true position={across} on_move={session.on(|view, at| view.across = Some(at))}/>
                    }
                    <DetailsPane {target}/>
                }
            </div>
        </main>
    }
}

/// Escape clears one thing at a time.
fn step_back(view: &mut View) {
    if view.selection().is_some() {
        view.select(None);
    } else if view.search.take().is_none() && view.centre.is_some() {
        view.centre_on(None);
    }
}

fn totals(overview: &Overview) -> Html {
    let hint = match (overview.metric.is_some(), overview.has_coverage) {
        (true, false) => Some("Add coverage to see which hot code is untested"),
        (false, true) => Some("Add a profile to see which untested code is hot"),
        _ => None,
    };
    html! {
        <section class="totals" tabindex="0" aria-label="Totals">
            if let Some((figure, words)) = &overview.headline {
                <p class="headline"><b>{figure}</b>{" "}<span>{words}</span></p>
            }
            {figure_list(&overview.figures)}
            if let Some(hint) = hint {
                <button type="button" class="hint" onclick={open_chooser}>{hint}</button>
            }
            if overview.joining {
                <span class="hint" role="status">{"Matching profile and coverage\u{2026}"}</span>
            }
        </section>
    }
}

/// These cannot be dismissed: they last as long as the file that they are about.
fn notices(overview: &Overview) -> Html {
    let mut notices =
        overview.parts.iter().flat_map(|part| part.notices.iter().map(move |notice| (part, notice))).peekable();
    let has_loss = !overview.problems.is_empty() || notices.clone().any(|(_, notice)| notice.partial);
    html! {
        if notices.peek().is_some() || !overview.problems.is_empty() {
            <ul class={classes!("notices", (!has_loss).then_some("calm"))} tabindex="0" aria-label="Notices">
                for problem in &overview.problems {
                    <li>{icon(WARNING)}<span>{problem}</span></li>
                }
                for (part, notice) in notices {
                    <li>
                        {icon(WARNING)}
                        <span><b>{&part.name}{if notice.partial { " is incomplete: " } else { ": " }}</b>{&notice.text}</span>
                    </li>
                }
            </ul>
        }
    }
}
