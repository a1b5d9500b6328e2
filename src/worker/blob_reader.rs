//! A browser file as a plain reader.

use std::collections::VecDeque;
use std::io::{self, Read};

use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, ReadableStream, ReadableStreamDefaultReader, ReadableStreamReadResult};

/// A stream delivers a file about three times as fast as synchronous reads do, but a parser cannot wait for it. So
/// this much is streamed into memory first, and freed piece by piece as it is parsed.
const READ_AHEAD_BYTES: f64 = 128e6;
/// Each synchronous read is a round trip to the browser's process, which a piece of this size makes negligible.
const PIECE_BYTES: f64 = 24e6;

/// Calls `visit` with each piece of a stream of bytes.
pub async fn for_each_piece(stream: ReadableStream, mut visit: impl FnMut(Uint8Array)) -> Result<(), JsValue> {
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    loop {
        let step: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        let Ok(piece) = step.get_value().dyn_into() else { return Ok(()) };
        visit(piece);
    }
}

pub struct BlobReader<'a> {
    blob: &'a Blob,
    /// A double holds every offset exactly, beyond 4 GB too.
    offset: f64,
    /// The bytes from `offset` on.
    ahead: VecDeque<Uint8Array>,
    on_progress: &'a dyn Fn(f64),
}

impl<'a> BlobReader<'a> {
    pub fn new(blob: &'a Blob, on_progress: &'a dyn Fn(f64)) -> Self {
        Self { blob, offset: 0.0, ahead: VecDeque::new(), on_progress }
    }

    /// A failure is left for the reads to meet and report.
    pub async fn read_ahead(&mut self) {
        if let Ok(front) = self.blob.slice_with_f64_and_f64(0.0, READ_AHEAD_BYTES) {
            _ = for_each_piece(front.stream(), |piece| self.ahead.push_back(piece)).await;
        }
    }

    fn next_piece(&mut self) -> Result<Uint8Array, JsValue> {
        if let Some(piece) = self.ahead.pop_front() {
            return Ok(piece);
        }
        let slice = self.blob.slice_with_f64_and_f64(self.offset, self.offset + PIECE_BYTES)?;
        Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()))
    }
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.offset >= self.blob.size() {
            return Ok(0);
        }
        let piece = self.next_piece().map_err(unreadable)?;
        let length = piece.length().min(u32::try_from(buffer.len()).unwrap_or(u32::MAX));
        piece.subarray(0, length).copy_to(&mut buffer[..length as usize]);
        if length < piece.length() {
            self.ahead.push_front(piece.subarray(length, piece.length()));
        } else if piece.byte_offset() + length == piece.buffer().byte_length() {
            release(&piece.buffer());
        }
        self.offset += f64::from(length);
        (self.on_progress)(self.offset);
        Ok(length as usize)
    }
}

/// Chromium collects little while a parser runs, and holds on to a buffer that `ArrayBuffer.transfer` has emptied.
/// Moving it into a clone that nothing keeps frees it sooner.
fn release(buffer: &ArrayBuffer) {
    let options = Object::new();
    _ = Reflect::set(&options, &"transfer".into(), &Array::of1(buffer));
    _ = structured_clone(&JsValue::NULL, &options);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = structuredClone, catch)]
    fn structured_clone(value: &JsValue, options: &Object) -> Result<JsValue, JsValue>;
}

fn unreadable(error: JsValue) -> io::Error {
    let reason = String::from(error.unchecked_into::<js_sys::Error>().name());
    io::Error::other(format!("the browser could not read it ({reason}); if it has changed or moved, drop it again"))
}
