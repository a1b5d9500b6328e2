//! The stored form of a diff.

use prost::Message;

use super::{Damaged, require};
use crate::model::{FilePatch, Kept, LineMap, Patch};

#[derive(Message)]
pub struct Stored {
    #[prost(message, repeated, tag = "1")]
    files: Vec<StoredFile>,
}

#[derive(Message)]
struct StoredFile {
    #[prost(string, tag = "1")]
    old: String,
    #[prost(string, tag = "2")]
    new: String,
    /// For each kept stretch: its old line, its new line and its length.
    #[prost(uint32, repeated, tag = "3")]
    kept: Vec<u32>,
}

pub fn store(patch: &Patch) -> Stored {
    let file = |file: &FilePatch| StoredFile {
        old: file.old.clone(),
        new: file.new.clone(),
        kept: file.lines.0.iter().flat_map(|kept| [kept.old, kept.new, kept.length]).collect(),
    };
    Stored { files: patch.files.iter().map(file).collect() }
}

pub fn load(stored: Stored) -> Result<Patch, Damaged> {
    let mut patch = Patch::default();
    for StoredFile { old, new, kept } in stored.files {
        let (rows, rest) = kept.as_chunks();
        require(rest.is_empty(), "the lines of a diff")?;
        let (mut lines, mut ends) = (LineMap::default(), (0, 0));
        for &[old, new, length] in rows {
            let fits = (1..=Kept::rest(old, new).length).contains(&length);
            require(fits && old >= ends.0 && new >= ends.1, "the lines of a diff")?;
            ends = (old + length, new + length);
            lines.0.push(Kept { old, new, length });
        }
        patch.files.push(FilePatch { old, new, lines });
    }
    Ok(patch)
}
