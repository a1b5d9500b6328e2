//! speedscope's own format: <https://github.com/jlfwong/speedscope/blob/main/src/lib/file-format-spec.ts>.
//!
//! Each of a file's profiles becomes a thread, and each unit a metric.

use std::io::BufRead;

use rustc_hash::FxHashMap;

use super::limits::check_depth;
use super::tools::json::{Json, has_key_set, opens_document};
use super::tools::paths::Paths;
use super::tools::stacks::{Tree, missing, no_samples};
use super::tools::text::contains;
use super::tools::units::unit_named;
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{FrameId, Function, Metric, Stack, StackBuilder, Strings, Unit};

pub const FORMAT: Format = Format { id: "speedscope", label: "speedscope", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] = &[&["shared", "frames"], &["profiles", "startValue"], &["profiles", "at", "frame"]];
    const HINTS: &[&[&str]] = &[&["profiles", "samples"], &["profiles", "weights"]];
    let has_schema = opens_document(head) && contains(head, "file-format-schema.json") && contains(head, "speedscope");
    Confidence::certain_if(has_schema || has_key_set(head, MARKS)).max(Confidence::likely_if(has_key_set(head, HINTS)))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut json, mut document) = (Json::new(input), Document::default());
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"exporter" => document.exporter = json.owned_name(),
            b"shared" => document.read_shared(&mut json),
            b"profiles" => {
                json.each(&mut |json| document.read_thread(json));
            }
            _ => json.skip(),
        }
    }
    json.finish()?;
    document.finish(part)
}

#[derive(Default)]
struct Document {
    exporter: String,
    strings: Strings,
    frames: Vec<Function>,
    paths: Paths,
    threads: Vec<Thread>,
    /// Some event closed a frame that was not open.
    unbalanced: bool,
}

#[derive(Default)]
struct Thread {
    name: String,
    unit: String,
    /// Each sample's row in the paths.
    samples: Vec<u32>,
    weights: Vec<f64>,
    /// When each sample starts. Without events, samples follow one another from `start`.
    times: Vec<f64>,
    start: f64,
}

#[derive(Default)]
struct Event {
    at: f64,
    frame: u64,
    opens: bool,
}

fn frame_index(json: &mut Json<'_>) -> u64 {
    json.number().filter(|index| *index >= 0.0).map_or(u64::MAX, |index| index as u64)
}

fn read_event(json: &mut Json<'_>) -> Event {
    let mut event = Event::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"at" => event.at = json.number().unwrap_or(0.0),
            b"frame" => event.frame = frame_index(json),
            b"type" => event.opens = json.text() == b"O",
            _ => json.skip(),
        }
    }
    event
}

impl Document {
    fn read_shared(&mut self, json: &mut Json<'_>) {
        json.object();
        while let Some(key) = json.next_key() {
            if key != b"frames" {
                json.skip();
                continue;
            }
            json.array();
            while json.next_element() {
                let mut frame = Function::default();
                json.object();
                while let Some(key) = json.next_key() {
                    match key {
                        b"name" => frame.symbol = self.strings.intern_bytes(json.name()),
                        b"file" => frame.file = self.strings.intern_bytes(json.name()),
                        b"line" => frame.line = json.number_if_any().unwrap_or(0.0) as u32,
                        b"col" => frame.variant = json.number_if_any().unwrap_or(0.0) as u32,
                        _ => json.skip(),
                    }
                }
                self.frames.push(frame);
            }
        }
    }

    fn read_thread(&mut self, json: &mut Json<'_>) {
        let (mut thread, mut events, mut end) = (Thread::default(), Vec::new(), None);
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"name" => thread.name = json.owned_name(),
                b"unit" => thread.unit = json.owned_name(),
                b"startValue" => thread.start = json.number().unwrap_or(0.0),
                b"endValue" => end = json.number(),
                b"weights" => json.numbers(&mut thread.weights, 0.0),
                b"samples" => self.read_samples(json, &mut thread.samples),
                b"events" => {
                    json.each(&mut |json| events.push(read_event(json)));
                }
                _ => json.skip(),
            }
        }
        if thread.samples.len() != thread.weights.len() {
            json.fail(ReadError::new("a profile does not have one weight for each sample"));
        } else if thread.samples.is_empty() {
            self.replay(events, end, &mut thread);
        }
        self.threads.push(thread);
    }

    fn read_samples(&mut self, json: &mut Json<'_>, samples: &mut Vec<u32>) {
        let mut stack = Vec::new();
        json.array();
        while json.next_element() {
            stack.clear();
            json.array();
            while json.next_element() {
                stack.push(frame_index(json));
                json.check(check_depth(stack.len()));
            }
            stack.reverse();
            samples.push(self.paths.intern(&stack));
        }
    }

    /// Makes a sample of the time between each two events. Frames that stay open last until `end`.
    fn replay(&mut self, mut events: Vec<Event>, end: Option<f64>, thread: &mut Thread) {
        events.sort_by(|a, b| a.at.total_cmp(&b.at));
        // By frame: how often it is open, and how often it is closed but still lies under an open one.
        let (mut open, mut closed): (FxHashMap<u64, u64>, FxHashMap<u64, u64>) = Default::default();
        let mut row = 0;
        for (at, event) in events.iter().enumerate() {
            let count = open.entry(event.frame).or_insert(0);
            if event.opens {
                *count += 1;
                row = self.paths.step(row, event.frame);
            } else if *count == 0 {
                self.unbalanced = true;
            } else {
                *count -= 1;
                *closed.entry(event.frame).or_insert(0) += 1;
                while let step = self.paths.last_step(row as usize)
                    && let Some(count @ 1..) = closed.get_mut(&step.location)
                {
                    *count -= 1;
                    row = step.caller;
                }
            }
            let until = events.get(at + 1).map(|next| next.at).or(end).unwrap_or(event.at);
            if row != 0 && until > event.at {
                thread.samples.push(row);
                thread.weights.push(until - event.at);
                thread.times.push(event.at);
            }
        }
    }

    fn finish(self, part: &mut PartBuilder) -> Result<(), ReadError> {
        let mut profile = StackBuilder::default();
        // pyinstrument's leaf for the time of its caller.
        let own_time = self.strings.find("[self]");
        profile.strings = self.strings;
        // These write a frame for each executing line, where others give the line of definition.
        let lines_execute = ["py-spy", "rbspy"].iter().any(|name| self.exporter.starts_with(name));
        let paths = &self.paths;
        let parent = |row: usize| Some(paths.last_step(row).caller as usize).filter(|&caller| caller != 0);
        let (mut tree, mut frames) = (Tree::new(paths.count()), vec![None::<FrameId>; self.frames.len()]);
        for thread in &self.threads {
            let (unit, scale) = unit_named(if thread.unit.is_empty() { "none" } else { &thread.unit });
            let label = profile.strings.intern(&thread.name);
            let (mut clock, mut metric) = (thread.start, None);
            for (at, (&row, &weight)) in thread.samples.iter().zip(&thread.weights).enumerate() {
                if weight == 0.0 {
                    continue;
                }
                let stack = tree.stack((row != 0).then_some(row as usize), &parent, &mut |caller, row| {
                    let index = usize::try_from(paths.last_step(row).location).unwrap_or(usize::MAX);
                    let function =
                        *self.frames.get(index).ok_or_else(|| missing("frame", paths.last_step(row).location))?;
                    if Some(function.symbol) == own_time {
                        return Ok(caller);
                    }
                    let line = if lines_execute { function.line } else { 0 };
                    let function = Function { line: function.line - line, ..function };
                    let frame = *frames[index].get_or_insert_with(|| profile.frame(function, line, false));
                    Ok(profile.tables.stacks.push(Stack { caller, frame }))
                })?;
                let metric = *metric.get_or_insert_with(|| profile.metric(metric_of(unit)));
                let (sample, time) = (profile.sample(stack, label), thread.times.get(at).copied().unwrap_or(clock));
                if unit == Unit::Nanoseconds && weight > 0.0 {
                    profile.add_at(sample, metric, weight * scale, time * scale);
                } else {
                    profile.add(sample, metric, weight * scale);
                }
                clock += weight;
            }
        }
        if profile.functions.is_empty() {
            return Err(no_samples());
        }
        if self.unbalanced {
            part.note_partial("Some events close a frame that is not open, and were skipped.");
        }
        part.add(profile.finish());
        Ok(())
    }
}

fn metric_of(unit: Unit) -> Metric {
    let name = match unit {
        Unit::Nanoseconds => "time",
        Unit::Bytes => "memory",
        Unit::Samples => "samples",
        Unit::Count | Unit::Events => "count",
    };
    Metric::new(name, unit)
}
