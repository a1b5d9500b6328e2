//! Judges the files of a folder or an archive by their paths, before any is read.

use serde::{Deserialize, Serialize};

use crate::names::paths::folder_of;

const SOURCE_EXTENSIONS: &str = "adb ads asm bash c c++ cc cjs clj cljs cpp cppm cs cts cu cuh cxx d dart el erl ex exs \
    f f03 f90 f95 fs go groovy h h++ hh hpp hrl hs hxx inc inl ipp java jl js jsx kt kts lisp lua m mjs ml mli mm mts nim \
    pas php pl pm py pyx r rb rkt rktl rs s scala scm sh sql ss sv svelte swift tcc tpp ts tsx v vb vue zig";

/// Build products, media and prose. Prose can quote a report, and must not be taken for one.
const IDLE_EXTENSIONS: &str = "a adoc class css dll dylib exe gif ico jar jpeg jpg lib lock map md mp4 o obj pdb pdf png \
    pyc rlib rmeta rst so svg ttf wasm webp whl woff woff2 zo";

/// Folders that hold nothing of the project's own.
const FOREIGN_FOLDERS: [&str; 7] = [".git", ".hg", ".svn", ".venv", "__MACOSX", "node_modules", "site-packages"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Triage {
    Skip,
    Source,
    /// Only its content can tell whether it is a report.
    Candidate,
}

/// `path` starts at what the user chose.
pub fn triage(path: &str) -> Triage {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_among = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
    // macOS keeps a file's attributes in `._name`.
    if !is_worth_entering(folder) || name.starts_with("._") || is_among(IDLE_EXTENSIONS) {
        Triage::Skip
    } else if !is_among(SOURCE_EXTENSIONS) {
        Triage::Candidate
    } else if segments(path).any(|name| name.starts_with('.') || name == "target") {
        Triage::Skip
    } else {
        Triage::Source
    }
}

/// Whether anything below the folder can be of use. `folder` starts at what the user chose, which may be hidden.
///
/// Maven and cargo-llvm-cov write their reports below `target`, so only the compiler's folders in it are left out.
pub fn is_worth_entering(folder: &str) -> bool {
    let mut is_in_target = false;
    segments(folder).enumerate().all(|(depth, name)| {
        let is_compiled = is_in_target && matches!(name, "debug" | "release" | "doc" | "classes" | "test-classes");
        is_in_target |= name == "target";
        !(is_compiled || FOREIGN_FOLDERS.contains(&name) || depth > 0 && name.starts_with('.'))
    })
}

/// Whether the file lies where projects keep the inputs of their tests.
pub(super) fn is_sample(path: &str) -> bool {
    let folders: Vec<&str> = segments(folder_of(path)).collect();
    folders.iter().any(|name| matches!(*name, "testdata" | "test-data" | "test_data" | "fixtures" | "__fixtures__"))
        || folders.windows(2).any(|pair| matches!(pair, ["test" | "tests", "data" | "resources"]))
}

pub(super) fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_decide() {
        let all = |paths: &str, wanted| paths.split(' ').for_each(|path| assert_eq!(triage(path), wanted, "{path}"));
        all("a.cpp ./app/src/Main.JAVA", Triage::Source);
        all("lcov.info app/target/site/jacoco.xml .nyc_output/1.json app/.coverage perf", Triage::Candidate);
        all(".env.js .ssh/a.sh app/.cache/lcov.info ../a.c target/a.rs app/target/debug/x a/._lcov.info", Triage::Skip);
        all("node_modules/x/lcov.info app\\.git\\HEAD README.md", Triage::Skip);
    }
}
