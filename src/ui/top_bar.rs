//! The bar along the top: files, metric, search and theme.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::boot;
use super::chips::Chips;
use super::dom::{input_value, select_value, use_shortcut};
use super::filters::FilterForm;
use super::icons::{SEARCH, icon, logo};
use super::keys::KeyHelp;
use super::session::use_session;
use super::share::Share;
use super::theme::ThemeSwitch;
use crate::model::TableKind;
use crate::query::{Overview, TableSpec, TableWindow};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Option<Rc<Overview>>,
}

#[component]
pub fn TopBar(Props { overview }: &Props) -> Html {
    let session = use_session();
    let choose_metric = session.on(|view, event: Event| view.rescope(|view| view.metric = Some(select_value(&event))));
    let choose_thread = session.on(|view, event: Event| {
        view.rescope(|view| view.thread = Some(select_value(&event)).filter(|label| !label.is_empty()))
    });
    html! {
        <header class="top-bar">
            <span class="brand">{logo()}<span>{boot::title().unwrap_or_else(|| "hotcov".to_owned())}</span></span>
            if let Some(overview) = overview {
                <Chips overview={overview.clone()}/>
                if overview.metrics.len() > 1 {
                    <select aria-label="Metric" onchange={choose_metric}>
                        for metric in &overview.metrics {
                            <option value={metric.clone()} selected={overview.metric.as_ref() == Some(metric)}>{metric}</option>
                        }
                    </select>
                }
                if !overview.threads.is_empty() {
                    <select aria-label="Thread" onchange={choose_thread}>
                        <option value="" selected={session.view.thread.is_none()}>{"All threads"}</option>
                        for (label, share) in &overview.threads {
                            <option value={label.clone()} selected={session.view.thread.as_ref() == Some(label)}>{format!("{label} \u{b7} {share}")}</option>
                        }
                    </select>
                }
                <Search/>
                if overview.metric.is_some() { <FilterForm/> }
                <Share overview={overview.clone()}/>
            }
            <KeyHelp/>
            <ThemeSwitch/>
        </header>
    }
}

/// Filters the table and marks the graph. Enter goes to the first match, even if the graph has pruned it.
#[component]
fn Search() -> Html {
    let session = use_session();
    let field = use_node_ref();
    let input = field.clone();
    use_shortcut(move |key| {
        let input = input.cast::<HtmlInputElement>().filter(|_| key == "/")?;
        input.select();
        input.focus().ok()
    });
    let oninput =
        session.on(|view, event: InputEvent| view.search = Some(input_value(&event)).filter(|text| !text.is_empty()));
    let value = session.view.search.clone().unwrap_or_default();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && session.view.search.is_some() {
            let first = TableWindow { count: 1, ..TableSpec::new(TableKind::Functions, &session.view).whole() };
            let activate = session.on(|view, target| view.activate(target));
            session.client.ask(session.view.scope(), &first, move |table| {
                table
                    .into_iter()
                    .flat_map(|table| table.rows)
                    .filter_map(|row| row.target)
                    .for_each(|target| activate.emit(target));
            });
        }
    };
    html! {
        <label class="search" title="Plain text, or /regular expression/. Enter goes to the first match.">
            {icon(SEARCH)}
            <input ref={field} type="search" placeholder="Search functions and files" aria-label="Search" spellcheck="false"
                autocomplete="off" {value} {oninput} {onkeydown}/>
            <kbd aria-hidden="true">{"/"}</kbd>
        </label>
    }
}
