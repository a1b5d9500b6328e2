//! What a graph layout is given and what it returns.

/// A position, or the step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(super) fn moved(self, step: Point, times: f32) -> Point {
        Point { x: self.x + step.x * times, y: self.y + step.y * times }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// A node to place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeBox {
    pub width: f32,
    pub height: f32,
}

/// An edge to route, between nodes given by index. A link from a node to itself is a loop on its right side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Its share of the whole, from 0 to 1. Heavier links are shorter, straighter and crossed less.
    pub weight: f64,
    /// The width of its stroke.
    pub thickness: f32,
}

/// The way that a link takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The start, then three points for each cubic segment. It ends at the base of the arrow head.
    pub curve: Vec<Point>,
    /// A triangle to fill. The first point is its tip, on the target's border.
    pub arrow: [Point; 3],
    /// A point on the curve, between layers and away from other labels where possible.
    pub label_at: Point,
}

/// A graph laid out between the origin and (`width`, `height`).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The top left corner of each node.
    pub corners: Vec<Point>,
    /// The route of each link.
    pub routes: Vec<Route>,
    pub width: f32,
    pub height: f32,
}
