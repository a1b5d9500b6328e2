//! Chrome's trace events, of which only the CPU profiles and the names of threads are read.
//!
//! A `Profile` event starts a recording on the sampled thread. Its `ProfileChunk` events come from another thread of
//! that process, with the same id. Older traces have one whole `CpuProfile` event for each thread.

use std::io::BufRead;

use super::charge::Ledger;
use super::recording::{CallFrames, Recording};
use crate::formats::tools::json::{Json, has_first_key, has_key_set};
use crate::formats::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Order, RowId, StrId, Strings, cell, name_text};

pub const FORMAT: Format = Format { id: "chrome-trace", label: "Chrome trace", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] = &[&["traceEvents"], &["ph", "pid"], &["args", "cpuProfile"], &["metadata", "dataOrigin"]];
    // The metadata can hold whole source maps.
    Confidence::certain_if(has_key_set(head, MARKS)).max(Confidence::likely_if(has_first_key(head, "metadata")))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut json, mut trace) = (Json::new(input), Trace::default());
    if json.take(b'[') {
        // A program that writes as it runs may leave the array open, after a comma or without one.
        while json.peek().is_some_and(|next| next != b']') {
            trace.read_event(&mut json);
            if !json.take(b',') && json.peek() != Some(b'{') {
                break;
            }
        }
        if json.peek().is_some_and(|next| next != b']') {
            part.note_partial("The list of events breaks off, and what follows it was not read.");
        }
    } else {
        json.object();
        while let Some(key) = json.next_key() {
            if key != b"traceEvents" {
                json.skip();
                continue;
            }
            json.each(&mut |json| trace.read_event(json));
        }
    }
    let has_profile = trace.pieces.iter().any(|piece| !piece.recording.nodes.is_empty());
    if json.is_cut_short() && has_profile {
        part.note_partial("The trace is cut short, so its last samples may be missing.");
    } else {
        json.finish()?;
    }
    if !has_profile {
        return Err(ReadError::new("the trace has no CPU profile, so it holds no samples").remedy(
            "Record in the Performance panel with JavaScript samples, or with the category \
             `disabled-by-default-v8.cpu_profiler`.",
        ));
    }
    trace.finish(part)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Start,
    Chunk,
    Whole,
    ThreadName,
    Other,
}

/// What one event adds to a recording.
struct Piece {
    kind: Kind,
    time: f64,
    /// In `Trace::keys`: the process and the profile's id.
    profile: StrId,
    /// In `Trace::keys`: the process and the thread.
    thread: StrId,
    recording: Recording,
}

#[derive(Default)]
struct Trace {
    frames: CallFrames,
    pieces: Vec<Piece>,
    keys: Strings,
    /// By key.
    thread_names: Vec<String>,
    /// The current event's process, thread, id and the name in its arguments. They keep their memory.
    fields: [Vec<u8>; 4],
}

impl Trace {
    fn read_event(&mut self, json: &mut Json<'_>) {
        let (mut kind, mut time, mut recording) = (Kind::Other, 0.0, Recording::default());
        self.fields.iter_mut().for_each(Vec::clear);
        let [process, thread, id, name] = &mut self.fields;
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"name" => {
                    kind = match json.text() {
                        b"Profile" => Kind::Start,
                        b"ProfileChunk" => Kind::Chunk,
                        b"CpuProfile" => Kind::Whole,
                        b"thread_name" => Kind::ThreadName,
                        _ => Kind::Other,
                    }
                }
                b"ts" => time = json.number_if_any().unwrap_or(0.0),
                b"pid" => process.extend_from_slice(json.name()),
                b"tid" => thread.extend_from_slice(json.name()),
                b"id" => id.extend_from_slice(json.name()),
                b"args" => read_arguments(json, &mut self.frames, &mut recording, name),
                _ => json.skip(),
            }
        }
        if kind == Kind::Other || json.has_failed() {
            return;
        }
        let mut key = |separator: &[u8], last: &[u8]| self.keys.intern_bytes(&[process, separator, last].concat());
        let (profile, thread) = (key(b"#", id), key(b"/", thread));
        if kind == Kind::ThreadName {
            *cell(&mut self.thread_names, thread) = name_text(name).into_owned();
        } else {
            self.pieces.push(Piece { kind, time, profile, thread, recording });
        }
    }

    /// The recordings in the order of their starts.
    fn join_pieces(&mut self) -> Vec<Piece> {
        self.pieces.order_by(|a, b| a.time.total_cmp(&b.time));
        let (mut joined, mut latest): (Vec<Piece>, Vec<Option<usize>>) = Default::default();
        for mut piece in self.pieces.drain(..) {
            let slot = cell(&mut latest, piece.profile);
            match slot.map(|at| &mut joined[at]) {
                Some(first) if piece.kind == Kind::Chunk => first.recording.append(piece.recording),
                // The start has the same time as its first chunk, and follows it in the file.
                Some(first) if piece.kind == Kind::Start && first.kind == Kind::Chunk => {
                    (first.kind, first.thread) = (Kind::Start, piece.thread);
                    first.recording.start = piece.recording.start.or(Some(piece.time));
                }
                _ => {
                    let chunk = std::mem::take(&mut piece.recording);
                    piece.recording.append(chunk);
                    piece.recording.start.get_or_insert(piece.time);
                    *slot = Some(joined.len());
                    joined.push(piece);
                }
            }
        }
        joined
    }

    fn finish(mut self, part: &mut PartBuilder) -> Result<(), ReadError> {
        let recordings = self.join_pieces();
        let mut ledger = Ledger::new(self.frames);
        // By thread: the end of the time that is charged already.
        let mut charged = vec![f64::NEG_INFINITY; self.keys.count()];
        let mut overlapped = false;
        for Piece { thread, recording, .. } in recordings {
            let name = self.thread_names.get(thread.index()).map_or("", String::as_str);
            let label = ledger.profile.strings.intern(format!("{name} {}", &self.keys[thread]).trim_start());
            let until = &mut charged[thread.index()];
            let span = ledger.add(&recording, label, *until)?;
            overlapped |= span.start < *until;
            *until = until.max(span.end);
        }
        if overlapped {
            part.note("Two profilers sampled one thread at once. That time counts once, as the first of them saw it.");
        }
        ledger.finish(part)
    }
}

/// The event's name may come later, and other events have arguments of any shape under the same keys.
fn read_arguments(json: &mut Json<'_>, frames: &mut CallFrames, recording: &mut Recording, name: &mut Vec<u8>) {
    let enter = |json: &mut Json<'_>, bracket: u8| {
        let fits = json.peek() == Some(bracket);
        match bracket {
            _ if !fits => json.skip(),
            b'{' => _ = json.object(),
            _ => _ = json.array(),
        }
        fits
    };
    let mut depth = u32::from(enter(json, b'{'));
    while depth > 0 {
        match (depth, json.next_key()) {
            (_, None) => depth -= 1,
            (1, Some(b"name")) => name.extend_from_slice(json.text()),
            (1, Some(b"data")) => depth += u32::from(enter(json, b'{')),
            (2, Some(b"cpuProfile")) => recording.read(json, frames),
            (2, Some(b"timeDeltas")) => json.numbers(&mut recording.deltas, 0.0),
            (2, Some(b"startTime")) => recording.start = json.number_if_any(),
            (2, Some(b"endTime")) => recording.end = json.number_if_any(),
            (2, Some(b"lines")) => {
                let is_array = enter(json, b'[');
                while is_array && json.next_element() {
                    recording.lines.push(json.number_if_any().unwrap_or(0.0) as u32);
                }
            }
            _ => json.skip(),
        }
    }
}
