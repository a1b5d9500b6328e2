//! Files arrive, and nothing that is loaded gets lost.

use crate::harness::{Page, Server, Setup, dist, file_url};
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

#[test]
fn a_detected_format_can_be_overruled_and_a_wrong_choice_loses_nothing() {
    // The log of a job that printed a profile, and then its coverage.
    let page = Page::with(&[("job.log", &format!("{FOLDED}{LCOV}"))]);
    page.wait_for_text(".chip .format", "LCOV");
    page.click_text(".chip option", "JaCoCo");
    page.wait_for_text("[role=alert]", "as JaCoCo");
    page.wait_for_text(".totals", "60.0%");
    page.click_text(".chip option", "folded");
    page.wait_for_first_row("apply");
    page.wait_for("[data-node]");
    assert!(page.texts(".chip").len() == 1 && !page.text(".totals").contains("60.0%"));
}

#[test]
fn exhausted_memory_costs_only_the_file_that_was_loading() {
    let page = Page::launch_with(Setup { wasm_mebibytes: 64, ..Setup::CHROMIUM });
    page.open_viewer("");
    page.give(&[("run.folded", FOLDED)]);
    page.wait_for_state("ready");
    // 100 MB of names that all differ, so that all must be kept.
    page.eval::<bool>(
        "(() => { const name = new Blob(['x'.repeat(1e5)]), dataTransfer = new DataTransfer();
          const lines = Array.from({ length: 1000 }, (_, at) => ['main;f' + at, name, ' 1\\n']);
          dataTransfer.items.add(new File(['main;a 1\\nmain;b 1\\n', ...lines.flat()], 'huge.folded'));
          return document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true })); })()",
    );
    page.wait_for_text("[role=alert]", "huge.folded was not loaded: the browser ran out of memory");
    page.click_text(ROW, "parse");
    page.wait_for_text(".details", "75.0%");
    page.give(&[("tests.info", LCOV)]);
    page.wait_for_text(".totals", "60.0%");
    page.take_errors();
}

#[test]
fn the_notice_of_a_cut_file_lasts_and_travels_in_a_bundle() {
    let page = Page::with(&[("cut.info", &LCOV[..LCOV.len() - 8])]);
    page.wait_for_text(".notices", "cut.info is incomplete");
    page.open(&file_url(&page.save_bundle("cut")));
    page.wait_for_text(".notices", "cut.info is incomplete");
    assert!(page.texts(".notices button").is_empty());
}

#[test]
fn a_dropped_project_adds_its_sources_and_leaves_the_figures_alone() {
    let page = Page::launch_with(Setup::CHROMIUM);
    let server = Server::start("/", &dist());
    // Chromium lists a folder in one way for a hosted page, and in another for one from disk.
    for url in [server.url(), file_url(&dist().join("hotcov.html"))] {
        page.open(&format!("{url}#file=/app/src/lex.c"));
        page.give(&[("tests.info", LCOV)]);
        page.wait_for_text(".totals", "3/5");
        page.file("app/old.info", "SF:/app/src/lex.c\nDA:9,0\nend_of_record\n");
        page.drag_in(page.file("app/src/lex.c", "int lex(void);\n").ancestors().nth(2).unwrap());
        page.wait_for_text("#line-1", "int lex(void);");
        assert!(page.text(".totals").contains("3/5") && page.text(".notices").contains("app/old.info"));
    }
}
