//! What the user types to find something.

use regex_lite::Regex;

/// Literal text in any case, so that `(*machine).add` needs no escapes; between slashes, a regular expression.
#[derive(Clone, Debug)]
pub enum Pattern {
    Literal(String),
    Regex(Regex),
}

impl Pattern {
    /// The error says what is wrong with a regular expression.
    pub fn new(text: &str) -> Result<Self, String> {
        match text.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')).filter(|inner| !inner.is_empty()) {
            Some(inner) => Regex::new(inner)
                .map(Self::Regex)
                .map_err(|error| format!("{text} is not a regular expression: {error}")),
            None => Ok(Self::Literal(text.to_ascii_lowercase())),
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Regex(regex) => regex.is_match(text),
            Self::Literal(needle) => {
                let Some(&first) = needle.as_bytes().first() else { return true };
                let starts_here = |at: usize| {
                    text.as_bytes()
                        .get(at..at + needle.len())
                        .is_some_and(|s| s.eq_ignore_ascii_case(needle.as_bytes()))
                };
                memchr::memchr2_iter(first, first.to_ascii_uppercase(), text.as_bytes()).any(starts_here)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_literal_unless_between_slashes() {
        let matches = |pattern: &str, text: &str| Pattern::new(pattern).unwrap().matches(text);
        assert!(matches("(*Machine).add", "vm.(*machine).Add") && matches("/^a.c$/", "abc") && matches("/", "a/b"));
        assert!(!matches("a.c", "abc"));
        assert!(Pattern::new("/(/").unwrap_err().contains("not a regular expression"));
    }
}
