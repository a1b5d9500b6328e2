//! The drawer about the selection: its names, figures, callers and callees.

use yew::prelude::*;

use super::cells::{badge, copy_button, figure_cell, figure_list, name_cell};
use super::filters::filter_menu;
use super::flame::{FlameGraph, WHOLE};
use super::icons::{CENTRE, CLOSE, icon, icon_button};
use super::pane::{maximise_button, tabs};
use super::session::{Session, use_answer, use_session};
use super::source::SourceView;
use crate::display::{Details, Figure, List, ListItem};
use crate::model::{DetailsKind, Pane, PictureKind, TableKind, Target};
use crate::query::{DetailsOf, FlameKind};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub target: Target,
}

#[component]
pub fn DetailsPane(Props { target }: &Props) -> Html {
    let session = use_session();
    let answer = use_answer(&session, DetailsOf(target.clone()));
    let details = answer.as_deref().and_then(Option::as_ref);
    let centred = target.clone();
    let centre = session.on(move |view, _| {
        view.activate(centred.clone());
        view.pane = view.pane.and(Some(Pane::Picture));
        view.show_picture(PictureKind::Graph);
    });
    let open_blocks = session.on(|view, _| {
        view.show_picture(PictureKind::Blocks);
        view.show_table(TableKind::Blocks);
        view.pane = view.pane.and(Some(Pane::Picture));
    });
    let key = if let Target::Function(key) = target { Some(key) } else { None };
    let kinds = details.map_or(&[][..], |details| &details.kinds);
    // A link to a line means the source.
    let current = session
        .view
        .details
        .or(session.view.line.map(|_| DetailsKind::Source))
        .filter(|kind| kinds.contains(kind))
        .or(kinds.first().copied());
    let tab = |&kind: &DetailsKind| {
        (title(kind), Some(kind) == current, session.on(move |view, _| view.details = Some(kind)))
    };
    html! {
        <section class="pane details" aria-label="Details">
            <div class="toolbar">
                <h2>{details.map_or("Details", |details| &details.title)}</h2>
                <span class="badges">{for details.iter().flat_map(|details| &details.badges).map(badge)}</span>
                if kinds.len() > 1 { {tabs("Details", kinds.iter().map(tab))} }
                if let Some((details, key)) = details.filter(|details| details.profiled).zip(key) {
                    <button type="button" aria-label="Centre graph here" onclick={centre}>{icon(CENTRE)}<span class="wide-only">{"Centre graph here"}</span></button>
                    {filter_menu(&session, key, &details.library)}
                }
                if details.is_some_and(|details| details.has_blocks) {
                    <button type="button" id="open-blocks" onclick={open_blocks}>{"Blocks"}</button>
                }
                if let Target::File(path) = target {
                    <button type="button" onclick={functions_of(&session, path)}>{"List its functions"}</button>
                }
                <span class="spacer"/>
                {maximise_button(&session, Pane::Details)}
                {icon_button(CLOSE, "Close the details", session.on(|view, _| view.select(None)))}
            </div>
            <p class="unseen" role="status">{details.map(announcement)}</p>
            if let Some(details) = details {
                <div class="columns">
                    if let Some((DetailsKind::Flames, key)) = current.zip(key) {
                        <LocalFlame key={format!("above {key}")} kind={FlameKind::CallersOf(key.clone())}/>
                        <LocalFlame key={format!("below {key}")} kind={FlameKind::CalleesOf(key.clone())}/>
                    } else if current == Some(DetailsKind::Source) {
                        <SourceView target={target.clone()}/>
                        if details.profiled {
                            <div class="beside wide-only">{for details.lists.iter().map(|items| list(&session, items))}</div>
                        }
                    } else {
                        {facts(details)}
                        if !details.code.is_empty() { <pre class="code" tabindex="0" role="group" aria-label="Instructions">{&details.code}</pre> }
                        {for details.lists.iter().map(|items| list(&session, items))}
                    }
                </div>
            } else if answer.is_some() {
                <p class="caption empty">{"The selection is not in the loaded files."}</p>
            }
        </section>
    }
}

/// Graphs are pictures to a screen reader, so it is told what their keys have selected.
fn announcement(details: &Details) -> String {
    let badges = details.badges.iter().map(|badge| badge.text.clone());
    let figures = details.figures.iter().map(|Figure { label, cell }| format!("{label} {} {}", cell.text, cell.detail));
    [details.title.clone()].into_iter().chain(badges).chain(figures).collect::<Vec<_>>().join(", ")
}

fn functions_of(session: &Session, path: &str) -> Callback<MouseEvent> {
    let path = path.to_owned();
    session.on(move |view, _| {
        view.show_table(TableKind::Functions);
        (view.folder, view.pane) = (Some(path.clone()), None);
    })
}

fn title(kind: DetailsKind) -> &'static str {
    match kind {
        DetailsKind::Calls => "Overview",
        DetailsKind::Flames => "Flames",
        DetailsKind::Source => "Source",
    }
}

#[derive(Properties, PartialEq)]
struct FlameProps {
    kind: FlameKind,
}

/// A flame graph whose zoom lasts only as long as the selection.
#[component]
fn LocalFlame(FlameProps { kind }: &FlameProps) -> Html {
    let zoom = use_state(|| None);
    let setter = zoom.setter();
    html! { <FlameGraph kind={kind.clone()} zoom={zoom.unwrap_or(WHOLE)} on_zoom={move |zoom| setter.set(zoom)}/> }
}

fn facts(details: &Details) -> Html {
    html! {
        <div class="facts" tabindex="0" role="group" aria-label="Facts">
            {figure_list(&details.figures)}
            <dl class="names">
                for (label, text) in &details.names {
                    <div>
                        <dt>{label}</dt>
                        <dd><code>{text}</code>{copy_button(format!("Copy the {}", label.to_lowercase()), text)}</dd>
                    </div>
                }
            </dl>
        </div>
    }
}

fn list(session: &Session, list: &List) -> Html {
    let item = |item: &ListItem| {
        let target = item.target.clone();
        let onclick = session.on(move |view, _| view.select(target.clone()));
        html! { <li><button type="button" {onclick}>{name_cell(&item.name, &[])}{" "}{figure_cell(&item.figure)}</button></li> }
    };
    html! {
        <div class="list" role="group" aria-label={list.title.clone()}>
            <h3>{&list.title}</h3>
            <ul>{for list.items.iter().map(item)}</ul>
            if !list.note.is_empty() { <p>{&list.note}</p> }
        </div>
    }
}
