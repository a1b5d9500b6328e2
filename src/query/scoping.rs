//! Turns a scope, which names things, into the costs of what it leaves.

use super::catalog::Entry;
use super::program::Program;
use crate::analysis::comparison::{Comparison, quantum};
use crate::analysis::costs::Costs;
use crate::analysis::profile_index::ProfileIndex;
use crate::analysis::reshape::Step;
use crate::analysis::timeline;
use crate::analysis::timeline::Selection;
use crate::display::Pattern;
use crate::model::{Filter, FilterKind, NANOSECONDS_PER_MS, RowId, Scope, StrId};
use crate::names::paths::base_name;

const THREADS_NAMED: usize = 8;

/// What cannot be applied is passed over, and explained in `problems`.
pub fn scoped_costs(
    program: &Program,
    scope: &Scope,
    problems: &mut Vec<String>,
) -> Option<(Costs, Option<Comparison>)> {
    let profile = program.profile()?;
    let steps = scope.filters.iter().map(|filter| step(program, profile, filter));
    let steps: Vec<Step> = steps.filter_map(|step| step.map_err(|problem| problems.push(problem)).ok()).collect();
    let selection = selection(profile, scope);
    if let Some(thread) = scope.thread.as_ref().filter(|_| selection.thread.is_none()) {
        let threads = profile.recorded_stacks().map(|stacks| timeline::threads(stacks, profile.metric));
        let label = |&(id, _): &(StrId, f64)| format!("\u{201c}{}\u{201d}", &profile.profile.strings[id]);
        let known: Vec<String> = threads.iter().flatten().take(THREADS_NAMED).map(label).collect();
        let hint = if known.is_empty() { String::new() } else { format!(" Its busiest: {}.", known.join(", ")) };
        problems.push(format!("The profile has no thread \u{201c}{thread}\u{201d}.{hint}"));
    }
    if scope.range.is_some() && profile.recorded_stacks().is_none_or(|stacks| stacks.timeline.is_empty()) {
        problems.push("The profile has no times, so a range of time cannot be selected.".to_owned());
    }
    let costs = costs_of(profile, selection, &steps);
    let comparison = program.baseline().map(|(baseline, ids)| {
        let step =
            |step: &Step| Step { kind: step.kind, matches: ids.iter().map(|id| step.matches[id.index()]).collect() };
        let selection = self::selection(baseline, scope);
        if scope.thread.is_some() && selection.thread.is_none() {
            problems.push("The baseline has no thread of that name, so all its threads are compared.".to_owned());
        }
        let before = costs_of(baseline, selection, &steps.iter().map(step).collect::<Vec<_>>());
        let quantum =
            |run: &ProfileIndex, costs: &Costs| quantum(&run.profile, run.metric().unit, unscoped_whole(run, costs));
        let quanta = quantum(baseline, &before).zip(quantum(profile, &costs));
        Comparison::new(
            before.renumbered(ids, profile.functions().len()),
            scope.normalise.then_some(costs.whole),
            quanta,
        )
    });
    Some((costs, comparison))
}

fn costs_of(profile: &ProfileIndex, selection: Selection, steps: &[Step]) -> Costs {
    if profile.recorded_stacks().is_none() && steps.is_empty() {
        return Costs::new(&profile.profile, profile.metric);
    }
    let (stacks, metric) = profile.stacks();
    Costs::of_stacks(profile.functions().len(), stacks, Selection { metric, ..selection }, steps)
}

pub fn selection(profile: &ProfileIndex, scope: &Scope) -> Selection {
    let is_thread = |&id: &_| {
        profile.recorded_stacks().is_some_and(|stacks| stacks.samples.rows().iter().any(|sample| sample.thread == id))
    };
    Selection {
        metric: profile.metric,
        unit: profile.metric().unit,
        thread: scope.thread.as_deref().and_then(|label| profile.profile.strings.find(label)).filter(is_thread),
        interval: scope.range.map(|(from, to)| (from * NANOSECONDS_PER_MS, to * NANOSECONDS_PER_MS)),
    }
}

/// The cost of all samples, whatever the scope.
pub fn unscoped_whole(profile: &ProfileIndex, scoped: &Costs) -> f64 {
    if scoped.tree.is_none() {
        return scoped.whole;
    }
    let (stacks, metric) = profile.stacks();
    stacks.costs[metric].iter().map(|cost| cost.abs()).sum()
}

fn step(program: &Program, profile: &ProfileIndex, text: &str) -> Result<Step, String> {
    let Filter { kind, pattern } =
        Filter::parse(text).ok_or_else(|| format!("\u{201c}{text}\u{201d} is no filter."))?;
    let entries = profile.functions().map(Entry::from);
    let homes = |entry: Entry| [program.package(entry), base_name(program.module(entry)), program.location(entry).0];
    let matches = match (pattern.strip_prefix('='), kind) {
        (_, FilterKind::MyCode) => {
            program.complete();
            let further = Some(pattern).filter(|pattern| !pattern.is_empty()).map(Pattern::new).transpose()?;
            let is_mine = |entry: Entry| {
                program.is_project(entry) || further.as_ref().is_some_and(|further| program.matches(entry, further))
            };
            let mine: Vec<bool> = entries.map(is_mine).collect();
            if !mine.contains(&true) {
                return Err(
                    "Nothing says which code is yours. Add coverage or sources, or give My code a pattern.".to_owned()
                );
            }
            mine
        }
        (Some(library), FilterKind::Library) => entries.map(|entry| homes(entry).contains(&library)).collect(),
        (Some(key), _) => {
            let function =
                program.resolve(key).ok_or_else(|| format!("The profile has no function \u{201c}{key}\u{201d}."))?;
            entries.map(|entry| entry == function).collect()
        }
        (None, _) => {
            let pattern = Pattern::new(pattern)?;
            let matches = |entry: Entry| match kind {
                FilterKind::Library => homes(entry).iter().any(|home| !home.is_empty() && pattern.matches(home)),
                _ => program.matches(entry, &pattern) || pattern.matches(base_name(program.module(entry))),
            };
            entries.map(matches).collect()
        }
    };
    Ok(Step { kind, matches })
}

/// What the filter does, and to what.
pub fn describe_filter(program: &Program, text: &str) -> (String, String) {
    let Some(Filter { kind, pattern }) = Filter::parse(text) else { return (String::new(), text.to_owned()) };
    let subject = match pattern.strip_prefix('=') {
        Some(key) if kind != FilterKind::Library => {
            program.resolve(key).map_or(key.to_owned(), |entry| program.describe(entry).short)
        }
        exact => exact.unwrap_or(pattern).to_owned(),
    };
    (kind.title().to_owned(), subject)
}
