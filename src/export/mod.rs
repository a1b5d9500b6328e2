//! Writers.

pub mod bundle;
pub mod diagram_svg;
mod markup;
pub mod terminal;
