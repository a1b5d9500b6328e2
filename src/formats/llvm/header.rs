//! The statements `define` and `declare`.

use super::metadata::{Metadata, NO_NODE};
use super::symbols::Attributes;
use super::tokens::{Tokens, code, inside};
use crate::formats::tools::number::integer;
use crate::model::Strings;

pub struct Header<'a> {
    pub name: &'a [u8],
    pub is_local: bool,
    pub attributes: Attributes,
    /// The first number that no parameter has.
    pub next_number: u64,
    pub debug: u32,
    pub profile: u32,
    /// What follows the brace that opens the body.
    pub body: Option<&'a [u8]>,
}

/// Takes what follows the keyword. `None` if the parameters are not complete.
pub fn parse<'a>(text: &'a [u8], metadata: &mut Metadata, strings: &mut Strings) -> Option<Header<'a>> {
    let (mut tokens, mut is_local) = (Tokens(text), false);
    let name = loop {
        match tokens.next()? {
            [b'@', name @ ..] => break name,
            item => is_local |= matches!(item, b"internal" | b"private"),
        }
    };
    let next_number = count_parameters(inside(tokens.next().filter(|item| item[0] == b'(')?));
    let attributes = Attributes::default();
    let mut header = Header { name, is_local, attributes, next_number, debug: NO_NODE, profile: NO_NODE, body: None };
    // Prefix data has braces too, so a brace that ends the line is the body's.
    let before_brace = code(tokens.0).strip_suffix(b"{");
    if let Some(front) = before_brace {
        (tokens, header.body) = (Tokens(front), Some(&b""[..]));
    }
    loop {
        if header.body.is_none() && tokens.eat(b'{') {
            return Some(Header { body: Some(tokens.0), ..header });
        }
        match tokens.item() {
            [] => return Some(header),
            b"!dbg" => header.debug = metadata.attached(&mut tokens, strings),
            b"!prof" => header.profile = metadata.attached(&mut tokens, strings),
            item => header.attributes.add(item),
        }
    }
}

fn count_parameters(mut tokens: Tokens) -> u64 {
    let (mut next, mut items, mut last) = (0_u64, 0, &b""[..]);
    loop {
        let item = tokens.item();
        if !matches!(item, b"" | b",") {
            (items, last) = (items + 1, item);
            continue;
        }
        match last {
            // A lone `%name` is a type.
            [b'%', name @ ..] if items > 1 => next = integer::<u32>(name).map_or(next, |number| u64::from(number) + 1),
            b"" | b"..." => {}
            _ => next += 1,
        }
        if item.is_empty() {
            return next;
        }
        (items, last) = (0, b"");
    }
}
