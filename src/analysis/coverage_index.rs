//! A coverage report with its totals and with the lines of each function.

use std::cell::OnceCell;
use std::ops::{Index, Range};
use std::sync::Arc;

use super::file_tree::FileTree;
use super::name_index::NameIndex;
use crate::model::{Coverage, CoveredId, FileCoverage, FileId, Order, Ratio, RowId, StrId, Totals};

/// Some consecutive lines of a file. A `first` of 0 means that they are unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub first: u32,
    pub last: u32,
}

impl Span {
    pub fn contains(self, line: u32) -> bool {
        self.first > 0 && (self.first..=self.last).contains(&line)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CoveredFunction {
    pub symbol: StrId,
    /// Where the report gives no last line, the function ends before the next one.
    pub span: Span,
    pub hits: u64,
}

#[derive(Debug)]
pub struct CoverageIndex {
    pub report: Arc<Coverage>,
    /// By file.
    pub totals: Vec<Totals>,
    pub overall: Totals,
    /// File by file, and by first line within a file.
    functions: Vec<CoveredFunction>,
    /// By file, where its functions start; one more entry ends the last file's.
    starts: Vec<usize>,
    names: NameIndex,
    tree: OnceCell<FileTree>,
}

impl CoverageIndex {
    pub fn new(report: Arc<Coverage>) -> Self {
        let totals: Vec<Totals> = report.files.iter().map(FileCoverage::totals).collect();
        let mut overall = Totals::default();
        totals.iter().for_each(|&file| overall += file);
        let (mut functions, mut starts) = (Vec::new(), vec![0]);
        for (at, file) in report.files.iter().enumerate() {
            let start = functions.len();
            functions.extend(file.functions.iter().map(|(symbol, known)| {
                let span = Span { file: FileId::from_index(at), first: known.line, last: known.end_line };
                CoveredFunction { symbol, span, hits: known.hits }
            }));
            close_spans(&mut functions[start..], file.lines.keys.last().copied().unwrap_or(0));
            starts.push(functions.len());
        }
        Self {
            names: NameIndex::new(&report.strings),
            report,
            totals,
            overall,
            functions,
            starts,
            tree: OnceCell::new(),
        }
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.report.files.len()).map(FileId::from_index)
    }

    pub fn tree(&self) -> &FileTree {
        self.tree.get_or_init(|| FileTree::new(self))
    }

    /// By file.
    pub fn paths(&self) -> Vec<&str> {
        self.files().map(|file| self.path(file)).collect()
    }

    /// A genhtml page has totals, but no lines.
    pub fn has_lines(&self) -> bool {
        self.report.files.iter().any(|file| !file.lines.is_empty())
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.report.strings[self.report[file].path]
    }

    pub fn functions(&self) -> impl ExactSizeIterator<Item = CoveredId> + use<> {
        (0..self.functions.len()).map(CoveredId::from_index)
    }

    pub fn functions_of(&self, file: FileId) -> impl ExactSizeIterator<Item = CoveredId> + Clone + use<> {
        let range: Range<usize> = self.starts[file.index()]..self.starts[file.index() + 1];
        range.map(CoveredId::from_index)
    }

    pub fn symbol(&self, function: CoveredId) -> &str {
        &self.report.strings[self[function].symbol]
    }

    pub fn name(&self, function: CoveredId) -> &str {
        self.names.name(&self.report.strings, self[function].symbol)
    }

    pub fn key(&self, function: CoveredId) -> u64 {
        self.names.key(&self.report.strings, self[function].symbol)
    }

    /// How many of the span's recorded lines were hit.
    pub fn lines(&self, span: Span) -> Ratio {
        let lines = &self.report[span.file].lines;
        let rows = if span.first == 0 { 0..0 } else { lines.rows_on(span.first, span.last, |&line| line) };
        Ratio::count(lines.values[rows].iter().map(|&hits| hits > 0))
    }

    /// How often a function that the report does not name was entered: the hits of the first line of its body. The
    /// line of definition counts only if it stands alone, since a script runs it even if nothing calls the function.
    /// In Go it is the hits of the first block, which starts at the function's brace.
    pub fn entries(&self, span: Span) -> Option<u64> {
        let blocks = &self.report[span.file].blocks;
        if !blocks.is_empty() {
            // A block that starts too far left to follow the keyword is the statement around a function literal.
            let is_inside = |&row: &usize| {
                let block = blocks.keys[row];
                block.line > span.first || block.column as usize > "func()".len()
            };
            let first = blocks.rows_on(span.first, span.last, |block| block.line).find(is_inside);
            return first.map(|row| blocks.values[row].hits());
        }
        let lines = &self.report[span.file].lines;
        let rows = lines.rows_on(span.first, span.last, |&line| line);
        let first_of_body = rows.clone().find(|&row| lines.keys[row] > span.first);
        first_of_body.or(rows.min()).map(|row| lines.values[row])
    }
}

impl Index<CoveredId> for CoverageIndex {
    type Output = CoveredFunction;

    fn index(&self, function: CoveredId) -> &CoveredFunction {
        &self.functions[function.index()]
    }
}

fn close_spans(functions: &mut [CoveredFunction], last_line: u32) {
    functions.order_by_key(|function| function.span.first);
    let mut boundary = last_line;
    for same_line in functions.chunk_by_mut(|a, b| a.span.first == b.span.first).rev() {
        let first = same_line[0].span.first;
        for function in same_line.iter_mut().filter(|function| function.span.last < first) {
            function.span.last = boundary.max(first);
        }
        boundary = first.saturating_sub(1);
    }
}
