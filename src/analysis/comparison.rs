//! A run beside its baseline.

use super::costs::Costs;
use crate::model::{FuncId, Profile, Unit};

/// A difference is told from noise when it exceeds this many standard deviations.
const SIGNIFICANCE: f64 = 2.0;

#[derive(Debug)]
pub struct Comparison {
    /// The baseline's costs, under the ids of the current functions.
    pub before: Costs,
    /// What the baseline's costs are multiplied by.
    pub factor: f64,
    /// The cost of one sample before and after, if both runs were sampled.
    quanta: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub before: f64,
    pub after: f64,
    pub is_noise: bool,
}

impl Difference {
    pub fn delta(self) -> f64 {
        self.after - self.before
    }

    pub fn ratio(self) -> Option<f64> {
        (self.before != 0.0).then(|| self.after / self.before)
    }
}

/// The cost of one sample, given that of all samples; `None` if the profile counts rather than samples.
pub fn quantum(profile: &Profile, unit: Unit, whole: f64) -> Option<f64> {
    if unit == Unit::Samples {
        Some(1.0)
    } else {
        profile.sample_count.filter(|&count| count > 0).map(|count| whole / count as f64)
    }
}

impl Comparison {
    /// With `normalised_to`, the baseline is scaled so that its whole equals that.
    pub fn new(before: Costs, normalised_to: Option<f64>, quanta: Option<(f64, f64)>) -> Self {
        let factor = normalised_to.filter(|_| before.whole != 0.0).map_or(1.0, |whole| whole / before.whole);
        Self { before, factor, quanta }
    }

    /// `before` is as recorded. Counts of samples vary as Poisson's do: their variance is their mean.
    pub fn difference(&self, before: f64, after: f64) -> Difference {
        let before = before * self.factor;
        let variance = self.quanta.map_or(0.0, |quanta| before.abs() * quanta.0 * self.factor + after.abs() * quanta.1);
        Difference {
            before,
            after,
            is_noise: (after - before).abs() <= SIGNIFICANCE * variance.sqrt() + after.abs() * 1e-12,
        }
    }

    pub fn total(&self, after: &Costs, function: FuncId) -> Difference {
        self.difference(self.before.total(function), after.total(function))
    }

    pub fn own(&self, after: &Costs, function: FuncId) -> Difference {
        self.difference(self.before.own(function), after.own(function))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::profile;

    #[test]
    fn noise_depends_on_the_number_of_samples_and_normalising_scales_the_baseline() {
        let compare =
            |normalised_to, quanta| Comparison::new(Costs::new(&profile(&[("f", 1000.0)]), 0), normalised_to, quanta);
        let sampled = compare(None, Some((1.0, 1.0)));
        assert!(sampled.difference(100.0, 120.0).is_noise && !sampled.difference(1000.0, 1200.0).is_noise);
        assert!(!compare(None, None).difference(100.0, 101.0).is_noise);
        assert_eq!(compare(Some(2000.0), None).difference(100.0, 200.0).delta(), 0.0);
    }
}
