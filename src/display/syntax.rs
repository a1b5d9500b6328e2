//! Enough lexing to colour comments, strings, numbers and keywords in the languages that have coverage tools.
//!
//! A highlighter with grammars would add several hundred kilobytes to every shared file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Token {
    Plain,
    Comment,
    Text,
    Number,
    Keyword,
}

/// Sorted, for binary search.
const KEYWORDS: &[&str] = &[
    "False",
    "None",
    "Self",
    "True",
    "abstract",
    "and",
    "as",
    "async",
    "await",
    "bool",
    "boolean",
    "break",
    "case",
    "catch",
    "char",
    "class",
    "cond",
    "const",
    "constexpr",
    "continue",
    "def",
    "default",
    "defer",
    "define",
    "delete",
    "do",
    "double",
    "dyn",
    "elif",
    "else",
    "enum",
    "except",
    "export",
    "extends",
    "extern",
    "false",
    "final",
    "finally",
    "float",
    "fn",
    "for",
    "from",
    "fun",
    "func",
    "function",
    "go",
    "goto",
    "if",
    "impl",
    "implements",
    "import",
    "in",
    "include",
    "inline",
    "int",
    "interface",
    "lambda",
    "let",
    "long",
    "loop",
    "match",
    "mod",
    "mut",
    "namespace",
    "new",
    "nil",
    "not",
    "null",
    "nullptr",
    "operator",
    "or",
    "override",
    "package",
    "pass",
    "private",
    "protected",
    "pub",
    "public",
    "raise",
    "range",
    "return",
    "self",
    "short",
    "sizeof",
    "static",
    "struct",
    "super",
    "switch",
    "template",
    "this",
    "throw",
    "trait",
    "true",
    "try",
    "type",
    "typedef",
    "typename",
    "unsafe",
    "unsigned",
    "use",
    "using",
    "val",
    "var",
    "virtual",
    "void",
    "when",
    "where",
    "while",
    "with",
    "yield",
];

/// What opens a comment or a string, what closes it, its token, and whether it may span lines.
type Delimiter = (&'static str, &'static str, Token, bool);

const LINE: Delimiter = ("//", "\n", Token::Comment, false);
const BLOCK: Delimiter = ("/*", "*/", Token::Comment, true);
const DOUBLE: Delimiter = ("\"", "\"", Token::Text, false);
const SINGLE: Delimiter = ("'", "'", Token::Text, false);
const TRIPLE: Delimiter = ("\"\"\"", "\"\"\"", Token::Text, true);
const BACKTICK: Delimiter = ("`", "`", Token::Text, true);
const LONG_DOUBLE: Delimiter = ("\"", "\"", Token::Text, true);

#[derive(Clone, Copy, Debug)]
pub struct Syntax(&'static [Delimiter]);

/// The delimiter that is open at the start of a line, by its position in the syntax.
pub type OpenDelimiter = Option<u8>;

impl Syntax {
    pub fn of(path: &str) -> Self {
        Self(match path.rsplit('.').next().unwrap_or_default() {
            "py" | "rb" | "sh" | "pl" | "r" | "R" | "ex" | "jl" | "ps1" | "psm1" => {
                &[("#", "\n", Token::Comment, false), TRIPLE, ("'''", "'''", Token::Text, true), DOUBLE, SINGLE]
            }
            // A lone quote starts a lifetime, so only the character that would open a string is known.
            "rs" => &[LINE, BLOCK, ("'\"", "'", Token::Text, false), ("'\\\"", "'", Token::Text, false), LONG_DOUBLE],
            "rkt" | "scm" | "clj" | "lisp" | "el" | "ll" => &[(";", "\n", Token::Comment, false), LONG_DOUBLE],
            "lua" | "hs" | "sql" => &[("--", "\n", Token::Comment, false), DOUBLE],
            _ => &[LINE, BLOCK, TRIPLE, DOUBLE, SINGLE, BACKTICK],
        })
    }

    /// Calls `visit` with the pieces of a line, in order, and returns what is still open at its end.
    pub fn lex<'a>(
        self,
        mut line: &'a str,
        mut open: OpenDelimiter,
        mut visit: impl FnMut(Token, &'a str),
    ) -> OpenDelimiter {
        while !line.is_empty() {
            let opening = || {
                (0..)
                    .zip(self.0)
                    .find(|(_, delimiter)| line.starts_with(delimiter.0))
                    .map(|(at, found)| (at, found.0.len()))
            };
            let word = line.bytes().take_while(|&byte| is_word(byte)).count();
            let (token, length) = match open.take().map(|at| (at, 0)).or_else(|| (word == 0).then(opening)?) {
                Some((at, skipped)) => {
                    let (_, closer, token, spans_lines) = self.0[usize::from(at)];
                    let end = closing(line, skipped, closer, token == Token::Text);
                    open = (end.is_none() && spans_lines).then_some(at);
                    (token, end.unwrap_or(line.len()))
                }
                None if word == 0 => (Token::Plain, line.bytes().take_while(u8::is_ascii_whitespace).count().max(1)),
                None if line.as_bytes()[0].is_ascii_digit() => (Token::Number, word),
                None if KEYWORDS.binary_search(&&line[..word]).is_ok() => (Token::Keyword, word),
                None => (Token::Plain, word),
            };
            visit(token, &line[..length]);
            line = &line[length..];
        }
        open
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Where the closer ends.
fn closing(line: &str, mut at: usize, closer: &str, has_escapes: bool) -> Option<usize> {
    while let Some(rest) = line.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        if rest.starts_with(closer.as_bytes()) {
            return Some(at + closer.len());
        }
        at += if has_escapes && rest[0] == b'\\' { 2 } else { 1 };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(path: &str, text: &str) -> Vec<String> {
        let (mut pieces, mut open, mut whole) = (Vec::new(), None, String::new());
        for line in text.lines() {
            open = Syntax::of(path).lex(line, open, |token, piece| {
                whole += piece;
                pieces.extend((token != Token::Plain).then(|| format!("{token:?} {piece}")));
            });
        }
        assert_eq!(whole, text.replace('\n', ""));
        pieces
    }

    #[test]
    fn comments_and_strings_hide_what_is_in_them() {
        assert!(KEYWORDS.is_sorted());
        assert_eq!(
            coloured("a.c", "if é \"\\\"//\" /* if\n\n1 */ 2"),
            ["Keyword if", "Text \"\\\"//\"", "Comment /* if", "Comment 1 */", "Number 2"]
        );
        assert_eq!(coloured("a.rs", "&'a x '\"' 1"), ["Text '\"'", "Number 1"]);
        assert_eq!(coloured("a.py", "x // 2 # if"), ["Number 2", "Comment # if"]);
    }
}
