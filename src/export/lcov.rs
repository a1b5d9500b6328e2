//! LCOV tracefiles, in the syntax that every version of lcov counts alike.
//!
//! lcov 1.16 ignores a branch with a text or an exception mark, takes a function's last line for its name, and cuts
//! names at a comma. So branches are numbered, last lines are left out, and commas in names have a stand-in.

use std::borrow::Cow;
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::display::text::is_hostile;
use crate::formats::lcov::COMMA_IN_NAME;
use crate::model::{Branch, Condition, Coverage, FileCoverage, Order, Ratio, StrId, Strings, Taken};

/// The files that can be exported, by path. Readers of both LCOV and Cobertura know a file by its lines.
pub fn files_with_lines(report: &Coverage) -> Vec<&FileCoverage> {
    let mut files: Vec<&FileCoverage> = report.files.iter().filter(|file| has_lines(file)).collect();
    files.order_by_key(|file| &report.strings[file.path]);
    files
}

pub fn has_lines(file: &FileCoverage) -> bool {
    !file.lines.is_empty() && !file.path.is_empty()
}

/// Control characters, and the spaces at either end that readers trim, become their pictures or, if they have none,
/// their numbers: names stay distinct.
pub(super) fn one_line(text: &str) -> Cow<'_, str> {
    let is_lost = |at: usize, letter: char| is_hostile(letter) || letter == ' ' && (at == 0 || at + 1 == text.len());
    if !text.char_indices().any(|(at, letter)| is_lost(at, letter)) {
        return text.into();
    }
    let picture = |(at, letter): (usize, char)| match char::from_u32(0x2400 + u32::from(letter)) {
        _ if !is_lost(at, letter) => letter.to_string(),
        Some(picture) if letter <= ' ' => picture.to_string(),
        _ => format!("\u{fffd}{:X}", u32::from(letter)),
    };
    text.char_indices().map(picture).collect()
}

pub fn write(report: &Coverage, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = Writer { strings: &report.strings, text: Vec::new() };
    for file in files_with_lines(report) {
        let mut tests: Vec<StrId> = file.tests.keys.chunk_by(|a, b| a.0 == b.0).map(|rows| rows[0].0).collect();
        tests.order_by_key(|&test| &report.strings[test]);
        // Only lines are known by test. All else goes with the hits that belong to no test.
        let mut unnamed = file.lines.values.clone();
        for ((_, line), hits) in file.tests.iter() {
            if let Ok(row) = file.lines.keys.binary_search(&line) {
                unnamed[row] = unnamed[row].saturating_sub(hits);
            }
        }
        match if tests.is_empty() { &report.test_names[..] } else { &tests[..] } {
            &[only] if unnamed.iter().all(|&hits| hits == 0) => writer.whole_section(file, only, &file.lines.values)?,
            _ => {
                writer.whole_section(file, StrId::EMPTY, &unnamed)?;
                for test in tests {
                    let hits = file.lines.keys.iter().map(|&line| file.tests.get((test, line)).unwrap_or(0));
                    writer.open(file, test)?;
                    writer.close_with_lines(file, &Vec::from_iter(hits))?;
                }
            }
        }
        out.write_all(&writer.text)?;
        writer.text.clear();
    }
    Ok(())
}

struct Writer<'a> {
    strings: &'a Strings,
    /// The sections of one file.
    text: Vec<u8>,
}

impl Writer<'_> {
    fn whole_section(&mut self, file: &FileCoverage, test: StrId, line_hits: &[u64]) -> io::Result<()> {
        let totals = file.totals();
        self.open(file, test)?;
        if !file.functions.is_empty() {
            self.functions(file)?;
            self.summary("FN", totals.functions)?;
        }
        if !file.branches.is_empty() {
            self.branches(file);
            self.summary("BR", totals.branches)?;
        }
        if !file.conditions.is_empty() {
            self.conditions(file)?;
            self.summary("MC", totals.conditions)?;
        }
        self.close_with_lines(file, line_hits)
    }

    fn open(&mut self, file: &FileCoverage, test: StrId) -> io::Result<()> {
        writeln!(self.text, "TN:{}\nSF:{}", one_line(&self.strings[test]), one_line(&self.strings[file.path]))
    }

    fn functions(&mut self, file: &FileCoverage) -> io::Result<()> {
        let name = |symbol: StrId| match &self.strings[symbol] {
            "" => "(unnamed)".to_owned(),
            symbol => one_line(symbol).replace(',', COMMA_IN_NAME),
        };
        let mut rows: Vec<_> = file.functions.iter().map(|(id, known)| (known.line, name(id), known.hits)).collect();
        rows.order();
        rows.iter().try_for_each(|(line, name, _)| writeln!(self.text, "FN:{line},{name}"))?;
        rows.iter().try_for_each(|(_, name, hits)| writeln!(self.text, "FNDA:{hits},{name}"))
    }

    fn branches(&mut self, file: &FileCoverage) {
        let mut rows: Vec<(Branch, Taken)> = file.branches.iter().collect();
        for decision in rows.chunk_by_mut(|(a, _), (b, _)| (a.line, a.block) == (b.line, b.block)) {
            if decision.iter().any(|(branch, _)| !branch.label.is_empty()) {
                decision.order_by_key(|(branch, _)| (branch.arm, &self.strings[branch.label]));
                decision.iter_mut().zip(0..).for_each(|((branch, _), arm)| branch.arm = arm);
            }
        }
        for (Branch { line, block, arm, .. }, taken) in rows {
            self.numbers(b"BRDA:", &[line.into(), block.into(), arm.into()]);
            if taken.evaluated {
                self.numbers(b",", &[taken.count]);
            } else {
                self.text.extend(b",-");
            }
            self.text.push(b'\n');
        }
    }

    fn conditions(&mut self, file: &FileCoverage) -> io::Result<()> {
        file.conditions.iter().try_for_each(|(Condition { line, group_size, index, sense }, known)| {
            let (sense, expression) = (if sense { 't' } else { 'f' }, one_line(&self.strings[known.expression]));
            // lcov requires some text.
            let expression = if expression.is_empty() { index.to_string().into() } else { expression };
            writeln!(self.text, "MCDC:{line},{group_size},{sense},{},{index},{expression}", known.hits)
        })
    }

    fn close_with_lines(&mut self, file: &FileCoverage, hits: &[u64]) -> io::Result<()> {
        for (&line, &hits) in file.lines.keys.iter().zip(hits) {
            self.numbers(b"DA:", &[line.into(), hits]);
            // lcov stops at a line with two checksums.
            if let [checksum] = &file.checksums.keys[file.checksums.rows_on(line, line, |checksum| checksum.line)] {
                write!(self.text, ",{}", Base64Display::new(&checksum.md5, &STANDARD_NO_PAD))?;
            }
            self.text.push(b'\n');
        }
        self.summary("L", Ratio::count(hits.iter().map(|&hits| hits > 0)))?;
        writeln!(self.text, "end_of_record")
    }

    fn summary(&mut self, tag: &str, Ratio { hit, found }: Ratio) -> io::Result<()> {
        writeln!(self.text, "{tag}F:{found}\n{tag}H:{hit}")
    }

    fn numbers(&mut self, mut before: &[u8], numbers: &[u64]) {
        for &number in numbers {
            self.text.extend_from_slice(before);
            self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            before = b",";
        }
    }
}
