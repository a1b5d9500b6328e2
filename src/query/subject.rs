//! Translates between the names in links and the rows of the loaded data.

use super::Study;
use super::catalog::Entry;
use crate::model::{FileId, FlowId, Target};

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function(Entry),
    File(FileId),
    /// A node of the tree of files.
    Folder(usize),
    Block(FlowId, usize),
}

impl Study {
    pub(super) fn target(&self, subject: Subject) -> Option<Target> {
        Some(match subject {
            Subject::Function(entry) => Target::Function(self.program.key(entry)),
            Subject::File(file) => Target::File(self.program.coverage()?.path(file).to_owned()),
            Subject::Block(function, block) => {
                let flows = self.program.flows()?;
                Target::Block(flows.key(function), flows.label(function, block).to_owned())
            }
            Subject::Folder(node) => {
                let coverage = self.program.coverage()?;
                Target::Folder(coverage.tree().path(coverage, node).to_owned())
            }
        })
    }

    pub(super) fn subject(&self, target: &Target) -> Option<Subject> {
        match target {
            Target::Function(key) => self.program.resolve(key).map(Subject::Function),
            Target::Folder(_) => None,
            Target::Block(key, label) => {
                let (flows, function) = self.program.flows().and_then(|flows| Some((flows, flows.resolve(key)?)))?;
                let mut blocks = 0..flows.function(function).blocks.len();
                blocks.find(|&block| flows.label(function, block) == label).map(|block| Subject::Block(function, block))
            }
            Target::File(path) => {
                let coverage = self.program.coverage()?;
                coverage.files().find(|&file| coverage.path(file) == path).map(Subject::File)
            }
        }
    }
}
