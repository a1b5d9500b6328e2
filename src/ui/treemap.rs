//! The treemap of size against coverage.

use std::rc::Rc;

use yew::prelude::*;

use super::dom::{has_modifier, use_size};
use super::pane::breadcrumbs;
use super::session::{Session, use_answer, use_session};
use crate::layout::Rect;
use crate::model::View;
use crate::query::{Tile, Treemap, TreemapSpec};

/// A smaller tile has no room for its name.
const LEAST_LABELLED: (f32, f32) = (40.0, 17.0);

#[component]
pub fn TreemapView() -> Html {
    let session = use_session();
    let node = use_node_ref();
    let (width, height) = use_size(&node);
    let spec = TreemapSpec { folder: session.view.folder.clone(), search: session.view.search.clone(), width, height };
    let treemap = use_answer(&session, spec).unwrap_or_default();
    let selection = session.view.selection();
    let cursor = use_state_eq(|| None::<usize>);
    let onkeydown = on_key(&session, &treemap, &cursor);
    let tile = |(at, tile): (usize, &Tile)| {
        let (target, Rect { x, y, width, height }) = (tile.target.clone(), tile.area);
        let is_selected = target.is_some() && target == selection;
        let class = classes!(
            "tile",
            tile.rate.tone.class(),
            tile.is_divided.then_some("divided"),
            tile.is_faded.then_some("faded"),
            is_selected.then_some("selected"),
            (*cursor == Some(at)).then_some("cursor")
        );
        html! {
            <div {class} id={format!("tile-{at}")} role="option" aria-selected={is_selected.to_string()}
                style={format!("left:{x:.1}px;top:{y:.1}px;width:{width:.1}px;height:{height:.1}px;--rate:{:.2}", tile.rate.bar.unwrap_or(0.0))}
                title={format!("{}\n{} ({})", tile.name, tile.rate.text, tile.rate.detail)} onclick={session.on(move |view, _| view.select(target.clone()))}>
                if width >= LEAST_LABELLED.0 && height >= LEAST_LABELLED.1 {
                    <b>{&tile.name}</b>{" "}<span>{&tile.rate.text}</span>
                }
            </div>
        }
    };
    let key = |class: &'static str, text: &'static str| html! { <li><span class={classes!("tile", "key", class)}/>{text}</li> };
    html! {
        <>
            {breadcrumbs(&session, &treemap.trail)}
            <div ref={node} class="treemap" role="listbox" tabindex="0" aria-label="Treemap of coverage" {onkeydown}
                aria-activedescendant={cursor.filter(|&at| at < treemap.tiles.len()).map(|at| format!("tile-{at}"))}>
                {for treemap.tiles.iter().enumerate().map(tile)}
            </div>
            <div class="footer">
                {&treemap.caption}
                <ul class="legend" aria-label="Legend">{key("low", "low")}{key("medium", "medium")}{key("high", "high coverage")}</ul>
            </div>
        </>
    }
}

/// The arrows go through the tiles from the largest, and Enter does what a click does.
fn on_key(session: &Session, treemap: &Rc<Treemap>, cursor: &UseStateHandle<Option<usize>>) -> Callback<KeyboardEvent> {
    let (session, treemap, cursor) = (session.clone(), treemap.clone(), cursor.clone());
    Callback::from(move |event: KeyboardEvent| {
        let last = treemap.tiles.len().saturating_sub(1);
        let step = |by: isize| cursor.set(Some(cursor.map_or(0, |at| at.saturating_add_signed(by).min(last))));
        match (event.key().as_str(), cursor.and_then(|at| treemap.tiles.get(at))) {
            _ if has_modifier(&event) => return,
            ("ArrowRight" | "ArrowDown", _) => step(1),
            ("ArrowLeft" | "ArrowUp", _) => step(-1),
            ("Enter" | " ", Some(Tile { target, .. })) => session.on(View::select).emit(target.clone()),
            _ => return,
        }
        event.prevent_default();
    })
}
