//! Istanbul's `coverage-final.json`, from nyc, c8, Jest and Vitest:
//! <https://github.com/istanbuljs/istanbuljs/blob/main/docs/raw-output.md>.
//!
//! Each file has three maps from ids to places, and three from the same ids to counts. Lines and branches are those of
//! Istanbul's LCOV reporter: a line has the largest count of the statements that start on it.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::tools::coverage::{add_report, separate_namesakes};
use super::tools::json::{Json, has_key_set};
use super::tools::number::integer;
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{
    Branch, CoverageBuilder, FileCoverage, FunctionHits, Order, RANGE_LABEL, StrId, Strings, Taken, name_text,
};

pub const FORMAT: Format = Format { id: "istanbul", label: "Istanbul JSON", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    Confidence::certain_if(has_key_set(head, &[&["statementMap"], &["path", "fnMap"], &["path", "s", "1"]]))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut json, mut coverage) = (Json::new(input), CoverageBuilder::default());
    loop {
        json.object();
        while let Some(key) = json.next_key() {
            let path = name_text(key).into_owned();
            let mut file = File { path, ..File::default() };
            file.read(&mut json, &mut coverage.strings);
            let section = file.into_section(&mut coverage.strings);
            coverage.add(&section);
        }
        if !json.has_next_document() {
            break;
        }
    }
    json.finish()?;
    add_report(part, coverage.finish(), "Write it with the reporter \"json\", and check that the tests ran.")
}

/// A line and a column.
type Point = (u32, u32);

/// A statement, a function or a decision.
#[derive(Default)]
struct Item {
    start: Point,
    end: Point,
    name: StrId,
    /// V8 lists only the ranges whose counts stand out, so their ids differ from run to run.
    from_v8: bool,
}

#[derive(Default)]
struct Table {
    items: FxHashMap<u32, Item>,
    /// An id and a count. A decision has one row for each outcome.
    counts: Vec<(u32, u64)>,
}

impl Table {
    fn rows(&self) -> impl Iterator<Item = (&Item, &[(u32, u64)])> {
        self.counts.chunk_by(|one, next| one.0 == next.0).filter_map(|rows| Some((self.items.get(&rows[0].0)?, rows)))
    }

    fn read_items(&mut self, json: &mut Json<'_>, strings: &mut Strings) {
        json.object();
        while let Some(id) = next_id(json) {
            self.items.insert(id, read_item(json, strings));
        }
    }

    fn read_counts(&mut self, json: &mut Json<'_>) {
        json.object();
        while let Some(id) = next_id(json) {
            let mut read_count = |json: &mut Json<'_>| self.counts.push((id, json.count()));
            if json.peek() == Some(b'[') { json.each(&mut read_count) } else { read_count(json) }
        }
    }
}

#[derive(Default)]
struct File {
    path: String,
    statements: Table,
    functions: Table,
    decisions: Table,
}

impl File {
    fn read(&mut self, json: &mut Json<'_>, strings: &mut Strings) {
        json.object();
        // A coverage object that was serialised as it is has its members inside `data`.
        let mut depth = 1usize;
        while depth > 0 {
            match json.next_key() {
                None => depth -= 1,
                Some(b"data") => {
                    json.object();
                    depth += 1;
                }
                Some(b"path") => self.path = json.owned_name(),
                Some(b"statementMap") => self.statements.read_items(json, strings),
                Some(b"fnMap") => self.functions.read_items(json, strings),
                Some(b"branchMap") => self.decisions.read_items(json, strings),
                Some(b"s") => self.statements.read_counts(json),
                Some(b"f") => self.functions.read_counts(json),
                Some(b"b") => self.decisions.read_counts(json),
                Some(_) => json.skip(),
            }
        }
    }

    fn into_section(mut self, strings: &mut Strings) -> FileCoverage {
        let mut section = FileCoverage { path: strings.intern(&self.path), ..FileCoverage::default() };
        // Which of two namesakes keeps the plain name must not depend on the order of the keys.
        self.functions.counts.order_by_key(|&(id, _)| id);
        let mut lines = FxHashMap::<u32, u64>::default();
        for (statement, counts) in self.statements.rows() {
            let hits = lines.entry(statement.start.0).or_default();
            *hits = counts[0].1.max(*hits);
        }
        // In the order of the statements, the lines are nearly sorted.
        let starts = self.statements.rows().map(|(statement, _)| statement.start.0);
        section.lines.extend(starts.filter_map(|line| lines.remove_entry(&line)));
        for (Item { start, end, name, .. }, counts) in self.functions.rows() {
            let name = if name.is_empty() { strings.intern(&format!("(anonymous_{})", counts[0].0)) } else { *name };
            section.functions.push(name, FunctionHits { line: start.0, end_line: end.0, hits: counts[0].1 });
        }
        separate_namesakes(&mut section, strings);
        for (&Item { start: (line, column), end, from_v8, .. }, counts) in self.decisions.rows() {
            let evaluated = from_v8 || counts.iter().any(|&(_, count)| count > 0);
            for (arm, &(id, count)) in (0..).zip(counts) {
                let branch = if from_v8 && counts.len() == 1 {
                    Branch {
                        line,
                        block: column,
                        arm,
                        label: strings.intern(&format!("{RANGE_LABEL}{}:{}", end.0, end.1)),
                    }
                } else {
                    Branch { line, block: id, arm, label: StrId::EMPTY }
                };
                section.branches.push(branch, Taken { evaluated, ..Taken::times(count) });
            }
        }
        section
    }
}

fn next_id(json: &mut Json<'_>) -> Option<u32> {
    let id = integer(json.next_key()?);
    if id.is_none() {
        json.fail(ReadError::new("the id of a statement, function or branch is not a number"));
    }
    id
}

fn read_item(json: &mut Json<'_>, strings: &mut Strings) -> Item {
    let (mut item, mut declared, mut line) = (Item::default(), 0, 0);
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"start" => item.start = read_point(json),
            b"end" => item.end = read_point(json),
            b"loc" => [item.start, item.end] = read_range(json),
            b"decl" => declared = read_range(json)[0].0,
            b"line" => line = json.position(),
            b"name" => item.name = strings.intern_bytes(json.name()),
            b"type" => item.from_v8 = json.text() == b"branch",
            _ => json.skip(),
        }
    }
    item.start.0 = [declared, item.start.0].into_iter().find(|&known| known > 0).unwrap_or(line);
    item
}

fn read_range(json: &mut Json<'_>) -> [Point; 2] {
    let mut range = [(0, 0); 2];
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"start" => range[0] = read_point(json),
            b"end" => range[1] = read_point(json),
            _ => json.skip(),
        }
    }
    range
}

fn read_point(json: &mut Json<'_>) -> Point {
    let mut point = (0, 0);
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"line" => point.0 = json.position(),
            b"column" => point.1 = json.position(),
            _ => json.skip(),
        }
    }
    point
}
