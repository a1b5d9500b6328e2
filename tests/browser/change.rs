//! A diff and baselines.

use crate::harness::{Page, file_url};
use crate::screen::*;

/// `apply` is added above the last line, and line 2 no longer runs.
const BEFORE: &str = "SF:/ci/main/src/eval.c\nFN:1,eval\nFNDA:7,eval\nDA:1,7\nDA:2,7\nend_of_record\n";
const AFTER: &str = "SF:/app/src/eval.c\nFN:1,eval\nFN:5,apply\nFNDA:7,eval\nFNDA:0,apply\nDA:1,7\nDA:2,0\nDA:5,0\nDA:6,0\nend_of_record\n";
const DIFF: &str = "--- a/src/eval.c\n+++ b/src/eval.c\n@@ -4,0 +5,2 @@\n+int apply() {\n+}\n";

fn assert_shows_the_change(page: &Page) {
    page.wait_for_text(".totals", "Patch coverage");
    page.click_text("[role=tab]", "Hot and untested");
    page.wait_for_first_row("apply");
    page.wait_for_first_row("new");
    page.click_text("[role=tab]", "Change");
    page.wait_for_first_row("+");
    page.click_text("[role=tab]", "Coverage");
    page.wait_for_text(".table", "Already untested");
    assert!(page.words(ROW)[0].ends_with("eval.c 2 1 0 0"), "{:?}", page.words(ROW));
    page.click_text(ROW, "eval.c");
    page.wait_for_text("#line-2", "lost");
    page.wait_for_text("#line-5", "+ untested");
    page.click("#line-2");
    page.wait_for_text(".line-facts", "the tests ran it in the baseline");
}

#[test]
fn baselines_chosen_by_their_chips_and_a_diff_survive_a_bundle() {
    let page = Page::with(&[("before.info", BEFORE), ("before.folded", "main;parse;lex 30\nmain;eval 5\n")]);
    page.give(&[("after.info", AFTER), ("after.folded", FOLDED)]);
    page.wait_for("[aria-label='Use before.folded as the baseline']");
    page.click("[aria-label='Use before.folded as the baseline']");
    page.wait_for_text(".totals", "Since the baseline");
    page.click("[aria-label='Use before.info as the baseline']");
    page.wait_for_text(".notices", "taken as unchanged");
    page.give(&[("change.diff", DIFF)]);
    assert_shows_the_change(&page);
    let totals = page.words(".totals");

    page.open(&file_url(&page.save_bundle("change")));
    page.wait_for_state("ready");
    assert_shows_the_change(&page);
    assert_eq!(page.words(".totals"), totals);
    assert!(page.texts(".notices").is_empty());
}
