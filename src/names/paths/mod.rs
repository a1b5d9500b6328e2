//! Source paths as profilers and coverage tools write them, on any system. The file system is never consulted.

mod cut;
mod dependency;
mod evidence;
mod suffix;

use std::borrow::Cow;

pub use cut::complete_cut_paths;
pub use dependency::{depth_in_dependency, is_dependency};
use rustc_hash::FxHashMap;
pub use suffix::{Found, SuffixIndex};

/// One spelling of a path: no `file://`, forward slashes, no `.` or resolvable `..`, an upper-case drive letter.
/// Other URLs keep their scheme and host, and network paths their two leading slashes.
pub fn normalize(path: &str) -> Cow<'_, str> {
    let is_clean = !path.contains(['\\', ':'])
        && path.split('/').enumerate().all(|(index, part)| match part {
            "" => index == 0,
            _ => part != "." && part != "..",
        });
    if is_clean {
        return Cow::Borrowed(path);
    }
    let local = from_file_url(path);
    let is_network = local.as_ref().map_or(path.starts_with("\\\\"), |local| local.starts_with("//"));
    let slashed = local.as_deref().unwrap_or(path).replace('\\', "/");
    // Windows' verbatim prefix, and the slash that a URL puts before a drive.
    let drive = ["//?/", "/"].iter().find_map(|mark| slashed.strip_prefix(mark).filter(|rest| has_drive(rest)));
    let text = drive.unwrap_or(&slashed);
    let (root, rest) = text.split_at(root_length(text));
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != ".." && !last.starts_with("...")) => drop(parts.pop()),
            ".." if !root.is_empty() && parts.is_empty() => {}
            _ => parts.push(part),
        }
    }
    let root = match root {
        _ if has_drive(root) => &root.to_ascii_uppercase(),
        "/" if is_network => "//",
        "" if parts.is_empty() => ".",
        _ => root,
    };
    Cow::Owned([root, &parts.join("/")].concat())
}

fn from_file_url(url: &str) -> Option<String> {
    let rest = url.strip_prefix("file://")?;
    let rest = rest.strip_prefix("localhost").filter(|path| path.starts_with('/')).unwrap_or(rest);
    let path = percent_encoding::percent_decode_str(rest).decode_utf8_lossy();
    let has_host = !path.starts_with('/') && !has_drive(&path);
    Some([if has_host { "//" } else { "" }, &path].concat())
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// The length of `/`, `C:/` or `https://host/` at the start; zero for a relative path.
fn root_length(path: &str) -> usize {
    if has_drive(path) {
        return 3;
    }
    match path.split_once("://") {
        Some((scheme, rest)) if !scheme.contains('/') => {
            rest.find('/').map_or(path.len(), |slash| path.len() - rest.len() + slash + 1)
        }
        _ => usize::from(path.starts_with('/')),
    }
}

/// What follows the last slash of either kind.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// All but the [`base_name`].
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

/// Where each folder of a path ends, behind its slash.
pub fn folder_ends(path: &str) -> impl Iterator<Item = usize> {
    path.match_indices('/').map(|(slash, _)| slash + 1)
}

/// The prefix that genhtml would hide: the directory whose removal saves the most characters over all paths, among
/// those that hold no file directly. It ends in a slash or is empty, and not every path need start with it.
pub fn common_prefix(paths: &[&str]) -> String {
    struct Directory<'a> {
        prefix: &'a str,
        saved: u64,
        holds_file: bool,
    }
    let mut directories: Vec<Directory> = Vec::new();
    let mut children: FxHashMap<(Option<usize>, &str), usize> = FxHashMap::default();
    for path in paths {
        let (mut parent, mut length) = (None, 0);
        for part in path.split_inclusive('/').filter(|part| part.ends_with('/')) {
            length += part.len();
            let index = *children.entry((parent, part)).or_insert_with(|| {
                directories.push(Directory { prefix: &path[..length], saved: 0, holds_file: false });
                directories.len() - 1
            });
            directories[index].saved += length as u64;
            parent = Some(index);
        }
        if let Some(index) = parent {
            directories[index].holds_file = true;
        }
    }
    let candidates = directories.iter().filter(|directory| !directory.holds_file && directory.prefix != "/");
    let best = candidates.max_by_key(|directory| (directory.saved, std::cmp::Reverse(directory.prefix)));
    best.map_or_else(String::new, |directory| directory.prefix.to_owned())
}

#[cfg(test)]
mod tests;
