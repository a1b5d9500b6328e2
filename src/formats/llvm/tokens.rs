//! The tokens of one statement. A token is a slice of it, and its first byte tells its kind.

use std::borrow::Cow;

use crate::formats::tools::number::integer;

/// Letters, digits and `-$._+`. The plus sign occurs in exponents.
const IS_WORD: [bool; 256] = {
    let (mut table, mut at) = ([false; 256], 0);
    while at < 128 {
        table[at] = (at as u8).is_ascii_alphanumeric() || matches!(at as u8, b'-' | b'$' | b'.' | b'_' | b'+');
        at += 1;
    }
    table
};

/// The length of the string at the front of `text`, with its quotes. A quote inside a string is always `\22`.
pub fn string_length(text: &[u8]) -> usize {
    memchr::memchr(b'"', &text[1..]).map_or(text.len(), |at| at + 2)
}

/// The text that has not been read. A comment ends it.
#[derive(Clone, Copy)]
pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    /// A word or a string with its sigil, if any, or else one byte. Empty at the end.
    #[inline]
    pub fn token(&mut self) -> &'a [u8] {
        let text = self.0.trim_ascii_start();
        let mut end = match text {
            [] | [b';', ..] => return &[],
            [b'%' | b'@' | b'!' | b'#', ..] => 1,
            _ => 0,
        };
        if text.get(end) == Some(&b'"') {
            end += string_length(&text[end..]);
        } else {
            while end < text.len() && IS_WORD[text[end] as usize] {
                end += 1;
            }
        }
        let token;
        (token, self.0) = text.split_at(end.max(1));
        token
    }

    /// Like [`Self::token`], but brackets and all between them are one item. One that is never closed is empty.
    pub fn item(&mut self) -> &'a [u8] {
        let (start, token) = (self.0.trim_ascii_start(), self.token());
        if !matches!(token, b"(" | b"[" | b"{" | b"<") {
            return token;
        }
        let (mut depth, mut at) = (1_usize, 1);
        while depth > 0 {
            match start.get(at) {
                None | Some(b';') => return &[],
                Some(b'(' | b'[' | b'{' | b'<') => depth += 1,
                Some(b')' | b']' | b'}' | b'>') => depth -= 1,
                Some(b'"') => at += string_length(&start[at..]) - 1,
                _ => {}
            }
            at += 1;
        }
        self.0 = &start[at..];
        &start[..at]
    }

    /// Passes over `byte` if it comes next.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let rest = self.0.trim_ascii_start().strip_prefix(&[byte]);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    /// The next `@name`, at any depth.
    pub fn global(&mut self) -> Option<&'a [u8]> {
        loop {
            match self.token() {
                [] => return None,
                [b'@', name @ ..] => return Some(name),
                _ => {}
            }
        }
    }
}

/// Yields items.
impl<'a> Iterator for Tokens<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        Some(self.item()).filter(|item| !item.is_empty())
    }
}

/// The tokens between the brackets of an item.
pub fn inside(item: &[u8]) -> Tokens<'_> {
    Tokens(if let [_, inner @ .., _] = item { inner } else { &[] })
}

/// The line without its comment.
pub fn code(line: &[u8]) -> &[u8] {
    let mut tokens = Tokens(line);
    while !tokens.token().is_empty() {}
    &line[..line.len() - tokens.0.len()]
}

/// A name without sigil, or a string, as what it stands for.
pub fn unquote(name: &[u8]) -> Cow<'_, [u8]> {
    let [b'"', inner @ .., b'"'] = name else { return name.into() };
    if !inner.contains(&b'\\') {
        return inner.into();
    }
    let (mut plain, mut rest) = (Vec::new(), inner);
    let digit = |at: Option<&u8>| char::from(*at?).to_digit(16);
    while let [byte, after @ ..] = rest {
        let (byte, more) = match (byte, digit(after.first()), digit(after.get(1))) {
            (b'\\', Some(high), Some(low)) => ((high * 16 + low) as u8, 2),
            _ => (*byte, usize::from(rest.starts_with(b"\\\\"))),
        };
        plain.push(byte);
        rest = &after[more..];
    }
    plain.into()
}

/// One spelling for each local name. `%"a"` is `%a`, but `%"7"` is a name and `%7` a number.
#[inline]
pub fn local_key(name: &[u8]) -> Cow<'_, [u8]> {
    match name {
        [b'"', b'0'..=b'9', ..] => name.into(),
        [b'"', ..] => unquote(name),
        _ => name.into(),
    }
}

/// An integer in two's complement.
pub fn signed(token: &[u8]) -> Option<u128> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    let value = integer::<u64>(digits).map(u128::from).or_else(|| {
        let more =
            |value: u128, &digit: &u8| value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
        digits.iter().try_fold(0, more).filter(|_| !digits.is_empty())
    })?;
    Some(if digits.len() < token.len() { value.wrapping_neg() } else { value })
}
