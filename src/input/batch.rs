//! Many files that arrive together, of which only some are reports: a folder, or an archive.

use std::cell::Cell;
use std::io::Read;
use std::mem::discriminant;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::archive::Walk;
use super::error::{Refusal, Severity};
use super::source::{count_unpacked, source_text};
use super::triage::{Triage, is_sample, segments, triage};
use super::{InputError, Opened, Options, read_file, repeats};
use crate::display::numbers::{counted, grouped};
use crate::formats::ReadError;
use crate::model::{Content, Notice, Order, Part, Sources, Strings};
use crate::names::paths::base_name;

const MAX_ENTRIES: u64 = 500_000;
/// Archives inside one another.
const MAX_NESTING: usize = 3;
/// The text of all source files.
const MAX_SOURCES_BYTES: usize = 256 << 20;
/// Further broken files are only counted.
const NAMED_FAILURES: usize = 5;

#[derive(Default)]
pub struct Batch {
    pub(super) options: Options,
    /// The bytes that archives and gzip streams have given so far.
    pub(super) unpacked: Rc<Cell<u64>>,
    /// Each report, with the name of its file.
    reports: Vec<(String, Opened)>,
    sources: Sources,
    /// Some file is the source of a project, whether or not it was kept.
    has_sources: bool,
    /// The names of the files that are samples for a project's tests, and whether an archive among them is being read.
    samples: FxHashSet<String>,
    is_in_sample: bool,
    source_bytes: usize,
    sources_left_out: Vec<String>,
    /// What was recognised, or could not be looked at, and is missing from the figures.
    broken: Vec<InputError>,
    /// The most telling reason why some other file is of no use.
    passed_over: Option<(Severity, InputError)>,
    /// A limit was exceeded, so nothing counts.
    excess: Option<ReadError>,
    entries: u64,
    nesting: usize,
}

impl Batch {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    /// Takes one file, and reads no more of it than it needs. `path` is as for [`triage`].
    pub fn add(&mut self, path: &str, source: &mut dyn Read) {
        self.add_named(path, path, source);
    }

    /// Like [`Self::add`], for a file that the user knows by another name than its path.
    pub fn add_named(&mut self, name: &str, path: &str, source: &mut dyn Read) {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            self.exceed(format!("it holds more than the limit of {} files", grouped(MAX_ENTRIES)));
        }
        let (kind, was_in_sample) = (triage(path), self.is_in_sample);
        self.is_in_sample |= is_sample(path);
        self.has_sources |= kind == Triage::Source && !self.is_in_sample;
        self.samples.extend(self.is_in_sample.then(|| name.to_owned()));
        match kind {
            _ if self.excess.is_some() => {}
            Triage::Source if !self.options.reports_only => self.add_source(path, source),
            Triage::Source | Triage::Skip => {}
            Triage::Candidate => match read_file(name, source, self, false) {
                Ok(opened) => self.reports.extend(opened.map(|opened| (name.to_owned(), opened))),
                Err(refusal) => self.refuse(refusal),
            },
        }
        self.is_in_sample = was_in_sample;
    }

    /// Records a file or folder that could not be opened.
    pub fn add_unreadable(&mut self, name: &str, error: std::io::Error) {
        self.broken.push(InputError::new(name, None, error.into(), 0));
    }

    fn add_source(&mut self, path: &str, source: &mut dyn Read) {
        match source_text(source) {
            Ok(text) if self.source_bytes + text.len() <= MAX_SOURCES_BYTES => {
                self.source_bytes += text.len();
                self.sources.files.insert(segments(path).collect::<Vec<_>>().join("/"), text);
            }
            _ => self.sources_left_out.push(path.to_owned()),
        }
    }

    pub(super) fn refuse(&mut self, Refusal { severity, error }: Refusal<Box<InputError>>) {
        if severity == Severity::Broken {
            self.broken.push(*error);
        } else if self.passed_over.as_ref().is_none_or(|known| known.0 < severity) {
            self.passed_over = Some((severity, *error));
        }
    }

    fn exceed(&mut self, cause: String) {
        self.excess.get_or_insert(ReadError::new(cause).remedy("Open only the reports in it."));
    }

    /// Takes the files of an archive. Those before a damaged place stay.
    pub(super) fn add_archive(&mut self, name: &str, walk: Walk, source: &mut dyn Read) -> Result<(), ReadError> {
        if self.nesting == MAX_NESTING {
            let cause = format!("it lies inside {MAX_NESTING} other archives, which is the limit");
            return Err(ReadError::new(cause).remedy("Unpack it first."));
        }
        self.nesting += 1;
        let outcome = walk(source, &mut |path, size, content| {
            if let Err(error) = count_unpacked(&self.unpacked, size) {
                self.exceed(error.to_string());
            }
            // Shards in two archives may agree in path and bytes, so the archive's name tells them apart.
            self.add_named(&format!("{name}/{}", path.trim_start_matches("./")), path, content);
            self.excess.clone().map_or(Ok(()), Err)
        });
        self.nesting -= 1;
        outcome
    }

    /// The reports, then the source files as one part. `name` is that of the whole batch, for errors.
    pub fn finish(self, name: &str) -> Result<Vec<Part>, InputError> {
        self.open(name).map(|opened| opened.parts)
    }

    /// Like [`Self::finish`], with all that [`super::open`] tells.
    pub fn open(mut self, name: &str) -> Result<Opened, InputError> {
        if let Some(excess) = self.excess {
            return Err(InputError::new(name, None, excess, 0));
        }
        // A browser lists a folder in no particular order.
        self.reports.order_by(|a, b| a.0.cmp(&b.0));
        let mut remarks = Vec::from_iter(self.remove_projects_own_reports());
        remarks.extend(repeats::remove_stray_diffs(&mut self.reports));
        if self.reports.is_empty() && (self.sources.files.is_empty() || !self.broken.is_empty()) {
            return Err(self.why_nothing(name));
        }
        remarks.extend(repeats::remove(&mut self.reports));
        let mut all = Opened::default();
        for (file, opened) in self.reports {
            all.parts.extend(opened.parts);
            all.presentation = all.presentation.or(opened.presentation);
            all.files.push(file);
        }
        all.parts.retain(|part| !(self.options.reports_only && matches!(part.content, Content::Sources(_))));
        if !self.sources.files.is_empty() {
            all.parts.push(self.sources.into_part());
        }
        if let Some(first) = self.sources_left_out.first() {
            let count = counted(self.sources_left_out.len(), "source file");
            remarks.push(format!("Left out {count} as too large or not text, starting with {first}."));
        }
        let mut failures: Vec<String> = self.broken.iter().take(NAMED_FAILURES).map(InputError::to_string).collect();
        if self.broken.len() > NAMED_FAILURES {
            failures.push(format!("Cannot read {} either.", counted(self.broken.len() - NAMED_FAILURES, "more file")));
        }
        if let Some(first) = all.parts.first_mut() {
            first.notices.extend(failures.into_iter().map(|text| Notice { text, partial: true }));
            first.notices.extend(remarks.into_iter().map(|text| Notice { text, partial: false }));
        }
        Ok(all)
    }

    /// A project holds reports that are not about it, such as the samples of its tests. Removes those, and says so.
    fn remove_projects_own_reports(&mut self) -> Option<String> {
        if !self.has_sources {
            return None;
        }
        // A folder of shards has sources too: the scripts of its HTML report.
        let names: FxHashSet<&str> = self.sources.files.keys().map(|path| base_name(path)).collect();
        let mut texts = self.options.loaded.iter().filter_map(Content::strings).flat_map(Strings::iter);
        let is_their_project = !self.reports.is_empty() && texts.any(|text| names.contains(base_name(text)));
        let kinds: Vec<_> = self.options.loaded.iter().filter(|_| is_their_project).map(discriminant).collect();
        let is_loaded = |part: &Part| kinds.contains(&discriminant(&part.content));
        let is_unwanted =
            |(name, opened): &mut (String, Opened)| self.samples.contains(name) || opened.parts.iter().any(is_loaded);
        let removed: Vec<_> = self.reports.extract_if(.., is_unwanted).collect();
        self.broken.retain(|error| !self.samples.contains(&error.file));
        let (count, (first, _)) = (counted(removed.len(), "report"), removed.first()?);
        Some(format!("Left out {count} among the sources, starting with {first}. Open a report by itself to use it."))
    }

    fn why_nothing(self, name: &str) -> InputError {
        let telling = self.passed_over.filter(|(severity, _)| *severity > Severity::Unknown || self.entries == 1);
        self.broken.into_iter().next().or(telling.map(|(_, error)| error)).unwrap_or_else(|| {
            let error = ReadError::new("it holds no profile and no coverage report").remedy(
                "Check that the tool has written its report there. If that is part of a long log, open the log itself.",
            );
            InputError::new(name, None, error, 0)
        })
    }
}
