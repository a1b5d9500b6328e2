//! The flags of `hotcov bundle` that genhtml's users bring along.

use clap::Args;

use super::tell;
use super::thresholds::percentage;
use crate::display::Limits;
use crate::model::{TableKind, View};

/// Flags that ask for what the page always has or leaves to its reader, and those on how genhtml itself runs.
const SWITCHES: [&str; 13] = [
    "branch-coverage",
    "function-coverage",
    "mcdc-coverage",
    "demangle-cpp",
    "legend",
    "sort",
    "missed",
    "frames",
    "highlight",
    "dark-mode",
    "show-navigation",
    "keep-going",
    "quiet",
];

#[derive(Args)]
#[command(next_help_heading = "Coverage tables")]
pub struct Appearance {
    /// Leave out PREFIX at the front of paths in the flat list [default: what all have in common]
    #[arg(short, long, conflicts_with = "no_prefix")]
    prefix: Option<String>,
    /// Show whole paths in the flat list, as far as the bundle stores them
    #[arg(long)]
    no_prefix: bool,
    /// Open at the flat list of files
    #[arg(long, conflicts_with = "hierarchical")]
    flat: bool,
    /// Open at the tree of folders
    #[arg(long)]
    hierarchical: bool,
    /// Colour a rate below PERCENT as low [default: 75]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    medium_limit: Option<f64>,
    /// Colour a rate of PERCENT or more as high [default: 90]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    high_limit: Option<f64>,
    /// genhtml_med_limit=PERCENT or genhtml_hi_limit=PERCENT, as for genhtml
    #[arg(long, value_name = "SETTING=VALUE")]
    rc: Vec<String>,
    #[arg(short = 's', long = "show-details", aliases = SWITCHES, short_aliases = ['q', 'f'], hide = true)]
    #[arg(action = clap::ArgAction::Count)]
    _switches: u8,
    #[arg(long = "ignore-errors", alias = "num-spaces", hide = true)]
    _settings: Vec<String>,
    #[arg(short = 'j', long = "parallel", hide = true)]
    _parallel: Option<Option<u32>>,
}

impl Appearance {
    pub fn apply(self, view: &mut View) -> Result<(), String> {
        if self.flat || self.hierarchical {
            view.show_table(if self.flat { TableKind::FlatFiles } else { TableKind::Files });
        }
        view.prefix = self.prefix.or(self.no_prefix.then(String::new)).or(view.prefix.take());
        let (mut medium, mut high) = (None, None);
        for setting in &self.rc {
            let limit = |value: &str| percentage(value.trim()).map_err(|remedy| format!("--rc {setting}: {remedy}"));
            match setting.split_once('=').map(|(key, value)| (key.trim(), value)) {
                Some(("genhtml_med_limit", value)) => medium = Some(limit(value)?),
                Some(("genhtml_hi_limit", value)) => high = Some(limit(value)?),
                Some((key, "1")) if key.ends_with("_coverage") => {}
                _ => tell(format_args!("warning: --rc {setting} has no effect in hotcov")),
            }
        }
        let (medium, high, usual) = (self.medium_limit.or(medium), self.high_limit.or(high), Limits::default());
        if medium.or(high).is_some() {
            let (medium, high) = (medium.unwrap_or(usual.medium), high.unwrap_or(usual.high));
            if medium >= high {
                return Err(format!(
                    "--medium-limit is {medium} and --high-limit is {high}; give a lower medium limit"
                ));
            }
            view.limits = Some(format!("{medium}_{high}"));
        }
        Ok(())
    }
}
