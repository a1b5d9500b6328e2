//! Finds each edge a spot for its label. Those that ask first get the best.

use rustc_hash::FxHashMap;

use super::curves::point_on;
use crate::layout::Point;

/// The room that a label such as "12.3%" needs.
const WIDTH: f32 = 46.0;
const HEIGHT: f32 = 15.0;
/// Where along a bend a label may go, best first.
const SPOTS: [f32; 5] = [0.5, 0.65, 0.35, 0.8, 0.22];

/// The labels so far, by cell of a grid as fine as one label. One for each cell is enough to show that it is taken.
#[derive(Default)]
pub struct Labels(FxHashMap<(i32, i32), Point>);

impl Labels {
    /// `bends` are the indices in `curve` of the segments that lie between layers.
    pub fn place(&mut self, curve: &[Point], bends: &[usize]) -> Point {
        let mut best = (f32::INFINITY, Point::default());
        for spot in SPOTS.iter().flat_map(|&t| bends.iter().map(move |&bend| point_on(&curve[bend..], t))) {
            let overlap = self.overlap(spot);
            if overlap < best.0 {
                best = (overlap, spot);
            }
            if overlap == 0.0 {
                break;
            }
        }
        self.0.entry(cell(best.1)).or_insert(best.1);
        best.1
    }

    fn overlap(&self, spot: Point) -> f32 {
        let (column, row) = cell(spot);
        let near = (0..9).filter_map(|index| self.0.get(&(column + index % 3 - 1, row + index / 3 - 1)));
        near.map(|other| (WIDTH - (other.x - spot.x).abs()).max(0.0) * (HEIGHT - (other.y - spot.y).abs()).max(0.0))
            .sum()
    }
}

fn cell(point: Point) -> (i32, i32) {
    ((point.x / WIDTH) as i32, (point.y / HEIGHT) as i32)
}
