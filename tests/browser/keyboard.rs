//! Work without a pointer.

use crate::harness::{Key, Page};
use crate::screen::*;

/// More stops than any view has.
const MAX_STOPS: usize = 80;

impl Page {
    fn press(&self, key: Key) {
        self.keys(&key);
    }

    /// Presses Tab until a match has the focus, and checks that each stop on the way shows it.
    #[track_caller]
    fn tab_to(&self, selector: &str) {
        // A field or a picker may leave the outline to its frame.
        let is_visible = "[document.activeElement, document.activeElement.parentElement].some((node) => node === document.body \
                          || getComputedStyle(node).outlineStyle !== 'none' && getComputedStyle(node).opacity !== '0')";
        // Past the last control, a headless browser has nowhere to go.
        self.execute("document.querySelector('.chip select, #example').focus()", vec![]);
        for _ in 0..MAX_STOPS {
            if self.eval(&format!("document.activeElement.matches({selector:?})")) {
                return;
            }
            self.press(Key::Tab);
            assert!(self.eval::<bool>(is_visible), "{}", self.eval::<String>("document.activeElement.outerHTML"));
        }
        panic!("Tab does not reach `{selector}`");
    }
}

#[test]
fn keys_lead_from_the_landing_page_to_a_saved_finding() {
    let page = Page::viewer();
    page.tab_to("#example");
    page.press(Key::Enter);
    page.wait_for_first_row("compileUncached");
    page.tab_to(".table");
    page.press(Key::Down);
    page.wait_for_text(".details", "Tree compileUncached");
    page.keys("n");
    page.wait_for("#line-6.selected");

    page.tab_to(".stage");
    page.press(Key::Up);
    page.wait_for_text(".details h2", "Cache::compile");
    page.tab_to("#filter-function summary");
    page.press(Key::Enter);
    page.press(Key::Tab);
    page.press(Key::Enter);
    page.wait_for_text(".steps", "Focus");
    page.wait_until("document.activeElement.matches('#filter-function summary')");
    page.tab_to(".splitter.vertical");
    page.press(Key::Left);
    page.wait_until("location.hash.includes('across=48')");

    page.tab_to("#share");
    page.press(Key::Enter);
    page.wait_for("#save:enabled");
    (0..MAX_STOPS)
        .take_while(|_| !page.eval::<bool>("document.activeElement.id === 'save'"))
        .for_each(|_| page.press(Key::Tab));
    page.press(Key::Enter);
    page.download("report.html");
}

#[test]
fn arrows_move_through_tabs_and_the_treemap_and_pan_a_flame_graph() {
    let page = Page::with(&[("run.folded", FOLDED), ("tests.info", LCOV)]);
    page.tab_to("[aria-label=Table] [role=tab]");
    page.press(Key::Left);
    page.wait_for_first_row("eval.c");
    page.tab_to("[aria-label=Variant] [role=tab]");
    page.press(Key::Left);
    page.wait_for(".treemap .tile");
    page.tab_to(".treemap");
    [Key::Right, Key::Right].into_iter().for_each(|key| page.press(key));
    page.wait_for_text(".tile.cursor", "lex.c");
    page.press(Key::Enter);
    page.wait_for_text(".details h2", "lex.c");

    page.keys("v");
    page.wait_for("canvas[data-bars='7']");
    page.tab_to(".bars");
    page.keys("+");
    page.wait_until("location.hash.includes('zoom=0.2')");
    page.chord(&[Key::Shift.into(), Key::Right.into()]);
    page.wait_until("location.hash.includes('zoom=0.32')");
}
