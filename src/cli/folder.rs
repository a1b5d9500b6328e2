//! Finds the reports in a folder.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use indicatif::ProgressBar;

use crate::input::{Batch, InputError, Opened, Options, Triage, is_worth_entering, triage};

/// Links are not followed: one to a report beside it would count that twice.
pub fn read(root: &Path, options: &Options, bar: &ProgressBar) -> Result<Opened, InputError> {
    let mut batch = Batch::new(options);
    // Each folder, and its path for triage. The root's own name does not matter, since the user chose it.
    let mut folders = vec![(root.to_owned(), "root".to_owned())];
    while let Some((folder, prefix)) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries =
            entries.map_err(|error| batch.add_unreadable(&folder.to_string_lossy(), error)).unwrap_or_default();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (place, path) = (entry.path(), format!("{prefix}/{}", entry.file_name().to_string_lossy()));
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && is_worth_entering(&path) => folders.push((place, path)),
                Ok(kind) if kind.is_file() => match triage(&path) {
                    Triage::Candidate => match File::open(&place) {
                        Ok(file) => batch.add_named(&place.to_string_lossy(), &path, &mut bar.wrap_read(file)),
                        Err(error) => batch.add_unreadable(&place.to_string_lossy(), error),
                    },
                    // Sources are not read here, but they show that the folder is a project.
                    Triage::Source => batch.add(&path, &mut io::empty()),
                    Triage::Skip => {}
                },
                _ => {}
            }
        }
    }
    batch.open(&root.to_string_lossy())
}
