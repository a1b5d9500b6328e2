//! What a module says about its global names: aliases, and the attributes that make a call rare.

use rustc_hash::FxHashMap;

use super::tokens::{Tokens, inside, unquote};
use crate::formats::ReadError;
use crate::formats::limits::checked_name;
use crate::formats::tools::number::integer;
use crate::model::{StrId, Strings};

pub const COLD: u32 = 1;
pub const NO_RETURN: u32 = 2;
/// Compilers write no chains of aliases. This ends a cycle.
const MAX_ALIAS_HOPS: usize = 16;

/// The attributes of a function or a call, whose group is defined later.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    flags: u32,
    group: Option<u32>,
}

impl Attributes {
    /// Ignores an item that is no attribute of interest.
    pub fn add(&mut self, item: &[u8]) {
        match item {
            b"cold" => self.flags |= COLD,
            b"noreturn" => self.flags |= NO_RETURN,
            [b'#', group @ ..] => self.group = integer(group),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Symbol {
    pub attributes: Attributes,
    pub alias_of: Option<StrId>,
    /// Which of the module's functions it is.
    pub definition: Option<u32>,
}

#[derive(Default)]
pub struct Symbols {
    /// By name.
    symbols: Vec<Symbol>,
    groups: FxHashMap<u32, u32>,
    /// A group that was asked for is not defined.
    pub has_gaps: bool,
}

/// `name` is without its sigil.
pub fn intern(name: &[u8], strings: &mut Strings) -> Result<StrId, ReadError> {
    Ok(strings.intern_bytes(&unquote(checked_name(name)?)))
}

impl Symbols {
    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    pub fn entry(&mut self, name: StrId) -> &mut Symbol {
        crate::model::cell(&mut self.symbols, name)
    }

    /// Takes what follows `attributes`. `None` if it is not complete.
    pub fn define_group(&mut self, mut tokens: Tokens) -> Option<()> {
        let group = integer(tokens.token().strip_prefix(b"#")?)?;
        let mut attributes = Attributes::default();
        inside(tokens.nth(1)?).for_each(|item| attributes.add(item));
        self.groups.insert(group, attributes.flags);
        Some(())
    }

    /// Takes the rest of a statement that starts with `@name`.
    pub fn define_global(&mut self, name: &[u8], mut tokens: Tokens, strings: &mut Strings) -> Result<(), ReadError> {
        if let Some(b"alias") = tokens.find(|item| matches!(*item, b"alias" | b"global" | b"constant"))
            && let Some(target) = tokens.global()
        {
            self.entry(intern(name, strings)?).alias_of = Some(intern(target, strings)?);
        }
        Ok(())
    }

    pub fn resolve(&mut self, name: StrId) -> StrId {
        let chain = std::iter::successors(Some(name), |&name| self.entry(name).alias_of);
        chain.take(MAX_ALIAS_HOPS).last().unwrap_or(name)
    }

    /// [`COLD`] and [`NO_RETURN`], from a call and from its callee. As in LLVM, an alias has none.
    pub fn flags(&mut self, call: Attributes, callee: StrId) -> u32 {
        let mut all = 0;
        for Attributes { flags, group } in [call, self.entry(callee).attributes] {
            let of_group = group.map_or(Some(0), |group| self.groups.get(&group).copied());
            self.has_gaps |= of_group.is_none();
            all |= flags | of_group.unwrap_or(0);
        }
        all
    }
}
