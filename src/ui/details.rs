//! The drawer about the selection: its names, figures, callers and callees.

use yew::prelude::*;

use super::cells::{copy_button, figure_cell, figure_list, name_cell};
use super::icons::{CENTRE, CLOSE, icon, icon_button};
use super::pane::maximise_button;
use super::session::{Session, use_answer, use_session};
use crate::model::{Pane, Target};
use crate::query::{Details, DetailsOf, List, ListItem};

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
    });
    html! {
        <section class="pane details" aria-label="Details">
            <div class="toolbar">
                <h2>{details.map_or("Details", |details| &details.title)}</h2>
                if details.is_some_and(|details| details.profiled) {
                    <button type="button" onclick={centre}>{icon(CENTRE)}{"Centre graph here"}</button>
                }
                <span class="spacer"/>
                {maximise_button(&session, Pane::Details)}
                {icon_button(CLOSE, "Close the details", session.on(|view, _| view.select(None)))}
            </div>
            if let Some(details) = details {
                <div class="columns">
                    {facts(details)}
                    {for details.lists.iter().map(|items| list(&session, items))}
                </div>
            } else if answer.is_some() {
                <p class="caption empty">{"The selection is not in the loaded files."}</p>
            }
        </section>
    }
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
