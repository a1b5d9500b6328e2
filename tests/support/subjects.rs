//! What the fuzzer feeds its bytes to. The tests replay its findings through the same code.

use std::sync::LazyLock;

use hotcov::input::{self, Options};
use hotcov::model::{Part, View};
use hotcov::{names, store};

use super::tour::tour;

static EXAMPLE: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let files: [&[u8]; 5] = [
        include_bytes!("../data/perf/spin-srcline.txt"),
        include_bytes!("../data/lcov/words-two-tests.info"),
        include_bytes!("../data/llvm-ir/pick.ll"),
        include_bytes!("../data/diff/folders.diff"),
        include_bytes!("../../static/example/sources.tar.gz"),
    ];
    files.into_iter().flat_map(|file| input::read("example", file, &Options::default()).unwrap()).collect()
});

/// `subject` is a format's id, or one of the names below. With `shows`, what was read is also toured.
pub fn feed(subject: &str, bytes: &[u8], shows: bool) {
    let read = |format| input::read("input", bytes, &Options { format, ..Options::default() }).ok();
    let parts = match subject {
        // Detection, logs, gzip and archives.
        "any" => read(None),
        // What a bundle holds under its base64 and zlib, whose checksum stops nearly every mutation.
        "stored" => store::decode(bytes).ok().map(|part| vec![part]),
        "link" => return tour(EXAMPLE.clone(), &View::from_fragment(&String::from_utf8_lossy(bytes))),
        "symbol" => {
            let name = names::describe(&String::from_utf8_lossy(bytes)).name;
            std::hint::black_box((names::match_key(&name), names::last_segment(&name), names::package(&name)));
            None
        }
        id => read(Some(id.to_owned())),
    };
    if let Some(parts) = parts.filter(|_| shows) {
        tour(parts, &View::default());
    }
}
