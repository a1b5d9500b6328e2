//! Writers.

pub mod bundle;
pub mod diagram_svg;
pub mod flame_svg;
mod markup;
pub mod terminal;
