//! Demangled names, worked out once and only when needed.

use std::borrow::Cow;
use std::cell::OnceCell;

use xxhash_rust::xxh3::xxh3_64;

use crate::model::{RowId, StrId, Strings};
use crate::names;

#[derive(Debug)]
struct Qualified {
    /// `None` if the symbol is its own name.
    name: Option<Box<str>>,
    key: u64,
}

/// Belongs to one table of strings, which every call passes in.
#[derive(Debug)]
pub struct NameIndex {
    names: Vec<OnceCell<Qualified>>,
}

impl NameIndex {
    pub fn new(strings: &Strings) -> Self {
        Self { names: std::iter::repeat_with(OnceCell::new).take(strings.count()).collect() }
    }

    fn get(&self, strings: &Strings, symbol: StrId) -> &Qualified {
        self.names[symbol.index()].get_or_init(|| {
            let name: Cow<str> = names::qualified(&strings[symbol]);
            let key = xxh3_64(names::match_key(&name).as_bytes());
            Qualified { name: (*name != strings[symbol]).then(|| name.into()), key }
        })
    }

    /// The name without return type and parameters.
    pub fn name<'a>(&'a self, strings: &'a Strings, symbol: StrId) -> &'a str {
        self.get(strings, symbol).name.as_deref().unwrap_or(&strings[symbol])
    }

    /// A hash on which the spellings of one function by different tools agree.
    pub fn key(&self, strings: &Strings, symbol: StrId) -> u64 {
        self.get(strings, symbol).key
    }
}
