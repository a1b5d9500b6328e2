//! LCOV tracefiles: <https://github.com/linux-test-project/lcov/blob/master/man/geninfo.1>, "Tracefile format".
//!
//! ```text
//! TN:unit          the test, until the next TN
//! SF:src/a.c       opens a section
//! FN:3,main        or, from lcov 2.2, FNL:0,3,9
//! FNDA:1,main      or, from lcov 2.2, FNA:0,1,main
//! BRDA:4,0,1,-     line, block, branch, times taken
//! DA:4,1           line, hits, and perhaps a checksum
//! end_of_record
//! ```
//!
//! Sections of one path add up, as do repeated records. Like lcov, we ignore the summaries (`LF`, `LH` and so on),
//! which some producers count differently from their own rows.

use std::io::BufRead;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use rustc_hash::FxHashMap;

use super::limits::checked_name;
use super::tools::number::{decimal, integer, leading};
use super::tools::text::{split_first, split_last};
use super::tools::{Line, for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{
    Branch, Checksum, Condition, ConditionHits, CoverageBuilder, FileCoverage, FunctionHits, StrId, Taken, name_text,
};

pub const FORMAT: Format = Format { id: "lcov", label: "LCOV", sniff, read };

/// Our export writes a small comma for each comma in a function's name, where lcov 1 would cut the name.
pub const COMMA_IN_NAME: &str = "\u{fe50}";

const MALFORMED: &str = "skipped a malformed record";

fn sniff(head: &[u8]) -> Confidence {
    let opens = |line: &[u8]| line.starts_with(b"SF:") || line.starts_with(b"KF:");
    let continues =
        |line: &[u8]| line == b"end_of_record" || split_first(line, b':').is_some_and(|(tag, _)| is_tag(tag));
    let lines = head_lines(head).filter(|line| !line.starts_with(b"#"));
    if lines.clone().zip(lines.clone().skip(1)).any(|(line, next)| opens(line) && continues(next)) {
        return Confidence::Certain;
    }
    Confidence::likely_if(lines.take(1).any(|line| opens(line) || line.starts_with(b"TN:")))
}

/// Whether this could name a record, of today's lcov or a later one.
fn is_tag(tag: &[u8]) -> bool {
    (2..=5).contains(&tag.len()) && tag.iter().all(u8::is_ascii_uppercase)
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader {
        part,
        coverage: CoverageBuilder::default(),
        section: FileCoverage::default(),
        test: StrId::EMPTY,
        places: FxHashMap::default(),
        line: 0,
    };
    for_each_line(input, |line| reader.take(line))?;
    reader.finish()
}

struct Reader<'a> {
    part: &'a mut PartBuilder,
    coverage: CoverageBuilder,
    /// Its path is empty between sections.
    section: FileCoverage,
    test: StrId,
    /// The section's `FNL` records by index.
    places: FxHashMap<u32, FunctionHits>,
    line: u64,
}

impl Reader<'_> {
    #[inline]
    fn take(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        self.line = line.number;
        // Most records are these.
        if let Some(fields) = line.text.strip_prefix(b"DA:")
            && self.in_section()
            && self.line_hits(fields).is_some()
        {
            return Ok(());
        }
        self.other_record(line)
    }

    fn in_section(&self) -> bool {
        !self.section.path.is_empty()
    }

    fn other_record(&mut self, line: Line<'_>) -> Result<(), ReadError> {
        let mut text = line.text.trim_ascii_start();
        // `cat` joins a file without a last line break to the next one, and keeps that one's byte-order mark.
        if let Some(rest) = text.strip_prefix(b"end_of_record") {
            self.close_section();
            text = rest;
        }
        text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        if text.is_empty() || text.starts_with(b"#") {
            return Ok(());
        }
        if !line.terminated
            && !self.in_section()
            && (b"SF:".starts_with(text) || b"TN".starts_with(text) || text.starts_with(b"TN:"))
        {
            self.part.skip(self.line, "the file ends at the start of a section, so it was probably cut short");
            return Ok(());
        }
        let (tag, fields) = split_first(text, b':').unwrap_or_default();
        let parsed = match tag {
            b"TN" => {
                let name = checked_name(fields.strip_suffix(b",diff").unwrap_or(fields))?;
                self.test = self.coverage.strings.intern_bytes(name.trim_ascii_start());
                Some(())
            }
            b"SF" | b"KF" => self.open_section(checked_name(fields)?),
            b"DA" | b"BRDA" | b"FN" | b"FNDA" | b"FNL" | b"FNA" | b"MCDC" if !self.in_section() => {
                self.part.skip(self.line, "skipped a record that belongs to no source file (SF)");
                Some(())
            }
            // Anything else between sections is program output.
            _ if !self.in_section() => Some(()),
            // A name that was cut would become one more function.
            b"FN" | b"FNDA" | b"FNA" if !line.terminated => Some(()),
            b"DA" => self.line_hits(fields),
            b"BRDA" => self.branch(checked_name(fields)?),
            b"FN" => self.function(checked_name(fields)?),
            b"FNDA" => self.function_hits(checked_name(fields)?, FunctionHits::default()),
            b"FNL" => self.function_place(fields),
            b"FNA" => self.function_alias(checked_name(fields)?),
            b"MCDC" => self.condition(checked_name(fields)?),
            b"LF" | b"LH" | b"FNF" | b"FNH" | b"BRF" | b"BRH" | b"MCF" | b"MCH" | b"VER" => Some(()),
            _ => is_tag(tag).then(|| self.part.remark(self.line, "ignored a record of an unknown kind")),
        };
        if parsed.is_none() && line.terminated {
            self.part.skip(self.line, MALFORMED);
        }
        Ok(())
    }

    fn open_section(&mut self, path: &[u8]) -> Option<()> {
        if self.in_section() {
            self.part.remark(self.line, "the section before this one has no end_of_record");
            self.close_section();
        }
        self.section.path = self.coverage.strings.intern_bytes(path.trim_ascii_start());
        self.in_section().then_some(())
    }

    fn close_section(&mut self) {
        if !self.in_section() {
            return;
        }
        let section = &mut self.section;
        if !self.test.is_empty() {
            let reached = section.lines.iter().filter(|&(_, hits)| hits > 0);
            section.tests.extend(reached.map(|(line, hits)| ((self.test, line), hits)));
            self.coverage.name_test(self.test);
        }
        self.coverage.add(section);
        section.path = StrId::EMPTY;
        section.lines.clear();
        section.functions.clear();
        section.branches.clear();
        section.conditions.clear();
        section.tests.clear();
        section.checksums.clear();
        self.places.clear();
    }

    /// `line,hits[,checksum]`
    #[inline]
    fn line_hits(&mut self, fields: &[u8]) -> Option<()> {
        let (line, rest) = number_field(fields)?;
        let (hits, checksum) = split_first(rest, b',').unwrap_or((rest, b""));
        let hits = self.count(hits)?;
        self.section.lines.push(line, hits);
        if !checksum.is_empty() {
            self.section.checksums.extend(md5(checksum).map(|md5| (Checksum { line, md5 }, ())));
        }
        Some(())
    }

    /// `line,[e|f][U]block,branch,taken`, where the branch is a number or any text.
    fn branch(&mut self, fields: &[u8]) -> Option<()> {
        let (line, rest) = number_field(fields)?;
        let (flags, rest) = rest.split_at(rest.iter().position(|flag| !matches!(flag, b'e' | b'f' | b'U'))?);
        let (block, rest) = number_field(rest)?;
        let (id, taken) = split_last(rest, b',')?;
        let taken = if taken == b"-" { Taken::default() } else { Taken::times(self.count(taken)?) };
        if !flags.contains(&b'U') {
            let (arm, label) =
                integer(id).map_or_else(|| (0, self.coverage.strings.intern_bytes(id)), |arm| (arm, StrId::EMPTY));
            let exception = flags.contains(&b'e');
            self.section.branches.push(Branch { line, block, arm, label }, Taken { exception, ..taken });
        }
        Some(())
    }

    /// `line[,end],name`
    fn function(&mut self, fields: &[u8]) -> Option<()> {
        let (line, rest) = number_field(fields)?;
        let (end_line, name) = number_field(rest).unwrap_or((0, rest));
        self.add_function(name, FunctionHits { line, end_line, hits: 0 })
    }

    /// `hits,name`
    fn function_hits(&mut self, fields: &[u8], place: FunctionHits) -> Option<()> {
        let (hits, name) = split_first(fields, b',')?;
        let hits = self.count(hits)?;
        self.add_function(name, FunctionHits { hits, ..place })
    }

    /// `index,line[,end]`
    fn function_place(&mut self, fields: &[u8]) -> Option<()> {
        let (index, rest) = number_field(fields)?;
        let (line, end) = split_first(rest, b',').unwrap_or((rest, b"0"));
        self.places.insert(index, FunctionHits { line: integer(line)?, end_line: integer(end)?, hits: 0 });
        Some(())
    }

    /// `index,hits,name`
    fn function_alias(&mut self, fields: &[u8]) -> Option<()> {
        let (index, rest) = number_field(fields)?;
        self.function_hits(rest, self.places.get(&index).copied().unwrap_or_default())
    }

    fn add_function(&mut self, name: &[u8], hits: FunctionHits) -> Option<()> {
        let symbol = if name.is_ascii() {
            self.coverage.strings.intern_bytes(name)
        } else {
            self.coverage.strings.intern(&name_text(name).replace(COMMA_IN_NAME, ","))
        };
        (!name.is_empty()).then(|| self.section.functions.push(symbol, hits))
    }

    /// `line,[U]size,t|f,hits,index,expression`
    fn condition(&mut self, fields: &[u8]) -> Option<()> {
        let (line, rest) = number_field(fields)?;
        let unreachable = rest.strip_prefix(b"U");
        let (group_size, rest) = number_field(unreachable.unwrap_or(rest))?;
        let [sense @ (b't' | b'f'), b',', rest @ ..] = rest else { return None };
        let (hits, rest) = split_first(rest, b',')?;
        let (index, expression) = number_field(rest)?;
        let hits = self.count(hits)?;
        if unreachable.is_none() {
            let expression = self.coverage.strings.intern_bytes(expression);
            let condition = Condition { line, group_size, index, sense: *sense == b't' };
            self.section.conditions.push(condition, ConditionHits { hits, expression });
        }
        Some(())
    }

    #[inline]
    fn count(&mut self, text: &[u8]) -> Option<u64> {
        integer::<i64>(text).map(i64::cast_unsigned).or_else(|| self.odd_count(text))
    }

    #[cold]
    fn odd_count(&mut self, text: &[u8]) -> Option<u64> {
        let value = decimal(text.trim_ascii())?;
        if value < 0.0 {
            self.part.remark(self.line, "a negative count was read as 0, as lcov reads it");
        } else if value >= i64::MAX as f64 {
            self.part.remark(self.line, "a count is near or above 2^64, so its counter has probably underflowed");
        }
        // Rounding up keeps a fraction a hit. The cast saturates at both ends.
        Some(integer(text).unwrap_or(value.ceil() as u64))
    }

    fn finish(mut self) -> Result<(), ReadError> {
        if self.in_section() {
            self.part.skip(self.line, "the file ends without end_of_record, so it was probably cut short");
            self.close_section();
        }
        let mut coverage = self.coverage.finish();
        let listed = coverage.files.len();
        coverage.files.retain(|file| !file.lines.is_empty());
        if coverage.files.is_empty() {
            return Err(ReadError::new("the file ends without any line coverage (DA records)")
                .on_line(self.line.max(1))
                .remedy(
                    "Check that the program was built with coverage, that it ran, and that the file is complete.",
                ));
        }
        if coverage.files.len() < listed {
            let dropped = listed - coverage.files.len();
            self.part.note(format!("Source files without line records are left out, as in lcov: {dropped}."));
        }
        self.part.add(coverage);
        Ok(())
    }
}

/// lcov writes a digest in base64, and gcovr in hexadecimal. The format allows other checksums, which we cannot check.
fn md5(checksum: &[u8]) -> Option<[u8; 16]> {
    if checksum.len() == 32 {
        return u128::from_str_radix(str::from_utf8(checksum).ok()?, 16).ok().map(u128::to_be_bytes);
    }
    let mut digest = [0; 16];
    let length = STANDARD_NO_PAD.decode_slice(checksum.strip_suffix(b"==").unwrap_or(checksum), &mut digest).ok()?;
    (length == digest.len()).then_some(digest)
}

/// A number that a comma follows, and the text after that comma.
#[inline]
fn number_field(fields: &[u8]) -> Option<(u32, &[u8])> {
    let (value, rest) = leading(fields)?;
    Some((u32::try_from(value).ok()?, rest.strip_prefix(b",")?))
}
