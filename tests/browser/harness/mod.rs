//! A synchronous way to use the page as a person does. Every failure is a panic, and every wait is for a condition.

mod driver;
mod page;
mod server;
mod touch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use driver::{Browser, Setup};
pub use fantoccini::key::Key;
pub use page::Page;
pub use server::Server;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// A path below the root of the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn dist() -> PathBuf {
    let dist = project("dist");
    assert!(dist.join("hotcov.html").exists(), "the page is not built: run `make test`");
    dist
}

pub fn file_url(path: &Path) -> String {
    url::Url::from_file_path(path).expect("an absolute path").into()
}

/// Repeats `attempt` until it succeeds; returns its last error once patience runs out.
fn poll<T>(mut attempt: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(_) if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(20)),
            outcome => return outcome,
        }
    }
}
