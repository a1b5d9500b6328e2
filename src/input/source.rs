//! The stages that see a file's raw bytes.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use xxhash_rust::xxh3::Xxh3Default;

use super::buffer::Buffer;
use crate::formats::ReadError;
use crate::formats::limits::{MAX_GZIP_LAYERS, MAX_UNPACKED_BYTES};

/// SQLite's one file has 9 MiB.
const MAX_SOURCE_BYTES: u64 = 16 << 20;

pub struct Fingerprinted<'a> {
    source: &'a mut dyn Read,
    hasher: Xxh3Default,
}

impl<'a> Fingerprinted<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self { source, hasher: Xxh3Default::new() }
    }

    pub fn fingerprint(&self) -> u64 {
        self.hasher.digest()
    }
}

impl Read for Fingerprinted<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.source.read(into)?;
        self.hasher.update(&into[..amount]);
        Ok(amount)
    }
}

/// Takes off the layers of gzip, if any. A stream that stops early ends there, and sets `cut_short`.
pub fn unpack<'a>(
    mut bytes: Buffer<'a>,
    cut_short: &'a Cell<bool>,
    unpacked: &'a Cell<u64>,
) -> Result<Buffer<'a>, ReadError> {
    for _ in 0..=MAX_GZIP_LAYERS {
        if !bytes.head()?.starts_with(b"\x1f\x8b") {
            return Ok(bytes);
        }
        bytes = Buffer::new(Gunzip { decoder: MultiGzDecoder::new(bytes), unpacked, cut_short });
    }
    Err(ReadError::new(format!("the file is gzipped more than {MAX_GZIP_LAYERS} times")).remedy("Unpack it first."))
}

struct Gunzip<'a> {
    decoder: MultiGzDecoder<Buffer<'a>>,
    unpacked: &'a Cell<u64>,
    cut_short: &'a Cell<bool>,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.decoder.read(into).or_else(|error| match error.kind() {
            ErrorKind::UnexpectedEof => {
                self.cut_short.set(true);
                Ok(0)
            }
            ErrorKind::InvalidInput => Err(io::Error::other(format!("the gzip data is damaged ({error})"))),
            _ => Err(error),
        })?;
        count_unpacked(self.unpacked, amount as u64)?;
        Ok(amount)
    }
}

/// One count serves all layers of a file, so that nesting cannot multiply the limit.
pub fn count_unpacked(unpacked: &Cell<u64>, more: u64) -> io::Result<()> {
    unpacked.set(unpacked.get().saturating_add(more));
    if unpacked.get() > MAX_UNPACKED_BYTES {
        return Err(io::Error::other(format!("it unpacks to more than the limit of {} GiB", MAX_UNPACKED_BYTES >> 30)));
    }
    Ok(())
}

/// UTF-8 without a byte order mark, from that or from UTF-16.
pub fn decoded<'a>(bytes: Buffer<'a>) -> Buffer<'a> {
    Buffer::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

pub fn source_text(source: &mut dyn Read) -> io::Result<Arc<str>> {
    let mut bytes = Vec::new();
    if decoded(Buffer::new(source)).take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_SOURCE_BYTES {
        return Err(io::Error::other(format!("larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20)));
    }
    if bytes.contains(&0) {
        return Err(io::Error::other("not text"));
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}
