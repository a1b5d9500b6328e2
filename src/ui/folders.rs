//! Lists the files of dropped folders.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::client::{Client, Event, Progress};
use crate::input::{Triage, is_worth_entering, triage};
use crate::model::Order;
use crate::worker::protocol::{Bytes, Payload, Upload};

/// Each file has its path from the folder's parent.
pub fn upload(name: String, mut files: Vec<(String, File)>) -> Upload {
    files.retain(|(path, file)| triage(path, file.size() as u64) != Triage::Skip);
    files.order_by(|a, b| a.0.cmp(&b.0));
    Upload {
        name,
        format: None,
        payload: Payload::Folder(files.into_iter().map(|(path, file)| (path, Bytes(file.into()))).collect()),
    }
}

/// `uploads` came in the same drop.
pub async fn load(client: Client, folders: Vec<FileSystemEntry>, mut uploads: Vec<Upload>) {
    let cancellation = client.cancellation();
    for folder in folders {
        let name = folder.name();
        client.report(Event::Progress(Progress { name: name.clone(), read: 0.0, size: 0.0, files_waiting: 0 }));
        match list(folder, || cancellation.aborted()).await {
            _ if cancellation.aborted() => return,
            Ok(files) => uploads.push(upload(name, files)),
            Err(_) => client.report(Event::Error(format!(
                "Cannot read the folder {name}: the browser refused to list it. Choose it with \u{201c}Open a folder\u{201d}, or drop a zip of it."
            ))),
        }
    }
    if uploads.is_empty() { client.report(Event::Loaded { refused: true }) } else { client.load(uploads) }
}

/// This interface is older than promises, and takes a function for each outcome.
fn promised(start: impl Fn(&Function, &Function)) -> JsFuture {
    Promise::new(&mut |resolve, reject| start(&resolve, &reject)).into()
}

async fn list(root: FileSystemEntry, is_cancelled: impl Fn() -> bool) -> Result<Vec<(String, File)>, JsValue> {
    let (mut folders, mut files) = (vec![root], Vec::new());
    while let Some(folder) = folders.pop().filter(|_| !is_cancelled()) {
        let reader = folder.unchecked_into::<FileSystemDirectoryEntry>().create_reader();
        // Each call gives some of the entries, and the last one none.
        loop {
            let entries =
                promised(|resolve, reject| _ = reader.read_entries_with_callback_and_callback(resolve, reject));
            let entries: Array = entries.await?.unchecked_into();
            if entries.length() == 0 {
                break;
            }
            for entry in entries.iter().map(JsCast::unchecked_into::<FileSystemEntry>) {
                let path = entry.full_path().trim_start_matches('/').to_owned();
                if entry.is_directory() {
                    folders.extend(is_worth_entering(&entry.name()).then_some(entry));
                } else if triage(&path, 1) != Triage::Skip {
                    let entry: FileSystemFileEntry = entry.unchecked_into();
                    files.push((
                        path,
                        promised(|resolve, reject| entry.file_with_callback_and_callback(resolve, reject)),
                    ));
                }
            }
        }
    }
    let mut listed = Vec::with_capacity(files.len());
    for (path, file) in files {
        listed.push((path, file.await?.unchecked_into()));
    }
    Ok(listed)
}
