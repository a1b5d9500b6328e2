//! What producers pack into the text of a frame.

use crate::formats::tools::number::integer;
use crate::formats::tools::text::{split_last, split_last_group};
use crate::model::{FrameId, Function, StackBuilder};

/// A frame's name, its file and its executing line.
type Located<'a> = (&'a [u8], &'a [u8], u32);

pub fn parse(text: &[u8], austin: bool, profile: &mut StackBuilder) -> FrameId {
    // Kernel, JIT-compiled, inlined and waker frames; async-profiler adds its tiers of compilation.
    let (text, mark) = match text {
        [name @ .., b'_', b'[', mark @ (b'k' | b'j' | b'i' | b'w' | b'0' | b'1'), b']'] => (name, Some(*mark)),
        _ => (text, None),
    };
    let located = if austin { split_austin(text) } else { None };
    let (name, file, line) = located.or_else(|| split_location(text)).unwrap_or((text, b"", 0));
    let function = Function {
        symbol: profile.strings.intern_bytes(name),
        // The kernel's `read` is not the C library's.
        module: profile.strings.intern(if mark == Some(b'k') { "[kernel.kallsyms]" } else { "" }),
        file: profile.strings.intern_bytes(file),
        ..Function::default()
    };
    profile.frame(function, line, mark == Some(b'i'))
}

/// py-spy's `name (file:line)` and `name (file.py)`, and rbspy's `name - file:line`.
pub fn split_location(text: &[u8]) -> Option<Located<'_>> {
    let (name, place) = split_last_group(text).or_else(|| {
        let at = memchr::memmem::find(text, b" - ")?;
        Some((&text[..at], &text[at + 3..]))
    })?;
    match split_line(place) {
        Some((file, line)) => Some((name, file, line)),
        None => (place.ends_with(b".py") || place.starts_with(b"<frozen ")).then_some((name, place, 0)),
    }
}

/// `file:name:line`
fn split_austin(text: &[u8]) -> Option<Located<'_>> {
    let (rest, line) = split_line(text)?;
    let (file, name) = split_last(rest, b':')?;
    Some((name, file, line))
}

fn split_line(place: &[u8]) -> Option<(&[u8], u32)> {
    let (file, line) = split_last(place, b':')?;
    Some((file, integer(line)?))
}

/// Whether a frame at the root names a process or a thread, as py-spy and Austin write them.
pub fn names_thread(text: &[u8], austin: bool) -> bool {
    let id_after = |prefix: &[u8]| text.strip_prefix(prefix).filter(|id| id.first().is_some_and(u8::is_ascii_digit));
    let austin_id = || id_after(b"P").or(id_after(b"T"));
    id_after(b"thread (").is_some()
        || id_after(b"process ").is_some_and(|id| id.contains(&b':'))
        || (austin && austin_id().is_some_and(|id| id.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b':')))
}
