//! All about one function, file or block.

use serde::{Deserialize, Serialize};

use super::{Badge, Cell, Figure};
use crate::model::{DetailsKind, Target};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListItem {
    pub target: Option<Target>,
    pub name: Cell,
    pub figure: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub title: String,
    pub items: Vec<ListItem>,
    /// Says why the list is empty, or how much was cut from it.
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub title: String,
    pub badges: Vec<Badge>,
    /// Labelled texts to copy: the signature, the raw symbol, the path.
    pub names: Vec<(String, String)>,
    pub figures: Vec<Figure>,
    pub lists: Vec<List>,
    /// A block's instructions.
    pub code: String,
    /// The function can be opened as blocks.
    pub has_blocks: bool,
    /// The tabs that there is data for.
    pub kinds: Vec<DetailsKind>,
    /// The call graph can be centred on it.
    pub profiled: bool,
    /// The module, package or file that the function belongs to.
    pub library: String,
}
