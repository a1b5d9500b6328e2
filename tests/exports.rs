//! Exports, read back by our own readers.

mod support;

use hotcov::input::{self, Options};
use hotcov::model::{PictureKind, View};
use hotcov::query::{ExportFormat, Workspace};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use support::cli::{Folder, json};
use support::{data_path, fixtures, is_partial};

const STACKS: &str = "main;parse;next 6\nmain;eval;eval;add 3\nmain;parse;next 1\nmain;eval 2\n";

fn workspace(bytes: &[u8], format: Option<&str>) -> Workspace {
    let options = Options { format: format.map(str::to_owned), ..Options::default() };
    let parts = input::read("input", bytes, &options).unwrap_or_else(|error| panic!("{error}"));
    assert!(!is_partial(&parts), "{}", String::from_utf8_lossy(bytes));
    let mut workspace = Workspace::default();
    workspace.add(parts);
    workspace
}

fn export(workspace: &mut Workspace, format: ExportFormat, view: &View) -> Vec<u8> {
    let mut bytes = Vec::new();
    workspace.complete_study(&view.scope()).export(format, view, &mut bytes).unwrap();
    bytes
}

fn text(input: &str, format: ExportFormat, fragment: &str) -> String {
    let mut workspace = workspace(input.as_bytes(), None);
    String::from_utf8(export(&mut workspace, format, &View::from_fragment(fragment))).unwrap()
}

fn whole(workspace: &mut Workspace) -> f64 {
    workspace.study(&View::default().scope()).summary().profile.unwrap().total.0
}

/// Each function's name, self and total cost, by name.
fn costs(workspace: &mut Workspace, unit: f64) -> Vec<(String, f64, f64)> {
    let view = View::from_fragment("sort=name");
    let study = workspace.study(&view.scope());
    let records = study.function_records(&study.table_of(&view), usize::MAX).unwrap();
    records.into_iter().map(|row| (row.name, row.own.unwrap().0 / unit, row.total.unwrap().0 / unit)).collect()
}

const HOSTILE: [&str; 9] = [
    "</text><script>alert(1)</script>",
    "=cmd|' /C calc'!A0",
    "@team [x](http://example.com) `a`",
    "a\"] -> b [label=\"\\N\\",
    "#private",
    "worker 7",
    "f [1] 50.0%",
    "Total cpu time observed: 5ms ------------------------------------",
    "\x1bc\u{202e}&amp",
];

fn hostile_stacks() -> String {
    HOSTILE.iter().map(|name| format!("main;{name};{name} 5\n")).collect::<String>() + "main;leaf 1\n"
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn export_then_import_keeps_totals(samples in prop::collection::vec(("[a-h](;[a-h]){0,7}", 1..100), 1..30)) {
        let folded: String = samples.iter().map(|(stack, count)| format!("{stack} {count}\n")).collect();
        let mut original = workspace(folded.as_bytes(), Some("folded"));
        let (expected, total) = (costs(&mut original, 1.0), whole(&mut original));
        for (format, unit) in [(ExportFormat::Folded, 1.0), (ExportFormat::Pprof, 1.0), (ExportFormat::Racket, 1e6)] {
            let mut copy = workspace(&export(&mut original, format, &View::default()), Some(format.id()));
            prop_assert_eq!(whole(&mut copy) / unit, total);
            let found = costs(&mut copy, unit);
            let may_hide = |own: f64| format == ExportFormat::Racket && own <= total / 100.0;
            let kept: Vec<_> = expected.iter().filter(|row| found.contains(row) || !may_hide(row.1)).cloned().collect();
            prop_assert_eq!(found, kept);
        }
    }

    #[test]
    fn fractions_keep_their_sum_in_pprof(counts in prop::collection::vec(1..40, 1..30)) {
        let line = |(at, count): (usize, &i32)| format!("main;f{at} {}\n", f64::from(*count) / 8.0);
        let mut original = workspace(counts.iter().enumerate().map(line).collect::<String>().as_bytes(), None);
        let exact = whole(&mut original);
        prop_assume!(exact.fract() != 0.0 && exact > 1.0);
        let mut copy = workspace(&export(&mut original, ExportFormat::Pprof, &View::default()), None);
        prop_assert!((whole(&mut copy) - exact).abs() <= 0.5);
        let finer = View::from_fragment("metric=samples_millionths").scope();
        prop_assert_eq!(copy.study(&finer).summary().profile.unwrap().total.0, exact * 1e6);
    }
}

#[test]
fn every_recording_fills_the_formats_that_it_offers() {
    for fixture in fixtures() {
        let mut workspace = Workspace::default();
        workspace.add(support::read(&fixture.bytes));
        let view = View::default();
        let study = workspace.complete_study(&view.scope());
        for format in ExportFormat::ALL {
            let mut bytes = Vec::new();
            let outcome = study.export(format, &view, &mut bytes);
            let offered = study.exports().contains(&format);
            assert_eq!((outcome.is_ok(), !bytes.is_empty()), (offered, offered), "{format:?} {:?}", fixture.path);
        }
    }
}

#[test]
fn folded_stacks_are_merged_after_the_filters() {
    assert_eq!(text(STACKS, ExportFormat::Folded, ""), "main;eval 2\nmain;eval;eval;add 3\nmain;parse;next 7\n");
    assert_eq!(text(STACKS, ExportFormat::Folded, "filter=hide:/^(add|eval|next)$/"), "main 5\nmain;parse 7\n");
    assert_eq!(text("m;f (a.py:1) 1\nm;f (a.py:2) 2\n", ExportFormat::Folded, ""), "m;f 3\n");
}

#[test]
fn the_racket_report_weighs_recursion_and_hides_the_slight() {
    let report = text("main;fib;fib;fib;fib 199\nmain;fib;tiny 1\n", ExportFormat::Racket, "");
    let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
    let block = "main [1] 25.4% fib [2] 74.6% [2] 200(100.0%) 199(99.5%) fib (unknown source) fib [2] 74.6% ---";
    assert!(words.contains("1 of 3 hidden") && words.contains(block), "{report}");
}

#[test]
fn hostile_names_stay_text() {
    let stacks = hostile_stacks();
    for format in [ExportFormat::Folded, ExportFormat::Pprof, ExportFormat::Racket] {
        let mut original = workspace(stacks.as_bytes(), Some("folded"));
        let view = View::from_fragment("filter=hide:main");
        let mut copy = workspace(&export(&mut original, format, &view), Some(format.id()));
        let unit = if format == ExportFormat::Racket { 1e6 } else { 1.0 };
        assert_eq!((whole(&mut copy) / unit, costs(&mut copy, unit).len()), (46.0, HOSTILE.len() + 1), "{format:?}");
    }
    let written = |format, picture| {
        let view = View { picture: Some(picture), ..View::default() };
        String::from_utf8(export(&mut workspace(stacks.as_bytes(), Some("folded")), format, &view)).unwrap()
    };
    for picture in [PictureKind::Graph, PictureKind::Flame] {
        let svg = written(ExportFormat::Svg, picture);
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script"));
    }
    let dot = written(ExportFormat::Dot, PictureKind::Graph);
    assert!(dot.contains(r"a&quot;] -&gt; b [label=&quot;\\N\\") && !dot.contains("<script"), "{dot}");
    let csv = written(ExportFormat::Csv, PictureKind::Graph);
    assert!(csv.contains("\n\"'=cmd|") && csv.contains("\n\"'@team") && csv.contains("\n\"a\"\"] ->"), "{csv}");
    let markdown = written(ExportFormat::Markdown, PictureKind::Graph);
    assert!(markdown.contains("| `=cmd\\|") && markdown.contains("| `` @team [x]"), "{markdown}");
}

#[test]
fn csv_has_raw_figures_and_places() {
    let lcov = "SF:src/a.c\nFN:3,_ZN2ns5parseEi\nFNDA:1200,_ZN2ns5parseEi\nDA:3,1200\nDA:4,0\nend_of_record\n";
    let folder = Folder::with(&[("cpu.folded", "main;_ZN2ns5parseEi 1234.5\n"), ("lcov.info", lcov)]);
    assert_eq!(
        folder.run("export cpu.folded lcov.info --format csv --limit 1").out.replace('"', ""),
        "name,self_samples,total_samples,hits,lines_percent,lines_hit,lines_found,file,line\r\n\
         ns::parse(int),1234.5,1234.5,1200,50,1,2,src/a.c,3\r\n"
    );
}

#[test]
fn estimated_stacks_say_so() {
    let folder = Folder::with(&[]);
    folder.write("trees.txt", std::fs::read(data_path("racket/trees.txt")).unwrap());
    for flags in ["folded", "svg --picture flame", "markdown --table top-down", "racket --hide zzz", "dot --hide zzz"] {
        let done = folder.run(&format!("export trees.txt --format {flags}"));
        assert!(done.out.contains("Estimated") && done.err.contains("Estimated"), "{flags}: {done:?}");
    }
    assert_eq!(folder.run("export trees.txt --format racket").err, "");
}

#[test]
fn filters_apply_in_the_order_of_their_flags() {
    let folder = Folder::with(&[("cpu", STACKS)]);
    let folded = |flags: &str| folder.run(&format!("export --format folded {flags} cpu"));
    assert_eq!(folded("--focus add --hide add").out, "main;eval;eval 3\n");
    assert_eq!(folded("--hide add --focus add").status, 2);
    assert_eq!(folded("--ignore parse --collapse-recursion").out, "main;eval 2\nmain;eval;add 3\n");
    assert_eq!(folded("--view #filter=focus:add --collapse-recursion=zzz").out, "main;eval;eval;add 3\n");
    assert_eq!(json(folder.run("summary --json --ignore eval cpu"))["profile"]["total"], 7);
    for flags in ["--thread nobody", "--range 1_2", "--range 2_1", "--hide /(/"] {
        assert_eq!(folded(flags).status, 2, "{flags}");
    }
}

#[test]
fn functions_can_be_grouped() {
    let folder = Folder::with(&[("cpu", "app::main;db::get;db::read 3\napp::main 1\n")]);
    let expected = serde_json::json!([{"name": "db", "self": 3, "total": 3}, {"name": "app", "self": 1, "total": 4}]);
    assert_eq!(json(folder.run("functions cpu --group-by package --json")), expected);
}

#[test]
fn an_export_replaces_no_input_and_a_refusal_no_file() {
    let folder = Folder::with(&[("runs/cpu", STACKS), ("old.svg", "old")]);
    for command in ["runs/cpu -o runs/cpu", "runs -o runs/cpu", "runs --picture time-order -o old.svg"] {
        assert_eq!(folder.run(&format!("export --format svg {command}")).status, 2, "{command}");
    }
    let kept = ["runs/cpu", "old.svg"].map(|name| std::fs::read_to_string(folder.path(name)).unwrap());
    assert_eq!(kept, [STACKS, "old"]);
}

#[test]
fn a_tree_is_exported_with_every_branch_open() {
    let folder = Folder::with(&[("a.folded", "main;a 300\nmain;b;c 20\nmain;b;d;e 5\n")]);
    let rows =
        |table: &str| folder.run(&format!("export a.folded --format csv --table {table}")).out.lines().count() - 1;
    assert_eq!([rows("top-down"), rows("bottom-up")], [6, 9]);
    assert_eq!(folder.run("export a.folded --format folded --view picture=blocks").status, 0);
    assert_eq!(folder.run("export a.folded --format dot --picture flame").status, 2);
}

#[test]
fn a_profile_compares_with_its_own_pprof_export() {
    let folder = Folder::with(&[("a.folded", "main;a 300\n")]);
    folder.run("export a.folded --format pprof -o a.pb.gz");
    let summary = support::cli::json(folder.run("summary --json a.pb.gz --baseline a.folded"));
    assert_eq!(summary["profile"]["baseline_total"], 300);
}
