//! A table that stores each distinct row once.

use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Index;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::RowId;

/// Rows in order of first appearance. The hash table holds row numbers only.
#[derive(Clone, Debug)]
pub struct Interner<Id, Row> {
    rows: Vec<Row>,
    lookup: HashTable<u32>,
    /// Rows from here on were pushed unchecked, and enter `lookup` only if `intern` is called again.
    indexed: usize,
    id: PhantomData<Id>,
}

impl<Id, Row> Default for Interner<Id, Row> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<Id, Row> From<Vec<Row>> for Interner<Id, Row> {
    fn from(rows: Vec<Row>) -> Self {
        Self { rows, lookup: HashTable::new(), indexed: 0, id: PhantomData }
    }
}

impl<Id: RowId, Row: Hash + Eq> Interner<Id, Row> {
    /// The id of the equal row, which is added if there is none.
    #[inline(always)]
    pub fn intern(&mut self, row: Row) -> Id {
        if self.indexed < self.rows.len() {
            self.index_pushed_rows();
        }
        let rows = &mut self.rows;
        let rehash = |&at: &u32| FxBuildHasher.hash_one(&rows[at as usize]);
        match self.lookup.entry(FxBuildHasher.hash_one(&row), |&at| rows[at as usize] == row, rehash) {
            Entry::Occupied(found) => Id::from_index(*found.get() as usize),
            Entry::Vacant(slot) => {
                let id = Id::from_index(rows.len());
                slot.insert(rows.len() as u32);
                rows.push(row);
                self.indexed += 1;
                id
            }
        }
    }

    #[cold]
    fn index_pushed_rows(&mut self) {
        let hash = |&at: &u32| FxBuildHasher.hash_one(&self.rows[at as usize]);
        for at in self.indexed as u32..self.rows.len() as u32 {
            self.lookup.insert_unique(hash(&at), at, hash);
        }
        self.indexed = self.rows.len();
    }
}

impl<Id: RowId, Row> Interner<Id, Row> {
    /// Adds a row without hashing it, for callers that know it to be new.
    #[inline]
    pub fn push(&mut self, row: Row) -> Id {
        self.rows.push(row);
        Id::from_index(self.rows.len() - 1)
    }

    /// Frees the memory that only further interning needs.
    pub fn shrink(&mut self) {
        self.lookup = HashTable::new();
        self.indexed = 0;
        self.rows.shrink_to_fit();
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &Row)> + ExactSizeIterator {
        self.rows.iter().enumerate().map(|(at, row)| (Id::from_index(at), row))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl<Id: RowId, Row> Index<Id> for Interner<Id, Row> {
    type Output = Row;

    #[inline]
    fn index(&self, id: Id) -> &Row {
        &self.rows[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::FuncId;

    #[test]
    fn pushed_rows_are_found_by_a_later_intern() {
        let mut table = Interner::<FuncId, u8>::default();
        let (first, second) = (table.intern(7), table.push(9));
        table.shrink();
        assert_eq!((table.intern(9), table.intern(7), table.len()), (second, first, 2));
    }
}
