//! Thresholds that a build must meet.

use super::Study;
use crate::display::numbers::grouped;
use crate::model::{Ratio, Totals};

pub struct Gate {
    /// The command line's flag, without its dashes.
    pub flag: &'static str,
    /// What is measured, as it reads in a sentence.
    pub subject: &'static str,
    /// The threshold is the least that passes, or else the most.
    pub is_minimum: bool,
    /// The part and the whole; `None` where the data does not tell.
    measure: fn(&Study) -> Option<(f64, f64)>,
}

const PATCH_FLAG: &str = "fail-under-patch";

pub static GATES: &[Gate] = &[
    Gate::minimum("fail-under-lines", "line coverage", |study| covered(study, |all| all.lines)),
    Gate::minimum("fail-under-functions", "function coverage", |study| covered(study, |all| all.functions)),
    Gate::minimum("fail-under-branches", "branch coverage", |study| covered(study, |all| all.branches)),
    Gate::minimum("fail-under-statements", "statement coverage", |study| covered(study, |all| all.statements)),
    Gate::minimum("fail-under-conditions", "MC/DC coverage", |study| covered(study, |all| all.conditions)),
    Gate::minimum(PATCH_FLAG, "patch coverage", patch),
    Gate {
        flag: "fail-over-untested",
        subject: "untested cost",
        is_minimum: false,
        measure: |study| study.untested_share().and(study.untested()).map(|untested| (untested.sum, study.scale.whole)),
    },
];

/// The sentences say why.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Met,
    Missed(String),
    /// The data is absent or incomplete.
    Unknown(String),
}

impl Gate {
    const fn minimum(flag: &'static str, subject: &'static str, measure: fn(&Study) -> Option<(f64, f64)>) -> Self {
        Self { flag, subject, is_minimum: true, measure }
    }

    /// `threshold` is a percentage.
    pub fn judge(&self, study: &Study, threshold: f64) -> Verdict {
        let Self { flag, subject, .. } = self;
        let mut parts = study.program.parts.iter().map(|(_, part)| part);
        if let Some(part) = parts.find(|part| part.notices.iter().any(|notice| notice.partial)) {
            return Verdict::Unknown(format!("cannot judge --{flag}: {} was read only in part", part.name));
        }
        let Some((part, whole)) = (self.measure)(study) else {
            let remedy = if *flag == PATCH_FLAG { "; give line coverage and a unified diff" } else { "" };
            return Verdict::Unknown(format!("cannot judge --{flag}: the files record no {subject}{remedy}"));
        };
        // One division rounds as reading the threshold did, so a ratio that equals it compares as equal.
        let percent = part * 100.0 / whole;
        let (is_met, side, round): (_, _, fn(f64) -> f64) = if self.is_minimum {
            (percent >= threshold, "below", f64::floor)
        } else {
            (percent <= threshold, "above", f64::ceil)
        };
        if is_met {
            return Verdict::Met;
        }
        // Rounded away from the threshold, so that the figure never seems to meet it.
        let shown = round(part * 10_000.0 / whole) / 100.0;
        let [part, whole] = [part, whole].map(|amount| grouped(amount as u64));
        Verdict::Missed(format!("{subject} is {shown}% ({part} of {whole}), {side} the {threshold}% of --{flag}"))
    }
}

/// A change that adds no code leaves nothing untested.
fn patch(study: &Study) -> Option<(f64, f64)> {
    let Ratio { hit, found } = study.program.change().filter(|change| change.has_diff)?.overall.patch();
    Some(if found == 0 { (1.0, 1.0) } else { (hit as f64, found as f64) })
}

fn covered(study: &Study, kind: fn(&Totals) -> Ratio) -> Option<(f64, f64)> {
    let Ratio { hit, found } = kind(&study.program.coverage()?.overall).recorded()?;
    Some((hit as f64, found as f64))
}
