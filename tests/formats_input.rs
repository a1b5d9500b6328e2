//! Detection, limits and the messages for files that are refused.

mod support;

use std::io::{self, Read};

use hotcov::formats::limits::{MAX_LINE_BYTES, MAX_NAME_BYTES, MAX_STACK_DEPTH};
use hotcov::input::{self, Options};
use hotcov::model::Ratio;
use support::*;

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, phrase: &str) {
    let message = refusal(bytes);
    assert!(message.contains(phrase), "{message}");
}

#[test]
fn files_without_a_report_are_told_apart() {
    assert_refused("", "the file is empty");
    assert_refused(gzip(" \n"), "the file is empty");
    assert_refused(b"\x7fELF\x02\x01\x01\0\0", "the file is binary");
    assert_refused(b"PERFILE2\x68\0\0\0", "`perf script -i input > profile.perf`");
    assert_refused("\nDear reader,\n", "Cannot read input, line 2: `Dear reader,` starts none of the known formats");
}

#[test]
fn other_text_is_not_folded_stacks() {
    let texts = [
        "mode: set\nexample.org/a/b.go:3.14,5.2 1 1\nexample.org/a/b.go:7.2,9.3 2 0\n",
        "We met in 1999; it rained until 2001\nChapter 2\n",
        "x=1;y=2 # about 3\nz=x;w=y # about 4\n",
        "proc /proc proc defaults 0 0\n/dev/sda1 / ext4 defaults 0 1\n",
        "name;count\nmain;12\n",
        "1 2\n3 4\n",
        &data_text("programs/words.cpp"),
    ];
    for text in texts {
        let format = try_read(text).map(|parts| Some(parts[0].format.clone())).unwrap_or_else(|error| error.format);
        assert_ne!(format.as_deref(), Some("folded stacks"), "{text}");
    }
}

#[test]
fn a_chosen_format_overrides_detection() {
    let read_as = |id: &str| {
        input::read("input", &b"hot loop 3\n"[..], &Options { format: Some(id.into()), ..Options::default() })
    };
    assert_has_lines(&dump(&read_as("folded").unwrap()), &["hot loop = 3"]);
    assert!(read_as("lcov").unwrap_err().to_string().starts_with("Cannot read input as LCOV, line 1: "));
    assert!(read_as("fodled").unwrap_err().cause.starts_with("`fodled` is not one of the formats"));
}

#[test]
fn a_report_is_found_after_much_output_and_lines_count_from_the_top() {
    let output = "step 1\n".repeat(40_000);
    for name in ["racket/trees.txt", "racket-json/trees.json", "lcov/words-two-tests.info"] {
        assert_eq!(dump_of(output.clone() + &data_text(name)), dump_of(data_text(name)), "{name}");
    }
    let damaged = dump_of(output.clone() + "SF:a.c\nDA:1,1\nDA:x\nend_of_record\n");
    assert_has_lines(&damaged, &["partial: Line 40003: skipped a malformed record."]);
    assert_refused(output + "{\"nodes\":\n[{\"caller_time\": oops}", "as Racket JSON, line 40002, column 18:");
}

#[test]
fn cut_gzip_loads_as_partial_and_damaged_gzip_is_refused() {
    let mut packed = gzip((0..20_000).map(|n| format!("main;f{n} 1\n")).collect::<String>());
    let cut = dump_of(&packed[..packed.len() / 2]);
    assert_has_lines(
        &cut,
        &["partial: The gzip data is cut short, so the end of the file is missing.", "main > f0 = 1"],
    );
    assert_refused(&packed[..8], "the gzip data is cut short");
    let checksum = packed.len() - 6;
    packed[checksum] ^= 1;
    assert_refused(packed, "the gzip data is damaged");
}

#[test]
fn the_fingerprint_covers_every_byte() {
    let fingerprint =
        |end: &str| read(data_text("racket-json/trees.json") + &"\n".repeat(200_000) + end)[0].fingerprint;
    assert_eq!(fingerprint("a"), fingerprint("a"));
    assert_ne!(fingerprint("a"), fingerprint("b"));
}

#[test]
fn a_failing_source_ends_the_reading() {
    struct Cancelled;
    impl Read for Cancelled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cancelled"))
        }
    }
    let stacks = "a;b 1\n".repeat(20_000).into_bytes();
    for bytes in [gzip(&stacks), stacks] {
        let error = input::read("input", bytes.chain(Cancelled), &Options::default()).unwrap_err();
        assert_eq!(error.cause, "cancelled");
    }
}

#[test]
fn a_large_file_is_read_in_few_pieces() {
    struct Counting<'a>(&'a [u8], &'a mut usize);
    impl Read for Counting<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            *self.1 += 1;
            self.0.read(into)
        }
    }
    let (text, mut reads) = (format!("main;{} 1\n", "f".repeat(1000)).repeat(10_000), 0);
    let parts = input::read("input", Counting(text.as_bytes(), &mut reads), &Options::default()).unwrap();
    assert_has_lines(&dump(&parts), &["total 10000"]);
    assert!(reads <= 10, "{reads} reads for 10 MB");
}

#[test]
fn input_past_a_limit_is_refused_with_its_line() {
    let start = "a;b 1\na;c 1\na;d 1\n";
    assert_refused(format!("{start}a;{} 1\n", "x".repeat(MAX_NAME_BYTES + 1)), "line 4: a name is longer");
    assert_refused(format!("{start}{}a 1\n", "a;".repeat(MAX_STACK_DEPTH)), "line 4: a stack is deeper");
    let endless = start.as_bytes().chain(io::repeat(b'x'));
    let error = input::read("input", endless, &Options::default()).unwrap_err();
    assert_eq!(error.line, Some(4));
    assert_eq!(error.cause, format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20));
}

#[test]
fn paths_that_are_not_utf8_stay_apart_and_the_cause_is_named() {
    let parts = read(b"SF:caf\xe9.c\nDA:1,1\nend_of_record\nSF:caf\xe8.c\nDA:1,0\nend_of_record\n");
    assert_eq!(coverage_totals(&parts[0]).lines, Ratio { hit: 1, found: 2 });
    assert!(parts[0].notices[0].text.contains("not UTF-8") && !is_partial(&parts));
}

#[test]
fn a_lone_no_break_space_stays_in_its_path() {
    assert!(dump_of("SF:my\u{a0}file.c\nDA:1,1\nend_of_record\n").contains("my\u{a0}file.c"));
}
