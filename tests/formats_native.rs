//! The dialects and edge cases of perf script, Callgrind, gprof and pstats.

mod support;

use hotcov::analysis::costs::Costs;
use hotcov::model::{Content, Recording, Unit};
use support::*;

/// The whole, and the self and total cost of the only function with this symbol, in the first metric.
fn figures(bytes: impl AsRef<[u8]>, symbol: &str) -> [f64; 3] {
    let Content::Profile(profile) = &read(bytes)[0].content else { panic!("not a profile") };
    let named = profile.functions.iter().filter(|(_, function)| &profile.strings[function.symbol] == symbol);
    let [(function, _)] = named.collect::<Vec<_>>()[..] else { panic!("not exactly one {symbol}") };
    let costs = Costs::new(profile, 0);
    [costs.whole, costs.own(function), costs.total(function)]
}

#[test]
fn perf_headers_may_lack_fields() {
    for (header, thread, cost) in [
        ("geo worker 1 41/42 [003] 6.25:        700 cycles:u:", "geo worker 1 42", 700.0),
        ("[ET_NET 0]    42 cycles:", "[ET_NET 0] 42", 1.0),
        ("worker 1    42 cycles:", "worker 1 42", 1.0),
        ("app    42        700 cycles:", "app 42", 700.0),
        ("app    42 U      6.25: cycles:", "app 42", 1.0),
        ("app    42  6.25:", "app 42", 1.0),
        ("app\t42 [007] 6.25:\t\t700 task-clock:u:", "app 42", 700.0),
        ("app 42 [000] 6.25: syscalls:sys_enter_read: fd: 0x03, count: 0x10", "app 42", 1.0),
    ] {
        let text = format!("{header}\n\t11b3 (anonymous namespace)::f+0x12 ([JIT app cache])\n\t1374 main (/a)\n\n");
        assert_eq!(figures(&text, "(anonymous namespace)::f"), [cost; 3], "{header}");
        assert_eq!(figures(&text, "main"), [cost, 0.0, cost], "{header}");
        let Content::Profile(profile) = &read(&text)[0].content else { panic!("not a profile") };
        assert!(profile.strings.find(thread).is_some(), "{header}");
    }
}

#[test]
fn perf_events_stay_apart() {
    let text = "   dd 1 1.0: 5 cpu-clock: 11b3 f (/a)\n   dd 1 1.1: 7 cycles: 11b3 f (/a)\n";
    let Content::Profile(profile) = &read(text)[0].content else { panic!("not a profile") };
    assert_eq!(profile.metrics.iter().map(|metric| metric.unit).collect::<Vec<_>>(), [Unit::Nanoseconds, Unit::Events]);
    assert_eq!(figures(text, "f"), [5.0; 3]);
}

#[test]
fn source_lines_do_not_split_a_perf_function() {
    let sample = |source: &str| format!("a 1 1.0: 1 cycles:\n\t11b3 f+0x1 (/a)\n  {source}\n\n");
    assert_eq!(figures(["a.c:3", "b.h:9", "??:0", "a[11b3]"].map(sample).concat(), "f"), [4.0; 3]);
}

#[test]
fn callgrind_recursion_counts_once() {
    let marked = "events: Ir\nfn=main\n1 1\ncfn=f\ncalls=1 5\n2 30\nfn=f\n5 10\ncfn=f'2\ncalls=1 5\n6 20\n\
                  fn=f'2\n5 20\ncfn=f'2\ncalls=1 5\n6 10\n";
    assert_eq!(figures(marked, "f"), [31.0, 30.0, 30.0]);
    assert_eq!(figures(marked.replace("'2", ""), "f"), [31.0, 30.0, 30.0]);
}

#[test]
fn no_total_exceeds_the_whole() {
    assert_eq!(figures("events: Ir\nfn=main\n1 1\ncfn=f\ncalls=1 5\n2 99\nfn=f\n5 9\n", "main"), [10.0, 1.0, 10.0]);
}

#[test]
fn a_flat_gprof_profile_stands_alone() {
    let report = data_text("gprof/spin.txt");
    let flat = &report[..report.find("Call graph").unwrap()];
    assert_eq!(figures(flat, "is_even")[..2], figures(&report, "is_even")[..2]);
}

#[test]
fn cut_files_are_partial_or_refused() {
    for (path, mark) in
        [("perf/spin-two-events.txt", "native/"), ("callgrind/spin.out", "\ntotals"), ("gprof/spin.txt", "\n---")]
    {
        let text = data_text(path);
        assert!(!is_partial(&read(&text)), "{path}");
        assert!(is_partial(&read(&text[..text.rfind(mark).unwrap()])), "{path}");
    }
    assert!(refusal(&std::fs::read(data_path("pstats/primes.prof")).unwrap()[..200]).contains("cut short"));
}

#[test]
fn perf_side_records_are_no_samples() {
    let sample = "app    42 cycles:\n\t11b3 f (/a)\n\n";
    let around = |record: &str| format!("{sample}app    42 {record}\n{sample}");
    assert_eq!(dump_of(around("PERF_RECORD_MMAP2 42/42: [0x1000(0x1000) @ 0]: r-xp /a")), dump_of(sample.repeat(2)));
    assert!(is_partial(&read(around("PERF_RECORD_LOST lost 7"))));
}

#[test]
fn compiled_code_in_pstats_names_the_remedy() {
    assert!(refusal(b"{)\x03z\x01ai\0\0\0\0c").contains("cProfile"));
}

#[test]
fn perf_fields_around_a_frame_are_not_part_of_it() {
    let sample = |frame: &str| format!("app 42 6.25: 1 faults: {frame}\n");
    let text = [
        "             11b3 leaf+0x2e (/p+0x11b3)",
        "             11b7 leaf+0x32 (/p) ilen: 3 insn: 48 89 e5",
        "             11b9 leaf+0x34 (/p) ABI:2    AX:0x98",
        "     558b2a1e9028 data+0x0 (/p)             11b3 leaf+0x2e (/p)",
    ];
    assert_eq!(figures(text.map(sample).concat(), "leaf"), [4.0; 3]);
    assert!(!is_partial(&read("app 42 cycles:\n\t11b3 f (/a)\n ilen: 0\n\n".repeat(2))));
}

#[test]
fn a_perf_chain_that_lacks_its_usual_root_is_cut() {
    let sample = "app 42 cycles:\n\t11b3 f (/a)\n\t1374 main (/a)\n\n";
    assert!(!is_partial(&read(sample.repeat(2).trim_end())));
    assert!(is_partial(&read(format!("{sample}app 42 cycles:\n\t11b3 f (/a)\n"))));
}

#[test]
fn cachegrind_and_xtree_files_need_their_last_line() {
    for (start, end) in [("cmd: ./p\n", "summary: 5\n"), ("version: 1\ncreator: xtree-1\ncmd: ./p\n", "totals: 5\n")] {
        let body = format!("{start}events: Ir\nfl=a.c\nfn=f\n3 5\n");
        assert!(is_partial(&read(&body)) && !is_partial(&read(body + end)), "{start}");
    }
}

#[test]
fn gprof_keeps_long_indices_and_time_that_only_the_flat_profile_has() {
    let text = " time   seconds   seconds    calls  name\n 75.00 0.06 0.06 8 leaf\n 25.00 0.08 0.02 3 add\n\nCall graph\n\
        index % time self children called name\n[10001  75.0 0.06 0.00 8 leaf [10001]\n-----\n";
    assert_eq!([figures(text, "leaf"), figures(text, "add")], [[8e7, 6e7, 6e7], [8e7, 2e7, 2e7]]);
    assert!(!is_partial(&read(text)));
}

#[test]
fn sampled_pstats_have_one_row_for_a_function_and_no_calls() {
    let entry =
        |line: u8| [b")\x03z\x01ai", &[line][..], b"\0\0\0z\x01f)\x05i\x07\0\0\0i\x07\0\0\0f\x011f\x011{0"].concat();
    let bytes = [b"{", &entry(3)[..], &entry(4), b")\x01z\x0b__sampled__T0"].concat();
    assert_eq!(figures(&bytes, "f"), [2e9; 3]);
    let Content::Profile(profile) = &read(bytes)[0].content else { panic!("not a profile") };
    assert!(matches!(&profile.recording, Recording::Edges(edges) if edges.entry_counts.is_empty()));
}

#[test]
fn a_flat_perf_file_is_whole_without_a_blank_line() {
    let sample = |name: &str| format!("app 42 6.25: 1 cycles:      7f0000001000 {name}+0x1 (/p)\n");
    assert!(!is_partial(&read(["malloc_trim", "malloc"].map(sample).concat())));
}
