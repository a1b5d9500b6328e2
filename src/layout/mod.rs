//! Geometry, in CSS pixels with y growing downwards.

mod drawing;
mod layered;

pub use drawing::{Drawing, Link, NodeBox, Point, Route};
pub use layered::layered;
