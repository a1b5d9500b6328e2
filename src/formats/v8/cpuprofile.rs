//! The `.cpuprofile` of Node, Deno and the browsers' tools. A `.heapprofile` has the same call tree, with bytes.

use std::io::BufRead;

use super::charge::Ledger;
use super::recording::{CallFrames, Recording};
use super::trace;
use crate::formats::tools::json::{Json, has_first_key, has_key_set};
use crate::formats::{Confidence, Format, PartBuilder, ReadError};
use crate::model::StrId;

pub const FORMAT: Format = Format { id: "cpuprofile", label: "V8 profile", sniff, read };

fn sniff(head: &[u8]) -> Confidence {
    const MARKS: &[&[&str]] = &[
        &["nodes", "callFrame"],
        &["head", "functionName"],
        &["head", "callFrame"],
        &["head", "callUID"],
        &["startTime", "endTime", "samples"],
        &["nodes", "timeDeltas"],
    ];
    if has_key_set(head, &[&["meta"], &["threads"]]) || (trace::FORMAT.sniff)(head) == Confidence::Certain {
        return Confidence::No;
    }
    // One array of numbers can fill the head.
    let opens_alike = ["samples", "timeDeltas", "startTime", "endTime"].iter().any(|key| has_first_key(head, key));
    Confidence::certain_if(has_key_set(head, MARKS)).max(Confidence::likely_if(opens_alike))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let (mut json, mut frames, mut recording) = (Json::new(input), CallFrames::default(), Recording::default());
    recording.read(&mut json, &mut frames);
    json.finish()?;
    if (1..recording.samples.len()).contains(&recording.deltas.len().max(recording.timestamps.len())) {
        part.note_partial("The last samples have no times, so they have no cost.");
    }
    let mut ledger = Ledger::new(frames);
    ledger.add(&recording, StrId::EMPTY, f64::NEG_INFINITY)?;
    ledger.finish(part)
}
