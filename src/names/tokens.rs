//! Splits a demangled name into its outermost parts, taking whatever is in brackets as one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// `operator<<`, `operator new[]` or `operator unsigned int`.
    Operator,
    /// Brackets and their contents, by the opening one. MSVC's `` `quotes' `` count.
    Group(u8),
    /// `::`.
    Scope,
    Space,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// A group's text without its brackets.
    pub fn inside(&self) -> &'a str {
        &self.text[1..self.text.len() - 1]
    }
}

/// `None` if a bracket is left open.
pub fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let bytes = text.as_bytes();
    let mut found = Vec::with_capacity(12);
    let mut start = 0;
    while let Some(&byte) = bytes.get(start) {
        let (kind, end) = match byte {
            b' ' => (Kind::Space, start + 1),
            b'<' | b'(' | b'[' | b'{' | b'`' => (Kind::Group(byte), group_end(bytes, start)?),
            b':' if bytes[start..].starts_with(b"::") => (Kind::Scope, start + 2),
            _ => match operator_end(bytes, start) {
                Some(end) => (Kind::Operator, end),
                None => (Kind::Word, word_end(bytes, start)),
            },
        };
        found.push(Token { kind, start, text: &text[start..end] });
        start = end;
    }
    Some(found)
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn word_end(bytes: &[u8], start: usize) -> usize {
    let ends_word = |&at: &usize| match bytes[at] {
        b' ' | b'<' | b'(' | b'[' | b'{' => true,
        b':' => bytes.get(at + 1) == Some(&b':'),
        // Clang and MSVC attach a returned pointer to the name: `char *f()`.
        _ => matches!(bytes[at - 1], b'*' | b'&'),
    };
    (start + 1..bytes.len()).find(ends_word).unwrap_or(bytes.len())
}

fn group_end(bytes: &[u8], start: usize) -> Option<usize> {
    if bytes[start] != b'<' {
        return pair_end(bytes, start);
    }
    let mut depth = 0_usize;
    let mut at = start;
    while let Some(&byte) = bytes.get(at) {
        let next = bytes.get(at + 1);
        at = match byte {
            b'(' | b'[' | b'{' => pair_end(bytes, at)?,
            b'o' if !is_word_byte(bytes[at - 1]) => symbolic_operator_end(bytes, at).unwrap_or(at + 1),
            // Arrows and the comparisons and shifts of constant expressions are not brackets.
            b'-' if next == Some(&b'>') => at + 2,
            b'<' | b'>' if depth > 0 && next == Some(&b'=') => at + 2,
            b'<' if depth > 0 && (next == Some(&b' ') || bytes[at - 1] == b')' && next == Some(&b'(')) => at + 1,
            b'<' if depth > 0 && (bytes[at - 1..].starts_with(b")<<(") || bytes[at..].starts_with(b"<< ")) => at + 2,
            b'<' => {
                depth += 1;
                at + 1
            }
            b'>' if depth == 1 => return Some(at + 1),
            b'>' => {
                depth -= 1;
                at + 1
            }
            _ => at + 1,
        };
    }
    None
}

/// The end of brackets that, unlike `<` and `>`, are never anything else.
fn pair_end(bytes: &[u8], start: usize) -> Option<usize> {
    let open = bytes[start];
    let close = match open {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        _ => b'\'',
    };
    let mut depth = 0_usize;
    let length = bytes[start..].iter().position(|&byte| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        depth == 0
    })?;
    Some(start + length + 1)
}

/// Each comes before those that it starts with.
const OPERATORS: &str = "<=> <<= >>= ->* () [] -> << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= \
                         < > + - * / % & | ^ ~ ! = ,";

fn symbolic_operator_end(bytes: &[u8], start: usize) -> Option<usize> {
    let rest = bytes[start..].strip_prefix(b"operator")?;
    let symbol = OPERATORS.split(' ').find(|symbol| rest.starts_with(symbol.as_bytes()))?;
    // LLVM writes `operator<` with template arguments as `operator<<int>`.
    let opens_arguments = symbol == "<<" && rest.get(2).is_some_and(|&byte| is_word_byte(byte));
    Some(bytes.len() - rest.len() + symbol.len() - usize::from(opens_arguments))
}

fn operator_end(bytes: &[u8], start: usize) -> Option<usize> {
    let rest = bytes[start..].strip_prefix(b"operator")?;
    let mut at = bytes.len() - rest.len();
    if let Some(suffix) = rest.strip_prefix(b"\"\" ").filter(|suffix| !suffix.is_empty()) {
        return Some(word_end(bytes, bytes.len() - suffix.len()));
    }
    if !rest.starts_with(b" ") {
        return symbolic_operator_end(bytes, start);
    }
    let allocates = [" new[]", " delete[]", " new", " delete"].into_iter().find(|word| {
        rest.strip_prefix(word.as_bytes()).is_some_and(|after| !after.first().is_some_and(|&byte| is_word_byte(byte)))
    });
    if let Some(word) = allocates {
        return Some(at + word.len());
    }
    // A conversion names any type, and takes no parameters.
    while at < bytes.len() && !["()", "(void)", "[abi:"].iter().any(|end| bytes[at..].starts_with(end.as_bytes())) {
        at = match bytes[at] {
            b'<' | b'(' => group_end(bytes, at).unwrap_or(bytes.len()),
            _ => at + 1,
        };
    }
    Some(at)
}
