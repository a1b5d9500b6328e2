//! Line icons on a 16 px grid. Emoji would become boxes where fonts are missing.

use yew::prelude::*;

pub const ADD: &str = "M8 3v10M3 8h10";
pub const BASELINE: &str = "M2 5h11M10.5 2.5L13 5l-2.5 2.5M14 11H3M5.5 8.5L3 11l2.5 2.5";
pub const CENTRE: &str = "M8 1v3M8 12v3M1 8h3M12 8h3M8 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8";
pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
pub const COPY: &str = "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1";
pub const DOWN: &str = "M4 6l4 4 4-4";
pub const FILTER: &str = "M2 3h12L9.5 8.5V13l-3-1.5v-3z";
pub const RIGHT: &str = "M6 4l4 4-4 4";
pub const FIT: &str = "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4";
pub const HELP: &str =
    "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M6.2 6.3a1.8 1.8 0 1 1 2.6 1.6c-.6.3-.8.7-.8 1.3M8 11.4v.1";
pub const LOCK: &str = "M3.5 7h9v7h-9zM5.5 7V4.5a2.5 2.5 0 0 1 5 0V7";
pub const MAXIMISE: &str = "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5l-4 4M2.5 13.5l4-4";
pub const MINUS: &str = "M3 8h10";
pub const OPEN: &str = "M2 4v9h12V5.5H8L6.5 3H2z";
pub const RESTORE: &str = "M13.5 6.5h-4v-4M2.5 9.5h4v4M14 2L9.5 6.5M2 14l4.5-4.5";
pub const SEARCH: &str = "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5L14 14";
pub const SHARE: &str = "M8 10V2M5 4.5L8 1.5l3 3M3 8v6h10V8";
pub const THEME: &str = "M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7";
pub const UP: &str = "M4 10l4-4 4 4";
pub const WARNING: &str = "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path}/></svg> }
}

pub fn icon_button(path: &'static str, label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    let label: AttrValue = label.into();
    html! { <button type="button" class="icon-button" title={&label} aria-label={&label} {onclick}>{icon(path)}</button> }
}

pub fn logo() -> Html {
    html! {
        <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
            <path d="M16 8 8 24M16 8l8 16" stroke="#888" stroke-width="3"/>
            <circle cx="16" cy="8" r="7" fill="#e8590c"/>
            <circle cx="7" cy="25" r="6" fill="#f59f00"/>
            <circle cx="25" cy="25" r="6" fill="#1c7ed6"/>
        </svg>
    }
}
