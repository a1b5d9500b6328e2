//! As much of Python's marshal format as profiles use: <https://github.com/python/cpython/blob/main/Python/marshal.c>.

use crate::formats::ReadError;
use crate::formats::limits::checked_name;
use crate::formats::tools::number::decimal;
use crate::model::{StrId, Strings};

/// A profile nests five deep. This bounds the recursion.
const MAX_DEPTH: usize = 8;
/// Set in the type of a value that later ones may refer to.
const REFERABLE: u8 = 0x80;

pub enum Value {
    Number(f64),
    Text(StrId),
    /// The indices of a tuple's items, or of a dictionary's keys and values in turn.
    Items(Vec<usize>),
}

pub struct Values(Vec<Value>);

impl Values {
    pub const ROOT: usize = 0;

    pub fn parse(rest: &[u8], strings: &mut Strings) -> Result<Self, ReadError> {
        let mut parser = Parser { rest, strings, values: Vec::new(), referable: Vec::new(), interned: Vec::new() };
        parser.value(0)?;
        Ok(Self(parser.values))
    }

    pub fn get(&self, at: usize) -> &Value {
        &self.0[at]
    }

    pub fn number(&self, at: usize) -> Option<f64> {
        if let Value::Number(number) = self.0[at] { Some(number) } else { None }
    }

    pub fn items(&self, at: usize) -> Option<&[usize]> {
        if let Value::Items(items) = &self.0[at] { Some(items) } else { None }
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    strings: &'a mut Strings,
    values: Vec<Value>,
    referable: Vec<usize>,
    /// Python 2 refers to strings only, through a table of their own.
    interned: Vec<usize>,
}

fn malformed() -> ReadError {
    ReadError::new("the marshalled data is malformed")
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], ReadError> {
        self.rest.split_off(..length).ok_or_else(|| ReadError::new("the file is cut short"))
    }

    /// Little-endian, of up to eight bytes.
    fn unsigned(&mut self, bytes: usize) -> Result<u64, ReadError> {
        Ok(self.take(bytes)?.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// Bytes behind a length of `width` bytes.
    fn counted(&mut self, width: usize) -> Result<&'a [u8], ReadError> {
        let length = self.unsigned(width)?;
        checked_name(self.take(length as usize)?)
    }

    fn value(&mut self, depth: usize) -> Result<usize, ReadError> {
        let code = self.take(1)?[0];
        let kind = code & !REFERABLE;
        if let b'r' | b'R' = kind {
            let index = self.unsigned(4)? as usize;
            let table = if kind == b'r' { &self.referable } else { &self.interned };
            return table.get(index).copied().ok_or_else(malformed);
        }
        // A container takes its number before its items do.
        let at = self.values.len();
        self.values.push(Value::Number(0.0));
        self.referable.extend((code != kind).then_some(at));
        self.interned.extend((kind == b't').then_some(at));
        self.values[at] = match kind {
            b'N' | b'F' => Value::Number(0.0),
            b'T' => Value::Number(1.0),
            b'i' => Value::Number(f64::from(self.unsigned(4)? as i32)),
            b'I' => Value::Number(self.unsigned(8)? as i64 as f64),
            b'g' => Value::Number(f64::from_bits(self.unsigned(8)?)),
            b'f' => Value::Number(decimal(self.counted(1)?).ok_or_else(malformed)?),
            b'l' => {
                // Digits of 15 bits, the lowest first. Their count carries the sign.
                let count = self.unsigned(4)? as i32;
                let digits = self.take((count.unsigned_abs() as usize).saturating_mul(2))?.as_chunks().0;
                let size =
                    digits.iter().rfold(0.0, |size, &digit| size * 32768.0 + f64::from(u16::from_le_bytes(digit)));
                Value::Number(size.copysign(count.into()))
            }
            b'z' | b'Z' | b'a' | b'A' | b'u' | b't' | b's' => {
                let text = self.counted(if let b'z' | b'Z' = kind { 1 } else { 4 })?;
                Value::Text(self.strings.intern_bytes(text))
            }
            b'(' | b')' if depth < MAX_DEPTH => {
                let count = self.unsigned(if kind == b')' { 1 } else { 4 })?;
                Value::Items((0..count).map(|_| self.value(depth + 1)).collect::<Result<_, _>>()?)
            }
            b'{' if depth < MAX_DEPTH => {
                let mut items = Vec::new();
                while self.rest.first() != Some(&b'0') {
                    items.extend([self.value(depth + 1)?, self.value(depth + 1)?]);
                }
                self.take(1)?;
                Value::Items(items)
            }
            // The layout of a code object changes between versions, and the file names none.
            b'c' => {
                return Err(ReadError::new("it holds compiled code, which `python -m profile` writes")
                    .remedy("Record again with `python -m cProfile -o FILE`."));
            }
            _ => return Err(malformed()),
        };
        Ok(at)
    }
}
