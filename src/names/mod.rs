//! Demangling and shortening of symbols; normalising and matching of paths.
//!
//! A symbol does not say which language it is from, so every step goes by its shape, and leaves alone what it does
//! not recognise: `string<?` and `(garbage collector)` are names too.

mod demangle;
mod distinguish;
mod dotted;
mod key;
pub mod paths;
mod plain;
pub mod rules;
mod scoped;
mod signature;
mod tokens;

use std::borrow::Cow;

pub use distinguish::distinguish;
use dotted::Dotted;
pub use key::match_key;
use scoped::Scoped;
pub use scoped::is_closure;

/// The three ways to write a function's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    /// The demangled symbol: `int ns::Ring<int>::push(int const&)`.
    pub signature: String,
    /// That without return type, parameters and Rust's hash: `ns::Ring<int>::push`.
    pub name: String,
    /// The last two segments, with their argument lists folded: `Ring<…>::push`.
    pub short: String,
}

/// Demangles and shortens a symbol. One that cannot be demangled is its own signature.
pub fn describe(symbol: &str) -> Name {
    let name = qualified(symbol).into_owned();
    Name { signature: demangle::signature(symbol).unwrap_or_else(|| symbol.to_owned()), short: shorten(&name), name }
}

/// The `name` that [`describe`] gives, without the cost of the other two.
pub fn qualified(symbol: &str) -> Cow<'_, str> {
    if plain::is_identifier(symbol) {
        return Cow::Borrowed(symbol);
    }
    match plain::itanium_name(symbol).or_else(|| demangle::name(symbol)) {
        Some(name) => Cow::Owned(name),
        None => signature::name(symbol),
    }
}

fn shorten(name: &str) -> String {
    let name = signature::without_version(name);
    match (Dotted::parse(name), Scoped::parse(name)) {
        (Some(dotted), _) => dotted.short(),
        (None, Some(scoped)) => scoped.short(),
        (None, None) => name.to_owned(),
    }
}

/// The function's own name within a qualified one, without arguments: `push`.
pub fn last_segment(name: &str) -> &str {
    match Dotted::parse(name) {
        Some(dotted) => dotted.function(),
        None => Scoped::parse(name).and_then(|scoped| Some(scoped.segments.last()?.stem)).unwrap_or(name),
    }
}

/// The Rust crate, outermost C++ scope, Go import path or Java package of a qualified name.
pub fn package(name: &str) -> Option<&str> {
    match Dotted::parse(name) {
        Some(dotted) => dotted.package(name),
        None => Scoped::parse(name)?.package(),
    }
}

#[cfg(test)]
mod tests;
