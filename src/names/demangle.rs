//! Tells the mangling schemes apart, and hands each to its demangler within limits.

use std::fmt::{self, Write};

use cpp_demangle::{DemangleOptions, Symbol};
use msvc_demangler::DemangleFlags;

use super::signature::{self, CLONE, is_hash};

/// Back-references let a short symbol stand for an enormous name. One that passes this many bytes stays mangled.
const MAX_OUTPUT: usize = 1 << 16;
/// The MSVC demangler recurses without a limit of its own, up to once for each byte.
const MAX_MSVC_SYMBOL: usize = 1024;
/// How many times over back-references may at worst repeat the parts of an MSVC symbol.
const MAX_MSVC_GROWTH: f64 = 4096.0;

/// The full demangled form, or `None` if the symbol is not mangled or is malformed.
pub fn signature(symbol: &str) -> Option<String> {
    demangle(symbol, DemangleOptions::new())
}

/// The demangled name alone. Leaving a C++ symbol's types unprinted saves much of the work.
pub fn name(symbol: &str) -> Option<String> {
    let text = demangle(symbol, DemangleOptions::new().no_params().no_return_type())?;
    let name = signature::name(signature::without_version(text.split(CLONE).next()?));
    // Some methods' qualifiers are printed even without their parameters. A conversion's type may end alike.
    let is_conversion = name.contains("operator ");
    let qualifiers = if is_conversion { &[][..] } else { &[" &&", " &", " volatile", " const"] };
    Some(qualifiers.iter().fold(&*name, |name, word| name.strip_suffix(word).unwrap_or(name)).to_owned())
}

fn demangle(symbol: &str, options: DemangleOptions) -> Option<String> {
    if symbol.len() > MAX_OUTPUT || !symbol.is_ascii() && !symbol.starts_with("_Z") {
        return None;
    }
    let symbol = without_file(symbol);
    if symbol.starts_with('?') {
        return msvc(symbol);
    }
    let (mangled, version) = symbol.split_at(symbol.find('@').unwrap_or(symbol.len()));
    // Mach-O adds an underscore to every symbol.
    let mangled = mangled.strip_prefix('_').filter(|rest| rest.starts_with('_')).unwrap_or(mangled);
    let (mangled, clones) = mangled.split_at(clones_start(mangled));
    let text = match mangled.as_bytes() {
        [b'_', b'R', b'A'..=b'Z', ..] => rust(mangled, false),
        [b'_', b'Z', ..] if legacy_rust_end(mangled).is_some() => {
            rust(mangled, true).or_else(|| itanium(mangled, options))
        }
        [b'_', b'Z', ..] => itanium(mangled, options),
        _ => half_demangled_rust(mangled),
    }?;
    Some(match clones {
        "" => text + version,
        _ => format!("{text}{CLONE}{clones}]"),
    })
}

/// Where suffixes such as `.isra.0` and `.llvm.123` begin. Legacy Rust has dots within its names too.
fn clones_start(mangled: &str) -> usize {
    let from = legacy_rust_end(mangled).unwrap_or(if mangled.starts_with("_Z") || mangled.starts_with("_R") {
        0
    } else {
        mangled.len()
    });
    mangled[from..].find('.').map_or(mangled.len(), |dot| from + dot)
}

/// llvm-cov puts its file before a symbol with internal linkage: `index.cpp:_ZL4trimv`, or with `;` since LLVM 18.
fn without_file(symbol: &str) -> &str {
    let Some(at) = memchr::memrchr2(b':', b';', symbol.as_bytes()) else { return symbol };
    let (file, rest) = (&symbol[..at], &symbol[at + 1..]);
    let is_mangled = ["_Z", "__Z", "_R", "?"].iter().any(|mark| rest.starts_with(mark));
    if is_mangled && !file.ends_with(':') { rest } else { symbol }
}

fn legacy_rust_end(mangled: &str) -> Option<usize> {
    let ends_in_hash = |end: &[u8]| end.starts_with(b"17") && end[19] == b'E' && is_hash(&end[2..19]);
    mangled.as_bytes().windows(20).position(ends_in_hash).map(|start| start + 20)
}

struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_OUTPUT {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

fn bounded(write: impl FnOnce(&mut Bounded) -> fmt::Result) -> Option<String> {
    let mut out = Bounded(String::with_capacity(128));
    write(&mut out).ok().map(|()| out.0).filter(|text| !text.is_empty())
}

/// A legacy symbol needs its hash, which alone tells instantiations apart. A v0 symbol spells them out.
fn rust(mangled: &str, with_hash: bool) -> Option<String> {
    let name = rustc_demangle::try_demangle(mangled).ok()?;
    bounded(|out| if with_hash { write!(out, "{name}") } else { write!(out, "{name:#}") })
}

/// perf may print a legacy symbol as C++, escapes and all: `_$LT$T$GT$::f::h0123456789abcdef`. Mangling it again
/// leaves the escapes to the Rust demangler.
fn half_demangled_rust(text: &str) -> Option<String> {
    if !text.contains("$LT$") && !text.contains("$u7b$") {
        return None;
    }
    let segments: String = text.split("::").map(|segment| format!("{}{segment}", segment.len())).collect();
    rust(&format!("_ZN{segments}E"), true)
}

fn itanium(encoding: &str, options: DemangleOptions) -> Option<String> {
    let print = |encoding: &str| {
        let symbol = Symbol::new(encoding.as_bytes()).ok()?;
        bounded(|out| symbol.structured_demangle(out, &options))
    };
    let text = match thunk(encoding) {
        Some((role, target)) => [role, &print(&format!("_Z{target}"))?].concat(),
        None => print(encoding)?,
    };
    Some(if text.contains('<') { with_literal_suffixes(&without_empty_packs(text)) } else { text })
}

/// cpp_demangle leaves a comma for an empty parameter pack: `Manager<Function, >`.
fn without_empty_packs(text: String) -> String {
    let commas = [(", , ", ", "), (", >", ">"), (", )", ")"), ("<, ", "<"), ("(, ", "(")];
    commas.iter().fold(text, |text, (from, to)| if text.contains(from) { text.replace(from, to) } else { text })
}

/// Writes `(unsigned long)2` as `2ul`, as the source and every other tool do.
fn with_literal_suffixes(text: &str) -> String {
    const SUFFIXES: [(&str, &str); 5] = [
        ("unsigned int)", "u"),
        ("long)", "l"),
        ("unsigned long)", "ul"),
        ("long long)", "ll"),
        ("unsigned long long)", "ull"),
    ];
    let mut pieces = text.split('(');
    let mut written = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let literal = SUFFIXES.iter().find_map(|&(cast, suffix)| {
            let value = piece.strip_prefix(cast)?;
            let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
            (rest.len() < value.len()).then(|| [&value[..value.len() - rest.len()], suffix, rest])
        });
        written.extend(literal.unwrap_or(["(", piece, ""]));
    }
    written
}

/// A thunk's role in c++filt's words, which other tools' output has too, and the encoding of its target.
fn thunk(encoding: &str) -> Option<(&'static str, &str)> {
    let (role, offsets) = match encoding.get(..4)? {
        "_ZTh" => ("non-virtual thunk to ", 1),
        "_ZTv" => ("virtual thunk to ", 2),
        _ => return None,
    };
    Some((role, encoding[4..].splitn(offsets + 1, '_').nth(offsets)?))
}

fn msvc(symbol: &str) -> Option<String> {
    if symbol.len() > MAX_MSVC_SYMBOL || msvc_growth(symbol.as_bytes()) > MAX_MSVC_GROWTH {
        return None;
    }
    let flags = DemangleFlags::NO_ACCESS_SPECIFIERS
        | DemangleFlags::NO_MEMBER_TYPE
        | DemangleFlags::NO_MS_KEYWORDS
        | DemangleFlags::NO_CLASS_TYPE
        | DemangleFlags::SPACE_AFTER_COMMA
        | DemangleFlags::HUG_TYPE;
    let text = msvc_demangler::demangle(symbol, flags).ok().filter(|text| text.len() <= MAX_OUTPUT)?;
    Some(text.trim().to_owned())
}

/// The MSVC demangler cannot be stopped once it runs. A digit may be a back-reference, and these multiply with each
/// template or function type that they are nested in, most of all when spread evenly.
fn msvc_growth(symbol: &[u8]) -> f64 {
    let pairs = || symbol.windows(2);
    let lists = 1 + pairs().filter(|pair| matches!(**pair, [b'?', b'$'] | [b'A'..=b'Z', b'6' | b'8'])).count();
    // Lower-case letters occur only in identifiers, and those run up to the next `@`.
    let codes = symbol.split(|&byte| byte == b'@').flat_map(|part| part.iter().take_while(|c| !c.is_ascii_lowercase()));
    let references = codes.filter(|byte| byte.is_ascii_digit()).count();
    (1.0 + references as f64 / lists as f64).powi(lists as i32)
}
