//! JaCoCo XML: <https://www.jacoco.org/jacoco/trunk/coverage/report.dtd>.
//!
//! ```text
//! <package name="shop">
//!   <class name="shop/Cart" sourcefilename="Cart.java">
//!     <method name="add" desc="(I)V" line="7"><counter type="METHOD" missed="0" covered="1"/></method>
//!   </class>
//!   <sourcefile name="Cart.java"><line nr="7" mi="0" ci="3" mb="1" cb="1"/></sourcefile>
//! </package>
//! ```
//!
//! `mi` and `ci` are missed and covered instructions, `mb` and `cb` branches. Nothing counts executions, so hits are
//! 0 or 1.

use std::io::BufRead;

use quick_xml::events::BytesStart;
use rustc_hash::FxHashMap;

use super::tools::coverage::{add_counted_branches, add_report, resolve};
use super::tools::text::contains;
use super::tools::xml::{Node, attributes, count, for_each_node, has_root, small_count, text};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{CoverageBuilder, FileCoverage, FunctionHits, Ratio, StrId};

pub const FORMAT: Format = Format { id: "jacoco", label: "JaCoCo", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    let marks = ["JACOCO", "<sessioninfo", "<package", "<group"];
    Confidence::certain_if(has_root(head, "report") && marks.iter().any(|mark| contains(head, mark)))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    for_each_node(input, "report", &mut |node| reader.take(node))?;
    add_report(part, reader.coverage.finish(), "Check that the report was given the class files of the tested code.")
}

#[derive(Default)]
struct Reader {
    coverage: CoverageBuilder,
    /// The names of the open groups, which are modules in an aggregate report.
    groups: Vec<String>,
    /// By path, the groups in which it first came.
    homes: FxHashMap<String, String>,
    package: String,
    /// With dots. `None` outside a class.
    class: Option<String>,
    /// The name and first line.
    method: Option<(StrId, u32)>,
    /// Of a class or a source file. Its path is empty between them.
    section: FileCoverage,
    /// The line before, and how often it was listed with branches.
    listings: (u32, u32),
}

impl Reader {
    fn take(&mut self, node: Node<'_>) -> Result<(), ReadError> {
        match node {
            Node::Open("line", tag) => self.line(tag)?,
            Node::Open("counter", tag) => self.counter(tag)?,
            Node::Open("method", tag) => {
                let [name, descriptor, line] = attributes(tag, ["name", "desc", "line"])?;
                let name = [self.class.as_deref().unwrap_or(""), ".", &text(name)?, &text(descriptor)?].concat();
                self.method = Some((self.coverage.strings.intern(&name), small_count(line)?));
            }
            Node::Close("method") => self.method = None,
            Node::Open("group", tag) => self.groups.push(text(attributes(tag, ["name"])?[0])?.into_owned()),
            Node::Close("group") => _ = self.groups.pop(),
            Node::Open("package", tag) => self.package = text(attributes(tag, ["name"])?[0])?.into_owned(),
            Node::Open("class", tag) => {
                let [name, file] = attributes(tag, ["name", "sourcefilename"])?;
                let name = text(name)?;
                // A class without debug information names no source.
                let path = if file.is_empty() { format!("{name}.class") } else { resolve(&self.package, &text(file)?) };
                self.open_section(&path);
                self.class = Some(name.replace('/', "."));
            }
            Node::Open("sourcefile", tag) => {
                self.open_section(&resolve(&self.package, &text(attributes(tag, ["name"])?[0])?));
            }
            Node::Close("class" | "sourcefile") => {
                self.class = None;
                self.coverage.add(&std::mem::take(&mut self.section));
            }
            _ => {}
        }
        Ok(())
    }

    fn open_section(&mut self, path: &str) {
        // Two modules may each have their `com/acme/Main.java`.
        let group = self.groups.join("/");
        let is_first = *self.homes.entry(path.to_owned()).or_insert_with(|| group.clone()) == group;
        let path = if is_first { path.to_owned() } else { resolve(&group, path) };
        self.section = FileCoverage { path: self.coverage.strings.intern(&path), ..FileCoverage::default() };
        self.listings = (0, 0);
    }

    fn line(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let [number, missed, covered, untaken, taken] = attributes(tag, ["nr", "mi", "ci", "mb", "cb"])?;
        if number.is_empty() || self.section.path.is_empty() {
            return Err(ReadError::new("a line lacks its number or its source file"));
        }
        let (line, ran) = (small_count(number)?, count(covered)? > 0);
        // gcovr leaves out both, so whether its lines ran is unknown.
        if !missed.is_empty() || !covered.is_empty() {
            self.section.lines.push(line, ran.into());
        }
        let taken = small_count(taken)?;
        let found = taken.saturating_add(small_count(untaken)?);
        if found > 0 {
            let listing = if self.listings.0 == line { self.listings.1 } else { 0 };
            self.listings = (line, listing.saturating_add(1));
            add_counted_branches(&mut self.section, (line, listing), (taken, found), ran)?;
        }
        Ok(())
    }

    fn counter(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        let [kind, missed, covered] = attributes(tag, ["type", "missed", "covered"])?;
        let hit = u64::from(small_count(covered)?);
        let ratio = Ratio { hit, found: hit + u64::from(small_count(missed)?) };
        // Where lines say nothing, the source file's own counters are all there is.
        let needs_totals = self.class.is_none() && !self.section.path.is_empty() && self.section.lines.is_empty();
        match (kind, self.method) {
            ("METHOD", Some((name, line))) => {
                self.section.functions.push(name, FunctionHits { line, end_line: 0, hits: hit.min(1) });
            }
            ("METHOD", None) if needs_totals => self.section.stated.functions = ratio,
            ("LINE", None) if needs_totals => self.section.stated.lines = ratio,
            _ => {}
        }
        Ok(())
    }
}
