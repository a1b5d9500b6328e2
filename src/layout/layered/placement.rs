//! Gives each column its x, so that edges are as upright and the drawing as narrow as the order allows.

use super::COMFORTABLE_WIDTH;
use super::columns::{ABOVE, BELOW, Columns};
use super::simplex::Demands;

/// The price of a pixel by which the lightest edge runs sideways. The other prices are relative to it.
const SLANT_PRICE: f32 = 16.0;
const WIDTH_PRICE: i64 = 64;
/// The further price of a pixel of width past the comfortable, for each node up to `CROWD`.
const EXCESS_WIDTH_PRICE: i64 = 12;
const CROWD: usize = 64;
/// The price of a pixel between the centres of two boxes that are tied only to each other.
const CHAIN_PRICE: f32 = 24.0;

/// Returns the centre of each column. The drawing's left side is at 0.
pub fn place(columns: &Columns, order: &[usize]) -> Vec<f32> {
    let all = &columns.all;
    let (left_side, right_side) = (all.len(), all.len() + 1);
    let mut demands = Demands::default();
    let rows = columns.rows(order);
    for (left, neighbours) in columns.right_neighbours(&rows).into_iter().enumerate() {
        for right in neighbours {
            demands.require(left, right, columns.separation(left, right).ceil() as i64);
        }
    }
    for (&first, &last) in rows.iter().filter_map(|row| row.first().zip(row.last())) {
        demands.require(left_side, first, all[first].half_width.ceil() as i64);
        demands.require(last, right_side, all[last].right_extent().ceil() as i64);
    }
    demands.pull(left_side, right_side, 0, WIDTH_PRICE);
    let excess_price = EXCESS_WIDTH_PRICE * columns.node_count.min(CROWD) as i64;
    demands.pull(left_side, right_side, COMFORTABLE_WIDTH as i64, excess_price);

    for (upper, column) in all.iter().enumerate() {
        for tie in &column.ties[BELOW] {
            // An edge can stay upright while its ends move along the boxes, so within that play only a heavy edge
            // pulls hard, to line up the centres.
            let play = 0.7 * column.half_width.max(all[tie.to].half_width);
            let joins_boxes = upper.max(tie.to) < columns.node_count;
            let is_chain = joins_boxes && column.ties[BELOW].len() == 1 && all[tie.to].ties[ABOVE].len() == 1;
            let centring =
                if is_chain { CHAIN_PRICE } else { 1.0 } + SLANT_PRICE * tie.weight * (2.0 + 14.0 * tie.weight);
            for (free, price) in [(0.0, centring), (play, SLANT_PRICE * (1.0 + 2.0 * tie.weight))] {
                demands.pull(upper, tie.to, free as i64, price as i64);
                demands.pull(tie.to, upper, free as i64, price as i64);
            }
        }
    }
    demands.solve(all.len() + 2)[..all.len()].iter().map(|&x| x as f32).collect()
}
