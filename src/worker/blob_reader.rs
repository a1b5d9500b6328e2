//! A browser file as a plain reader.

use std::io::{self, Read};

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Each read is a round trip to the browser's process, so callers should ask for megabytes.
pub struct BlobReader<'a> {
    blob: &'a Blob,
    /// A double holds every offset exactly, beyond 4 GB too.
    offset: f64,
    on_progress: &'a dyn Fn(f64),
}

impl<'a> BlobReader<'a> {
    pub fn new(blob: &'a Blob, on_progress: &'a dyn Fn(f64)) -> Self {
        Self { blob, offset: 0.0, on_progress }
    }
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = self.blob.size().min(self.offset + buffer.len() as f64);
        if end <= self.offset {
            return Ok(0);
        }
        let slice = self.blob.slice_with_f64_and_f64(self.offset, end).map_err(unreadable)?;
        let bytes = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&slice)).map_err(unreadable)?;
        let bytes = Uint8Array::new(&bytes);
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.offset += length as f64;
        (self.on_progress)(self.offset);
        Ok(length)
    }
}

fn unreadable(error: JsValue) -> io::Error {
    let reason = String::from(error.unchecked_into::<js_sys::Error>().name());
    io::Error::other(format!("the browser could not read it ({reason}); if it has changed or moved, drop it again"))
}
