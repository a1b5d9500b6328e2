//! For formats whose stacks are tables that name one another's rows.

use rustc_hash::FxHashMap;

use super::ReadError;
use crate::formats::limits::check_depth;
use crate::model::StackId;

pub fn no_samples() -> ReadError {
    ReadError::new("the profile holds no samples").remedy("Record for longer, while the program is at work.")
}

#[cold]
pub fn missing(what: &str, id: u64) -> ReadError {
    ReadError::new(format!("the file names {what} {id}, which it does not have"))
}

/// Finds rows by id. Most producers number them from 1 in order, and those need no hashing.
pub struct Rows {
    ids: Vec<u64>,
    displaced: FxHashMap<u64, u64>,
}

impl Rows {
    pub fn new(ids: Vec<u64>) -> Self {
        let displaced = ids.iter().copied().zip(0..).filter(|&(id, row)| id != row + 1).collect();
        Self { ids, displaced }
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<usize> {
        let row = id.wrapping_sub(1) as usize;
        if self.ids.get(row) == Some(&id) { Some(row) } else { self.displaced.get(&id).map(|&row| row as usize) }
    }
}

/// Makes stacks of the nodes of a call tree on demand, so that nodes without samples leave no trace.
pub struct Tree {
    /// By node: its stack and its depth, which is 0 until the stack is made.
    stacks: Vec<(StackId, u32)>,
    pending: Vec<usize>,
}

impl Tree {
    pub fn new(nodes: usize) -> Self {
        Self { stacks: vec![(StackId::EMPTY, 0); nodes], pending: Vec::new() }
    }

    /// `grow` puts a node's frame on its parent's stack. It is called once for each node.
    pub fn stack(
        &mut self,
        node: Option<usize>,
        parent: &dyn Fn(usize) -> Option<usize>,
        grow: &mut dyn FnMut(StackId, usize) -> Result<StackId, ReadError>,
    ) -> Result<StackId, ReadError> {
        let (mut next, mut stack, mut depth) = (node, StackId::EMPTY, 0);
        while let Some(node) = next {
            (stack, depth) = *self.stacks.get(node).ok_or_else(|| missing("stack", node as u64))?;
            if depth > 0 {
                break;
            }
            if self.pending.len() == self.stacks.len() {
                return Err(ReadError::new("a node of the call tree is its own ancestor"));
            }
            self.pending.push(node);
            next = parent(node);
        }
        check_depth(depth as usize + self.pending.len())?;
        while let Some(node) = self.pending.pop() {
            (stack, depth) = (grow(stack, node)?, depth + 1);
            self.stacks[node] = (stack, depth);
        }
        Ok(stack)
    }
}
