//! `hotcov bundle`, run as a program.

mod support;

use std::fs;

use hotcov::input::{self, Opened, Options};
use support::cli::{Done, Folder, finish, json};
use support::data_path;

fn bundle(folder: &Folder, arguments: &str) -> Done {
    finish(folder.command(&format!("bundle {arguments}")).env("HOTCOV_VIEWER", data_path("programs/viewer.html")))
}

fn open(folder: &Folder, name: &str) -> Opened {
    input::open(name, &mut fs::File::open(folder.path(name)).unwrap(), &Options::default()).unwrap()
}

fn source_texts(folder: &Folder, name: &str) -> Vec<String> {
    let parts = open(folder, name).parts;
    let sources = parts.iter().filter_map(|part| part.content.as_sources());
    sources.flat_map(|sources| sources.files.values().map(|text| text.to_string())).collect()
}

fn project(named: &[&str]) -> Folder {
    let lcov: String = named.iter().map(|path| format!("SF:{path}\nDA:1,1\nend_of_record\n")).collect();
    Folder::with(&[
        ("a.info", &lcov),
        ("p/src/a.c", "a"),
        ("p/src/b.c", "b"),
        ("p/util.c", "util"),
        ("out.c", "outside"),
    ])
}

#[test]
fn sources_are_taken_only_when_asked_for() {
    let folder = project(&["/ci/build/src/a.c", "/ci/build/vendor/util.c", "/usr/include/b.c"]);
    assert!(bundle(&folder, "a.info -o r.html").err.contains("--source-root DIR adds"));
    assert!(source_texts(&folder, "r.html").is_empty());
    assert!(bundle(&folder, "a.info -o r.html --source-root p").err.contains("took 1 source file from p"));
    assert_eq!(source_texts(&folder, "r.html"), ["a"]);
    assert_eq!(json(folder.run("summary --json r.html")), json(folder.run("summary --json a.info")));
}

#[cfg(unix)]
#[test]
fn sources_are_visible_text_files_below_the_root() {
    let folder = project(&[]);
    let outside = folder.path("out.c");
    let named = ["src/a.c", "../out.c", outside.to_str().unwrap(), "leak.c", "up/out.c", ".env", ".git/c.c", "env.c"];
    let named = named.into_iter().chain(["blob.c", "huge.c", "alias.c"]);
    folder.write("a.info", named.map(|path| format!("SF:{path}\nDA:1,1\nend_of_record\n")).collect::<String>());
    [("p/.env", "key"), ("p/.git/c.c", "git"), ("p/blob.c", "\0")]
        .into_iter()
        .for_each(|(to, text)| folder.write(to, text));
    folder.write("p/huge.c", vec![b'x'; (16 << 20) + 1]);
    for (link, target) in [("p/leak.c", "../out.c"), ("p/up", ".."), ("p/env.c", ".env"), ("p/alias.c", "src/b.c")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let done = bundle(&folder, "a.info -o r.html --source-root p");
    assert!(done.err.contains("left out 2 source files"), "{done:?}");
    assert_eq!(source_texts(&folder, "r.html"), ["b", "a"]);
}

#[test]
fn a_bundle_keeps_its_title_view_and_sources_unless_told_otherwise() {
    let folder = project(&["/ci/src/a.c"]);
    bundle(&folder, "a.info -o r.html --source-root p --title One --view #file=/ci/src/a.c");
    assert!(bundle(&folder, "r.html -o same.html").err.contains("kept the code of 1 file"));
    assert_eq!(fs::read(folder.path("same.html")).unwrap(), fs::read(folder.path("r.html")).unwrap());
    assert_eq!(open(&folder, "same.html").presentation.unwrap().view, "file=src%2Fa.c");
    bundle(&folder, "r.html -o other.html --no-source --title Two --view nodes=9");
    let presentation = open(&folder, "other.html").presentation.unwrap();
    assert_eq!((presentation.title.as_deref(), &*presentation.view), (Some("Two"), "nodes=9"));
    assert!(source_texts(&folder, "other.html").is_empty());
}

#[cfg(unix)]
#[test]
fn output_never_replaces_what_was_read_and_is_whole_or_absent() {
    let folder = project(&["/ci/src/a.c"]);
    std::os::unix::fs::symlink("a.info", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("a.info"), folder.path("hard")).unwrap();
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let before = count();
    for output in ["a.info", "p/../a.info", "soft", "hard", "p/src/a.c"] {
        let (text, done) =
            (fs::read(folder.path(output)).unwrap(), bundle(&folder, &format!("a.info --source-root p -o {output}")));
        assert!(done.status == 2 && done.err.contains("would replace the input"), "{done:?}");
        assert_eq!(fs::read(folder.path(output)).unwrap(), text);
    }
    for arguments in ["a.info out.c -o r.html", "a.info -o absent/r.html", "a.info -o r.html --source-root x"] {
        assert_eq!((bundle(&folder, arguments).status, count()), (2, before), "{arguments}");
    }
    assert_eq!((bundle(&folder, "a.info -o r.html").status, count()), (0, before + 1));
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions("r.html"), permissions("out.c"));
    assert_eq!(bundle(&folder, "a.info -o -").out, fs::read_to_string(folder.path("r.html")).unwrap());
}
