//! The stored form of source files.

use prost::Message;

use crate::model::Sources;

#[derive(Message)]
pub struct Stored {
    #[prost(message, repeated, tag = "1")]
    files: Vec<StoredFile>,
    #[prost(bool, tag = "2")]
    as_reported: bool,
}

#[derive(Message)]
struct StoredFile {
    #[prost(string, tag = "1")]
    path: String,
    #[prost(string, tag = "2")]
    text: String,
}

pub fn store(sources: &Sources) -> Stored {
    let files = sources.files.iter().map(|(path, text)| StoredFile { path: path.clone(), text: (**text).to_owned() });
    Stored { files: files.collect(), as_reported: sources.as_reported }
}

pub fn load(stored: Stored) -> Sources {
    Sources {
        files: stored.files.into_iter().map(|file| (file.path, file.text.into())).collect(),
        as_reported: stored.as_reported,
    }
}
