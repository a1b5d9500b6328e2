//! The solution of the flow equations: a block runs as often as the edges into it are taken, and the entry once more.
//!
//! Nothing is subtracted, so a tiny chance of leaving a loop keeps its digits. An irreducible loop is solved as part of
//! the region around it, once it is known how much mass enters at each header.

use std::mem::take;

use super::elimination::Equations;
use super::nest::{BODY, Nest};
use super::{Masses, WeightedGraph};

/// How many coefficients may be updated for one function: enough for 390 blocks that all lead to one another.
const EFFORT: u64 = 20_000_000;

struct Distribution<'a> {
    graph: &'a WeightedGraph,
    nest: &'a Nest,
    found: Masses,
    /// By region, until its parent has used them: the blocks that it is left for, with their probabilities.
    exits: Vec<Vec<(u32, f64)>>,
    /// By block, the mass that has left the present region for it.
    leaving: Vec<f64>,
    /// By node, its place among the members of its irreducible loop.
    places: Vec<u32>,
    effort_left: u64,
    is_solved: bool,
}

/// An endless loop has an infinite scale. The masses mean nothing unless the flag is set.
pub fn distribute(graph: &WeightedGraph, nest: &Nest) -> (Masses, bool) {
    let mut distribution = Distribution {
        graph,
        nest,
        found: Masses { masses: vec![0.0; nest.ranks.len()], scales: vec![1.0; nest.region_count()] },
        exits: vec![Vec::new(); nest.region_count()],
        leaving: vec![0.0; graph.edges.node_count()],
        places: vec![0; nest.ranks.len()],
        effort_left: EFFORT,
        is_solved: true,
    };
    for &region in nest.outermost_first.iter().rev() {
        if !nest.is_irreducible(region) {
            distribution.fill(region);
        }
    }
    (distribution.found, distribution.is_solved)
}

impl Distribution<'_> {
    fn fill(&mut self, region: u32) {
        let nest = self.nest;
        self.found.masses[nest.members(region)[0] as usize] = 1.0;
        for &member in nest.members(region) {
            if let Some(inner) = self.irreducible_in(member) {
                self.solve(region, inner);
            } else {
                let mass = self.found.masses[member as usize];
                for (block, probability) in self.take_edges(member) {
                    self.send(region, block, mass * probability);
                }
            }
        }
        if region != BODY {
            let exits = &mut self.exits[region as usize];
            let total: f64 = exits.iter().map(|exit| self.leaving[exit.0 as usize]).sum();
            for (block, probability) in exits {
                *probability = take(&mut self.leaving[*block as usize]) / total;
            }
            // The sum of no numbers is -0.
            self.found.scales[region as usize] = 1.0 / total.abs();
        }
    }

    fn irreducible_in(&self, node: u32) -> Option<u32> {
        self.nest.region_in(node).filter(|&inner| self.nest.is_irreducible(inner))
    }

    fn take_edges(&mut self, node: u32) -> Vec<(u32, f64)> {
        match self.nest.region_in(node) {
            Some(inner) => take(&mut self.exits[inner as usize]),
            None => self.graph.branches(node).filter(|branch| branch.1 > 0.0).collect(),
        }
    }

    fn send(&mut self, region: u32, block: u32, mass: f64) {
        self.is_solved &= mass.is_finite();
        match self.nest.member_at(region, block) {
            Some(member) if self.nest.is_header[member as usize] => {}
            Some(member) => {
                self.found.masses[member as usize] += mass;
                if let Some(header) = self.irreducible_in(member).and_then(|inner| self.nest.member_at(inner, block)) {
                    self.found.masses[header as usize] += mass;
                }
            }
            None if mass == 0.0 => {}
            None => {
                if self.leaving[block as usize] == 0.0 {
                    self.exits[region as usize].push((block, 0.0));
                }
                self.leaving[block as usize] += mass;
            }
        }
    }

    /// Takes the mass that has entered the irreducible loop `inner` through it, and on into `region`.
    fn solve(&mut self, region: u32, inner: u32) {
        let nest = self.nest;
        let members = nest.members(inner);
        let entered = self.found.masses[nest.package(inner) as usize];
        let mut equations = Equations::new(members.len());
        for (place, &member) in members.iter().enumerate() {
            self.places[member as usize] = place as u32;
            if entered > 0.0 {
                equations.enter(place as u32, self.found.masses[member as usize] / entered);
            }
        }
        let mut exits = Vec::new();
        for &member in members {
            let source = self.places[member as usize];
            for (block, probability) in self.take_edges(member) {
                if let Some(target) = nest.member_at(inner, block) {
                    equations.link(source, self.places[target as usize], probability);
                } else {
                    equations.leave(source, probability);
                    exits.push((member, block, probability));
                }
            }
        }
        if exits.is_empty() {
            self.found.scales[inner as usize] = f64::INFINITY;
        }
        let visits = equations.solve(&mut self.effort_left);
        self.is_solved &= visits.is_some();
        for (place, &member) in members.iter().enumerate() {
            // Without a solution, some mass still has to reach the exits, or the loops around would seem endless.
            self.found.masses[member as usize] = visits.as_ref().map_or(1.0, |visits| visits[place]);
        }
        for (member, block, probability) in exits {
            self.send(region, block, entered * self.found.masses[member as usize] * probability);
        }
    }
}
