//! Geometry, in CSS pixels with y growing downwards.

mod drawing;
mod layered;
mod treemap;

pub use drawing::{Drawing, Link, NodeBox, Point, Rect, Route};
pub use layered::layered;
pub use treemap::squarify;
