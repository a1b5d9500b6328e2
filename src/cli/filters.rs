//! The flags that filter a profile. Their order counts, which clap's derived parsers do not keep.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::model::{Filter, FilterKind};

pub const HEADING: &str = "Scope (filters apply in order; a PATTERN is part of a name, file or module, or /REGEX/)";

/// As a view has them.
pub struct Filters(pub Vec<String>);

fn flag(kind: FilterKind) -> Arg {
    let flag =
        Arg::new(kind.id()).long(kind.id()).value_name("PATTERN").action(ArgAction::Append).help_heading(HEADING);
    let optional = |flag: Arg| flag.num_args(0..=1).require_equals(true).default_missing_value("");
    match kind {
        FilterKind::Focus => flag.help("Keep only the samples that pass through a matching function"),
        FilterKind::Ignore => flag.help("Drop the samples that pass through a matching function"),
        FilterKind::Hide => flag.help("Merge matching functions into their callers"),
        FilterKind::Library => flag.help("Merge calls within a matching module, package or file into the first"),
        FilterKind::Recursion => {
            optional(flag).help("Leave one frame of each recursive function, or of those that match")
        }
        FilterKind::MyCode => optional(flag).help("Merge libraries into their callers; matches count as project code"),
    }
}

impl Args for Filters {
    fn augment_args(command: Command) -> Command {
        command.args(FilterKind::ALL.map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Filters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut filters = Vec::new();
        for kind in FilterKind::ALL {
            let patterns = matches.get_many::<String>(kind.id()).into_iter().flatten();
            let positions = matches.indices_of(kind.id()).into_iter().flatten();
            filters.extend(positions.zip(patterns.map(|pattern| Filter { kind, pattern }.to_string())));
        }
        filters.sort();
        Ok(Self(filters.into_iter().map(|(_, filter)| filter).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
