//! Keeps the view in the address, so that it can be linked to and Back undoes a step.

use std::rc::Rc;

use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::boot;
use super::dom::use_listener;
use super::state::{Action, Origins, State};
use crate::model::View;

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

fn parse(fragment: &str) -> (View, Origins) {
    (View::from_fragment(fragment), serde_html_form::from_str(fragment).unwrap_or_default())
}

/// A link into a bundle overrides the view that was saved in it.
pub fn opening_state() -> State {
    let (view, origins) =
        parse(&Some(fragment()).filter(|text| !text.is_empty()).or_else(boot::saved_view).unwrap_or_default());
    State { view: Rc::new(view), origins, ..State::default() }
}

#[hook]
pub fn use_history(state: &UseReducerHandle<State>) {
    // The view that the current entry of the history holds.
    let recorded = use_mut_ref(|| state.view.clone());
    let (dispatch, arrived) = (state.dispatcher(), recorded.clone());
    let on_navigate = move |_: Event| {
        let (view, origins) = parse(&fragment());
        arrived.replace(Rc::new(view.clone()));
        dispatch.dispatch(Action::Navigate(Box::new(view), origins));
    };
    use_listener(None, "popstate", on_navigate.into());
    use_effect_with((state.view.clone(), state.origins.clone()), move |(view, origins)| {
        let pieces = [serde_html_form::to_string(origins).unwrap_or_default(), view.to_fragment()];
        let wanted = pieces.into_iter().filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("&");
        let address = format!("#{wanted}");
        // A sandboxed frame refuses both calls. The page then works without links.
        if view.is_step_from(&recorded.replace(view.clone())) {
            _ = history().push_state_with_url(&JsValue::NULL, "", Some(&address));
        } else if wanted != fragment() {
            _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&address));
        }
    });
}
