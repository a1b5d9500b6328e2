//! Pure functions of the model.

pub mod align;
pub mod boughs;
pub mod call_graph;
pub mod call_tree;
pub mod change;
pub mod comparison;
pub mod costs;
pub mod coverage_index;
pub mod estimate;
pub mod file_tree;
pub mod flame;
pub mod flow_index;
pub mod flow_outline;
pub mod flow_profile;
pub mod frequency;
pub mod join;
pub mod markers;
pub mod merge;
pub mod name_index;
pub mod patched;
pub mod profile_index;
pub mod prune;
pub mod racket;
pub mod reshape;
pub mod selection;
pub mod shares;
pub mod sharing;
pub mod source_fit;
pub mod timeline;
pub mod untested;
pub mod variants;

#[cfg(test)]
pub(crate) mod testing;
