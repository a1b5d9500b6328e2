//! The ways in which files arrive: dropped, chosen or pasted.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::{Blob, ClipboardEvent, DataTransfer, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::dom::{is_typing, use_listener};
use super::session::use_session;
use crate::worker::protocol::{Bytes, Upload};

const CHOOSER: &str = "chooser";

pub fn open_chooser(_: MouseEvent) {
    if let Some(chooser) = gloo::utils::document().get_element_by_id(CHOOSER) {
        wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(chooser).click();
    }
}

pub fn upload_of_bytes(name: &str, bytes: &[u8]) -> Upload {
    upload_of(name, &Uint8Array::from(bytes))
}

pub fn upload_of(name: &str, content: &JsValue) -> Upload {
    let blob = Blob::new_with_str_sequence(&Array::of1(content)).expect("text or bytes make a blob");
    Upload { name: name.to_owned(), bytes: Bytes(blob) }
}

fn uploads_of_files(files: Option<FileList>) -> Vec<Upload> {
    let files = files.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)));
    files.map(|file| Upload { name: file.name(), bytes: Bytes(file.into()) }).collect()
}

/// The files of a drop or a paste, or else its text.
fn uploads_of_transfer(transfer: Option<DataTransfer>, text_name: &str) -> Vec<Upload> {
    let Some(transfer) = transfer else { return Vec::new() };
    let mut uploads = uploads_of_files(transfer.files());
    if uploads.is_empty() {
        let text = transfer.get_data("text/plain").ok().filter(|text| !text.trim().is_empty());
        uploads.extend(text.map(|text| upload_of(text_name, &text.into())));
    }
    uploads
}

/// Makes the whole window a target, and holds the hidden file input.
#[component]
pub fn Intake() -> Html {
    let client = use_session().client;
    // Entering a child fires before leaving its parent, so the drag has left the window when this returns to zero.
    let depth = use_mut_ref(|| 0);
    let hovering = use_state_eq(|| false);
    let track = |change: Option<i32>| {
        let (depth, hovering) = (depth.clone(), hovering.setter());
        move |event: &DragEvent| {
            event.prevent_default();
            depth.replace_with(|depth| change.map_or(0, |change| (*depth + change).max(0)));
            hovering.set(*depth.borrow() > 0);
        }
    };
    let (entered, left, dropped) = (track(Some(1)), track(Some(-1)), track(None));
    use_listener(None, "dragenter", Callback::from(move |event| entered(&event)));
    use_listener(None, "dragleave", Callback::from(move |event| left(&event)));
    use_listener(None, "dragover", Callback::from(|event: DragEvent| event.prevent_default()));
    // Text dragged out of the page itself is not a report.
    use_listener(None, "dragstart", Callback::from(|event: DragEvent| event.prevent_default()));
    let load = Callback::from(move |uploads: Vec<Upload>| client.load(uploads));
    let on_drop = load.reform(move |event: DragEvent| {
        dropped(&event);
        uploads_of_transfer(event.data_transfer(), "dropped text")
    });
    use_listener(None, "drop", on_drop);
    let on_paste = load.reform(|event: ClipboardEvent| {
        uploads_of_transfer(event.clipboard_data().filter(|_| !is_typing(&event)), "pasted text")
    });
    use_listener(None, "paste", on_paste);
    let onchange = load.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let uploads = uploads_of_files(input.files());
        // Choosing the same file again must fire again.
        input.set_value("");
        uploads
    });
    html! {
        <>
            <input id={CHOOSER} type="file" multiple=true hidden=true aria-label="Files to open" {onchange}/>
            if *hovering {
                <div class="drop-veil"><p>{"Drop to add these files"}</p></div>
            }
        </>
    }
}
