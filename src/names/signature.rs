//! Finds the name within a demangled signature: `int ns::f(char) const` holds `ns::f`.

use std::borrow::Cow;

use super::tokens::{Kind, Token, is_word_byte, tokens};

/// Marks the stub through which a call reaches a shared library, which is a function of its own.
pub const STUB: &str = "@plt";

/// Precedes the suffix of a copy or part that an optimiser made of a function.
pub const CLONE: &str = " [clone ";

/// The words before the name of a function that the compiler made for another.
const ROLES: [&str; 6] = [
    "non-virtual thunk to ",
    "virtual thunk to ",
    "covariant return thunk to ",
    "transaction clone for ",
    "TLS init function for ",
    "TLS wrapper function for ",
];

/// Splits `virtual thunk to ` and the like, or nothing, off the front.
pub fn split_role(text: &str) -> (&str, &str) {
    text.split_at(ROLES.iter().find(|role| text.starts_with(**role)).map_or(0, |role| role.len()))
}

/// The text without return type, parameters and Rust's hashes. What is no signature comes back as it is.
pub fn name(text: &str) -> Cow<'_, str> {
    let (role, rest) = split_role(text);
    match split(rest) {
        Some((name, _)) if role.is_empty() && !text.ends_with(STUB) => Cow::Borrowed(name),
        Some((name, _)) => Cow::Owned([role, name, if text.ends_with(STUB) { STUB } else { "" }].concat()),
        None => without_disambiguators(without_hash(text)),
    }
}

/// The name and the parameter list, if the text has one.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let mut text = text;
    // A function that returns a function pointer is named inside that type: `void (*f(int))(char)`.
    for _ in 0..4 {
        memchr::memchr(b'(', text.as_bytes())?;
        let tokens = tokens(text)?;
        let list = tokens.iter().rposition(|token| token.kind == Kind::Group(b'('))?;
        let (head, parameters) = (&tokens[..list], tokens[list]);
        let last = head.last()?;
        if last.kind == Kind::Group(b'(') && last.inside().starts_with(['*', '&']) {
            text = last.inside();
            continue;
        }
        if matches!(last.kind, Kind::Space | Kind::Scope)
            || last.text.ends_with('.')
            || !is_parameter_list(parameters.inside())
            || !may_follow_parameters(&text[parameters.end()..])
        {
            return None;
        }
        let (returned, name) = head.split_at(name_start(head));
        let start = name.first()?.start;
        return returned.iter().all(may_be_in_type).then(|| (&text[start..parameters.start], parameters.text));
    }
    None
}

/// Swift's labels, `f(_:to:)`, and a place, `f(a.py:3)`, belong to the name.
fn is_parameter_list(inside: &str) -> bool {
    !inside.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(':')
}

fn may_follow_parameters(tail: &str) -> bool {
    let jvm_type = tail.trim_start_matches('[');
    if jvm_type.len() == 1 && "VZBCSIJFD".contains(jvm_type) || jvm_type.starts_with('L') && jvm_type.ends_with(';') {
        return true;
    }
    let end = [CLONE, "@", " requires "].iter().filter_map(|mark| tail.find(mark)).min();
    tail[..end.unwrap_or(tail.len())].split([' ', '&']).all(|word| word.is_empty() || is_qualifier(word))
}

pub fn is_qualifier(word: &str) -> bool {
    matches!(word, "const" | "volatile" | "restrict" | "noexcept" | "__ptr64" | "&")
}

/// The index of the first token after the return type.
fn name_start(head: &[Token]) -> usize {
    let mut start = 0;
    // Between an enclosing function's parameters and the next `::` stand its qualifiers: `A::f() const::Local`.
    let mut in_qualifiers = false;
    for (index, token) in head.iter().enumerate() {
        let next = head.get(index + 1);
        match token.kind {
            Kind::Group(b'(') => in_qualifiers = index > start && head[index - 1].kind != Kind::Space,
            Kind::Space if in_qualifiers && next.is_some_and(|next| is_qualifier(next.text)) => {}
            Kind::Word if in_qualifiers && is_qualifier(token.text) => {}
            // `operator< <int>`
            Kind::Space if index > 0 && head[index - 1].kind == Kind::Operator => {}
            Kind::Space => (start, in_qualifiers) = (index + 1, false),
            Kind::Word if index == start && matches!(token.text, "*" | "&") => start += 1,
            _ => in_qualifiers = false,
        }
    }
    start
}

fn may_be_in_type(token: &Token) -> bool {
    token.kind != Kind::Word
        || matches!(token.text, "public:" | "protected:" | "private:")
        || token.text.bytes().all(|byte| is_word_byte(byte) || b"*&.`!".contains(&byte))
}

/// Whether this is the last segment of a legacy Rust symbol, `h` and 16 hexadecimal digits.
pub fn is_hash(segment: &[u8]) -> bool {
    matches!(segment, [b'h', digits @ ..] if digits.len() == 16 && digits.iter().all(u8::is_ascii_hexdigit))
}

pub fn without_hash(text: &str) -> &str {
    let hashed = text.rsplit_once("::").filter(|(_, last)| {
        let hash = last.split_once('.').map_or(*last, |(hash, _clone)| hash);
        is_hash(hash.as_bytes())
    });
    hashed.map_or(text, |(path, _)| path)
}

/// c++filt writes a v0 symbol's crates as `core[8f3a09c1d2e4b567]`.
fn without_disambiguators(text: &str) -> Cow<'_, str> {
    let mut kept = String::new();
    let mut from = 0;
    for (close, _) in text.match_indices("]::") {
        let before = text[from..close].trim_end_matches(|c: char| c.is_ascii_hexdigit());
        if let Some(path) = before.strip_suffix('[').filter(|_| close - from - before.len() >= 8) {
            kept.push_str(path);
            from = close + 1;
        }
    }
    if from == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[from..]) }
}

/// Drops an ELF symbol version: `memcpy@@GLIBC_2.14`.
pub fn without_version(text: &str) -> &str {
    let Some((name, version)) = text.split_once('@') else { return text };
    let version = version.trim_start_matches('@');
    let is_version = version.starts_with(|c: char| c.is_ascii_uppercase())
        && (version.contains('_') || version == "Base")
        && version.bytes().all(|byte| is_word_byte(byte) || byte == b'.');
    if is_version && !name.is_empty() && !name.starts_with('?') { name } else { text }
}

/// Drops the suffixes of the copies and parts that optimisers make of a function: `f.isra.0.cold`.
pub fn without_clone(name: &str) -> &str {
    const NUMBERED: [&str; 9] =
        ["part", "isra", "constprop", "lto_priv", "llvm", "__uniq", "specialized", "cold", "localalias"];
    let mut name = name.split(CLONE).next().unwrap_or(name);
    while let Some((rest, last)) = name.rsplit_once('.') {
        let is_number = !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit());
        name = match rest.rsplit_once('.') {
            Some((function, kind)) if is_number && NUMBERED.contains(&kind) => function,
            // With a path or a receiver before it, `cold` is a Go function.
            _ if matches!(last, "cold" | "localalias") && !rest.ends_with(')') && !rest.contains('/') => rest,
            _ => break,
        };
    }
    name
}
