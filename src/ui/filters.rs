//! The filters: the bar of steps in force, the form that adds one, and the menu for the selected function.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::icons::{CLOSE, FILTER, icon, icon_button};
use super::menu::Menu;
use super::session::{Loaded, Session, use_session};
use crate::display::numbers::amount;
use crate::model::{Filter, FilterKind, View};

fn explanation(kind: FilterKind) -> &'static str {
    match kind {
        FilterKind::Focus => "keep only samples that pass through it",
        FilterKind::Ignore => "drop samples that pass through it",
        FilterKind::Hide => "merge it into its callers",
        FilterKind::Recursion => "one frame for all its recursive calls",
        FilterKind::MyCode => "merge libraries into the project code that calls them",
        FilterKind::Library => "one frame for each call into it",
    }
}

fn add(view: &mut View, kind: FilterKind, pattern: &str) {
    view.rescope(|view| view.filter.push(Filter { kind, pattern }.to_string()));
}

#[component]
pub fn FilterBar(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let step = |title: &str, subject: &str, remove: Rc<dyn Fn(&mut View)>| {
        html! {
            <li class="chip">
                <span class="format">{title}</span>{" "}<span class="file">{subject}</span>
                {icon_button(CLOSE, format!("Remove: {title} {subject}"), session.on(move |view, _| view.rescope(&*remove)))}
            </li>
        }
    };
    let scope = session.view.scope();
    let thread = scope.thread.map(|thread| step("Thread", &thread, Rc::new(|view| view.thread = None)));
    let range = scope.range.map(|(from, to)| {
        step("Time", &format!("{}\u{2013}{} ms", amount(from), amount(to)), Rc::new(|view| view.range = None))
    });
    let filters = overview.filters.iter().enumerate().map(|(at, (title, subject))| {
        step(title, subject, Rc::new(move |view| _ = (at < view.filter.len()).then(|| view.filter.remove(at))))
    });
    let steps: Vec<Html> = thread.into_iter().chain(range).chain(filters).collect();
    html! { if !steps.is_empty() { <ul class="steps" aria-label="Filters">{for steps}</ul> } }
}

#[component]
pub fn FilterForm() -> Html {
    let session = use_session();
    let (choice, field) = (use_node_ref(), use_node_ref());
    let (chosen, typed) = (choice.clone(), field.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some((choice, field)) = chosen.cast::<HtmlSelectElement>().zip(typed.cast::<HtmlInputElement>()) else {
            return;
        };
        let (kind, pattern) = (FilterKind::ALL[choice.selected_index().max(0) as usize], field.value());
        if !pattern.is_empty() || matches!(kind, FilterKind::Recursion | FilterKind::MyCode) {
            field.set_value("");
            session.edit(move |view| add(view, kind, &pattern));
        }
    };
    html! {
        <Menu id="filter" label={html! { <>{icon(FILTER)}<span class="wide-only">{"Filter"}</span></> }} name="Add a filter">
            <form {onsubmit}>
                <select ref={choice} aria-label="Kind of filter">
                    for (at, kind) in FilterKind::ALL.into_iter().enumerate() {
                        <option selected={at == 0}>{kind.title()}{": "}{explanation(kind)}</option>
                    }
                </select>
                <input ref={field} type="text" aria-label="Pattern" placeholder="Name, file or module, or /regular expression/" spellcheck="false"/>
                <button type="submit" class="primary">{"Add"}</button>
            </form>
        </Menu>
    }
}

/// `key` is the function's name in links.
pub fn filter_menu(session: &Session, key: &str, library: &str) -> Html {
    let choice = |kind: FilterKind| {
        let subject = if kind == FilterKind::Library { library } else { key };
        let pattern = format!("={subject}");
        let onclick = session.on(move |view, _| add(view, kind, &pattern));
        let named = if kind == FilterKind::Library { format!(" {library}") } else { String::new() };
        html! {
            if !subject.is_empty() {
                <button type="button" class="choice" {onclick}><b>{kind.title()}{named}</b>{" "}<span>{explanation(kind)}</span></button>
            }
        }
    };
    html! {
        <Menu id="filter-function" label={html! { <>{icon(FILTER)}<span class="wide-only">{"Filter"}</span></> }} name="Filter by this function">
            {for FilterKind::ALL.into_iter().filter(|&kind| kind != FilterKind::MyCode).map(choice)}
        </Menu>
    }
}

pub fn my_code_switch(session: &Session) -> Html {
    let is_step = |filter: &String| Filter::parse(filter).is_some_and(|filter| filter.kind == FilterKind::MyCode);
    let is_on = session.view.filter.iter().any(is_step);
    let onchange = session.on(move |view, _| match is_on {
        true => view.rescope(|view| view.filter.retain(|filter| !is_step(filter))),
        false => add(view, FilterKind::MyCode, ""),
    });
    html! { <label title={explanation(FilterKind::MyCode)}><input type="checkbox" id="my-code" checked={is_on} {onchange}/>{"My code"}</label> }
}
