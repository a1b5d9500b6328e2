//! Streams the fields of the outermost message, which prost can only decode whole.

use std::io::{BufRead, Read};

use prost::encoding::decode_varint;

use crate::formats::ReadError;
use crate::formats::limits::{MAX_DOCUMENT_BYTES, too_long};

pub enum Value<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

pub enum Front<'a> {
    /// The field's number and value, and how many bytes it takes.
    Field(u64, Value<'a>, usize),
    /// At least so many more bytes are needed.
    Short(u64),
    Malformed,
}

/// The field with which the bytes start.
#[inline]
pub fn front(bytes: &[u8]) -> Front<'_> {
    const LONGEST_VARINT: usize = 10;
    let mut rest = bytes;
    let mut varint = || {
        let may_go_on = rest.len() < LONGEST_VARINT;
        decode_varint(&mut rest).map_err(|_| if may_go_on { Front::Short(1) } else { Front::Malformed })
    };
    let (key, number) = match varint().and_then(|key| Ok((key, varint()?))) {
        Ok(header) => header,
        Err(front) => return front,
    };
    let header = bytes.len() - rest.len();
    match key & 7 {
        0 => Front::Field(key >> 3, Value::Number(number), header),
        2 if number > rest.len() as u64 => Front::Short(number - rest.len() as u64),
        2 => Front::Field(key >> 3, Value::Bytes(&rest[..number as usize]), header + number as usize),
        _ => Front::Malformed,
    }
}

pub fn malformed() -> ReadError {
    ReadError::new("the protobuf data is malformed")
        .remedy("Copy or download the file again, as binary data and not as text.")
}

pub fn for_each_field(
    input: &mut dyn BufRead,
    visit: &mut dyn FnMut(u64, Value<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    // A field that runs past the end of the buffer.
    let mut carried = Vec::new();
    loop {
        let buffer = input.fill_buf()?;
        let mut rest = buffer;
        if rest.is_empty() {
            return Ok(());
        }
        while let Front::Field(number, value, length) = front(rest) {
            visit(number, value)?;
            rest = &rest[length..];
        }
        carried.clear();
        carried.extend_from_slice(rest);
        let used = buffer.len();
        input.consume(used);
        while !carried.is_empty() {
            match front(&carried) {
                Front::Field(number, value, _) => {
                    visit(number, value)?;
                    carried.clear();
                }
                Front::Malformed => return Err(malformed()),
                Front::Short(missing) if missing > MAX_DOCUMENT_BYTES as u64 => {
                    return Err(too_long("a record", MAX_DOCUMENT_BYTES).remedy(malformed().remedy));
                }
                Front::Short(missing) => {
                    if input.take(missing).read_to_end(&mut carried)? == 0 {
                        return Err(ReadError::new("the file is cut short in the middle of a record"));
                    }
                }
            }
        }
    }
}
