//! The stored form of a table of strings.

use prost::Message;
use prost::bytes::Bytes;

use super::{Damaged, require};
use crate::model::{RowId, Strings};

#[derive(Message)]
pub struct Stored {
    /// All texts but the empty first one, end to end, in UTF-8.
    #[prost(bytes = "bytes", tag = "1")]
    text: Bytes,
    /// In bytes.
    #[prost(uint32, repeated, tag = "2")]
    lengths: Vec<u32>,
}

pub fn store(strings: &Strings) -> Option<Stored> {
    let texts = || strings.iter().skip(1);
    Some(Stored { text: texts().collect::<String>().into(), lengths: texts().map(|text| text.len() as u32).collect() })
}

pub fn load(stored: Option<Stored>) -> Result<Strings, Damaged> {
    let stored = stored.unwrap_or_default();
    let mut strings = Strings::default();
    let mut rest = str::from_utf8(&stored.text).map_err(|_| Damaged("a string is not UTF-8".to_owned()))?;
    require(stored.lengths.len() <= rest.len(), "string lengths")?;
    strings.reserve(stored.lengths.len(), rest.len());
    for (at, &length) in stored.lengths.iter().enumerate() {
        let (text, after) =
            rest.split_at_checked(length as usize).ok_or_else(|| Damaged("string lengths".to_owned()))?;
        require(strings.intern(text).index() == at + 1, "a repeated string")?;
        rest = after;
    }
    Ok(strings)
}
