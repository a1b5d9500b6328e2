//! Natively the command line; in a browser both the page and its worker.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    hotcov::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    match web_sys::window() {
        Some(_) => hotcov::ui::mount(),
        None => hotcov::worker::serve(),
    }
}
