//! The loaded parts, and questions about them whose answers are the size of a screen.
//!
//! This is the only door for the page and the command line, so both show the same figures.

mod catalog;
mod details;
mod files_table;
mod functions_table;
mod graph;
mod overview;
mod program;
pub mod records;
mod share;
mod sheet;
mod study;
mod tables;
mod workspace;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use details::{Details, DetailsOf, List, ListItem};
pub use graph::{Graph, GraphSpec};
pub use overview::{GetOverview, Overview, PartInfo};
pub use program::PartId;
pub use share::{Bundle, BundleContents, ShareOptions};
pub use study::Study;
pub use tables::{TableSpec, TableWindow};
pub use workspace::{Advance, Workspace};

/// Questions and answers can cross from the page to its worker and back.
pub trait Question: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
    /// Tells the worker which question a message holds.
    const KIND: &'static str;

    fn answer(&self, study: &Study) -> Self::Answer;
}
