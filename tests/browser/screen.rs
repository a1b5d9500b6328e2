//! What the tests of hotcov's screen have in common.

use crate::harness::{Page, project};

pub const ROW: &str = ".table .body [role=row]";
pub const SELECTED_ROW: &str = ".table [aria-selected=true]";
pub const SELECTED_NODE: &str = "[data-node][data-mark=selected]";

pub const FOLDED: &str = "main;parse;lex 30\nmain;parse 10\nmain;eval;eval;apply 55\nmain 5\n";
pub const LCOV: &str = "TN:unit\nSF:/app/src/eval.c\nFN:1,eval\nFN:5,apply\nFNDA:7,eval\nFNDA:0,apply\nDA:1,7\nDA:2,7\nDA:5,0\n\
                        DA:6,0\nend_of_record\nSF:/app/src/lex.c\nFN:1,lex\nFNDA:3,lex\nDA:1,3\nend_of_record\n";

impl Page {
    /// The viewer with these files, each a name and its text, dropped on it.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let page = Self::viewer();
        page.give(files);
        page.wait_for_state("ready");
        page
    }

    pub fn with_data(paths: &[&str]) -> Self {
        let page = Self::viewer();
        page.drop_files(&paths.iter().map(|path| project(&format!("tests/data/{path}"))).collect::<Vec<_>>());
        page.wait_for_state("ready");
        page
    }

    pub fn with_example() -> Self {
        let page = Self::viewer();
        page.click("#example");
        page.wait_for_state("ready");
        page
    }

    pub fn give(&self, files: &[(&str, &str)]) {
        self.drop_files(&files.iter().map(|(name, text)| self.file(name, text)).collect::<Vec<_>>());
    }

    /// The text of each match, with single spaces between its pieces.
    pub fn words(&self, selector: &str) -> Vec<String> {
        self.texts(selector).iter().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    /// With a profile and coverage, the first table is another one.
    pub fn show_functions(&self) {
        self.click_text("[role=tab]", "Functions");
        self.wait_for_text("[role=columnheader]", "Self");
    }

    pub fn wait_for_first_row(&self, text: &str) {
        self.wait_for_text("#row-0", text);
    }

    pub fn wait_for_count(&self, selector: &str, count: usize) {
        self.wait_until(&format!("document.querySelectorAll({selector:?}).length === {count}"));
    }

    /// Waits until no answer is on its way.
    pub fn settle(&self) {
        self.wait_for("body:not([data-state=loading]):not([data-waiting])");
    }

    pub fn search(&self, text: &str) {
        self.click(".search input");
        self.keys(text);
    }
}
