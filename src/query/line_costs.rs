//! What the profile says about the lines of one source file.

use std::collections::BTreeMap;

use super::Study;
use super::catalog::Entry;
use crate::model::{FuncId, Recording, RowId};

#[derive(Clone, Debug, Default)]
pub struct LineCost {
    pub own: f64,
    pub total: f64,
    /// The functions called from the line, with their costs.
    pub calls: BTreeMap<FuncId, f64>,
}

impl Study {
    /// By line. `path` is as the catalog has it.
    pub(super) fn line_costs(&self, path: &str) -> BTreeMap<u32, LineCost> {
        let mut lines: BTreeMap<u32, LineCost> = BTreeMap::new();
        let Some((profile, costs)) = self.program.profile().zip(self.costs.as_ref()) else { return lines };
        let is_in_file = |entry: Entry| {
            self.program.location(entry).0 == path && self.program.link(entry).is_none_or(|link| link.shares_lines)
        };
        let is_here: Vec<bool> = profile.functions().map(|function| is_in_file(function.into())).collect();
        match (&profile.profile.recording, &costs.tree) {
            (Recording::Stacks(_), Some(tree)) => {
                // By line, the end of the subtree that has already counted for it.
                let mut counted_until: BTreeMap<u32, u32> = BTreeMap::new();
                for node in
                    tree.nodes().filter(|&node| tree.frame[node].line > 0 && is_here[tree.function(node).index()])
                {
                    let (line, until) = (
                        lines.entry(tree.frame[node].line).or_default(),
                        counted_until.entry(tree.frame[node].line).or_default(),
                    );
                    line.own += tree.own[node];
                    if node as u32 >= *until {
                        (line.total, *until) = (line.total + tree.total[node], tree.end[node]);
                        tree.children(node).for_each(|child| {
                            *line.calls.entry(tree.function(child)).or_default() += tree.total[child]
                        });
                    }
                }
            }
            // Filtered edges are estimated stacks, which have no lines.
            (Recording::Edges(edges), None) => {
                let recorded = &edges.costs[profile.metric];
                let spellings: Vec<_> =
                    profile.functions().filter(|id| is_here[id.index()]).map(|id| profile.function(id).file).collect();
                let mut is_this_file = vec![false; profile.profile.strings.count()];
                spellings.iter().for_each(|file| is_this_file[file.index()] = true);
                for (site, cost) in edges
                    .sites
                    .rows()
                    .iter()
                    .zip(&recorded.sites)
                    .filter(|(site, _)| site.line > 0 && is_this_file[site.file.index()])
                {
                    let line = lines.entry(site.line).or_default();
                    (line.own, line.total) = (line.own + cost, line.total + cost);
                }
                for (call, cost) in edges
                    .calls
                    .rows()
                    .iter()
                    .zip(&recorded.calls)
                    .filter(|(call, _)| call.line > 0 && is_here[call.caller.index()])
                {
                    let (line, most) = (lines.entry(call.line).or_default(), costs.total(call.caller));
                    // The calls of a recursion contain one another.
                    line.total = (line.total + cost).min(most.max(line.total));
                    *line.calls.entry(call.callee).or_default() += cost.min(most);
                }
            }
            _ => {}
        }
        lines.retain(|_, line| line.total != 0.0);
        lines
    }
}
