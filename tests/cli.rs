//! The command line, run as a program.

mod support;

use serde_json::json;
use support::cli::{Folder, finish, json, run};

const FOLDED: &str = "main;parse;lex 30\nmain;eval;eval;apply 70\n";
const LCOV: &str = "SF:/app/eval.c\nFN:1,_Z4evali\nFN:5,apply\nFNDA:7,_Z4evali\nDA:1,7\nDA:5,0\nend_of_record\n";

#[test]
fn summary_gives_totals_and_null_for_what_is_missing() {
    let folder = Folder::with(&[("a.folded", FOLDED), ("a.info", LCOV)]);
    let summary = json(folder.run("summary --json a.folded a.info"));
    assert_eq!(
        summary["profile"],
        json!({"metric": "samples", "unit": "samples", "total": 100, "functions": 5, "calls": 5,
               "untested": 70, "matched": 70, "baseline_total": null})
    );
    assert_eq!(summary["coverage"]["lines"], json!({"hit": 1, "found": 2}));
    assert!(summary["coverage"]["branches"].is_null());
    assert!(folder.run("summary a.info").out.contains("Lines      50.0% (1/2)"));
}

#[test]
fn functions_lists_both_kinds_of_rows_once() {
    let folder = Folder::with(&[("a.folded", FOLDED), ("a.info", LCOV)]);
    let rows = json(folder.run("functions --json --sort hits a.folded a.info"));
    assert_eq!(rows.as_array().unwrap().len(), 5);
    assert_eq!([&rows[0]["name"], &rows[0]["total"], &rows[0]["hits"]], [&json!("eval"), &json!(70), &json!(7)]);
    let table = folder.run("functions --limit 1 a.folded").out;
    assert_eq!(table, "    Self     Total  Function\n70 70.0%  70 70.0%  apply\n");
}

#[test]
fn standard_input_is_read_and_escape_sequences_stay_text() {
    let done = run("functions -", "main;\u{9b}2Jevil\x07 1\n");
    assert!(done.out.contains("evil") && !done.out.contains(['\u{9b}', '\x07']), "{done:?}");
}

#[test]
fn bad_input_and_bad_requests_exit_with_2() {
    let folder = Folder::with(&[("a.folded", FOLDED), ("notes.txt", "Dear reader,\nthis is prose.\n")]);
    for (arguments, cause) in [
        ("summary a.folded notes.txt", "notes.txt"),
        ("summary absent.info", "absent.info"),
        ("summary a.folded --metric cycles", "the profiles have: samples"),
        ("functions a.folded --sort hits", "no column `hits`"),
    ] {
        folder.assert_refused(arguments, cause);
    }
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    for command in ["", "summary", "functions", "bundle", "completions"] {
        assert!(run(&format!("{command} --help"), "").out.contains(&format!("  hotcov {command}")), "{command}");
    }
    assert!(run("completions bash", "").out.contains("--source-root"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::with(&[("a.folded", FOLDED)]);
    for arguments in ["functions a.folded", "functions --json a.folded", "completions zsh"] {
        let (_, writer) = std::io::pipe().unwrap();
        let done = finish(folder.command(arguments).stdout(writer));
        assert_eq!((done.status, &*done.err), (0, ""), "{arguments}");
    }
}

#[test]
fn a_named_format_overrules_detection() {
    assert_eq!(run("summary --input-format folded -", FOLDED).status, 0);
    assert!(run("summary --input-format lcov -", FOLDED).err.contains("as LCOV"));
}

#[test]
fn many_files_all_count_and_the_first_bad_one_is_named() {
    let folder = Folder::with(&[("bad-1", "?"), ("bad-2", "?")]);
    let names: Vec<String> = (0..20).map(|shard| format!("{shard}.folded")).collect();
    names.iter().for_each(|name| folder.write(name, FOLDED));
    let names = names.join(" ");
    assert_eq!(json(folder.run(&format!("summary --json {names}")))["profile"]["total"], 2000);
    assert!(folder.run(&format!("summary {names} bad-1 bad-2")).err.contains("bad-1"));
}
