//! The output of `profile->json`: <https://github.com/racket/profile/blob/master/profile-lib/render-json.rkt>.
//!
//! Edges name nodes by position. Node 0 is no function: it calls each outermost frame, and each leaf calls it.

use std::io::BufRead;

use serde::Deserialize;

use super::Graph;
use crate::formats::limits::checked_name;
use crate::formats::tools::json::{for_each_document, has_keys};
use crate::formats::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{CallShares, Profile};

pub const FORMAT: Format = Format { id: "racket-json", label: "Racket JSON", sniff, read };

#[derive(Deserialize)]
struct Document {
    total_time: f64,
    sample_number: Option<u64>,
    nodes: Vec<Node>,
}

/// After `profile-merge` every list of callees is empty, so only callers are read.
#[derive(Deserialize)]
struct Node {
    id: Option<TextOrFalse>,
    src: Option<TextOrFalse>,
    total: f64,
    #[serde(rename = "self")]
    own: f64,
    callers: Vec<Edge>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text or false")]
enum TextOrFalse {
    Text(String),
    False(#[expect(dead_code, reason = "only its type matters")] bool),
}

#[derive(Deserialize)]
struct Edge {
    caller: usize,
    callee: usize,
    total: f64,
    caller_time: f64,
    callee_time: f64,
}

fn sniff(head: &[u8]) -> Confidence {
    Confidence::certain_if(
        has_keys(head, &["nodes", "caller_time"]) || has_keys(head, &["sample_number", "thread_times"]),
    )
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    for_each_document(input, |document| convert(&document).map(|profile| part.add(profile)))
}

fn text_or<'a>(field: &'a Option<TextOrFalse>, absent: &'a str) -> Result<&'a str, ReadError> {
    match field {
        Some(TextOrFalse::Text(text)) => checked_name(text.as_bytes()).map(|_| text.as_str()),
        _ => Ok(absent),
    }
}

fn convert(document: &Document) -> Result<Profile, ReadError> {
    let mut graph = Graph::new(document.total_time, document.sample_number);
    let mut functions = vec![None];
    for node in document.nodes.iter().skip(1) {
        let (name, source) = (text_or(&node.id, "???")?, text_or(&node.src, "")?);
        functions.push(Some(graph.add_function(name, source, None, node.own, node.total)));
    }
    let function_at = |position: usize| {
        let missing = || ReadError::new(format!("a call names node {position}, which the file does not have"));
        functions.get(position).copied().ok_or_else(missing)
    };
    for edge in document.nodes.iter().flat_map(|node| &node.callers) {
        if let (Some(caller), Some(callee)) = (function_at(edge.caller)?, function_at(edge.callee)?) {
            let shares = CallShares { of_callee: edge.caller_time, of_caller: edge.callee_time };
            graph.add_call(caller, callee, edge.total, shares);
        }
    }
    Ok(graph.0.finish())
}
