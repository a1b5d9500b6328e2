//! Stacks of a file's own numbers for frames, where samples can come before the frames that they name.

use rustc_hash::FxHashMap;

use crate::model::{FrameId, Interner};

/// Locations from here on are numbered anew, which halves the size of the tables and so their cache misses.
const FIRST_LARGE: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub struct Step {
    pub caller: u32,
    pub location: u64,
}

/// A prefix tree. Row 0 is the empty path, and every caller precedes its callees.
pub struct Paths {
    /// A caller and a location.
    steps: Vec<(u32, u32)>,
    large_locations: Interner<FrameId, u64>,
    /// Leaves out each step that directly follows its caller, which most do.
    branches: FxHashMap<(u32, u32), u32>,
    /// The locations and rows of the last path, from the root.
    previous: Vec<(u64, u32)>,
}

impl Default for Paths {
    fn default() -> Self {
        let (large_locations, branches, previous) = Default::default();
        Self { steps: vec![(u32::MAX, 0)], large_locations, branches, previous }
    }
}

impl Paths {
    /// The number of rows, the empty path included.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn last_step(&self, row: usize) -> Step {
        let (caller, location) = self.steps[row];
        let large = location.checked_sub(FIRST_LARGE).map(|large| self.large_locations[FrameId(large)]);
        Step { caller, location: large.unwrap_or(location.into()) }
    }

    /// The row of the path. The leaf is first in `locations`.
    pub fn intern(&mut self, locations: &[u64]) -> u32 {
        let shared = self.previous.iter().zip(locations.iter().rev()).take_while(|(old, new)| old.0 == **new).count();
        self.previous.truncate(shared);
        let mut row = self.previous.last().map_or(0, |step| step.1);
        for &location in locations[..locations.len() - shared].iter().rev() {
            row = self.step(row, location);
            self.previous.push((location, row));
        }
        row
    }

    /// The row of the path that goes on from `caller` to `location`.
    #[inline]
    pub fn step(&mut self, caller: u32, location: u64) -> u32 {
        let small = u32::try_from(location).ok().filter(|&small| small < FIRST_LARGE);
        let location = small.unwrap_or_else(|| FIRST_LARGE + self.large_locations.intern(location).0);
        let (step, fresh) = ((caller, location), self.steps.len() as u32);
        let row = match self.steps.get(caller as usize + 1) {
            Some(&next) if next != step => *self.branches.entry(step).or_insert(fresh),
            _ => caller + 1,
        };
        if row == fresh {
            self.steps.push(step);
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn each_path_has_one_row_that_spells_it(
            stacks in prop::collection::vec(prop::collection::vec(prop::sample::select(&[0, 1, 1 << 31, u64::MAX]), 0..5), 0..30)
        ) {
            let mut paths = Paths::default();
            let rows: Vec<u32> = stacks.iter().map(|stack| paths.intern(stack)).collect();
            for (stack, row) in stacks.iter().zip(rows).rev() {
                let step_to = |row: u32| (row != 0).then(|| paths.last_step(row as usize));
                let steps = std::iter::successors(step_to(row), |step| step_to(step.caller));
                prop_assert_eq!(&steps.map(|step| step.location).collect::<Vec<_>>(), stack);
                prop_assert_eq!(paths.intern(stack), row);
            }
        }
    }
}
