//! Light or dark: the system's choice, until the user overrides it.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use yew::prelude::*;

use super::icons::{THEME, icon_button};
use super::session::use_session;
use super::state::Action;

const STORAGE_KEY: &str = "hotcov-theme";

fn name(dark: bool) -> &'static str {
    if dark { "dark" } else { "light" }
}

#[component]
pub fn ThemeSwitch() -> Html {
    let system = use_memo((), |()| window().match_media("(prefers-color-scheme: dark)").ok().flatten());
    // Storage is refused in sandboxed frames and under strict privacy settings.
    let storage = use_memo((), |()| window().local_storage().ok().flatten());
    let chosen = use_state(|| Some((*storage).as_ref()?.get_item(STORAGE_KEY).ok()?? == name(true)));
    let redraw = use_force_update();
    use_memo((), |()| {
        (*system).as_ref().map(|query| EventListener::new(query, "change", move |_| redraw.force_update()))
    });

    let system_is_dark = (*system).as_ref().is_some_and(|query| query.matches());
    let dark = chosen.unwrap_or(system_is_dark);
    let dispatch = use_session().dispatch;
    use_effect_with(dark, move |&dark| {
        _ = document_element().set_attribute("data-theme", name(dark));
        dispatch.dispatch(Action::Theme { dark });
    });
    let toggle = Callback::from(move |_| {
        let choice = Some(!dark).filter(|&choice| choice != system_is_dark);
        chosen.set(choice);
        _ = (*storage).as_ref().map(|storage| match choice {
            Some(dark) => storage.set_item(STORAGE_KEY, name(dark)),
            None => storage.remove_item(STORAGE_KEY),
        });
    });
    icon_button(THEME, format!("Switch to the {} theme", name(!dark)), toggle)
}
