//! The graph, the tables and the details, under one selection.

use fantoccini::key::Key;

use crate::harness::Page;
use crate::screen::*;

#[test]
fn the_example_opens_readable_and_can_be_panned_zoomed_and_pruned() {
    let page = Page::with_example();
    assert_eq!(page.texts("[data-node]").len(), 25);
    let text_size = "Math.min(...[...document.querySelectorAll('[data-node] text')].map((text) => \
                     parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))";
    assert!(page.eval::<f64>(text_size) >= 12.0);
    let left = "document.querySelector('[data-node]').getBoundingClientRect().left";
    let before: f64 = page.eval(left);
    page.drag(".stage", -60.0, 0.0);
    page.wait_until(&format!("Math.abs({left} - {before} + 60) < 2"));
    page.wheel(".stage", 200);
    page.wait_until(&format!("{text_size} < 11"));
    page.click("input[type=range]");
    page.keys(&Key::Home.to_string());
    page.wait_for_count("[data-node]", 5);
    page.wait_for("[data-from] [stroke-dasharray]");
}

#[test]
fn one_selection_spans_graph_table_and_details() {
    let page = Page::with(&[("run.folded", FOLDED), ("tests.info", LCOV)]);
    page.show_functions();
    page.click_text("[data-node]", "eval.c:1");
    page.wait_for_text(SELECTED_ROW, "eval");
    page.wait_for("[aria-label=Callers] li");
    assert_eq!(page.words("[aria-label=Callers] li"), ["main 50.0% 55", "eval eval.c:1 50.0% 55"]);
    assert!(page.text(SELECTED_NODE).contains("2/2 lines"));
    page.click_text("[aria-label=Callees] button", "apply");
    page.wait_for_text(SELECTED_NODE, "0/2 lines");
    page.keys(&Key::Escape.to_string());
    page.wait_for_count(".details", 0);
}

#[test]
fn search_reaches_a_pruned_function_and_centres_on_it() {
    let page = Page::with_example();
    assert!(!page.texts("[data-node]").concat().contains("stats::mean"));
    page.search(&format!("stats::mean{}", Key::Enter));
    page.wait_for_text(".centred", "stats::mean");
    page.wait_for_text(SELECTED_NODE, "stats::mean");
}

#[test]
fn long_tables_sort_filter_and_render_only_what_is_in_sight() {
    let stacks: String = (1..=5000).map(|n| format!("main;f{n} {n}\n")).collect();
    let page = Page::with(&[("wide.folded", &stacks), ("tests.info", LCOV)]);
    page.show_functions();
    assert!(page.texts(ROW).len() < 100);
    page.eval::<f64>("document.querySelector('.table').scrollTop = 28 * 4000");
    page.wait_for_text("#row-4000", "f1000");
    page.click_text("[role=columnheader] button", "Total");
    page.wait_for_first_row("main");
    page.search("f499");
    page.wait_for_count(ROW, 11);
    page.keys(&Key::Escape.to_string());
    page.click_text("[role=tab]", "Files");
    page.wait_for_first_row("eval.c");
    assert!(page.words(ROW)[0].ends_with("eval.c 50.0% 2/4 2 50.0% 1/2 1"));
}

#[test]
fn a_racket_report_shows_its_own_figures() {
    let page = Page::with_data(&["racket/trees.txt"]);
    let report = include_str!("../data/racket/trees.txt");
    let observed = report.split("observed: ").nth(1).unwrap().split("ms").next().unwrap();
    assert!(page.words(".totals")[0].replace(',', "").starts_with(&format!("Total cpu {observed} ms")));
}

#[test]
fn keys_switch_views_and_list_themselves() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.keys("2v");
    page.wait_for("[role=treegrid]");
    page.wait_for("canvas");
    page.keys("?");
    page.wait_for_text("dialog", "Next picture");
    page.keys(&Key::Escape.to_string());
    page.wait_for_count("dialog", 0);
}
