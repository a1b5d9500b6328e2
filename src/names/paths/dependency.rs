//! Recognises the places where toolchains and package managers keep other people's code.

use super::normalize;

/// Directories that hold dependencies wherever they are. `*` ends a component that may go on.
const ANYWHERE: &[&str] = &[
    "node_modules",
    "site-packages",
    "dist-packages",
    ".cargo/registry/src/*",
    "cargo/registry/src/*",
    ".cargo/registry",
    ".cargo/git/checkouts",
    "cargo/git/checkouts",
    "lib/rustlib/src/rust",
    ".rustup",
    "go/pkg/mod",
    "lib/python2*",
    "lib/python3*",
    "lib64/python3*",
    "Python3*/Lib",
    "racket*/collects",
    "Racket*/collects",
    "collects/racket",
    "share/racket/pkgs",
    "racket*/share/pkgs",
    "Racket*/share/pkgs",
    "include/c++",
    "lib/gcc",
    "lib/clang",
    "lib/ruby",
    "SDKs/MacOSX*",
    "Microsoft Visual Studio",
    "Windows Kits",
    "hostedtoolcache",
    ".m2/repository",
    ".gradle/caches",
    ".nuget/packages",
    ".conan",
    ".conan2",
    "vcpkg_installed",
    "_deps",
];

/// Directories that hold dependencies when a path starts with them.
const AT_START: &[&str] = &[
    "/usr/include",
    "/usr/local/include",
    "/usr/local/go/src",
    "/usr/lib/go*/src",
    "/usr/share/go*/src",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/lib/x86_64-*",
    "/lib/aarch64-*",
    "/lib64",
    "/rustc/*",
    "/rust/deps",
    "/opt/homebrew",
    "/usr/local/Cellar",
    "/Library/Developer",
    "/System/Library",
    "/Applications/Xcode*",
    "/build/glibc-*",
    "C:/Program Files/Go/src",
    "$GOROOT/src",
    "GOROOT/src",
    "<collects>",
    "<pkgs>",
    "node:*",
    "<frozen *",
    "sysdeps",
];

/// Whether the file belongs to the system, a toolchain or an installed package rather than to the project.
pub fn is_dependency(path: &str) -> bool {
    depth_in_dependency(&normalize(path)).is_some()
}

/// For a dependency's normalised path, how many trailing components lie within the place that holds it, such as
/// `react/index.js`. They name the file wherever it is installed.
pub fn depth_in_dependency(path: &str) -> Option<usize> {
    let parts: Vec<&str> = path.split('/').collect();
    let after = |start: usize, patterns: &[&str]| {
        let first = parts[start].as_bytes().first();
        let likely = patterns.iter().filter(|pattern| first.is_none() || pattern.as_bytes().first() == first);
        likely.filter_map(|pattern| matched_length(&parts[start..], pattern)).max().map(|length| start + length)
    };
    // Go's module cache, wherever it is, and paths built with `-trimpath` have `module@v1.2.3`.
    let is_module =
        |part: &&str| part.split_once("@v").is_some_and(|(_, v)| v.starts_with(|c: char| c.is_ascii_digit()));
    // Racket cuts the front off a path, and with it the name of its installation.
    let is_racket_package = |two: &[&str]| path.starts_with("...") && two[0] == "pkgs" && two[1].ends_with("-lib");
    let end = (0..parts.len() - 1)
        .rev()
        .find_map(|start| after(start, ANYWHERE))
        .or_else(|| after(0, AT_START))
        .or_else(|| parts.windows(2).position(is_racket_package).map(|at| at + 1))
        .or_else(|| parts.iter().position(is_module).filter(|_| path.ends_with(".go")))?;
    Some(parts.len() - end)
}

/// The number of components in the pattern, if `parts` starts with it.
fn matched_length(parts: &[&str], pattern: &str) -> Option<usize> {
    pattern.split('/').try_fold(0, |index, wanted| {
        let part = *parts.get(index)?;
        wanted.strip_suffix('*').map_or(part == wanted, |start| part.starts_with(start)).then_some(index + 1)
    })
}
