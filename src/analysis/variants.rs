//! Functions that are one definition in the source: instantiations of a template, and the several symbols that a C++
//! compiler makes of one constructor or destructor.

use super::coverage_index::CoverageIndex;
use crate::model::{CoveredId, Order};
use crate::names;

/// Splits functions, given in the order of their ids, into their definitions.
pub fn definitions(coverage: &CoverageIndex, functions: &mut [CoveredId], mut visit: impl FnMut(&[CoveredId])) {
    let place = |function: &CoveredId| (coverage[*function].span.file, coverage[*function].span.first);
    for neighbours in functions.chunk_by_mut(|a, b| place(a) == place(b)) {
        if neighbours.len() == 1 {
            visit(neighbours);
            continue;
        }
        // Without lines, only parameters tell overloads apart. They differ between instantiations too.
        let identity = |&function: &CoveredId| {
            let needs_parameters = coverage[function].span.first == 0 && !coverage.name(function).contains('<');
            (
                coverage.key(function),
                needs_parameters.then(|| names::describe(coverage.symbol(function)).signature),
                function,
            )
        };
        let mut identified: Vec<_> = neighbours.iter().map(identity).collect();
        identified.order();
        for same in identified.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)) {
            visit(&same.iter().map(|identity| identity.2).collect::<Vec<_>>());
        }
    }
}

/// How often the definition ran. Instantiations add up. A deleting destructor calls the plain one, so of the symbols
/// of one destructor only the busiest counts.
pub fn hits(coverage: &CoverageIndex, definition: &[CoveredId]) -> u64 {
    let mut named: Vec<(&str, u64)> =
        definition.iter().map(|&function| (coverage.name(function), coverage[function].hits)).collect();
    named.order();
    let of_name = |same: &[(&str, u64)]| {
        let hits = same.iter().map(|variant| variant.1);
        if same[0].0.contains('~') { hits.max().unwrap_or(0) } else { hits.fold(0, u64::saturating_add) }
    };
    named.chunk_by(|a, b| a.0 == b.0).map(of_name).fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::coverage;

    #[test]
    fn instantiations_and_destructors_group_but_overloads_do_not() {
        let functions = [
            ("_ZN1AD0Ev", 0, 2),
            ("_ZN1AD2Ev", 0, 3),
            ("_Z1gIiEvT_", 0, 10),
            ("_Z1gIdEvT_", 0, 20),
            ("_Z1fi", 0, 100),
            ("_Z1fd", 0, 0),
        ];
        let coverage = CoverageIndex::new(coverage(&[("a.cc", &functions, &[])]).into());
        let mut found = Vec::new();
        definitions(&coverage, &mut coverage.functions().collect::<Vec<_>>(), |same| {
            found.push((hits(&coverage, same), same.len()))
        });
        found.order();
        assert_eq!(found, [(0, 1), (3, 2), (30, 2), (100, 1)]);
    }
}
