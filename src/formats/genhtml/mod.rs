//! The function pages of genhtml, saved or copied as text:
//! <https://github.com/linux-test-project/lcov/blob/master/bin/genhtml>, `write_function_table`.
//!
//! ```text
//! Current view: top level - src - parse.c (source / functions)    Hit  Total  Coverage
//! Test: app.info                                  Lines:           28     29    96.6 %
//! Function Name    Hit count
//! next_token       36
//! ```
//!
//! Only functions have rows. Lines and branches are known by the header's totals alone.

mod header;
mod html;
mod rows;

use std::io::BufRead;

use rustc_hash::FxHashMap;

use self::header::Header;
use super::limits::checked_name;
use super::tools::head_lines;
use super::tools::number::integer;
use super::tools::text::{contains, read_document, split_last_word};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{CoverageBuilder, FileCoverage, FunctionHits, name_text};

pub const FORMAT: Format = Format { id: "genhtml", label: "genhtml function page", sniff, read };

const PAGE_START: &str = "Current view:";
const NAME_HEADING: &str = "Function Name";
const HITS_HEADING: &str = "Hit count";

struct Row {
    name: String,
    /// 0 if unknown.
    line: u32,
    hits: u64,
}

/// Copying from a browser can turn any space into a non-breaking one.
fn with_plain_spaces(bytes: &[u8]) -> String {
    name_text(bytes).replace('\u{a0}', " ")
}

fn sniff(head: &[u8]) -> Confidence {
    let text = with_plain_spaces(head);
    let text = text.as_bytes();
    let followed = |first: &str, second: &str| {
        memchr::memmem::find_iter(text, first).any(|at| contains(&text[at..text.len().min(at + 600)], second))
    };
    if followed(NAME_HEADING, HITS_HEADING) || followed(PAGE_START, "top level") {
        return Confidence::Certain;
    }
    // Rows without any heading. Folded stacks without callers differ in being demangled and having no tabs.
    let (mut rows, mut marked) = (0, 0);
    for line in head_lines(head) {
        let is_row = |(name, hits): (&[u8], &[u8])| {
            !name.contains(&b';') && !name.contains(&b'\t') && integer::<u64>(hits).is_some()
        };
        if !split_last_word(line).is_some_and(is_row) && !line.starts_with(rows::FOOTER.as_bytes()) {
            return Confidence::No;
        }
        rows += 1;
        marked += usize::from(line.starts_with(b"_Z") || line.starts_with(b"_R") || contains(line, ")\t"));
    }
    Confidence::likely_if(2 * marked > rows)
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let document = with_plain_spaces(&read_document(input)?);
    let is_html = document.contains("<td ") || document.contains("<TD ");
    let mut coverage = CoverageBuilder::default();
    let mut found = false;
    for (ordinal, page) in document.split(PAGE_START).enumerate() {
        let (header, table) = match page.split_once(NAME_HEADING) {
            Some(halves) => halves,
            None if page.len() == document.len() => ("", page),
            None => continue,
        };
        // What precedes the first `PAGE_START` has no breadcrumb.
        let header = Header::parse(&if is_html { html::to_text(header) } else { header.to_owned() }, ordinal > 0);
        let rows = if is_html { html::rows(table) } else { rows::parse(table, header.totals.functions.found) };
        found |= !rows.is_empty();
        add_page(&header, &rows, &mut coverage, part)?;
    }
    if !found {
        return Err(ReadError::new("the page lists no function").remedy(
            "Open the page behind a source file's \"functions\" link, or better, the tracefile that genhtml was given.",
        ));
    }
    part.add(coverage.finish());
    Ok(())
}

fn add_page(
    header: &Header,
    rows: &[Row],
    coverage: &mut CoverageBuilder,
    part: &mut PartBuilder,
) -> Result<(), ReadError> {
    // genhtml 2 heads a group of aliases with their sum, under the name of one of them. The later row is its own.
    let mut functions = FxHashMap::default();
    for row in rows {
        let name = coverage.strings.intern_bytes(checked_name(row.name.as_bytes())?);
        functions.insert(name, FunctionHits { line: row.line, end_line: 0, hits: row.hits });
    }
    let (listed, stated) = (functions.len() as u64, header.totals.functions.found);
    if listed < stated {
        part.note_partial(format!("The page lists {listed} of its {stated} functions, so it was probably cut short."));
    }
    let test = coverage.strings.intern(&header.test);
    coverage.name_test(test);
    if coverage.date.is_empty() {
        coverage.date = coverage.strings.intern(&header.date);
    }
    let path = coverage.strings.intern(&header.path);
    let functions = functions.into_iter().collect();
    coverage.add(&FileCoverage { path, functions, stated: header.totals, ..FileCoverage::default() });
    Ok(())
}
