//! pprof's protobuf: <https://github.com/google/pprof/blob/main/proto/profile.proto>.
//!
//! Fields come in any order, so everything is gathered first and resolved afterwards.

mod messages;
mod resolve;
mod wire;

use std::io::BufRead;
use std::ops::Range;

use prost::Message;
use rustc_hash::FxHashMap;

use self::messages::{Function, Label, Location, Mapping, Sample, ValueType, field};
use self::wire::{Front, Value};
use super::limits::{check_depth, checked_name};
use super::tools::paths::Paths;
use super::tools::peek_head;
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::name_text;

pub const FORMAT: Format = Format { id: "pprof", label: "pprof", sniff, read };

/// The starts of the formats that pprof read before it had its own. The binary ones are the words 0 and 3.
const LEGACY_STARTS: &[&[u8]] = &[
    b"\0\0\0\0\0\0\0\0\x03\0\0\0\0\0\0\0",
    b"\0\0\0\0\x03\0\0\0\0\0\0\0",
    b"heap profile: ",
    b"goroutine profile: total ",
    b"--- contention",
    b"--- mutex:",
];

fn is_legacy(head: &[u8]) -> bool {
    LEGACY_STARTS.iter().any(|start| head.starts_with(start))
}

/// There is no magic number, so every whole field of the head must fit.
fn sniff(head: &[u8]) -> Confidence {
    if is_legacy(head) {
        return Confidence::Certain;
    }
    let (mut document, mut rest, mut fields) = (Document::default(), head, 0);
    loop {
        match wire::front(rest) {
            Front::Field(number @ 1..=field::LAST, value, length) => {
                if document.gather(number, value).is_err_and(|error| error == wire::malformed()) {
                    return Confidence::No;
                }
                (rest, fields) = (&rest[length..], fields + 1);
            }
            // A few bytes of text can pass for fields, but text has none of the lowest control characters.
            Front::Short(_) => return Confidence::likely_if(fields >= 3 && head.iter().any(|&byte| byte < 7)),
            _ => return Confidence::No,
        }
    }
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    if is_legacy(peek_head(input)?) {
        return Err(ReadError::new("the file is in one of the old formats of gperftools and Go, which hold addresses")
            .remedy("Convert it with `go tool pprof -proto PROGRAM FILE > profile.pb.gz`."));
    }
    let mut document = Document::default();
    wire::for_each_field(input, &mut |number, value| document.gather(number, value))?;
    resolve::profile(document, part).map(|profile| part.add(profile))
}

#[derive(Default)]
struct Document {
    /// The string table, end to end. It has the values of all labels, which must not enter the profile.
    text: String,
    texts: Vec<Range<usize>>,
    sample_types: Vec<ValueType>,
    mappings: Vec<Mapping>,
    locations: Vec<Location>,
    functions: Vec<Function>,
    /// The fields that are one number.
    numbers: FxHashMap<u64, u64>,
    paths: Paths,
    /// Each sample's row in `paths`, and its number of labels.
    samples: Vec<(u32, u32)>,
    /// Those of all samples, one after another.
    values: Vec<i64>,
    labels: Vec<Label>,
    /// Every sample is decoded into this one, which keeps its memory.
    scratch: Sample,
}

fn decode<T: Message + Default>(bytes: &[u8]) -> Result<T, ReadError> {
    T::decode(bytes).map_err(|_| wire::malformed())
}

fn uneven_values() -> ReadError {
    ReadError::new("a sample does not have one value for each sample type")
}

impl Document {
    fn gather(&mut self, number: u64, value: Value<'_>) -> Result<(), ReadError> {
        match (number, value) {
            (field::SAMPLE, Value::Bytes(bytes)) => self.gather_sample(bytes)?,
            (field::SAMPLE_TYPE, Value::Bytes(bytes)) => self.sample_types.push(decode(bytes)?),
            (field::MAPPING, Value::Bytes(bytes)) => self.mappings.push(decode(bytes)?),
            (field::LOCATION, Value::Bytes(bytes)) => self.locations.push(decode(bytes)?),
            (field::FUNCTION, Value::Bytes(bytes)) => self.functions.push(decode(bytes)?),
            (field::STRING, Value::Bytes(bytes)) if bytes.is_empty() || !self.texts.is_empty() => {
                let start = self.text.len();
                self.text.push_str(&name_text(checked_name(bytes)?));
                self.texts.push(start..self.text.len());
            }
            (field::PERIOD_TYPE, Value::Bytes(_)) | (field::COMMENT, _) => {}
            (field::DROP_FRAMES..=field::LAST, Value::Number(value)) => _ = self.numbers.insert(number, value),
            (0..=field::LAST, _) => return Err(wire::malformed()),
            _ => {}
        }
        Ok(())
    }

    fn gather_sample(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let sample = &mut self.scratch;
        sample.clear();
        sample.merge(bytes).map_err(|_| wire::malformed())?;
        check_depth(sample.locations.len())?;
        if sample.values.iter().all(|&value| value == 0) {
            return Ok(());
        }
        if self.values.len() as u64 != self.samples.len() as u64 * sample.values.len() as u64 {
            return Err(uneven_values());
        }
        self.samples.push((self.paths.intern(&sample.locations), sample.labels.len() as u32));
        self.values.extend_from_slice(&sample.values);
        self.labels.append(&mut sample.labels);
        Ok(())
    }
}
