//! What the user is looking at. Field names are the keys of a link's fragment, so they do not change.

use serde::{Deserialize, Serialize};

/// Something that can be selected, under a name that means the same in the next run of hotcov.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A symbol, followed by `@file:line` where that is needed to tell two functions apart.
    Function(String),
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    Functions,
    Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pane {
    Picture,
    Table,
    Details,
}

/// The choices that change the figures themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub metric: Option<String>,
}

pub const DEFAULT_NODES: usize = 25;
pub const MAX_NODES: usize = 300;
pub const DEFAULT_DEPTH: u32 = 2;

/// An absent value is the default for the data at hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub metric: Option<String>,
    pub table: Option<TableKind>,
    /// A column's id, after a `-` for the reverse of its usual order.
    pub sort: Option<String>,
    pub search: Option<String>,
    pub function: Option<String>,
    pub file: Option<String>,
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
            row: None,
            across: None,
            down: None,
            ..view.clone()
        };
        in_outline(self) != in_outline(earlier)
    }

    pub fn scope(&self) -> Scope {
        Scope { metric: self.metric.clone() }
    }

    pub fn selection(&self) -> Option<Target> {
        self.function.clone().map(Target::Function).or_else(|| self.file.clone().map(Target::File))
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
        self.select(Some(target));
    }

    pub fn select(&mut self, target: Option<Target>) {
        (self.function, self.file) = match target {
            Some(Target::Function(key)) => (Some(key), None),
            Some(Target::File(path)) => (None, Some(path)),
            None => (None, None),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_survives_its_link() {
        let view = View {
            function: Some("a&b=c #+%é".into()),
            table: Some(TableKind::Files),
            nodes: Some(80),
            ..View::default()
        };
        assert_eq!(View::from_fragment(&view.to_fragment()), view);
        assert_eq!(View::default().to_fragment(), "");
        assert_eq!(View::from_fragment("#nodes=many&future=1&table=files").to_fragment(), "table=files");
    }
}
