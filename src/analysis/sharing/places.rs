//! What the front of a path says about a machine and its user.

use crate::names::paths::normalize;

const HOMES: [&str; 4] = ["home", "Users", "users", "Documents and Settings"];
/// Folders in which the folder of homes may lie, besides those named by one letter.
const MOUNTS: [&str; 12] =
    ["..", "@fs", "cygdrive", "export", "host", "host_mnt", "run", "desktop", "System", "Volumes", "Data", "usr"];
/// Folders at the top that hold the work of many users or projects.
const COMMONS: [&str; 17] = [
    "tmp",
    "var",
    "private",
    "opt",
    "srv",
    "mnt",
    "media",
    "data",
    "nfs",
    "net",
    "local",
    "scratch",
    "builds",
    "build",
    "work",
    "workspaces",
    "__w",
];
/// Folders that belong to a project, even if all of its files lie in one of them.
const PROJECT_FOLDERS: [&str; 7] = ["src", "source", "lib", "include", "test", "tests", "internal"];

pub fn is_project_folder(folder: &str) -> bool {
    PROJECT_FOLDERS.contains(&folder.trim_end_matches('/'))
}

/// Whether the text starts like a path that does not start in the project: absolute, a URL, cut short, or with `..`.
pub fn is_located(text: &str) -> bool {
    let scheme = text.bytes().take(24).take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'-').count();
    match text.as_bytes() {
        [b'/' | b'\\', next, ..] => !next.is_ascii_whitespace(),
        [b'.', b'.', b'.', next, ..] => !next.is_ascii_whitespace(),
        [b'.', b'.', b'/' | b'\\', ..] | [b'~', b'/', ..] => true,
        [letter, b':', b'/' | b'\\', ..] => letter.is_ascii_alphabetic(),
        _ => scheme > 0 && (text[scheme..].starts_with("://") || text.starts_with("file:/")),
    }
}

/// Whether the path is, or lies in, a home or another folder that is likely to bear someone's name.
pub fn is_private(path: &str) -> bool {
    Front::of(&as_folder(path)).is_some_and(|front| front.is_home || front.is_common)
}

pub fn is_home(path: &str) -> bool {
    let folder = as_folder(path);
    Front::of(&folder).is_some_and(|front| front.is_home && front.private == folder.len())
}

/// Normalised, and with a slash at its end.
pub fn as_folder(path: &str) -> String {
    format!("{}/", normalize(path).trim_end_matches('/'))
}

/// The part of a normalised path that is no part of any project. Lengths are in bytes, and end behind a slash.
#[derive(Clone, Copy)]
pub struct Front {
    /// This much is never stored.
    pub private: usize,
    /// Paths that differ within this much belong to different projects.
    pub project: usize,
    pub is_home: bool,
    is_common: bool,
}

impl Front {
    /// `None` for a path that gives nothing away: a relative one, or one on the web.
    pub fn of(path: &str) -> Option<Self> {
        if !is_located(path) {
            return None;
        }
        let after = |at: usize| path[at..].find('/').map(|slash| at + slash + 1);
        let is_url = path.split_once("://").is_some_and(|(scheme, _)| !scheme.contains('/'));
        let has_host = is_url || path.starts_with("//");
        let top = if has_host { after(after(after(0)?)?)? } else { after(0)? };
        let home = home_length(path, top);
        if home.is_none() && (is_url || path.starts_with("../")) {
            return None;
        }
        let folder = |at: usize| Some(&path[at..after(at)? - 1]);
        let is_common = folder(top).is_some_and(|name| COMMONS.contains(&name));
        let private = home.or(after(top).filter(|_| is_common)).unwrap_or(top);
        Some(Self { private, project: after(private).unwrap_or(private), is_home: home.is_some(), is_common })
    }
}

/// `top` is the length of the root, or of what a cut left of a folder.
fn home_length(path: &str, top: usize) -> Option<usize> {
    if path.starts_with("~/") {
        return Some(top);
    }
    let piece = path[..top - 1].strip_prefix("...");
    let mut folders = path[top..].split_inclusive('/').take_while(|folder| folder.ends_with('/'));
    let mut length = top;
    while let Some(folder) = folders.next() {
        let (name, is_first) = (&folder[..folder.len() - 1], length == top);
        length += folder.len();
        if HOMES.contains(&name) {
            return Some(length + folders.next()?.len());
        }
        // Behind a cut such as `...me/`, the first folder may be a user's.
        let may_be_user = piece.is_some_and(|piece| HOMES.iter().any(|homes| homes.ends_with(piece)));
        if is_first && (name == "root" || may_be_user && !is_project_folder(name)) {
            return Some(length);
        }
        // Any folder at the top may be a mount point, but `/app/src/home/` is a project's.
        let is_mount = name.len() == 1 || MOUNTS.contains(&name) || COMMONS.contains(&name);
        if !is_mount && (!is_first || is_project_folder(name) || name == "app") {
            break;
        }
    }
    None
}
