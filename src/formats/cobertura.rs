//! Cobertura XML: <https://github.com/cobertura/web/blob/master/htdocs/xml/coverage-04.dtd>.
//!
//! ```text
//! <source>/srv/app</source>
//! <class name="shop.Cart" filename="shop/Cart.java">
//!   <methods><method name="add" signature="(I)V"><lines>copies of some of the class's lines</lines></method></methods>
//!   <lines><line number="7" hits="4" condition-coverage="50% (1/2)"/></lines>
//! </class>
//! ```

use std::io::BufRead;

use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use super::limits::checked_name;
use super::tools::coverage::{add_counted_branches, add_report, resolve, separate_namesakes};
use super::tools::text::contains;
use super::tools::xml::{Node, attributes, count, for_each_node, has_root, small_count, text};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{CoverageBuilder, FileCoverage, FunctionHits, StrId};

pub const FORMAT: Format = Format { id: "cobertura", label: "Cobertura", sniff, read };

/// Clover's reports are claimed too, so that they get a message of their own.
fn sniff(head: &[u8]) -> Confidence {
    let marks = ["line-rate", "<packages", "<project"];
    Confidence::certain_if(has_root(head, "coverage") && marks.iter().any(|mark| contains(head, mark)))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    for_each_node(input, "coverage", &mut |node| reader.take(node))?;
    add_report(
        part,
        reader.coverage.finish(),
        "Check that the tests ran with coverage, and that the report lists lines.",
    )
}

struct Method {
    name: StrId,
    stated_hits: Option<u64>,
    /// From its lines. The hits are those of the first line that ran.
    seen: FunctionHits,
}

#[derive(Default)]
struct Reader {
    coverage: CoverageBuilder,
    sources: Vec<String>,
    /// The text of the `source` that is open.
    source: Option<String>,
    /// What goes before the names of the class's methods.
    qualifier: String,
    /// Its path is empty between classes.
    section: FileCoverage,
    method: Option<Method>,
    /// How often each line of a file was listed with branches. Each class and instantiation has its own.
    listings: FxHashMap<(StrId, u32), u32>,
}

impl Reader {
    fn take(&mut self, node: Node<'_>) -> Result<(), ReadError> {
        match node {
            Node::Open("line", tag) => self.line(tag)?,
            Node::Open("method", tag) => self.open_method(tag)?,
            Node::Close("method") => self.close_method(),
            Node::Open("class", tag) => self.open_class(tag)?,
            Node::Close("class") if !self.section.path.is_empty() => {
                separate_namesakes(&mut self.section, &mut self.coverage.strings);
                self.coverage.add(&std::mem::take(&mut self.section));
            }
            Node::Open("source", _) => self.source = Some(String::new()),
            Node::Text(piece) => {
                if let Some(source) = &mut self.source {
                    source.push_str(piece);
                    checked_name(source.as_bytes())?;
                }
            }
            Node::Close("source") => self.sources.extend(self.source.take()),
            Node::Close("coverage") => (self.sources, self.listings) = Default::default(),
            Node::Open("project", _) => {
                return Err(ReadError::new("this is a Clover report, which hotcov does not read").remedy(
                    "Write LCOV or Cobertura instead: jest --coverageReporters=lcov, or phpunit --coverage-cobertura FILE.",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn open_class(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let [name, file] = attributes(tag, ["name", "filename"])?;
        let (name, file) = (text(name)?, text(file)?);
        if file.is_empty() {
            return Err(ReadError::new("a class has no filename"));
        }
        // With several sources, nothing says which one holds the file.
        let folder = if let [only] = self.sources.as_slice() { only.trim_ascii() } else { "" };
        self.section.path = self.coverage.strings.intern(&resolve(folder, &file));
        // Languages without classes get one for each file, with a name such as `main_c`.
        let plain = |text: &str| text.replace(['.', '/', '\\'], "_");
        let is_file = plain(&file).ends_with(&plain(&name));
        self.qualifier = if is_file { String::new() } else { format!("{name}.") };
        Ok(())
    }

    fn open_method(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let [name, signature, hits] = attributes(tag, ["name", "signature", "hits"])?;
        let stated_hits = if hits.is_empty() { None } else { Some(count(hits)?) };
        let qualifier = if name.contains("::") { "" } else { &self.qualifier };
        // Istanbul gives every function the same signature.
        let signature = if stated_hits.is_some() && signature == "()V" { "" } else { signature };
        let name = self.coverage.strings.intern(&[qualifier, &text(name)?, &text(signature)?].concat());
        self.method = Some(Method { name, stated_hits, seen: FunctionHits::default() });
        Ok(())
    }

    fn close_method(&mut self) {
        let Some(Method { name, stated_hits, seen }) = self.method.take() else { return };
        match stated_hits {
            _ if name.is_empty() => {}
            // Such a method lists only its first line.
            Some(hits) => self.section.functions.push(name, FunctionHits { hits, end_line: 0, ..seen }),
            None if seen.line > 0 => self.section.functions.push(name, seen),
            None => {}
        }
    }

    fn line(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let [number, hits, branches] = attributes(tag, ["number", "hits", "condition-coverage"])?;
        if number.is_empty() || hits.is_empty() || self.section.path.is_empty() {
            return Err(ReadError::new("a line lacks its number, its hits or its class"));
        }
        let (line, hits) = (small_count(number)?, count(hits)?);
        if let Some(Method { seen, .. }) = &mut self.method {
            seen.line = if seen.line == 0 { line } else { seen.line.min(line) };
            seen.end_line = seen.end_line.max(line);
            seen.hits = if seen.hits == 0 { hits } else { seen.hits };
            return Ok(());
        }
        self.section.lines.push(line, hits);
        let fraction = branches.split_once('(').and_then(|(_, rest)| rest.split_once(')')?.0.split_once('/'));
        if let Some((taken, found)) = fraction {
            let listing = self.listings.entry((self.section.path, line)).or_default();
            let counts = (small_count(taken)?, small_count(found)?);
            add_counted_branches(&mut self.section, (line, *listing), counts, hits > 0)?;
            *listing += 1;
        }
        Ok(())
    }
}
