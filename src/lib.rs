//! hotcov reads profiles and coverage reports and answers questions about both at once.
//!
//! Data flows one way, and each module imports only from those listed before it in `docs/architecture.md`:
//!
//! ```text
//! bytes -> input -> formats -> model -> analysis -> query -> ui | cli
//! ```

pub mod analysis;
pub mod display;
pub mod export;
pub mod formats;
pub mod input;
pub mod layout;
pub mod model;
pub mod names;
pub mod query;
pub mod store;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(target_arch = "wasm32")]
pub mod ui;
#[cfg(target_arch = "wasm32")]
pub mod worker;
