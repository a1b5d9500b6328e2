//! Shares out the gaps between layers: how tall each is, and how high each edge runs across it.

use super::columns::Columns;
use super::{Edge, LAYER_GAP, sort_by_key};

const MAX_LAYER_GAP: f32 = 3.5 * LAYER_GAP;
/// An edge that runs this far sideways is flat enough to merge with its neighbours.
const FLAT_RUN: f32 = 80.0;
/// The space between flat edges that run together, where the gap is tall enough.
const TRACK_GAP: f32 = 8.0;
/// The part of a gap's height over which such edges may spread.
const TRACK_SPAN: f32 = 0.5;

pub struct Gaps {
    /// The height of the gap below each layer.
    pub heights: Vec<f32>,
    /// For each edge, the `Upright::sag` of its bend below its upper end, and of the one below its lane.
    pub sags: Vec<[f32; 2]>,
}

/// An edge's way across a gap, between two values of x.
struct Run {
    edge: usize,
    bend: usize,
    upper: f32,
    lower: f32,
}

pub fn share(edges: &[Edge], columns: &Columns, centres: &[f32], ports: &[[f32; 2]]) -> Gaps {
    let mut runs_by_gap: Vec<Vec<Run>> = (0..columns.layer_count).map(|_| Vec::new()).collect();
    for (edge, (lane, &[upper, lower])) in columns.lanes.iter().zip(ports).enumerate() {
        let first = Run { edge, bend: 0, upper, lower: lane.map_or(lower, |lane| centres[lane]) };
        runs_by_gap[columns.all[edges[edge].upper].top].push(first);
        if let Some(lane) = *lane {
            runs_by_gap[columns.all[lane].bottom].push(Run { edge, bend: 1, upper: centres[lane], lower });
        }
    }
    let mut gaps = Gaps { heights: Vec::new(), sags: vec![[0.0; 2]; edges.len()] };
    for runs in &runs_by_gap {
        let sideways: f32 = runs.iter().map(|run| (run.lower - run.upper).abs()).sum();
        let height = (1.2 * sideways.sqrt()).clamp(LAYER_GAP, MAX_LAYER_GAP);
        gaps.heights.push(height);
        for direction in [1.0, -1.0] {
            let ends = |run: usize| (runs[run].upper * direction, runs[run].lower * direction);
            let mut flat: Vec<usize> = (0..runs.len()).filter(|&run| ends(run).1 - ends(run).0 > FLAT_RUN).collect();
            sort_by_key(&mut flat, &|run| ends(run).0 + ends(run).1);
            // Of two edges that run the same way, the one further ahead must run higher, or they would cross twice.
            for bundle in flat.chunk_by(|&behind, &ahead| ends(ahead).0 < ends(behind).1) {
                let last = (bundle.len() - 1) as f32;
                let step = (TRACK_GAP / height).min(TRACK_SPAN / last);
                for (track, &run) in bundle.iter().enumerate() {
                    gaps.sags[runs[run].edge][runs[run].bend] = step * (last / 2.0 - track as f32);
                }
            }
        }
    }
    gaps
}
