//! The `LCOV_EXCL_*` comments by which a source file takes lines and branches out of its coverage.

use memchr::memmem;

use crate::model::{FileCoverage, Merge, Tally};

const STEM: &str = "LCOV_EXCL_";
/// What follows the stem in the markers of lines, of branches and of exception branches.
const KINDS: [&str; 3] = ["", "BR_", "EXCEPTION_BR_"];

pub struct Markers {
    /// For each line from the first, whether each kind covers it.
    lines: Vec<[bool; 3]>,
    /// A `START` has no `STOP`, and so reaches to the end of the file.
    pub is_unterminated: bool,
}

impl Markers {
    /// `None` for a source without any. As in lcov, a section holds its `START` line but not its `STOP` line.
    pub fn find(source: &str) -> Option<Self> {
        memmem::find(source.as_bytes(), STEM.as_bytes())?;
        let mut is_open = [false; 3];
        let judge = |line: &str| {
            let words: Vec<&str> = line.split(STEM).skip(1).collect();
            std::array::from_fn(|kind| {
                let has =
                    |end| words.iter().filter_map(|word| word.strip_prefix(KINDS[kind])).any(|w| w.starts_with(end));
                is_open[kind] = !has("STOP") && (is_open[kind] || has("START"));
                is_open[kind] || has("LINE")
            })
        };
        let lines = source.lines().map(judge).collect();
        Some(Self { lines, is_unterminated: is_open.contains(&true) })
    }

    /// A function or block goes with its first line, and a condition with the branches of its line.
    pub fn apply(&self, file: &mut FileCoverage) {
        let on = |line: u32| self.lines.get((line as usize).wrapping_sub(1)).copied().unwrap_or_default();
        remove(&mut file.lines, |line, _| on(line)[0]);
        remove(&mut file.tests, |(_, line), _| on(line)[0]);
        remove(&mut file.functions, |_, function| on(function.line)[0]);
        remove(&mut file.blocks, |block, _| on(block.line)[0]);
        remove(&mut file.conditions, |condition, _| on(condition.line)[..2].contains(&true));
        remove(&mut file.branches, |branch, taken| {
            let [line, branches, exceptions] = on(branch.line);
            line || branches || exceptions && taken.exception
        });
    }
}

fn remove<Key: Copy + Ord, Value: Merge>(rows: &mut Tally<Key, Value>, is_marked: impl Fn(Key, Value) -> bool) {
    *rows = rows.iter().filter(|&(key, value)| !is_marked(key, value)).collect();
}
