//! What holds for every recording in `tests/data/<format id>/`. `UPDATE_DUMPS=1` rewrites the expected dumps.

mod support;

use std::io::{BufReader, Read};

use hotcov::formats::{self, Confidence, HEAD_BYTES, PartBuilder};
use hotcov::input::{self, Options};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use support::*;

/// The fixtures that are text, with that text.
fn text_fixtures() -> impl Iterator<Item = (Fixture, String)> {
    fixtures().into_iter().filter_map(|fixture| {
        let text = String::from_utf8(fixture.bytes.clone()).ok().filter(|text| !text.contains('\0'))?;
        Some((fixture, text))
    })
}

#[test]
fn recordings_give_their_dumps() {
    for Fixture { format, path, bytes } in fixtures() {
        let parts = read(&bytes);
        // A bundle's parts keep the formats that they were read from.
        assert!(parts[0].format == format.label || parts[0].trimmed, "{path:?}");
        let expected = format!("{}{DUMP_SUFFIX}", path.display());
        if std::env::var_os("UPDATE_DUMPS").is_some() {
            std::fs::write(&expected, dump(&parts)).unwrap();
        }
        assert_eq!(dump(&parts), std::fs::read_to_string(&expected).unwrap_or_default(), "{expected}");
    }
}

#[test]
fn no_other_format_claims_a_recording() {
    for Fixture { format, path, bytes } in fixtures() {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let own = (format.sniff)(head).max(Confidence::Likely);
        for other in formats::ALL.iter().filter(|other| other.id != format.id) {
            assert!((other.sniff)(head) < own, "{} claims {path:?}", other.id);
        }
    }
}

#[test]
fn every_read_size_gives_the_same_parts() {
    for Fixture { path, bytes, .. } in fixtures() {
        let expected = read(&bytes);
        for size in [1, 2, 3, 7, 64, 4096] {
            let parts = input::read("input", Trickle { bytes: &bytes, size }, &Options::default()).unwrap();
            assert_eq!(dump(&parts), dump(&expected), "{path:?} in reads of {size}");
            assert_eq!(parts[0].fingerprint, expected[0].fingerprint);
        }
    }
}

/// The input layer gathers small files whole, so this goes around it. The first piece stands for the head.
#[test]
fn readers_take_lines_that_span_buffers() {
    for (Fixture { format, path, bytes }, _) in text_fixtures() {
        let (head, rest) = bytes.split_at(bytes.len() / 2);
        for size in [1, 2, 3, 7, 64] {
            let mut parts = PartBuilder::default();
            (format.read)(&mut head.chain(BufReader::with_capacity(size, rest)), &mut parts).unwrap();
            assert_eq!(dump(&parts.finish("input", format.label, 0, 0)), dump_of(&bytes), "{path:?} by {size}");
        }
    }
}

#[test]
fn gzip_changes_nothing() {
    for Fixture { path, bytes, .. } in fixtures() {
        let (front, back) = bytes.split_at(bytes.len() / 2);
        assert_eq!(dump_of([gzip(front), gzip(back)].concat()), dump_of(&bytes), "{path:?}");
    }
}

#[test]
fn text_as_people_save_it_gives_the_clean_result() {
    for (Fixture { path, .. }, text) in text_fixtures() {
        let each_line = |before: &str, after: &str| -> Vec<u8> {
            text.lines().flat_map(|line| [before, line, after]).collect::<String>().into()
        };
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
        let variants: [(&str, Vec<u8>); _] = [
            ("CRLF", each_line("", "\r\n")),
            ("CR", each_line("", "\r")),
            ("BOM", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("colour", each_line("\x1b[1;32m", "\x1b[0m\n")),
            ("GitHub's log", each_line("2027-01-02T10:00:00.1234567Z ", "\n")),
            ("Jenkins's log", each_line("[10:00:00] ", "\n")),
            ("gh's log", each_line("test\tRun make\t2027-01-02T10:00:00.1234567Z ", "\n")),
            ("ts", each_line("Jan 02 10:00:00 ", "\n")),
            ("Compose's log", each_line("app-1  | ", "\n")),
            ("no last line break", text.trim_end().into()),
            ("after a title and a meter", format!("\x1b]0;make\x07 50%\r100%\r\x1b[K{text}").into()),
            ("after a JSON log", format!("{{\"level\":\"info\"}}\nok\n{{\"level\":\"warn\"}}\n{text}").into()),
            ("pasted from a page", format!("\u{a0}\n{}", text.replace(' ', "\u{a0}")).into()),
            ("amid output", format!("$ make report\nBuilding: done\n\n{text}\nFinished, no errors.\n").into()),
            ("gzipped UTF-16", gzip(utf16(u16::to_le_bytes) as Vec<u8>)),
        ];
        for (variant, bytes) in variants {
            let found = try_read(bytes).map(|parts| dump(&parts));
            assert_eq!(found, Ok(dump_of(&text)), "{path:?} as {variant}");
        }
    }
}

#[test]
fn damaged_recordings_never_panic() {
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let byte = prop_oneof![any::<u8>(), proptest::sample::select(&b"\n ,;:-.09e[](){}<>\"%#"[..])];
    let edits = proptest::collection::vec((0..4u8, any::<Index>(), 1..40usize, byte), 0..6);
    for Fixture { format, bytes, .. } in fixtures() {
        let outcome = TestRunner::new(config.clone()).run(&(&edits, any::<Option<Index>>()), |(edits, cut)| {
            let mut bytes = bytes.clone();
            for (kind, at, length, byte) in edits {
                let at = at.index(bytes.len() + 1);
                let span = at..bytes.len().min(at + length);
                let (span, new) = match kind {
                    0 => (at..span.end.min(at + 1), vec![byte]),
                    1 => (at..at, vec![byte; length]),
                    2 => (at..at, bytes[span].to_vec()),
                    _ => (span, Vec::new()),
                };
                bytes.splice(span, new);
            }
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
            for format in [None, Some(format.id.to_owned())] {
                // Dumping follows every id, so it also finds those that point nowhere.
                match input::read("input", bytes.as_slice(), &Options { format, ..Options::default() }) {
                    Ok(parts) => prop_assert!(dump(&parts).starts_with("== ")),
                    Err(error) => prop_assert!(error.to_string().starts_with("Cannot read input")),
                }
            }
            Ok(())
        });
        outcome.unwrap();
    }
}

/// A cut that leaves whole records cannot be seen in formats without an end mark, so these cuts fall inside a
/// line, and behind the first records, which show what a whole one looks like.
#[test]
fn a_cut_recording_is_refused_or_partial() {
    for Fixture { path, bytes, .. } in fixtures() {
        let whole = dump_of(&bytes);
        let is_inside_a_word = |&at: &usize| bytes[at - 1..=at].iter().all(u8::is_ascii_alphabetic);
        let cuts = (3..30).filter_map(|step| (bytes.len() * step / 30..bytes.len()).find(is_inside_a_word));
        for at in cuts {
            let passes = try_read(&bytes[..at]).is_ok_and(|parts| !is_partial(&parts) && dump(&parts) != whole);
            // What follows a diff's last hunk may be any text.
            assert!(!passes || whole.contains("Unified diff"), "{path:?} cut at byte {at}");
        }
    }
}

#[test]
fn every_recording_can_be_shown_exported_and_compared() {
    fixtures().iter().for_each(|fixture| tour::tour(read(&fixture.bytes), &Default::default()));
}
