//! The shapes of curves, loops and arrow heads.

use crate::layout::{Point, Route};

/// The steepest slant, as x over y, at which an edge meets a box. An arrow head's corners stay clear up to 2.
const MAX_SLANT: f32 = 1.3;

pub fn arrow_width(thickness: f32) -> f32 {
    (5.0 + 1.5 * thickness).min(20.0)
}

pub fn arrow_length(thickness: f32) -> f32 {
    arrow_width(thickness) + 1.5
}

/// The room that a loop takes beside its box.
pub fn loop_room(thickness: f32) -> f32 {
    arrow_length(thickness) + 14.0 + thickness
}

/// The head with its tip at `tip`, and the middle of its base. `back` is the unit step from the tip along the edge.
fn arrow(tip: Point, back: Point, thickness: f32) -> ([Point; 3], Point) {
    let base = tip.moved(back, arrow_length(thickness));
    let (across, half) = (Point { x: back.y, y: -back.x }, arrow_width(thickness) / 2.0);
    ([tip, base.moved(across, half), base.moved(across, -half)], base)
}

fn unit(x: f32, y: f32) -> Point {
    let length = (x * x + y * y).sqrt();
    Point { x: x / length, y: y / length }
}

/// A stretch of an edge through one or more layers: straight up or down from `enter` to `leave`.
/// It has no length where a box borders on the gap between layers, and there the edge may meet the box aslant.
#[derive(Clone, Copy)]
pub struct Upright {
    pub x: f32,
    pub enter: f32,
    pub leave: f32,
    /// How far the bend under it runs below the middle of its gap, as a part of the gap's height.
    pub sag: f32,
}

/// Joins uprights with curves, each of which stays in the gap between them and so clear of every box.
/// Also returns the index in the curve at which each of those bends starts.
pub fn join(uprights: &[Upright], thickness: f32) -> (Route, Vec<usize>) {
    let mut route = Route { curve: vec![Point { x: uprights[0].x, y: uprights[0].enter }], ..Route::default() };
    let mut bends = Vec::new();
    for (index, pair) in uprights.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let start = Point { x: from.x, y: from.leave };
        let mut end = Point { x: to.x, y: to.enter };
        let heading = (end.y - start.y).signum();
        let slant = (0.7 * (end.x - start.x) / (end.y - start.y).abs()).clamp(-MAX_SLANT, MAX_SLANT);
        let slant_at = |upright: Upright| if upright.enter == upright.leave { slant } else { 0.0 };
        let (out, back) = (unit(slant_at(from), heading), unit(-slant_at(to), -heading));
        let mut base = None;
        if index + 2 == uprights.len() {
            let (head, middle) = arrow(Point { x: to.x, y: to.leave }, back, thickness);
            route.arrow = head;
            if (middle.y - end.y) * heading <= 0.0 {
                end = middle;
            }
            base = Some(middle);
        }
        line_to(&mut route.curve, start);
        bends.push(route.curve.len() - 1);
        // The middle of a cubic moves by three quarters of what both its handles move.
        let delay = if heading > 0.0 { from.sag } else { -to.sag } / 0.75;
        let handle = |part: f32, along: Point| part * ((end.y - start.y) / along.y).abs();
        route.curve.extend([
            start.moved(out, handle(0.55 + delay, out)),
            end.moved(back, handle(0.55 - delay, back)),
            end,
        ]);
        if let Some(base) = base {
            line_to(&mut route.curve, base);
        }
    }
    (route, bends)
}

fn line_to(curve: &mut Vec<Point>, end: Point) {
    if let Some(&start) = curve.last().filter(|&&start| start != end) {
        let step = end.moved(start, -1.0);
        curve.extend([start.moved(step, 1.0 / 3.0), end.moved(step, -1.0 / 3.0), end]);
    }
}

/// A loop on the side of a box whose middle is `side`. It reaches `room` out, round any loop with less.
pub fn self_loop(side: Point, box_height: f32, room: f32, thickness: f32) -> Route {
    let half = (0.45 * room).min(0.4 * box_height);
    let at = |x: f32, y: f32| Point { x: side.x + x, y: side.y + y };
    let (arrow, base) = arrow(at(0.0, half), Point { x: 1.0, y: 0.0 }, thickness);
    let (neck, reach) = (arrow_length(thickness), room - thickness / 2.0);
    // Handles of this length make a cubic closest to a quarter of an ellipse.
    let (handle_x, handle_y) = (neck + 0.55 * (reach - neck), 0.55 * half);
    let far = at(reach, 0.0);
    let mut curve = vec![at(0.0, -half)];
    line_to(&mut curve, at(neck, -half));
    curve.extend([at(handle_x, -half), at(reach, -handle_y), far, at(reach, handle_y), at(handle_x, half), base]);
    Route { curve, arrow, label_at: far }
}

/// The point at `t`, from 0 to 1, of the cubic segment that `curve` starts with.
pub fn point_on(curve: &[Point], t: f32) -> Point {
    let s = 1.0 - t;
    let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
    curve.iter().zip(weights).fold(Point::default(), |sum, (&point, weight)| sum.moved(point, weight))
}
