//! What replaces genhtml and lcov on the command line.

mod support;

use std::fs;

use hotcov::input::{self, Opened, Options};
use hotcov::model::{TableKind, View};
use serde_json::{Value, json};
use support::cli::{Done, Folder, finish, json};
use support::data_path;

const REPORT: &str = "TN:unit\nSF:/ci/one/src/a.c\nFN:1,f\nFNDA:1,f\nDA:1,1\nDA:2,0\nDA:3,0\nend_of_record\n\
    SF:/ci/two/src/a.c\nDA:2,4\nend_of_record\n\
    TN:secret_test\nSF:/ci/one/secret/b.c\nFN:1,secret_f\nFNDA:1,secret_f\nDA:1,1\nend_of_record\n";

fn folder() -> Folder {
    Folder::with(&[("a.info", REPORT), ("p/one/src/a.c", "a\nb\nc\n"), ("p/one/secret/b.c", "secret text\n")])
}

fn bundle(folder: &Folder, arguments: &str) -> Done {
    finish(folder.command(&format!("bundle {arguments}")).env("HOTCOV_VIEWER", data_path("programs/viewer.html")))
}

fn open(folder: &Folder, name: &str) -> Opened {
    input::open(name, &mut fs::File::open(folder.path(name)).unwrap(), &Options::default()).unwrap()
}

fn ratio(hit: u64, found: u64) -> Value {
    json!({"hit": hit, "found": found})
}

#[test]
fn paths_are_rewritten_then_chosen_and_merge() {
    let files =
        json(folder().run("files a.info --json --substitute /ci/one/= --substitute s#^/ci/t.o/## --include src/*"));
    let expected = json!([{"file": "src/a.c", "lines": ratio(2, 3), "functions": ratio(1, 1),
        "branches": null, "conditions": null, "statements": null}]);
    assert_eq!(files, expected);
}

#[test]
fn idle_patterns_warn_and_leaving_nothing_fails() {
    let done = folder().run("summary a.info --exclude secret --substitute x=y --include *");
    assert_eq!((done.status, done.err.matches("warning").count()), (0, 2), "{done:?}");
    let done = folder().run("summary a.info --include *.c --exclude /ci/*");
    assert!(done.status == 2 && done.err.contains("leave no covered file"), "{done:?}");
}

#[test]
fn nothing_of_an_excluded_file_stays_in_a_bundle() {
    let folder = folder();
    let stored = |arguments: &str| {
        assert_eq!(bundle(&folder, &format!("{arguments} -o r.html")).status, 0);
        let opened = open(&folder, "r.html");
        format!("{:?} {:?}", opened.parts, opened.presentation)
    };
    assert!(stored("a.info --source-root p --view file=/ci/one/secret/b.c").contains("secret text"));
    fs::rename(folder.path("r.html"), folder.path("all.html")).unwrap();
    for input in ["a.info --source-root p", "all.html"] {
        let text = stored(&format!("{input} --exclude *secret/*"));
        assert!(text.contains("a.c") && !text.contains("secret"), "{text}");
    }
}

#[test]
fn functions_whose_paths_become_equal_are_one() {
    let stacks = "main (/a/m.py:1);f (/a/m.py:5) 3\nmain (/b/m.py:1);f (/b/m.py:5) 4\n";
    let edges = "# callgrind format\nevents: Ir\nfl=/a/m.py\nfn=f\n1 3\nfl=/b/m.py\nfn=f\n1 4\n";
    for profile in [stacks, edges] {
        let rows = json(Folder::with(&[("p", profile)]).run("functions p --json --substitute s#^/[ab]/##"));
        assert_eq!((&rows[0]["file"], &rows[0]["self"]), (&json!("m.py"), &json!(7)));
    }
}

#[test]
fn markers_take_out_lines_functions_and_branches() {
    let source = "f // LCOV_EXCL_LINE\n// LCOV_EXCL_START\nx\n// LCOV_EXCL_STOP\n// LCOV_EXCL_BR_LINE\n\
        // LCOV_EXCL_EXCEPTION_BR_START\nx\n// LCOV_EXCL_EXCEPTION_BR_STOP\n// LCOV_EXCL_BR_START\n// LCOV_EXCL_BR_STOP\n";
    let rows: String = (1..=10).map(|at| format!("DA:{at},1\nBRDA:{at},0,0,1\nBRDA:{at},e0,1,0\n")).collect();
    let report = format!("SF:/ci/src/a.c\nFN:1,f\nFN:4,g\n{rows}end_of_record\n");
    let folder = Folder::with(&[("a.info", &report), ("src/a.c", source)]);
    let figures = |flags: &str| {
        let coverage = &json(folder.run(&format!("summary a.info --json --source-directory . {flags}")))["coverage"];
        ["lines", "functions", "branches"].map(|kind| coverage[kind].clone())
    };
    assert_eq!(figures(""), [ratio(7, 7), ratio(0, 1), ratio(5, 8)]);
    assert_eq!(figures("--no-markers"), [ratio(10, 10), ratio(0, 2), ratio(10, 20)]);
}

#[test]
fn thresholds_are_exact_and_need_whole_data() {
    let folder = folder();
    folder.write("cut.info", "SF:c.c\nDA:1,1\nDA:x\n");
    for (arguments, status) in [
        ("a.info --fail-under-lines 60 --fail-under-functions 100", 0),
        ("a.info --fail-under-lines 60.001", 1),
        ("a.info --substitute two=one --exclude *b.c --fail-under-lines 66.67", 1),
        ("a.info --fail-under-branches 0 --fail-under-lines 99", 2),
        ("a.info cut.info --exclude c.c --fail-under-lines 1", 2),
    ] {
        for done in [
            folder.run(&format!("summary {arguments}")),
            folder.run(&format!("export --format markdown {arguments}")),
            bundle(&folder, &format!("-o - {arguments}")),
        ] {
            assert!(done.status == status && !done.out.is_empty(), "{arguments}: {done:?}");
        }
    }
}

#[test]
fn many_shards_add_up_and_keep_their_warnings() {
    let folder = folder();
    let shard = |at: usize| {
        let text = format!("SF:a.c\nFN:1,f\nFNDA:1,f\nDA:1,1\nend_of_record\nSF:{at}.c\nDA:1,0\nend_of_record\n");
        folder.write(&format!("{at}.info"), text + if at == 3 { "SF:a.c\nDA:x\n" } else { "" });
        format!("{at}.info ")
    };
    let shards: String = (0..50).map(shard).collect();
    assert_eq!(json(folder.run(&format!("functions --json {shards} 0.info")))[0]["hits"], 50);
    assert_eq!(folder.run(&format!("export --format csv {shards}")).out.lines().count(), 52);
    let done = folder.run(&format!("summary {shards} --fail-under-lines 0"));
    assert!(done.status == 2 && done.err.contains(" 3.info"), "{done:?}");
}

#[test]
fn a_genhtml_command_line_makes_a_bundle() {
    let folder = folder();
    let flags = "--branch-coverage --demangle-cpp --legend -s -q --ignore-errors source -t Nightly --flat --no-prefix";
    let done = bundle(&folder, &format!("{flags} --rc genhtml_hi_limit=80 a.info --output-directory out/html"));
    assert_eq!(done.status, 0, "{done:?}");
    let presentation = open(&folder, "out/html/index.html").presentation.unwrap();
    let view = View::from_fragment(&presentation.view);
    assert_eq!(presentation.title.as_deref(), Some("Nightly"));
    assert_eq!((view.table, view.limits.as_deref()), (Some(TableKind::FlatFiles), Some("75_80")));
    assert_eq!(view.prefix.as_deref(), Some(""));
}
