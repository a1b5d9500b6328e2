//! Follows a thread's tables from a stack to its functions.

use super::document::{Document, Library, Tables, Thread};
use super::table::{Column, Table};
use crate::formats::ReadError;
use crate::formats::limits::checked_name;
use crate::formats::tools::number::integer;
use crate::formats::tools::stacks::missing;
use crate::model::{FrameId, Function, StackBuilder, StrId, Strings};

/// The type of a resource that is a binary.
const LIBRARY: u32 = 1;

/// The tables that hold for one thread.
pub struct Frames<'a> {
    /// The thread's own or the shared ones.
    pub tables: &'a Tables,
    strings: &'a Strings,
    texts: &'a [StrId],
    sources: &'a Table,
    libraries: &'a [Library],
}

#[derive(Default)]
struct Described<'a> {
    name: &'a str,
    module: &'a str,
    file: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Frames<'a> {
    pub fn new(document: &'a Document, thread: &'a Thread) -> Self {
        let (own, shared) = (&thread.tables, &document.shared);
        Self {
            tables: if own.stacks.rows(Column::Frame) > 0 { own } else { shared },
            strings: &document.strings,
            texts: if own.texts.is_empty() { &shared.texts } else { &own.texts },
            sources: &shared.sources,
            libraries: &document.processes[thread.process].libraries,
        }
    }

    pub fn parent(&self, stack: usize) -> Option<usize> {
        match self.tables.stacks.index(Column::PrefixOffset, stack) {
            Some(0) => None,
            Some(offset) => Some(stack.wrapping_sub(offset)),
            None => self.tables.stacks.index(Column::Prefix, stack),
        }
    }

    /// Empty if there is no row, or its cell is empty.
    fn text(&self, table: &Table, column: Column, row: Option<usize>) -> Result<&'a str, ReadError> {
        let Some(index) = row.and_then(|row| table.index(column, row)) else { return Ok("") };
        let text = &self.strings[*self.texts.get(index).ok_or_else(|| missing("string", index as u64))?];
        checked_name(text.as_bytes()).map(|_| text)
    }

    /// `None` for the `(root)` under all of Firefox's stacks.
    pub fn frame(&self, row: usize, profile: &mut StackBuilder) -> Result<Option<FrameId>, ReadError> {
        let frames = &self.tables.frames;
        let address;
        let mut found = match frames.index(Column::Function, row) {
            Some(function) => self.function(function)?,
            None => split_location(self.text(frames, Column::Location, Some(row))?),
        };
        if found.name == "(root)" {
            return Ok(None);
        }
        if let Some((library, offset)) = self.library_at(found.name).filter(|_| found.module.is_empty()) {
            address = format!("{offset:#x}");
            (found.name, found.module) = (&address, library);
        }
        let [symbol, module, file] = [found.name, found.module, found.file].map(|text| profile.strings.intern(text));
        let function = Function { symbol, module, file, line: found.line, variant: found.column };
        Ok(Some(profile.frame(function, frames.whole(Column::Line, row), frames.whole(Column::InlineDepth, row) > 0)))
    }

    fn function(&self, row: usize) -> Result<Described<'a>, ReadError> {
        let Tables { functions, resources, .. } = self.tables;
        if row >= functions.rows(Column::Name) {
            return Err(missing("function", row as u64));
        }
        let library = functions.index(Column::Resource, row).filter(|&at| resources.whole(Column::Type, at) == LIBRARY);
        let file = match functions.index(Column::Source, row) {
            None => self.text(functions, Column::FileName, Some(row))?,
            source => self.text(self.sources, Column::SourceName, source)?,
        };
        Ok(Described {
            name: self.text(functions, Column::Name, Some(row))?,
            module: self.text(resources, Column::Name, library)?,
            file: path_in_repository(file).unwrap_or(file),
            line: functions.whole(Column::LineNumber, row),
            column: functions.whole(Column::Character, row),
        })
    }

    /// The binary that holds an address, and the place in it, which is the same in every process.
    fn library_at(&self, name: &str) -> Option<(&'a str, u64)> {
        let address = u64::from_str_radix(name.strip_prefix("0x")?, 16).ok()? as f64;
        let library = self.libraries[..self.libraries.partition_point(|library| library.start <= address)].last()?;
        (address < library.end).then_some((&library.name, (address - library.start + library.offset) as u64))
    }
}

/// Symbol servers write `git:repository:path:revision`, and likewise for `hg`.
fn path_in_repository(file: &str) -> Option<&str> {
    file.strip_prefix("git:").or(file.strip_prefix("hg:"))?.split(':').nth(1)
}

/// A Gecko frame is `name (url:line:column)`, a script's URL, `name (in binary) + offset`, an address or a label.
/// The column is optional, and the index of the source may follow in square brackets.
fn split_location(text: &str) -> Described<'_> {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, integer(number.as_bytes())?))
    }
    let script = || {
        let text = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')).map_or(text, |(text, _)| text);
        let named = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
        let (name, place) = named.or((text.contains(":/") && !text.contains(' ')).then_some(("", text)))?;
        let (rest, last) = split_number(place).or(name.is_empty().then_some((place, 0)))?;
        let (file, line, column) = split_number(rest).map_or((rest, last, 0), |(file, line)| (file, line, last));
        // A script that another one loaded is `loader -> script`.
        let file = file.rsplit_once(" -> ").map_or(file, |(_, script)| script);
        Some(Described { name, module: "", file, line, column })
    };
    let native = || {
        let (name, rest) = text.split_once(" (in ")?;
        Some(Described { name, module: rest.split_once(')')?.0, ..Described::default() })
    };
    native().or_else(script).unwrap_or(Described { name: text, ..Described::default() })
}
