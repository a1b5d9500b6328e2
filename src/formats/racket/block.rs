//! The words between two rules of a text report: one function with its callers and callees.

use super::UNKNOWN_SOURCE;
use crate::formats::tools::number::{decimal, integer};

/// `name [index] percent%`
pub struct Neighbour {
    pub name: String,
    pub index: u32,
    /// Of the block's total, from 0 to 1.
    pub share: f64,
}

pub struct Block {
    pub index: u32,
    /// In milliseconds.
    pub total: f64,
    pub own: f64,
    /// The name, the source and the first callee's name. Without line breaks only other blocks can tell them apart.
    pub label: String,
    pub callers: Vec<Neighbour>,
    /// The first has an empty name.
    pub callees: Vec<Neighbour>,
}

impl Block {
    /// `None` if there is no row `[index] total(percent) self(percent)`.
    pub fn parse(words: &[&str]) -> Option<Self> {
        let row = |three: &[&str]| match split_index(three[0])? {
            (index, "") => Some((index, milliseconds(three[1])?, milliseconds(three[2])?)),
            _ => None,
        };
        let (at, (index, total, own)) = words.windows(3).enumerate().find_map(|(at, three)| Some((at, row(three)?)))?;
        let (callers, mut callees) = (neighbours(&words[..at]), neighbours(&words[at + 3..]));
        let label =
            callees.first_mut().map_or_else(|| words[at + 3..].join(" "), |first| std::mem::take(&mut first.name));
        Some(Self { index, total, own, label, callers, callees })
    }

    /// The name and the source, given what other blocks call this function and its first callee.
    pub fn name_and_source(&self, name: Option<&str>, first_callee: Option<&str>) -> (&str, &str) {
        let label = self.label.as_str();
        let without_callee = first_callee.and_then(|callee| label.strip_suffix(callee)?.strip_suffix(' '));
        let label =
            without_callee.unwrap_or_else(|| if self.callees.is_empty() { label } else { through_source(label) });
        let known = name.map(str::len).filter(|&end| label.get(..end) == name && label[end..].starts_with(' '));
        let (name, source) = label.split_at(known.unwrap_or_else(|| name_length(label)));
        (name, source.trim_start())
    }
}

pub fn neighbours(words: &[&str]) -> Vec<Neighbour> {
    let (mut found, mut name_start) = (Vec::new(), 0);
    for (at, word) in words.iter().enumerate() {
        let Some((index, touching)) = split_index(word) else { continue };
        // The widest label touches its percentage: `[10]100.0%`.
        let percent_at = at + usize::from(touching.is_empty());
        let percent = if touching.is_empty() { words.get(percent_at).copied().unwrap_or_default() } else { touching };
        if let Some(percent) = percent.strip_suffix('%').and_then(amount) {
            found.push(Neighbour { name: words[name_start..at].join(" "), index, share: percent / 100.0 });
            name_start = percent_at + 1;
        }
    }
    found
}

/// The number in `[12]`, and what follows the bracket.
fn split_index(word: &str) -> Option<(u32, &str)> {
    let (index, rest) = word.strip_prefix('[')?.split_once(']')?;
    Some((integer(index.as_bytes())?, rest))
}

/// `2196(4.8%)`
fn milliseconds(word: &str) -> Option<f64> {
    amount(word.strip_suffix(')')?.split_once('(')?.0)
}

pub fn amount(text: &str) -> Option<f64> {
    decimal(text.as_bytes()).filter(|value| (0.0..1e18).contains(value))
}

/// Where the name ends in `name source`. Both may hold spaces, and errortrace's names look like `(head ...)`.
fn name_length(label: &str) -> usize {
    if let Some(name) = label.strip_suffix(UNKNOWN_SOURCE) {
        return name.trim_end().len();
    }
    let spaces = || label.match_indices(' ').map(|(at, _)| (at, &label[at + 1..]));
    let cut = spaces().rfind(|(_, rest)| rest.starts_with("...") && !rest.starts_with("...) "));
    let is_absolute = |path: &str| matches!(path.as_bytes(), [b'/', ..] | [_, b':', b'\\', ..]);
    let whole = || spaces().find(|(_, rest)| is_absolute(rest)).or_else(|| spaces().next_back());
    cut.or_else(whole).map_or(label.len(), |(at, _)| at)
}

/// The label up to the end of its source, for a first callee whose own block is lost.
fn through_source(label: &str) -> &str {
    let ends_source = |text: &str| {
        let (_, word) = text.rsplit_once(' ').unwrap_or_default();
        word == "..." || word.ends_with("ce)") || (word.contains(':') && word.ends_with(|c: char| c.is_ascii_digit()))
    };
    label.match_indices(' ').map(|(at, _)| &label[..at]).find(|text| ends_source(text)).unwrap_or(label)
}
