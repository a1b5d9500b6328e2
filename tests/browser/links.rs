//! The address: views, Back and Forward, reload, and reports by URL.

use crate::harness::{Page, Server, dist};
use crate::screen::*;

/// The hosted page under a sub-path, with a profile beside it.
fn site(page: &Page) -> Server {
    let folder = page.file("run.folded", FOLDED).with_file_name("");
    std::fs::copy(dist().join("index.html"), folder.join("index.html")).unwrap();
    Server::start("/a/b/", &folder)
}

#[test]
fn a_link_brings_data_and_view_and_back_undoes_a_step() {
    let page = Page::launch();
    let server = site(&page);
    page.open(&format!("{}#url=run.folded&sort=total&function=parse", server.url()));
    page.wait_for_text(SELECTED_NODE, "parse");
    page.wait_for_first_row("main");
    page.click_text(ROW, "lex");
    page.wait_for_text(SELECTED_NODE, "lex");
    page.eval::<bool>("(history.back(), true)");
    page.wait_for_text(SELECTED_NODE, "parse");
    page.eval::<bool>("(history.forward(), true)");
    page.wait_for_text(SELECTED_ROW, "lex");
    assert_eq!(server.requests(), ["/a/b/", "/a/b/run.folded"]);
}

#[test]
fn another_origin_is_asked_only_after_consent_and_refusals_are_explained() {
    let page = Page::launch();
    let (server, other) = (site(&page), site(&page));
    page.open(&format!("{}#url=absent.info&url={}run.folded", server.url(), other.url()));
    page.wait_for_text("[role=alert]", "no such file (404)");
    assert!(other.requests().is_empty());
    page.click_text(".consent button", "Load");
    page.wait_for_text("[role=alert]", "CORS");
    assert_eq!(other.requests(), ["/a/b/run.folded"]);
    page.take_errors();
}

#[test]
fn a_reload_names_the_files_and_keeps_the_view() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.click_text(ROW, "lex");
    page.wait_for(".details");
    page.wait_until("location.hash.includes('lex')");
    page.reload();
    page.wait_for_text(".missing", "run.folded");
    page.give(&[("run.folded", FOLDED)]);
    page.wait_for_text(SELECTED_NODE, "lex");
    assert!(page.texts(".missing").is_empty());
}
