//! Drives the built page in `dist/` with a real browser: Chromium, or Firefox with `HOTCOV_BROWSER=firefox`.
#![cfg(feature = "browser-tests")]

mod exploring;
pub mod harness;
mod loading;
mod screen;

use harness::{Page, Server, dist, file_url};

#[test]
fn the_page_boots_from_disk_and_under_a_sub_path_without_further_requests() {
    let server = Server::start("/a/b/", &dist());
    let page = Page::launch();
    for url in [file_url(&dist().join("hotcov.html")), server.url()] {
        page.goto(&url);
        page.wait_until("window.hotcov?.spawnWorker() instanceof Worker");
    }
    assert_eq!(server.requests(), ["/a/b/"]);
}
