//! Racket's text report and JSON. The two recordings describe one run.

mod support;

use hotcov::model::{Content, Part, Recording, RowId};
use support::*;

fn report() -> String {
    data_text("racket/trees.txt")
}

/// In milliseconds: each function's self and total cost, and each call's two shares.
fn figures(parts: &[Part]) -> Vec<(String, [f64; 2])> {
    let Content::Profile(profile) = &parts[0].content else { panic!("not a profile") };
    let Recording::Edges(tables) = &profile.recording else { panic!("not a graph") };
    let costs = &tables.costs[0];
    let name = |id| &profile.strings[profile.functions[id].symbol];
    let functions =
        profile.functions.iter().map(|(id, _)| (name(id).to_owned(), [costs.own[id.index()], costs.total[id.index()]]));
    let calls = tables.calls.rows().iter().zip(&costs.shares).map(|(call, shares)| {
        (format!("{} > {}", name(call.caller), name(call.callee)), [shares.of_caller, shares.of_callee])
    });
    let mut rows: Vec<_> = functions.chain(calls).map(|(name, values)| (name, values.map(|ns| ns / 1e6))).collect();
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    rows
}

#[test]
fn text_and_json_agree_but_for_rounding() {
    let (text, json) = (figures(&read(report())), figures(&read(data_text("racket-json/trees.json"))));
    assert_eq!((text.len(), json.len()), (22, 22));
    for (text, json) in text.iter().zip(&json) {
        assert_eq!(text.0, json.0);
        assert!((0..2).all(|at| (text.1[at] - json.1[at]).abs() < 1.0), "{text:?} and {json:?}");
    }
}

#[test]
fn line_breaks_do_not_matter() {
    let report = report();
    let words: Vec<&str> = report.split_whitespace().collect();
    for separator in [" ", "\n", "\u{a0}"] {
        assert_eq!(dump_of(words.join(separator)), dump_of(&report));
    }
}

#[test]
fn each_report_of_a_log_is_a_part() {
    let parts = read(format!("{0}\n{1}\nsecond run\n{0}", report(), "=".repeat(60)));
    assert_eq!((parts.len(), is_partial(&parts)), (2, false));
    assert_eq!(dump(&parts[1..]), dump_of(report()));
    assert_eq!(read(data_text("racket-json/trees.json").repeat(2)).len(), 2);
}

#[test]
fn a_cut_report_is_partial_and_keeps_its_names() {
    // The rows that are lost may have had more of a cut path.
    let folders = regex_lite::Regex::new("@[^:]*/").unwrap();
    let without_folders = |dump: &str| folders.replace_all(dump, "@").into_owned();
    let (report, whole) = (report(), without_folders(&dump_of(report())));
    let last_rule = report.trim_end().rfind('\n').unwrap();
    for end in (0..last_rule).step_by(7) {
        let Ok(parts) = try_read(&report[..end]) else {
            assert!(end < report.len() / 3, "refused when cut at {end}");
            continue;
        };
        assert!(is_partial(&parts), "cut at {end}");
        let found = without_folders(&dump(&parts));
        assert_has_lines(&whole, &found.lines().filter(|line| line.contains(" self ")).collect::<Vec<_>>());
    }
}

#[test]
fn errortrace_names_keep_their_dots() {
    let rule = "-".repeat(40);
    let found = dump_of(format!(
        "Total cpu time observed: 8ms {rule} Idx {rule} [1] 8(100.0%) 0(0.0%) (+ ...) ...c/a.rkt:1:2 (if ...) [2]100.0% \
         {rule} (+ ...) [1] 100.0% [2] 8(100.0%) 8(100.0%) (if ...) /my src/a.rkt:3:4 {rule}"
    ));
    let call = "(+ ...)@/my src/a.rkt:1#1 > (if ...)@/my src/a.rkt:3#2 = 8000000 of caller 8000000 of callee 8000000";
    assert_has_lines(&found, &[call]);
}

#[test]
fn reports_without_data_say_why() {
    assert!(
        refusal("Profiling results\n  Total cpu time observed: 0ms (out of 2ms)\n")
            .contains("line 2: the report lists no function")
    );
    assert!(refusal(&data_text("racket-json/trees.json")[..2000]).contains("cut short"));
}
