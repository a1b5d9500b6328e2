//! The loaded parts, and questions about them whose answers are the size of a screen.
//!
//! The page and the command line get every figure from here, so both show the same.

mod block_details;
mod blocks_table;
mod call_diagram;
mod call_trees;
mod catalog;
mod change_table;
mod checks;
mod delta_diagram;
mod delta_table;
mod details;
mod differences;
mod export_format;
mod exports;
mod fields;
mod file_records;
mod files_table;
mod flame_labels;
mod flames;
mod flow_diagram;
mod flow_records;
mod flows;
mod functions_table;
pub mod gates;
mod graph;
mod groups_table;
mod line_costs;
mod listing;
mod merging;
mod overview;
mod program;
pub mod records;
mod scoping;
mod share;
mod sheet;
mod source;
mod study;
mod subject;
mod table_exports;
mod table_spec;
mod tables;
mod tests_table;
mod treemap;
mod unmatched_table;
mod untested_table;
mod values;
mod workspace;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use call_diagram::GraphSpec;
pub use details::DetailsOf;
pub use export_format::{ExportError, ExportFormat};
pub use flames::{FlameKind, FlameSpec};
pub use flow_diagram::FlowSpec;
pub use graph::{Graph, GraphNode};
pub use listing::LineState;
pub use merging::PartId;
pub use overview::{GetOverview, Overview, PartInfo};
pub use share::{Bundle, BundleContents, ShareOptions};
pub use source::{LineFacts, Outcome, Source, SourceLine, SourceWindow};
pub use study::Study;
pub use table_spec::TableSpec;
pub use tables::TableWindow;
pub use treemap::{Tile, Treemap, TreemapSpec};
pub use workspace::{Advance, Workspace};

/// Questions and answers can cross from the page to its worker and back.
pub trait Question: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    type Answer: Serialize + DeserializeOwned + 'static;
    /// Tells the worker which question a message holds.
    const KIND: &'static str;

    fn answer(&self, study: &Study) -> Self::Answer;
}
