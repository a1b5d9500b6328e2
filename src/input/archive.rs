//! Hands the files of a zip or tar archive to a batch. Nothing is ever written to disk.
//!
//! Tar is streamed. Zip is read whole, because only the directory at its end says for certain which entries count and
//! how long they are.

use std::cell::Cell;
use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use crate::formats::ReadError;
use crate::model::name_text;

const MAX_ZIP_BYTES: u64 = 1 << 30;
/// The long name and the attributes of one tar entry, which the library holds in memory.
const MAX_TAR_HEADER_BYTES: u64 = 4 << 20;

/// Gets each regular file's path, size and content. An error ends the walk.
pub type Visitor<'a> = dyn FnMut(&str, u64, &mut dyn Read) -> Result<(), ReadError> + 'a;
pub type Walk = fn(&mut dyn Read, &mut Visitor) -> Result<(), ReadError>;

/// The way through the archive that starts with `head`, if one does.
pub fn walk_for(head: &[u8]) -> Option<Walk> {
    match (head, head.get(257..265)) {
        ([b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..], _) => Some(walk_zip),
        (_, Some(b"ustar\x0000" | b"ustar  \0")) => Some(walk_tar),
        _ => None,
    }
}

fn damaged(kind: &str) -> ReadError {
    ReadError::new(format!("the {kind} archive is cut short or damaged")).remedy("Download or pack it again.")
}

fn walk_zip(source: &mut dyn Read, visit: &mut Visitor) -> Result<(), ReadError> {
    let mut bytes = Vec::new();
    if source.take(MAX_ZIP_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_ZIP_BYTES {
        let cause = format!("the zip archive is larger than the limit of {} GiB", MAX_ZIP_BYTES >> 30);
        return Err(ReadError::new(cause).remedy("Unpack it, and open the folder."));
    }
    let archive = ZipArchive::from_slice(&bytes[..]).map_err(|_| damaged("zip"))?;
    for record in archive.entries() {
        let record = record.map_err(|_| damaged("zip"))?;
        if !record.is_dir() && !record.mode().is_symlink() {
            let mut content = zip_content(&archive, &record).unwrap_or_else(|cause| Box::new(Unreadable(cause)));
            let path = record.file_path();
            visit(&name_text(path.as_ref()), record.uncompressed_size_hint(), &mut content)?;
        }
    }
    Ok(())
}

fn zip_content<'a>(
    archive: &'a ZipSliceArchive<&[u8]>,
    record: &ZipFileHeaderRecord,
) -> Result<Box<dyn Read + 'a>, &'static str> {
    let entry = archive.get_entry(record.wayfinder()).map_err(|_| "its place in the archive is damaged")?;
    let content: Box<dyn Read> = match record.compression_method() {
        _ if record.flags().is_encrypted() => return Err("it is encrypted, so the archive must be unpacked first"),
        CompressionMethod::STORE => Box::new(entry.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        _ => return Err("it is compressed with another method than deflate, so the archive must be unpacked first"),
    };
    // One byte beyond the stated size is enough to fail the check.
    Ok(Box::new(entry.verifying_reader(content.take(record.uncompressed_size_hint().saturating_add(1)))))
}

/// Fails only if the entry is wanted.
struct Unreadable(&'static str);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other(self.0))
    }
}

fn walk_tar(source: &mut dyn Read, visit: &mut Visitor) -> Result<(), ReadError> {
    let ration = Cell::new(MAX_TAR_HEADER_BYTES);
    let mut archive = tar::Archive::new(Rationed { source, ration: &ration });
    for entry in archive.entries()? {
        let mut entry = entry.map_err(|_| damaged("tar"))?;
        ration.set(u64::MAX);
        if entry.header().entry_type().is_file() {
            let path = name_text(&entry.path_bytes()).into_owned();
            visit(&path, entry.size(), &mut entry)?;
        }
        // The library passes over what is left of the entry on its way to the next header.
        ration.set(entry.size().saturating_add(MAX_TAR_HEADER_BYTES) - (u64::MAX - ration.get()));
    }
    // This reaches gzip's checksum.
    io::copy(archive.into_inner().source, &mut io::sink())?;
    Ok(())
}

/// Like [`Read::take`], with a limit that can be renewed while the reader is lent out.
struct Rationed<'a> {
    source: &'a mut dyn Read,
    ration: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.source.read(into)?;
        self.ration.set(self.ration.get().checked_sub(amount as u64).ok_or(io::ErrorKind::InvalidData)?);
        Ok(amount)
    }
}
