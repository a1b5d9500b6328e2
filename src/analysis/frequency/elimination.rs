//! The expected visits to each state of a Markov chain, by sparse Gaussian elimination in the manner of Grassmann, Taksar
//! and Heyman: a pivot is the sum of the ways on, not 1 minus the way back, so no digits cancel.

use std::mem::take;

use rustc_hash::FxHashMap;

/// How many links elimination may add to those given, which bounds its memory.
const MOST_FILL: usize = 1_000_000;

#[derive(Clone, Default)]
struct State {
    entering: f64,
    leaving: f64,
    /// These two also list states that have been eliminated since.
    sources: Vec<u32>,
    targets: Vec<u32>,
    source_count: u64,
    target_count: u64,
    /// The probability of going on, to another state or out.
    pivot: f64,
}

pub struct Equations {
    states: Vec<State>,
    /// By source and target, between states that remain.
    links: FxHashMap<(u32, u32), f64>,
}

impl Equations {
    pub fn new(states: usize) -> Self {
        Self { states: vec![State::default(); states], links: FxHashMap::default() }
    }

    pub fn enter(&mut self, state: u32, mass: f64) {
        self.states[state as usize].entering += mass;
    }

    pub fn leave(&mut self, state: u32, probability: f64) {
        self.states[state as usize].leaving += probability;
    }

    pub fn link(&mut self, source: u32, target: u32, probability: f64) {
        if source != target {
            *self.links.entry((source, target)).or_insert_with(|| {
                self.states[source as usize].targets.push(target);
                self.states[source as usize].target_count += 1;
                self.states[target as usize].sources.push(source);
                self.states[target as usize].source_count += 1;
                0.0
            }) += probability;
        }
    }

    /// Infinite for a state that is reached and never left. `None` if the effort or the memory runs out.
    pub fn solve(mut self, effort_left: &mut u64) -> Option<Vec<f64>> {
        let most_links = self.links.len() + MOST_FILL;
        let mut remaining: Vec<u32> = (0..self.states.len() as u32).collect();
        // Each eliminated state, with the links that then led to it.
        let mut steps = Vec::with_capacity(remaining.len());
        // Cheap states go first, which keeps the chain sparse. The bar rises when few pass under it.
        let mut bar = 1;
        while !remaining.is_empty() {
            let before = remaining.len();
            for state in take(&mut remaining) {
                let State { source_count, target_count, .. } = self.states[state as usize];
                let cost = source_count * target_count;
                if cost > bar {
                    remaining.push(state);
                    continue;
                }
                *effort_left = effort_left.checked_sub(cost)?;
                if self.links.len() as u64 + cost > most_links as u64 {
                    return None;
                }
                steps.push((state, self.eliminate(state)));
            }
            if before - remaining.len() <= before / 16 {
                bar += bar.div_ceil(2);
            }
        }
        let mut visits = vec![0.0; self.states.len()];
        for (state, feeds) in steps.iter().rev() {
            let State { entering, pivot, .. } = self.states[*state as usize];
            let arriving = feeds.iter().fold(entering, |sum, &(source, odds)| sum + visits[source as usize] * odds);
            visits[*state as usize] = if arriving == 0.0 { 0.0 } else { arriving / pivot };
        }
        Some(visits)
    }

    /// Leads all that went to `state` straight on to its targets. Returns its sources and their probabilities.
    fn eliminate(&mut self, state: u32) -> Vec<(u32, f64)> {
        let State { entering, leaving, sources, targets, .. } = take(&mut self.states[state as usize]);
        let (mut feeds, mut onward, mut pivot) = (Vec::new(), Vec::new(), leaving);
        for source in sources {
            if let Some(probability) = self.links.remove(&(source, state)) {
                self.states[source as usize].target_count -= 1;
                feeds.push((source, probability));
            }
        }
        for target in targets {
            if let Some(probability) = self.links.remove(&(state, target)) {
                self.states[target as usize].source_count -= 1;
                onward.push((target, probability));
                pivot += probability;
            }
        }
        self.states[state as usize] = State { entering, pivot, ..State::default() };
        if pivot > 0.0 {
            for &(source, probability) in &feeds {
                self.leave(source, probability * (leaving / pivot));
            }
            for (target, probability) in onward {
                let share = probability / pivot;
                self.enter(target, entering * share);
                for &(source, probability) in &feeds {
                    self.link(source, target, probability * share);
                }
            }
        }
        feeds
    }
}
