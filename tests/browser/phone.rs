//! A screen of 390 pixels, and fingers.

use crate::harness::Page;
use crate::screen::*;

const SPREAD: [[(f64, f64); 2]; 2] = [[(-20.0, 0.0), (-80.0, 0.0)], [(20.0, 0.0), (80.0, 0.0)]];

fn example() -> Page {
    let page = Page::phone();
    page.open_viewer("");
    assert_fits(&page);
    page.tap("#example", "");
    page.wait_for_first_row("compileUncached");
    page.wait_for_state("ready");
    page
}

#[track_caller]
fn assert_fits(page: &Page) {
    assert_eq!(page.eval::<[u32; 2]>("[innerWidth, document.documentElement.scrollWidth]"), [390; 2]);
}

#[test]
fn a_tap_on_the_finding_shows_code_that_can_be_read() {
    let page = example();
    assert!(page.eval::<f64>("document.querySelector('#row-0').offsetHeight") >= 44.0);
    page.tap("#row-0", "");
    page.wait_for_text("#line-6", "Tree compileUncached");
    assert!(page.eval::<f64>("document.querySelector('#line-6 code').getBoundingClientRect().left") < 160.0);
    assert_fits(&page);
    page.tap("#share", "");
    page.wait_for_text(".contents", "viewer");
    assert_fits(&page);
}

#[test]
fn fingers_pan_and_pinch_both_graphs() {
    let page = example();
    let number =
        |key: &str, at: usize| format!("+new URLSearchParams(location.hash.slice(1)).get('{key}')?.split('_')[{at}]");
    page.tap("[role=tab]", "Pictures");
    page.wait_for_text("[data-node]", "main");
    page.touch(".stage", "", &[[(0.0, 100.0), (0.0, -100.0)]]);
    page.wait_until(&format!("{} > 150", number("at", 1)));
    page.touch(".stage", "", &SPREAD);
    page.wait_until(&format!("{} > 2", number("at", 2)));

    page.tap("[role=tab]", "Flame graph");
    page.wait_for("canvas:not([data-bars='0'])");
    page.touch("canvas", "", &SPREAD);
    page.wait_until(&format!("{} - {} < 0.3", number("zoom", 1), number("zoom", 0)));
    let start: f64 = page.eval(&number("zoom", 0));
    page.touch("canvas", "", &[[(100.0, 0.0), (-100.0, 0.0)]]);
    page.wait_until(&format!("{} > {start} + 0.1", number("zoom", 0)));
    assert!(page.texts(SELECTED_ROW).is_empty());
    assert_fits(&page);
}
