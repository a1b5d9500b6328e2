//! axe-core judges every view, in both themes and on a phone.

use serde_json::json;

use crate::harness::{Page, Setup};
use crate::screen::*;

const SELECTED: &str = "function=calc::formula::compileUncached";

/// The serious and the critical faults of what is on the screen.
fn faults(page: &Page) -> Vec<String> {
    page.settle();
    if page.eval::<bool>("!window.axe") {
        let cache = std::env::var("HOTCOV_CACHE").expect("`make test` installs axe-core, and says where");
        page.execute(
            &std::fs::read_to_string(format!("{cache}/axe/node_modules/axe-core/axe.min.js")).unwrap(),
            vec![],
        );
    }
    page.eval(
        "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
           .filter(({ impact }) => impact === 'serious' || impact === 'critical')
           .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`)))",
    )
}

fn check_every_view(page: &Page) {
    let mut found = Vec::new();
    let mut check = |view: &str| found.extend(faults(page).into_iter().map(|fault| format!("{view}: {fault}")));
    let show = |view: &str| {
        page.execute("location.hash = arguments[0]", vec![json!(view)]);
        page.eval::<f64>("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    };
    page.open_viewer("");
    check("the landing page");
    page.give(&[("notes.txt", "Dear reader,\n")]);
    page.wait_for_state("error");
    check("an error");
    page.click("#example");
    page.wait_for_first_row("compileUncached");
    for view in [
        format!("{SELECTED}&line=7&search=compile"),
        format!("{SELECTED}&picture=flame&table=top-down&details=calls"),
        format!("{SELECTED}&picture=time-order&table=by-file&details=flames&filter=hide:std"),
        "picture=inverted&table=bottom-up&pane=picture".to_owned(),
        "table=treemap&centre=main".to_owned(),
        "table=functions&search=nothing-at-all".to_owned(),
        "table=unmatched".to_owned(),
        "table=coverage-change".to_owned(),
        "table=files".to_owned(),
    ] {
        show(&format!("example=1&{view}"));
        check(&view);
    }
    page.click("#filter summary");
    check("the filter's form");
    page.click("#share");
    page.wait_for(".contents");
    check("the Share dialog");
    page.click("dialog [aria-label=Close]");
    page.keys("?");
    page.wait_for("dialog .keys");
    check("the list of keys");

    page.open_viewer("picture=blocks&table=blocks");
    page.drop_files(&["tests/data/llvm-ir/tally-O1-g.ll", "tests/data/lcov/words-two-tests.info"]);
    page.wait_for_text(".totals", "Lines");
    page.click("#row-1 .name");
    page.wait_for(".details");
    check("blocks");
    show("table=tests");
    check("tests");
    page.open_viewer("");
    page.give(&[("both.folded", "main;slower 10 900\nmain;faster 900 10\nmain;cut")]);
    page.wait_for_text(".notices", "incomplete");
    check("a comparison with a notice");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn light() {
    check_every_view(&Page::launch_with(Setup::CHROMIUM));
}

#[test]
fn dark() {
    check_every_view(&Page::launch_with(Setup { dark: true, ..Setup::CHROMIUM }));
}

#[test]
fn phone() {
    check_every_view(&Page::phone());
}

#[test]
fn the_check_finds_a_fault_that_is_put_there() {
    let page = Page::launch_with(Setup::CHROMIUM);
    page.open_viewer("");
    page.execute("document.querySelector('#example').textContent = ''", vec![]);
    assert!(faults(&page).iter().any(|fault| fault.starts_with("button-name")));
}

#[test]
fn a_screen_reader_hears_what_the_graphs_keys_select() {
    let page = Page::with(&[("run.folded", FOLDED), ("tests.info", LCOV)]);
    page.click_text("[data-node]", "apply");
    page.wait_for_text(".details [role=status]", "apply, untested, Self 55 55.0%, Total 55 55.0%");
    page.wait_for_text("[aria-label=Callers]", "eval");
}
