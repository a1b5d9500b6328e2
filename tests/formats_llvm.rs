//! LLVM IR. The expected numerators are those that `opt -passes='print<branch-prob>'` of LLVM 22 prints.

mod support;

use std::fmt::Write;
use std::sync::Arc;

use hotcov::model::*;
use hotcov::query::{ShareOptions, Workspace};
use hotcov::store;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use support::*;

fn module(text: &str) -> Arc<FlowModule> {
    read(text)[0].content.as_flow().unwrap().clone()
}

/// The numerators of a branch on `%c`, which `code` defines, to the blocks `yes` and `no`.
fn odds(code: &str, attachment: &str, yes: &str) -> (Vec<u32>, Basis) {
    let module = module(&format!(
        "define void @f(ptr %p, i32 %i, double %d, i1 %b) {{\n{code}\nbr i1 %c, label %yes, label %no{attachment}\n\
         yes:\n{yes}\nno:\nret void\n}}\ndeclare void @rare() #0\ndeclare i32 @strcmp(ptr, ptr)\nattributes #0 = {{ cold }}"
    ));
    let function = &module.functions[0];
    let numerator = |successor: &Successor| (successor.probability * 2_f64.powi(31)) as u32;
    (function.successors_of(0).iter().map(numerator).collect(), function.blocks[0].basis)
}

#[test]
fn comparisons_give_guesses() {
    for (code, first) in [
        ("%c = icmp eq ptr %p, null", 0x3000_0000),
        ("%c = icmp ne i32* %p, %p", 0x5000_0000),
        ("%c = icmp samesign sgt i32 %i, 4294967295", 0x5000_0000),
        ("%c = icmp eq i32 %i, 1", 0x4000_0000),
        ("%m = and i32 %i, -2147483648\n%c = icmp eq i32 %m, 0", 0x4000_0000),
        ("%m = and i32 %i, 3\n%c = icmp eq i32 %m, 0", 0x3000_0000),
        ("%s = tail call i32 @strcmp(ptr %p, ptr %p)\n%c = icmp eq i32 %s, 7", 0x3000_0000),
        ("%c = fcmp nsz uno double %d, 0.0", 0x800),
    ] {
        assert_eq!(odds(code, "", "ret void"), (vec![first, (1 << 31) - first], Basis::Guessed), "{code}");
    }
}

#[test]
fn weights_come_before_estimates_and_those_before_comparisons() {
    let code = "%c = icmp ne i32 %i, 0";
    let weights = |numbers: &str| format!(", !prof !{{!\"branch_weights\", {numbers}}}");
    assert_eq!(odds(code, "", "call void @rare()\nret void").0, [0x0787_80e3, 0x7878_7f1d]);
    assert_eq!(odds(code, "", "call void @rare() noreturn\nunreachable").0, [0x800, 0x7fff_f800]);
    assert_eq!(odds(code, &weights("i32 -1, i32 -1"), "ret void"), (vec![1 << 30; 2], Basis::Measured));
    assert_eq!(odds(code, &weights("i32 9, i32 1"), "unreachable").0, [1, 0x7fff_ffff]);
    assert_eq!(
        odds(code, &weights("!\"expected\", i32 3, i32 1"), "ret void"),
        (vec![3 << 29, 1 << 29], Basis::Hinted)
    );
}

#[test]
fn a_slot_that_defeats_its_own_condition_is_halved() {
    let dump = dump_of(
        "define void @f() {\ne:\nbr label %head\nhead:\n%n = phi i8 [ 0, %e ], [ -1, %reset ], [ %m, %on ]\n\
         %m = add i8 %n, 1\n%c = icmp ugt i8 %m, 9\nbr i1 %c, label %reset, label %on\n\
         reset:\nbr label %head\non:\nbr label %head\n}",
    );
    assert_has_lines(&dump, &["head x4 ->reset 0x2aaaa8e4 ->on 0x5555571c Guessed"]);
}

#[test]
fn odd_layouts_and_names_are_read() {
    let dump = dump_of(
        "@a = alias void (), ptr @\"b \\22;\"\ndefine internal void @\"b \\22;\"() { ret void }\n\
         define void @f(i32,\n  i1 %c) !prof !0\n{\n  call i32 bitcast (void ()* @a to i32 ()*)() ; label %no\n\
         switch i32 %0, label %3 [\n i32 1, label %\"3\"\n ], !prof !1\n  ret void\n\
         \"3\": br label %3, !irr_loop !2\n}\n!0 = !{!\"function_entry_count\", i64 7}\n\
         !1 = !{!\"branch_weights\",\n i32 1, i32 3}\n!2 = !{!\"loop_header_weight\", i64 5}",
    );
    let entry = "1 x2 b \";() ->3 0x20000000 ->3 0x60000000 Measured";
    assert_has_lines(&dump, &["function b \"; local", "function f entered 7", entry, "3 x1 header 5 ->3 0x80000000"]);
}

#[test]
fn instructions_lose_their_metadata() {
    for file in ["llvm-ir/pick.ll", "llvm-ir/tally-O1-g.ll"] {
        for function in &module(&data_text(file)).functions {
            assert!(!function.text.contains(['!', ';']) && !function.text.contains("dbg"), "{}", function.text);
            for (at, block) in function.blocks.iter().enumerate() {
                assert_eq!(function.text_of(at).lines().count(), block.instructions as usize);
            }
        }
    }
}

#[test]
fn joined_modules_keep_their_own_metadata() {
    let [first, second] = ["llvm-ir/pick.ll", "llvm-ir/tally-O1-g.ll"].map(data_text);
    assert_eq!(dump_of(format!("{first}{second}")), dump_of(first) + &dump_of(second));
}

#[test]
fn a_module_that_is_cut_short_is_partial() {
    for (file, marks) in [
        ("llvm-ir/tally-O1-g.ll", ["@main", "attributes #0", "!DILocation"]),
        ("llvm-ir/tally-O0.ll", ["switch", "declare", "attributes #0"]),
    ] {
        let text = data_text(file);
        assert!(!is_partial(&read(&text)));
        marks.iter().for_each(|mark| assert!(is_partial(&read(&text[..text.find(mark).unwrap()])), "{file} at {mark}"));
    }
    assert!(refusal("define void @f() {\n  br label %nowhere\n}").contains("no function is complete"));
    assert!(refusal(b"BC\xc0\xde\x35\x14\0\0\x05").contains("llvm-dis input"));
}

#[test]
fn huge_functions_are_read() {
    let (mut text, size) = ("define void @f(i1 %c, i32 %v) {\nbr label %h0\n".to_owned(), 1000);
    (0..size).for_each(|at| writeln!(text, "h{at}:\nbr label %h{}", at + 1).unwrap());
    writeln!(text, "h{size}:\nswitch i32 %v, label %l{size} [").unwrap();
    (0..30_000).for_each(|at| writeln!(text, "i32 {at}, label %c{at}").unwrap());
    text += "]\n";
    (0..30_000).for_each(|at| writeln!(text, "c{at}:\ncall void @g() cold\nbr label %l{size}").unwrap());
    (1..=size).for_each(|at| writeln!(text, "l{at}:\nbr i1 %c, label %h{at}, label %l{}", at - 1).unwrap());
    let function = &module(&(text + "l0:\nret void\n}")).functions[0];
    assert_eq!(function.blocks.len(), 32_003);
    assert_eq!(function.successors_of(32_001)[0].probability, 31.0 / 32.0);
}

#[test]
fn bundles_hold_no_paths_and_code_only_on_request() {
    let asm = r#"call void asm ".incbin \22/home/alice/app/logo.bin\22\0A", ""()"#;
    let text = data_text("llvm-ir/tally-O1-g.ll").replace("/srv/app", "/home/alice/app");
    let mut workspace = Workspace::default();
    workspace.add(read(text.replacen("  ret ", &format!("  {asm}\n  ret "), 1)));
    for sources in [true, false] {
        let options = ShareOptions { title: None, sources };
        let bundle = workspace.bundle(&data_text("programs/viewer.html"), &View::default(), &options).unwrap();
        assert_eq!(bundle.contents.sources_available, 1);
        let parts = read(&bundle.html);
        let stored = String::from_utf8_lossy(&store::encode(&parts[0])).into_owned();
        assert!(parts.len() == 1 && stored.contains("tally.c") && !stored.contains("alice"), "{stored}");
        assert_eq!((stored.contains("logo.bin\\22\\0A"), stored.contains("icmp")), (sources, sources));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Decoding checks that the probabilities of each block add up to 1.
    #[test]
    fn any_graph_survives_storing(blocks in prop::collection::vec((prop::collection::vec((1..9_usize, any::<u32>()), 0..4), 0..4_u8), 9)) {
        let mut text = "define void @f(ptr %p) {\n".to_owned();
        for (at, (slots, kind)) in blocks.iter().enumerate() {
            let labels: Vec<String> = slots.iter().map(|slot| format!("label %b{}", slot.0)).collect();
            let weights: String = slots.iter().map(|slot| format!(", i32 {}", slot.1 >> (slot.1 % 32))).collect();
            let branch = format!("indirectbr ptr %p, [{}]", labels.join(", "));
            text += &match kind {
                0 if slots.is_empty() => format!("b{at}:\nunreachable\n"),
                1 => format!("b{at}:\ncall void @g() cold\n{branch}\n"),
                2 => format!("b{at}:\n{branch}, !prof !{{!\"branch_weights\"{weights}}}\n"),
                _ => format!("b{at}:\n{branch}\n"),
            };
        }
        let part = &read(text + "}")[0];
        let stored = store::decode(&store::encode(part)).unwrap();
        prop_assert_eq!(&stored.content.as_flow().unwrap().functions, &part.content.as_flow().unwrap().functions);
    }
}
