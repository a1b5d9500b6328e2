//! The few kinds of metadata that tell lines and weights, in 16 bytes for each node.

use rustc_hash::FxHashMap;

use super::tokens::{Tokens, code, inside, signed, string_length, unquote};
use crate::formats::tools::coverage::resolve;
use crate::formats::tools::number::{integer, leading};
use crate::model::{StrId, Strings, name_text};

/// The number of no node.
pub const NO_NODE: u32 = u32::MAX;
/// Nodes of neighbouring numbers lie together, since they are defined and used together.
const PAGE: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Weights,
    ExpectedWeights,
    EntryCount,
    HeaderWeight,
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Undefined,
    Other,
    Location { line: u32, scope: u32, inlined_at: u32 },
    Scope { file: u32, line: u32 },
    File(StrId),
    Numbers { kind: Numbers, start: u32, end: u32 },
}

#[derive(Default)]
pub struct Metadata {
    /// Where each page starts in `nodes`.
    pages: FxHashMap<u32, u32>,
    nodes: Vec<Node>,
    numbers: Vec<u64>,
    /// Nodes that are written where they are used take numbers from the top.
    unnumbered: u32,
    /// A node that was asked for is not defined.
    pub has_gaps: bool,
    chain: Vec<u32>,
}

impl Metadata {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Takes what follows `!N =`. `None` if it is not complete.
    pub fn define(&mut self, id: u32, text: &[u8], strings: &mut Strings) -> Option<()> {
        let text = text.trim_ascii_start();
        let node = match text.strip_prefix(b"distinct ").unwrap_or(text) {
            [b'!', b'D', b'I', kind @ ..] => debug_node(kind, strings)?,
            [b'!', tuple @ ..] if Tokens(tuple).eat(b'{') => self.tuple(tuple.trim_ascii_start())?,
            _ => Node::Other,
        };
        let fresh = self.nodes.len() as u32;
        let start = *self.pages.entry(id / PAGE).or_insert(fresh);
        if start == fresh {
            self.nodes.extend_from_slice(&[Node::Undefined; PAGE as usize]);
        }
        self.nodes[(start + id % PAGE) as usize] = node;
        Some(())
    }

    /// Reads the node that follows the name of an attachment.
    #[inline]
    pub fn attached(&mut self, tokens: &mut Tokens, strings: &mut Strings) -> u32 {
        let text = tokens.0;
        if let Some(id) = tokens.token().strip_prefix(b"!").and_then(integer) {
            return id;
        }
        tokens.item();
        self.unnumbered += 1;
        let id = NO_NODE - self.unnumbered;
        self.define(id, &text[..text.len() - tokens.0.len()], strings);
        id
    }

    fn tuple(&mut self, text: &[u8]) -> Option<Node> {
        let mut kind = match Tokens(&text[1..]).token() {
            b"!\"branch_weights\"" => Numbers::Weights,
            b"!\"function_entry_count\"" => Numbers::EntryCount,
            b"!\"loop_header_weight\"" => Numbers::HeaderWeight,
            _ => return Some(Node::Other),
        };
        let start = self.numbers.len() as u32;
        for token in inside(Tokens(text).next()?) {
            if token == b"!\"expected\"" {
                kind = Numbers::ExpectedWeights;
            } else if let Some(number) = signed(token) {
                self.numbers.push(number as u64);
            }
        }
        Some(Node::Numbers { kind, start, end: self.numbers.len() as u32 })
    }

    fn slot(&mut self, id: u32) -> Option<&mut Node> {
        Some(&mut self.nodes[(self.pages.get(&(id / PAGE))? + id % PAGE) as usize])
    }

    fn node(&mut self, id: u32) -> Node {
        if id == NO_NODE {
            return Node::Other;
        }
        let node = self.slot(id).map_or(Node::Undefined, |node| *node);
        self.has_gaps |= node == Node::Undefined;
        node
    }

    pub fn numbers(&mut self, id: u32) -> Option<(Numbers, &[u64])> {
        let Node::Numbers { kind, start, end } = self.node(id) else { return None };
        Some((kind, &self.numbers[start as usize..end as usize]))
    }

    /// The first number of a node of that kind. -1 stands for none.
    pub fn number(&mut self, id: u32, wanted: Numbers) -> Option<u64> {
        let (kind, numbers) = self.numbers(id)?;
        numbers.first().copied().filter(|&number| kind == wanted && number != u64::MAX)
    }

    /// The file and first line of a function or of a block of its source.
    pub fn scope(&mut self, id: u32) -> (StrId, u32) {
        let Node::Scope { file, line } = self.node(id) else { return (StrId::EMPTY, 0) };
        if let Node::File(path) = self.node(file) { (path, line) } else { (StrId::EMPTY, 0) }
    }

    /// The file and line of a location or, for inlined code, those of the outermost call.
    pub fn place(&mut self, mut id: u32) -> (StrId, u32) {
        let mut node = self.node(id);
        // Each link is cut when it is passed, which ends a cycle, and then takes the result.
        while let Node::Location { inlined_at, .. } = node
            && inlined_at != NO_NODE
        {
            self.chain.push(id);
            self.replace(id, Node::Other);
            (id, node) = (inlined_at, self.node(inlined_at));
        }
        while let Some(link) = self.chain.pop() {
            self.replace(link, node);
        }
        if let Node::Location { line, scope, .. } = node { (self.scope(scope).0, line) } else { (StrId::EMPTY, 0) }
    }

    fn replace(&mut self, id: u32, node: Node) {
        if let Some(slot) = self.slot(id) {
            *slot = node;
        }
    }
}

/// `text` follows `!DI`.
fn debug_node(text: &[u8], strings: &mut Strings) -> Option<Node> {
    let (is_location, is_file) = (text.starts_with(b"Location"), text.starts_with(b"File"));
    if !(is_location || is_file || text.starts_with(b"LexicalBlock") || text.starts_with(b"Subprogram")) {
        return Some(Node::Other);
    }
    if !text.ends_with(b")") && !code(text).ends_with(b")") {
        return None;
    }
    let (mut line, mut scope, mut inlined_at, mut file) = (0, NO_NODE, NO_NODE, NO_NODE);
    let (mut name, mut directory, mut at) = (&b""[..], &b""[..], 0);
    while let Some(&byte) = text.get(at) {
        if byte == b':' {
            let value = text[at + 1..].trim_ascii_start();
            let number = || leading(value.strip_prefix(b"!").unwrap_or(value)).map(|(number, _)| number as u32);
            // Field names go by their ends.
            match text[..at] {
                [.., b'l', b'i', b'n', b'e'] => line = number().unwrap_or(0),
                [.., b's', b'c', b'o', b'p', b'e'] => scope = number().unwrap_or(NO_NODE),
                [.., b'e', b'd', b'A', b't'] => inlined_at = number().unwrap_or(NO_NODE),
                [.., b'f', b'i', b'l', b'e'] => file = number().unwrap_or(NO_NODE),
                [.., b'e', b'n', b'a', b'm', b'e'] => name = Tokens(value).token(),
                [.., b't', b'o', b'r', b'y'] => directory = Tokens(value).token(),
                _ => {}
            }
        } else if byte == b'"' {
            at += string_length(&text[at..]) - 1;
        } else if byte == b';' {
            break;
        }
        at += 1;
    }
    Some(if is_location {
        Node::Location { line, scope, inlined_at }
    } else if is_file {
        let [directory, name] = [directory, name].map(|text| name_text(&unquote(text)).into_owned());
        Node::File(strings.intern(&resolve(&directory, &name)))
    } else {
        Node::Scope { file, line }
    })
}
