//! The output of `gcov --json-format`: <https://gcc.gnu.org/onlinedocs/gcc/Invoking-Gcov.html>.
//!
//! One document describes one object file, with its keys in any order. A line is listed once for each instantiation.
//! Paths and branches get the keys that `lcov --capture` gives them.

use std::io::BufRead;

use super::tools::coverage::{add_decision, add_report, resolve};
use super::tools::json::{Json, has_key_set};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Branch, CoverageBuilder, FileCoverage, FunctionHits, Order, StrId, Strings, Taken};

pub const FORMAT: Format = Format { id: "gcov-json", label: "gcov JSON", sniff, read };

/// gcc tracks a decision's conditions in the bits of one counter.
const MAX_CONDITIONS: u32 = 64;

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] =
        &[&["gcc_version", "files"], &["files", "unexecuted_block"], &["files", "blocks_executed"]];
    Confidence::certain_if(has_key_set(head, MARKS))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut json, mut coverage) = (Json::new(input), CoverageBuilder::default());
    read_document(&mut json, &mut coverage);
    while json.has_next_document() {
        read_document(&mut json, &mut coverage);
    }
    json.finish()?;
    add_report(part, coverage.finish(), "Check that the object file has code, and was built with --coverage.")
}

fn read_document(json: &mut Json<'_>, coverage: &mut CoverageBuilder) {
    let (mut folder, mut files) = (String::new(), Vec::new());
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"current_working_directory" => folder = json.owned_name(),
            b"files" => json.each(&mut |json| files.push(read_file(json, &mut coverage.strings))),
            _ => json.skip(),
        }
    }
    for (name, mut section) in files.into_iter().filter(|(_, section)| !section.lines.is_empty()) {
        section.path = coverage.strings.intern(&resolve(&folder, &name));
        coverage.add(&section);
    }
}

fn read_file(json: &mut Json<'_>, strings: &mut Strings) -> (String, FileCoverage) {
    let (mut name, mut section, mut arms) = (String::new(), FileCoverage::default(), Vec::new());
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"file" => name = json.owned_name(),
            b"functions" => json.each(&mut |json| read_function(json, &mut section, strings)),
            b"lines" => json.each(&mut |json| read_line(json, &mut section, &mut arms)),
            _ => json.skip(),
        }
    }
    if name.is_empty() {
        json.fail(ReadError::new("a source file has no name"));
    }
    (name, section)
}

fn read_function(json: &mut Json<'_>, section: &mut FileCoverage, strings: &mut Strings) {
    let (mut name, mut function) = (StrId::EMPTY, FunctionHits::default());
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"name" => name = strings.intern_bytes(json.name()),
            b"start_line" => function.line = json.position(),
            b"end_line" => function.end_line = json.position(),
            b"execution_count" => function.hits = json.count(),
            _ => json.skip(),
        }
    }
    if !name.is_empty() {
        section.functions.push(name, function);
    }
}

/// `arms` is only lent, to save allocations.
fn read_line(json: &mut Json<'_>, section: &mut FileCoverage, arms: &mut Vec<Taken>) {
    let (mut line, mut hits, mut decisions) = (0, 0, Vec::new());
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"line_number" => line = json.position(),
            b"count" => hits = json.count(),
            b"branches" => json.each(&mut |json| arms.push(read_branch(json))),
            b"conditions" => json.each(&mut |json| decisions.push(read_decision(json))),
            _ => json.skip(),
        }
    }
    section.lines.push(line, hits);
    for (arm, taken) in (0..).zip(arms.drain(..)) {
        let evaluated = hits > 0 || taken.count > 0;
        section.branches.push(Branch { line, arm, ..Branch::default() }, Taken { evaluated, ..taken });
    }
    decisions.order_by_key(Vec::len);
    for alike in decisions.chunk_by(|one, next| one.len() == next.len()) {
        alike.iter().enumerate().for_each(|(earlier, conditions)| add_decision(section, line, earlier, conditions));
    }
}

fn read_branch(json: &mut Json<'_>) -> Taken {
    let mut taken = Taken::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"count" => taken.count = json.count(),
            b"throw" => taken.exception = json.text() == b"true",
            _ => json.skip(),
        }
    }
    taken
}

/// `count` is of senses, two for each condition.
fn read_decision(json: &mut Json<'_>) -> Vec<[bool; 2]> {
    let (mut size, mut missed) = (0, [0u64; 2]);
    let bit = |json: &mut Json<'_>| 1u64.checked_shl(json.position()).unwrap_or(0);
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"count" => size = json.position() / 2,
            b"not_covered_false" => json.each(&mut |json| missed[0] |= bit(json)),
            b"not_covered_true" => json.each(&mut |json| missed[1] |= bit(json)),
            _ => json.skip(),
        }
    }
    (0..size.min(MAX_CONDITIONS)).map(|index| missed.map(|bits| bits >> index & 1 == 0)).collect()
}
