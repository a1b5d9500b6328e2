//! What all readers share.

mod builder;
mod error;
pub mod json;
mod lines;
pub mod number;
pub mod text;
pub mod units;

pub use builder::PartBuilder;
pub use error::ReadError;
pub use lines::{Line, for_each_line, head_lines, peek_head};
