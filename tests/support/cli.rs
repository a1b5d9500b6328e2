//! Runs the built command line in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

#[derive(Debug)]
pub struct Done {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub struct Folder(TempDir);

impl Folder {
    /// Each file is a relative path and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hotcov"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Done {
        finish(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, cause: &str) {
        let done = self.run(arguments);
        assert!(done.status == 2 && done.out.is_empty() && done.err.contains(cause), "{arguments}: {done:?}");
    }
}

pub fn finish(command: &mut Command) -> Done {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Done { status: output.status.code().unwrap(), out, err }
}

/// Runs with `input` on standard input.
pub fn run(arguments: &str, input: &str) -> Done {
    let folder = Folder::with(&[("input", input)]);
    finish(folder.command(arguments).stdin(fs::File::open(folder.path("input")).unwrap()))
}

pub fn json(done: Done) -> serde_json::Value {
    assert_eq!(done.status, 0, "{done:?}");
    serde_json::from_str(&done.out).unwrap()
}
