//! The text of source files.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Part, Role};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Text by path.
    pub files: BTreeMap<String, Arc<str>>,
    /// The paths are the reports' own, normalised. Otherwise they are relative to some folder, and match by suffix.
    pub as_reported: bool,
}

impl Sources {
    /// The part is known by its content, wherever that was gathered.
    pub fn into_part(self) -> Part {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for (path, text) in &self.files {
            [path.as_bytes(), b"\0", text.as_bytes(), b"\0"].into_iter().for_each(|bytes| hasher.update(bytes));
        }
        Part {
            name: "sources".to_owned(),
            format: "Source files".to_owned(),
            role: Role::Current,
            fingerprint: hasher.digest(),
            notices: Vec::new(),
            trimmed: false,
            content: super::Content::Sources(Arc::new(self)),
        }
    }
}
