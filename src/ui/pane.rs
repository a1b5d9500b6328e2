//! The controls that all panes share.

use web_sys::Element;
use yew::prelude::*;

use super::dom::{focus, has_modifier};
use super::icons::{MAXIMISE, RESTORE, icon_button};
use super::session::Session;
use crate::model::{Pane, Target};

pub fn maximise_button(session: &Session, pane: Pane) -> Html {
    let (path, label, next) = match session.view.pane {
        Some(_) => (RESTORE, "Show all panes", None),
        None => (MAXIMISE, "Maximise this pane", Some(pane)),
    };
    html! { <span class="wide-only">{icon_button(path, label, session.on(move |view, _| view.pane = next))}</span> }
}

/// Buttons of which one is pressed. Each is a label, whether it is the current one, and what it does.
pub fn tabs(label: &'static str, tabs: impl IntoIterator<Item = (&'static str, bool, Callback<MouseEvent>)>) -> Html {
    // Tab passes over the whole list, and the arrows move within it.
    let onkeydown = |event: KeyboardEvent| {
        let tab: Element = event.target_unchecked_into();
        let Some(list) = tab.parent_element() else { return };
        let next = match event.key().as_str() {
            "ArrowLeft" => tab.previous_element_sibling().or(list.last_element_child()),
            "ArrowRight" => tab.next_element_sibling().or(list.first_element_child()),
            _ => None,
        };
        focus(next.filter(|_| !has_modifier(&event))).inspect(|tab| tab.click());
    };
    html! {
        <div class="tabs" role="tablist" aria-label={label} {onkeydown}>
            for (title, is_current, onclick) in tabs {
                <button type="button" role="tab" aria-selected={is_current.to_string()} tabindex={if is_current { "0" } else { "-1" }} {onclick}>{title}</button>
            }
        </div>
    }
}

/// Each crumb is a name and a folder's path. A lone one leads nowhere, so it is not shown.
pub fn breadcrumbs(session: &Session, trail: &[(String, String)]) -> Html {
    let crumb = |(name, path): &(String, String)| {
        let path = path.clone();
        html! { <button type="button" onclick={session.on(move |view, _| view.select(Some(Target::Folder(path.clone()))))}>{name}</button> }
    };
    html! { if trail.len() > 1 { <nav class="trail" aria-label="Folder">{for trail.iter().map(crumb)}</nav> } }
}
