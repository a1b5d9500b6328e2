//! Counts under sorted keys, which add up the way lcov merges them.

use std::ops::{Add, AddAssign, Range};

use serde::{Deserialize, Serialize};

/// How two records of one key combine. It must be associative and commutative.
pub trait Merge: Copy {
    fn merge(&mut self, other: Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

/// Two columns. After [`Self::settle`], keys are sorted and distinct.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally<Key, Value = u64> {
    pub keys: Vec<Key>,
    pub values: Vec<Value>,
}

impl<Key, Value> Default for Tally<Key, Value> {
    fn default() -> Self {
        Self { keys: Vec::new(), values: Vec::new() }
    }
}

impl<Key: Copy + Ord, Value: Merge> Tally<Key, Value> {
    #[inline(always)]
    pub fn push(&mut self, key: Key, value: Value) {
        self.keys.push(key);
        self.values.push(value);
    }

    /// Sorts by key and merges the records of each key.
    pub fn settle(&mut self) {
        if self.keys.is_sorted_by(|a, b| a < b) {
            return;
        }
        let mut rows: Vec<(Key, Value)> = self.iter().collect();
        rows.sort_by_key(|row| row.0);
        rows.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1.merge(next.1);
            }
            same
        });
        (self.keys, self.values) = rows.into_iter().unzip();
    }

    pub fn get(&self, key: Key) -> Option<Value> {
        self.keys.binary_search(&key).ok().map(|at| self.values[at])
    }

    /// The rows whose keys lie on the lines `first..=last`, for keys that sort by line first.
    pub fn rows_on(&self, first: u32, last: u32, line: impl Fn(&Key) -> u32) -> Range<usize> {
        let start = self.keys.partition_point(|key| line(key) < first);
        start..self.keys.partition_point(|key| line(key) <= last).max(start)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Key, Value)> + ExactSizeIterator {
        self.keys.iter().copied().zip(self.values.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.values.clear();
    }
}

impl<Key, Value> Extend<(Key, Value)> for Tally<Key, Value> {
    fn extend<Rows: IntoIterator<Item = (Key, Value)>>(&mut self, rows: Rows) {
        let mut columns = (std::mem::take(&mut self.keys), std::mem::take(&mut self.values));
        columns.extend(rows);
        (self.keys, self.values) = columns;
    }
}

impl<Key, Value> FromIterator<(Key, Value)> for Tally<Key, Value> {
    fn from_iter<Rows: IntoIterator<Item = (Key, Value)>>(rows: Rows) -> Self {
        let (keys, values) = rows.into_iter().unzip();
        Self { keys, values }
    }
}

/// How many of some items the tests reached. With nothing found there is no data, not 0% or 100%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio {
    pub hit: u64,
    pub found: u64,
}

impl Ratio {
    pub fn count(reached: impl Iterator<Item = bool>) -> Self {
        reached.fold(Self::default(), |sum, hit| Self { hit: sum.hit + u64::from(hit), found: sum.found + 1 })
    }

    pub fn missed(self) -> u64 {
        self.found.saturating_sub(self.hit)
    }

    /// `None` if nothing was found.
    pub fn recorded(self) -> Option<Self> {
        (self.found > 0).then_some(self)
    }

    /// From 0 to 1; `None` if nothing was found.
    pub fn fraction(self) -> Option<f64> {
        self.recorded().map(|ratio| ratio.hit as f64 / ratio.found as f64)
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { hit: self.hit.saturating_add(other.hit), found: self.found.saturating_add(other.found) }
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
