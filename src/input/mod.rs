//! Turns the bytes of a file into parts.
//!
//! ```text
//! source -> fingerprint -> gunzip -> UTF-8 -> without a log's decoration -> the format's reader
//! ```
//!
//! A stage that has nothing to do passes large reads straight through, so a plain file is copied once.

mod buffer;
mod detect;
mod error;
mod log;
mod source;

use std::cell::Cell;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::buffer::Buffer;
pub use self::error::InputError;
use self::source::Fingerprinted;
use crate::formats::{self, Format, PartBuilder, ReadError};
use crate::model::{Part, Presentation};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The id of the format to read the file as, whatever it looks like.
    pub format: Option<String>,
}

/// Reads one file to its end. An error from `source`, such as a cancellation, ends the reading at once.
pub fn read(name: &str, mut source: impl Read, options: &Options) -> Result<Vec<Part>, InputError> {
    open(name, &mut source, options).map(|opened| opened.parts)
}

pub struct Opened {
    pub parts: Vec<Part>,
    /// The title and view, if the file is a bundle.
    pub presentation: Option<Presentation>,
}

/// Like [`read`], for callers that also want to know how a bundle was saved.
pub fn open(name: &str, source: &mut dyn Read, options: &Options) -> Result<Opened, InputError> {
    let mut source = Fingerprinted::new(source);
    let mut reading = Reading::default();
    let gzip_cut_short = Cell::new(false);
    let outcome = reading.run(&mut source, options, &gzip_cut_short);
    match outcome {
        Ok(format) => {
            if gzip_cut_short.get() {
                reading.parts.note_partial("The gzip data is cut short, so the end of the file is missing.");
            }
            let presentation = reading.parts.presentation.take();
            let parts = reading.parts.finish(name, format.label, source.fingerprint(), reading.lines_before);
            Ok(Opened { parts, presentation })
        }
        Err(error) => {
            let error = if gzip_cut_short.get() { ReadError::new("the gzip data is cut short") } else { error };
            Err(InputError::new(name, reading.format, error, reading.lines_before))
        }
    }
}

/// What is known so far, which an error reports too.
#[derive(Default)]
struct Reading {
    format: Option<&'static Format>,
    /// The lines of program output that were passed over.
    lines_before: u64,
    parts: PartBuilder,
}

impl Reading {
    fn run(
        &mut self,
        source: &mut dyn Read,
        options: &Options,
        gzip_cut_short: &Cell<bool>,
    ) -> Result<&'static Format, ReadError> {
        let chosen = options.format.as_deref().map(format_by_id).transpose()?;
        let bytes = source::unpack(Buffer::new(source), gzip_cut_short)?;
        let text = Buffer::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes));
        let mut found = detect::find_report(text, chosen)?;
        (self.format, self.lines_before) = (Some(found.format), found.lines_before);
        (found.format.read)(&mut found.input, &mut self.parts)?;
        // The fingerprint and gzip's checksum cover what the reader left.
        io::copy(&mut found.input, &mut io::sink())?;
        if self.parts.is_empty() { Err(ReadError::new("the file holds no data")) } else { Ok(found.format) }
    }
}

fn format_by_id(id: &str) -> Result<&'static Format, ReadError> {
    formats::ALL.iter().find(|format| format.id == id).ok_or_else(|| {
        let ids: Vec<&str> = formats::ALL.iter().map(|format| format.id).collect();
        ReadError::new(format!("`{id}` is not one of the formats {}", ids.join(", ")))
            .remedy("Name one of them, or none to have it detected.")
    })
}
