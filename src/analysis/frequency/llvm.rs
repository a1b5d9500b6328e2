//! LLVM's estimate, in its fixed-point arithmetic: the rounding decides the scale of a loop that is rarely left.
//! <https://llvm.org/docs/BlockFrequencyTerminology.html>

use std::mem::take;

use super::nest::Nest;
use super::{Masses, WeightedGraph};
use crate::model::Order;

/// A mass of 1.
const FULL: u64 = u64::MAX;
/// A probability is a whole number of 2^-31.
const PROBABILITY_BITS: u32 = 31;
/// The scale of a loop that no mass leaves.
const ENDLESS_SCALE: f64 = 4096.0;

/// A target, and its weight or mass. An edge names its target by rank, the order in which LLVM takes them.
type Share = (u32, u64);

struct Distribution<'a> {
    graph: &'a WeightedGraph,
    nest: &'a Nest,
    /// By node.
    masses: Vec<u64>,
    /// By node, the mass that came back to it as a header.
    returned: Vec<u64>,
    /// By region, until its parent has used them.
    exits: Vec<Vec<Share>>,
}

pub fn distribute(graph: &WeightedGraph, nest: &Nest) -> Masses {
    let (masses, exits) = (vec![0; nest.ranks.len()], vec![Vec::new(); nest.region_count()]);
    let mut distribution = Distribution { graph, nest, returned: masses.clone(), masses, exits };
    let mut scales = vec![1.0; nest.region_count()];
    for &region in nest.outermost_first.iter().rev() {
        scales[region as usize] = distribution.fill(region);
    }
    Masses { masses: distribution.masses.iter().map(|&mass| fraction(mass)).collect(), scales }
}

fn fraction(mass: u64) -> f64 {
    (mass as f64 + 1.0) / FULL as f64
}

impl Distribution<'_> {
    /// Gives each member its mass. Returns the region's scale.
    fn fill(&mut self, region: u32) -> f64 {
        let nest = self.nest;
        let mut headers = nest.members(region).to_vec();
        headers.retain(|&member| nest.is_header[member as usize]);
        let weight_of = |header: u32| self.graph.header_weights[nest.first_block(header) as usize];
        let least_weight = headers.iter().filter_map(|&header| weight_of(header)).min();
        if nest.is_irreducible(region) {
            let weights = headers.iter().map(|&header| weight_of(header).or(least_weight).unwrap_or(1)).collect();
            self.start(&headers, weights);
        } else {
            self.masses[nest.members(region)[0] as usize] = FULL;
        }
        for is_header in [true, false] {
            for &member in nest.members(region) {
                if nest.is_header[member as usize] == is_header {
                    self.pass_on(region, member);
                }
            }
        }
        let returned: Vec<u64> = headers.iter().map(|&header| self.returned[header as usize]).collect();
        let leaving = returned.iter().fold(FULL, |left, &mass| left.saturating_sub(mass));
        if nest.is_irreducible(region) && least_weight.is_none() {
            self.start(&headers, returned);
        }
        if leaving == 0 { ENDLESS_SCALE } else { 1.0 / fraction(leaving) }
    }

    /// Shares a mass of 1 among the headers. One of weight 0 keeps what it has.
    fn start(&mut self, headers: &[u32], weights: Vec<u64>) {
        let mut shares: Vec<Share> = headers.iter().copied().zip(weights).filter(|share| share.1 > 0).collect();
        split(FULL, &mut shares);
        for (header, mass) in shares {
            self.masses[header as usize] = mass;
        }
    }

    fn pass_on(&mut self, region: u32, member: u32) {
        let nest = self.nest;
        let mut shares = match nest.region_in(member) {
            Some(inner) => take(&mut self.exits[inner as usize]),
            None => {
                let whole = f64::from(1_u32 << PROBABILITY_BITS);
                let share =
                    |(block, probability): (u32, f64)| (nest.ranks[block as usize], (probability * whole + 0.5) as u64);
                self.graph.branches(member).map(share).collect()
            }
        };
        let member_at = |rank: u32| nest.member_at(region, nest.order[rank as usize]);
        for (rank, weight) in &mut shares {
            *rank = member_at(*rank).map_or(*rank, |target| nest.ranks[target as usize]);
            *weight = (*weight).max(1);
        }
        if !shares.is_sorted() {
            shares.order_by_rank(|share| share.0.into());
        }
        shares.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = kept.1.saturating_add(next.1);
            }
            next.0 == kept.0
        });
        split(self.masses[member as usize], &mut shares);
        for (rank, mass) in shares {
            let Some(target) = member_at(rank) else {
                self.exits[region as usize].push((rank, mass));
                continue;
            };
            let column = if nest.is_header[target as usize] { &mut self.returned } else { &mut self.masses };
            column[target as usize] = column[target as usize].saturating_add(mass);
        }
    }
}

/// Replaces each weight, which is not 0, by its part of `mass`. Each part is taken from what remains, so none is lost.
fn split(mut mass: u64, shares: &mut [Share]) {
    let total = shares.iter().fold(0, |total: u64, share| total.saturating_add(share.1));
    let mut remaining = 0;
    for (_, weight) in shares.iter_mut() {
        if total > u64::from(u32::MAX) {
            // Rounded to the nearest, so that the total is about 31 bits.
            *weight = (*weight >> (32 - total.leading_zeros())).div_ceil(2).max(1);
        }
        remaining += *weight;
    }
    for (_, share) in shares {
        let probability = ((*share << PROBABILITY_BITS) + remaining / 2) / remaining;
        remaining -= *share;
        *share = ((u128::from(mass) * u128::from(probability)) >> PROBABILITY_BITS) as u64;
        mass -= *share;
    }
}
