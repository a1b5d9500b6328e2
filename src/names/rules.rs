//! What the user types to choose and to rewrite paths, as lcov takes it.

use std::borrow::Cow;

use regex_lite::{Regex, RegexBuilder};

use super::paths::normalize;

/// Matches a whole path. `*` is any text, slashes included, and `?` is one character; all else is literal.
#[derive(Clone, Debug)]
pub struct Glob {
    pub text: String,
    regex: Regex,
}

impl Glob {
    pub fn new(text: &str) -> Result<Self, String> {
        let stretch = |stretch: &str| stretch.split('?').map(regex_lite::escape).collect::<Vec<_>>().join(".");
        let pattern = text.split('*').map(stretch).collect::<Vec<_>>().join(".*");
        let regex = Regex::new(&format!("(?s)^{pattern}$")).map_err(|error| error.to_string())?;
        Ok(Self { text: text.to_owned(), regex })
    }

    /// The path counts as written and as normalised, so that one pattern serves reports from any system.
    pub fn matches(&self, path: &str) -> bool {
        self.regex.is_match(path) || matches!(normalize(path), Cow::Owned(normal) if self.regex.is_match(&normal))
    }
}

/// `FROM=TO`, which is literal, or Perl's `s#from#to#` with any of the usual delimiters.
#[derive(Clone, Debug)]
pub struct Substitution {
    pub text: String,
    from: Regex,
    /// In the syntax of [`Regex::replace`].
    to: String,
    is_global: bool,
}

impl Substitution {
    pub fn new(text: &str) -> Result<Self, String> {
        let (from, to, flags) = match (perl_fields(text), text.split_once('=')) {
            (Some([from, to, flags]), _) => (from, replacement(to), flags),
            (None, Some((from, to))) if !from.is_empty() => (&*regex_lite::escape(from), to.replace('$', "$$"), ""),
            _ => return Err("give FROM=TO, or s#REGEX#TO#".to_owned()),
        };
        if let Some(flag) = flags.chars().find(|flag| !"gi".contains(*flag)) {
            return Err(format!("the flag `{flag}` is unknown; there are g and i"));
        }
        let from = RegexBuilder::new(from).case_insensitive(flags.contains('i')).build();
        let from = from.map_err(|error| format!("not a regular expression: {error}"))?;
        Ok(Self { text: text.to_owned(), from, to, is_global: flags.contains('g') })
    }

    /// From `from=to`, where `from` must begin the path and may be empty.
    pub fn of_prefix(text: &str) -> Option<Self> {
        let (from, to) = text.split_once('=')?;
        let from = Regex::new(&format!("^{}", regex_lite::escape(from))).ok()?;
        Some(Self { text: text.to_owned(), from, to: to.replace('$', "$$"), is_global: false })
    }

    /// `None` if the path does not match.
    pub fn apply(&self, path: &str) -> Option<String> {
        match self.from.replacen(path, usize::from(!self.is_global), &self.to) {
            Cow::Owned(new) => Some(new),
            Cow::Borrowed(_) => None,
        }
    }
}

/// The pattern, the replacement and the flags.
fn perl_fields(text: &str) -> Option<[&str; 3]> {
    let rest = text.strip_prefix('s')?;
    let delimiter = rest.chars().next().filter(|&letter| "#/|!,:;@%~".contains(letter))?;
    let mut is_escaped = false;
    let ends_field = |letter: char| {
        let ends = letter == delimiter && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    };
    let fields: [&str; 3] = rest[1..].split(ends_field).collect::<Vec<_>>().try_into().ok()?;
    fields[2].chars().all(|flag| flag.is_ascii_alphabetic()).then_some(fields)
}

/// Perl ends a group's number at the first other character, where `regex_lite` would read on for a name.
fn replacement(perl: &str) -> String {
    let (mut text, mut letters) = (String::new(), perl.chars().peekable());
    while let Some(letter) = letters.next() {
        let group = if matches!(letter, '$' | '\\') { letters.next_if(char::is_ascii_digit) } else { None };
        match (letter, group) {
            (_, Some(group)) => text += &format!("${{{group}}}"),
            ('\\', _) if letters.next_if_eq(&'$').is_some() => text += "$$",
            ('\\', _) => text.extend(letters.next()),
            _ => text.push(letter),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_takes_the_whole_path_and_crosses_slashes() {
        let matches = |glob: &str, path: &str| Glob::new(glob).unwrap().matches(path);
        assert!(matches("/usr/*", "/usr/include/c++/a.h") && matches("*/c++/?.h", "/c++/é.h"));
        assert!(matches("*/[id].ts", "app/[id].ts") && matches("*/test/*", r"C:\p\test\a.cs"));
        assert!(!matches("/usr/*", "/opt/usr/a.h") && !matches("*.c", "a.cc") && !matches("a.c", "abc"));
    }

    #[test]
    fn substitutions_are_literal_or_perls() {
        let apply = |rule: &str| Substitution::new(rule).unwrap().apply("/ci/a.b/ci/x.c");
        assert_eq!(apply("/ci/=$1").unwrap(), "$1a.b/ci/x.c");
        assert_eq!(apply("s#/CI##gi").unwrap(), "/a.b/x.c");
        assert_eq!(apply(r"s/^\/(\w+)\//$1_\1\//").unwrap(), "ci_ci/a.b/ci/x.c");
        assert_eq!((apply("c.=x"), apply("s/a/b=c")), (None, None));
        assert!(["", "=x", "s#a#b", "s#(#b#", "s#a#b#e"].iter().all(|rule| Substitution::new(rule).is_err()));
    }
}
