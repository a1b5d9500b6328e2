//! Coverage exports, and the checksums that travel in them.

mod support;

use hotcov::analysis::source_fit::misfit;
use hotcov::model::{Totals, View};
use hotcov::query::{ExportFormat, Workspace};
use hotcov::store;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::*;

/// The export and its notes, or why there is none.
fn export(inputs: &[&str], format: ExportFormat) -> Result<(String, String), String> {
    let (mut workspace, view, mut bytes) = (Workspace::default(), View::default(), Vec::new());
    for input in inputs {
        workspace.add(read(input));
    }
    let study = workspace.complete_study(&view.scope());
    study.export(format, &view, &mut bytes).map_err(|error| error.to_string())?;
    Ok((String::from_utf8(bytes).unwrap(), study.export_notes(format, &view).join("\n")))
}

fn lcov(input: &str) -> String {
    export(&[input], ExportFormat::Lcov).unwrap().0
}

fn totals(text: &str) -> Totals {
    coverage_totals(&read(text)[0])
}

fn tracefiles() -> impl Strategy<Value = String> {
    let record = prop_oneof![
        "DA:[1-5],[0-2]",
        "FN:[1-3],([4-5],)?f(\\(a, [bc]\\))?",
        "FNDA:[0-2],(f|7,f|f\\(a, [bc]\\))",
        "BRDA:[1-6],e?[01],([01]|to [ab], c),[-01]",
        "MCDC:[12],2,[tf],[01],[01],a, b",
    ];
    let section = ("(|unit|slow)", "[ab]", prop::collection::vec(record, 0..12))
        .prop_map(|(test, path, rows)| format!("TN:{test}\nSF:{path}.c\nDA:1,0\n{}\nend_of_record\n", rows.join("\n")));
    prop::collection::vec(section, 1..6).prop_map(|sections| sections.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn lcov_export_then_import_keeps_totals_and_the_hits_of_each_test(input in tracefiles()) {
        let exported = lcov(&input);
        prop_assert_eq!(totals(&exported), totals(&input));
        let rows = |text: &str| -> Vec<String> {
            let is_kept = |row: &&str| ["  line ", "  test ", "  condition "].iter().any(|kind| row.starts_with(kind));
            dump_of(text).lines().filter(is_kept).map(str::to_owned).collect()
        };
        prop_assert_eq!(rows(&exported), rows(&input));
    }
}

#[test]
fn lcov_export_uses_only_what_lcov_1_counts() {
    let exported = lcov(
        "TN:unit\nSF:a.cc\nFN:3,9,f(a, b)\nFNDA:2,f(a, b)\nBRDA:4,e0,1,-\nBRDA:5,0,to b,0\nBRDA:5,0,to a,2\n\
         DA:4,2,900150983cd24fb0d6963f7d28e17f72\nend_of_record\n",
    );
    let expected = "TN:unit\nSF:a.cc\nFN:3,f(a\u{fe50} b)\nFNDA:2,f(a\u{fe50} b)\nFNF:1\nFNH:1\nBRDA:4,0,1,-\nBRDA:5,0,0,2\n\
                    BRDA:5,0,1,0\nBRF:3\nBRH:1\nDA:4,2,kAFQmDzST7DWlj99KOF/cg\nLF:1\nLH:1\nend_of_record\n";
    assert_eq!(exported, expected);
    assert_has_lines(&dump_of(&exported), &["function f(a, b):3 = 2"]);
}

#[test]
fn names_stay_text_and_stay_distinct() {
    let mut builder = hotcov::model::CoverageBuilder::default();
    let mut file = hotcov::model::FileCoverage { path: builder.strings.intern("a\"><b>&\n.c"), ..Default::default() };
    for name in ["f\nDA:9,9", "f\rDA:9,9", "f", "f ", "\0</method>"] {
        file.functions.push(builder.strings.intern(name), Default::default());
    }
    file.lines.push(1, 1);
    builder.add(&file);
    let (report, mut tracefile, mut xml) = (builder.finish(), Vec::new(), Vec::new());
    hotcov::export::lcov::write(&report, &mut tracefile).unwrap();
    assert_eq!(coverage_totals(&read(tracefile)[0]), report.files[0].totals());
    hotcov::export::cobertura::write(&report, &mut xml).unwrap();
    let xml = String::from_utf8(xml).unwrap();
    assert!(xml.contains("filename=\"a&quot;&gt;&lt;b&gt;&amp;\u{240a}.c\"") && !xml.contains('\0'), "{xml}");
    assert_eq!(xml.matches("</method>").count(), 5);
}

#[test]
fn cobertura_has_lines_branches_and_methods() {
    let input =
        "SF:src/a.c\nFN:1,f\nFNDA:3,f\nDA:1,3\nDA:2,0\nBRDA:1,0,0,3\nBRDA:1,0,1,0\nBRDA:7,0,0,1\nend_of_record\n";
    let (xml, notes) = export(&[input], ExportFormat::Cobertura).unwrap();
    for piece in [
        r#"lines-covered="1" lines-valid="2" branches-covered="1" branches-valid="2""#,
        r#"<package name="src" line-rate="0.5" branch-rate="0.5""#,
        r#"<line number="1" hits="3" branch="true" condition-coverage="50% (1/2)"/>"#,
        r#"<method name="f" signature="" line-rate="1""#,
    ] {
        assert!(xml.contains(piece), "no {piece} in {xml}");
    }
    assert!(notes.contains("branches on lines without a count"), "{notes}");
}

#[test]
fn totals_without_rows_are_not_passed_over_in_silence() {
    let (page, other) = (data_text("genhtml/words.cpp.func.html"), "SF:b.c\nDA:1,1\nend_of_record\n");
    for format in [ExportFormat::Lcov, ExportFormat::Cobertura] {
        assert!(export(&[&page], format).unwrap_err().contains("only totals"));
        assert!(export(&[&page, other], format).unwrap().1.contains("left out (1 file)"));
        assert_eq!(export(&[other], format).unwrap().1, "");
    }
}

#[test]
fn stored_checksums_in_each_spelling_tell_another_version() {
    for abc in ["kAFQmDzST7DWlj99KOF/cg", "kAFQmDzST7DWlj99KOF/cg==", "900150983cd24fb0d6963f7d28e17f72"] {
        let original = read(format!("SF:a.c\nDA:2,1,{abc}\nDA:3,1\nend_of_record\n"));
        let part = store::decode(&store::encode(&original[0])).unwrap();
        let judge = |text: &str| misfit(&part.content.as_coverage().unwrap().files[0], text);
        assert_eq!(["x\nabc\ny", "x\r\nabc\r\n", "x\n\u{fffd}\ny"].map(judge), [None, None, None]);
        assert!(judge("x\nabd\ny\n").unwrap().contains("line 2 does not match"));
        assert!(judge("x\nabc").unwrap().contains("ends at line 2, but the coverage data reaches line 3"));
    }
}
