//! Input past a limit is refused by a process that has little memory and little processor time.
#![cfg(target_os = "linux")]

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use support::{gzip, refusal};

const MEMORY_KIB: u64 = 1_000_000;
const PROCESSOR_SECONDS: u64 = 60;

/// Feeds `start`, and then `piece` for as long as the command line reads on. Gives its message.
fn refusal_of_endless(start: impl AsRef<[u8]>, piece: impl AsRef<[u8]>) -> String {
    let script = format!("ulimit -v {MEMORY_KIB} && ulimit -t {PROCESSOR_SECONDS} && exec \"$0\" summary -");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_hotcov")]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, pieces) = (child.stdin.take().unwrap(), piece.as_ref().repeat(1 + 65_536 / piece.as_ref().len()));
    _ = input.write_all(start.as_ref());
    while input.write_all(&pieces).is_ok() {}
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

#[track_caller]
fn assert_refused(start: impl AsRef<[u8]>, piece: impl AsRef<[u8]>, phrase: &str) {
    let message = refusal_of_endless(start, piece);
    assert!(message.contains(phrase), "{message}");
}

#[test]
fn line_length() {
    assert_refused("SF:a.c\nDA:1,1\n", "x", "line 3: the line is longer than the limit of 64 MiB");
    assert_refused("<coverage><packages>", "x", "longer than the limit of 64 MiB");
    assert_refused(gzip("SF:a.c\nDA:1,1\n"), gzip([b'x'; 1 << 20]), "longer than the limit of 64 MiB");
}

#[test]
fn name_length() {
    assert_refused(format!("SF:a.c\nFN:1,{}\n", "x".repeat(2 << 20)), "\n", "a name is longer than the limit of 1 MiB");
    assert_refused(r#"{"nodes":[{"callFrame":{"functionName":""#, "x", "longer than the limit");
}

#[test]
fn stack_depth() {
    assert_refused("app 42 6.25: cycles:\n", "\t11b3 f (/a)\n", "deeper than the limit of 1000000 frames");
    assert_refused(r#"{"shared":{"frames":[]},"profiles":[{"samples":[["#, "0,", "deeper than the limit");
}

#[test]
fn nesting() {
    assert_refused("<coverage><packages>", "<a>", "nested deeper than the limit of 1000");
    assert_refused(r#"{"nodes":[{"callFrame":{}}],"other":"#, "[", "nested deeper than the limit");
    assert_refused(r#"{"head":{"functionName":"f","children":["#, r#"{"children":["#, "deeper than the limit");
    assert_refused(r#"{"meta":{"interval":1},"processes":["#, r#"{"processes":["#, "deeper than the limit");
    assert_refused(gzip(gzip(gzip(gzip("a;b 1\n")))), gzip(gzip(gzip(gzip([7; 9])))), "gzipped more than 3 times");
}

fn tar_header(size: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_path("a.png").unwrap();
    header.set_size(size);
    header.set_cksum();
    header.as_bytes().to_vec()
}

#[test]
fn source_lines_that_one_record_claims() {
    assert!(refusal("mode: set\na/b.go:15.13,6553616.22 1 1\n").contains("more source lines than the limit"));
}

#[test]
fn archives() {
    assert_refused("", tar_header(0), "more than the limit of 500,000 files");
    assert_refused(tar_header(65 << 30), "\0", "unpacks to more than the limit of 64 GiB");
}

#[test]
fn a_bomb_of_zeros_is_refused_at_its_start() {
    assert_refused("", gzip([0; 1 << 20]), "the file is binary");
}
