//! Stacks of location ids. Samples come before the locations that they name, so they cannot become frames yet.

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
            let (step, fresh) = (Step { caller: row, location }, self.steps.len() as u32);
            row = match self.steps.get(row as usize + 1) {
                Some(&next) if next != step => *self.branches.entry((row, location)).or_insert(fresh),
                _ => row + 1,
            };
            if row == fresh {
                self.steps.push(step);
            }
            self.previous.push((location, row));
        }
        row
    }
}
