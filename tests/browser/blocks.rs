//! Inside a function: blocks, loops and their frequencies.

use crate::harness::{Page, file_url};
use crate::screen::*;

const IR: &str = r#"
define void @leaf() {
  ret void
}
define void @spin(i1 %c) {
entry:
  br label %head
head:
  call void @leaf()
  br label %latch
latch:
  br i1 %c, label %head, label %done, !prof !0
done:
  ret void
}
!0 = !{!"branch_weights", i32 9, i32 1}
"#;

#[test]
fn ir_and_coverage_give_a_call_graph_and_blocks_with_counts() {
    let page = Page::with(&[("a.ll", IR), ("a.info", "SF:a.c\nFN:1,spin\nFNDA:7,spin\nDA:1,7\nend_of_record\n")]);
    assert!(page.text(".totals").contains("Estimated from IR"));
    page.wait_for_text(".edge-label", "70×");
    page.click_text(ROW, "spin");
    page.click("#open-blocks");
    page.wait_for_text(".flow-title", "7 calls, by the coverage");
    page.wait_for_count("[data-node]", 4);
    assert_eq!(page.words(ROW)[..2], ["head 10 70 2", "latch measured 10 70 1"]);
    page.click_text(".stub", "10 trips");
    page.wait_for_text("[data-node]", "loop of 2 blocks");
    page.click_text(ROW, "latch");
    page.wait_for_text(".code", "br i1 %c");
    page.open(&file_url(&page.save_bundle("blocks")));
    page.wait_for_text(SELECTED_NODE, "latch");
    page.wait_for_text("[aria-label=Successors]", "90.0%");
}

#[test]
fn a_function_of_thousands_of_blocks_opens_folded() {
    let body: String =
        (0..3000).map(|n| format!("b{n}:\n  br i1 %c, label %b{}, label %b{}\n", n + 1, n / 100 * 100)).collect();
    let page = Page::with(&[(
        "big.ll",
        &format!("define void @big(i1 %c) {{\nentry:\n  br label %b0\n{body}b3000:\n  ret void\n}}\n"),
    )]);
    page.click_text(".picture-pane [role=tab]", "Blocks");
    page.wait_for_text(".flow-title", "3,002 blocks, 30 loops");
    page.wait_for_count("[data-node]", 32);
}
