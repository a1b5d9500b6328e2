//! The ways in which files arrive: dropped, chosen or pasted.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ClipboardEvent, DataTransfer, File, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::client::Client;
use super::dom::{is_typing, use_listener};
use super::folders;
use super::session::use_session;
use crate::input::{Triage, triage};
use crate::worker::protocol::Upload;

pub fn open_chooser(_: MouseEvent) {
    click("chooser");
}

pub fn open_folder_chooser(_: MouseEvent) {
    click("folder-chooser");
}

fn click(id: &str) {
    gloo::utils::document()
        .get_element_by_id(id)
        .map(JsCast::unchecked_into::<HtmlElement>)
        .inspect(|input| input.click());
}

pub fn upload_of_bytes(name: &str, bytes: &[u8]) -> Upload {
    upload_of(name, &Uint8Array::from(bytes))
}

pub fn upload_of(name: &str, content: &JsValue) -> Upload {
    let blob = Blob::new_with_str_sequence(&Array::of1(content)).expect("text or bytes make a blob");
    Upload::file(name, blob)
}

/// A report is read on its own, so that it is refused if it is bad. Sources, and the files of a folder, go together.
fn uploads_of_files(files: Vec<File>) -> Vec<Upload> {
    let (mut uploads, mut sources, mut folder) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        match path.filter(|path| !path.is_empty()) {
            Some(path) => folder.push((path, file)),
            None if triage(&file.name()) == Triage::Source => sources.push((file.name(), file)),
            None => uploads.push(Upload::file(file.name(), file.into())),
        }
    }
    let name = folder.first().and_then(|(path, _)| path.split('/').next()).unwrap_or_default().to_owned();
    let groups = [(name, folder), ("sources".to_owned(), sources)].into_iter().filter(|group| !group.1.is_empty());
    uploads.extend(groups.map(|(name, files)| folders::upload(name, files)));
    uploads
}

fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at))).collect()
}

/// Loads the files and folders of a drop or a paste, or else its text.
fn load_transfer(client: &Client, transfer: Option<DataTransfer>, text_name: &str) {
    let Some(transfer) = transfer else { return };
    let items = transfer.items();
    let dropped: Vec<folders::Dropped> =
        (0..items.length()).filter_map(|at| folders::Dropped::new(&items.get(at)?)).collect();
    let mut files = files_of(transfer.files());
    files.retain(|file| dropped.iter().all(|folder| folder.name != file.name()));
    let mut uploads = uploads_of_files(files);
    if !dropped.is_empty() {
        return wasm_bindgen_futures::spawn_local(folders::load(client.clone(), dropped, uploads));
    }
    if uploads.is_empty() {
        let text = transfer.get_data("text/plain").ok().filter(|text| !text.trim().is_empty());
        uploads.extend(text.map(|text| upload_of(text_name, &text.into())));
    }
    client.load(uploads);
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
    let (dropping, pasting) = (client.clone(), client.clone());
    let on_drop = move |event: DragEvent| {
        dropped(&event);
        load_transfer(&dropping, event.data_transfer(), "dropped text");
    };
    use_listener(None, "drop", on_drop.into());
    let on_paste = move |event: ClipboardEvent| {
        load_transfer(&pasting, event.clipboard_data().filter(|_| !is_typing(&event)), "pasted text")
    };
    use_listener(None, "paste", on_paste.into());
    let onchange = Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        client.load(uploads_of_files(files_of(input.files())));
        // Choosing the same file again must fire again.
        input.set_value("");
    });
    html! {
        <>
            <input id="chooser" type="file" multiple=true hidden=true aria-label="Files to open" onchange={&onchange}/>
            <input id="folder-chooser" type="file" webkitdirectory=true hidden=true aria-label="Folder to open" {onchange}/>
            if *hovering {
                <div class="drop-veil"><p>{"Drop to add these files"}</p></div>
            }
        </>
    }
}
