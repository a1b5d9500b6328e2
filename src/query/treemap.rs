//! Folders and files as tiles: the area is their size, the colour their coverage.

use serde::{Deserialize, Serialize};

use super::files_table::{MEASURES, innermost_folder};
use super::{Question, Study};
use crate::display::{Cell, Pattern};
use crate::layout::{Rect, squarify};
use crate::model::{Order, Target};

/// A folder is divided only if its tile is at least this wide and high.
const LEAST_DIVIDED: f32 = 56.0;
/// A smaller tile, in square pixels, is not worth an element.
const LEAST_AREA: f32 = 40.0;
const HEADING: f32 = 19.0;
const BORDER: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreemapSpec {
    pub folder: Option<String>,
    pub search: Option<String>,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub target: Option<Target>,
    pub name: String,
    pub rate: Cell,
    pub area: Rect,
    /// Later tiles lie inside this one.
    pub is_divided: bool,
    pub is_faded: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Treemap {
    pub tiles: Vec<Tile>,
    pub trail: Vec<(String, String)>,
    pub caption: String,
}

impl Question for TreemapSpec {
    type Answer = Treemap;
    const KIND: &'static str = "treemap";

    fn answer(&self, study: &Study) -> Treemap {
        let Some((coverage, tree, trail)) = study.folder(self.folder.as_deref()) else { return Treemap::default() };
        let Some(measure) = MEASURES.into_iter().find(|measure| (measure.ratio)(&coverage.overall).found > 0) else {
            return Treemap::default();
        };
        let ratio = |node: usize| (measure.ratio)(&tree.nodes[node].totals);
        let search = self.search.as_deref().and_then(|search| Pattern::new(search).ok());
        let root = innermost_folder(tree, &trail);
        let mut tiles = Vec::new();
        let mut pending =
            vec![(root, Rect { x: 0.0, y: 0.0, width: self.width.max(1.0), height: self.height.max(1.0) })];
        while let Some((folder, inside)) = pending.pop() {
            let mut children: Vec<usize> = tree.children(folder).filter(|&child| ratio(child).found > 0).collect();
            children.order_by_key(|&child| std::cmp::Reverse(ratio(child).found));
            let areas = squarify(&children.iter().map(|&child| ratio(child).found as f32).collect::<Vec<_>>(), inside);
            for (node, area) in
                children.into_iter().zip(areas).filter(|(_, area)| area.width * area.height >= LEAST_AREA)
            {
                let is_divided = tree.nodes[node].is_folder && area.width.min(area.height) >= LEAST_DIVIDED;
                if is_divided {
                    let (width, height) = (area.width - 2.0 * BORDER, area.height - HEADING - BORDER);
                    pending.push((node, Rect { x: area.x + BORDER, y: area.y + HEADING, width, height }));
                }
                let files = &tree.files[tree.nodes[node].files.clone()];
                tiles.push(Tile {
                    target: study.node_subject(node).and_then(|subject| study.target(subject)),
                    name: tree.name(coverage, node).to_owned(),
                    rate: Cell::rate(ratio(node), study.limits),
                    area,
                    is_divided,
                    is_faded: search
                        .as_ref()
                        .is_some_and(|search| !files.iter().any(|&file| search.matches(coverage.path(file)))),
                });
            }
        }
        let caption = format!("The area is the number of {}.", measure.id);
        Treemap { tiles, trail: study.breadcrumbs(Some(tree.path(coverage, root))), caption }
    }
}
