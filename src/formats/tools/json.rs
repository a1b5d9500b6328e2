//! Recognising and streaming JSON.

pub use super::json_cursor::Json;

/// Whether the head opens an object, or an array of objects.
pub fn opens_document(head: &[u8]) -> bool {
    let head = head.trim_ascii_start();
    let object = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
    object.strip_prefix(b"{").is_some_and(|members| members.trim_ascii_start().starts_with(b"\""))
}

/// Whether the head is JSON and has all of these keys, at any depth.
pub fn has_keys(head: &[u8], keys: &[&str]) -> bool {
    let has = |key: &&str| {
        let quoted = format!("\"{key}\"");
        memchr::memmem::find_iter(head, &quoted)
            .any(|at| head[at + quoted.len()..].trim_ascii_start().starts_with(b":"))
    };
    opens_document(head) && keys.iter().all(has)
}

/// Whether the head is JSON and has all keys of one of the sets.
pub fn has_key_set(head: &[u8], sets: &[&[&str]]) -> bool {
    sets.iter().any(|keys| has_keys(head, keys))
}

/// Whether the head opens an object with this key.
pub fn has_first_key(mut head: &[u8], key: &str) -> bool {
    Json::new(&mut head).object().next_key() == Some(key.as_bytes())
}
