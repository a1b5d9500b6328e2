//! Bundles, judged by what they decode to.

mod support;

use std::sync::Arc;

use hotcov::input::{self, Opened, Options};
use hotcov::model::*;
use hotcov::query::{Bundle, GetOverview, Question, ShareOptions, Study, TableSpec, Workspace};
use hotcov::store;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::*;

fn lcov(paths: &[&str]) -> String {
    let section = |(path, hits)| format!("SF:{path}\nFN:1,f\nFNDA:{hits},f\nDA:1,{hits}\nDA:2,0\nend_of_record\n");
    paths.iter().zip(1..).map(section).collect()
}

fn folded(paths: &[&str]) -> String {
    paths.iter().zip(1..).map(|(path, cost)| format!("main;f ({path}:1) {cost}\n")).collect()
}

fn loaded(files: &[impl AsRef<[u8]>]) -> Workspace {
    let mut workspace = Workspace::default();
    for (at, text) in files.iter().enumerate() {
        let name = format!("/home/alice/reports/{at}/report");
        workspace.add(input::read(&name, text.as_ref(), &Options::default()).unwrap());
    }
    workspace
}

fn save_at(workspace: &Workspace, view: &View) -> Bundle {
    let options = ShareOptions { title: None, sources: true };
    workspace.bundle(&data_text("programs/viewer.html"), view, &options).unwrap()
}

fn save(workspace: &Workspace) -> String {
    save_at(workspace, &View::default()).html
}

fn open(html: &str) -> Opened {
    input::open("bundle.html", &mut html.as_bytes(), &Options::default()).unwrap()
}

fn study(workspace: &mut Workspace) -> &Study {
    workspace.complete_study(&Scope::default())
}

/// Every number of every table, by row.
fn figures(workspace: &mut Workspace) -> Vec<String> {
    let study = study(workspace);
    let mut rows = Vec::new();
    // Which folders there are changes when paths are trimmed. The flat list has the figures of each file.
    let has_folders = |kind: &TableKind| matches!(kind, TableKind::Files | TableKind::Treemap);
    for kind in GetOverview.answer(study).tables.into_iter().filter(|kind| !has_folders(kind)) {
        let table = TableSpec::new(kind, &View::default()).whole().answer(study);
        let numbers = |cells: &[hotcov::display::Cell]| cells.iter().map(|cell| cell.number).collect::<Vec<_>>();
        rows.extend(table.rows.iter().map(|row| format!("{kind:?} {:?}", numbers(&row.cells))));
    }
    rows.sort();
    rows
}

fn covered_paths(html: &str) -> Vec<String> {
    let parts = read(html);
    let reports = parts.iter().filter_map(|part| part.content.as_coverage());
    reports.flat_map(|report| report.files.iter().map(|file| report.strings[file.path].to_owned())).collect()
}

/// The page, and all that it stores, as text.
fn everything(html: &str) -> String {
    let parts = read(html).into_iter().map(|part| String::from_utf8_lossy(&store::encode(&part)).into_owned());
    let (page, _) = html.split_once("data-title").unwrap();
    parts.chain([page.to_owned(), open(html).presentation.unwrap().view]).collect()
}

#[track_caller]
fn assert_private_and_faithful(files: &[impl AsRef<[u8]>]) -> String {
    let mut workspace = loaded(files);
    let html = save(&workspace);
    // "lice" is what a cut path leaves of the user's name, but Go's runtime has it too.
    let stored = everything(&html).replace("slice", "").replace("Slice", "");
    assert!(!stored.contains("lice") && !stored.contains("secret"), "{}", dump_of(&html));
    let mut opened = loaded(&[&html]);
    assert_eq!(figures(&mut opened), figures(&mut workspace), "{}", dump_of(&html));
    assert_eq!(save(&opened), html);
    html
}

#[test]
fn the_stored_report_of_version_1_opens_whole() {
    let Opened { parts, presentation, .. } = open(&data_text("bundle/v1.html"));
    let expected = Presentation { title: Some("Primes & words".into()), view: "table=files&nodes=40".into() };
    assert_eq!(presentation, Some(expected));
    let names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
    assert_eq!(names, ["primes-py-spy.folded", "trees.json", "words-two-tests.info", "sources"]);
    assert_eq!(parts[3].content.as_sources().unwrap().files.len(), 3);
    let originals =
        ["folded/primes-py-spy.folded", "racket-json/trees.json", "lcov/words-two-tests.info"].map(data_text);
    let mut originals = loaded(&originals.each_ref().map(String::as_str));
    assert_eq!(figures(&mut loaded(&[&data_text("bundle/v1.html")])), figures(&mut originals));
}

#[test]
fn every_recording_keeps_its_figures() {
    // A diff has figures only beside coverage.
    for fixture in fixtures().into_iter().filter(|fixture| fixture.format.id != "diff") {
        let html = assert_private_and_faithful(&[&fixture.bytes]);
        assert!(!everything(&html).contains("/opt/demo"), "{:?}", fixture.path);
    }
}

#[test]
fn paths_lose_their_home_or_build_folder() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["/home/alice/secret/src/a.c"], &["src/a.c"]),
        (&["/home/alice/a.c"], &["a.c"]),
        (
            &["/builds/secret/p/main.c", "/builds/secret/p/net/b.c", "/usr/include/c.h"],
            &["main.c", "net/b.c", "/usr/include/c.h"],
        ),
        (&[r"C:\Users\Alice Doe\secret\src\a.c", r"c:\Users\Alice Doe\secret\b.c"], &["src/a.c", "b.c"]),
        (&["file:///Users/alice/secret/lib/a.js", "/Users/alice/secret/lib/a.js"], &["lib/a.js", "./lib/a.js"]),
        (&["/home/alice/.cargo/registry/src/x/log-1/src/lib.rs"], &[".cargo/registry/src/x/log-1/src/lib.rs"]),
        (&["/mnt/c/Users/alice/env/lib/site-packages/x/y.py"], &["site-packages/x/y.py"]),
        (&["../../home/alice/p/a.c", "../b.c", "src/home/page/c.js"], &["a.c", "../b.c", "src/home/page/c.js"]),
        (&["http://localhost:3000/@fs/home/alice/p/a.js", r"\\secret\alice\p\b.c"], &["p/a.js", "b.c"]),
        (&["/tmp/alice/src/a.c", "/tmp/secret/src/a.c"], &["src/a.c", "root-2/src/a.c"]),
        (&["/home/alice/web/src/a.js", "/home/alice/api/src/a.js"], &["web/src/a.js", "api/src/a.js"]),
    ];
    for (paths, expected) in cases {
        assert_eq!(covered_paths(&assert_private_and_faithful(&[&lcov(paths)])), *expected);
    }
}

#[test]
fn names_lose_them_too_and_stay_distinct() {
    let profile = concat!(
        "process 7:\"/home/alice/env/bin/python /home/alice/secret/run.py\";body of \"/home/alice/secret/x.rkt\" 1\n",
        "body of \"/home/malice/x.rkt\";body of \"x.rkt\";run<(lambda at /builds/secret/a.cc:3:1)> 2\n",
        "g (...me/alice/y.rkt:1);g (...ome/alice/y.rkt:1);g (...lice/p/z.rkt:1);g (.../alice/w.rkt:1) 4\n",
        "load C:\\Users\\alice\\a.dll;cd /home/alice;GET /api/users 8\n",
    );
    let coverage = "TN:/home/alice/secret/t.sh\nSF:/ci/secret/a.c\nFN:1,/ci/secret/a.c:skip\nDA:1,1\nend_of_record\n";
    let dump = dump_of(assert_private_and_faithful(&[profile, coverage]));
    for kept in ["run<(lambda at a.cc:3:1)>", "GET /api/users", "a.c:skip", "./y.rkt", "cd ~"] {
        assert!(dump.contains(kept), "{kept} in {dump}");
    }
}

#[test]
fn modules_notices_and_unused_texts_do_not_leak() {
    let mut profile = StackBuilder::default();
    profile.strings.intern("secret");
    for module in ["/home/alice/old/app", "/home/alice/new/app"] {
        let (symbol, module) = (profile.strings.intern("main"), profile.strings.intern(module));
        profile.frame(Function { symbol, module, ..Function::default() }, 0, false);
    }
    let notices = vec![Notice { text: "No symbols in /home/alice/x/libz.so.".into(), partial: true }];
    let name = "https://ci.example/a/cpu.pb?token=secret".to_owned();
    let part =
        Part { name, notices, role: Role::Baseline, content: profile.finish().into(), ..read("a;b 1\n").remove(0) };
    let mut workspace = Workspace::default();
    workspace.add(vec![part.clone()]);
    let html = save(&workspace);
    assert!(!everything(&html).contains("alice") && !everything(&html).contains("secret"));
    let opened = read(&html).remove(0);
    assert_eq!((&*opened.name, opened.role, opened.fingerprint), ("cpu.pb", Role::Baseline, part.fingerprint));
    assert_eq!(opened.notices, [Notice { text: "No symbols in libz.so.".into(), partial: true }]);
    let functions = opened.content.as_profile().unwrap().functions.rows();
    assert_ne!(functions[0].module, functions[1].module);
}

#[test]
fn the_view_names_the_same_things() {
    let workspace = loaded(&[&lcov(&["/home/alice/p/src/a.c"]), "main;body of \"/home/alice/p/x.rkt\" 1\n"]);
    let view = |file: &str, function: &str, search: &str| View {
        file: Some(file.into()),
        function: Some(function.into()),
        centre: Some(format!("{function}@x.rkt:1")),
        search: Some(search.into()),
        ..View::default()
    };
    for (typed, stored) in [("/home/alice/p/src", "src"), ("/^f|g$/", "/^f|g$/"), ("/home/alice/q/b.c", "b.c")] {
        let bundle = save_at(&workspace, &view("/home/alice/p/src/a.c", "body of \"/home/alice/p/x.rkt\"", typed));
        let saved = View::from_fragment(&open(&bundle.html).presentation.unwrap().view);
        assert_eq!(saved, view("src/a.c", "body of \"x.rkt\"", stored));
        assert!(dump_of(&bundle.html).contains("body of \"x.rkt\"") && !everything(&bundle.html).contains("alice"));
        assert_eq!(bundle.contents.removed_prefixes, ["/home/alice/p/"]);
    }
}

#[test]
fn equal_shards_both_count_and_a_bundle_counts_once() {
    let shard = lcov(&["a.c"]);
    let html = assert_private_and_faithful(&[&shard, &shard]);
    assert_eq!(loaded(&[&html, &html]).parts().len(), 2);
    assert_eq!(loaded(&[&shard, &html]).parts().len(), 2);
}

#[test]
fn later_drops_meet_the_bundles_files() {
    let first = ["/home/alice/p/src/a.c", "/home/alice/p/main.c"];
    let later = ["/home/alice/p/src/a.c", "/home/alice/p/vendor/main.c", "/home/alice/p/net/new.c"];
    for report in [lcov, folded] {
        let html = save(&loaded(&[&report(&first)]));
        let expected = figures(&mut loaded(&[&report(&first), &report(&later)]));
        assert_eq!(figures(&mut loaded(&[&html, &report(&later)])), expected);
        assert_eq!(figures(&mut loaded(&[&report(&later), &html])), expected);
        assert_private_and_faithful(&[&html, &report(&later)]);
    }
    let paths_after = |later: &[&str]| covered_paths(&save(&loaded(&[&save(&loaded(&[&lcov(&first)])), &lcov(later)])));
    assert_eq!(paths_after(&later)[2..], ["src/a.c", "vendor/main.c", "net/new.c"]);
    assert_eq!(paths_after(&["/ci/x/src/a.c", "/ci/y/src/a.c"])[2..], ["x/src/a.c", "y/src/a.c"]);
    // Without a bundle, only equal paths are one file.
    let html = assert_private_and_faithful(&[&lcov(&["src/a.c"]), &lcov(&first[..1])]);
    assert_eq!(covered_paths(&html), ["src/a.c", "root-2/src/a.c"]);
}

#[test]
fn only_named_and_visible_sources_go_in() {
    let mut workspace = loaded(&[&lcov(&["/ci/p/src/a.c", "/ci/p/.env", "/ci/p/.git/b.c", "/ci/p/vendor/c.c"])]);
    let files = ["p/src/a.c", "p/src/unnamed.c", "p/.env", "p/.git/b.c", "p/c.c"];
    let files = files.map(|path| (path.to_owned(), Arc::from(format!("text of {path}")))).into();
    workspace.add(vec![Sources { files, as_reported: false }.into_part()]);
    let html = save(&workspace);
    assert!(dump_of(&html).ends_with("(Current)\nsource src/a.c: \"text of p/src/a.c\"\n"), "{}", dump_of(&html));
    assert_eq!(save(&loaded(&[&html])), html);
    let bare = workspace.bundle("<p>", &View::default(), &ShareOptions::default());
    assert!(bare.is_err_and(|message| message.contains("no content security policy")));
    let bare =
        workspace.bundle(&data_text("programs/viewer.html"), &View::default(), &ShareOptions::default()).unwrap();
    assert_eq!((bare.contents.sources_available, read(&bare.html).len()), (1, 1));
}

#[test]
fn a_folder_may_have_another_name_than_the_one_that_was_built() {
    let mut workspace = loaded(&[&lcov(&["/builds/p/main.c", "/builds/p/net/b.c"])]);
    let files = ["p-main/main.c", "p-main/net/b.c", "p-main/old/main.c"].map(|path| (path.to_owned(), Arc::from(path)));
    workspace.add(vec![Sources { files: files.into(), as_reported: false }.into_part()]);
    let expected = [r#"source main.c: "p-main/main.c""#, r#"source net/b.c: "p-main/net/b.c""#];
    assert_has_lines(&dump_of(save(&workspace)), &expected);
}

#[test]
fn the_page_is_offline_and_its_texts_stay_text() {
    let hostile = "</script><script id=\"hotcov-data\"><img src=x onerror=alert(1)>";
    let workspace = loaded(&[&format!("main;{hostile} 1\n")]);
    let options = ShareOptions { title: Some(format!("</title>{hostile}")), sources: false };
    let view = View { function: Some(hostile.into()), ..View::default() };
    let html = workspace.bundle(&data_text("programs/viewer.html"), &view, &options).unwrap().html;
    assert!(!html.contains("<img") && !html.contains("connect-src") && html.contains("<title>&lt;/title&gt;"));
    assert_eq!(open(&html).presentation, Some(Presentation { title: options.title, view: view.to_fragment() }));
    assert!(dump_of(&html).contains(hostile));
}

#[test]
fn the_element_is_read_alone_and_as_browsers_save_it() {
    let html = data_text("bundle/v1.html");
    let element = html.lines().find(|line| line.starts_with("<script")).unwrap();
    let (tag, data) = element.split_once('>').unwrap();
    let wrapped = data.as_bytes().chunks(76).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join("\r\n");
    let saved = html.replace('\n', "").replace("Primes &amp;", "a > b < c").replace("<html", "<!-- saved -->\n<html");
    for variant in [element.to_owned(), format!("{tag}>\r\n{wrapped}"), saved] {
        assert_eq!(dump_of(variant), dump_of(&html));
    }
}

#[test]
fn what_cannot_be_opened_says_why() {
    let html = data_text("bundle/v1.html");
    let middle = html.len() / 2;
    assert!(refusal(html.replace("data-version=\"1\"", "data-version=\"2\"")).contains("a newer hotcov saved it"));
    assert!(refusal(data_text("programs/viewer.html")).contains("holds no report"));
    assert!(refusal(&html[..middle]).contains("cut short"));
    assert!(refusal([&html[..middle], "AAAA", &html[middle + 4..]].concat()).contains("damaged"));
}

fn paths() -> impl Strategy<Value = Vec<String>> {
    let roots = ["/home/alice/p/", "/home/alice/q/", "/builds/secret/", r"C:\Users\alice\", "", "...me/alice/p/"];
    let folders = ["", "src/", "src/net/", "net/", "tests/", "node_modules/x/"];
    let [root, folder, file] =
        [&roots[..], &folders, &["a.c", "b.c", "mod.rs"]].map(|choices| prop::sample::select(choices.to_vec()));
    prop::collection::vec((root, folder, file).prop_map(|(root, folder, file)| [root, folder, file].concat()), 1..6)
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_mix_of_paths_leaks_or_changes_a_figure(covered in paths(), profiled in paths()) {
        let covered: Vec<&str> = covered.iter().map(|path| path.trim_start_matches("...me/alice/")).collect();
        let profiled: Vec<&str> = profiled.iter().map(String::as_str).collect();
        assert_private_and_faithful(&[&lcov(&covered), &folded(&profiled)]);
    }
}
