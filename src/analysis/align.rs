//! Lines up the functions of two runs, which may come from different checkouts and versions.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::profile_index::ProfileIndex;
use crate::model::{FuncId, Function, Order, Profile, RowId};
use crate::names::paths::{Found, SuffixIndex, base_name};

/// The current profile with the functions that only the baseline has appended, and each baseline function's id in it.
pub fn align(current: &ProfileIndex, baseline: &ProfileIndex) -> (Profile, Vec<FuncId>) {
    let mut union = (*current.profile).clone();
    let partners = partners(current, baseline);
    let adopt = |(function, partner): (FuncId, Option<FuncId>)| {
        partner.unwrap_or_else(|| {
            let [symbol, module, file] =
                [baseline.symbol(function), baseline.module(function), baseline.path(function)]
                    .map(|text| union.strings.intern(text));
            union.functions.push(Function { symbol, module, file, ..*baseline.function(function) })
        })
    };
    let ids = baseline.functions().zip(partners).map(adopt).collect();
    (union, ids)
}

fn distinct_paths(profile: &ProfileIndex) -> Vec<&str> {
    let mut paths: Vec<&str> =
        profile.functions().map(|function| profile.path(function)).filter(|path| !path.is_empty()).collect();
    paths.order();
    paths.dedup();
    paths
}

/// Pairs functions in rounds of ever weaker evidence. Lines move between versions, and Rust's hashes between builds.
fn partners(current: &ProfileIndex, baseline: &ProfileIndex) -> Vec<Option<FuncId>> {
    let (ours, theirs) = (distinct_paths(current), distinct_paths(baseline));
    let found = SuffixIndex::new(ours.iter().copied()).find_all(&theirs);
    let moved: FxHashMap<&str, &str> = theirs
        .iter()
        .zip(found)
        .filter_map(|(&path, found)| if let Found::One(at) = found { Some((path, ours[at])) } else { None })
        .collect();

    let mut partners = vec![None; baseline.functions().len()];
    let mut is_taken = vec![false; current.functions().len()];
    for round in 0..ROUNDS {
        // The evidence, whether the function is the baseline's, its place, and its id.
        let mut open: Vec<(u64, bool, (u32, u32), FuncId)> = Vec::new();
        let mut offer = |profile: &ProfileIndex, is_baseline: bool, function: FuncId, path: &str| {
            let Function { line, variant, .. } = *profile.function(function);
            open.push((evidence(round, profile, function, path), is_baseline, (line, variant), function));
        };
        for function in current.functions().filter(|function| !is_taken[function.index()]) {
            offer(current, false, function, current.path(function));
        }
        for function in baseline.functions().filter(|function| partners[function.index()].is_none()) {
            offer(baseline, true, function, moved.get(baseline.path(function)).unwrap_or(&baseline.path(function)));
        }
        open.order();
        for alike in open.chunk_by(|a, b| a.0 == b.0) {
            let (now, before) = alike.split_at(alike.partition_point(|offer| !offer.1));
            // Equally many on both sides pair up in the order of their lines. A name alone must be unique, and
            // files must not speak against it.
            let is_sure = |(a, b): (FuncId, FuncId)| {
                now.len() == 1 && (current.path(a).is_empty() || baseline.path(b).is_empty())
            };
            if now.len() == before.len() && (round + 1 < ROUNDS || is_sure((now[0].3, before[0].3))) {
                for (now, before) in now.iter().zip(before) {
                    (partners[before.3.index()], is_taken[now.3.index()]) = (Some(now.3), true);
                }
            }
        }
    }
    partners
}

const ROUNDS: u8 = 6;

fn evidence(round: u8, profile: &ProfileIndex, function: FuncId, path: &str) -> u64 {
    let module = || base_name(profile.module(function));
    FxBuildHasher.hash_one(match round {
        0 => (profile.symbol(function), path, module(), 0),
        1 => (profile.symbol(function), path, module(), profile.function(function).line),
        2 => (profile.name(function), path, module(), 0),
        3 => (profile.name(function), path, "", 0),
        4 => (profile.name(function), base_name(path), "", 0),
        _ => (profile.name(function), "", "", 0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::profile;

    fn pairs(current: &str, baseline: &str) -> Vec<Option<u32>> {
        let [current, baseline] =
            [current, baseline].map(|frames| ProfileIndex::new(profile(&[(frames, 1.0)]).into(), 0));
        partners(&current, &baseline).into_iter().map(|partner| partner.map(|id| id.0)).collect()
    }

    #[test]
    fn checkouts_moved_lines_and_hashes_do_not_matter() {
        let current = "f@/new/src/b.c:12 f@/new/src/a.c:5 @/new/src/a.c:30 @/new/src/a.c:20 _ZN1g17h0123456789abcdefE";
        let baseline =
            "f@/old/src/a.c:3 f@/old/src/b.c:3 @/old/src/a.c:10 @/old/src/a.c:20 _ZN1g17hfedcba9876543210E gone";
        assert_eq!(pairs(current, baseline), [Some(1), Some(0), Some(3), Some(2), Some(4), None]);
    }

    #[test]
    fn a_namesake_in_another_file_is_another_function() {
        assert_eq!(pairs("f@/p/a.c:1", "f@/p/b.c:1"), [None]);
    }
}
