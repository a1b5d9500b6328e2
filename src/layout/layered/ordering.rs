//! Orders the columns from left to right so that few edges cross, and heavy ones least.
//!
//! Sweeps, which sort each layer by its neighbours, move whole branches but are blind to detail; sifting is exact but
//! moves one column at a time. The search alternates them from several starts and keeps the best order that it meets.

use super::columns::{ABOVE, BELOW, Columns};
use super::measures::{crossing_cost, least_width};
use super::sifting::Sifter;
use super::{COMFORTABLE_WIDTH, indices_by_key, sort_by_key};

/// Steps, each about one pair of columns compared, that a drawing may spend: enough to compare every pair
/// `EFFORT_PER_PAIR` times, within these bounds.
const MIN_EFFORT: f64 = 1.5e6;
const MAX_EFFORT: f64 = 20e6;
const EFFORT_PER_PAIR: f64 = 40.0;
/// Sorting and counting one column in one layer takes about this many steps.
const STEPS_PER_CELL: usize = 12;
/// For each pixel past the comfortable width. A crossing of light edges is worth 80 of them.
const EXCESS_WIDTH_COST: f32 = 0.2;
const MAX_STARTS: usize = 12;
const SWEEPS_PER_START: usize = 4;
const SIFTS_PER_SWEEP: usize = 6;

/// Returns all columns in an order that holds in every layer.
pub fn reduce_crossings(columns: &Columns, effort_share: f64) -> Vec<usize> {
    let cells: usize = columns.all.iter().map(|column| column.bottom - column.top + 1).sum();
    let pairs = columns.all.len() as f64 * columns.all.len() as f64;
    let effort = (EFFORT_PER_PAIR * pairs).clamp(MIN_EFFORT, MAX_EFFORT) * effort_share;
    let mut sifter = Sifter::new(columns, effort as usize);
    let mut best = Best { cost: i64::MAX, order: Vec::new() };
    for start in 0..MAX_STARTS {
        let mut order = depth_first_order(columns, start);
        for round in 0..SWEEPS_PER_START {
            let mut rows = columns.rows(&order);
            for pass in 0..3 {
                sweep(columns, &mut rows, (start + round + pass) % 2);
            }
            order = merge_rows(columns, &rows);
            // Sifting is blind to width, so the order before it may be the better one.
            best.consider(columns, &order);
            sifter.improve(&mut order, SIFTS_PER_SWEEP);
            best.consider(columns, &order);
            sifter.spend(4 * cells * STEPS_PER_CELL);
            if best.cost == 0 || sifter.is_spent() {
                return best.order;
            }
        }
    }
    best.order
}

struct Best {
    cost: i64,
    order: Vec<usize>,
}

impl Best {
    /// Takes `order` if it costs less.
    fn consider(&mut self, columns: &Columns, order: &[usize]) {
        let rows = columns.rows(order);
        let excess_width = (least_width(columns, order) - COMFORTABLE_WIDTH).max(0.0);
        let cost = crossing_cost(columns, &rows) + (EXCESS_WIDTH_COST * excess_width) as i64;
        if cost < self.cost {
            *self = Best { cost, order: order.to_vec() };
        }
    }
}

/// Draws a tree without crossings. Variant 0 takes heavy ties first. Variant 1 gathers the longest lanes in the
/// middle, which is narrowest for a wide fan. The others shuffle the ties.
fn depth_first_order(columns: &Columns, variant: usize) -> Vec<usize> {
    let count = columns.all.len();
    let shuffled = |index: usize| (xxhash_rust::xxh3::xxh3_64(&((index * variant) as u64).to_le_bytes()) >> 40) as f32;
    let longest_inmost = |index: usize| {
        let depth = columns.all[index].bottom + usize::from(index >= columns.node_count);
        [1.0, -1.0][index % 2] / (1 + depth) as f32
    };
    let key: &dyn Fn(usize) -> f32 = if variant == 1 { &longest_inmost } else { &shuffled };
    let mut pending = indices_by_key(count, &|index| -(columns.all[index].top as f32));
    let mut seen = vec![false; count];
    let mut order = Vec::with_capacity(count);
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut seen[index], true) {
            order.push(index);
            let first = pending.len();
            pending.extend(columns.all[index].ties[BELOW].iter().rev().map(|tie| tie.to));
            sort_by_key(&mut pending[first..], key);
        }
    }
    order
}

/// Sorts each layer in turn by the mean place of its neighbours on `side`. Lanes keep their order, so they never cross.
fn sweep(columns: &Columns, rows: &mut [Vec<usize>], side: usize) {
    let mut places = vec![0.0; columns.all.len()];
    let mut keys = places.clone();
    for step in 0..rows.len() {
        let layer = if side == ABOVE { step } else { rows.len() - 1 - step };
        // A column with no neighbour on that side stays beside the one on its left.
        let mut key = 0.0;
        for &index in &rows[layer] {
            let column = &columns.all[index];
            let ties = &column.ties[side];
            if layer != [column.top, column.bottom][side] {
                key = places[index];
            } else if !ties.is_empty() {
                let moment: f32 = ties.iter().map(|tie| places[tie.to] * tie.crossing_cost as f32).sum();
                key = moment / ties.iter().map(|tie| tie.crossing_cost as f32).sum::<f32>();
            }
            keys[index] = key;
        }
        sort_by_key(&mut rows[layer], &|index| keys[index]);
        for (place, &index) in rows[layer].iter().enumerate() {
            places[index] = place as f32;
        }
    }
}

/// One order that agrees with every row, and in which columns of different layers lie about as they would be drawn.
fn merge_rows(columns: &Columns, rows: &[Vec<usize>]) -> Vec<usize> {
    let neighbours = columns.right_neighbours(rows);
    let count = neighbours.len();
    let mut waiting = vec![0; count];
    neighbours.iter().flatten().for_each(|&right| waiting[right] += 1);
    let mut order: Vec<usize> = (0..count).filter(|&index| waiting[index] == 0).collect();
    let (mut on_left, mut on_right) = (vec![0; count], vec![0; count]);
    for next in 0..count {
        let index = order[next];
        for &right in &neighbours[index] {
            on_left[right] = on_left[right].max(on_left[index] + 1);
            waiting[right] -= 1;
            if waiting[right] == 0 {
                order.push(right);
            }
        }
    }
    for &index in order.iter().rev() {
        on_right[index] = neighbours[index].iter().map(|&right| on_right[right] + 1).max().unwrap_or(0);
    }
    sort_by_key(&mut order, &|index| (on_left[index] - on_right[index]) as f32);
    order
}
