//! Go's cover profiles.

mod support;

use std::sync::Arc;

use hotcov::analysis::coverage_index::{CoverageIndex, Span};
use hotcov::analysis::merge;
use hotcov::model::{Coverage, Ratio};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::*;

fn report(text: &str) -> Coverage {
    Coverage::clone(read(text)[0].content.as_coverage().unwrap())
}

/// The figures are those that `go test` and `go tool cover -func` print.
#[test]
fn statements_are_counted_as_go_counts_them() {
    for (name, hit) in [("go/signs-count.out", 10), ("go/signs-set-coverpkg.out", 11)] {
        assert_eq!(coverage_totals(&read(data_text(name))[0]).statements, Ratio { hit, found: 12 }, "{name}");
    }
}

#[test]
fn a_function_has_the_hits_of_its_first_block() {
    let index = CoverageIndex::new(Arc::new(report(&data_text("go/signs-count.out"))));
    let file = index.files().next().unwrap();
    let entries =
        [(4, 12), (13, 18), (19, 99), (27, 99)].map(|(first, last)| index.entries(Span { file, first, last }));
    assert_eq!(entries, [Some(3), Some(1), Some(3), None]);
}

#[test]
fn joined_files_keep_their_modes() {
    let found = dump_of(
        "mode: set\nC:\\my app\\a.go:1.9,2.5 1 1\nC:\\my app\\a.go:1.9,2.5 1 1\u{feff}mode: atomic\n\
         b.go:1.9,2.5 1 2\n    b_test.go:12: fine\nb.go:2.5,4.1 3 0\nb.go:1.9,2.5 1 5\n",
    );
    assert_has_lines(&found, &[r"file C:\my app\a.go", "line 1 = 1", "line 2 = 7", "lines 2/3", "statements 1/4"]);
    assert!(!found.contains("partial"), "{found}");
}

#[test]
fn no_profile_passes_for_folded_stacks() {
    for text in ["m/a.go:1.9,2.5 1 2\n", "mode: set\nm/a;b.y:1.9,2.5 1 1\n"] {
        assert_eq!(read(text)[0].format, "Go cover profile");
    }
    assert!(refusal("mode: set\n").contains("has no blocks"));
}

#[test]
fn damage_is_reported() {
    for rest in ["m/a.go:3.1,4.2 1\n", "m/a.go:3", "m/b"] {
        assert!(is_partial(&read(format!("mode: set\nm/a.go:1.9,2.5 1 1\n{rest}"))), "{rest}");
    }
    assert!(refusal("mode: set\na.go:1.1,4294967295.2 1 1\n").contains("limit"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_line_has_the_hits_of_its_busiest_block_however_shards_are_cut(
        shards in prop::collection::vec(prop::collection::vec((1..6_u32, 0..3_u32, 0..4_u64), 1..8), 1..5),
        is_set: bool,
    ) {
        let text = |blocks: &Vec<(u32, u32, u64)>| {
            let rows = blocks.iter().map(|(line, more, hits)| format!("a.go:{line}.2,{}.9 1 {hits}\n", line + more));
            format!("mode: {}\n{}", if is_set { "set" } else { "count" }, rows.collect::<String>())
        };
        let reports: Vec<Coverage> = shards.iter().map(|shard| report(&text(shard))).collect();
        let merged = merge::coverages(&reports.iter().collect::<Vec<_>>());
        prop_assert_eq!(&merged.files, &report(&shards.iter().map(text).collect::<String>()).files);
        let all = shards.concat();
        let sum = |line, more| all.iter().filter(|b| (b.0, b.1) == (line, more)).map(|b| b.2).sum::<u64>();
        for line in 0..9 {
            let busiest = all.iter().filter(|b| (b.0..=b.0 + b.1).contains(&line)).map(|b| sum(b.0, b.1)).max();
            prop_assert_eq!(merged.files[0].lines.get(line), busiest.map(|hits| if is_set { hits.min(1) } else { hits }));
        }
    }
}
