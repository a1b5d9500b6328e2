//! The heuristics that look at how a branch's condition is made. Instructions are decoded from the text on demand.

use super::body::{Draft, callee};
use super::constants::Constant;
use super::odds::{Condition, WHOLE};
use super::tokens::{Tokens, inside, local_key};
use crate::formats::tools::number::integer;
use crate::model::{RowId, StrId, Strings, cell};

const LIKELY: u32 = WHOLE / 32 * 20;
const UNLIKELY: u32 = WHOLE - LIKELY;
const NOT_A_NUMBER: u32 = WHOLE >> 20;
/// The instructions and inputs of phis that the search for halved slots may visit in one function.
const EFFORT: usize = 4_000_000;

#[derive(Clone, Copy)]
struct Instruction<'a> {
    id: StrId,
    block: u32,
    opcode: &'a [u8],
    operands: Tokens<'a>,
}

/// `flags predicate type left, right`
#[derive(Default)]
struct Pair<'a> {
    predicate: &'a [u8],
    /// Of an integer type.
    width: Option<u32>,
    is_pointer: bool,
    left: &'a [u8],
    right: &'a [u8],
}

fn width_of(item: &[u8]) -> Option<u32> {
    integer(item.strip_prefix(b"i")?)
}

impl<'a> Instruction<'a> {
    fn pair(mut self) -> Pair<'a> {
        let mut pair = Pair::default();
        for item in self.operands.by_ref().take_while(|&item| item != b",") {
            match item {
                b"ptr" | b"*" => (pair.is_pointer, pair.width) = (true, None),
                [b'e' | b'n' | b'o' | b's' | b'u', _] | [b'o' | b's' | b'u', _, _] => pair.predicate = item,
                _ => pair.width = pair.width.or(width_of(item)),
            }
            pair.left = item;
        }
        Pair { right: self.operands.item(), ..pair }
    }
}

pub struct Values<'a> {
    draft: &'a Draft,
    text: &'a [u8],
    names: Strings,
    /// By the id of a name: the block, and where the text goes on after `=`.
    definitions: Vec<Option<(u32, u32)>>,
    /// By the id of a name, the last branch whose search came by.
    visited_by: Vec<Option<u32>>,
    effort: usize,
}

impl<'a> Values<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let (text, mut names, mut definitions) = (draft.function.text.as_bytes(), Strings::default(), Vec::new());
        names.reserve(draft.values.len(), 0);
        for &(block, start) in &draft.values {
            let mut tokens = Tokens(&text[start as usize..]);
            if let [b'%', name @ ..] = tokens.token()
                && tokens.eat(b'=')
            {
                let definition = (block, (text.len() - tokens.0.len()) as u32);
                *cell(&mut definitions, names.intern_bytes(&local_key(name))) = Some(definition);
            }
        }
        Self { draft, text, names, definitions, visited_by: Vec::new(), effort: EFFORT }
    }

    fn line(&self, start: u32) -> Tokens<'a> {
        let rest = &self.text[start as usize..];
        Tokens(&rest[..memchr::memchr(b'\n', rest).unwrap_or(0)])
    }

    fn definition(&self, operand: &[u8]) -> Option<Instruction<'a>> {
        let id = self.names.find_bytes(&local_key(operand.strip_prefix(b"%")?))?;
        let (block, start) = (*self.definitions.get(id.index())?)?;
        let mut operands = self.line(start);
        Some(Instruction { id, block, opcode: operands.token(), operands })
    }

    /// The comparison on which a block branches.
    fn comparison(&self, block: u32) -> Option<Instruction<'a>> {
        let mut tokens = Tokens(&self.text[self.draft.traits[block as usize].terminator as usize..]);
        if tokens.token() != b"br" {
            return None;
        }
        self.definition(tokens.nth(1)?).filter(|condition| matches!(condition.opcode, b"icmp" | b"fcmp"))
    }

    /// The right operand, if it is an integer constant or a `bitcast` of one.
    fn integer_on_right(&self, pair: &Pair<'a>) -> Option<Constant<'a>> {
        let token = match self.definition(pair.right) {
            Some(mut cast) if cast.opcode == b"bitcast" => width_of(cast.operands.item()).and(cast.operands.next())?,
            _ => pair.right,
        };
        Constant::parse(token, Some(pair.width?))
    }

    fn is_true_of_integers(&self, pair: &Pair<'a>) -> Option<bool> {
        let Constant::Integer { value, width } = self.integer_on_right(pair)? else { return None };
        match self.definition(pair.left) {
            Some(and) if and.opcode == b"and" => {
                let mask = self.integer_on_right(&and.pair()).and_then(Constant::unsigned);
                if mask.is_some_and(u128::is_power_of_two) {
                    return None;
                }
            }
            Some(call) if is_string_comparison(call) => return is_unequal(pair.predicate),
            _ => {}
        }
        // The `true` of `i1` counts as 1.
        match (pair.predicate, if width == 1 { -value } else { value }) {
            (b"ne" | b"sgt", 0 | -1) => Some(true),
            (b"eq", 0 | -1) | (b"slt", 0 | 1) => Some(false),
            _ => None,
        }
    }

    fn spend(&mut self) -> Option<()> {
        self.effort = self.effort.checked_sub(1)?;
        Some(())
    }
}

impl Condition for Values<'_> {
    fn odds(&self, block: u32) -> Option<u32> {
        let comparison = self.comparison(block)?;
        let pair = comparison.pair();
        let is_likely = match (comparison.opcode, pair.predicate) {
            (b"fcmp", b"ord") => return Some(WHOLE - NOT_A_NUMBER),
            (b"fcmp", b"uno") => return Some(NOT_A_NUMBER),
            (b"fcmp", b"ueq") => false,
            (b"fcmp", predicate) => matches!(predicate, b"one" | b"une" | b"oeq").then_some(true)?,
            (_, predicate) if pair.is_pointer => is_unequal(predicate)?,
            _ => self.is_true_of_integers(&pair)?,
        };
        Some(if is_likely { LIKELY } else { UNLIKELY })
    }

    fn self_defeating(&mut self, block: u32, targets: [u32; 2], in_loop: &dyn Fn(u32) -> bool) -> Option<[bool; 2]> {
        let pair = self.comparison(block)?.pair();
        let limit = Constant::parse(pair.right, pair.width)?;
        // The arithmetic between the phi and the comparison, last step first.
        let mut steps = Vec::new();
        let mut source = self.definition(pair.left)?;
        while source.opcode != b"phi" && in_loop(source.block) {
            let Pair { left, right, width, .. } = source.pair();
            steps.push((source.opcode, Constant::parse(right, width)?));
            source = self.spend().and(self.definition(left))?;
        }
        let (mut phis, mut halved) = (Vec::from_iter(in_loop(source.block).then_some(source)), [false; 2]);
        *cell(&mut self.visited_by, source.id) = Some(block);
        while let Some(phi) = phis.pop() {
            for mut input in phi.operands.filter(|item| item[0] == b'[').map(inside) {
                self.spend()?;
                let (value, from) = (input.item(), input.last().and_then(|name| name.strip_prefix(b"%")));
                let from = from.and_then(|name| self.draft.labels.names.find_bytes(&local_key(name)));
                let from = from.and_then(|name| self.draft.labels.block(name));
                let Some(from) = from.filter(|&from| in_loop(from)) else { continue };
                if let Some(next) = self.definition(value).filter(|next| next.opcode == b"phi") {
                    phis.extend((cell(&mut self.visited_by, next.id).replace(block) != Some(block)).then_some(next));
                } else if targets.contains(&from) {
                    self.effort = self.effort.saturating_sub(steps.len());
                    let start = Constant::parse(value, pair.width);
                    let end = steps.iter().rev().fold(start, |value, &(opcode, other)| value?.apply(opcode, other));
                    // True leads to the first slot, so it defeats the second.
                    let outcome = end.and_then(|value| value.compare(pair.predicate, limit));
                    if outcome.is_some_and(|outcome| targets[usize::from(outcome)] == from) {
                        halved = [0, 1].map(|slot| halved[slot] || targets[slot] == from);
                    }
                }
            }
        }
        Some(halved)
    }
}

fn is_unequal(predicate: &[u8]) -> Option<bool> {
    matches!(predicate, b"eq" | b"ne").then_some(predicate == b"ne")
}

fn is_string_comparison(call: Instruction) -> bool {
    matches!(call.opcode, b"call" | b"tail" | b"musttail" | b"notail")
        && matches!(
            callee(call.operands).0,
            b"strcmp" | b"strncmp" | b"strcasecmp" | b"strncasecmp" | b"memcmp" | b"bcmp"
        )
}
