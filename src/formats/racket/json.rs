//! The output of `profile->json`: <https://github.com/racket/profile/blob/master/profile-lib/render-json.rkt>.
//!
//! Edges name nodes by position. Node 0 is no function: it calls each outermost frame, and each leaf calls it.

use std::io::BufRead;

use super::{Graph, split_source};
use crate::formats::tools::json::{Json, has_keys};
use crate::formats::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{CallShares, Profile};

pub const FORMAT: Format = Format { id: "racket-json", label: "Racket JSON", sniff, read };

#[derive(Default)]
struct Document {
    total_time: Option<f64>,
    sample_number: Option<u64>,
    nodes: Vec<Node>,
}

/// After `profile-merge` every list of callees is empty, so only callers are read.
#[derive(Default)]
struct Node {
    id: Option<String>,
    src: Option<String>,
    total: f64,
    own: f64,
    callers: Vec<Edge>,
}

#[derive(Default)]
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
    let mut json = Json::new(input);
    loop {
        let document = read_document(&mut json);
        if !json.has_failed() {
            part.add(convert(&document)?);
        }
        if !json.has_next_document() {
            return json.finish();
        }
    }
}

fn read_document(json: &mut Json<'_>) -> Document {
    let mut document = Document::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"total_time" => document.total_time = json.number(),
            b"sample_number" => document.sample_number = json.number().map(|count| count as u64),
            b"nodes" => json.each(&mut |json| document.nodes.push(read_node(json))),
            _ => json.skip(),
        }
    }
    document
}

fn read_node(json: &mut Json<'_>) -> Node {
    // Racket writes `false` for what is unknown.
    let text = |json: &mut Json<'_>| (json.peek() == Some(b'"'), json.owned_name());
    let known = |(quoted, text): (bool, String)| quoted.then_some(text);
    let mut node = Node::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"id" => node.id = known(text(json)),
            b"src" => node.src = known(text(json)),
            b"total" => node.total = json.number().unwrap_or(0.0),
            b"self" => node.own = json.number().unwrap_or(0.0),
            b"callers" => json.each(&mut |json| node.callers.push(read_edge(json))),
            _ => json.skip(),
        }
    }
    node
}

fn read_edge(json: &mut Json<'_>) -> Edge {
    let mut edge = Edge::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"caller" => edge.caller = json.position() as usize,
            b"callee" => edge.callee = json.position() as usize,
            b"total" => edge.total = json.number().unwrap_or(0.0),
            b"caller_time" => edge.caller_time = json.number().unwrap_or(0.0),
            b"callee_time" => edge.callee_time = json.number().unwrap_or(0.0),
            _ => json.skip(),
        }
    }
    edge
}

fn convert(document: &Document) -> Result<Profile, ReadError> {
    let total_time = document.total_time.ok_or_else(|| ReadError::new("the profile has no total_time"))?;
    let mut graph = Graph::new(total_time, document.sample_number);
    let mut functions = vec![None];
    for node in document.nodes.iter().skip(1) {
        let (name, source) = (node.id.as_deref().unwrap_or("???"), node.src.as_deref().unwrap_or(""));
        functions.push(Some(graph.add_function(name, split_source(source), None, node.own, node.total)));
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
