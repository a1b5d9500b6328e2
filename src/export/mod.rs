//! Writers.

pub mod bundle;
pub mod cobertura;
pub mod csv;
pub mod diagram_svg;
pub mod dot;
pub mod flame_svg;
pub mod folded;
pub mod lcov;
pub mod markdown;
mod markup;
pub mod pprof;
pub mod racket;
mod rounding;
pub mod svg_file;
pub mod terminal;
