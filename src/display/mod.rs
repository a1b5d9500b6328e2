//! What a front end shows. Every table is a [`Table`] and every node graph a [`Diagram`], so that the page, the
//! terminal and each export need one renderer apiece.

mod details;
mod diagram;
mod flame;
pub mod numbers;
mod pattern;
pub mod syntax;
mod table;
pub mod text;

pub use details::*;
pub use diagram::*;
pub use flame::*;
pub use pattern::Pattern;
pub use table::*;
