//! The tree of files, functions, tests and annotated source.

use crate::harness::{Page, file_url};
use crate::screen::*;

const REPORT: &str = "TN:fast\nSF:/home/someone/app/src/net/send.cc\nFN:1,_Z3maxIiET_S0_\nFN:1,_Z3maxIdET_S0_\nFN:4,_Z4dropv\n\
    FNDA:3,_Z3maxIiET_S0_\nBRDA:2,0,0,3\nBRDA:2,0,1,0\nDA:1,3\nDA:2,3\nDA:4,0\nDA:5,0\nend_of_record\n\
    SF:/home/someone/app/src/net/recv.cc\nDA:1,1\nend_of_record\n\
    TN:slow\nSF:/home/someone/app/src/net/send.cc\nDA:2,4\nend_of_record\nSF:/home/someone/app/src/main.cc\nDA:1,1\nend_of_record\n";
const SEND: &str = "template <class T> T max(T a) {\n  return a > 0 ? a : 0; // <b>\n}\nvoid drop() {\n}\n";

#[test]
fn folders_open_and_narrow_the_other_tables() {
    let page = Page::with(&[("tests.info", REPORT)]);
    assert_eq!(page.words(ROW)[0], "net/ 60.0% 3/5 2 33.3% 1/3 2 50.0% 1/2 1");
    page.click_text(ROW, "net/");
    page.wait_for_text(".trail", "net");
    page.wait_for_count(ROW, 2);
    page.click_text("[role=tab]", "Tests");
    page.wait_for_first_row("fast");
    assert_eq!(page.words(ROW), ["fast 60.0% 3/5 2 2", "slow 20.0% 1/5 0 1"]);
    page.open(&file_url(&page.save_bundle("narrowed")));
    page.wait_for_text(".trail", "net");
    assert!(!page.eval::<String>("location.hash").contains("someone"));
    page.click_text("[role=tab]", "Files");
    page.click_text("[role=tab]", "Treemap");
    page.wait_for_count(".treemap .tile", 2);
}

#[test]
fn instantiations_share_a_row_and_only_unused_definitions_are_untested() {
    let page = Page::with(&[("tests.info", REPORT)]);
    page.click_text("[role=tab]", "Functions");
    page.wait_for_first_row("1 of 2 variants ran");
    page.click("#row-0 .twisty");
    page.wait_for_text("#row-2", "max<double>");
    page.click("#untested");
    page.wait_for_count(ROW, 1);
    page.wait_for_first_row("drop");
}

#[test]
fn source_arrives_later_and_keys_step_through_the_misses() {
    let page = Page::with(&[("tests.info", REPORT)]);
    page.click_text(ROW, "send.cc");
    page.wait_for_text("#line-2", "7");
    page.wait_for_text(".source .message", "folder");
    page.give(&[("send.cc", SEND)]);
    page.wait_for_text("#line-2", "// <b>");
    page.keys("n");
    page.wait_for_text(".line-facts", "Branch 1: never taken");
    assert!(page.text(".line-facts").contains("fast (3×), slow (4×)"));
    page.keys("n");
    page.wait_for("#line-4.selected.missed");
    page.open(&file_url(&page.save_bundle("line")));
    page.wait_for_text("#line-4.selected", "void drop");
}

#[test]
fn a_link_opens_a_line_of_a_long_file_and_a_short_source_is_suspected() {
    let records: String = (1..=100_000).map(|line| format!("DA:{line},{}\n", line % 7)).collect();
    let page = Page::with(&[
        ("long.info", &format!("SF:long.c\n{records}end_of_record\n")),
        ("long.c", &"step();\n".repeat(99_000)),
    ]);
    page.eval::<String>("location.hash = 'file=long.c&line=70000'");
    page.wait_for_text("#line-70000.selected.missed", "step");
    assert!(page.texts(".line").len() < 150);
    page.wait_for(".source .notices");
}
