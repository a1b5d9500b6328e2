//! The Firefox Profiler's processed profiles, which samply writes too, and Gecko's raw ones:
//! <https://github.com/firefox-devtools/profiler/tree/main/docs-developer>.
//!
//! The layout moves from version to version, so the reader goes by the tables and columns that it finds.

mod document;
mod frames;
mod table;

use std::io::BufRead;

use self::document::{Document, Thread};
use self::frames::Frames;
use self::table::{Column, Table};
use super::tools::json::{Json, has_key_set};
use super::tools::stacks::{Tree, missing, no_samples};
use super::tools::units::unit_named;
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{FrameId, Metric, NANOSECONDS_PER_MS, Stack, StackBuilder, StackId, Unit};

pub const FORMAT: Format = Format { id: "firefox", label: "Firefox Profiler", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] = &[
        &["meta", "interval"],
        &["meta", "markerSchema"],
        &["libs", "breakpadId"],
        &["stackTable"],
        &["frameTable"],
        &["funcTable"],
        &["stringArray"],
    ];
    const HINTS: &[&[&str]] = &[&["threads", "markers"], &["threads", "samples"], &["label", "duration", "markers"]];
    Confidence::certain_if(has_key_set(head, MARKS)).max(Confidence::likely_if(has_key_set(head, HINTS)))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let mut json = Json::new(input);
    let document = Document::read(&mut json);
    json.finish()?;
    let (mut profile, mut shared) = (StackBuilder::default(), Stacks::new(&document.shared.stacks));
    let mut own: Vec<Stacks> = document.threads.iter().map(|thread| Stacks::new(&thread.tables.stacks)).collect();
    // The samples of all threads go first, which makes their metric the default.
    for allocations in [false, true] {
        for (thread, own) in document.threads.iter().zip(&mut own) {
            let frames = Frames::new(&document, thread);
            let stacks = if std::ptr::eq(frames.tables, &document.shared) { &mut shared } else { own };
            let mut charger = Charger { document: &document, thread, frames, stacks, profile: &mut profile };
            if allocations {
                charger.add(&thread.js_allocations, Some("js_alloc_space"))?;
                charger.add(&thread.native_allocations, Some("alloc_space"))?;
            } else {
                charger.add(&thread.samples, None)?;
            }
        }
    }
    if profile.functions.is_empty() {
        return Err(no_samples());
    }
    let has_addresses = profile.functions.rows().iter().any(|found| profile.strings[found.symbol].starts_with("0x"));
    if has_addresses && !document.processes[0].symbolicated {
        part.note(
            "Native functions are addresses, as the file has no symbols. To get names, open it with `samply load` \
             or in the Firefox Profiler, and download it from there.",
        );
    }
    part.add(profile.finish());
    Ok(())
}

/// What the rows of a stack table and its frame table have become.
struct Stacks {
    tree: Tree,
    frames: Vec<Option<FrameId>>,
}

impl Stacks {
    fn new(table: &Table) -> Self {
        Self { tree: Tree::new(table.rows(Column::Frame)), frames: Vec::new() }
    }
}

/// Adds one thread's costs.
struct Charger<'a> {
    document: &'a Document,
    thread: &'a Thread,
    frames: Frames<'a>,
    stacks: &'a mut Stacks,
    profile: &'a mut StackBuilder,
}

impl Charger<'_> {
    /// `allocations` names the metric of a table of allocations.
    fn add(&mut self, table: &Table, allocations: Option<&str>) -> Result<(), ReadError> {
        let (file, process) = (&self.document.processes[0], &self.document.processes[self.thread.process]);
        let counts_samples = allocations.is_none() && matches!(table.weight_type.as_str(), "" | "samples");
        let (name, unit, scale) = match (allocations, table.weight_type.as_str(), process.interval.or(file.interval)) {
            (Some(name), ..) => (name, Unit::Bytes, 1.0),
            (_, "bytes", _) => ("memory", Unit::Bytes, 1.0),
            (_, "tracing-ms", _) => ("time", Unit::Nanoseconds, NANOSECONDS_PER_MS),
            (.., Some(interval)) if interval > 0.0 => ("time", Unit::Nanoseconds, interval * NANOSECONDS_PER_MS),
            _ => ("samples", Unit::Samples, 1.0),
        };
        let (cpu_unit, cpu_scale) = unit_named(&process.cpu_unit);
        // Each process of a Gecko profile counts from its own start.
        let origin = process.start_time.zip(file.start_time).map_or(0.0, |(own, first)| own - first);
        let (mut clock, mut label, mut metric, mut cpu) = (None, None, None, None);
        for row in 0..table.rows(Column::Stack) {
            let after_delta = |delta| clock.unwrap_or(0.0) + delta;
            clock = table.number(Column::Time, row).or(table.number(Column::TimeDelta, row).map(after_delta));
            let weight = table.number(Column::Weight, row).unwrap_or(1.0);
            // Negative allocations are frees. A sample without a stack is one that the Firefox Profiler leaves out.
            let counts = weight > 0.0 || (weight < 0.0 && allocations.is_none());
            // The first delta reaches back to before the recording. samply puts some on samples without weight.
            let used = table.number(Column::CpuDelta, row).filter(|&used| used > 0.0 && row > 0);
            let Some(stack) = table.index(Column::Stack, row).filter(|_| counts || used.is_some()) else { continue };
            let stack = self.stack(stack)?;
            let profile = &mut *self.profile;
            let thread = *label.get_or_insert_with(|| profile.strings.intern(&thread_label(self.thread)));
            let sample = profile.sample(stack, thread);
            let add = |profile: &mut StackBuilder, metric, cost| match clock {
                Some(clock) => profile.add_at(sample, metric, cost, (origin + clock) * NANOSECONDS_PER_MS),
                None => profile.add(sample, metric, cost),
            };
            let metric = *metric.get_or_insert_with(|| profile.metric(Metric::new(name, unit)));
            if counts {
                add(profile, metric, weight * scale);
            }
            if counts_samples {
                let count = profile.sample_count.get_or_insert(0);
                *count = count.saturating_add(weight.abs() as u64);
            }
            if let (Some(used), Unit::Nanoseconds) = (used, cpu_unit) {
                let cpu = *cpu.get_or_insert_with(|| profile.metric(Metric::new("cpu", cpu_unit)));
                add(profile, cpu, used * cpu_scale);
            }
        }
        Ok(())
    }

    fn stack(&mut self, row: usize) -> Result<StackId, ReadError> {
        let Self { frames, stacks: Stacks { tree, frames: known }, profile, .. } = self;
        let tables = frames.tables;
        known.resize(tables.frames.rows(Column::Function).max(tables.frames.rows(Column::Location)), None);
        tree.stack(Some(row), &|row| frames.parent(row), &mut |caller, row| {
            let index = tables.stacks.index(Column::Frame, row).unwrap_or(usize::MAX);
            let frame = known.get_mut(index).ok_or_else(|| missing("frame", index as u64))?;
            if frame.is_none() {
                *frame = frames.frame(index, profile)?;
            }
            Ok(frame.map_or(caller, |frame| profile.tables.stacks.push(Stack { caller, frame })))
        })
    }
}

fn thread_label(Thread { name, process_name, id, .. }: &Thread) -> String {
    let process = if process_name == name { "" } else { process_name };
    let words: Vec<&str> = [process, name, id].into_iter().filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
