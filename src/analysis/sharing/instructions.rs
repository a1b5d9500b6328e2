//! The text of IR is code, and its strings and inline assembly can hold paths.

use std::sync::Arc;

use crate::model::Content;

/// How IR spells the characters that start, end or divide a path.
const ESCAPES: [(&str, &str); 5] = [("\\\\", "\\5C"), ("\\22", "\""), ("\\09", "\t"), ("\\0A", "\n"), ("\\5C", "\\")];

pub fn has_instructions(content: &Content) -> bool {
    content.as_flow().is_some_and(|module| module.functions.iter().any(|function| !function.text.is_empty()))
}

pub fn remove_instructions(content: &mut Content) {
    let Content::Flow(module) = content else { return };
    for function in &mut Arc::make_mut(module).functions {
        function.text = String::new();
        function.blocks.iter_mut().for_each(|block| block.text = 0..0);
    }
}

/// Passes what stands between quotes through `trim`.
pub fn trim_paths(content: &mut Content, trim: &dyn Fn(&str) -> String) {
    let Content::Flow(module) = content else { return };
    for function in Arc::make_mut(module).functions.iter_mut().filter(|function| function.text.contains('"')) {
        let mut text = String::new();
        for at in 0..function.blocks.len() {
            let start = text.len() as u32;
            for (index, piece) in function.text_of(at).split('"').enumerate() {
                text += if index > 0 { "\"" } else { "" };
                text += trim_string(piece, trim).as_deref().unwrap_or(piece);
            }
            function.blocks[at].text = start..text.len() as u32;
        }
        function.text = text;
    }
}

/// `None` if nothing changes.
fn trim_string(string: &str, trim: &dyn Fn(&str) -> String) -> Option<String> {
    memchr::memchr2(b'/', b'\\', string.as_bytes())?;
    let plain = ESCAPES.iter().fold(string.to_owned(), |text, (escape, letter)| text.replace(escape, letter));
    let trimmed = Some(trim(&plain)).filter(|trimmed| *trimmed != plain)?;
    Some(ESCAPES[1..].iter().rev().fold(trimmed, |text, (escape, letter)| text.replace(letter, escape)))
}
