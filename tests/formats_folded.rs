//! The dialects of folded stacks.

mod support;

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::*;

#[test]
fn repeats_add_up_and_frames_keep_their_spaces() {
    let found = dump_of("# made by hand\nmain;f(int, char) 1.5\nmain 2\n 6\nmain;pass 2 3\nmain;f(int, char)\t1e1\n");
    assert_has_lines(&found, &["total 22.5", "main > f(int, char) = 11.5", "main = 2", "= 6", "main > pass 2 = 3"]);
    assert_has_lines(&dump_of("main 2\nidle 3\n"), &["main = 2", "idle = 3"]);
}

#[test]
fn semicolons_inside_types_do_not_split() {
    let found = dump_of("main;<[u8; 4]>::hash;f[struct { a int; b int }] 1\nmain; g 2\n");
    assert_has_lines(&found, &["main > <[u8; 4]>::hash > f[struct { a int; b int }] = 1", "main > g = 2"]);
}

#[test]
fn marks_and_locations_leave_the_name() {
    let found = dump_of(
        "read;run_[j];run_[i];read_[k] 1\nthread (7): io;f (C:\\P (x86)\\a.py:3);g (b.py) 2\nm - a.rb:1;n - a.rb:5 3\n",
    );
    let expected = [
        "read > run > run (inlined) > read![kernel.kallsyms] = 1",
        r"[thread (7): io] f@C:\P (x86)\a.py+3 > g@b.py = 2",
        "m@a.rb+1 > n@a.rb+5 = 3",
    ];
    assert_has_lines(&found, &expected);
}

#[test]
fn austin_has_threads_and_units() {
    let read_mode = |mode: &str, values: &str| {
        dump_of(format!("# austin: 3.6.0\n# mode: {mode}\n\nP1;T0:2;a.py:main:3;C:\\b.py:f:9 {values}\n"))
    };
    assert_has_lines(
        &read_mode("cpu", "105"),
        &["metric cpu Nanoseconds", r"[P1 T0:2] main@a.py+3 > f@C:\b.py+9 = 105000"],
    );
    assert_has_lines(&read_mode("full", "7,0,-64"), &["metric wall Nanoseconds", "total 7000"]);
    assert_has_lines(&read_mode("memory", "64"), &["metric alloc_space Bytes", "total 64"]);
}

#[test]
fn two_counts_are_a_baseline_and_a_current_profile() {
    let parts = read("a;b 3 5\na;gone 2 0\na;new 0 4\n");
    assert_has_lines(&dump(&parts[..1]), &["== folded stacks (Baseline)", "total 5", "a > b = 3", "a > gone = 2"]);
    assert_has_lines(&dump(&parts[1..]), &["== folded stacks (Current)", "total 9", "a > b = 5", "a > new = 4"]);
    assert_ne!(parts[0].fingerprint, parts[1].fingerprint);
}

#[test]
fn output_that_ends_in_a_number_adds_no_cost() {
    let parts = read("Starting up\nLoaded rows 500\na;b 1\nGC Thread 4\na;c 2\nSamples: 7\nDone\n");
    assert_has_lines(&dump(&parts), &["total 7", "GC Thread = 4"]);
    assert!(!is_partial(&parts));
}

#[test]
fn damage_is_reported() {
    let found = dump_of("a;b 1\na;c x\na;d -1\na;b 1\na;b 1\na;e");
    let expected = [
        "partial: Line 2 and 1 more: skipped a stack without a valid count.",
        "partial: Line 6: the last stack has no count, so the file was probably cut short.",
        "total 3",
    ];
    assert_has_lines(&found, &expected);
    assert!(refusal("main;a 1 main;b 2").contains("the line breaks were lost"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Names that are prefixes of each other try the reuse of the previous line.
    #[test]
    fn a_stack_does_not_depend_on_the_line_before(
        stacks in prop::collection::vec(prop::collection::vec(prop::sample::select(&["a", "ab", "[a; b]", "a_long_name_of_a_frame"][..]), 1..6), 1..20),
    ) {
        let text: String = stacks.iter().map(|stack| format!("main;{} 1\n", stack.join(";"))).collect();
        let mut counts = BTreeMap::new();
        stacks.iter().for_each(|stack| *counts.entry(stack.join(" > ")).or_insert(0) += 1);
        let expected: Vec<String> = counts.iter().map(|(stack, count)| format!("main > {stack} = {count}")).collect();
        let found = dump_of(text);
        prop_assert_eq!(found.lines().skip(3).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_space_may_follow_each_semicolon() {
    let spaced = "all; app::main 5\nall; app::main; app::parse 12\nall; app::main; app::lex 3\n";
    assert_eq!(dump_of(spaced), dump_of(spaced.replace("; ", ";")));
}
