//! Unified diffs: <https://www.gnu.org/software/diffutils/manual/html_node/Detailed-Unified.html>, with the headers of
//! <https://git-scm.com/docs/diff-format>.
//!
//! ```text
//! --- a/src/a.c
//! +++ b/src/a.c
//! @@ -7,2 +7,2 @@      line 7 stays, and line 8 is removed and added
//!  int f() {
//! -    return 1;
//! +    return 2;
//! ```
//!
//! A hunk's counts say where it ends, so its lines may look like anything. Text between files is passed over.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::tools::number::leading;
use super::tools::text::{contains, split_first};
use super::tools::{Line, for_each_line};
use super::{ALL, Confidence, Format, PartBuilder, ReadError};
use crate::model::{FilePatch, Kept, LineMap, Patch, name_text};

pub const FORMAT: Format = Format { id: "diff", label: "Unified diff", sniff, read };

const OPENINGS: [&str; 5] = ["diff ", "--- ", "From ", "commit ", "Index: "];
const INSTEAD_OF_HUNKS: [&str; 3] = ["Binary files ", "GIT binary patch", "Property changes on: "];
/// The start of git's id for a file without content.
const EMPTY_BLOB: &str = "e69de29";
const CUT_SHORT: &str = "a hunk is cut short";

fn sniff(head: &[u8]) -> Confidence {
    let lines = || head.split_inclusive(|&byte| byte == b'\n');
    let mut before: [&[u8]; 2] = [b""; 2];
    let is_diff = lines().any(|line| {
        let [old, new] = before;
        before = [new, line];
        line.starts_with(b"diff --git ")
            || line.starts_with(b"@@") && new.starts_with(b"+++ ") && old.starts_with(b"--- ")
    });
    if !is_diff || OPENINGS.iter().any(|opening| head.starts_with(opening.as_bytes())) {
        return Confidence::certain_if(is_diff);
    }
    // A failed test may print a diff into a log that also holds a report.
    let outside = || lines().filter(|line| !b" +-@".contains(&line[0]));
    let rest: Vec<u8> = outside().flatten().copied().collect();
    let has_report = outside().any(|line| line.starts_with(b"{") || line.starts_with(b"<?xml"))
        || ALL.iter().any(|other| other.id != FORMAT.id && (other.sniff)(&rest) == Confidence::Certain);
    if has_report { Confidence::Likely } else { Confidence::Certain }
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut reader, mut last) = (Reader::default(), 0);
    for_each_line(input, |Line { text, number, .. }| {
        last = number;
        if reader.left != [0, 0] {
            if reader.hunk_line(text) {
                return Ok(());
            }
            part.skip(number, CUT_SHORT);
            reader.left = [0, 0];
        }
        reader.header_line(text, number, part)
    })?;
    if reader.left != [0, 0] || reader.file.awaits_hunk {
        part.skip(last, CUT_SHORT);
    }
    reader.end_file();
    reader.strip_lone_names();
    if let Some(line) = reader.unlisted_file.filter(|_| !reader.is_from_git) {
        part.skip(line, "a file that only one folder has is named without its lines; `diff -ruN` includes them");
    }
    if reader.is_newest_first.unwrap_or(reader.commits > 1) {
        reader.patch.files.reverse();
    }
    if reader.has_header {
        part.add(reader.patch);
    }
    Ok(())
}

/// Pairs are of the old and the new version.
#[derive(Default)]
struct Reader {
    patch: Patch,
    file: File,
    /// The name on the previous line, if that starts with `---`.
    old_name: Option<String>,
    /// The lines that the hunk has still to give.
    left: [u32; 2],
    has_header: bool,
    /// By path, git's ids of what the file held before and after its last entry so far.
    blobs: FxHashMap<String, [String; 2]>,
    /// What the ids or Mercurial's numbers show of the order. Without a sign, a log has its newest commit first.
    is_newest_first: Option<bool>,
    commits: usize,
    last_revision: Option<u64>,
    is_from_git: bool,
    /// The first line with `Only in`.
    unlisted_file: Option<u64>,
    /// What was taken off the names of a file that both versions have.
    prefixes: [String; 2],
    /// The added and the removed files: each a position in the patch, and its names as they were written.
    lone_names: Vec<(usize, [String; 2])>,
}

#[derive(Default)]
struct File {
    /// From `---` and `+++`.
    names: Option<[String; 2]>,
    /// From `rename from` and `rename to`, which have no prefix.
    renamed: [String; 2],
    is_copy: bool,
    lacks_prefixes: bool,
    blobs: Option<[String; 2]>,
    awaits_hunk: bool,
    kept: Vec<Kept>,
    /// How many lines have been passed, and how many of the last of them are unchanged.
    passed: [u32; 2],
    unchanged: u32,
}

impl File {
    fn end_stretch(&mut self) {
        let length = std::mem::take(&mut self.unchanged);
        let [old, new] = self.passed.map(|passed| passed - length + 1);
        self.kept.extend((length > 0).then_some(Kept { old, new, length }));
    }
}

impl Reader {
    /// Whether the line belongs to the hunk.
    fn hunk_line(&mut self, text: &[u8]) -> bool {
        let step = match text.first() {
            Some(b'\\') => return true,
            Some(b'-') => [1, 0],
            Some(b'+') => [0, 1],
            Some(b' ') | None => [1, 1],
            Some(_) => return false,
        };
        if self.left[0] < step[0] || self.left[1] < step[1] {
            return false;
        }
        if step == [1, 1] {
            self.file.unchanged += 1;
        } else {
            self.file.end_stretch();
        }
        self.left = [0, 1].map(|side| self.left[side] - step[side]);
        self.file.passed = [0, 1].map(|side| self.file.passed[side] + step[side]);
        true
    }

    fn header_line(&mut self, text: &[u8], number: u64, part: &mut PartBuilder) -> Result<(), ReadError> {
        let after = |start: &str| text.strip_prefix(start.as_bytes());
        let old_name = std::mem::replace(&mut self.old_name, after("--- ").map(name));
        if let Some(names) = after("diff --git ") {
            self.end_file();
            let (old, new) = names.split_at(names.len() / 2);
            (self.file.lacks_prefixes, self.has_header) = (new.strip_prefix(b" ") == Some(old), true);
            self.is_from_git = true;
        } else if let Some((old, new)) = old_name.zip(after("+++ ")) {
            // A file that is only renamed has no such lines, but the next entry of git's starts with `diff`.
            if self.file.names.is_some() {
                self.end_file();
            }
            (self.file.names, self.file.awaits_hunk, self.has_header) = (Some([old, name(new)]), true, true);
        } else if let Some(old) = after("rename from ") {
            self.file.renamed[0] = name(old);
        } else if let Some(new) = after("rename to ").or(after("copy to ")) {
            (self.file.renamed[1], self.file.is_copy) = (name(new), text[0] == b'c');
        } else if let Some(ids) = after("index ").filter(|_| self.file.names.is_none()) {
            let ids = name_text(split_first(ids, b' ').map_or(ids, |(ids, _mode)| ids));
            self.file.blobs = ids.split_once("..").map(|(old, new)| [old.to_owned(), new.to_owned()]);
            let is_filled = |[old, new]: &[String; 2]| old.starts_with("0000000") && !new.starts_with(EMPTY_BLOB);
            self.file.awaits_hunk = self.file.blobs.as_ref().is_some_and(is_filled);
        } else if INSTEAD_OF_HUNKS.iter().any(|start| after(start).is_some()) {
            self.file.awaits_hunk = false;
        } else if after("commit ").is_some_and(|id| id.len() >= 7 && id[..7].iter().all(u8::is_ascii_hexdigit)) {
            self.commits += 1;
        } else if let Some((revision, _)) = after("changeset:").and_then(|id| leading(id.trim_ascii_start())) {
            self.is_newest_first = self.last_revision.replace(revision).map(|last| last > revision);
        } else if after("Only in ").is_some_and(|place| contains(place, ": ")) {
            self.unlisted_file.get_or_insert(number);
        } else if after("@@@ -").is_some() {
            return Err(ReadError::new("this is the combined diff of a merge")
                .remedy("Compare with one parent: git diff HEAD^ HEAD."));
        } else if let Some(ranges) = after("@@ -")
            && self.start_hunk(ranges).is_none()
        {
            part.skip(number, "skipped a hunk that is malformed or out of place");
        }
        Ok(())
    }

    fn start_hunk(&mut self, ranges: &[u8]) -> Option<()> {
        self.file.names.as_ref()?;
        let (old, rest) = range(ranges)?;
        let (new, _) = range(rest.strip_prefix(b" +")?)?;
        // Some tools leave hunks out without renumbering, so the two gaps may differ.
        let gap = old[0].checked_sub(self.file.passed[0])?.min(new[0].checked_sub(self.file.passed[1])?);
        self.file.unchanged += gap;
        self.file.passed = self.file.passed.map(|passed| passed + gap);
        if self.file.passed != [old[0], new[0]] {
            self.file.end_stretch();
        }
        (self.file.passed, self.left, self.file.awaits_hunk) = ([old[0], new[0]], [old[1], new[1]], false);
        Some(())
    }

    /// A name beside `/dev/null` has no twin to show its prefix, so it loses that of the other files.
    fn strip_lone_names(&mut self) {
        for (at, names) in &self.lone_names {
            let FilePatch { old, new, .. } = &mut self.patch.files[*at];
            for ((bare, name), prefix) in [old, new].into_iter().zip(names).zip(&self.prefixes) {
                if let Some(rest) = name.strip_prefix(prefix).filter(|rest| !rest.is_empty() && rest.len() < bare.len())
                {
                    *bare = rest.to_owned();
                }
            }
        }
    }

    fn end_file(&mut self) {
        let mut file = std::mem::take(&mut self.file);
        let [old, new] = match file.names.take() {
            _ if file.is_copy || file.renamed.iter().all(|name| !name.is_empty()) => file.renamed,
            Some(names) if file.lacks_prefixes => names,
            Some(names) => {
                let bare = without_prefixes(names.clone());
                if names.iter().any(String::is_empty) {
                    self.lone_names.push((self.patch.files.len(), names));
                } else {
                    self.prefixes = [0, 1].map(|side| names[side][..names[side].len() - bare[side].len()].to_owned());
                }
                bare
            }
            None => return,
        };
        if let Some([before, after]) = file.blobs {
            // An entry that ends with what an earlier one starts from is older, unless it undoes that one.
            let is_older = self.blobs.get(&new).is_some_and(|[from, to]| *from == after && *to != before);
            let is_newer = self.blobs.get(&old).is_some_and(|[from, to]| *to == before && *from != after);
            self.is_newest_first = self.is_newest_first.or((is_older != is_newer).then_some(is_older));
            self.blobs.insert(if old.is_empty() { &new } else { &old }.clone(), [before, after]);
        }
        let [old_line, new_line] = file.passed.map(|passed| passed - file.unchanged + 1);
        file.kept.push(Kept::rest(old_line, new_line));
        if old.is_empty() || new.is_empty() {
            file.kept.clear();
        }
        self.patch.files.push(FilePatch { old, new, lines: LineMap(file.kept) });
    }
}

/// Reads `7,2` or `7` as the number of lines before the hunk and the number in it.
fn range(text: &[u8]) -> Option<([u32; 2], &[u8])> {
    let (start, rest) = leading(text)?;
    let (length, rest) = rest.strip_prefix(b",").map_or(Some((1, rest)), leading)?;
    // An empty range names the line before it.
    let before = start.checked_sub((length > 0).into())?;
    (before.checked_add(length)? < 1 << 31).then_some(([before as u32, length as u32], rest))
}

/// A file's name, without the date after it and out of C's quotes. `/dev/null` is empty.
fn name(text: &[u8]) -> String {
    let text = split_first(text, b'\t').map_or(text, |(name, _date)| name);
    let mut bytes = Vec::new();
    match text {
        b"/dev/null" => {}
        [b'"', quoted @ .., b'"'] => {
            let mut rest = quoted;
            while let [first, tail @ ..] = rest {
                let (byte, tail) = match (first, tail) {
                    (b'\\', [a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', tail @ ..]) => {
                        ((a & 7) << 6 | (b & 7) << 3 | c & 7, tail)
                    }
                    (b'\\', [letter, tail @ ..]) => {
                        (b"abtnvfr".iter().position(|known| known == letter).map_or(*letter, |at| 7 + at as u8), tail)
                    }
                    _ => (*first, tail),
                };
                bytes.push(byte);
                rest = tail;
            }
        }
        plain => bytes.extend_from_slice(plain),
    }
    name_text(&bytes).into_owned()
}

/// Takes off what tells the two versions apart: `a/` and `b/`, or the two folders that were compared.
fn without_prefixes(names: [String; 2]) -> [String; 2] {
    let [old, new] = names.each_ref().map(|name| name.rsplit(['/', '\\']));
    let shared: usize = old.zip(new).take_while(|(old, new)| old == new).map(|(same, _)| same.len() + 1).sum();
    names.map(|name| match name.as_bytes() {
        _ if shared > 0 => name[name.len() + 1 - shared..].to_owned(),
        // The letters after `b` are those of git's `diff.mnemonicPrefix`.
        [b'a' | b'b' | b'c' | b'i' | b'o' | b'w', b'/', ..] => name[2..].to_owned(),
        _ => name,
    })
}
