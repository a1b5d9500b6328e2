//! Binary files that people take for reports, and the commands that make reports of them.

use crate::formats::ReadError;

/// Stands for the file's name in a remedy.
const FILE: &str = "{file}";

const BITCODE: (&str, &str) = ("LLVM bitcode", "Convert it with `llvm-dis {file} -o module.ll`.");

/// The first bytes, what such a file is, and what to do.
const KNOWN: &[(&[u8], (&str, &str))] = &[
    (b"PERFILE2", ("perf's raw recording", "Convert it with `perf script -i {file} > profile.perf`.")),
    (b"gmon", ("gprof's raw data", "Convert it with `gprof PROGRAM {file} > gprof.txt`.")),
    (b"adcg", ("gcov's raw data", "Convert it with `lcov --capture --directory {file} -o lcov.info`.")),
    (
        b"oncg",
        (
            "gcov's notes, which hold no counts",
            "Run the program and capture its .gcda files, or list all lines as not run with \
             `lcov --capture --initial --directory {file} -o lcov.info`.",
        ),
    ),
    (
        b"\x81rforpl\xff",
        (
            "LLVM's raw counters",
            "Convert it with `llvm-profdata merge {file} -o merged.profdata && \
             llvm-cov export -format=lcov -instr-profile=merged.profdata PROGRAM > lcov.info`.",
        ),
    ),
    (
        b"\xfflprofi\x81",
        (
            "LLVM's indexed counters",
            "Convert it with `llvm-cov export -format=lcov -instr-profile={file} PROGRAM > lcov.info`.",
        ),
    ),
    (
        b"FLR\0",
        ("a Java Flight Recording", "Convert it with async-profiler's `jfrconv -o collapsed {file} profile.folded`."),
    ),
    (
        b"SQLite format 3",
        (
            "an SQLite database",
            "If it is from coverage.py, convert it with `coverage lcov --data-file={file} -o lcov.info`.",
        ),
    ),
    (b"BC\xc0\xde", BITCODE),
    (b"\xde\xc0\x17\x0b", BITCODE),
    (b"\x28\xb5\x2f\xfd", ("compressed with zstd", "Unpack it with `zstd -d {file}`.")),
    (b"\xfd7zXZ", ("compressed with xz", "Unpack it with `xz -dk {file}`.")),
    (b"BZh", ("compressed with bzip2", "Unpack it with `bzip2 -dk {file}`.")),
];

/// The remedy still has to pass through [`with_name`].
pub fn recognise(head: &[u8]) -> Option<ReadError> {
    let (_, (what, remedy)) = KNOWN.iter().find(|(magic, _)| head.starts_with(magic))?;
    Some(ReadError::new(format!("the file is {what}")).remedy(remedy))
}

/// Puts the file's name into a command, so that a shell takes it for one word and no option.
pub fn with_name(remedy: &str, name: &str) -> String {
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "._-/+,:@".contains(letter));
    remedy.replace(FILE, &if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) })
}
