//! One spelling for the many that tools give a function.

use std::borrow::Cow;

use super::dotted::Dotted;
use super::scoped::{Scoped, fold_groups, is_closure};
use super::signature::{self, without_clone, without_version};
use super::tokens::{Kind, is_word_byte};

/// A key under which different tools' spellings of a qualified name agree.
///
/// Instantiations, overloads and clones of a function share a key. So do all the closures directly within one
/// function, because legacy Rust symbols do not number them and compilers number lambdas differently. The methods
/// that different traits give one type do not.
pub fn match_key(name: &str) -> Cow<'_, str> {
    if name.split("::").all(|segment| segment.bytes().all(|byte| is_word_byte(byte) && byte != b'$')) {
        return Cow::Borrowed(signature::without_hash(name));
    }
    let bare = without_clone(without_source_file(without_version(name)));
    let bare = signature::name(bare);
    let key = Dotted::parse(&bare).map(|dotted| dotted.key()).or_else(|| Scoped::parse(&bare).map(|s| scoped_key(&s)));
    key.map_or(bare, Cow::Owned)
}

/// llvm-cov puts its file before a static C function: `parse.c:skip`.
fn without_source_file(name: &str) -> &str {
    let Some((file, function)) = name.rsplit_once([':', ';']) else { return name };
    let is_c = [".c", ".cc", ".cpp", ".cxx", ".m", ".h"].iter().any(|extension| file.ends_with(extension));
    let is_function = function.starts_with(|c: char| !c.is_ascii_digit()) && function.bytes().all(is_word_byte);
    if is_c && is_function { function } else { name }
}

fn scoped_key(scoped: &Scoped) -> String {
    let stems = |range: std::ops::Range<usize>| {
        let named = range.filter(|&index| !scoped.is_lambda_call(index));
        named.map(|index| stem_key(scoped.segments[index].stem)).collect::<Vec<_>>().join("::")
    };
    let count = scoped.segments.len();
    let path = match scoped.implements {
        Some((name, own)) => format!("<{} as {}>::{}", stems(0..own), without_arguments(name), stems(own..count)),
        None => stems(0..count),
    };
    [scoped.role, &path, scoped.stub].concat()
}

fn stem_key(stem: &str) -> Cow<'_, str> {
    if is_closure(stem) {
        Cow::Borrowed("{closure}")
    } else if stem.starts_with("{shim:") {
        Cow::Borrowed("{shim}")
    } else if let Some((function, _)) = stem.split_once("{{").filter(|_| stem.ends_with("shim}}")) {
        Cow::Owned(format!("{function}::{{shim}}"))
    } else if let Some(target) = stem.strip_prefix("operator ").filter(|target| target.contains('<')) {
        Cow::Owned(format!("operator {}", without_arguments(target)))
    } else if stem.starts_with(['(', '[', '&', '*']) {
        Cow::Owned(without_arguments(stem))
    } else {
        Cow::Borrowed(stem)
    }
}

/// Legacy Rust symbols have `[T]` where v0 symbols have `[u8]`, so slices and tuples lose their contents as well.
fn without_arguments(name: &str) -> String {
    fold_groups(name, |group| (group.kind != Kind::Group(b'<')).then_some(""))
}
