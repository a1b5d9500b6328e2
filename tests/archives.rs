//! Archives, folders and batches of files.

mod support;

use std::io::Write;

use hotcov::input::{self, Batch, Options};
use hotcov::model::Part;
use support::cli::{Folder, json};
use support::{Trickle, data_text, gzip, is_partial, read, refusal, try_read};

const LCOV: &[u8] = b"SF:/srv/app/src/a.c\nDA:1,1\nDA:2,0\nend_of_record\n";
const STACKS: &[u8] = b"main;parse 3\nmain;eval 4\n";

type Files<'a> = &'a [(&'a str, &'a [u8])];

const PROJECT: Files = &[
    ("app/README.md", LCOV),
    ("app/VERSION", b"release 3\n"),
    ("app/cpu", STACKS),
    ("app/empty", b""),
    ("app/.env.js", b"key"),
    ("app/node_modules/x/lcov.info", LCOV),
    ("app/perf.data", b"PERFILE2\x68\0\0\0"),
    ("app/src/a.c", b"\xef\xbb\xbfint a;\n"),
    ("app/target/site/lcov.info", LCOV),
];

fn tar(files: Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder.append_data(&mut header, path, content).unwrap();
    }
    builder.into_inner().unwrap()
}

/// The entries are stored, and their sizes follow them in data descriptors.
fn zip(files: Files) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(path, content) in files {
        let (mut entry, config) = archive.new_file(path).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(content).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn batch(files: Files) -> Result<Vec<Part>, String> {
    let mut batch = Batch::default();
    files.iter().for_each(|&(path, mut content)| batch.add(path, &mut content));
    batch.finish("dropped").map_err(|error| error.to_string())
}

fn names(parts: &[Part]) -> Vec<&str> {
    parts.iter().map(|part| part.name.trim_start_matches("input/")).collect()
}

#[test]
fn every_container_gives_the_reports_and_the_sources() {
    let trickled = input::read("input", Trickle { bytes: &tar(PROJECT), size: 1 }, &Options::default()).unwrap();
    for parts in [read(zip(PROJECT)), read(gzip(tar(PROJECT))), trickled, batch(PROJECT).unwrap()] {
        assert_eq!(names(&parts), ["app/cpu", "app/target/site/lcov.info", "sources"]);
        assert!(parts.iter().all(|part| part.notices.is_empty()));
        let sources = parts[2].content.as_sources().unwrap();
        assert_eq!(Vec::from_iter(sources.files.clone()), [("app/src/a.c".to_owned(), "int a;\n".into())]);
    }
    assert_eq!(names(&batch(&[("a.cpp", b"int a;")]).unwrap()), ["sources"]);
}

#[test]
fn archives_nest_up_to_a_limit() {
    let twice = zip(&[("b.tgz", &gzip(tar(&[("cpu.gz", &gzip(STACKS))])))]);
    let thrice = tar(&[("a.zip", &twice)]);
    assert_eq!(names(&read(&thrice)), ["a.zip/b.tgz/cpu.gz"]);
    assert!(refusal(zip(&[("0.tar", &thrice)])).contains("inside 3 other archives"));
}

#[test]
fn what_is_broken_leaves_the_rest_partial() {
    let parts = read(zip(&[("cpu", STACKS), ("racket.txt", b"Total cpu time observed: 5ms (out of")]));
    assert!(is_partial(&parts) && parts[0].notices[0].text.contains("input/racket.txt as Racket"));

    let mut flipped = zip(&[("a", STACKS), ("b", LCOV)]);
    let at = flipped.windows(6).position(|bytes| bytes == b"DA:2,0").unwrap();
    flipped[at + 5] = b'7';
    let parts = read(flipped);
    assert_eq!((names(&parts), is_partial(&parts)), (vec!["a"], true));
}

#[test]
fn a_cut_archive_never_passes_for_whole() {
    let files: Files = &[("a", STACKS), ("b", LCOV)];
    for whole in [zip(files), gzip(tar(files))] {
        for end in 4..whole.len() {
            assert!(try_read(&whole[..end]).ok().is_none_or(|parts| is_partial(&parts)), "cut at {end}");
        }
    }
    assert!(is_partial(&read(&tar(files)[..1536 + 20])));
}

#[test]
fn nothing_usable_is_an_error_with_the_best_advice() {
    assert!(refusal(zip(&[("a.txt", b"hello"), ("b.txt", b"there")])).contains("holds no profile and no coverage"));
    assert!(refusal(zip(&[])).contains("holds no profile and no coverage"));
    let raw = batch(&[("a.txt", b"hello"), ("it's/perf.data", b"PERFILE2\0")]).unwrap_err();
    assert!(raw.contains(r"`perf script -i 'it'\''s/perf.data' > profile.perf`"), "{raw}");
}

#[test]
fn an_entry_past_the_limit_is_refused_unread() {
    let mut header = tar::Header::new_gnu();
    header.set_path("huge").unwrap();
    header.set_size(1 << 40);
    header.set_cksum();
    assert!(refusal([&tar(&[("a", STACKS)])[..1024], header.as_bytes()].concat()).contains("more than the limit"));
}

#[test]
fn one_run_in_several_forms_counts_once() {
    let (page, bundle) = (data_text("genhtml/words.cpp.func.html"), data_text("bundle/v1.html"));
    let pages: Files = &[("html/a.c.func-c.html", page.as_bytes()), ("html/a.c.func.html", page.as_bytes())];
    assert_eq!(names(&batch(pages).unwrap()), ["html/a.c.func.html"]);
    let parts = batch(&[pages, &[("report.html", bundle.as_bytes()), ("lcov.info", LCOV)]].concat()).unwrap();
    assert_eq!((names(&parts), is_partial(&parts)), (vec!["lcov.info"], false));
    assert!(parts[0].notices[0].text.starts_with("Left out 3 files"));
}

#[test]
fn the_command_line_takes_reports_only_and_adds_equal_shards() {
    let folder = Folder::with(&[]);
    PROJECT.iter().for_each(|(path, content)| folder.write(path, content));
    folder.write("a.zip", zip(PROJECT));
    folder.write("b.zip", zip(PROJECT));
    let total = |files: &str| json(folder.run(&format!("summary --json {files}")))["profile"]["total"].clone();
    assert_eq!([total("app"), total("app app/cpu"), total("a.zip b.zip")], [7, 7, 14]);
    assert_eq!(folder.run("summary app/src").status, 2);
    let reports_only = Options { reports_only: true, ..Options::default() };
    let parts = input::read("input", &zip(PROJECT)[..], &reports_only).unwrap();
    assert!(parts.iter().all(|part| part.content.as_sources().is_none()));
}

#[test]
fn a_projects_folder_adds_no_samples_and_no_second_report_of_a_kind() {
    let lcov = "SF:a.c\nDA:1,1\nend_of_record\n";
    let files = [
        ("p/a.c", "int a;"),
        ("p/lcov.info", lcov),
        ("p/tests/data/x.folded", "a;b 1\n"),
        ("p/testdata/bad.info", "SF:a"),
    ];
    let open = |options: &Options| {
        let mut batch = Batch::new(options);
        files.iter().for_each(|(path, text)| batch.add(path, &mut text.as_bytes()));
        batch.finish("p").unwrap()
    };
    let first = open(&Options::default());
    assert_eq!(names(&first), ["p/lcov.info", "sources"]);
    assert!(!is_partial(&first) && first[0].notices[0].text.contains("p/tests/data/x.folded"));
    let after = |report: &str| open(&Options { loaded: vec![read(report).remove(0).content], ..Options::default() });
    assert_eq!(names(&after(lcov)), ["sources"]);
    assert_eq!(names(&after(&lcov.replace("a.c", "other.c"))), ["p/lcov.info", "sources"]);
}

#[test]
fn a_source_file_past_the_limit_is_named() {
    let mut batch = Batch::default();
    for (path, mebibytes) in [("p/sqlite3.c", 9), ("p/table.c", 17)] {
        batch.add(path, &mut "x".repeat(mebibytes << 20).as_bytes());
    }
    let parts = batch.finish("p").unwrap();
    assert_eq!(Vec::from_iter(parts[0].content.as_sources().unwrap().files.keys()), ["p/sqlite3.c"]);
    assert!(parts[0].notices[0].text.contains("p/table.c"));
}
