//! Lets the user say where the profile's files are in the coverage.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::icons::{CLOSE, icon_button};
use super::session::use_session;

#[component]
pub fn PrefixMap() -> Html {
    let session = use_session();
    let fields = [use_node_ref(), use_node_ref()];
    let (typed, adding) = (fields.clone(), session.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let [from, to] = typed
            .each_ref()
            .map(|field| field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default());
        if from != to {
            adding.edit(move |view| view.map.push(format!("{from}={to}")));
        }
    };
    let rule = |rule: &String| {
        let removed = rule.clone();
        html! {
            <li class="chip">
                <span class="file">{rule.replacen('=', " \u{2192} ", 1)}</span>
                {icon_button(CLOSE, format!("Remove the mapping {rule}"), session.on(move |view, _| view.map.retain(|rule| *rule != removed)))}
            </li>
        }
    };
    html! {
        <>
            <form class="toolbar prefix-map" {onsubmit}>
                <input ref={&fields[0]} type="text" aria-label="Prefix in the profile" placeholder="Prefix in the profile" spellcheck="false"/>
                {"\u{2192}"}
                <input ref={&fields[1]} type="text" aria-label="Prefix in the coverage" placeholder="Prefix in the coverage" spellcheck="false"/>
                <button type="submit">{"Map"}</button>
            </form>
            if !session.view.map.is_empty() {
                <ul class="steps" aria-label="Mapped prefixes">{for session.view.map.iter().map(rule)}</ul>
            }
        </>
    }
}
