//! Control-flow graphs with branch probabilities.

use std::ops::Range;

use super::{StrId, Strings};

/// Where the probabilities of a block's successors come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// There is nothing to choose between.
    #[default]
    Certain,
    /// Weights from a profile.
    Measured,
    /// Weights from a hint in the source, such as `__builtin_expect`.
    Hinted,
    /// A static heuristic.
    Guessed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Successor {
    /// An index into the function's blocks.
    pub block: u32,
    /// From 0 to 1. Those of one block add up to 1.
    pub probability: f64,
}

/// The ranges index the columns of the block's function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BasicBlock {
    pub label: StrId,
    /// In the order of the terminator's slots. Several slots may lead to one block.
    pub successors: Range<u32>,
    pub basis: Basis,
    /// A profile's weight for this block as one of the headers of an irreducible loop.
    pub header_weight: Option<u64>,
    pub instructions: u32,
    pub callees: Range<u32>,
    pub lines: Range<u32>,
    /// Bytes of `text`.
    pub text: Range<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlowFunction {
    pub symbol: StrId,
    /// The source file and the line of definition; empty and 0 without debug information.
    pub file: StrId,
    pub line: u32,
    /// Other modules cannot call it, and may have a function of the same symbol.
    pub is_local: bool,
    pub entry_count: Option<u64>,
    /// Never empty. The first is the entry.
    pub blocks: Vec<BasicBlock>,
    pub successors: Vec<Successor>,
    /// The symbol of each direct call, intrinsics aside.
    pub callees: Vec<StrId>,
    /// Lines of `file`, sorted and distinct within a block.
    pub lines: Vec<u32>,
    /// The instructions, one on each line. Empty, as are the blocks' ranges, in a bundle without sources.
    pub text: String,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl FlowFunction {
    pub fn successors_of(&self, block: usize) -> &[Successor] {
        &self.successors[span(&self.blocks[block].successors)]
    }

    pub fn callees_of(&self, block: usize) -> &[StrId] {
        &self.callees[span(&self.blocks[block].callees)]
    }

    pub fn lines_of(&self, block: usize) -> &[u32] {
        &self.lines[span(&self.blocks[block].lines)]
    }

    pub fn text_of(&self, block: usize) -> &str {
        &self.text[span(&self.blocks[block].text)]
    }
}

/// The functions that one file of IR defines.
#[derive(Clone, Debug, Default)]
pub struct FlowModule {
    pub strings: Strings,
    pub functions: Vec<FlowFunction>,
}
