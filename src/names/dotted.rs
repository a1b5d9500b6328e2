//! The structure of a Go, Java or C# name: segments joined by `.`, perhaps after a path.

use super::signature::without_clone;
use super::tokens::is_word_byte;

pub struct Dotted<'a> {
    /// Up to and including the last slash: most of a Go import path, or a Java package in the JVM's spelling.
    path: &'a str,
    /// At least two.
    segments: Vec<&'a str>,
    is_jvm: bool,
}

impl<'a> Dotted<'a> {
    /// `None` for what is not written like such a name.
    pub fn parse(name: &'a str) -> Option<Self> {
        // perf's map agents write `Lorg/x/Y;.m` or `Lorg/x/Y;::m`, and folding turns the semicolon into a colon.
        let marked = [";::", ":::", ";.", ":."].iter().find_map(|mark| name.split_once(mark));
        if let Some((class, method)) = marked.filter(|(class, _)| class.bytes().all(is_path_byte)) {
            let is_descriptor = class.contains('/') || name[class.len()..].starts_with(';');
            let class = class.strip_prefix('L').filter(|_| is_descriptor).unwrap_or(class);
            let (path, class) = class.split_at(class.rfind('/').map_or(0, |slash| slash + 1));
            return Some(Self { path, segments: vec![class, method], is_jvm: true });
        }
        if !is_word_byte(*name.as_bytes().first()?) || without_clone(name).len() < name.len() {
            return None;
        }
        let plain = name.bytes().take_while(|&byte| is_path_byte(byte)).count();
        let (path, rest) = name.split_at(name[..plain].rfind('/').map_or(0, |slash| slash + 1));
        let segments = split(rest).filter(|segments| segments.len() > 1)?;
        // The packages of Go are written in lower case, and the classes of Java are not.
        let is_jvm = !path.is_empty() && !path.contains('.') && is_capitalised(segments[0]);
        Some(Self { path, segments, is_jvm })
    }

    /// The index of the class in `org.x.Y.m` or `System.IO.File.Open`. Go's `main.T.M` has a package of one segment.
    fn class(&self) -> Option<usize> {
        let (function, scopes) = self.segments.split_last()?;
        let is_go_closure = |segment: &&str| {
            let word = segment.trim_end_matches(|c: char| c.is_ascii_digit());
            word.len() < segment.len() && matches!(word, "func" | "gowrap" | "deferwrap")
        };
        if !self.path.is_empty() || is_go_closure(function) || scopes.iter().any(is_go_closure) {
            return None;
        }
        scopes.iter().rposition(|scope| is_capitalised(scope)).filter(|&class| class > 1)
    }

    pub fn short(&self) -> String {
        join(&self.segments[self.class().unwrap_or(0)..], "…")
    }

    /// The whole name, with generic arguments folded.
    pub fn long(&self) -> String {
        [self.path, &join(&self.segments, "…")].concat()
    }

    pub fn key(&self) -> String {
        let path = if self.is_jvm { self.path.replace('/', ".") } else { self.path.to_owned() };
        path + &join(&self.segments, "")
    }

    pub fn function(&self) -> &'a str {
        let last = self.segments[self.segments.len() - 1];
        arguments(last).map_or(last, |(open, _)| &last[..open])
    }

    /// `name` is the text that was parsed.
    pub fn package(&self, name: &'a str) -> Option<&'a str> {
        if self.is_jvm {
            return self.path.strip_suffix('/');
        }
        let count = self.class().unwrap_or(1);
        let length: usize = self.segments[..count].iter().map(|segment| segment.len() + 1).sum();
        // JavaScript's `Parser.next` starts with a class.
        let is_package = count > 1 || !self.path.is_empty() || !is_capitalised(self.segments[0]);
        is_package.then(|| &name[..self.path.len() + length - 1])
    }
}

fn is_path_byte(byte: u8) -> bool {
    is_word_byte(byte) || b"./-~%+".contains(&byte)
}

fn is_capitalised(segment: &str) -> bool {
    segment.starts_with(char::is_uppercase)
}

/// Splits at the dots outside brackets. `None` if anything there is not part of an identifier.
fn split(text: &str) -> Option<Vec<&str>> {
    let mut segments = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'<' => depth += 1,
            // Go's channel types have arrows.
            b'-' if depth > 1 && text[..at].ends_with('<') => depth -= 1,
            b')' | b']' | b'>' => depth = depth.checked_sub(1)?,
            _ if depth > 0 => {}
            b'.' => segments.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            _ if is_path_byte(byte) || b"`!|".contains(&byte) => {}
            _ => return None,
        }
    }
    segments.push(&text[start..]);
    (depth == 0 && start < text.len()).then_some(segments)
}

/// The positions of the brackets around a segment's generic arguments. `<init>` and the `_[j]` of folded stacks are
/// not arguments.
fn arguments(segment: &str) -> Option<(usize, usize)> {
    let open = segment.find(['[', '<']).filter(|&open| open > 0 && !segment[..open].ends_with('_'))?;
    Some((open, segment.rfind([']', '>']).filter(|&close| close > open)?))
}

/// Joins segments, with `filler` for their generic arguments. Without a filler the brackets go too.
fn join(segments: &[&str], filler: &str) -> String {
    let bracket = usize::from(!filler.is_empty());
    let fold = |segment: &&str| match arguments(segment) {
        Some((open, close)) => [&segment[..open + bracket], filler, &segment[close + 1 - bracket..]].concat(),
        None => (*segment).to_owned(),
    };
    segments.iter().map(fold).collect::<Vec<_>>().join(".")
}
