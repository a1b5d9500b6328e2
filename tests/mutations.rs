//! Odd but readable input can be shown, exported and bundled. Debug builds check every sum for overflow.

mod support;

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use support::subjects::feed;
use support::*;

#[test]
fn what_the_fuzzer_found_stays_fixed() {
    for folder in fs::read_dir(data_path("findings")).unwrap().map(Result::unwrap) {
        for finding in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            eprintln!("{}", finding.path().display());
            feed(folder.file_name().to_str().unwrap(), &fs::read(finding.path()).unwrap(), true);
        }
    }
}

#[test]
fn numbers_at_the_edges_of_their_types_cause_no_panic() {
    let dictionary = include_str!("../.ci/fuzz/numbers.dict");
    let edges: Vec<&str> = dictionary.lines().skip(1).map(|line| line.trim_matches('"')).chain(["0"]).collect();
    let edits = proptest::collection::vec((any::<Index>(), select(edges)), 1..4);
    let cases = std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    for Fixture { format, path, bytes } in fixtures() {
        let pieces: Vec<&[u8]> = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&at| pieces[at][0].is_ascii_digit()).collect();
        let outcome = TestRunner::new(config.clone()).run(&edits, |edits| {
            let mut pieces = pieces.clone();
            edits.iter().for_each(|(at, edge)| pieces[*at.get(&numbers)] = edge.as_bytes());
            feed(format.id, &pieces.concat(), true);
            Ok(())
        });
        assert!(outcome.is_ok(), "{path:?}: {outcome:?}");
    }
}
