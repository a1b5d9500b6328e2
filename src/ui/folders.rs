//! Lists the files of dropped folders.

use js_sys::{Array, Function, IteratorNext, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DataTransferItem, File, FileSystemDirectoryEntry, FileSystemDirectoryHandle, FileSystemEntry, FileSystemFileEntry,
    FileSystemFileHandle, FileSystemHandle,
};

use super::client::{Client, Event, Progress};
use crate::input::{Triage, is_worth_entering, triage};
use crate::model::Order;
use crate::worker::protocol::{Bytes, Payload, Upload};

/// Each file has its path from the folder's parent.
pub fn upload(name: String, mut files: Vec<(String, File)>) -> Upload {
    files.retain(|(path, _)| triage(path) != Triage::Skip);
    files.order_by(|a, b| a.0.cmp(&b.0));
    Upload {
        name,
        format: None,
        payload: Payload::Folder(files.into_iter().map(|(path, file)| (path, Bytes(file.into()))).collect()),
    }
}

/// A dropped folder, or something in one.
enum Node {
    Entry(FileSystemEntry),
    /// Chromium refuses to list entries for a page that was opened from disk. It alone offers handles in their place.
    Handle(FileSystemHandle),
}

pub struct Dropped {
    pub name: String,
    entry: FileSystemEntry,
    handle: Option<Promise>,
}

impl Dropped {
    /// `None` unless the item is a folder. An item can be asked only while its event lasts.
    pub fn new(item: &DataTransferItem) -> Option<Self> {
        let entry = item.webkit_get_as_entry().ok()?.filter(FileSystemEntry::is_directory)?;
        let handle = || Reflect::get(item, &"getAsFileSystemHandle".into())?.dyn_into::<Function>()?.call0(item);
        let is_on_disk = gloo::utils::window().location().protocol().is_ok_and(|protocol| protocol == "file:");
        let handle = is_on_disk.then(handle).and_then(Result::ok).map(JsCast::unchecked_into);
        Some(Self { name: entry.name(), entry, handle })
    }

    async fn root(self) -> Result<Node, JsValue> {
        let Some(handle) = self.handle else { return Ok(Node::Entry(self.entry)) };
        Ok(Node::Handle(JsFuture::from(handle).await?.dyn_into()?))
    }
}

impl Node {
    fn name(&self) -> String {
        match self {
            Self::Entry(entry) => entry.name(),
            Self::Handle(handle) => handle.name(),
        }
    }

    fn is_folder(&self) -> bool {
        match self {
            Self::Entry(entry) => entry.is_directory(),
            Self::Handle(handle) => handle.has_type::<FileSystemDirectoryHandle>(),
        }
    }

    fn file(&self) -> JsFuture {
        match self {
            Self::Entry(entry) => {
                let entry: &FileSystemFileEntry = entry.unchecked_ref();
                promised(|resolve, reject| entry.file_with_callback_and_callback(resolve, reject))
            }
            Self::Handle(handle) => {
                handle.unchecked_ref::<FileSystemFileHandle>().get_file().unchecked_into::<Promise>().into()
            }
        }
    }

    async fn children(&self) -> Result<Vec<Self>, JsValue> {
        let mut children = Vec::new();
        match self {
            Self::Entry(entry) => {
                let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
                let next =
                    || promised(|resolve, reject| _ = reader.read_entries_with_callback_and_callback(resolve, reject));
                // Each call gives some of the entries, and the last one none.
                while let Some(entries) = Some(next().await?.unchecked_into::<Array>()).filter(|some| some.length() > 0)
                {
                    children.extend(entries.iter().map(|entry| Self::Entry(entry.unchecked_into())));
                }
            }
            Self::Handle(handle) => {
                let handles = handle.unchecked_ref::<FileSystemDirectoryHandle>().values();
                loop {
                    let step: IteratorNext =
                        JsFuture::from(handles.next()?.unchecked_into::<Promise>()).await?.unchecked_into();
                    if step.done() {
                        break;
                    }
                    children.push(Self::Handle(step.value().unchecked_into()));
                }
            }
        }
        Ok(children)
    }
}

/// `uploads` came in the same drop.
pub async fn load(client: Client, folders: Vec<Dropped>, mut uploads: Vec<Upload>) {
    let cancellation = client.cancellation();
    for folder in folders {
        let name = folder.name.clone();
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

async fn list(root: Dropped, is_cancelled: impl Fn() -> bool) -> Result<Vec<(String, File)>, JsValue> {
    let (mut folders, mut files) = (vec![(root.name.clone(), root.root().await?)], Vec::new());
    while let Some((path, folder)) = folders.pop().filter(|_| !is_cancelled()) {
        for child in folder.children().await? {
            let path = format!("{path}/{}", child.name());
            if child.is_folder() {
                folders.extend(is_worth_entering(&path).then_some((path, child)));
            } else if triage(&path) != Triage::Skip {
                files.push((path, child.file()));
            }
        }
    }
    let mut listed = Vec::with_capacity(files.len());
    for (path, file) in files {
        listed.push((path, file.await?.unchecked_into()));
    }
    Ok(listed)
}
