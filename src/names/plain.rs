//! Names that need no demangler: most symbols of a C or C++ program.

use super::signature::is_hash;

/// Whether the symbol is its own name at a glance, like `main` or `runtime.mallocgc`.
pub fn is_identifier(symbol: &str) -> bool {
    let bare = symbol.trim_start_matches('_');
    let may_be_mangled = bare.len() < symbol.len() && bare.starts_with(['Z', 'R']);
    !may_be_mangled && bare.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'/'))
}

/// The name of an Itanium symbol that has only identifiers in it, perhaps ending in a constructor or destructor.
/// The parameters are not read.
pub fn itanium_name(symbol: &str) -> Option<String> {
    let encoding = symbol.strip_prefix("_Z")?;
    if memchr::memchr3(b'$', b'@', b':', encoding.as_bytes()).is_some() {
        return None;
    }
    let Some(nested) = encoding.strip_prefix('N') else {
        let (name, rest) = identifier(encoding)?;
        // Template arguments and ABI tags are part of the name.
        return (!rest.starts_with(['I', 'B'])).then(|| name.to_owned());
    };
    let mut name = String::with_capacity(symbol.len() + 16);
    let (mut last, mut rest) = identifier(nested.strip_prefix('K').unwrap_or(nested))?;
    loop {
        name.push_str(last);
        let separator = match rest.as_bytes() {
            [b'E', ..] => return Some(name),
            [b'C', b'1'..=b'3', b'E', ..] => "::",
            [b'D', b'0'..=b'2', b'E', ..] => "::~",
            _ => {
                name.push_str("::");
                (last, rest) = identifier(rest)?;
                continue;
            }
        };
        name.push_str(separator);
        rest = &rest[2..];
    }
}

/// Splits off `<length><identifier>`, which `L` precedes if it has internal linkage.
fn identifier(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('L').unwrap_or(text);
    let (length, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let (name, rest) = rest.split_at_checked(length.parse().ok()?)?;
    if name == "_GLOBAL__N_1" {
        return Some(("(anonymous namespace)", rest));
    }
    let is_special = name.is_empty() || name.starts_with("_GLOBAL_") || name.contains('.') || is_hash(name.as_bytes());
    (!is_special).then_some((name, rest))
}
