//! The JSON and XML coverage reports. `same-run` holds each producer's own LCOV of the recorded runs.

mod support;

use hotcov::analysis::merge;
use hotcov::model::{Coverage, Ratio, Totals};
use support::*;

fn merged_totals(paths: &[&str]) -> Totals {
    let parts: Vec<_> = paths.iter().flat_map(|path| read(data_text(path))).collect();
    let reports: Vec<&Coverage> = parts.iter().map(|part| &**part.content.as_coverage().unwrap()).collect();
    let mut totals = Totals::default();
    merge::coverages(&reports).files.iter().for_each(|file| totals += file.totals());
    totals
}

fn rows(path: &str, kind: &str) -> Vec<String> {
    let dump = dump_of(data_text(path));
    let rows: Vec<_> = dump.lines().filter(|row| row.trim_start().starts_with(kind)).map(str::to_owned).collect();
    assert!(!rows.is_empty(), "{path} has no {kind}");
    rows
}

fn cobertura(sources: &str, classes: &str) -> String {
    format!("<coverage><sources>{sources}</sources><packages><package>{classes}</package></packages></coverage>")
}

#[test]
fn json_has_the_rows_of_the_producers_own_lcov() {
    for (json, lcov) in [
        ("gcov-json/words.json", "same-run/words.info"),
        ("llvm-json/grades.json", "same-run/grades.info"),
        ("istanbul/shapes-nyc.json", "same-run/shapes.info"),
    ] {
        for kind in ["file ", "line ", "branch ", "functions "] {
            let counts = |path| rows(path, kind).join("\n").replace("= -", "= 0").replace(" (exception)", "");
            assert_eq!(counts(json), counts(lcov), "{json}");
        }
        assert_eq!(merged_totals(&[json, lcov]), merged_totals(&[lcov]), "{json}");
    }
}

#[test]
fn shards_of_c8_merge_by_place_and_namesakes_stay_apart() {
    let circle = "istanbul/shapes-c8-circle.json";
    assert_eq!(rows(circle, "function "), ["  function area (line 12):12-17 = 1", "  function area:5-7 = 0"]);
    let shards = [circle, "istanbul/shapes-c8-square.json"];
    let totals = merged_totals(&shards);
    assert_eq!((totals.functions.hit, totals.functions.found), (2, 2));
    // Both have the whole script. Each has its method, a range in it that never ran, and the other arm of line 20.
    assert_eq!((totals.branches.hit, totals.branches.found), (3, 7));
}

#[test]
fn one_run_in_two_formats_has_its_branches_once() {
    let (xml, json) = ("cobertura/shapes-nyc.xml", "istanbul/shapes-nyc.json");
    let (alone, both) = (merged_totals(&[json]), merged_totals(&[xml, json]));
    assert_eq!((both.lines, both.functions), (alone.lines, alone.functions));
    assert_eq!(both.branches, alone.branches);
    assert_eq!(merged_totals(&[xml, xml]), merged_totals(&[xml]));
}

#[test]
fn cobertura_keeps_the_methods_of_two_classes_in_one_file() {
    let class = |name: &str, line: u32, hits: u32| {
        let lines = format!(r#"<lines><line number="{line}" hits="{hits}"/></lines>"#);
        let method = format!(r#"<methods><method name="&lt;init&gt;" signature="()V">{lines}</method></methods>"#);
        format!(r#"<class name="{name}" filename="p/A.java">{method}{lines}</class>"#)
    };
    let classes = class("p.A", 3, 2) + &class("p.A$B", 9, 0);
    let dump = dump_of(cobertura("<source>/srv/r&amp;d/</source>", &classes));
    let expected = ["file /srv/r&d/p/A.java", "line 3 = 2", "function p.A.<init>()V:3-3 = 2", "functions 1/2"];
    assert!(expected.iter().all(|row| dump.contains(row)) && !dump.contains("branches"), "{dump}");
    assert!(dump_of(cobertura("<source>/a</source><source>/b</source>", &classes)).contains("file p/A.java"));
}

#[test]
fn jacoco_lines_without_instructions_are_unknown() {
    let file = r#"<sourcefile name="a.c"><line nr="4"/><counter type="LINE" missed="0" covered="1"/></sourcefile>"#;
    let dump = dump_of(format!(r#"<report name="x"><package name="">{file}</package></report>"#));
    assert!(dump.contains("file a.c\n  lines 1/1") && !dump.contains("line 4"), "{dump}");
}

#[test]
fn conditions_and_macros_are_read() {
    let line =
        r#"{"line_number":2,"count":1,"conditions":[{"count":4,"not_covered_true":[1],"not_covered_false":[]}]}"#;
    let files = format!(r#""files":[{{"file":"../a.c","lines":[{line}]}}]"#);
    let dump = dump_of(format!(r#"{{"gcc_version":"14",{files},"current_working_directory":"/srv/build"}}"#));
    assert!(["file /srv/a.c", "conditions 3/4", "1/2 true `` = 0"].iter().all(|row| dump.contains(row)), "{dump}");

    let dump = dump_of(
        r#"{"data":[{"files":[{"filename":"a.c","segments":[[7,1,3,true,true,false],[9,2,0,false,false,false]],
        "expansions":[{"branches":[[1,9,1,14,3,0,1,0,4]],"source_region":[8,3,8,9,3,0,1,1]}],
        "mcdc_records":[[8,3,8,20,0,5,[true,false]]]}]}]}"#,
    );
    assert!(["lines 3/3", "branch 8 0 0 = 3", "conditions 2/4"].iter().all(|row| dump.contains(row)), "{dump}");
}

#[test]
fn refusals_name_the_cause() {
    let line = |attributes: &str| cobertura("", &format!("<class filename=\"a\">\n<line {attributes}/></class>"));
    let segments = "[[1,1,1,true,true,false],[4000000000,1,0,false,false,false]]";
    for (input, cause) in [
        (r#"<coverage generated="1"><project timestamp="1"/></coverage>"#.to_owned(), "Clover"),
        (data_text("jacoco/signs.xml")[..900].to_owned(), "cut short"),
        (data_text("gcov-json/words.json")[..900].to_owned(), "cut short"),
        (line(r#"number="1" hits="many""#), "line 2"),
        (line(r#"number="1" hits="1" condition-coverage="0% (0/999999999)""#), "limit of 65536"),
        (r#"{"data":[{"files":[{"filename":"a","summary":{"instantiations":{}}}]}]}"#.to_owned(), "--summary-only"),
        (format!(r#"{{"data":[{{"files":[{{"filename":"a","segments":{segments}}}]}}]}}"#), "millions of lines"),
    ] {
        let message = refusal(input);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn decisions_of_one_size_on_one_line_stay_apart_and_instantiations_add_up() {
    let gcov = r#"{"gcc_version":"14","files":[{"file":"a.c","lines":[{"line_number":2,"count":1,"conditions":[
        {"count":4},{"count":4,"not_covered_true":[0,1],"not_covered_false":[0,1]}]}]}]}"#;
    let llvm = r#"{"data":[{"files":[{"filename":"a.c","segments":[[2,1,3,true,true,false]],"mcdc_records":[
        [2,22,2,28,0,5,[false,false]],[2,11,2,17,0,5,[true,false]],[2,11,2,17,0,5,[false,true]]]}]}]}"#;
    for report in [gcov, llvm] {
        assert_eq!(coverage_totals(&read(report)[0]).conditions, Ratio { hit: 4, found: 8 });
    }
}

#[test]
fn a_macros_branch_counts_once_where_llvm_lists_it_twice() {
    let report = r#"{"data":[{"files":[{"filename":"a.c","segments":[[8,1,3,true,true,false]],
        "branches":[[1,9,1,14,3,0,1,0,4]],
        "expansions":[{"branches":[[1,9,1,14,3,0,1,0,4]],"source_region":[8,3,8,9,3,0,1,1]}]}]}]}"#;
    assert_eq!(coverage_totals(&read(report)[0]).branches, Ratio { hit: 1, found: 2 });
}

#[test]
fn jacoco_modules_keep_their_namesakes_apart() {
    let group = |name: &str, ran: u8| {
        let file = format!(r#"<sourcefile name="Main.java"><line nr="3" mi="1" ci="{ran}"/></sourcefile>"#);
        format!(r#"<group name="{name}"><package name="acme">{file}</package></group>"#)
    };
    let dump = dump_of(format!("<!-- a < b --><report>{}{}</report>", group("server", 1), group("client", 0)));
    assert!(["file acme/Main.java", "file client/acme/Main.java"].iter().all(|row| dump.contains(row)), "{dump}");
}

#[test]
fn the_ranges_of_c8_do_not_add_to_the_branches_of_its_lcov() {
    let json = read(
        r#"{"a.js":{"statementMap":{},"branchMap":{"0":{"type":"branch","loc":{"start":{"line":3}}}},"b":{"0":[2]}}}"#,
    );
    let lcov = read("SF:a.js\nDA:3,2\nBRDA:3,7,0,2\nend_of_record\n");
    let merged = merge::coverages(&[&json, &lcov].map(|parts| &**parts[0].content.as_coverage().unwrap()));
    assert_eq!(merged.files[0].totals().branches, Ratio { hit: 1, found: 1 });
}
