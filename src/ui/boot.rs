//! What `static/boot.js` has set up.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Worker};

#[wasm_bindgen(js_namespace = hotcov)]
extern "C" {
    #[wasm_bindgen(js_name = spawnWorker)]
    pub fn spawn_worker() -> Worker;

    /// This page's own HTML, without data.
    pub fn template() -> String;

    /// In a bundle, the element that holds the data.
    #[wasm_bindgen(js_name = embeddedData)]
    pub fn embedded_data() -> Option<Element>;

    /// Only the hosted page's policy allows requests.
    #[wasm_bindgen(js_name = mayFetch)]
    pub fn may_fetch() -> bool;
}

/// A bundle's title.
pub fn title() -> Option<String> {
    embedded_data()?.get_attribute("data-title").filter(|title| !title.is_empty())
}

/// The view with which a bundle was saved, as a link's fragment.
pub fn saved_view() -> Option<String> {
    embedded_data()?.get_attribute("data-view")
}
