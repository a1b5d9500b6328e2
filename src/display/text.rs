//! Measuring and fitting text where no browser can be asked.

/// The width in pixels of `text` in bold Helvetica or its metric twins, which diagrams use. It errs on the wide side.
pub fn width(text: &str, font_size: f32) -> f32 {
    let em = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | '|' | '/' | '\\' | '·' => 0.28,
        'f' | 't' | ':' | ';' | '!' | '(' | ')' | '[' | ']' | '-' => 0.34,
        'r' | '*' | '{' | '}' => 0.39,
        'm' | 'M' | '%' => 0.89,
        'w' | 'G' | 'O' | 'Q' => 0.78,
        'W' | '@' => 0.98,
        'A'..='Z' | '&' => 0.72,
        '0'..='9' | 'a' | 'c' | 'e' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | '_' => 0.56,
        '\0'..='\u{52f}' => 0.61,
        _ => 1.0,
    };
    text.chars().map(em).sum::<f32>() * font_size
}

/// At most `limit` characters. The middle goes, because names differ at their ends.
pub fn elide(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.to_owned();
    }
    let head = limit.saturating_sub(1) / 2;
    let tail = limit.saturating_sub(1) - head;
    text.chars().take(head).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// One line, or two that break after the last fitting `::`, `.`, `/`, `-`, `_` or space.
pub fn wrap(text: &str, limit: usize) -> Vec<String> {
    let Some((overflow, _)) = text.char_indices().nth(limit) else { return vec![text.to_owned()] };
    let head = &text[..overflow];
    let structural = head.rfind("::").map(|at| at + 2).filter(|&at| at > 3);
    let cut = structural.or_else(|| head.rfind(['.', '/', '-', '_', ' ', ',']).map(|at| at + 1).filter(|&at| at > 3));
    let (first, rest) = text.split_at(cut.unwrap_or(overflow));
    vec![first.to_owned(), elide(rest, limit)]
}

/// Control characters and bidirectional overrides, with which a file could rewrite a terminal or hide text.
pub fn is_hostile(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces what [`is_hostile`].
pub fn printable(text: &str) -> String {
    let replace = |letter: char| match letter {
        '\t' | '\n' | '\r' => ' ',
        _ if is_hostile(letter) => '\u{fffd}',
        _ => letter,
    };
    text.chars().map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(elide("abcdefghij", 7), "abc…hij");
        assert_eq!(wrap("CommonOperatorBuilder::TailCall", 26), ["CommonOperatorBuilder::", "TailCall"]);
        assert_eq!(wrap("äääääää", 4), ["ääää", "äää"]);
    }

    #[test]
    fn escape_sequences_are_defused() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\n"), "a\u{fffd}[2J\u{fffd}b ");
    }
}
