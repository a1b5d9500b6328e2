//! The output of `llvm-cov export`:
//! <https://github.com/llvm/llvm-project/blob/main/llvm/tools/llvm-cov/CoverageExporterJson.cpp>.
//!
//! Lines and functions are those of llvm-cov's LCOV export. The instantiations of a branch add up, as they do there
//! in LLVM 22, so binaries with different instantiations merge. The summaries count otherwise, and are ignored.

use std::io::BufRead;

use super::limits::{FREE_LINES, LINES_PER_RANGE};
use super::tools::coverage::{add_decision, add_report};
use super::tools::json::{Json, has_first_key, has_key_set, has_keys};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Branch, CoverageBuilder, FileCoverage, FunctionHits, Order, StrId, Taken};

pub const FORMAT: Format = Format { id: "llvm-json", label: "llvm-cov JSON", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] =
        &[&["data", "files", "expansions"], &["data", "files", "segments"], &["data", "instantiations"]];
    // The first file's branches can fill the head.
    Confidence::certain_if(
        has_key_set(head, MARKS) || (has_keys(head, &["files", "branches"]) && has_first_key(head, "data")),
    )
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut json = Json::new(input);
    let mut reader = Reader { coverage: CoverageBuilder::default(), segments: Vec::new(), lines_left: FREE_LINES };
    loop {
        json.object();
        while let Some(key) = json.next_key() {
            if key == b"data" { json.each(&mut |json| reader.export(json)) } else { json.skip() }
        }
        if !json.has_next_document() {
            break;
        }
    }
    json.finish()?;
    let mut coverage = reader.coverage.finish();
    // The functions of files that were filtered out are still listed.
    coverage.files.retain(|file| !file.lines.is_empty());
    add_report(part, coverage, "Export it without --summary-only, from a program that was built with coverage.")
}

/// From here to the next segment, code ran `count` times.
#[derive(Clone, Copy)]
struct Segment {
    line: u32,
    count: u64,
    counted: bool,
    enters_region: bool,
    gap: bool,
}

struct Decision {
    /// The line and column, then the end or, in a macro, 0 and the position among its branches.
    place: [u32; 4],
    /// How often it was true, and false.
    counts: [u64; 2],
    is_in_macro: bool,
}

struct Reader {
    coverage: CoverageBuilder,
    segments: Vec<Segment>,
    lines_left: u64,
}

impl Reader {
    fn export(&mut self, json: &mut Json<'_>) {
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"files" => json.each(&mut |json| self.file(json)),
                b"functions" => json.each(&mut |json| self.function(json)),
                _ => json.skip(),
            }
        }
    }

    fn file(&mut self, json: &mut Json<'_>) {
        let (mut section, mut decisions, mut records) = (FileCoverage::default(), Vec::new(), Vec::new());
        self.segments.clear();
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"filename" => section.path = self.coverage.strings.intern_bytes(json.name()),
                b"segments" => json.each(&mut |json| self.segments.push(read_segment(json))),
                // Later versions of LLVM list a macro's branches here and in its expansion.
                b"branches" => {
                    json.each(&mut |json| decisions.extend(Some(read_decision(json)).filter(|read| !read.is_in_macro)))
                }
                b"expansions" => json.each(&mut |json| read_expansion(json, &mut decisions)),
                b"mcdc_records" => json.each(&mut |json| records.push(read_record(json))),
                _ => json.skip(),
            }
        }
        if section.path.is_empty() {
            json.fail(ReadError::new("a source file has no name"));
        }
        if self.add_lines(&mut section).is_none() {
            json.fail(ReadError::new("a file's segments are out of order, or span millions of lines"));
        }
        add_branches(&mut section, &decisions);
        add_records(&mut section, records);
        self.coverage.add(&section);
    }

    /// Follows `LineCoverageStats` in LLVM.
    fn add_lines(&mut self, section: &mut FileCoverage) -> Option<()> {
        self.lines_left += LINES_PER_RANGE * self.segments.len() as u64;
        let mut previous: Option<Segment> = None;
        for on_line in self.segments.chunk_by(|one, next| one.line == next.line) {
            let first = on_line[0];
            let carried = previous.filter(|segment| segment.counted);
            if let Some(Segment { line, count, .. }) = carried {
                self.lines_left = self.lines_left.checked_sub(first.line.checked_sub(line)?.into())?;
                section.lines.extend((line + 1..first.line).map(|between| (between, count)));
            }
            let entries = on_line.iter().filter(|segment| segment.counted && segment.enters_region);
            let skipped = first.enters_region && !first.counted;
            if entries.clone().next().is_some() || (carried.is_some() && !skipped) {
                let counts = entries.filter(|segment| !segment.gap).chain(&carried).map(|segment| segment.count);
                section.lines.push(first.line, counts.max().unwrap_or(0));
            }
            previous = on_line.last().copied();
        }
        Some(())
    }

    fn function(&mut self, json: &mut Json<'_>) {
        let strings = &mut self.coverage.strings;
        let (mut name, mut hits, mut files, mut body) = (StrId::EMPTY, 0, Vec::new(), None);
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"name" => name = strings.intern_bytes(json.name()),
                b"count" => hits = json.count(),
                b"filenames" => json.each(&mut |json| files.push(strings.intern_bytes(json.name()))),
                b"regions" => {
                    json.each(&mut |json| if body.is_none() { body = Some(read_row(json)) } else { json.skip() })
                }
                _ => json.skip(),
            }
        }
        let Some([line, _, end_line, _, _, file]) = body else { return };
        let Some(&path) = files.get(file as usize).filter(|path| !path.is_empty() && !name.is_empty()) else { return };
        let mut section = FileCoverage { path, ..FileCoverage::default() };
        section.functions.push(name, FunctionHits { line: line as u32, end_line: end_line as u32, hits });
        self.coverage.add(&section);
    }
}

/// The first values of an array. `true` is 1.
fn read_row<const N: usize>(json: &mut Json<'_>) -> [u64; N] {
    let mut row = [0; N];
    let mut cells = row.iter_mut();
    json.array();
    while json.next_element() {
        let value = if let Some(b't' | b'f') = json.peek() { (json.text() == b"true").into() } else { json.count() };
        if let Some(cell) = cells.next() {
            *cell = value;
        }
    }
    row
}

fn read_segment(json: &mut Json<'_>) -> Segment {
    let [line, _, count, counted, enters_region, gap] = read_row(json);
    Segment { line: line as u32, count, counted: counted > 0, enters_region: enters_region > 0, gap: gap > 0 }
}

fn read_decision(json: &mut Json<'_>) -> Decision {
    let [place @ .., when_true, when_false, file] = read_row::<7>(json);
    Decision { place: place.map(|number| number as u32), counts: [when_true, when_false], is_in_macro: file > 0 }
}

/// The branches of a macro count where it is used.
fn read_expansion(json: &mut Json<'_>, decisions: &mut Vec<Decision>) {
    let (first, mut used_at) = (decisions.len(), [0; 6]);
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"branches" => json.each(&mut |json| decisions.push(read_decision(json))),
            b"source_region" => used_at = read_row(json),
            _ => json.skip(),
        }
    }
    for (position, decision) in (0..).zip(&mut decisions[first..]) {
        decision.place = [used_at[0] as u32, used_at[1] as u32, 0, position];
    }
}

/// One instantiation of an MC/DC decision.
struct Record {
    line: u32,
    column: u32,
    conditions: Vec<[bool; 2]>,
}

/// A record has a line, a column, more numbers by version, and then whether each condition was shown to matter.
fn read_record(json: &mut Json<'_>) -> Record {
    let (mut line, mut column, mut conditions) = (None, None, Vec::new());
    json.each(&mut |json| match json.peek() {
        Some(b'[') if conditions.is_empty() => json.each(&mut |json| conditions.push([json.text() == b"true"; 2])),
        _ if line.is_none() => line = Some(json.position()),
        _ if column.is_none() => column = Some(json.position()),
        _ => json.skip(),
    });
    Record { line: line.unwrap_or(0), column: column.unwrap_or(0), conditions }
}

fn add_records(section: &mut FileCoverage, mut records: Vec<Record>) {
    let group = |record: &Record| (record.line, record.conditions.len());
    records.order_by_key(|record| (group(record), record.column));
    for alike in records.chunk_by(|one, next| group(one) == group(next)) {
        for (earlier, instances) in alike.chunk_by(|one, next| one.column == next.column).enumerate() {
            instances.iter().for_each(|record| add_decision(section, record.line, earlier, &record.conditions));
        }
    }
}

/// Numbers the decisions of each line from the left, and their outcomes through the line.
fn add_branches(section: &mut FileCoverage, decisions: &[Decision]) {
    let mut places: Vec<[u32; 4]> = decisions.iter().map(|decision| decision.place).collect();
    places.sort_unstable();
    places.dedup();
    for Decision { place, counts, .. } in decisions {
        let line = place[0];
        let block =
            (places.partition_point(|other| other < place) - places.partition_point(|other| other[0] < line)) as u32;
        for (arm, &count) in (2 * block..).zip(counts) {
            let taken = Taken { evaluated: *counts != [0, 0], ..Taken::times(count) };
            section.branches.push(Branch { line, block, arm, label: StrId::EMPTY }, taken);
        }
    }
}
