//! The landing page's example: a change adds a function that costs much and that no test runs.

use crate::harness::{Page, file_url, project};
use crate::screen::*;

const FILES: [&str; 4] = ["profile.perf.gz", "coverage.info.gz", "change.diff.gz", "sources.tar.gz"];

/// The first row and the headline.
fn finding(page: &Page) -> (String, String) {
    page.wait_for_first_row("compileUncached");
    page.wait_for_first_row("new");
    let (row, headline) = (page.words(ROW).remove(0), page.words(".headline").remove(0));
    assert!(row.contains("untested") && !row.contains("untested lines"), "{row}");
    let share = headline.strip_suffix(" of the time is spent in code that no test runs").expect(&headline);
    assert!(share.trim_end_matches('%').parse::<f64>().unwrap() > 1.0, "{headline}");
    (row, headline)
}

/// The diagram's number for the node that shows `name`.
fn node(page: &Page, name: &str) -> String {
    let nodes = "[...document.querySelectorAll('[data-node]')]";
    page.eval(&format!("{nodes}.find((node) => /{name}/.test(node.textContent)).dataset.node"))
}

#[test]
fn one_click_shows_the_new_untested_function() {
    let page = Page::with_example();
    finding(&page);
    page.click("#row-0");
    page.click_text("[role=tab]", "Source");
    page.wait_for_text("#line-6.missed", "Tree compileUncached");
}

#[test]
fn one_drop_leads_from_the_finding_to_its_lines_and_survives_a_bundle() {
    let page = Page::viewer();
    page.drop_files(&FILES.map(|name| project(&format!("static/example/{name}"))));
    let (_, headline) = finding(&page);

    page.click("#row-0");
    page.click_text(".details [role=tab]", "Overview");
    page.wait_for_text("[aria-label=Callers]", "Cache::compile");
    page.click_text(".details [role=tab]", "Source");
    page.wait_for_text("#line-8.missed", "return parse(tokenize(source));");
    assert!(page.text("#line-8").contains('%'), "the line has no cost");

    page.click("#my-code");
    page.wait_until(
        "![...document.querySelectorAll('[data-node]')].some((node) => /malloc|_start/.test(node.textContent))",
    );
    let (from, to) = (node(&page, "Cache::compile"), node(&page, "compileUncached"));
    // The middle of a curve's box need not lie on the curve, so the click is sent to the element.
    let edge = format!("document.querySelector('[data-from=\"{from}\"][data-to=\"{to}\"]')");
    page.eval::<bool>(&format!("{edge}.dispatchEvent(new MouseEvent('click', {{bubbles: true}}))"));
    page.wait_for_text("#line-22.selected", "if (full()) return compileUncached(source);");
    let found = finding(&page);
    assert_eq!(found.1, headline);

    page.open(&file_url(&page.save_bundle("finding")));
    assert_eq!(finding(&page), found);
    page.wait_for_text("#line-22.selected", "if (full())");
    page.wait_for("#my-code:checked");
}
