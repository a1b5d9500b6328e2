//! The lines of a call chain. They repeat so much that each distinct one is parsed once.

use rustc_hash::FxHashMap;

use crate::formats::ReadError;
use crate::formats::limits::checked_name;
use crate::formats::tools::Line;
use crate::formats::tools::number::leading;
use crate::formats::tools::text::{contains, split_last, split_last_group};
use crate::model::{Frame, FrameId, Function, Interner, RowId, StackBuilder, StrId, Strings, cell};

/// perf pads an address to this width.
pub const ADDRESS_COLUMNS: usize = 16;
/// JIT-compiled code has ever new addresses, so the cache starts afresh at this size.
const CACHE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Source {
    file: StrId,
    line: u32,
    inlined: bool,
}

#[derive(Clone, Copy)]
pub enum Detail {
    Frame(FrameId),
    /// Belongs to the frame before it.
    Source(Source),
}

/// A frame as printed. Which function it belongs to is known only at the end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Printed {
    symbol: StrId,
    module: StrId,
    source: Source,
}

#[derive(Default)]
pub struct Frames {
    printed: Interner<FrameId, Printed>,
    lines: Strings,
    /// By line.
    details: Vec<Option<Detail>>,
    cached_bytes: usize,
}

impl Frames {
    #[inline]
    pub fn known(&self, text: &[u8]) -> Option<Detail> {
        *self.details.get(self.lines.find_bytes(text)?.index())?
    }

    /// `None` if the text is neither a frame nor a source line.
    pub fn learn(&mut self, text: &[u8], strings: &mut Strings) -> Result<Option<Detail>, ReadError> {
        if let Some(known) = self.known(checked_name(text)?) {
            return Ok(Some(known));
        }
        let detail = match split_address(text) {
            _ if !text.first().is_some_and(u8::is_ascii_whitespace) => return Ok(None),
            Some(rest) => Detail::Frame(self.printed.intern(parse_frame(rest, strings))),
            None => match parse_source(text.trim_ascii_start(), strings) {
                Some(source) => Detail::Source(source),
                None => return Ok(None),
            },
        };
        self.cached_bytes += text.len();
        if self.cached_bytes > CACHE_BYTES {
            (self.lines, self.details, self.cached_bytes) = Default::default();
        }
        *cell(&mut self.details, self.lines.intern_bytes(text)) = Some(detail);
        Ok(Some(detail))
    }

    pub fn symbol(&self, frame: FrameId) -> StrId {
        self.printed[frame].symbol
    }

    /// Whether a frame stops before the end of its module, or a source line within its remark.
    pub fn is_cut(&self, line: Line<'_>) -> bool {
        let expects_module = || self.printed.rows().iter().any(|frame| !frame.module.is_empty());
        let is_open = match split_address(line.text) {
            Some(_) => contains(line.text, " (/") || (!line.terminated && expects_module()),
            None => !line.terminated && contains(line.text, " ("),
        };
        is_open && !line.text.ends_with(b")")
    }

    #[inline]
    pub fn at_source(&mut self, frame: FrameId, source: Source) -> FrameId {
        let frame = self.printed[frame];
        let source = Source { inlined: source.inlined || frame.source.inlined, ..source };
        self.printed.intern(Printed { source, ..frame })
    }

    /// Fills the profile's tables of functions and frames, keeping the frames' ids.
    ///
    /// Where perf does not resolve inlining, a function's lines lie in several files. It stays one function, in the
    /// file with most of its lines. An inlined frame has no module, and takes that of its only namesake in its file.
    pub fn finish(self, profile: &mut StackBuilder) {
        let called = || self.printed.rows().iter().filter(|frame| !frame.source.inlined);
        let mut votes = FxHashMap::<_, u32>::default();
        let mut homes = FxHashMap::<_, (u32, StrId)>::default();
        for frame in called().filter(|frame| !frame.source.file.is_empty()) {
            let count = votes.entry((frame.symbol, frame.module, frame.source.file)).or_default();
            *count += 1;
            let home = homes.entry((frame.symbol, frame.module)).or_default();
            if *count > home.0 {
                *home = (*count, frame.source.file);
            }
        }
        let home = |frame: &Printed| homes.get(&(frame.symbol, frame.module)).map_or(StrId::EMPTY, |home| home.1);
        let mut modules = FxHashMap::default();
        for frame in called() {
            let module = modules.entry((frame.symbol, home(frame))).or_insert(frame.module);
            if *module != frame.module {
                *module = StrId::EMPTY;
            }
        }
        for frame in self.printed.rows() {
            let Printed { symbol, module, source: Source { file, line, inlined } } = *frame;
            let (module, own_file) = match inlined {
                true => (modules.get(&(symbol, file)).copied().unwrap_or(module), file),
                false => (module, home(frame)),
            };
            let function = profile.functions.intern(Function { symbol, module, file: own_file, ..Function::default() });
            profile.tables.frames.push(Frame { function, line: if file == own_file { line } else { 0 }, inlined });
        }
    }
}

/// What follows the address at the front, with the white space between them.
pub fn split_address(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_start();
    let digits = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')).count();
    ((1..=16).contains(&digits) && text.get(digits).is_none_or(u8::is_ascii_whitespace)).then(|| &text[digits..])
}

/// Without the fields that `-F` can add around a sample's one frame: a data address before, registers or code after.
fn without_fields(text: &[u8]) -> &[u8] {
    let with_module = memchr::memrchr(b')', text).map(|end| &text[..=end]);
    let has_module = |text: &&[u8]| matches!(split_last_group(text), Some((_, [b'/' | b'[', ..])));
    let text = with_module.filter(has_module).unwrap_or(text);
    let is_address = |columns: &[u8]| match columns {
        [b' ', address @ .., b' '] => split_address(address).is_some_and(<[u8]>::is_empty),
        _ => false,
    };
    text.windows(ADDRESS_COLUMNS + 2).rposition(is_address).map_or(text, |at| &text[at + ADDRESS_COLUMNS + 1..])
}

fn without_offset(text: &[u8]) -> &[u8] {
    match split_last(text, b'+') {
        Some((name, [b'0', b'x', offset @ ..])) if offset.iter().all(u8::is_ascii_hexdigit) => name,
        _ => text,
    }
}

/// ` symbol+0x1f (module)`. With `-F +dsoff` the module has an offset too.
fn parse_frame(text: &[u8], strings: &mut Strings) -> Printed {
    let text = without_fields(text);
    let (symbol, module) = split_last_group(text).unwrap_or((text, b""));
    let inlined = module == b"inlined";
    // Some versions print the module and then the mark.
    let (symbol, module) = if inlined { split_last_group(symbol).unwrap_or((symbol, b"")) } else { (symbol, module) };
    let (symbol, module) = (without_offset(symbol).trim_ascii(), without_offset(module));
    Printed {
        symbol: strings.intern_bytes(if symbol.is_empty() { b"[unknown]" } else { symbol }),
        module: strings.intern_bytes(if module == b"[unknown]" { b"" } else { module }),
        source: Source { inlined, ..Source::default() },
    }
}

/// `file:line`, or without debug information `??:0`, `module[address]` or `symbol+offset`.
fn parse_source(text: &[u8], strings: &mut Strings) -> Option<Source> {
    let (text, inlined) = text.strip_suffix(b" (inlined)").map_or((text, false), |text| (text, true));
    let unknown = Source { inlined, ..Source::default() };
    match split_last(text, b':').and_then(|(file, line)| Some((file, leading(line)?.0))) {
        Some((b"??" | b"", _)) => Some(unknown),
        Some((file, line)) => Some(Source { file: strings.intern_bytes(file), line: line.try_into().ok()?, inlined }),
        None => (inlined || text.ends_with(b"]") || text.ends_with(b":?") || text.contains(&b'+')).then_some(unknown),
    }
}
