//! Drives the built page in `dist/` with a real browser: Chromium, or Firefox with `HOTCOV_BROWSER=firefox`.
#![cfg(feature = "browser-tests")]

mod accessibility;
mod blocks;
mod change;
mod coverage;
mod exploring;
pub mod harness;
mod keyboard;
mod links;
mod loading;
mod phone;
mod profiles;
mod scenario;
mod screen;
mod sharing;
mod text;
