//! The controls that all panes share.

use yew::prelude::*;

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
    html! {
        <div class="tabs" role="tablist" aria-label={label}>
            for (title, is_current, onclick) in tabs {
                <button type="button" role="tab" aria-selected={is_current.to_string()} {onclick}>{title}</button>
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
