//! Textual LLVM IR: <https://llvm.org/docs/LangRef.html>.
//!
//! ```text
//! define void @f(i1 %c) !prof !0 {
//! entry:
//!   br i1 %c, label %yes, label %no, !prof !1
//! ...
//! }
//! !0 = !{!"function_entry_count", i64 1000}
//! !1 = !{!"branch_weights", i32 3, i32 1}
//! ```
//!
//! `f` was entered 1,000 times, and went on to `yes` three times in four. Attributes and metadata follow their uses,
//! so functions stay drafts until their module ends. Types are not checked, and unknown words are passed over.

mod body;
mod constants;
mod header;
mod link;
mod metadata;
mod odds;
mod symbols;
mod tokens;
mod values;

use std::io::BufRead;

use super::tools::number::leading;
use super::tools::{Line, for_each_line, head_lines};
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{FlowFunction, FlowModule, Strings};
use body::{Body, Draft};
use metadata::Metadata;
use symbols::Symbols;
use tokens::{Tokens, code};

pub const FORMAT: Format = Format { id: "llvm-ir", label: "LLVM IR", sniff, read };

/// The lines of one statement outside a function. Compilers write one.
const MAX_STATEMENT_LINES: usize = 1000;
const CUT_FUNCTION: &str = "skipped a function that is cut short";

fn sniff(head: &[u8]) -> Confidence {
    Confidence::certain_if(head_lines(head).any(|line| {
        let is_function = line.starts_with(b"define ") || line.starts_with(b"declare ");
        let mut tokens = Tokens(line);
        opens_module(line)
            || line.starts_with(b"target datalayout = \"")
            || is_function && tokens.global().is_some() && tokens.0.starts_with(b"(")
    }))
}

fn opens_module(line: &[u8]) -> bool {
    line.starts_with(b"; ModuleID = '") || line.starts_with(b"source_filename = \"")
}

/// Whether the line cannot continue another statement.
fn opens_statement(line: &[u8]) -> bool {
    let mut tokens = Tokens(line);
    matches!(tokens.token(), b"define" | b"declare" | b"attributes") || tokens.eat(b'=')
}

#[derive(Default)]
struct Module {
    strings: Strings,
    metadata: Metadata,
    symbols: Symbols,
    drafts: Vec<Draft>,
    /// It starts as a compiler's output does, so it should also end so.
    has_heading: bool,
}

#[derive(Default)]
struct Reader {
    module: Module,
    body: Body,
    /// The first line of the function that is being read.
    function_line: Option<u64>,
    /// A statement that is not complete yet, and the number of its first line.
    unfinished: Option<(Vec<u8>, u64)>,
    has_lost_function: bool,
}

fn read(input: &mut dyn BufRead, parts: &mut PartBuilder) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    let mut is_cut = false;
    for_each_line(input, |line| {
        is_cut = !line.terminated;
        reader.line(line, parts)
    })?;
    reader.end_module(parts);
    if parts.is_empty() {
        if reader.has_lost_function || is_cut {
            return Err(ReadError::new("no function is complete and well formed")
                .remedy("Check the file with `opt -passes=verify`, or write it again."));
        }
        parts.note("The module defines no function.");
        parts.add(FlowModule::default());
    }
    Ok(())
}

impl Reader {
    fn line(&mut self, Line { text, number, .. }: Line, parts: &mut PartBuilder) -> Result<(), ReadError> {
        let text = text.trim_ascii_start();
        // Several modules may be joined in one file, each with its own numbers.
        if opens_module(text) {
            self.end_module(parts);
            self.module.has_heading = true;
            return Ok(());
        }
        if self.function_line.is_some() && !text.starts_with(b"define ") {
            return self.body_line(text, parts);
        }
        if let Some((mut joined, first)) =
            self.unfinished.take_if(|(_, first)| number - *first < MAX_STATEMENT_LINES as u64 && !opens_statement(text))
        {
            joined.push(b' ');
            joined.extend_from_slice(text);
            return self.statement(&joined, first, parts);
        }
        self.drop_unfinished(parts);
        self.statement(text, number, parts)
    }

    fn drop_unfinished(&mut self, parts: &mut PartBuilder) {
        if let Some(line) = self.function_line.take() {
            self.has_lost_function = true;
            parts.skip(line, CUT_FUNCTION);
        }
        if let Some((text, line)) = self.unfinished.take() {
            self.has_lost_function |= text.starts_with(b"define");
            parts.skip(line, "skipped a statement that is cut short");
        }
    }

    /// Anything else than these statements is of no interest, or is program output.
    fn statement(&mut self, text: &[u8], line: u64, parts: &mut PartBuilder) -> Result<(), ReadError> {
        let Module { strings, metadata, symbols, .. } = &mut self.module;
        let mut tokens = Tokens(text);
        let is_complete = if let Some((id, rest)) = text.strip_prefix(b"!").and_then(leading) {
            tokens.0 = rest;
            !tokens.eat(b'=') || metadata.define(id as u32, tokens.0, strings).is_some()
        } else {
            match tokens.token() {
                b"attributes" if Tokens(tokens.0).eat(b'#') => symbols.define_group(tokens).is_some(),
                keyword @ (b"define" | b"declare") if text.contains(&b'@') => {
                    self.function(tokens.0, keyword == b"define", line, parts)?
                }
                [b'@', name @ ..] => symbols.define_global(name, tokens, strings).map(|()| true)?,
                _ => true,
            }
        };
        if !is_complete {
            self.unfinished = Some((code(text).to_vec(), line));
        }
        Ok(())
    }

    /// Says whether the header is complete.
    fn function(&mut self, text: &[u8], has_body: bool, line: u64, parts: &mut PartBuilder) -> Result<bool, ReadError> {
        let Module { strings, metadata, symbols, .. } = &mut self.module;
        let Some(header) = header::parse(text, metadata, strings) else { return Ok(false) };
        let symbol = symbols::intern(header.name, strings)?;
        symbols.entry(symbol).attributes = header.attributes;
        let Some(rest) = header.body.filter(|_| has_body) else { return Ok(!has_body) };
        let function = FlowFunction { symbol, is_local: header.is_local, ..FlowFunction::default() };
        let draft = Draft { function, debug: header.debug, profile: header.profile, ..Draft::default() };
        self.body.begin(draft, header.next_number);
        self.function_line = Some(line);
        self.body_line(rest, parts).map(|()| true)
    }

    fn body_line(&mut self, text: &[u8], parts: &mut PartBuilder) -> Result<(), ReadError> {
        let Module { strings, metadata, symbols, drafts, .. } = &mut self.module;
        let is_last = self.body.line(text, metadata, strings)?;
        let Some(line) = self.function_line.take_if(|_| is_last) else { return Ok(()) };
        let Some(draft) = self.body.finish() else {
            self.has_lost_function = true;
            parts.skip(line, "skipped a function in which a block lacks its terminator, or a label its one block");
            return Ok(());
        };
        let at = *symbols.entry(draft.function.symbol).definition.get_or_insert(drafts.len() as u32);
        match drafts.get_mut(at as usize) {
            Some(earlier) => {
                parts.remark(line, "a function is defined again, and its last definition counts");
                *earlier = draft;
            }
            None => drafts.push(draft),
        }
        Ok(())
    }

    fn end_module(&mut self, parts: &mut PartBuilder) {
        self.drop_unfinished(parts);
        let Module { strings, mut metadata, mut symbols, drafts, has_heading } = std::mem::take(&mut self.module);
        if drafts.is_empty() {
            return;
        }
        let mut functions = Vec::with_capacity(drafts.len());
        for draft in drafts {
            functions.push(link::link(draft, &mut metadata, &mut symbols));
        }
        // LLVM accepts a group of attributes that is not defined, and its own tests have such.
        let lacks_end = has_heading && symbols.has_gaps && !symbols.has_groups() && metadata.is_empty();
        if metadata.has_gaps || lacks_end {
            parts.note_partial(
                "The module is cut short: it lacks metadata or attributes that it uses, so lines may be missing and \
                 probabilities wrong.",
            );
        }
        parts.add(FlowModule { strings, functions });
    }
}
