//! Moves one column at a time to its best place among all the others.
//!
//! This is global sifting (Bachmaier, Brandenburg, Brunner and Hübner, 2010). When two columns change sides, crossings
//! change only just above the first layer that they share and just below the last.

use super::columns::{ABOVE, BELOW, Column, Columns};

pub struct Sifter<'a> {
    columns: &'a [Column],
    /// The inverse of the order being improved.
    places: Vec<i32>,
    steps_left: usize,
}

impl<'a> Sifter<'a> {
    pub fn new(columns: &'a Columns, steps: usize) -> Self {
        Self { columns: &columns.all, places: vec![0; columns.all.len()], steps_left: steps }
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Sifts every column, for at most `rounds` rounds, while that helps and effort is left.
    pub fn improve(&mut self, order: &mut [usize], rounds: usize) {
        self.note_places(order, 0);
        for round in 0..rounds {
            let mut gain = 0;
            for index in (0..order.len()).rev() {
                if self.is_spent() {
                    return;
                }
                gain += self.sift(order, index, round % 2 == 0);
            }
            if gain == 0 && round > 0 {
                return;
            }
        }
    }

    fn note_places(&mut self, stretch: &[usize], first_place: usize) {
        for (offset, &index) in stretch.iter().enumerate() {
            self.places[index] = (first_place + offset) as i32;
        }
    }

    /// Returns the cost saved. Among equal places it takes the outermost, which makes way for later moves.
    fn sift(&mut self, order: &mut [usize], index: usize, prefer_right: bool) -> i64 {
        let moving = &self.columns[index];
        let from = self.places[index] as usize;
        // Costs are relative to that of the leftmost place.
        let (mut cost, mut cost_at_start) = (0, 0);
        let (mut least, mut to) = (0, 0);
        let mut steps = order.len();
        for (place, &other) in order.iter().enumerate() {
            let passed = &self.columns[other];
            if other == index {
                cost_at_start = cost;
                continue;
            }
            if passed.top <= moving.bottom && moving.top <= passed.bottom {
                cost += self.cost_of_passing(moving, passed, place as i32, &mut steps);
            }
            if cost < least || (prefer_right && cost == least) {
                (least, to) = (cost, place + usize::from(place < from));
            }
        }
        self.spend(steps);
        let stretch = &mut order[from.min(to)..=from.max(to)];
        stretch.rotate_left(if from < to { 1 } else { stretch.len() - 1 });
        self.note_places(stretch, from.min(to));
        cost_at_start - least
    }

    /// The change in cost when `moving` goes from just left of `passed`, which is at `place`, to just right of it.
    fn cost_of_passing(&self, moving: &Column, passed: &Column, place: i32, steps: &mut usize) -> i64 {
        let mut change = 0;
        // A column that reaches further than the other is a lane that runs on straight, at `place`.
        for (side, moving_runs_on, passed_runs_on) in [
            (ABOVE, moving.top < passed.top, passed.top < moving.top),
            (BELOW, moving.bottom > passed.bottom, passed.bottom > moving.bottom),
        ] {
            for mine in &moving.ties[side] {
                let my_end = if moving_runs_on { place } else { self.places[mine.to] };
                for theirs in &passed.ties[side] {
                    let their_end = if passed_runs_on { place } else { self.places[theirs.to] };
                    change += i64::from((their_end - my_end).signum() * mine.crossing_cost * theirs.crossing_cost);
                }
                *steps += passed.ties[side].len();
            }
        }
        change
    }
}
