//! V8's sampling profiler: <https://chromedevtools.github.io/devtools-protocol/tot/Profiler/#type-Profile>.
//!
//! A `.cpuprofile` is one recording. A trace holds any number of them, in chunks.

mod charge;
pub mod cpuprofile;
mod recording;
pub mod trace;
