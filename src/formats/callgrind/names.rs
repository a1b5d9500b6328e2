//! The lines that say in which object, file and function the following costs lie, and whom they call.

use rustc_hash::FxHashMap;

use crate::formats::ReadError;
use crate::formats::limits::checked_name;
use crate::formats::tools::number::{integer, leading};
use crate::formats::tools::text::split_last;
use crate::model::{EdgeBuilder, FuncId, Function, StrId, Strings, cell};

/// A function at one level of recursion.
#[derive(Clone, Copy)]
pub struct Entry {
    pub function: FuncId,
    pub reentered: bool,
}

#[derive(Clone, Copy, Default)]
struct Name {
    text: StrId,
    reentered: bool,
}

/// One of the three spaces of ids.
#[derive(Default)]
struct Ids(FxHashMap<u32, Name>);

impl Ids {
    /// `(id) name`, `(id)` or `name`. `None` if the id was never defined.
    #[inline]
    fn resolve(&mut self, value: &[u8], strings: &mut Strings, parse: fn(&[u8]) -> (&[u8], bool)) -> Option<Name> {
        let value = value.trim_ascii_start();
        let (id, text) = match value.strip_prefix(b"(").and_then(leading) {
            Some((id, b")")) => return self.0.get(&id.try_into().ok()?).copied(),
            Some((id, [b')', text @ ..])) => (Some(id.try_into().ok()?), text.trim_ascii_start()),
            _ => (None, value),
        };
        let (text, reentered) = parse(text);
        let name = Name { text: strings.intern_bytes(text), reentered };
        self.0.extend(id.map(|id| (id, name)));
        Some(name)
    }
}

fn parse_path(text: &[u8]) -> (&[u8], bool) {
    (if text == b"???" || text == b"~" { b"" } else { text }, false)
}

fn parse_symbol(text: &[u8]) -> (&[u8], bool) {
    match split_last(text, b'\'') {
        Some((symbol, level)) if integer::<u32>(level).is_some_and(|level| level > 1) => (symbol, true),
        _ => (text, false),
    }
}

#[derive(Default)]
pub struct Names {
    pub current: Option<Entry>,
    /// Differs from the function's file within inlined code.
    pub line_file: StrId,
    pub marks_recursion: bool,
    objects: Ids,
    files: Ids,
    symbols: Ids,
    object: StrId,
    /// `None` in the files of some Python exporters, which write `fi` for `fl`.
    function_file: Option<StrId>,
    callee: Option<Name>,
    callee_object: Option<StrId>,
    callee_file: Option<StrId>,
    /// By symbol, the function that it last stood for, which saves most look-ups.
    latest: Vec<Option<(StrId, StrId, FuncId)>>,
}

impl Names {
    /// Takes in `key=value`. False if the key or the id is unknown.
    #[inline]
    pub fn assign(&mut self, key: &[u8], value: &[u8], profile: &mut EdgeBuilder) -> Result<bool, ReadError> {
        let (value, strings) = (checked_name(value)?, &mut profile.strings);
        let name = match key {
            b"fn" | b"cfn" | b"jfn" => self.symbols.resolve(value, strings, parse_symbol),
            b"fl" | b"fi" | b"fe" | b"cfi" | b"cfl" | b"jfi" => self.files.resolve(value, strings, parse_path),
            b"ob" | b"cob" => self.objects.resolve(value, strings, parse_path),
            _ => return Ok(matches!(key, b"jump" | b"jcnd")),
        };
        let text = name.unwrap_or_default().text;
        match key {
            b"fn" => {
                self.line_file = self.function_file.unwrap_or(self.line_file);
                self.current = name.map(|name| self.entry(name, self.object, self.line_file, profile));
            }
            b"fl" => (self.function_file, self.line_file) = (Some(text), text),
            b"fi" | b"fe" => self.line_file = text,
            b"ob" => self.object = text,
            b"cfn" => self.callee = name,
            b"cfi" | b"cfl" => self.callee_file = Some(text),
            b"cob" => self.callee_object = Some(text),
            _ => {}
        }
        Ok(name.is_some())
    }

    /// The target of a `calls=` line. Its object and file hold for this call only.
    #[inline]
    pub fn take_callee(&mut self, profile: &mut EdgeBuilder) -> Option<Entry> {
        let module = self.callee_object.take().unwrap_or(self.object);
        let file = self.callee_file.take().unwrap_or(self.line_file);
        Some(self.entry(self.callee?, module, file, profile))
    }

    #[inline]
    fn entry(&mut self, name: Name, module: StrId, file: StrId, profile: &mut EdgeBuilder) -> Entry {
        self.marks_recursion |= name.reentered;
        let latest = cell(&mut self.latest, name.text);
        let function = match *latest {
            Some((known_module, known_file, function)) if (known_module, known_file) == (module, file) => function,
            _ => profile.functions.intern(Function { symbol: name.text, module, file, ..Function::default() }),
        };
        *latest = Some((module, file, function));
        Entry { function, reentered: name.reentered }
    }
}
