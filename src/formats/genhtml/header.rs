//! The header of a page, as text with any line breaks or none.

use crate::formats::tools::number::integer;
use crate::model::{Ratio, Totals};

const LABELS: [&str; 7] = ["Test:", "Date:", "Legend:", "Lines:", "Functions:", "Branches:", "MC/DC:"];

#[derive(Default)]
pub struct Header {
    pub path: String,
    pub test: String,
    pub date: String,
    pub totals: Totals,
}

impl Header {
    pub fn parse(text: &str, opens_with_breadcrumb: bool) -> Self {
        // genhtml 2 has a "Test Date", and in a differential report a "Baseline Date" too.
        let words: Vec<&str> = text.split_whitespace().filter(|&word| word != "|").collect();
        let text = words.join(" ").replace("Test Date:", "Date:").replace("Baseline Date:", "Legend:");
        let words: Vec<&str> = text.split(' ').collect();
        let mut header = Self::default();
        for (ordinal, field) in words.chunk_by(|_, next| !LABELS.contains(next)).enumerate() {
            match field {
                ["Test:", value @ ..] => header.test = value.join(" "),
                ["Date:", value @ ..] => header.date = value.join(" "),
                // The legend has this label too.
                ["Lines:", cells @ ..] if header.totals.lines.found == 0 => header.totals.lines = ratio(cells),
                ["Functions:", cells @ ..] => header.totals.functions = ratio(cells),
                ["Branches:", cells @ ..] => header.totals.branches = ratio(cells),
                ["MC/DC:", cells @ ..] => header.totals.conditions = ratio(cells),
                _ if ordinal == 0 && opens_with_breadcrumb => header.path = path(&field.join(" ")),
                _ => {}
            }
        }
        header
    }
}

/// `top level - src/compiler - operator.cc (source / functions)`
fn path(breadcrumb: &str) -> String {
    let Some((trail, _)) = breadcrumb.rsplit_once('(') else { return String::new() };
    let steps: Vec<&str> = trail.trim().split(" - ").skip(1).map(|step| step.trim_end_matches('/')).collect();
    steps.join("/")
}

/// genhtml 1 writes `hit total rate %`, and genhtml 2 `rate % total hit`. A rate of nothing is `-`.
fn ratio(cells: &[&str]) -> Ratio {
    let number = |at: usize| integer::<u64>(cells.get(at)?.as_bytes());
    let (hit, found) = match cells.iter().take(2).position(|cell| cell.ends_with('%') || *cell == "-") {
        Some(rate) => (number(rate + 2), number(rate + 1)),
        None => (number(0), number(1)),
    };
    hit.zip(found).filter(|(hit, found)| hit <= found).map(|(hit, found)| Ratio { hit, found }).unwrap_or_default()
}
