//! Parts as protobuf messages.
//!
//! Stored bytes outlive the release that wrote them, so a field's number never changes its meaning. They also come
//! back as untrusted input, so decoding checks every invariant on which the model's users rely.

mod coverage;
mod flow;
mod patch;
mod profile;
pub mod report;
mod sources;
mod strings;

use std::fmt;

use prost::bytes::Bytes;
use prost::{Message, Oneof};

use crate::model::{Content, Notice, Part, Role};

/// Says which stored table is inconsistent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damaged(pub String);

impl fmt::Display for Damaged {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the stored data is damaged ({})", self.0)
    }
}

impl From<prost::DecodeError> for Damaged {
    fn from(error: prost::DecodeError) -> Self {
        Self(error.to_string())
    }
}

fn require(holds: bool, what: &str) -> Result<(), Damaged> {
    if holds { Ok(()) } else { Err(Damaged(what.to_owned())) }
}

/// Checks that every id is a row of a table with `rows` rows.
fn require_ids(ids: &[u32], rows: usize, what: &str) -> Result<(), Damaged> {
    require(ids.iter().all(|&id| (id as usize) < rows), what)
}

/// Checks that each of a table's further columns has `rows` rows.
fn require_lengths(rows: usize, lengths: &[usize], what: &str) -> Result<(), Damaged> {
    require(lengths.iter().all(|&length| length == rows), what)
}

fn column<Row, Cell>(rows: &[Row], cell: impl Fn(&Row) -> Cell) -> Vec<Cell> {
    rows.iter().map(cell).collect()
}

/// Rising numbers as their differences, which are short and compress well. Any numbers survive the round trip.
fn deltas(numbers: impl Iterator<Item = u32>) -> Vec<i32> {
    numbers.scan(0, |last, number| Some(number.wrapping_sub(std::mem::replace(last, number)) as i32)).collect()
}

fn undo_deltas(deltas: &[i32]) -> Vec<u32> {
    let mut last = 0_u32;
    let next = |&delta: &i32| {
        last = last.wrapping_add_signed(delta);
        last
    };
    deltas.iter().map(next).collect()
}

#[derive(Message)]
struct StoredPart {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(string, tag = "2")]
    format: String,
    #[prost(bool, tag = "3")]
    baseline: bool,
    #[prost(fixed64, tag = "4")]
    fingerprint: u64,
    #[prost(message, repeated, tag = "5")]
    notices: Vec<StoredNotice>,
    #[prost(oneof = "StoredContent", tags = "6, 7, 9, 10, 11")]
    content: Option<StoredContent>,
    #[prost(bool, tag = "8")]
    trimmed: bool,
}

#[derive(Message)]
struct StoredNotice {
    #[prost(string, tag = "1")]
    text: String,
    #[prost(bool, tag = "2")]
    partial: bool,
}

#[derive(Oneof)]
enum StoredContent {
    #[prost(message, boxed, tag = "6")]
    Profile(Box<profile::Stored>),
    #[prost(message, tag = "7")]
    Coverage(coverage::Stored),
    #[prost(message, tag = "9")]
    Sources(sources::Stored),
    #[prost(message, tag = "10")]
    Patch(patch::Stored),
    #[prost(message, tag = "11")]
    Flow(flow::Stored),
}

pub fn encode(part: &Part) -> Vec<u8> {
    let content = match &part.content {
        Content::Profile(profile) => StoredContent::Profile(Box::new(profile::store(profile))),
        Content::Coverage(coverage) => StoredContent::Coverage(coverage::store(coverage)),
        Content::Flow(module) => StoredContent::Flow(flow::store(module)),
        Content::Patch(patch) => StoredContent::Patch(patch::store(patch)),
        Content::Sources(sources) => StoredContent::Sources(sources::store(sources)),
    };
    let stored = StoredPart {
        name: part.name.clone(),
        format: part.format.clone(),
        baseline: part.role == Role::Baseline,
        fingerprint: part.fingerprint,
        notices: column(&part.notices, |notice| StoredNotice { text: notice.text.clone(), partial: notice.partial }),
        trimmed: part.trimmed,
        content: Some(content),
    };
    stored.encode_to_vec()
}

pub fn decode(bytes: &[u8]) -> Result<Part, Damaged> {
    decode_known(Bytes::copy_from_slice(bytes))?.ok_or_else(|| Damaged("a part without content".to_owned()))
}

/// `None` for a kind of content that this release does not know. Large fields are views of `bytes`, not copies.
fn decode_known(bytes: Bytes) -> Result<Option<Part>, Damaged> {
    let stored = StoredPart::decode(bytes)?;
    let Some(content) = stored.content else { return Ok(None) };
    let content = match content {
        StoredContent::Profile(profile) => profile::load(*profile)?.into(),
        StoredContent::Coverage(coverage) => coverage::load(coverage)?.into(),
        StoredContent::Flow(module) => flow::load(module)?.into(),
        StoredContent::Patch(patch) => patch::load(patch)?.into(),
        StoredContent::Sources(sources) => Content::Sources(sources::load(sources).into()),
    };
    Ok(Some(Part {
        name: stored.name,
        format: stored.format,
        role: if stored.baseline { Role::Baseline } else { Role::Current },
        fingerprint: stored.fingerprint,
        notices: stored
            .notices
            .into_iter()
            .map(|notice| Notice { text: notice.text, partial: notice.partial })
            .collect(),
        trimmed: stored.trimmed,
        content,
    }))
}
