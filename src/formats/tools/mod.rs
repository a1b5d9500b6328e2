//! What all readers share.

mod builder;
pub mod coverage;
mod error;
pub mod json;
mod json_cursor;
mod lines;
pub mod number;
pub mod paths;
pub mod stacks;
pub mod text;
pub mod units;
pub mod xml;

pub use builder::PartBuilder;
pub use error::ReadError;
pub use lines::{Line, for_each_line, head_lines, peek_head};
