//! The treemap of size against coverage.

use yew::prelude::*;

use super::dom::use_size;
use super::pane::breadcrumbs;
use super::session::{use_answer, use_session};
use crate::layout::Rect;
use crate::query::{Tile, TreemapSpec};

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
    let tile = |tile: &Tile| {
        let (target, Rect { x, y, width, height }) = (tile.target.clone(), tile.area);
        let is_selected = target.is_some() && target == selection;
        let class = classes!(
            "tile",
            tile.rate.tone.class(),
            tile.is_divided.then_some("divided"),
            tile.is_faded.then_some("faded"),
            is_selected.then_some("selected")
        );
        html! {
            <div {class} style={format!("left:{x:.1}px;top:{y:.1}px;width:{width:.1}px;height:{height:.1}px;--rate:{:.2}", tile.rate.bar.unwrap_or(0.0))}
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
            <div ref={node} class="treemap" role="img" aria-label="Treemap of coverage. The tree of files holds the same figures.">
                {for treemap.tiles.iter().map(tile)}
            </div>
            <div class="footer">
                {&treemap.caption}
                <ul class="legend" aria-label="Legend">{key("low", "low")}{key("medium", "medium")}{key("high", "high coverage")}</ul>
            </div>
        </>
    }
}
