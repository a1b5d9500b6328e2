//! The stored form of a coverage report.

use prost::Message;
use prost::bytes::Bytes;

use super::{Damaged, column, deltas, require, require_ids, require_lengths, strings, undo_deltas};
use crate::model::*;

const EVALUATED: u32 = 1;
const EXCEPTION: u32 = 2;

#[derive(Message)]
pub struct Stored {
    #[prost(message, optional, tag = "1")]
    strings: Option<strings::Stored>,
    /// Each an encoded [`StoredFile`], so that only one file at a time exists in both forms.
    #[prost(bytes = "bytes", repeated, tag = "2")]
    files: Vec<Bytes>,
    #[prost(uint32, repeated, tag = "3")]
    test_names: Vec<u32>,
    #[prost(uint32, tag = "4")]
    date: u32,
}

/// Signed columns hold differences between neighbouring rows.
#[derive(Message)]
struct StoredFile {
    #[prost(uint32, tag = "1")]
    path: u32,
    #[prost(sint32, repeated, tag = "2")]
    lines: Vec<i32>,
    #[prost(uint64, repeated, tag = "3")]
    line_hits: Vec<u64>,
    #[prost(sint32, repeated, tag = "4")]
    function_symbols: Vec<i32>,
    #[prost(sint32, repeated, tag = "5")]
    function_lines: Vec<i32>,
    #[prost(sint32, repeated, tag = "6")]
    function_end_lines: Vec<i32>,
    #[prost(uint64, repeated, tag = "7")]
    function_hits: Vec<u64>,
    #[prost(sint32, repeated, tag = "8")]
    branch_lines: Vec<i32>,
    #[prost(uint32, repeated, tag = "9")]
    branch_blocks: Vec<u32>,
    #[prost(uint32, repeated, tag = "10")]
    branch_arms: Vec<u32>,
    #[prost(uint32, repeated, tag = "11")]
    branch_labels: Vec<u32>,
    #[prost(uint64, repeated, tag = "12")]
    branch_counts: Vec<u64>,
    #[prost(uint32, repeated, tag = "13")]
    branch_flags: Vec<u32>,
    #[prost(message, repeated, tag = "14")]
    conditions: Vec<StoredCondition>,
    #[prost(uint32, repeated, tag = "15")]
    test_names: Vec<u32>,
    #[prost(sint32, repeated, tag = "16")]
    test_lines: Vec<i32>,
    #[prost(uint64, repeated, tag = "17")]
    test_hits: Vec<u64>,
    /// Empty, or hit and found for lines, functions, branches and conditions.
    #[prost(uint64, repeated, tag = "18")]
    stated: Vec<u64>,
    #[prost(sint32, repeated, tag = "19")]
    checksum_lines: Vec<i32>,
    /// Sixteen bytes for each.
    #[prost(bytes = "vec", tag = "20")]
    checksums: Vec<u8>,
    #[prost(sint32, repeated, tag = "21")]
    block_lines: Vec<i32>,
    /// Five for each: column, further lines, end column, statements, and 1 if it is set.
    #[prost(uint32, repeated, tag = "22")]
    block_details: Vec<u32>,
    #[prost(uint64, repeated, tag = "23")]
    block_counts: Vec<u64>,
}

#[derive(Message)]
struct StoredCondition {
    #[prost(uint32, tag = "1")]
    line: u32,
    #[prost(uint32, tag = "2")]
    group_size: u32,
    #[prost(uint32, tag = "3")]
    index: u32,
    #[prost(bool, tag = "4")]
    sense: bool,
    #[prost(uint64, tag = "5")]
    hits: u64,
    #[prost(uint32, tag = "6")]
    expression: u32,
}

pub fn store(coverage: &Coverage) -> Stored {
    Stored {
        strings: strings::store(&coverage.strings),
        files: column(&coverage.files, |file| store_file(file).encode_to_vec().into()),
        test_names: column(&coverage.test_names, |name| name.0),
        date: coverage.date.0,
    }
}

fn store_file(file: &FileCoverage) -> StoredFile {
    let FileCoverage { path, lines, functions, branches, conditions, tests, checksums, blocks, stated } = file;
    let details = |(block, hits): (Block, BlockHits)| {
        [block.column, block.end_line.wrapping_sub(block.line), block.end_column, block.statements, hits.is_set.into()]
    };
    let flags = |taken: &Taken| u32::from(taken.evaluated) * EVALUATED + u32::from(taken.exception) * EXCEPTION;
    let condition = |(Condition { line, group_size, index, sense }, value): (Condition, ConditionHits)| {
        StoredCondition { line, group_size, index, sense, hits: value.hits, expression: value.expression.0 }
    };
    let ratios = [stated.lines, stated.functions, stated.branches, stated.conditions];
    StoredFile {
        path: path.0,
        lines: deltas(lines.keys.iter().copied()),
        line_hits: lines.values.clone(),
        function_symbols: deltas(functions.keys.iter().map(|symbol| symbol.0)),
        function_lines: deltas(functions.values.iter().map(|function| function.line)),
        function_end_lines: deltas(functions.values.iter().map(|function| function.end_line)),
        function_hits: column(&functions.values, |function| function.hits),
        branch_lines: deltas(branches.keys.iter().map(|branch| branch.line)),
        branch_blocks: column(&branches.keys, |branch| branch.block),
        branch_arms: column(&branches.keys, |branch| branch.arm),
        branch_labels: column(&branches.keys, |branch| branch.label.0),
        branch_counts: column(&branches.values, |taken| taken.count),
        branch_flags: column(&branches.values, flags),
        conditions: conditions.iter().map(condition).collect(),
        test_names: column(&tests.keys, |key| key.0.0),
        test_lines: deltas(tests.keys.iter().map(|key| key.1)),
        test_hits: tests.values.clone(),
        checksum_lines: deltas(checksums.keys.iter().map(|checksum| checksum.line)),
        checksums: checksums.keys.iter().flat_map(|checksum| checksum.md5).collect(),
        block_lines: deltas(blocks.keys.iter().map(|block| block.line)),
        block_details: blocks.iter().flat_map(details).collect(),
        block_counts: column(&blocks.values, |hits| hits.count),
        stated: ratios
            .iter()
            .filter(|_| *stated != Totals::default())
            .flat_map(|ratio| [ratio.hit, ratio.found])
            .collect(),
    }
}

pub fn load(stored: Stored) -> Result<Coverage, Damaged> {
    let strings = strings::load(stored.strings)?;
    require_ids(&stored.test_names, strings.count(), "test names")?;
    require_ids(&[stored.date], strings.count(), "the date")?;
    // Decoding grows each column step by step, so one set of columns serves all files.
    let mut columns = StoredFile::default();
    let files = stored.files.iter().map(|bytes| {
        columns.clear();
        columns.merge(&bytes[..])?;
        load_file(&columns, strings.count())
    });
    Ok(Coverage {
        files: files.collect::<Result<_, _>>()?,
        strings,
        test_names: column(&stored.test_names, |&name| StrId(name)),
        date: StrId(stored.date),
    })
}

fn load_file(stored: &StoredFile, texts: usize) -> Result<FileCoverage, Damaged> {
    let [lines, symbols, starts, ends, branch_lines, test_lines] = [
        &stored.lines,
        &stored.function_symbols,
        &stored.function_lines,
        &stored.function_end_lines,
        &stored.branch_lines,
        &stored.test_lines,
    ]
    .map(|column| undo_deltas(column));
    let (blocks, arms, labels) = (&stored.branch_blocks, &stored.branch_arms, &stored.branch_labels);
    let (counts, flags) = (&stored.branch_counts, &stored.branch_flags);
    require_lengths(lines.len(), &[stored.line_hits.len()], "lines")?;
    require_lengths(symbols.len(), &[starts.len(), ends.len(), stored.function_hits.len()], "functions")?;
    require_lengths(
        branch_lines.len(),
        &[blocks.len(), arms.len(), labels.len(), counts.len(), flags.len()],
        "branches",
    )?;
    require_lengths(test_lines.len(), &[stored.test_names.len(), stored.test_hits.len()], "tests")?;
    let expressions = column(&stored.conditions, |condition| condition.expression);
    for ids in [&[stored.path][..], &symbols, labels, &stored.test_names, &expressions] {
        require_ids(ids, texts, "a name in a file's coverage")?;
    }
    require(matches!(stored.stated.len(), 0 | 8), "stated totals")?;

    let ratio = |at: usize| {
        stored.stated.chunks(2).nth(at).map(|pair| Ratio { hit: pair[0], found: pair[1] }).unwrap_or_default()
    };
    let function = |at: usize| FunctionHits { line: starts[at], end_line: ends[at], hits: stored.function_hits[at] };
    let branch = |at: usize| {
        let key = Branch { line: branch_lines[at], block: blocks[at], arm: arms[at], label: StrId(labels[at]) };
        (key, Taken { count: counts[at], evaluated: flags[at] & EVALUATED != 0, exception: flags[at] & EXCEPTION != 0 })
    };
    let condition = |&StoredCondition { line, group_size, index, sense, hits, expression }: &StoredCondition| {
        (Condition { line, group_size, index, sense }, ConditionHits { hits, expression: StrId(expression) })
    };
    let mut file = FileCoverage {
        path: StrId(stored.path),
        functions: (0..symbols.len()).map(|at| (StrId(symbols[at]), function(at))).collect(),
        branches: (0..branch_lines.len()).map(branch).collect(),
        conditions: stored.conditions.iter().map(condition).collect(),
        tests: Tally {
            keys: stored.test_names.iter().copied().map(StrId).zip(test_lines).collect(),
            values: stored.test_hits.clone(),
        },
        stated: Totals {
            lines: ratio(0),
            functions: ratio(1),
            branches: ratio(2),
            conditions: ratio(3),
            ..Totals::default()
        },
        checksums: load_checksums(stored)?,
        blocks: load_blocks(stored)?,
        lines: Tally { keys: lines, values: stored.line_hits.clone() },
    };
    file.settle();
    Ok(file)
}

fn load_checksums(stored: &StoredFile) -> Result<Tally<Checksum, ()>, Damaged> {
    let (lines, (digests, _)) = (undo_deltas(&stored.checksum_lines), stored.checksums.as_chunks());
    require_lengths(lines.len(), &[digests.len()], "checksums")?;
    Ok(lines.into_iter().zip(digests).map(|(line, &md5)| (Checksum { line, md5 }, ())).collect())
}

fn load_blocks(stored: &StoredFile) -> Result<Tally<Block, BlockHits>, Damaged> {
    let (lines, (details, _)) = (undo_deltas(&stored.block_lines), stored.block_details.as_chunks());
    require_lengths(lines.len(), &[details.len(), stored.block_counts.len()], "blocks")?;
    let block = |at: usize| {
        let (line, [column, further, end_column, statements, set]) = (lines[at], details[at]);
        let block = Block { line, column, end_line: line.saturating_add(further), end_column, statements };
        (block, BlockHits { count: stored.block_counts[at], is_set: set != 0 })
    };
    Ok((0..lines.len()).map(block).collect())
}
