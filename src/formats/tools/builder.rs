//! Collects what a reader makes of one file.

use super::ReadError;
use crate::model::{Content, Notice, Part, Presentation, Role, Strings};

/// Records that were odd in the same way.
#[derive(Debug)]
struct Oddity {
    what: &'static str,
    partial: bool,
    first_line: u64,
    count: u64,
}

#[derive(Debug, Default)]
pub struct PartBuilder {
    contents: Vec<(Role, Content)>,
    oddities: Vec<Oddity>,
    notices: Vec<Notice>,
    stored: Vec<Part>,
    /// Only a bundle has one.
    pub presentation: Option<Presentation>,
}

impl PartBuilder {
    /// Adds a profile or a coverage report. Each becomes a part.
    pub fn add(&mut self, content: impl Into<Content>) {
        self.contents.push((Role::Current, content.into()));
    }

    pub fn add_baseline(&mut self, content: impl Into<Content>) {
        self.contents.push((Role::Baseline, content.into()));
    }

    /// Adds a bundle's parts, which keep their own names, formats, roles, fingerprints and notices.
    pub fn add_stored(&mut self, parts: Vec<Part>, presentation: Presentation) {
        (self.stored, self.presentation) = (parts, Some(presentation));
    }

    pub fn is_empty(&self) -> bool {
        self.contents.is_empty() && self.stored.is_empty()
    }

    /// What no reader can tell before it has added everything up.
    pub fn check(&self) -> Result<(), ReadError> {
        let mut profiles = self.contents.iter().filter_map(|(_, content)| content.as_profile());
        if self.is_empty() {
            Err(ReadError::new("the file holds no data"))
        } else if !profiles.all(|profile| profile.has_sound_numbers()) {
            Err(ReadError::new("a cost or a time is too large to be real"))
        } else {
            Ok(())
        }
    }

    /// Counts a record whose data is lost. `what` is a clause such as "skipped a malformed record".
    pub fn skip(&mut self, line: u64, what: &'static str) {
        self.count(line, what, true);
    }

    /// Counts a record that is odd, though no data is lost.
    pub fn remark(&mut self, line: u64, what: &'static str) {
        self.count(line, what, false);
    }

    #[cold]
    fn count(&mut self, line: u64, what: &'static str, partial: bool) {
        match self.oddities.iter_mut().find(|known| known.what == what) {
            Some(known) => known.count += 1,
            None => self.oddities.push(Oddity { what, partial, first_line: line, count: 1 }),
        }
    }

    /// Says in a sentence something about the whole file.
    pub fn note(&mut self, text: impl Into<String>) {
        self.notices.push(Notice { text: text.into(), partial: false });
    }

    /// Says in a sentence that data is missing.
    pub fn note_partial(&mut self, text: impl Into<String>) {
        self.notices.push(Notice { text: text.into(), partial: true });
    }

    /// `lines_before` is the number of the file's lines that the reader was not given.
    ///
    /// The first current part carries the notices. Each part after the first has the next fingerprint, so that
    /// none is taken for a repeat of its sibling.
    pub fn finish(mut self, name: &str, format: &str, fingerprint: u64, lines_before: u64) -> Vec<Part> {
        if self.contents.iter().filter_map(|(_, content)| content.strings()).any(Strings::has_undecoded_bytes) {
            self.note(
                "Some names are not UTF-8, so they show bytes in hexadecimal. The figures are not affected. \
                 `iconv -f latin1 -t utf8` converts a file in Latin-1.",
            );
        }
        let describe = |oddity: &Oddity| {
            let more = if oddity.count > 1 { format!(" and {} more", oddity.count - 1) } else { String::new() };
            let text = format!("Line {}{more}: {}.", oddity.first_line + lines_before, oddity.what);
            Notice { text, partial: oddity.partial }
        };
        let mut notices: Vec<Notice> = self.oddities.iter().map(describe).chain(self.notices).collect();
        let mut stored = self.stored;
        if let Some(first) = stored.first_mut() {
            first.notices.append(&mut notices);
        }
        let part = |((role, content), ordinal)| Part {
            name: name.to_owned(),
            format: format.to_owned(),
            role,
            fingerprint: fingerprint.wrapping_add(ordinal),
            notices: if role == Role::Current { std::mem::take(&mut notices) } else { Vec::new() },
            trimmed: false,
            content,
        };
        stored.into_iter().chain(self.contents.into_iter().zip(0..).map(part)).collect()
    }
}
