//! Diffs and baselines.

mod support;

use hotcov::analysis::change::{Category::*, Change};
use hotcov::analysis::coverage_index::CoverageIndex;
use hotcov::analysis::{patched, sharing};
use hotcov::model::{Part, Role, View};
use hotcov::query::Workspace;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use support::cli::{Folder, json};
use support::*;

/// Lines 1 and 2 are replaced by lines 1 to 3, so each later line moves down by one.
const DIFF: &str = "diff --git a/src/a.c b/src/a.c\n--- a/src/a.c\n+++ b/src/a.c\n@@ -1,3 +1,4 @@\n\
    -old\n-old\n+secret\n+secret\n+secret\n same\n\
    diff --git a/.env b/.env\n--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-a\n+b\n\
    diff --git a/plan.md b/plan.md\n--- a/plan.md\n+++ b/plan.md\n@@ -1 +1 @@\n-a\n+b\n";
const BEFORE: &str =
    "SF:/home/ci/main/src/a.c\nDA:1,1\nDA:2,0\nDA:4,1\nDA:5,1\nDA:6,0\nDA:7,0\nDA:10,1\nDA:11,0\nend_of_record\n";
const AFTER: &str = "SF:/home/me/work/src/a.c\nFN:1,fresh\nFN:5,steady\nFNDA:0,fresh\nFNDA:1,steady\n\
    DA:1,0\nDA:2,0\nDA:3,1\nDA:5,1\nDA:6,0\nDA:7,1\nDA:8,0\nDA:9,1\nDA:10,0\nend_of_record\n";

fn project() -> Folder {
    Folder::with(&[
        ("before.info", BEFORE),
        ("after.info", AFTER),
        ("change.diff", DIFF),
        ("empty.diff", ""),
        ("before.folded", "main;steady 4000\nmain;other 1000\n"),
        ("after.folded", "main;steady 4000\nmain;fresh;memcpy 6000\n"),
    ])
}

fn names(folder: &Folder, arguments: &str) -> Vec<String> {
    let rows = json(folder.run(&format!("functions --json {arguments}")));
    rows.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn lines_map_through_the_diff_into_twelve_categories() {
    let summary = json(project().run("summary --json --baseline before.info after.info change.diff"));
    let lines = json!({"UNC": 2, "GNC": 1, "CBC": 1, "LBC": 1, "GBC": 1, "UBC": 1, "GIC": 1, "UIC": 1, "ECB": 1, "EUB": 1, "DCB": 1, "DUB": 1});
    assert_eq!((&summary["change"]["lines"], &summary["warnings"]), (&lines, &json!([])));
    assert_eq!(summary["coverage"]["lines"], json!({"hit": 4, "found": 9}));
}

#[test]
fn a_diff_alone_gives_patch_coverage_and_a_threshold() {
    let folder = project();
    let change = &json(folder.run("summary --json after.info --diff-file change.diff"))["change"];
    assert_eq!((&change["patch"], &change["lines"]["LBC"]), (&json!({"hit": 1, "found": 3}), &json!(null)));
    for (arguments, status) in [
        ("change.diff --fail-under-patch 33", 0),
        ("change.diff --fail-under-patch 34", 1),
        ("--diff-file empty.diff --fail-under-patch 100", 0),
        ("--baseline before.info --fail-under-patch 1", 2),
        ("--baseline change.diff", 2),
    ] {
        assert_eq!(folder.run(&format!("summary after.info {arguments}")).status, status, "{arguments}");
    }
    folder.write("cut.diff", &DIFF[..DIFF.find("+secret").unwrap()]);
    assert!(folder.run("summary after.info cut.diff --fail-under-patch 0").err.contains("read only in part"));
}

#[test]
fn what_cannot_be_compared_is_said() {
    let folder = project();
    folder.write("other.diff", DIFF.replace("a.c", "b.c"));
    folder.write("long.diff", "--- a/src/a.c\n+++ b/src/a.c\n@@ -0,0 +1 @@\n+x\n");
    folder.write("short.info", "SF:src/a.c\nDA:1,1\nDA:4,1\nend_of_record\n");
    folder.write("long.info", "SF:src/a.c\nDA:2,1\nDA:5,1\nend_of_record\n");
    for (arguments, notice) in [
        ("change.diff", "add line coverage"),
        ("after.info other.diff", "names no file"),
        ("after.info --baseline before.info", "taken as unchanged"),
        ("after.folded --baseline before.info", "no line coverage to compare"),
        ("short.info long.diff --baseline long.info", "does not seem to fit"),
    ] {
        let done = folder.run(&format!("summary {arguments}"));
        assert!(done.err.contains(notice), "{arguments}: {done:?}");
    }
    assert_eq!(folder.run("summary long.info long.diff --baseline short.info").err, "");
}

#[test]
fn baselines_follow_the_path_rules_and_stay_out_of_the_shards() {
    let folder = project();
    folder.write("before.info", format!("{BEFORE}SF:/usr/x.h\nDA:1,1\nend_of_record\n"));
    let shards: Vec<String> = (0..12).map(|at| format!("{at}.info")).collect();
    shards.iter().for_each(|name| folder.write(name, AFTER));
    let summary =
        json(folder.run(&format!("summary --json {} --baseline-file before.info --exclude /usr/*", shards.join(" "))));
    assert_eq!((&summary["coverage"]["files"], &summary["change"]["baseline_lines"]["found"]), (&json!(1), &json!(8)));
    assert_eq!(folder.run("export after.info --baseline before.info --format lcov -o before.info").status, 2);
}

#[test]
fn the_new_untested_function_comes_first_and_fails_the_build() {
    let folder = project();
    let table = folder.run("functions after.folded after.info change.diff --sort untested").out;
    assert!(table.lines().nth(1).unwrap().ends_with("[new]  [untested]"), "{table}");
    assert_eq!(table.matches("[new]").count() + table.matches("[changed]").count(), 1, "{table}");
    let done = folder.run("summary after.folded after.info --fail-over-untested 59");
    assert!(done.status == 1 && done.out.starts_with("60.0% of the time"), "{done:?}");
    assert_eq!(folder.run("summary after.folded after.info --fail-over-untested 60").status, 0);
    assert!(!names(&folder, "after.folded after.info --my-code").contains(&"memcpy".to_owned()));
    let markdown =
        folder.run("export after.folded after.info change.diff --baseline before.info --format markdown").out;
    assert!(markdown.contains("Patch coverage") && markdown.contains("a.c` | 3 | 1 | 3 | 1 |"), "{markdown}");
}

#[test]
fn profiles_compare_by_flag_and_by_two_counts() {
    let folder = project();
    folder.write("both.folded", "main;steady 4000 4000\nmain;other 1000 0\nmain;fresh;memcpy 0 6000\n");
    for arguments in ["after.folded --baseline before.folded", "both.folded"] {
        assert_eq!(names(&folder, &format!("{arguments} --sort delta"))[2..], ["main", "other", "steady"]);
        let total =
            |flag| json(folder.run(&format!("summary --json {arguments} {flag}")))["profile"]["baseline_total"].clone();
        assert_eq!(total(""), 5000);
        let main = json(folder.run(&format!("functions --json {arguments} --normalise --search main")));
        assert_eq!(main[0]["delta"], 0);
    }
}

#[test]
fn a_bundle_keeps_the_figures_and_only_the_covered_files_of_the_diff() {
    let baseline = Part { role: Role::Baseline, ..read(BEFORE).remove(0) };
    let parts = [vec![baseline], read(AFTER), read(DIFF)].concat();
    let shared = sharing::prepare(&parts, "").reports;
    let stored: Vec<Part> =
        shared.iter().map(|part| hotcov::store::decode(&hotcov::store::encode(part)).unwrap()).collect();
    let text = dump(&stored);
    assert!(["secret", ".env", "plan.md", "home"].iter().all(|word| !text.contains(word)), "{text}");
    let [original, bundled] = [parts, stored].map(|parts| {
        let mut workspace = Workspace::default();
        workspace.add(parts);
        serde_json::to_value(workspace.study(&View::default().scope()).summary()).unwrap()
    });
    assert_eq!(original, bundled);
}

#[test]
fn a_series_in_either_order_is_the_diff_of_its_ends() {
    for name in ["series.patch", "log.txt", "folders.diff"] {
        let files = patched::combine(&[&read(data_text(&format!("diff/{name}")))[0]]).unwrap();
        let lines = &files.iter().find(|file| file.new == "src/count.txt").unwrap().lines;
        assert_eq!(
            [1, 2, 4, 15, 16, 17].map(|line| lines.old_line(line)),
            [None, Some(1), Some(4), Some(15), None, Some(16)]
        );
        assert!(["src/größe.txt", "src/new name.txt"].iter().all(|name| files.iter().any(|file| file.new == *name)));
    }
}

#[test]
fn a_diff_in_a_log_or_among_a_projects_patches_is_not_the_change() {
    assert!(read(format!("test failed:\n{DIFF}{AFTER}"))[0].content.as_coverage().is_some());
    let folder = Folder::with(&[("p/out/after.info", AFTER), ("p/patches/a.patch", DIFF)]);
    assert_eq!(json(folder.run("summary --json p"))["change"], json!(null));
    folder.write("p/change.diff", DIFF);
    assert_eq!(json(folder.run("summary --json p"))["change"]["patch"]["found"], 3);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each row is a line of the diff, with its hits before and now; 2 stands for no code.
    #[test]
    fn the_categories_add_up_to_both_totals(rows in prop::collection::vec((0..3usize, 0..3u64, 0..3u64), 0..40)) {
        let rows = [vec![(0, 1, 1)], rows].concat();
        let before: Vec<u64> = rows.iter().filter(|row| row.0 != 2).map(|row| row.1).collect();
        let now: Vec<u64> = rows.iter().filter(|row| row.0 != 1).map(|row| row.2).collect();
        let body: String = rows.iter().map(|row| [" x\n", "-x\n", "+x\n"][row.0]).collect();
        let diff = read(format!("--- a/a.c\n+++ b/a.c\n@@ -1,{} +1,{} @@\n{body}", before.len(), now.len()));
        let [before, now] = [before, now].map(|hits| {
            let lines: String = (1..).zip(hits).filter(|line| line.1 < 2).map(|(line, hits)| format!("DA:{line},{hits}\n")).collect();
            CoverageIndex::new(read(format!("SF:/p/a.c\n{lines}end_of_record\n"))[0].content.as_coverage().unwrap().clone())
        });
        let counts = Change::new(&now, Some(&before), patched::combine(&[&diff[0]]).as_deref()).overall;
        prop_assert_eq!(counts.sum(&[Cbc, Gbc, Gic, Gnc]), now.overall.lines.hit);
        prop_assert_eq!(counts.sum(&[Lbc, Ubc, Uic, Unc]), now.overall.lines.missed());
        prop_assert_eq!(counts.sum(&[Cbc, Lbc, Ecb, Dcb]), before.overall.lines.hit);
        prop_assert_eq!(counts.sum(&[Gbc, Ubc, Eub, Dub]), before.overall.lines.missed());
        prop_assert_eq!(counts.sum(&[Lbc]), rows.iter().filter(|&&row| row == (0, 1, 0)).count() as u64);
    }
}
