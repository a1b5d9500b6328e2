//! Names and paths, each stored once in one buffer.

use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{RowId, StrId};

/// Interned texts. Row 0 is the empty text.
#[derive(Clone, Debug)]
pub struct Strings {
    text: String,
    /// Text `i` is `text[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
    /// Each id with its text's hash, so that growing the table reads no text.
    lookup: HashTable<(StrId, u32)>,
}

impl StrId {
    pub const EMPTY: Self = Self(0);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl Default for Strings {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0, 0], lookup: HashTable::new() }
    }
}

#[inline(always)]
fn short_hash(bytes: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32
}

/// The table takes a bucket from the low bits and a tag from the top bits of a word of either size.
#[inline]
fn table_hash(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

/// A name or path as text. No encoding is guessed: a byte that is not UTF-8 becomes U+FFFD and its value in
/// hexadecimal. Without the value, `é.c` and `è.c` in Latin-1 would be one file, with the hits of both.
pub fn name_text(bytes: &[u8]) -> Cow<'_, str> {
    let spell = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.invalid().iter().fold(chunk.valid().to_owned(), |text, byte| format!("{text}\u{fffd}{byte:02X}"))
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(spell).collect(), Cow::Borrowed)
}

impl Strings {
    /// Makes room for `count` more texts of `bytes` in all.
    pub fn reserve(&mut self, count: usize, bytes: usize) {
        self.text.reserve(bytes);
        self.bounds.reserve(count);
        self.lookup.reserve(count, |entry| table_hash(entry.1));
    }

    #[inline]
    pub fn intern(&mut self, text: &str) -> StrId {
        let hash = short_hash(text.as_bytes());
        self.find_hashed(text.as_bytes(), hash).unwrap_or_else(|| self.insert(text, hash))
    }

    /// Like [`Self::intern`], but checks for UTF-8 only on first sight. See [`name_text`].
    #[inline]
    pub fn intern_bytes(&mut self, bytes: &[u8]) -> StrId {
        let hash = short_hash(bytes);
        self.find_hashed(bytes, hash).unwrap_or_else(|| match name_text(bytes) {
            Cow::Borrowed(text) => self.insert(text, hash),
            Cow::Owned(text) => self.intern(&text),
        })
    }

    /// Whether some text came from bytes that are not UTF-8.
    pub fn has_undecoded_bytes(&self) -> bool {
        memchr::memmem::find(self.text.as_bytes(), "\u{fffd}".as_bytes()).is_some()
    }

    pub fn find(&self, text: &str) -> Option<StrId> {
        self.find_bytes(text.as_bytes())
    }

    #[inline]
    pub fn find_bytes(&self, bytes: &[u8]) -> Option<StrId> {
        self.find_hashed(bytes, short_hash(bytes))
    }

    #[inline(always)]
    fn find_hashed(&self, bytes: &[u8], hash: u32) -> Option<StrId> {
        if bytes.is_empty() {
            return Some(StrId::EMPTY);
        }
        let stored = |id: StrId| &self.text.as_bytes()[self.bounds[id.index()]..self.bounds[id.index() + 1]];
        self.lookup.find(table_hash(hash), |&(id, other)| other == hash && stored(id) == bytes).map(|found| found.0)
    }

    fn insert(&mut self, text: &str, hash: u32) -> StrId {
        let id = StrId::from_index(self.count());
        self.text.push_str(text);
        self.bounds.push(self.text.len());
        self.lookup.insert_unique(table_hash(hash), (id, hash), |entry| table_hash(entry.1));
        id
    }

    /// The number of texts, the empty one included.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// All texts in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.bounds.windows(2).map(|pair| &self.text[pair[0]..pair[1]])
    }

    /// Interns all of `other`. The result maps its ids, as indices, to ours.
    pub fn absorb(&mut self, other: &Self) -> Vec<StrId> {
        other.iter().map(|text| self.intern(text)).collect()
    }
}

impl Index<StrId> for Strings {
    type Output = str;

    #[inline]
    fn index(&self, id: StrId) -> &str {
        &self.text[self.bounds[id.index()]..self.bounds[id.index() + 1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_texts_share_an_id_however_they_arrive() {
        let mut strings = Strings::default();
        let id = strings.intern_bytes(b"caf\xe9");
        assert_eq!(&strings[id], "caf\u{fffd}E9");
        assert_eq!(strings.intern_bytes(b"caf\xe9"), id);
        assert_eq!(strings.intern(""), StrId::EMPTY);
        assert_eq!((strings.find("tea"), strings.count()), (None, 2));
    }
}
