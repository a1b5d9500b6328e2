//! Adds reports of one kind together.

use rustc_hash::FxHashMap;

use super::costs::Costs;
use super::shares::edge_shares;
use crate::model::*;

/// Merges as lcov does: all records of one path are one file, and counts add.
pub fn coverages(reports: &[&Coverage]) -> Coverage {
    let mut merged = CoverageBuilder::default();
    for report in reports {
        let text = merged.strings.absorb(&report.strings);
        report.files.iter().for_each(|file| merged.add_mapped(file, |id| text[id.index()]));
        report.test_names.iter().for_each(|name| merged.name_test(text[name.index()]));
        if report.strings[report.date] > merged.strings[merged.date] {
            merged.date = text[report.date.index()];
        }
    }
    let mut merged = merged.finish();
    merged.files.iter_mut().for_each(|file| keep_one_scheme(&mut file.branches, &merged.strings));
    merged
}

/// Where two formats each list a line's branches in their own way, both lists together would count them twice. The
/// one with more branches taken stays, which is all that is certain.
fn keep_one_scheme(branches: &mut Tally<Branch, Taken>, strings: &Strings) {
    let scheme = |branch: &Branch| branch.scheme(strings);
    if branches.keys.windows(2).all(|pair| scheme(&pair[0]) == scheme(&pair[1])) {
        return;
    }
    let rows: Vec<(Branch, Taken)> = branches.iter().collect();
    branches.clear();
    for line in rows.chunk_by(|a, b| a.0.line == b.0.line) {
        let of = |wanted: Scheme| line.iter().copied().filter(move |row| scheme(&row.0) == wanted);
        let merit = |&scheme: &Scheme| (of(scheme).filter(|row| row.1.count > 0).count(), of(scheme).count(), scheme);
        let best = [Scheme::Counted, Scheme::Ranges, Scheme::Identified].into_iter().max_by_key(merit);
        branches.extend(best.into_iter().flat_map(of));
    }
}

/// Sums one metric of each profile, given by its index there. The result has stacks only if all have them.
pub fn profiles(profiles: &[(&Profile, usize)], metric: &Metric) -> Profile {
    let stacks: Option<Vec<_>> = profiles
        .iter()
        .map(|&(profile, column)| match &profile.recording {
            Recording::Stacks(stacks) => Some((profile, stacks, column)),
            Recording::Edges(_) => None,
        })
        .collect();
    let mut merged = match stacks {
        Some(stacks) => sum_stacks(&stacks, metric),
        None => sum_edges(profiles, metric),
    };
    merged.sample_count = profiles.iter().try_fold(0_u64, |sum, (profile, _)| sum.checked_add(profile.sample_count?));
    merged
}

/// Maps the rows of one profile to those of the sum.
struct Mapping {
    text: Vec<StrId>,
    functions: Vec<FuncId>,
}

impl Mapping {
    fn new(profile: &Profile, strings: &mut Strings, functions: &mut Interner<FuncId, Function>) -> Self {
        let text = strings.absorb(&profile.strings);
        // A Racket report's indices differ from run to run. What lines up is the order among otherwise equal functions.
        let mut twins: FxHashMap<Function, Vec<u32>> = FxHashMap::default();
        for function in profile.functions.rows().iter().filter(|function| function.variant > 0) {
            twins.entry(Function { variant: 0, ..*function }).or_default().push(function.variant);
        }
        twins.values_mut().for_each(|variants| variants.order());
        let map = |function: &Function| {
            let others = twins.get(&Function { variant: 0, ..*function });
            let ordinal = others.map_or(0, |variants| variants.partition_point(|&other| other <= function.variant));
            functions.intern(Function {
                symbol: text[function.symbol.index()],
                module: text[function.module.index()],
                file: text[function.file.index()],
                line: function.line,
                variant: ordinal as u32,
            })
        };
        let functions = profile.functions.rows().iter().map(map).collect();
        Self { text, functions }
    }
}

fn sum_stacks(profiles: &[(&Profile, &StackProfile, usize)], metric: &Metric) -> Profile {
    let mut sum = StackBuilder::default();
    sum.metric(metric.clone());
    for &(profile, tables, column) in profiles {
        let map = Mapping::new(profile, &mut sum.strings, &mut sum.functions);
        let map_frame = |frame: &Frame| Frame { function: map.functions[frame.function.index()], ..*frame };
        let frames: Vec<FrameId> =
            tables.frames.rows().iter().map(|f| sum.tables.frames.intern(map_frame(f))).collect();
        let mut stacks = vec![StackId::EMPTY];
        for stack in &tables.stacks.rows()[1..] {
            stacks.push(sum.call(stacks[stack.caller.index()], frames[stack.frame.index()]));
        }
        for (sample, &cost) in tables.samples.rows().iter().zip(&tables.costs[column]) {
            let sample = sum.sample(stacks[sample.stack.index()], map.text[sample.thread.index()]);
            sum.add(sample, 0, cost);
        }
    }
    sum.finish()
}

pub(super) fn sum_edges(profiles: &[(&Profile, usize)], metric: &Metric) -> Profile {
    let mut sum = EdgeBuilder::new(vec![metric.clone()]);
    let (mut counts_calls, mut counts_entries) = (true, true);
    for &(profile, column) in profiles {
        let map = Mapping::new(profile, &mut sum.strings, &mut sum.functions);
        let costs = Costs::new(profile, column);
        let EdgeProfile { calls, call_counts, entry_counts, sites, costs: columns, .. } = &mut sum.tables;
        let summed = &mut columns[0];
        *summed.stated_total.get_or_insert(0.0) += costs.whole;
        for (at, &function) in map.functions.iter().enumerate() {
            *cell(&mut summed.own, function) += costs.sums.own[at];
            *cell(&mut summed.total, function) += costs.sums.total[at];
        }
        for (edge, shares) in edge_shares(&costs, None) {
            let (caller, callee) = (map.functions[edge.caller.index()], map.functions[edge.callee.index()]);
            let call = calls.intern(Call { caller, callee, line: 0 });
            *cell(&mut summed.calls, call) += edge.cost;
            cell(&mut summed.shares, call).of_callee += shares.of_callee;
            cell(&mut summed.shares, call).of_caller += shares.of_caller;
            cell(call_counts, call).merge(edge.count.unwrap_or(0));
            counts_calls &= edge.count.is_some();
        }
        counts_entries &= matches!(&profile.recording, Recording::Edges(recorded) if !recorded.entry_counts.is_empty());
        if let Recording::Edges(recorded) = &profile.recording {
            map.functions
                .iter()
                .zip(&recorded.entry_counts)
                .for_each(|(&function, &count)| cell(entry_counts, function).merge(count));
            for (site, cost) in recorded.sites.rows().iter().zip(&recorded.costs[column].sites) {
                let (function, file) = (map.functions[site.function.index()], map.text[site.file.index()]);
                *cell(&mut summed.sites, sites.intern(Site { function, file, line: site.line })) += cost;
            }
        }
    }
    if !counts_entries {
        sum.tables.entry_counts.clear();
    }
    if !counts_calls {
        sum.tables.call_counts.clear();
    }
    sum.finish()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;

    use super::*;
    use crate::analysis::testing::{profile, seeded, stacks};

    fn figures(profile: &Profile) -> BTreeMap<String, (f64, f64)> {
        let costs = Costs::new(profile, 0);
        let name = |id: FuncId| profile.strings[profile.functions[id].symbol].to_owned();
        costs.functions().map(|id| (name(id), (costs.own(id), costs.total(id)))).collect()
    }

    /// Every record with its texts spelled out, since ids follow the order of merging.
    fn records(report: &Coverage) -> BTreeSet<String> {
        let text = &report.strings;
        let mut all: BTreeSet<String> = report.test_names.iter().map(|&name| text[name].to_owned()).collect();
        for FileCoverage { path, lines, functions, branches, conditions, tests, checksums, blocks, stated } in
            &report.files
        {
            let mut rows = vec![format!("{lines:?} {checksums:?} {blocks:?} {stated:?}")];
            rows.extend(functions.iter().map(|(id, hits)| format!("{} {hits:?}", &text[id])));
            rows.extend(
                branches.iter().map(|(b, taken)| format!("{:?}", (b.line, b.block, b.arm, &text[b.label], taken))),
            );
            rows.extend(conditions.iter().map(|(key, c)| format!("{key:?} {} {}", c.hits, &text[c.expression])));
            rows.extend(tests.iter().map(|((test, line), hits)| format!("{} {line} {hits}", &text[test])));
            all.extend(rows.iter().map(|row| format!("{} {row}", &text[*path])));
        }
        all
    }

    fn reports() -> impl Strategy<Value = Coverage> {
        let hits = prop_oneof![0_u64..3, Just(u64::MAX - 1)];
        let record = (0..8, 1_u32..5, 0_u32..3, prop::sample::select(&["f", "g", "h"]), hits, any::<bool>());
        let file = (prop::sample::select(&["a.c", "b.c"]), prop::collection::vec(record, 0..20));
        prop::collection::vec(file, 0..4).prop_map(|files| {
            let mut builder = CoverageBuilder::default();
            for (path, records) in files {
                let mut file = FileCoverage { path: builder.strings.intern(path), ..FileCoverage::default() };
                for (kind, line, small, name, hits, flag) in records {
                    let name = builder.strings.intern(name);
                    match kind {
                        0 => file.lines.push(line, hits),
                        1 => file.functions.push(name, FunctionHits { line: small, end_line: line, hits }),
                        2 => file.branches.push(
                            Branch { line, block: small, arm: 0, label: if flag { name } else { StrId::EMPTY } },
                            Taken { count: hits, evaluated: hits > 0, exception: hits == 1 },
                        ),
                        3 => {
                            let expression =
                                if hits > 0 { builder.strings.intern(&format!("c{small}")) } else { StrId::EMPTY };
                            let condition = Condition { line, group_size: 3, index: small, sense: flag };
                            file.conditions.push(condition, ConditionHits { hits, expression });
                        }
                        4 => {
                            file.tests.push((name, line), hits);
                            builder.name_test(name);
                        }
                        5 => file.checksums.push(Checksum { line, md5: [small as u8; 16] }, ()),
                        6 => {
                            let block = Block { line, column: 2, end_line: line + small, end_column: 9, statements: 2 };
                            file.blocks.push(block, BlockHits { count: hits, is_set: flag });
                            file.lines.extend((line..=line + small).map(|line| (line, 0)));
                        }
                        _ => file.stated.lines = Ratio { hit: small.into(), found: (small + line).into() },
                    }
                }
                file.count_blocks();
                builder.add(&file);
            }
            builder.finish()
        })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn summing_profiles_equals_reading_all_samples(first in stacks(), second in stacks()) {
            let (a, b) = (profile(&first), profile(&second));
            let expected = figures(&profile(&[first, second].concat()));
            prop_assert_eq!(&figures(&profiles(&[(&a, 0), (&b, 0)], &a.metrics[0])), &expected);
            prop_assert_eq!(&figures(&sum_edges(&[(&a, 0), (&b, 0)], &a.metrics[0])), &expected);
        }

        #[test]
        fn merging_coverage_is_associative_and_commutative(a in reports(), b in reports(), c in reports()) {
            let left = coverages(&[&coverages(&[&a, &b]), &c]);
            prop_assert_eq!(records(&left), records(&coverages(&[&a, &coverages(&[&b, &c])])));
            prop_assert_eq!(records(&left), records(&coverages(&[&c, &b, &a])));
        }
    }
}
