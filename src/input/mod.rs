//! Turns the bytes of a file into parts.
//!
//! ```text
//! source -> fingerprint -> gunzip -> UTF-8 -> without a log's decoration -> the format's reader
//!                                 \-> zip or tar -> each file in it, from the start
//! ```
//!
//! A stage that has nothing to do passes large reads straight through, so a plain file is copied once.

mod archive;
mod batch;
mod buffer;
mod detect;
mod error;
mod log;
mod raw;
mod repeats;
mod source;
mod triage;

use std::cell::Cell;
use std::io::{self, Read};

pub use self::batch::Batch;
use self::buffer::Buffer;
pub use self::error::InputError;
use self::error::{Refusal, Severity};
use self::source::Fingerprinted;
pub use self::source::source_text;
pub use self::triage::{Triage, is_worth_entering, triage};
use crate::formats::{self, Format, PartBuilder, ReadError};
use crate::model::{Content, Part, Presentation};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The id of the format to read the file as, whatever it looks like.
    pub format: Option<String>,
    /// Source files in archives and folders are passed over.
    pub reports_only: bool,
    /// What is loaded already. The folder of its project is meant to add the sources, and no more data of those kinds.
    pub loaded: Vec<Content>,
}

/// Reads one file to its end. An error from `source`, such as a cancellation, ends the reading at once.
pub fn read(name: &str, mut source: impl Read, options: &Options) -> Result<Vec<Part>, InputError> {
    open(name, &mut source, options).map(|opened| opened.parts)
}

#[derive(Default)]
pub struct Opened {
    pub parts: Vec<Part>,
    /// The title and view, if the file is a bundle.
    pub presentation: Option<Presentation>,
    /// For a folder or an archive, the names of the files that the reports come from.
    pub files: Vec<String>,
    /// For a single report.
    format: Option<&'static Format>,
}

/// Like [`read`], for callers that also want to know how a bundle was saved.
pub fn open(name: &str, source: &mut dyn Read, options: &Options) -> Result<Opened, InputError> {
    let mut batch = Batch::new(options);
    match read_file(name, source, &mut batch, true) {
        Ok(Some(opened)) => Ok(opened),
        Ok(None) => batch.open(name),
        Err(refusal) => Err(*refusal.error),
    }
}

/// `None` for an archive, whose files go into the batch. A file that is not `alone` is one of the batch's own.
fn read_file(
    name: &str,
    source: &mut dyn Read,
    batch: &mut Batch,
    alone: bool,
) -> Result<Option<Opened>, Refusal<Box<InputError>>> {
    let mut source = Fingerprinted::new(source);
    let mut reading = Reading::default();
    let gzip_cut_short = Cell::new(false);
    let outcome = reading.run(name, &mut source, batch, alone, &gzip_cut_short);
    let Reading { format, lines_before, mut parts, is_archive } = reading;
    let refuse = |Refusal { severity, error }| {
        // Of a site's pages only some hold data.
        let severity = if format.is_some_and(repeats::is_rendering) { Severity::Related } else { severity };
        Refusal { severity, error: Box::new(InputError::new(name, format, error, lines_before)) }
    };
    let outcome = match outcome {
        Ok(()) if !is_archive => Ok(()),
        _ if gzip_cut_short.get() => Err(refuse(ReadError::new("the gzip data is cut short").into())),
        outcome => outcome.map_err(refuse),
    };
    if is_archive {
        outcome.unwrap_or_else(|refusal| batch.refuse(refusal));
        return Ok(None);
    }
    outcome?;
    if gzip_cut_short.get() {
        parts.note_partial("The gzip data is cut short, so the end of the file is missing.");
    }
    let presentation = parts.presentation.take();
    let parts = parts.finish(name, format.map_or("", |format| format.label), source.fingerprint(), lines_before);
    Ok(Some(Opened { parts, presentation, files: Vec::new(), format }))
}

/// What is known so far, which an error reports too.
#[derive(Default)]
struct Reading {
    format: Option<&'static Format>,
    /// The lines of program output that were passed over.
    lines_before: u64,
    parts: PartBuilder,
    is_archive: bool,
}

impl Reading {
    fn run(
        &mut self,
        name: &str,
        source: &mut dyn Read,
        batch: &mut Batch,
        alone: bool,
        gzip_cut_short: &Cell<bool>,
    ) -> Result<(), Refusal<ReadError>> {
        let chosen = batch.options.format.as_deref().map(format_by_id).transpose()?;
        let unpacked = batch.unpacked.clone();
        let mut bytes = source::unpack(Buffer::new(source), gzip_cut_short, &unpacked)?;
        if let Some(walk) = archive::walk_for(bytes.head()?) {
            self.is_archive = true;
            return Ok(batch.add_archive(name, walk, &mut bytes)?);
        }
        let mut found = detect::find_report(source::decoded(bytes), chosen, alone)?;
        (self.format, self.lines_before) = (Some(found.format), found.lines_before);
        (found.format.read)(&mut found.input, &mut self.parts)?;
        // The fingerprint and gzip's checksum cover what the reader left.
        io::copy(&mut found.input, &mut io::sink())?;
        Ok(self.parts.check()?)
    }
}

fn format_by_id(id: &str) -> Result<&'static Format, ReadError> {
    formats::ALL.iter().find(|format| format.id == id).ok_or_else(|| {
        let ids: Vec<&str> = formats::ALL.iter().map(|format| format.id).collect();
        ReadError::new(format!("`{id}` is not one of the formats {}", ids.join(", ")))
            .remedy("Name one of them, or none to have it detected.")
    })
}
