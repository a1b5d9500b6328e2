//! One flag for each gate, and what they make of a command's outcome.

use std::io::ErrorKind;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::{Failure, tell};
use crate::query::Study;
use crate::query::gates::{GATES, Gate, Verdict};

const HEADING: &str = "Thresholds (exit status 1 if one is missed, 2 if its data is absent or incomplete)";

pub struct Thresholds(Vec<(&'static Gate, f64)>);

impl Thresholds {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `written` is how the output went. A reader that has left early must not hide a missed threshold.
    pub fn judge(&self, study: &Study, written: Result<(), Failure>) -> Result<(), Failure> {
        if !matches!(&written, Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe) {
            written?;
        }
        let mut outcome = Ok(());
        for (gate, threshold) in &self.0 {
            match gate.judge(study, *threshold) {
                Verdict::Met => {}
                Verdict::Missed(reason) => {
                    tell(reason);
                    outcome = outcome.and(Err(Failure::Missed));
                }
                Verdict::Unknown(reason) => {
                    if let Err(Failure::Refused(earlier)) =
                        std::mem::replace(&mut outcome, Err(Failure::Refused(reason)))
                    {
                        tell(earlier);
                    }
                }
            }
        }
        outcome
    }
}

pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a percentage from 0 to 100")
}

impl Args for Thresholds {
    fn augment_args(command: Command) -> Command {
        command.args(GATES.iter().map(|gate| {
            let help =
                format!("Fail if {} is {} PERCENT", gate.subject, if gate.is_minimum { "below" } else { "above" });
            let flag = Arg::new(gate.flag).long(gate.flag).value_name("PERCENT").value_parser(percentage);
            flag.help(help).help_heading(HEADING)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Thresholds {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(GATES.iter().filter_map(|gate| Some((gate, *matches.get_one(gate.flag)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
