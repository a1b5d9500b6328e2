//! How a worded figure or name looks, in tables and outside them.

use yew::prelude::*;

use super::dom::copy;
use super::icons::{COPY, icon_button};
use crate::display::text::elide;
use crate::display::{Badge, Cell, Figure};

/// The figure with its detail, over its bar.
pub fn figure_cell(cell: &Cell) -> Html {
    html! {
        <span class={classes!("figure", cell.tone.class())}>
            <span class="value">{&cell.text}</span>
            if !cell.detail.is_empty() {
                {" "}<span class="detail">{&cell.detail}</span>
            }
            if let Some(share) = cell.bar {
                <span class="bar"><span style={format!("width:{:.1}%", share.min(1.0) * 100.0)}/></span>
            }
        </span>
    }
}

/// When space runs out the detail goes first, then the front of the name, since names differ at their ends.
pub fn name_cell(cell: &Cell, badges: &[Badge]) -> Html {
    // A wide table has room for the whole signature.
    let extra = (cell.full.len() > cell.text.len()).then(|| elide(&cell.full, 200)).filter(|_| cell.full.contains('('));
    let title = Some(cell.full.clone()).filter(|full| !full.is_empty());
    html! {
        <span class={classes!("name", cell.tone.class())} {title} data-full={extra}>
            <span class="value"><bdi>{&cell.text}</bdi></span>
            {for badges.iter().map(badge)}
            if !cell.detail.is_empty() {
                {" "}<span class="detail">{&cell.detail}</span>
            }
        </span>
    }
}

pub fn figure_list(figures: &[Figure]) -> Html {
    html! {
        <dl class="figures">
            for figure in figures {
                <div><dt>{&figure.label}</dt><dd>{figure_cell(&figure.cell)}</dd></div>
            }
        </dl>
    }
}

pub fn copy_button(label: String, text: &str) -> Html {
    let text = text.to_owned();
    icon_button(COPY, label, Callback::from(move |_| copy(&text)))
}

pub fn badge(badge: &Badge) -> Html {
    html! { <>{" "}<span class={classes!("badge", badge.tone.class())}>{&badge.text}</span></> }
}
