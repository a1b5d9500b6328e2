//! `hotcov blocks`, and the export of a function's blocks.

mod support;

use serde_json::json;
use support::cli::{Folder, json};

const IR: &str = r#"define void @spin(i1 %again) !prof !0 {
entry:
  br label %body
body:
  br i1 %again, label %body, label %done, !prof !1
done:
  ret void
}

define void @_Z4idlei(i32 %n) {
only:
  ret void
}

define void @_Z4idlef(float %n) {
only:
  ret void
}

!0 = !{!"function_entry_count", i64 10}
!1 = !{!"branch_weights", i32 3, i32 1}
"#;

fn folder() -> Folder {
    Folder::with(&[("a.ll", IR), ("a.folded", "main 1\n")])
}

#[test]
fn json_has_frequencies_and_counts() {
    let folder = folder();
    assert_eq!(json(folder.run("blocks --json a.ll")).as_array().unwrap().len(), 3);
    let body = &json(folder.run("blocks --json --function spin a.ll"))[0]["blocks"][1];
    assert_eq!([&body["label"], &body["frequency"], &body["count"]], [&json!("body"), &json!(4.0), &json!(40)]);
}

#[test]
fn tables_show_the_hottest_rows_first() {
    let folder = folder();
    let all = folder.run("blocks a.ll").out;
    assert!(all.contains("Trips") && all.contains("done") && all.contains("only"), "{all}");
    for arguments in ["blocks a.ll --function spin --limit 1", "blocks a.ll --loops"] {
        let some = folder.run(arguments).out;
        assert!(some.contains("body") && !some.contains("done") && !some.contains("only"), "{some}");
    }
}

#[test]
fn a_named_function_is_exported() {
    let folder = folder();
    for format in ["dot", "svg", "csv"] {
        let text = folder.run(&format!("export a.ll --format {format} --function _Z4idlei")).out;
        assert!(text.contains("only") && !text.contains("done"), "{text}");
    }
}

#[test]
fn what_cannot_be_shown_is_refused_with_its_cause() {
    let folder = folder();
    for (arguments, cause) in [
        ("blocks a.folded", "IR"),
        ("export a.folded --format svg --picture blocks", "IR"),
        ("blocks a.ll --function absent", "no function `absent`"),
        ("export a.ll --format dot --function idle", "2 functions are called `idle`"),
    ] {
        folder.assert_refused(arguments, cause);
    }
}
