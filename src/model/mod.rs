//! What hotcov knows about a program, in tables with typed row numbers. Nothing here knows a file format or a screen.

mod coverage;
mod edges;
mod filter;
mod flow;
pub mod flow_graph;
mod ids;
mod interner;
mod order;
mod part;
mod patch;
mod profile;
mod sources;
mod stacks;
mod strings;
mod tally;
mod view;

pub use coverage::*;
pub use edges::*;
pub use filter::*;
pub use flow::*;
pub use ids::*;
pub use interner::*;
pub use order::*;
pub use part::*;
pub use patch::*;
pub use profile::*;
pub use sources::*;
pub use stacks::*;
pub use strings::*;
pub use tally::*;
pub use view::*;
