//! Arithmetic on the constants of IR.

use std::cmp::Ordering;

use super::tokens::signed;
use crate::formats::tools::number::decimal;

#[derive(Clone, Copy, PartialEq)]
pub enum Constant<'a> {
    /// Extended with its sign from `width` bits.
    Integer {
        value: i128,
        width: u32,
    },
    Float(f64),
    /// The address of a global, or `null`.
    Address(&'a [u8]),
}

impl<'a> Constant<'a> {
    /// `width` is that of the integer type, if the type is one.
    pub fn parse(token: &'a [u8], width: Option<u32>) -> Option<Self> {
        match (token, width) {
            (b"null" | [b'@', ..], _) => Some(Self::Address(token)),
            (b"true", _) => Self::integer(1, 1),
            (b"false" | b"zeroinitializer", Some(width)) => Self::integer(0, width),
            (_, Some(width)) => Self::integer(signed(token)? as i128, width),
            ([b'0', b'x', bits @ ..], None) => {
                Some(Self::Float(f64::from_bits(u64::from_str_radix(str::from_utf8(bits).ok()?, 16).ok()?)))
            }
            _ => decimal(token).map(Self::Float),
        }
    }

    fn integer(value: i128, width: u32) -> Option<Self> {
        let width = width.min(128);
        let spare = 128 - width;
        Some(Self::Integer { value: value.checked_shl(spare)? >> spare, width })
    }

    /// The bits of an integer.
    pub fn unsigned(self) -> Option<u128> {
        if let Self::Integer { value, width } = self {
            Some(value as u128 & (u128::MAX >> (128 - width)))
        } else {
            None
        }
    }

    /// `None` where the result is poison, or not known here.
    pub fn apply(self, opcode: &[u8], other: Self) -> Option<Self> {
        if let (Self::Float(left), Self::Float(right)) = (self, other) {
            return Some(Self::Float(match opcode {
                b"fadd" => left + right,
                b"fsub" => left - right,
                b"fmul" => left * right,
                _ => left / right,
            }));
        }
        let (Self::Integer { value: left, width }, Self::Integer { value: right, .. }) = (self, other) else {
            return None;
        };
        let (left_bits, right_bits) = (self.unsigned()?, other.unsigned()?);
        let shift = (right_bits < width.into()).then_some(right_bits as u32);
        let value = match opcode {
            b"add" => left.wrapping_add(right),
            b"sub" => left.wrapping_sub(right),
            b"mul" => left.wrapping_mul(right),
            b"and" => left & right,
            b"or" => left | right,
            b"xor" => left ^ right,
            b"shl" => left << shift?,
            b"ashr" => left >> shift?,
            b"lshr" => (left_bits >> shift?) as i128,
            b"sdiv" => left.checked_div(right)?,
            b"srem" => left.checked_rem(right)?,
            b"udiv" => left_bits.checked_div(right_bits)? as i128,
            b"urem" => left_bits.checked_rem(right_bits)? as i128,
            _ => return None,
        };
        Self::integer(value, width)
    }

    /// The result of `icmp` or `fcmp`.
    pub fn compare(self, predicate: &[u8], other: Self) -> Option<bool> {
        let order = match (self, other) {
            (Self::Integer { value: left, .. }, Self::Integer { value: right, .. }) if predicate.starts_with(b"s") => {
                left.cmp(&right)
            }
            (Self::Float(left), Self::Float(right)) => match left.partial_cmp(&right) {
                Some(order) => order,
                None => return Some(predicate.starts_with(b"u")),
            },
            (Self::Address(left), Self::Address(right)) if predicate.len() == 2 => left.cmp(right),
            _ => self.unsigned()?.cmp(&other.unsigned()?),
        };
        let test: fn(Ordering) -> bool = match predicate.last_chunk()? {
            b"eq" => Ordering::is_eq,
            b"ne" => Ordering::is_ne,
            b"lt" => Ordering::is_lt,
            b"le" => Ordering::is_le,
            b"gt" => Ordering::is_gt,
            b"ge" => Ordering::is_ge,
            _ => return Some(matches!(predicate, b"ord" | b"true")),
        };
        Some(test(order))
    }
}
