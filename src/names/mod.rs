//! Demangling and shortening of symbols; normalising and matching of paths.

pub mod paths;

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
