//! Splits a function's lines into blocks and instructions.
//!
//! A line starts an instruction if it starts with `%name =` or an opcode. Any other continues the one before, as the
//! cases of a `switch` do.

use std::io::Write;

use super::metadata::{Metadata, NO_NODE};
use super::symbols::{self, Attributes};
use super::tokens::{Tokens, local_key, string_length};
use crate::formats::ReadError;
use crate::formats::limits::{MAX_DOCUMENT_BYTES, too_long};
use crate::formats::tools::number::integer;
use crate::model::{BasicBlock, FlowFunction, RowId, StrId, Strings, Successor, cell};

#[derive(Clone, Copy, PartialEq)]
enum Opcode {
    Call,
    Terminator,
    /// It has no result.
    Statement,
    /// The heuristics may ask how its result is made.
    Telling,
    Pad,
    Other,
}

#[inline]
fn opcode(word: &[u8]) -> Option<Opcode> {
    Some(match word {
        b"call" | b"tail" | b"musttail" | b"notail" => Opcode::Call,
        b"br" | b"ret" | b"switch" | b"indirectbr" | b"invoke" | b"callbr" | b"resume" | b"unreachable"
        | b"catchswitch" | b"catchret" | b"cleanupret" => Opcode::Terminator,
        b"store" | b"fence" => Opcode::Statement,
        b"icmp" | b"fcmp" | b"phi" | b"bitcast" | b"and" | b"or" | b"xor" | b"add" | b"sub" | b"mul" | b"shl"
        | b"lshr" | b"ashr" | b"udiv" | b"sdiv" | b"urem" | b"srem" | b"fadd" | b"fsub" | b"fmul" | b"fdiv" => {
            Opcode::Telling
        }
        b"landingpad" | b"catchpad" | b"cleanuppad" => Opcode::Pad,
        b"load" | b"alloca" | b"getelementptr" | b"select" | b"atomicrmw" | b"cmpxchg" | b"va_arg" => Opcode::Other,
        _ => return None,
    })
}

/// What is known of a block before the attributes and the metadata are.
#[derive(Clone, Copy)]
pub struct Traits {
    /// Where the terminator's opcode is in the function's text.
    pub terminator: u32,
    pub is_pad: bool,
    /// It ends in `unreachable` or leaves compiled code.
    pub is_dead_end: bool,
    pub profile: u32,
    pub header_weight: u32,
}

pub struct Call {
    pub block: u32,
    /// Empty for an indirect call.
    pub callee: StrId,
    pub attributes: Attributes,
}

/// The names of a function's blocks.
#[derive(Default)]
pub struct Labels {
    pub names: Strings,
    /// By the id of a name.
    blocks: Vec<Option<u32>>,
}

impl Labels {
    pub fn block(&self, name: StrId) -> Option<u32> {
        *self.blocks.get(name.index())?
    }
}

/// A function whose `lines` are still the numbers of their nodes, and whose probabilities are not set.
#[derive(Default)]
pub struct Draft {
    pub function: FlowFunction,
    pub debug: u32,
    pub profile: u32,
    /// Until the function ends, each successor is the id of one of these names.
    pub labels: Labels,
    /// By block.
    pub traits: Vec<Traits>,
    /// Without `invoke`, whose attributes do not count.
    pub calls: Vec<Call>,
    /// For each instruction that the heuristics may ask about, its block and where it starts in the text.
    pub values: Vec<(u32, u32)>,
}

/// The instruction that the next line may continue.
struct Open {
    opcode: Opcode,
    /// In the text.
    start: usize,
    opcode_at: usize,
}

#[derive(Default)]
pub struct Body {
    draft: Draft,
    text: Vec<u8>,
    open: Option<Open>,
    is_in_block: bool,
    is_malformed: bool,
    next_number: u64,
}

impl Body {
    pub fn begin(&mut self, draft: Draft, next_number: u64) {
        let mut text = std::mem::take(&mut self.text);
        text.clear();
        *self = Self { draft, text, next_number, ..Self::default() };
    }

    /// Says whether the line closes the function.
    pub fn line(&mut self, line: &[u8], metadata: &mut Metadata, strings: &mut Strings) -> Result<bool, ReadError> {
        let mut tokens = Tokens(line);
        let (mut line, mut first) = (line.trim_ascii_start(), tokens.token());
        while !first.is_empty() && tokens.0.first() == Some(&b':') {
            self.close_instruction(strings)?;
            self.begin_block(first, strings)?;
            line = tokens.0[1..].trim_ascii_start();
            tokens = Tokens(line);
            first = tokens.token();
        }
        match first {
            b"}" => return self.close_instruction(strings).map(|()| true),
            [] | b"uselistorder" | [b'#', b'd', b'b', b'g', ..] => return Ok(false),
            _ => {}
        }
        let result = first.strip_prefix(b"%").filter(|_| tokens.eat(b'='));
        let word = if result.is_some() { tokens.token() } else { first };
        if let Some(opcode) = opcode(word).or(result.map(|_| Opcode::Other)) {
            if opcode == Opcode::Call && is_debug_call(line) {
                return Ok(false);
            }
            self.close_instruction(strings)?;
            if !self.is_in_block {
                self.begin_block(self.next_number.to_string().as_bytes(), strings)?;
            }
            let start = self.text.len();
            match result {
                Some(name) => self.note_number(name),
                None if has_result(opcode, word, tokens) => {
                    write!(self.text, "%{} = ", self.next_number)?;
                    self.next_number += 1;
                }
                None => {}
            }
            let opcode_at = self.text.len() + line.len() - tokens.0.len() - word.len();
            self.open = Some(Open { opcode, start, opcode_at });
        } else if self.open.is_some() {
            self.text.push(b' ');
        } else {
            self.is_malformed = true;
            return Ok(false);
        }
        let is_last = self.append(line, metadata, strings);
        if self.text.len() > MAX_DOCUMENT_BYTES {
            return Err(too_long("a function", MAX_DOCUMENT_BYTES));
        }
        if is_last {
            self.close_instruction(strings)?;
        }
        Ok(is_last)
    }

    fn note_number(&mut self, name: &[u8]) {
        if let Some(number) = integer::<u32>(name) {
            self.next_number = u64::from(number) + 1;
        }
    }

    fn begin_block(&mut self, name: &[u8], strings: &mut Strings) -> Result<(), ReadError> {
        self.note_number(name);
        let Draft { function, labels, .. } = &mut self.draft;
        let known = cell(&mut labels.blocks, labels.names.intern_bytes(&local_key(name)));
        self.is_malformed |= self.is_in_block | known.replace(function.blocks.len() as u32).is_some();
        self.is_in_block = true;
        let empty = |length: usize| length as u32..length as u32;
        function.blocks.push(BasicBlock {
            label: symbols::intern(name, strings)?,
            successors: empty(function.successors.len()),
            callees: empty(function.callees.len()),
            lines: empty(function.lines.len()),
            text: empty(self.text.len()),
            ..BasicBlock::default()
        });
        let traits =
            Traits { terminator: 0, is_pad: false, is_dead_end: false, profile: NO_NODE, header_weight: NO_NODE };
        self.draft.traits.push(traits);
        Ok(())
    }

    /// Adds a line to the open instruction. Says whether the function's brace follows on it.
    fn append(&mut self, line: &[u8], metadata: &mut Metadata, strings: &mut Strings) -> bool {
        let (mut operands, rest) = split_attachments(line);
        let (mut tokens, mut is_last) = (Tokens(rest), false);
        if rest.is_empty() && operands.ends_with(b"}") && Tokens(operands).last() == Some(b"}") {
            (operands, is_last) = (operands[..operands.len() - 1].trim_ascii_end(), true);
        }
        self.text.extend_from_slice(operands);
        let is_terminator = self.open.as_ref().is_some_and(|open| open.opcode == Opcode::Terminator);
        let Some(traits) = self.draft.traits.last_mut() else { return is_last };
        loop {
            match tokens.item() {
                [] => return is_last,
                b"!dbg" => self.draft.function.lines.push(metadata.attached(&mut tokens, strings)),
                b"!prof" if is_terminator => traits.profile = metadata.attached(&mut tokens, strings),
                b"!irr_loop" => traits.header_weight = metadata.attached(&mut tokens, strings),
                item => is_last |= item == b"}",
            }
        }
    }

    fn close_instruction(&mut self, strings: &mut Strings) -> Result<(), ReadError> {
        let Draft { function, traits, calls, values, labels, .. } = &mut self.draft;
        let at = function.blocks.len().saturating_sub(1) as u32;
        let (Some(open), Some(block), Some(traits)) = (self.open.take(), function.blocks.last_mut(), traits.last_mut())
        else {
            return Ok(());
        };
        let mut tokens = Tokens(&self.text[open.opcode_at..]);
        let word = if matches!(open.opcode, Opcode::Call | Opcode::Terminator) { tokens.token() } else { b"" };
        if open.opcode == Opcode::Call || matches!(word, b"invoke" | b"callbr") {
            let (name, attributes) = callee(tokens);
            let callee = symbols::intern(name, strings)?;
            let is_intrinsic = name.starts_with(b"llvm.");
            traits.is_dead_end |= name.starts_with(b"llvm.experimental.deoptimize");
            function.callees.extend((!callee.is_empty() && !is_intrinsic).then_some(callee));
            if open.opcode == Opcode::Call {
                calls.push(Call { block: at, callee, attributes });
                values.extend(name.ends_with(b"cmp").then_some((at, open.start as u32)));
            }
        }
        traits.is_pad |= open.opcode == Opcode::Pad || word == b"catchswitch";
        if open.opcode == Opcode::Telling {
            values.push((at, open.start as u32));
        } else if open.opcode == Opcode::Terminator {
            (traits.terminator, self.is_in_block) = (open.opcode_at as u32, false);
            traits.is_dead_end |= word == b"unreachable";
            let mut previous = word;
            while let token @ [first, name @ ..] = tokens.token() {
                if *first == b'%' && previous == b"label" {
                    let block = labels.names.intern_bytes(&local_key(name)).0;
                    function.successors.push(Successor { block, probability: 1.0 });
                }
                previous = token;
            }
        }
        self.text.push(b'\n');
        block.instructions += 1;
        (block.successors.end, block.callees.end) = (function.successors.len() as u32, function.callees.len() as u32);
        (block.lines.end, block.text.end) = (function.lines.len() as u32, self.text.len() as u32);
        Ok(())
    }

    /// `None` if a block has no terminator, or a label is missing or repeated.
    pub fn finish(&mut self) -> Option<Draft> {
        let mut draft = std::mem::take(&mut self.draft);
        if self.is_malformed || self.is_in_block || draft.traits.is_empty() {
            return None;
        }
        for successor in &mut draft.function.successors {
            successor.block = draft.labels.block(StrId(successor.block))?;
        }
        // Bytes that are not UTF-8 are replaced one for one, since the blocks know their offsets.
        draft.function.text.reserve_exact(self.text.len());
        match str::from_utf8(&self.text) {
            Ok(text) => draft.function.text += text,
            Err(_) => {
                draft.function.text.extend(self.text.iter().map(|&byte| if byte < 128 { byte as char } else { '?' }))
            }
        }
        Some(draft)
    }
}

/// What later releases write as a debug record.
fn is_debug_call(line: &[u8]) -> bool {
    line.strip_prefix(b"tail ").unwrap_or(line).starts_with(b"call void @llvm.dbg.")
}

/// Whether an instruction that names no result takes a number.
fn has_result(opcode: Opcode, word: &[u8], tokens: Tokens) -> bool {
    if opcode != Opcode::Call && !matches!(word, b"invoke" | b"callbr") {
        return !matches!(opcode, Opcode::Statement | Opcode::Terminator);
    }
    // `void ()*` is a pointer.
    let mut front = tokens.take_while(|item| item[0] != b'@');
    !front.any(|item| item == b"void") || front.any(|item| item == b"*")
}

/// An instruction, and the attachments after it. A comment is in neither, or ends the second.
#[inline]
fn split_attachments(line: &[u8]) -> (&[u8], &[u8]) {
    let mut at = 0;
    while let Some(offset) = memchr::memchr3(b'!', b'"', b';', &line[at..]) {
        at += offset;
        let front = line[..at].trim_ascii_end();
        match (&line[at..], front) {
            ([b';', ..], _) => return (front, &[]),
            ([b'"', ..], _) => at += string_length(&line[at..]),
            ([_, b'a'..=b'z', ..], [operands @ .., b','] | operands @ []) => return (operands, &line[at..]),
            _ => at += 1,
        }
    }
    (line, &[])
}

/// The name that a call calls, which is empty if it is indirect, and the call's attributes.
pub fn callee(mut tokens: Tokens<'_>) -> (&[u8], Attributes) {
    let (mut name, mut attributes) = (&b""[..], Attributes::default());
    loop {
        match tokens.item() {
            [] => break,
            [b'@', global @ ..] => name = global,
            b"bitcast" | b"addrspacecast" => name = Tokens(tokens.item()).global().unwrap_or(name),
            item => attributes.add(item),
        }
    }
    // An intrinsic has its attributes whatever its declaration says.
    if matches!(name, b"llvm.trap" | b"llvm.ubsantrap") {
        attributes.add(b"cold");
        attributes.add(b"noreturn");
    }
    (name, attributes)
}
