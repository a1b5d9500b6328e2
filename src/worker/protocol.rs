//! The messages between the page and its worker.

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use crate::model::{Role, Scope, View};
use crate::query::{Advance, ExportFormat, PartId, ShareOptions};

/// Passes through a message untouched: a question or an answer that is already encoded.
#[derive(Clone, Serialize, Deserialize)]
pub struct Encoded(#[serde(with = "serde_wasm_bindgen::preserve")] pub JsValue);

/// Only the handle crosses, not the bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "serde_wasm_bindgen::preserve")] pub Blob);

/// Something to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub payload: Payload,
    /// The id of the format to read a file as, whatever it looks like.
    pub format: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Payload {
    File(Bytes),
    /// The files of a folder by path. Those that are neither reports nor sources are passed over.
    Folder(Vec<(String, Bytes)>),
}

impl Upload {
    pub fn file(name: impl Into<String>, blob: Blob) -> Self {
        Self { name: name.into(), payload: Payload::File(Bytes(blob)), format: None }
    }

    /// In bytes.
    pub fn size(&self) -> f64 {
        match &self.payload {
            Payload::File(bytes) => bytes.0.size(),
            Payload::Folder(files) => files.iter().map(|(_, bytes)| bytes.0.size()).sum(),
        }
    }
}

/// A loaded part, from which a new worker can start.
#[derive(Clone, Serialize, Deserialize)]
pub struct Backup {
    pub id: PartId,
    pub role: Role,
    pub bytes: Bytes,
}

/// Each gets exactly one reply, after any number of [`Message::Progress`] and [`Message::Backups`].
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    Ask {
        kind: String,
        scope: Scope,
        question: Encoded,
    },
    /// The answer is a `Result<(BundleContents, Bytes), String>`.
    Bundle {
        template: String,
        view: Box<View>,
        options: ShareOptions,
    },
    /// The answer is a `Result<(Bytes, Vec<String>), String>`, with notes for the user.
    Export {
        format: ExportFormat,
        view: Box<View>,
    },
    Load(Upload),
    Restore(Vec<Backup>),
    Remove(PartId),
    SetRole(PartId, Role),
    /// Do a slice of background work.
    Idle,
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// How many bytes of the current upload have been read.
    Progress(f64),
    /// All loaded parts.
    Backups(Vec<Backup>),
    /// The worker is about to die.
    Panic(String),
    Reply(Reply),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Answer(Encoded),
    /// The new parts that are the file itself, rather than something in it.
    Loaded(Vec<PartId>),
    AlreadyLoaded,
    Refused(String),
    Restored,
    Edited,
    Idled(Advance),
}

/// Hit counts may exceed what a JavaScript number holds exactly, which the default encoding treats as an error.
pub fn encode(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).expect("messages consist of plain data")
}

pub fn decode<T: serde::de::DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).expect("page and worker are one program")
}
