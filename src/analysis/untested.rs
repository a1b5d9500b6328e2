//! Which cost is spent in code that no test runs.
//!
//! Each sample belongs to its innermost frame of project code. It is untested if that function has no hits, or if
//! the executing line is recorded with none. So a library's time goes to the code that asked for it, no sample counts
//! twice, and an untested `main` does not swallow everything.

use super::call_tree::CallTree;
use super::costs::Costs;
use super::coverage_index::CoverageIndex;
use super::join::Join;
use super::profile_index::ProfileIndex;
use crate::model::{EdgeProfile, FuncId, Recording, RowId};

#[derive(Debug)]
pub struct Untested {
    /// By function.
    pub costs: Vec<f64>,
    pub sum: f64,
    /// The cost that belongs to a function whose coverage is known, tested or not.
    pub judged: f64,
}

struct Judge<'a> {
    join: &'a Join,
    coverage: &'a CoverageIndex,
    result: Untested,
}

impl Judge<'_> {
    /// `line` is 0 if unknown.
    fn charge(&mut self, function: FuncId, line: u32, cost: f64) {
        let Some(link) = self.join.link(function).filter(|_| cost != 0.0) else { return };
        let line_hits =
            || self.coverage.report[link.span.file].lines.get(line).filter(|_| link.shares_lines && line > 0);
        self.result.judged += cost;
        if link.hits == Some(0) || line_hits() == Some(0) {
            self.result.costs[function.index()] += cost;
            self.result.sum += cost;
        }
    }

    fn stacks(&mut self, tree: &CallTree) {
        // By node, the innermost node of project code at or above it; 0 if there is none.
        let mut owners = vec![0; tree.frame.len()];
        for node in tree.nodes() {
            let is_project = self.join.is_project[tree.function(node).index()];
            owners[node] = if is_project { node as u32 } else { owners[tree.parent[node] as usize] };
            if owners[node] != 0 {
                let frame = tree.frame[owners[node] as usize];
                self.charge(frame.function, frame.line, tree.own[node]);
            }
        }
    }

    /// Without stacks, a function answers for its self cost and for its calls out of project code.
    fn edges(&mut self, profile: &ProfileIndex, edges: &EdgeProfile, costs: &Costs) {
        let recorded = &edges.costs[profile.metric];
        let is_project = |function: FuncId| self.join.is_project[function.index()];
        let mut without_line = costs.sums.own.clone();
        let mut charges = Vec::new();
        for (site, &cost) in edges.sites.rows().iter().zip(&recorded.sites) {
            if site.file == profile.function(site.function).file {
                without_line[site.function.index()] -= cost;
                charges.push((site.function, site.line, cost));
            }
        }
        charges.extend(profile.functions().map(|function| (function, 0, without_line[function.index()])));
        let outward = edges.calls.rows().iter().zip(&recorded.calls).filter(|(call, _)| !is_project(call.callee));
        charges.extend(outward.map(|(call, &cost)| (call.caller, call.line, cost)));
        charges.retain(|charge| is_project(charge.0));
        // A library that calls back into the project has its cost counted on both sides, so each sum is capped.
        let mut room = costs.sums.total.clone();
        for (function, line, cost) in charges {
            let cost = cost.min(room[function.index()]);
            room[function.index()] -= cost;
            self.charge(function, line, cost);
        }
        (self.result.sum, self.result.judged) = (self.result.sum.min(costs.whole), self.result.judged.min(costs.whole));
    }
}

impl Untested {
    pub fn new(profile: &ProfileIndex, costs: &Costs, coverage: &CoverageIndex, join: &Join) -> Self {
        let result = Self { costs: vec![0.0; join.matches.len()], sum: 0.0, judged: 0.0 };
        let mut judge = Judge { join, coverage, result };
        match (&costs.tree, &profile.profile.recording) {
            (Some(tree), _) => judge.stacks(tree),
            (None, Recording::Edges(edges)) => judge.edges(profile, edges, costs),
            (None, Recording::Stacks(_)) => {}
        }
        judge.result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::merge::sum_edges;
    use crate::analysis::testing::{FileSketch, coverage, function, profile};
    use crate::model::Profile;

    const FILES: &[FileSketch] = &[
        ("src/a.c", &[("main", 1, 0), ("cold", 10, 0), ("warm", 20, 5)], &[(1, 0), (10, 0), (20, 5), (21, 5), (22, 0)]),
        ("/usr/include/sort.h", &[("sort", 1, 0)], &[(1, 0)]),
    ];

    fn untested(profile: Profile) -> [f64; 4] {
        let (profile, coverage) = (ProfileIndex::new(profile.into(), 0), CoverageIndex::new(coverage(FILES).into()));
        let result =
            Untested::new(&profile, &Costs::new(&profile.profile, 0), &coverage, &Join::new(&profile, &coverage));
        let [main, cold, warm] =
            ["main", "cold", "warm"].map(|name| result.costs[function(&profile.profile, name).index()]);
        [main, cold, warm, result.sum]
    }

    #[test]
    fn a_sample_goes_to_its_innermost_project_frame() {
        let samples = [
            ("main", 1.0),
            ("main cold", 3.0),
            ("main cold sort malloc", 40.0),
            ("main cold warm@src/a.c:20:21", 50.0),
            ("main warm@src/a.c:20:22 free", 6.0),
        ];
        assert_eq!(untested(profile(&samples)), [1.0, 43.0, 6.0, 50.0]);
        let exact = profile(&samples[..4]);
        assert_eq!(untested(sum_edges(&[(&exact, 0)], &exact.metrics[0])), [1.0, 43.0, 0.0, 44.0]);
    }
}
