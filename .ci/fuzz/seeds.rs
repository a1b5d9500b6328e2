//! `seeds FOLDER FILE...` writes the parts of each file as a bundle stores them, for the subject `stored`.

use std::fs::{self, File};
use std::path::PathBuf;

use hotcov::{input, store};

fn main() -> std::io::Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().expect("the first argument is a folder");
    let parts = paths.flat_map(|path| input::read("seed", File::open(path).ok()?, &Default::default()).ok()).flatten();
    parts.enumerate().try_for_each(|(number, part)| fs::write(folder.join(number.to_string()), store::encode(&part)))
}
