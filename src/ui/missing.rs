//! After a reload, names the files to drop again.
//!
//! Only names are remembered, and only for this tab. The data itself never enters the browser's storage, which all
//! pages of an origin share.

use std::rc::Rc;

use gloo::utils::window;
use yew::prelude::*;

use super::icons::{CLOSE, icon_button};
use crate::display::numbers::counted;
use crate::query::Overview;

const NAMES_SHOWN: usize = 8;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Option<Rc<Overview>>,
    /// Nothing is loading.
    pub settled: bool,
}

#[component]
pub fn MissingFiles(Props { overview, settled }: &Props) -> Html {
    let place = use_memo((), |()| {
        let key = format!("hotcov-files:{}", window().location().pathname().ok()?);
        Some((window().session_storage().ok()??, key))
    });
    let missing = use_mut_ref(|| {
        let stored = (*place).as_ref().and_then(|(storage, key)| storage.get_item(key).ok()?);
        stored.unwrap_or_default().lines().map(str::to_owned).collect::<Vec<_>>()
    });
    let redraw = use_force_update();

    let mut loaded: Vec<String> =
        overview.iter().flat_map(|overview| &overview.parts).map(|part| part.name.clone()).collect();
    loaded.dedup();
    missing.borrow_mut().retain(|name| !loaded.contains(name));
    let names = missing.borrow().clone();
    use_effect_with([names.clone(), loaded].concat(), move |all| {
        _ = (*place).as_ref().map(|(storage, key)| storage.set_item(key, &all.join("\n")));
    });
    let dismiss = Callback::from(move |_| {
        missing.take();
        redraw.force_update();
    });
    let (shown, others) = names.split_at(names.len().min(NAMES_SHOWN));
    html! {
        if *settled && !names.is_empty() {
            <div class="message missing" role="status">
                <p>
                    {"To get back to where you were, drop these again: "}<b>{shown.join(", ")}</b>
                    if !others.is_empty() { {" and "}{counted(others.len(), "other")} }
                </p>
                {icon_button(CLOSE, "Dismiss", dismiss)}
            </div>
        }
    }
}
