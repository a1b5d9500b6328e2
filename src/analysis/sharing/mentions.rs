//! Finds paths inside other text: `body of "/home/u/x.rkt"`, `(lambda at /src/a.cc:3:1)`, `/src/a.c:skip`.

use std::ops::Range;

use super::places::{is_located, is_private};
use crate::names::paths::base_name;

const SEPARATORS: [char; 2] = ['/', '\\'];
/// What may stand directly before a path.
const OPENERS: &[u8] = b" \t\n\"'`([{<=@,;:|!";
/// What ends a path, whatever opened it.
const CLOSERS: [char; 10] = ['\n', '"', ')', ']', '}', '>', ',', ';', ':', '|'];

/// The paths that say where something lies on a machine. Relative paths and routes such as `/api/users` do not.
pub fn mentions(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
    if memchr::memchr2(b'/', b'\\', bytes).is_none() {
        return found;
    }
    while at < bytes.len() {
        let opener = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
        // A compiler's flag, as in `-I/usr/include`.
        let follows_flag = matches!(bytes[..at], [.., b'-', b'A'..=b'Z']);
        if (OPENERS.contains(&opener) || follows_flag) && is_located(&text[at..]) {
            let end = at + length(&text[at..], opener);
            let path = &text[at..end];
            if is_private(path) || has_extension(path) {
                found.push(at..end);
            }
            at = end;
        }
        at += 1;
    }
    found
}

fn has_extension(path: &str) -> bool {
    base_name(path).split_once('.').is_some_and(|(_, extension)| extension.contains(char::is_alphabetic))
}

/// Folders may have spaces in their names, so a path reaches to the last separator before anything that ends it.
fn length(text: &str, opener: u8) -> usize {
    let ends = |&(at, letter): &(usize, char)| match letter {
        ':' => !is_within_path(&text[..at], &text[at + 1..]),
        '\'' | '`' => opener == letter as u8,
        ' ' => text[at + 1..].starts_with('-') && !text[at + 1..].starts_with("- ") || is_located(&text[at + 1..]),
        _ => CLOSERS.contains(&letter),
    };
    let stretch = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let name = stretch.rfind(SEPARATORS).map_or(0, |at| at + 1);
    stretch[name..].find([' ', '\t', '@', '\'', '(']).map_or(stretch.len(), |at| name + at)
}

/// Whether a colon between these belongs to a drive, a scheme or a port.
fn is_within_path(before: &str, after: &str) -> bool {
    let is_drive = matches!(before.as_bytes(), [_] | [.., b'/' | b'\\', _]) && after.starts_with(SEPARATORS);
    let is_port = after.starts_with(|c: char| c.is_ascii_digit())
        && after.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('/');
    is_drive || is_port || after.starts_with("//")
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn paths_are_found_amid_names() {
        let found = |text: &'static str| mentions(text).into_iter().map(|span| &text[span]).collect::<Vec<_>>();
        assert_eq!(found("f<(lambda at /b/é x/a.cc:3:1)>(a/b)"), ["/b/é x/a.cc"]);
        assert_eq!(found(r#"body of "C:\Users\Jo Doe\x.rkt""#), [r"C:\Users\Jo Doe\x.rkt"]);
        assert_eq!(found("/opt/env/python /b/a.py -I/home/u/inc"), ["/opt/env/python", "/b/a.py", "/home/u/inc"]);
        assert_eq!(found("f file:///C:/b/a.js:1 /b/a.c:skip"), ["file:///C:/b/a.js", "/b/a.c"]);
        for plain in ["operator/(a, b)", "GET /api/users", "net/http.(*conn).serve", "a / b.c", "/", "x /= 2.5"] {
            assert_eq!(found(plain), [""; 0], "{plain}");
        }
    }
}
