//! What a bundle holds: parts, each compressed by itself, and how to present them.
//!
//! New fields and new kinds of content take new tags and leave [`VERSION`] alone: an earlier release passes over such
//! fields, and says that it left out such parts. The version rises only if an earlier release would show wrong figures.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use prost::Message;
use prost::bytes::Bytes;

use super::{Damaged, decode_known, require};
use crate::model::{Part, Presentation};

pub const VERSION: u32 = 1;

/// What all parts of a report unpack to.
const MAX_UNPACKED_BYTES: usize = 1 << 30;
/// Higher levels take much longer and save little.
const DEFLATE_LEVEL: u32 = 2;

#[derive(Message)]
struct StoredReport {
    #[prost(uint32, tag = "1")]
    version: u32,
    #[prost(string, optional, tag = "2")]
    title: Option<String>,
    #[prost(string, tag = "3")]
    view: String,
    #[prost(message, repeated, tag = "4")]
    parts: Vec<PackedPart>,
}

#[derive(Message)]
struct PackedPart {
    #[prost(uint64, tag = "1")]
    unpacked_bytes: u64,
    #[prost(bytes = "bytes", tag = "2")]
    zlib: Bytes,
}

pub struct Report {
    pub parts: Vec<Part>,
    pub presentation: Presentation,
    /// How many more parts there are, of kinds that only a later release knows.
    pub unknown_parts: usize,
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// How many of the bytes each part takes.
    pub part_sizes: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The report's version.
    Newer(u32),
    Damaged(Damaged),
}

impl From<Damaged> for Refusal {
    fn from(damage: Damaged) -> Self {
        Self::Damaged(damage)
    }
}

/// Fails for a report that [`decode`] would refuse for its size.
pub fn encode(parts: &[Part], presentation: &Presentation) -> Result<Encoded, String> {
    let parts: Vec<PackedPart> = parts.iter().map(pack).collect();
    if !is_within_limit(&parts) {
        let limit = MAX_UNPACKED_BYTES >> 30;
        return Err(format!(
            "The data is larger than a bundle's limit of {limit} GiB. Leave out the sources or a file."
        ));
    }
    let part_sizes = parts.iter().map(|part| part.zlib.len()).collect();
    let Presentation { title, view } = presentation.clone();
    Ok(Encoded { bytes: StoredReport { version: VERSION, title, view, parts }.encode_to_vec(), part_sizes })
}

fn pack(part: &Part) -> PackedPart {
    let bytes = super::encode(part);
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL));
    let zlib = encoder.write_all(&bytes).and_then(|()| encoder.finish()).expect("memory takes every write");
    PackedPart { unpacked_bytes: bytes.len() as u64, zlib: zlib.into() }
}

fn is_within_limit(parts: &[PackedPart]) -> bool {
    parts.iter().fold(0_u64, |sum, part| sum.saturating_add(part.unpacked_bytes)) <= MAX_UNPACKED_BYTES as u64
}

pub fn decode(bytes: Vec<u8>) -> Result<Report, Refusal> {
    let StoredReport { version, title, view, parts: packed } =
        StoredReport::decode(Bytes::from(bytes)).map_err(Damaged::from)?;
    if version > VERSION {
        return Err(Refusal::Newer(version));
    }
    require(version > 0, "no version")?;
    require(is_within_limit(&packed), "it claims to unpack to more than a bundle can hold")?;
    let mut report = Report { parts: Vec::new(), presentation: Presentation { title, view }, unknown_parts: 0 };
    for part in packed {
        match decode_known(unpack(&part)?.into())? {
            Some(part) => report.parts.push(part),
            None => report.unknown_parts += 1,
        }
    }
    Ok(report)
}

fn unpack(part: &PackedPart) -> Result<Vec<u8>, Damaged> {
    /// No deflate stream grows by more, so a false size cannot claim much memory.
    const MAX_RATIO: usize = 1032;
    let mut bytes = Vec::with_capacity((part.unpacked_bytes as usize).min(part.zlib.len().saturating_mul(MAX_RATIO)));
    // Asking for one byte more reaches the checksum, and shows a stream that is too long.
    let mut stream = ZlibDecoder::new(&part.zlib[..]).take(part.unpacked_bytes + 1);
    stream.read_to_end(&mut bytes).map_err(|error| Damaged(error.to_string()))?;
    require(bytes.len() as u64 == part.unpacked_bytes, "the size of a part")?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Sources;

    fn decode_edited(edit: impl Fn(&mut StoredReport)) -> Result<Report, Refusal> {
        let parts = vec![pack(&Sources::default().into_part())];
        let mut stored = StoredReport { version: VERSION, parts, ..StoredReport::default() };
        edit(&mut stored);
        decode(stored.encode_to_vec())
    }

    #[test]
    fn newer_versions_and_false_sizes_are_refused() {
        assert_eq!(decode_edited(|_| {}).unwrap().parts.len(), 1);
        assert_eq!(decode_edited(|stored| stored.version += 1).err(), Some(Refusal::Newer(VERSION + 1)));
        for size in [0, 3, 1 << 29, u64::MAX] {
            assert!(decode_edited(|stored| stored.parts[0].unpacked_bytes = size).is_err(), "{size}");
        }
    }

    #[test]
    fn a_part_of_a_later_kind_is_counted_and_the_rest_is_read() {
        // An empty message under tag 15.
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&[15 << 3 | 2, 0]).unwrap();
        let zlib = encoder.finish().unwrap();
        let report =
            decode_edited(|stored| stored.parts.push(PackedPart { unpacked_bytes: 2, zlib: zlib.clone().into() }));
        assert_eq!(report.map(|report| (report.parts.len(), report.unknown_parts)), Ok((1, 1)));
    }
}
