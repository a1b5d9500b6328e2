//! Files arrive, and nothing that is loaded gets lost.

use crate::harness::Page;
use crate::screen::*;

#[test]
fn drops_add_up_and_the_same_file_counts_once() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    assert_eq!(page.words(ROW)[0], "apply 55 55.0% 55 55.0%");
    page.give(&[("tests.info", LCOV), ("other.folded", "main;lex 100\n")]);
    page.wait_for_text(".totals", "60.0%");
    page.show_functions();
    page.wait_for_first_row("130");
    assert!(page.words(".totals")[0].contains("Total samples 200"));
    page.give(&[("run.folded", FOLDED)]);
    page.wait_for_text(".message", "already loaded");
    page.click("[aria-label='Remove other.folded']");
    page.wait_for_first_row("apply");
    assert_eq!(page.words(ROW)[0], "apply untested eval.c:5 55 55.0% 55 55.0% 0 0/2");
}

#[test]
fn pasted_and_chosen_reports_load() {
    let page = Page::viewer();
    let report = std::fs::read_to_string(crate::harness::project("tests/data/racket/trees.txt")).unwrap();
    page.paste(&report.split_whitespace().collect::<Vec<_>>().join(" "));
    page.wait_for_text(".chip", "Racket");
    page.wait_for("[data-node]");
    page.choose_files(&[crate::harness::project("tests/data/genhtml/words.cpp.func.html")]);
    page.wait_for_text(".totals", "Date");
}

#[test]
fn a_bad_file_is_named_and_the_rest_stays() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    page.give(&[("broken.json", &include_str!("../data/racket-json/trees.json")[..900])]);
    page.wait_for_state("error");
    let message = page.text("[role=alert]");
    assert!(["broken.json", "line 1", "cut short"].iter().all(|part| message.contains(part)), "{message}");
    assert_eq!(page.texts("[data-node]").len(), 5);
}

#[test]
fn cancel_stops_a_large_file_and_keeps_the_others() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    // Four gigabytes made of one repeated piece: long to read, but quick to make.
    page.eval::<bool>(
        "(() => { const piece = new Blob(['endless;stack 1\\n'.repeat(1 << 18)]), dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(Array(1000).fill(piece), 'huge.folded'));
          return document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true })); })()",
    );
    page.wait_for_text(".progress", "huge.folded");
    page.click("#cancel");
    page.wait_for_state("ready");
    page.click_text(ROW, "parse");
    page.wait_for_text(".details", "75.0%");
    assert_eq!(page.texts(".chip").len(), 1);
}

#[test]
fn a_refused_file_can_be_read_as_a_chosen_format() {
    let page = Page::viewer();
    page.give(&[("bare.info", "SF:a.c\n")]);
    page.wait_for_state("error");
    page.click_text(".message option", "Callgrind");
    page.wait_for_text("[role=alert]", "Callgrind");
}

#[test]
fn a_panic_in_the_worker_costs_only_the_file_that_was_loading() {
    let page = Page::with(&[("run.folded", FOLDED)]);
    // The worker panics on a message that it cannot decode.
    page.eval::<bool>(
        "(() => { const post = Worker.prototype.postMessage;
          Worker.prototype.postMessage = function (message) {
            post.call(this, message.Load?.name === 'fatal.info' ? { Load: 7 } : message); };
          return true; })()",
    );
    page.give(&[("fatal.info", LCOV)]);
    page.wait_for_text("[role=alert]", "fatal.info was not loaded");
    page.click_text(ROW, "parse");
    page.wait_for_text(".details", "75.0%");
    page.take_errors();
}
