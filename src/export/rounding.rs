//! Whole numbers for formats that have no others.

/// From this total on, rounding moves no figure by a share that anyone would see.
pub const FINE_TOTAL: f64 = 1e6;

/// Rounds a series so that its sum is kept: what one value loses, a later one of the same sign gains.
#[derive(Default)]
pub struct Rounder {
    carried: [f64; 2],
}

impl Rounder {
    pub fn round(&mut self, value: f64) -> f64 {
        let carried = &mut self.carried[usize::from(value < 0.0)];
        let due = value.abs() + *carried;
        let whole = (due + 0.5).floor().max(0.0);
        let whole = if value.fract() == 0.0 { value.abs() } else { whole };
        *carried = due - whole;
        whole.copysign(value)
    }
}
