//! One thread's call tree and samples, as the file has them.

use std::ops::Range;

use crate::formats::limits::check_depth;
use crate::formats::tools::json::Json;
use crate::model::{FuncId, Function, Interner, Strings};

/// The functions of all nodes. Only those with samples enter the profile.
#[derive(Default)]
pub struct CallFrames {
    pub strings: Strings,
    pub functions: Interner<FuncId, Function>,
}

#[derive(Default)]
pub struct Node {
    pub id: u32,
    pub function: FuncId,
    /// The number of samples, or in a heap profile the bytes.
    pub hits: f64,
    /// Its rows of `line_ticks`.
    pub lines: Range<u32>,
}

/// Times are microseconds.
#[derive(Default)]
pub struct Recording {
    pub nodes: Vec<Node>,
    /// The ids of a parent and its child.
    pub links: Vec<(u32, u32)>,
    /// A line from 1, and how many of a node's samples were taken on it.
    pub line_ticks: Vec<(u32, u32)>,
    /// The id of each sample's node.
    pub samples: Vec<u32>,
    /// The gap before each sample.
    pub deltas: Vec<f64>,
    /// The old layout has these instead of gaps.
    pub timestamps: Vec<f64>,
    /// Each sample's executing line, or 0. Only traces have them.
    pub lines: Vec<u32>,
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub is_heap: bool,
}

/// Reads a line or column that counts from 0, with -1 for unknown.
fn from_one(json: &mut Json<'_>) -> u32 {
    json.number().map_or(0, |number| (number + 1.0) as u32)
}

/// A node whose object is being read.
#[derive(Default)]
struct OpenNode {
    node: Node,
    function: Function,
    /// Where its children start in the list of those that wait for their parent's id.
    first_child: usize,
    parent: Option<u32>,
    in_children: bool,
}

impl Recording {
    /// Reads a profile, or a chunk of one.
    pub fn read(&mut self, json: &mut Json<'_>, frames: &mut CallFrames) {
        let (mut depth, mut nested) = (1usize, false);
        let (mut open, mut children) = (Vec::new(), Vec::new());
        json.object();
        while depth > 0 {
            match json.next_key() {
                None => depth -= 1,
                // The inspector's reply wraps the profile.
                Some(b"result" | b"profile") => {
                    json.object();
                    depth += 1;
                }
                Some(b"nodes") => {
                    json.each(&mut |json| self.read_node(json, frames, &mut open, &mut children));
                }
                Some(b"head") => {
                    self.read_node(json, frames, &mut open, &mut children);
                    nested = true;
                }
                Some(b"samples") => {
                    json.array();
                    while json.next_element() {
                        // Those of a heap profile are objects, which its nodes sum up.
                        match json.peek() {
                            Some(b'{') => json.skip(),
                            _ => self.samples.push(json.position()),
                        }
                    }
                }
                Some(b"timeDeltas") => json.numbers(&mut self.deltas, 0.0),
                Some(b"timestamps") => json.numbers(&mut self.timestamps, 0.0),
                Some(b"startTime") => self.start = json.number(),
                Some(b"endTime") => self.end = json.number(),
                Some(_) => json.skip(),
            }
        }
        if nested {
            [self.start, self.end] = [self.start, self.end].map(|seconds| Some(seconds? * 1e6));
        }
    }

    /// Reads a node and those nested in it. `open` and `children` are empty before and after.
    fn read_node(
        &mut self,
        json: &mut Json<'_>,
        frames: &mut CallFrames,
        open: &mut Vec<OpenNode>,
        children: &mut Vec<u32>,
    ) {
        let mut current = OpenNode::default();
        json.object();
        loop {
            while current.in_children {
                if !json.next_element() {
                    current.in_children = false;
                } else if json.peek() == Some(b'{') {
                    let child = OpenNode { first_child: children.len(), ..OpenNode::default() };
                    open.push(std::mem::replace(&mut current, child));
                    json.object();
                    json.check(check_depth(open.len()));
                } else {
                    children.push(json.position());
                }
            }
            if self.read_member(json, frames, &mut current) {
                continue;
            }
            // The oldest files number no nodes.
            let id = if current.node.id == 0 { !(self.nodes.len() as u32) } else { current.node.id };
            self.links.extend(children.drain(current.first_child..).map(|child| (id, child)));
            self.links.extend(current.parent.map(|parent| (parent, id)));
            self.nodes.push(Node { id, function: frames.functions.intern(current.function), ..current.node });
            let Some(parent) = open.pop() else { return };
            children.push(id);
            current = parent;
        }
    }

    /// False at the end of the node.
    #[inline]
    fn read_member(&mut self, json: &mut Json<'_>, frames: &mut CallFrames, current: &mut OpenNode) -> bool {
        let OpenNode { node, function, .. } = current;
        let Some(key) = json.next_key() else { return false };
        match key {
            b"id" => node.id = json.position(),
            b"callFrame" => *function = read_call_frame(json, &mut frames.strings),
            b"hitCount" => node.hits = json.number().unwrap_or(0.0),
            b"selfSize" => (node.hits, self.is_heap) = (json.number().unwrap_or(0.0), true),
            b"parent" => current.parent = json.number().map(|id| id as u32),
            b"children" => {
                json.array();
                current.in_children = true;
            }
            b"positionTicks" => node.lines = self.read_line_ticks(json),
            // The old layout has these on the node, and counts from 1.
            b"functionName" => function.symbol = frames.strings.intern_bytes(json.name()),
            b"url" => function.file = frames.strings.intern_bytes(json.name()),
            b"lineNumber" => function.line = json.position(),
            b"columnNumber" => function.variant = json.position(),
            _ => json.skip(),
        }
        true
    }

    fn read_line_ticks(&mut self, json: &mut Json<'_>) -> Range<u32> {
        let first = self.line_ticks.len() as u32;
        json.array();
        while json.next_element() {
            let (mut line, mut ticks) = (0, 0);
            json.object();
            while let Some(key) = json.next_key() {
                match key {
                    b"line" => line = json.position(),
                    b"ticks" => ticks = json.position(),
                    _ => json.skip(),
                }
            }
            self.line_ticks.extend((ticks > 0).then_some((line, ticks)));
        }
        first..self.line_ticks.len() as u32
    }

    /// Continues this recording with a later chunk.
    pub fn append(&mut self, mut chunk: Self) {
        let shift = self.line_ticks.len() as u32;
        let shifted = |node: Node| Node { lines: node.lines.start + shift..node.lines.end + shift, ..node };
        self.nodes.extend(chunk.nodes.into_iter().map(shifted));
        self.links.append(&mut chunk.links);
        self.line_ticks.append(&mut chunk.line_ticks);
        // A chunk that lacks a column must not shift those of the next.
        chunk.deltas.resize(chunk.samples.len(), 0.0);
        chunk.lines.resize(chunk.samples.len(), 0);
        self.samples.append(&mut chunk.samples);
        self.deltas.append(&mut chunk.deltas);
        self.lines.append(&mut chunk.lines);
        (self.start, self.end) = (self.start.or(chunk.start), chunk.end.or(self.end));
    }
}

fn read_call_frame(json: &mut Json<'_>, strings: &mut Strings) -> Function {
    let mut function = Function::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"functionName" => function.symbol = strings.intern_bytes(json.name()),
            b"url" => function.file = strings.intern_bytes(json.name()),
            b"lineNumber" => function.line = from_one(json),
            b"columnNumber" => function.variant = from_one(json),
            _ => json.skip(),
        }
    }
    function
}
