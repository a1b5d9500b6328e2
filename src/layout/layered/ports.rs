//! Spreads the ends of edges along the bottom and top sides of boxes, in the order in which the edges leave.

use super::columns::Columns;
use super::{Edge, curves, sort_by_key};

/// Ends keep this far from a box's corners, which may be rounded.
const CORNER: f32 = 10.0;
/// The space between neighbouring arrow heads, where the box is wide enough.
const END_GAP: f32 = 9.0;
/// An end that cannot be upright aims this far from the centre towards the corner.
const LEAN: f32 = 0.72;

/// Returns the x of each edge's upper and lower end.
pub fn spread(edges: &[Edge], columns: &Columns, centres: &[f32]) -> Vec<[f32; 2]> {
    let node_at = |edge: usize, end: usize| [edges[edge].upper, edges[edge].lower][end];
    let mut sides = vec![[Vec::new(), Vec::new()]; columns.node_count];
    let mut ports = Vec::with_capacity(edges.len());
    for (index, edge) in edges.iter().enumerate() {
        sides[edge.upper][0].push(index);
        sides[edge.lower][1].push(index);
        ports.push([(centres[edge.upper] + centres[edge.lower]) / 2.0; 2]);
    }
    // Each end aims at the other, so the upper ends get a second turn once the lower ones are known.
    for end in [0, 1, 0] {
        for (node, sides) in sides.iter_mut().enumerate() {
            let side = &mut sides[end];
            sort_by_key(side, &|edge| centres[columns.lanes[edge].unwrap_or(node_at(edge, 1 - end))]);
            let (centre, half_width) = (centres[node], columns.all[node].half_width);
            let reach = (half_width - CORNER).max(half_width / 2.0);
            let wish = |&edge: &usize| {
                let aim = columns.lanes[edge].map_or(ports[edge][1 - end], |lane| centres[lane]) - centre;
                Wish {
                    x: if aim.abs() <= reach { aim } else { (LEAN * reach).copysign(aim) },
                    room: curves::arrow_width(edges[edge].thickness) + END_GAP,
                    weight: 0.02 + edges[edge].weight,
                }
            };
            let wishes: Vec<Wish> = side.iter().map(wish).collect();
            for (&edge, x) in side.iter().zip(settle(&wishes, reach)) {
                ports[edge][end] = centre + x;
            }
        }
    }
    ports
}

struct Wish {
    x: f32,
    room: f32,
    weight: f32,
}

/// The positions within `reach` of 0 that are in order, apart and nearest to the wishes (pool adjacent violators).
fn settle(wishes: &[Wish], reach: f32) -> Vec<f32> {
    let mut offsets = vec![0.0];
    let mut span = 0.0;
    for pair in wishes.windows(2) {
        span += (pair[0].room + pair[1].room) / 2.0;
        offsets.push(span);
    }
    let squeeze = (2.0 * reach / span).min(1.0);
    // A pool is a run of ends that touch: its common shift, its weight and its length.
    let mut pools: Vec<(f32, f32, usize)> = Vec::new();
    for (wish, offset) in wishes.iter().zip(&offsets) {
        let (mut shift, mut weight, mut length) = (wish.x - offset * squeeze, wish.weight, 1);
        while let Some(left) = pools.pop_if(|left| left.0 > shift) {
            shift = (shift * weight + left.0 * left.1) / (weight + left.1);
            weight += left.1;
            length += left.2;
        }
        pools.push((shift, weight, length));
    }
    let shifts = pools.into_iter().flat_map(|(shift, _, length)| std::iter::repeat_n(shift, length));
    shifts
        .zip(offsets)
        .map(|(shift, offset)| shift.min(reach - span * squeeze).max(-reach) + offset * squeeze)
        .collect()
}
