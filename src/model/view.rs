//! What the user is looking at. Field names are the keys of a link's fragment, so they do not change.

use serde::{Deserialize, Serialize};

/// Something that can be selected, under a name that means the same in the next run of hotcov.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A symbol, followed by `@file:line` where that is needed to tell two functions apart.
    Function(String),
    File(String),
    /// Selecting a folder narrows the tables to it. The empty path is the whole project.
    Folder(String),
    /// A function of the IR, and the label of one of its blocks.
    Block(String, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    /// Functions by their untested cost, and those that the coverage does not account for.
    Untested,
    Unmatched,
    /// Functions by the change of their cost since the baseline.
    CostChange,
    /// Files by what a change did to their coverage.
    CoverageChange,
    Functions,
    TopDown,
    BottomUp,
    /// Cost by module, by source file and by package.
    ByModule,
    ByFile,
    ByPackage,
    /// Coverage by folder and file, by file alone, as a treemap, and by test name.
    Files,
    FlatFiles,
    Treemap,
    Tests,
    /// The blocks and the loops of one function, and the loops of all.
    Blocks,
    Loops,
    AllLoops,
}

impl TableKind {
    pub fn is_of_blocks(self) -> bool {
        matches!(self, Self::Blocks | Self::Loops | Self::AllLoops)
    }

    /// Whether the rows are about files rather than functions.
    pub fn is_of_files(self) -> bool {
        matches!(self, Self::Files | Self::FlatFiles | Self::Treemap | Self::Tests | Self::CoverageChange)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pane {
    Picture,
    Table,
    Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PictureKind {
    Graph,
    Flame,
    Inverted,
    TimeOrder,
    Blocks,
}

impl PictureKind {
    pub fn is_of_flames(self) -> bool {
        matches!(self, Self::Flame | Self::Inverted | Self::TimeOrder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DetailsKind {
    Calls,
    Flames,
    Source,
}

/// What the colours of a flame graph say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colouring {
    Change,
    Coverage,
    Package,
}

/// The choices that change the figures themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub metric: Option<String>,
    pub thread: Option<String>,
    /// From and to, in milliseconds after the first sample.
    pub range: Option<(f64, f64)>,
    pub filters: Vec<String>,
    pub map: Vec<String>,
    pub normalise: bool,
    /// The percentages from which coverage counts as medium and as high.
    pub limits: Option<(f64, f64)>,
}

pub const DEFAULT_NODES: usize = 25;
pub const MAX_NODES: usize = 300;
pub const DEFAULT_DEPTH: u32 = 2;

/// An absent value is the default for the data at hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub metric: Option<String>,
    pub thread: Option<String>,
    /// A stretch of time: `from_to`, in milliseconds after the first sample.
    pub range: Option<String>,
    /// Each a [`Filter`](super::Filter), in the order in which they apply.
    pub filter: Vec<String>,
    /// Each `from=to`: a prefix of the profile's paths, and what it is in the coverage.
    pub map: Vec<String>,
    /// The baseline profile is scaled to the current one's total.
    pub normalise: Option<bool>,
    pub colour: Option<Colouring>,
    pub picture: Option<PictureKind>,
    pub details: Option<DetailsKind>,
    /// The rows of a tree that are open though they start closed, or the reverse.
    pub toggle: Vec<String>,
    /// Functions of the call graph whose hidden callees are shown. Each mention shows some more.
    pub expand: Vec<String>,
    /// The call graph draws each cycle as one node.
    pub fold: Option<bool>,
    /// The part of a flame graph in sight: `from_to`, as shares of its width.
    pub zoom: Option<String>,
    pub table: Option<TableKind>,
    /// A column's id, after a `-` for the reverse of its usual order.
    pub sort: Option<String>,
    pub search: Option<String>,
    pub function: Option<String>,
    pub file: Option<String>,
    /// The function of the IR whose blocks are shown unless a selected function has IR, and its selected block.
    pub ir: Option<String>,
    pub block: Option<String>,
    /// The blocks show LLVM's frequencies rather than the exact ones.
    pub llvm: Option<bool>,
    /// The selected line of the selection's file.
    pub line: Option<u32>,
    /// The folder or file to which the coverage tables are narrowed.
    pub folder: Option<String>,
    /// The tables list only what the tests missed.
    pub untested: Option<bool>,
    /// What the flat list of files leaves out at the front of a path.
    pub prefix: Option<String>,
    /// `medium_high`: the percentages from which coverage counts as medium and as high.
    pub limits: Option<String>,
    /// How many nodes the call graph may have.
    pub nodes: Option<usize>,
    /// The function whose neighbourhood the call graph shows.
    pub centre: Option<String>,
    /// How many levels above and below the centre are shown.
    pub callers: Option<u32>,
    pub callees: Option<u32>,
    /// The graph's viewport: `x_y_zoom`, where x and y are the point at the middle of the pane's top edge.
    pub at: Option<String>,
    /// The one pane that fills the window.
    pub pane: Option<Pane>,
    /// The table's first row in sight, from 0.
    pub row: Option<usize>,
    /// Where the two splitters are, in percent of the window.
    pub across: Option<u8>,
    pub down: Option<u8>,
}

impl View {
    /// `key=value&key=value`, as a link's fragment has it.
    pub fn to_fragment(&self) -> String {
        serde_html_form::to_string(self).expect("a view is a flat list of texts and numbers")
    }

    /// Unknown keys and unreadable values are passed over, so that the rest of a damaged or newer link still works.
    pub fn from_fragment(fragment: &str) -> Self {
        let pairs = fragment.trim_start_matches('#').split('&');
        let readable: Vec<&str> = pairs.filter(|pair| serde_html_form::from_str::<Self>(pair).is_ok()).collect();
        serde_html_form::from_str(&readable.join("&")).unwrap_or_default()
    }

    /// Whether Back should undo the change. Moving about, dragging a slider and typing on are no steps of their own.
    pub fn is_step_from(&self, earlier: &Self) -> bool {
        let in_outline = |view: &Self| Self {
            search: view.search.as_ref().map(|_| String::new()),
            nodes: view.nodes.map(|_| 0),
            at: None,
            zoom: view.zoom.as_ref().map(|_| String::new()),
            range: view.range.as_ref().map(|_| String::new()),
            row: None,
            line: None,
            across: None,
            down: None,
            ..view.clone()
        };
        in_outline(self) != in_outline(earlier)
    }

    pub fn scope(&self) -> Scope {
        Scope {
            metric: self.metric.clone(),
            thread: self.thread.clone(),
            range: self.range.as_deref().and_then(parse_interval),
            filters: self.filter.clone(),
            map: self.map.clone(),
            normalise: self.normalise.unwrap_or(false),
            limits: self.limits.as_deref().and_then(parse_interval),
        }
    }

    /// Changes the scope. The pictures then have other shapes, so their viewports start afresh.
    pub fn rescope(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        (self.at, self.zoom) = (None, None);
    }

    pub fn show_picture(&mut self, kind: PictureKind) {
        (self.picture, self.at, self.zoom) = (Some(kind), None, None);
    }

    /// Shows a line of a function's source, or just the function if the line is not known.
    pub fn open_line(&mut self, target: Option<Target>, line: Option<u32>) {
        self.select(target);
        (self.line, self.details) = (line, line.map(|_| DetailsKind::Source).or(self.details));
    }

    pub fn show_table(&mut self, kind: TableKind) {
        (self.table, self.sort, self.row) = (Some(kind), None, None);
    }

    pub fn toggle_row(&mut self, id: String) {
        match self.toggle.iter().position(|known| *known == id) {
            Some(at) => _ = self.toggle.remove(at),
            None => self.toggle.push(id),
        }
    }

    pub fn selection(&self) -> Option<Target> {
        let block = || Some(Target::Block(self.ir.clone()?, self.block.clone()?));
        self.function.clone().map(Target::Function).or_else(|| self.file.clone().map(Target::File)).or_else(block)
    }

    /// Shows the neighbourhood of a function, or the whole call graph.
    pub fn centre_on(&mut self, key: Option<String>) {
        (self.centre, self.at) = (key, None);
    }

    /// What a double click or Enter does: it selects, and it centres the call graph on a function.
    pub fn activate(&mut self, target: Target) {
        if let Target::Function(key) = &target {
            self.centre_on(Some(key.clone()));
        }
        if matches!(target, Target::Block(..)) && self.picture != Some(PictureKind::Blocks) {
            self.show_picture(PictureKind::Blocks);
        }
        self.select(Some(target));
    }

    pub fn select(&mut self, target: Option<Target>) {
        if let Some(Target::Folder(path)) = target {
            return (self.folder, self.row) = (Some(path).filter(|path| !path.is_empty()), None);
        }
        (self.function, self.file, self.block) = (None, None, None);
        match target {
            Some(Target::Function(key)) => self.function = Some(key),
            Some(Target::File(path)) => self.file = Some(path),
            Some(Target::Block(function, label)) => (self.ir, self.block) = (Some(function), Some(label)),
            Some(Target::Folder(_)) | None => {}
        }
        if self.picture == Some(PictureKind::Blocks) && self.block.is_none() {
            self.at = None;
        }
        self.line = None;
    }
}

/// Reads `from_to`.
pub fn parse_interval(text: &str) -> Option<(f64, f64)> {
    let (from, to) = text.split_once('_')?;
    Some((from.parse().ok()?, to.parse().ok()?)).filter(|(from, to): &(f64, f64)| from < to && (to - from).is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_survives_its_link() {
        let view = View {
            function: Some("a&b=c #+%é".into()),
            table: Some(TableKind::Files),
            filter: vec!["hide:a".into(), "focus:/b|c/".into()],
            nodes: Some(80),
            ..View::default()
        };
        assert_eq!(View::from_fragment(&view.to_fragment()), view);
        assert_eq!(View::default().to_fragment(), "");
        assert_eq!(View::from_fragment("#nodes=many&future=1&table=files").to_fragment(), "table=files");
    }
}
