//! One model for the coverage reports of every producer.

use std::collections::BinaryHeap;
use std::ops::{Add, AddAssign, Index};

use rustc_hash::FxHashMap;

use super::{FileId, Merge, Order, Ratio, RowId, StrId, Strings, Tally};

/// What is known of one symbol in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FunctionHits {
    /// The first line, from 1; 0 if unknown.
    pub line: u32,
    /// The last line; 0 if unknown.
    pub end_line: u32,
    pub hits: u64,
}

impl Merge for FunctionHits {
    fn merge(&mut self, other: Self) {
        self.line = [self.line, other.line].into_iter().filter(|&line| line > 0).min().unwrap_or(0);
        self.end_line = self.end_line.max(other.end_line);
        self.hits.merge(other.hits);
    }
}

/// One outcome of a decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    pub line: u32,
    pub block: u32,
    /// The outcome's number; 0 if it has a `label` instead.
    pub arm: u32,
    pub label: StrId,
}

/// The block of outcomes that a report only counts. It keeps them apart from those that another report identifies:
/// if they shared keys, one outcome could pass for two.
pub const FIRST_COUNTED_BLOCK: u32 = 1_000_000;
/// Starts the label of one of V8's ranges, which are known by their place.
pub const RANGE_LABEL: &str = "up to ";

/// How a report tells branches apart. Those of different schemes cannot be matched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    Counted,
    Ranges,
    Identified,
}

impl Branch {
    pub fn scheme(self, strings: &Strings) -> Scheme {
        match &strings[self.label] {
            "" if self.block >= FIRST_COUNTED_BLOCK => Scheme::Counted,
            label if label.starts_with(RANGE_LABEL) => Scheme::Ranges,
            _ => Scheme::Identified,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taken {
    pub count: u64,
    /// False for LCOV's `-`: the decision itself never ran.
    pub evaluated: bool,
    /// The edge that an exception takes.
    pub exception: bool,
}

impl Taken {
    pub fn times(count: u64) -> Self {
        Self { count, evaluated: true, exception: false }
    }
}

impl Merge for Taken {
    fn merge(&mut self, other: Self) {
        self.count.merge(other.count);
        self.evaluated |= other.evaluated;
        self.exception |= other.exception;
    }
}

/// One sense of one MC/DC condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub line: u32,
    /// The number of conditions in the decision.
    pub group_size: u32,
    /// It runs on through the line's decisions of that size.
    pub index: u32,
    pub sense: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConditionHits {
    pub hits: u64,
    pub expression: StrId,
}

impl Merge for ConditionHits {
    fn merge(&mut self, other: Self) {
        self.hits.merge(other.hits);
        if self.expression.is_empty() {
            self.expression = other.expression;
        }
    }
}

/// The MD5 digest of a source line without its line break. Merged reports of different versions give a line several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum {
    pub line: u32,
    pub md5: [u8; 16],
}

impl Merge for () {
    fn merge(&mut self, (): Self) {}
}

/// Statements that run together, as Go records them. Neighbouring blocks share lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    pub end_line: u32,
    /// Just past the block.
    pub end_column: u32,
    pub statements: u32,
}

impl Block {
    /// A block that ends before the first column of a line does not touch that line.
    pub fn last_line(self) -> u32 {
        self.end_line.saturating_sub((self.end_column == 1).into()).max(self.line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockHits {
    pub count: u64,
    /// Whether a run that does not count (Go's `set` mode) reached the block.
    pub is_set: bool,
}

impl BlockHits {
    pub fn hits(self) -> u64 {
        self.count.max(self.is_set.into())
    }
}

impl Merge for BlockHits {
    fn merge(&mut self, other: Self) {
        self.count.merge(other.count);
        self.is_set |= other.is_set;
    }
}

/// The ratios of a file, a folder or a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub lines: Ratio,
    pub functions: Ratio,
    pub branches: Ratio,
    pub conditions: Ratio,
    pub statements: Ratio,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.functions += other.functions;
        self.branches += other.branches;
        self.conditions += other.conditions;
        self.statements += other.statements;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileCoverage {
    /// Empty for a genhtml page that was copied without its header.
    pub path: StrId,
    /// Hits by line number.
    pub lines: Tally<u32>,
    /// By symbol, as lcov counts functions.
    pub functions: Tally<StrId, FunctionHits>,
    pub branches: Tally<Branch, Taken>,
    pub conditions: Tally<Condition, ConditionHits>,
    /// Hits by test name and line, for the lines that a named test reached.
    pub tests: Tally<(StrId, u32)>,
    pub checksums: Tally<Checksum, ()>,
    /// Each of `lines` includes the hits of the busiest block on it. A section with blocks is always settled.
    pub blocks: Tally<Block, BlockHits>,
    /// The totals in a genhtml page's header. Each counts only while the file has no rows of its kind.
    pub stated: Totals,
}

impl FileCoverage {
    pub fn totals(&self) -> Totals {
        let or_stated = |rows: Ratio, stated: Ratio| rows.recorded().unwrap_or(stated);
        let statements = self.blocks.iter().map(|(block, hits)| {
            let found = u64::from(block.statements);
            Ratio { hit: if hits.hits() > 0 { found } else { 0 }, found }
        });
        Totals {
            lines: or_stated(Ratio::count(self.lines.values.iter().map(|&hits| hits > 0)), self.stated.lines),
            functions: or_stated(Ratio::count(self.functions.values.iter().map(|f| f.hits > 0)), self.stated.functions),
            branches: or_stated(Ratio::count(self.branches.values.iter().map(|b| b.count > 0)), self.stated.branches),
            conditions: or_stated(
                Ratio::count(self.conditions.values.iter().map(|c| c.hits > 0)),
                self.stated.conditions,
            ),
            statements: statements.fold(Ratio::default(), Ratio::add),
        }
    }

    /// Adds the records of another section of this file. `text` maps the other's string ids to ours.
    pub fn append(&mut self, other: &Self, text: impl Fn(StrId) -> StrId) {
        if other.blocks.is_empty() {
            self.lines.extend(other.lines.iter());
        } else {
            self.append_blocks(other);
        }
        self.checksums.extend(other.checksums.iter());
        self.functions.extend(other.functions.iter().map(|(symbol, hits)| (text(symbol), hits)));
        self.branches
            .extend(other.branches.iter().map(|(key, taken)| (Branch { label: text(key.label), ..key }, taken)));
        let condition = |value: ConditionHits| ConditionHits { expression: text(value.expression), ..value };
        self.conditions.extend(other.conditions.iter().map(|(key, value)| (key, condition(value))));
        self.tests.extend(other.tests.iter().map(|((test, line), hits)| ((text(test), line), hits)));
        // Totals without rows cannot be added. The largest is what is certain, in any order of merging.
        let keep_larger = |ours: &mut Ratio, theirs: Ratio| {
            *ours = Ratio { hit: ours.hit.max(theirs.hit), found: ours.found.max(theirs.found) };
        };
        keep_larger(&mut self.stated.lines, other.stated.lines);
        keep_larger(&mut self.stated.functions, other.stated.functions);
        keep_larger(&mut self.stated.branches, other.stated.branches);
        keep_larger(&mut self.stated.conditions, other.stated.conditions);
    }

    /// Shards may each run another block of a line, so what blocks give to lines is worked out anew, not added.
    fn append_blocks(&mut self, other: &Self) {
        let mut their_lines = other.lines.clone();
        apply_blocks(&mut their_lines, &other.blocks, u64::saturating_sub);
        self.lines.settle();
        apply_blocks(&mut self.lines, &self.blocks, u64::saturating_sub);
        self.lines.extend(their_lines.iter());
        self.blocks.extend(other.blocks.iter());
        self.count_blocks();
    }

    /// Adds the blocks' hits to those of `lines`, which must not include them yet.
    pub fn count_blocks(&mut self) {
        self.lines.settle();
        self.blocks.settle();
        apply_blocks(&mut self.lines, &self.blocks, u64::saturating_add);
    }

    /// Sorts each table and merges the records that share a key.
    pub fn settle(&mut self) {
        self.lines.settle();
        self.functions.settle();
        self.branches.settle();
        self.conditions.settle();
        self.tests.settle();
        self.checksums.settle();
        self.blocks.settle();
    }

    fn row_count(&self) -> usize {
        self.lines.len() + self.functions.len() + self.branches.len() + self.conditions.len() + self.tests.len()
    }
}

/// Combines the hits of each line with those of the busiest block on it. Both tables are settled.
fn apply_blocks(lines: &mut Tally<u32>, blocks: &Tally<Block, BlockHits>, combine: fn(u64, u64) -> u64) {
    let mut ahead = blocks.iter().peekable();
    let mut open = BinaryHeap::new();
    for (&line, hits) in lines.keys.iter().zip(&mut lines.values) {
        while let Some((block, hits)) = ahead.next_if(|(block, _)| block.line <= line) {
            open.push((hits.hits(), block.last_line()));
        }
        while open.peek().is_some_and(|&(_, last_line)| last_line < line) {
            open.pop();
        }
        *hits = combine(*hits, open.peek().map_or(0, |&(busiest, _)| busiest));
    }
}

/// Every file is settled and holds at least one record. Only files without a path share one.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub strings: Strings,
    pub files: Vec<FileCoverage>,
    /// The names of the tests or of the report, without repeats.
    pub test_names: Vec<StrId>,
    /// When the report was made, as the file words it.
    pub date: StrId,
}

impl Index<FileId> for Coverage {
    type Output = FileCoverage;

    fn index(&self, file: FileId) -> &FileCoverage {
        &self.files[file.index()]
    }
}

/// Merges the sections of each path as they are read, so that memory follows the number of distinct lines.
#[derive(Debug, Default)]
pub struct CoverageBuilder {
    pub strings: Strings,
    pub date: StrId,
    test_names: Vec<StrId>,
    files: Vec<FileCoverage>,
    /// By path: the file's index, and its number of rows when it was last settled.
    by_path: FxHashMap<StrId, (usize, usize)>,
}

impl CoverageBuilder {
    pub fn name_test(&mut self, name: StrId) {
        if !name.is_empty() && self.test_names.last() != Some(&name) {
            self.test_names.push(name);
        }
    }

    /// Adds a section whose records may be unsorted and may repeat. Its ids are those of `self.strings`.
    pub fn add(&mut self, section: &FileCoverage) {
        self.add_mapped(section, |id| id);
    }

    /// Adds a section of another report. `text` maps that report's string ids to those of `self.strings`.
    pub fn add_mapped(&mut self, section: &FileCoverage, text: impl Fn(StrId) -> StrId) {
        let path = text(section.path);
        if path.is_empty() {
            self.by_path.remove(&path);
        }
        let (at, settled_rows) = self.by_path.entry(path).or_insert_with(|| {
            self.files.push(FileCoverage { path, ..FileCoverage::default() });
            (self.files.len() - 1, 0)
        });
        let file = &mut self.files[*at];
        file.append(section, text);
        // Settling at each doubling keeps the work n log n, however many sections a header file has.
        if file.row_count() >= 2 * *settled_rows {
            file.settle();
            *settled_rows = file.row_count();
        }
    }

    pub fn finish(self) -> Coverage {
        let Self { strings, date, mut test_names, mut files, .. } = self;
        files.iter_mut().for_each(FileCoverage::settle);
        files.retain(|file| file.row_count() > 0 || file.stated != Totals::default());
        test_names.order_by_key(|&name| &strings[name]);
        test_names.dedup();
        Coverage { strings, files, test_names, date }
    }
}
