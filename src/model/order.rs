//! Sorting that is compiled once. Each use of a standard `sort` adds kilobytes to the WebAssembly module, so those
//! are kept for the rows that a reader sorts by the million.

use std::cmp::Ordering;

/// Stable sorts, all in rising order.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// The fastest for long lists, and the only one that asks for each item's key just once.
    fn order_by_rank(&mut self, rank: impl FnMut(&T) -> u64);

    fn order_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sources_by(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_rank(&mut self, mut rank: impl FnMut(&T) -> u64) {
        let sources = sources_by_rank(self.len(), &mut |at| rank(&self[at]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }
}

#[inline(never)]
fn sources_by(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    sources
}

#[inline(never)]
fn sources_by_rank(len: usize, rank: &mut dyn FnMut(usize) -> u64) -> Vec<usize> {
    let mut ranked: Vec<(u64, usize)> = (0..len).map(|at| (rank(at), at)).collect();
    ranked.sort_by_key(|row| row.0);
    ranked.into_iter().map(|row| row.1).collect()
}

/// Brings the item at `sources[place]` to each `place`, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_the_standard_stable_sort(items in prop::collection::vec((0..9u64, any::<u8>()), 0..99)) {
            let (mut expected, mut by_key, mut by_rank) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by_rank.order_by_rank(|item| item.0);
            prop_assert_eq!(&by_key, &expected);
            prop_assert_eq!(&by_rank, &expected);
        }
    }
}
