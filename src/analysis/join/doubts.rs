//! Reasons to distrust a match that rests on a name alone.

use rustc_hash::FxHashMap;

use super::Match;
use crate::analysis::profile_index::ProfileIndex;
use crate::model::{CoveredId, FuncId, Order, RowId, StrId};
use crate::names::paths;

/// Whether a word of the file's name, or its folder, says that it holds tests.
pub fn is_test(path: &str) -> bool {
    let mut words = path.rsplit(['/', '\\']).take(2).flat_map(|part| part.split(['_', '-', '.']));
    words.any(|word| matches!(word, "test" | "tests" | "unittest" | "unittests" | "gtest"))
}

/// perf puts the kernel and its modules in brackets.
pub fn is_system(module: &str) -> bool {
    module.starts_with('[') || paths::is_dependency(module)
}

/// The C library's `read` is not the project's. But the project may itself be the kernel or an installed library, and
/// then the coverage knows most of that module's functions.
pub fn unlink_namesakes_in_system(profile: &ProfileIndex, matches: &mut [Match]) {
    // By module, the functions that were found less those that were not.
    let mut balances: FxHashMap<StrId, isize> = FxHashMap::default();
    for (function, found) in profile.functions().zip(&*matches) {
        *balances.entry(profile.function(function).module).or_default() +=
            if *found == Match::Unknown { -1 } else { 1 };
    }
    balances.retain(|&module, &mut balance| balance <= 0 && is_system(&profile.profile.strings[module]));
    for (function, found) in profile.functions().zip(matches) {
        if balances.contains_key(&profile.function(function).module)
            && profile.path(function).is_empty()
            && !profile.name(function).contains("::")
        {
            *found = Match::Unknown;
        }
    }
}

/// Two functions of one name, in different binaries or files, cannot both be the one that the coverage has.
pub fn unlink_rivals(profile: &ProfileIndex, matches: &mut [Match]) {
    let mut claims: Vec<(CoveredId, FuncId)> = Vec::new();
    for (function, found) in profile.functions().zip(&*matches) {
        if let Match::Linked(link) = found {
            claims.extend(link.functions.first().map(|&covered| (covered, function)));
        }
    }
    claims.order();
    for rivals in claims.chunk_by(|a, b| a.0 == b.0).filter(|rivals| rivals.len() > 1) {
        let unplaced = || rivals.iter().map(|claim| claim.1).filter(|&function| profile.path(function).is_empty());
        let mut homes: Vec<(&str, u32)> = unplaced()
            .map(|function| (paths::base_name(profile.module(function)), profile.function(function).variant))
            .filter(|&home| home != ("", 0))
            .collect();
        homes.dedup();
        if homes.len() > 1 {
            unplaced().for_each(|function| matches[function.index()] = Match::Ambiguous { is_project: true });
        }
    }
}
