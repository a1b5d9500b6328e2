//! Lets the user overrule the detection of a file's format.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::client::Client;
use super::dom::select_value;
use crate::formats;
use crate::worker::protocol::Upload;

pub fn format_picker(client: &Client, file: &Upload) -> Html {
    let (client, label, file) = (client.clone(), format!("Read {} as", file.name), file.clone());
    let onchange = move |event: Event| {
        client.load(vec![Upload { format: Some(select_value(&event)), ..file.clone() }]);
        event.target_unchecked_into::<HtmlSelectElement>().set_selected_index(0);
    };
    html! {
        <select aria-label={label} {onchange}>
            <option selected=true disabled=true>{"Read as\u{2026}"}</option>
            for format in formats::ALL {
                <option value={format.id} selected=false>{format.label}</option>
            }
        </select>
    }
}
