//! Writers.

pub mod diagram_svg;
mod markup;
pub mod terminal;
