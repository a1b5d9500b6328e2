//! How good an order of the columns is.

use super::columns::{ABOVE, Columns};

/// The cost of all crossings.
pub fn crossing_cost(columns: &Columns, rows: &[Vec<usize>]) -> i64 {
    let mut places = vec![0; columns.all.len()];
    let mut total = 0;
    for (layer, row) in rows.iter().enumerate() {
        let mut ends = Inversions::new(layer.checked_sub(1).map_or(0, |above| rows[above].len()));
        for &index in row {
            let column = &columns.all[index];
            let ties = &column.ties[ABOVE];
            let end = |to: usize| places[if column.top == layer { to } else { index }];
            total += ties.iter().map(|tie| i64::from(tie.crossing_cost) * ends.past(end(tie.to))).sum::<i64>();
            ties.iter().for_each(|tie| ends.add(end(tie.to), tie.crossing_cost.into()));
        }
        for (place, &index) in row.iter().enumerate() {
            places[index] = place;
        }
    }
    total
}

/// The width of the drawing with every column pushed to the left.
pub fn least_width(columns: &Columns, order: &[usize]) -> f32 {
    let mut last_in_layer: Vec<Option<(usize, f32)>> = vec![None; columns.layer_count];
    let mut width = 0.0_f32;
    for &index in order {
        let column = &columns.all[index];
        let lasts = &mut last_in_layer[column.top..=column.bottom];
        let limits = lasts.iter().flatten().map(|&(left, x)| x + columns.separation(left, index));
        let x = limits.fold(column.half_width, f32::max);
        lasts.fill(Some((index, x)));
        width = width.max(x + column.right_extent());
    }
    width
}

/// A Fenwick tree that sums the weights added after a given place.
struct Inversions(Vec<i64>);

impl Inversions {
    fn new(places: usize) -> Self {
        Self(vec![0; places])
    }

    fn add(&mut self, mut place: usize, weight: i64) {
        while place > 0 {
            self.0[place] += weight;
            place &= place - 1;
        }
    }

    fn past(&self, place: usize) -> i64 {
        let (mut slot, mut sum) = (place + 1, 0);
        while let Some(weight) = self.0.get(slot) {
            sum += weight;
            slot += slot & slot.wrapping_neg();
        }
        sum
    }
}
