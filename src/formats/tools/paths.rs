//! Stacks of a file's own numbers for frames, where samples can come before the frames that they name.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub caller: u32,
    pub location: u64,
}

/// A prefix tree. Row 0 is the empty path, and every caller precedes its callees.
pub struct Paths {
    pub steps: Vec<Step>,
    /// Leaves out each step that directly follows its caller, which most do.
    branches: FxHashMap<(u32, u64), u32>,
    /// The locations and rows of the last path, from the root.
    previous: Vec<(u64, u32)>,
}

impl Default for Paths {
    fn default() -> Self {
        let root = Step { caller: u32::MAX, location: 0 };
        Self { steps: vec![root], branches: FxHashMap::default(), previous: Vec::new() }
    }
}

impl Paths {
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
        let (step, fresh) = (Step { caller, location }, self.steps.len() as u32);
        let row = match self.steps.get(caller as usize + 1) {
            Some(&next) if next != step => *self.branches.entry((caller, location)).or_insert(fresh),
            _ => caller + 1,
        };
        if row == fresh {
            self.steps.push(step);
        }
        row
    }
}
