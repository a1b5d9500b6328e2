//! Flame graphs, trees, groups, filters, threads, time and exports.

use fantoccini::key::Key;

use crate::harness::{Page, file_url};
use crate::screen::*;

/// Two threads. On the first, `work` runs for 30 ms and then `rest` for 10.
fn timed_profile() -> String {
    let sample = |(at, (thread, leaf)): (usize, (u32, &str))| {
        format!("app {thread} 5.{at:02}0000: 10000000 cpu-clock:\n\t1 {leaf} (/bin/app)\n\t2 main (/bin/app)\n\n")
    };
    [(7, "work"), (7, "work"), (7, "work"), (7, "rest"), (8, "other")].into_iter().enumerate().map(sample).collect()
}

#[test]
fn the_flame_graph_shares_the_selection_and_zooms() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.click_text("[role=tab]", "Flame graph");
    page.wait_for("canvas[data-bars='7']");
    page.eval::<bool>("(document.querySelector('.bars').focus(), true)");
    for expected in ["", "main", "eval"] {
        page.keys(&Key::Down.to_string());
        page.wait_until(&format!("location.hash.includes('{expected}')"));
    }
    page.wait_for_text(SELECTED_ROW, "eval");
    page.keys(&Key::Enter.to_string());
    page.wait_for("canvas[data-bars='5']");
    page.click_text(".details [role=tab]", "Flames");
    page.wait_for(".details canvas[data-bars='2']");
}

#[test]
fn trees_open_on_the_hot_path_and_fold() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.click_text("[role=tab]", "Top down");
    page.wait_for_count(ROW, 6);
    assert_eq!(page.words(ROW)[1], "eval 0 0.0% 55 55.0%");
    page.click("#row-1 .twisty");
    page.wait_for_count(ROW, 4);
    page.click_text("[role=tab]", "Bottom up");
    page.wait_for_first_row("apply");
    page.click("#row-0 .twisty");
    page.wait_for_text("#row-1", "eval");
}

#[test]
fn filters_are_removable_steps_that_a_bundle_keeps() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.click("#filter summary");
    page.click("#filter input");
    page.keys(&format!("/^pars/{}", Key::Enter));
    page.wait_for_text(".totals", "40.0% of 100");
    page.click_text(ROW, "lex");
    page.click("#filter-function summary");
    page.click_text(".choice", "Hide");
    page.wait_for_first_row("parse");
    page.open(&file_url(&page.save_bundle("filtered")));
    page.wait_for_count(".steps li", 2);
    assert_eq!(page.words(ROW)[0], "parse 40 100.0% 40 100.0%");
    page.click(".steps li button");
    page.wait_for_first_row("apply");
}

#[test]
fn threads_and_a_range_of_time_narrow_every_view() {
    let page = Page::with(&[("perf.txt", &timed_profile())]);
    page.click_text("[role=tab]", "Time order");
    page.wait_for("canvas[data-bars='3']");
    page.drag(".timeline .strip", 300.0, 0.0);
    page.wait_for_text(".steps", "Time");
    page.wait_for_count(ROW, 3);
    page.click(".steps li button");
    page.click_text("[aria-label=Thread] option", "20.0%");
    page.wait_for_first_row("other");
    page.click_text("[role=tab]", "Groups");
    page.wait_for_first_row("/bin/app");
}

#[test]
fn stubs_expand_and_cycles_fold() {
    let page = Page::with_example();
    page.click_text(".stub:not(.quiet)", "callees");
    page.wait_until("document.querySelectorAll('[data-node]').length > 25");
    page.click("#fold");
    page.wait_for_text("[data-node]", "cycle of");
}

#[test]
fn a_profile_without_stacks_labels_its_estimates() {
    let page = Page::with_data(&["racket/trees.txt"]);
    page.click_text("[role=tab]", "Flame graph");
    page.wait_for_text(".flame .footer", "Estimated");
}

#[test]
fn exports_are_saved_from_the_page() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.click("#share");
    page.click_text("dialog button", "Folded");
    let saved = std::fs::read_to_string(page.download("hotcov.folded")).unwrap();
    let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&saved), sorted(FOLDED));
}
