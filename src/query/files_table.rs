//! The coverage of folders and files: as a tree, or as a flat list.

use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Study;
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::analysis::coverage_index::CoverageIndex;
use crate::analysis::file_tree::FileTree;
use crate::display::{Cell, ColumnKind, Figure, Fold, Pattern};
use crate::model::{Ratio, TableKind, Totals};
use crate::names::paths::{base_name, common_prefix};

pub const NO_COVERAGE: &str = "Add a coverage file to see which lines the tests ran.";
/// Levels of folders start open for as long as the rows stay this few.
const OPENING_ROWS: usize = 60;

/// A kind of coverage.
#[derive(Clone, Copy)]
pub struct Measure {
    pub id: &'static str,
    missed_id: &'static str,
    pub title: &'static str,
    pub ratio: fn(&Totals) -> Ratio,
}

pub const MEASURES: [Measure; 5] = [
    Measure { id: "lines", missed_id: "missed", title: "Lines", ratio: |totals| totals.lines },
    Measure {
        id: "statements",
        missed_id: "missed-statements",
        title: "Statements",
        ratio: |totals| totals.statements,
    },
    Measure { id: "functions", missed_id: "missed-functions", title: "Functions", ratio: |totals| totals.functions },
    Measure { id: "branches", missed_id: "missed-branches", title: "Branches", ratio: |totals| totals.branches },
    Measure { id: "conditions", missed_id: "missed-conditions", title: "MC/DC", ratio: |totals| totals.conditions },
];

impl Study {
    /// A figure for each kind of coverage that is recorded.
    pub(super) fn ratio_figures(&self, totals: &Totals) -> Vec<Figure> {
        let figure = |measure: Measure| {
            Some(Figure::new(measure.title, Cell::rate((measure.ratio)(totals).recorded()?, self.limits)))
        };
        MEASURES.into_iter().filter_map(figure).collect()
    }

    /// The coverage with its tree, and the nodes from the root to the folder or file that a table is about.
    pub(super) fn folder(&self, folder: Option<&str>) -> Option<(&CoverageIndex, &FileTree, Vec<usize>)> {
        let coverage = self.program.coverage()?;
        Some((coverage, coverage.tree(), coverage.tree().trail(coverage, folder.unwrap_or_default())))
    }

    /// The breadcrumbs: for each folder on the way, its name and its path.
    pub(super) fn breadcrumbs(&self, folder: Option<&str>) -> Vec<(String, String)> {
        let Some((coverage, tree, trail)) = self.folder(folder) else { return Vec::new() };
        let crumb = |node: usize| match tree.name(coverage, node).trim_end_matches(['/', '\\']) {
            _ if node == 0 => ("All files".to_owned(), String::new()),
            name => (name.to_owned(), tree.path(coverage, node).to_owned()),
        };
        trail.into_iter().map(crumb).collect()
    }

    pub(super) fn node_subject(&self, node: usize) -> Option<Subject> {
        Some(self.program.coverage()?.tree().file(node).map_or(Subject::Folder(node), Subject::File))
    }
}

/// The innermost folder of a trail, which may end in a file.
pub fn innermost_folder(tree: &FileTree, trail: &[usize]) -> usize {
    trail.iter().copied().rfind(|&node| tree.nodes[node].is_folder).unwrap_or(0)
}

struct FileRow {
    node: usize,
    subject: Option<Subject>,
    depth: u32,
    fold: Option<Fold>,
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let (coverage, tree, trail) = study.folder(spec.folder.as_deref()).ok_or(NO_COVERAGE)?;
    let root = innermost_folder(tree, &trail);
    let below = root + 1..tree.nodes[root].end;
    let mut wanted = vec![false; tree.nodes.len()];
    for node in below.clone().rev() {
        let has_misses = || MEASURES.iter().any(|measure| (measure.ratio)(&tree.nodes[node].totals).missed() > 0);
        let is_found = |file| {
            search.is_none_or(|search| search.matches(coverage.path(file))) && (!spec.only_untested || has_misses())
        };
        wanted[node] |= tree.file(node).is_some_and(is_found);
        wanted[tree.nodes[node].parent] |= wanted[node];
    }
    let files = below.filter(|&node| wanted[node] && !tree.nodes[node].is_folder);
    let is_flat = spec.kind != TableKind::Files;
    let rows: Rc<Vec<FileRow>> = Rc::new(match is_flat {
        true => files
            .clone()
            .map(|node| FileRow { node, subject: study.node_subject(node), depth: 0, fold: None })
            .collect(),
        false => tree_rows(study, coverage, spec, root, &wanted),
    });

    let [named, listed, trimmed] = [(); 3].map(|()| rows.clone());
    let prefix = is_flat.then(|| match &spec.prefix {
        _ if root > 0 => tree.path(coverage, root).to_owned(),
        Some(prefix) => prefix.clone(),
        None => common_prefix(&coverage.paths()),
    });
    let mut fields = vec![Field::new(("name", "File", ColumnKind::Name), "", move |study, item| {
        let Some(coverage) = study.program.coverage() else { return Value::Missing };
        let node = named[item as usize].node;
        let path = coverage.tree().path(coverage, node);
        let without_prefix = |prefix: &String| {
            path.strip_prefix(prefix)
                .map_or(path, |rest| if prefix.is_empty() { rest } else { rest.trim_start_matches('/') })
        };
        Value::Path(prefix.as_ref().map_or_else(|| coverage.tree().name(coverage, node), without_prefix), path)
    })];
    let measures = || MEASURES.into_iter().filter(|measure| (measure.ratio)(&coverage.overall).found > 0);
    for Measure { id, missed_id, title, ratio } in measures() {
        let rows = rows.clone();
        let ratio = move |study: &Study, item: u32| {
            study
                .program
                .coverage()
                .map(|coverage| ratio(&coverage.tree().nodes[rows[item as usize].node].totals))
                .unwrap_or_default()
        };
        let rate = ratio.clone();
        fields.push(Field::new(
            (id, title, ColumnKind::Rate),
            format!("{title} that the tests reached, of all that were found"),
            move |study, item| Value::Rate(rate(study, item)),
        ));
        fields.push(
            Field::new(
                (missed_id, "Missed", ColumnKind::Count),
                format!("{title} that no test reached"),
                move |study, item| {
                    ratio(study, item).recorded().map_or(Value::Missing, |ratio| Value::Count(ratio.missed()))
                },
            )
            .minor(),
        );
    }
    let usual = measures().next().map_or("name", |measure| measure.missed_id);
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), usual, move |item| listed[item as usize].subject);
    sheet.trim = Box::new(move |_, item| {
        let row = &trimmed[item as usize];
        Trim { depth: row.depth, fold: row.fold.clone(), ..Trim::default() }
    });
    sheet.items = sheet.sorted_tree(study, &rows.iter().map(|row| row.depth).collect::<Vec<_>>());
    sheet.caption = caption(spec, files.count(), tree.nodes[root].files.len(), "file");
    sheet.trail = study.breadcrumbs(Some(tree.path(coverage, root)));
    Ok(sheet)
}

fn tree_rows(study: &Study, coverage: &CoverageIndex, spec: &TableSpec, root: usize, wanted: &[bool]) -> Vec<FileRow> {
    let tree = coverage.tree();
    let children = |node: usize| tree.children(node).filter(|&child| wanted[child]);
    let levels = std::iter::successors(Some(children(root).collect::<Vec<_>>()), |level| {
        Some(level.iter().flat_map(|&node| children(node)).collect::<Vec<_>>()).filter(|next| !next.is_empty())
    });
    let totals = levels.scan(0, |rows, level| {
        *rows += level.len();
        Some(*rows)
    });
    let open_levels =
        if spec.search.is_some() { usize::MAX } else { totals.take_while(|&rows| rows <= OPENING_ROWS).count() };

    let mut rows = Vec::new();
    let mut pending: Vec<(usize, u32)> = children(root).map(|node| (node, 0)).collect();
    pending.reverse();
    while let Some((node, depth)) = pending.pop() {
        // The id must outlast the trimming of paths in a bundle, and must not give them away.
        let name = base_name(tree.name(coverage, node).trim_end_matches(['/', '\\']));
        let id = || format!("{:08x}", xxh3_64_with_seed(name.as_bytes(), tree.nodes[node].totals.lines.found) >> 32);
        let fold = tree.nodes[node].is_folder.then(|| spec.fold(id(), depth as usize + 1 < open_levels));
        if fold.as_ref().is_some_and(|fold| fold.open) {
            let from = pending.len();
            pending.extend(children(node).map(|child| (child, depth + 1)));
            pending[from..].reverse();
        }
        rows.push(FileRow { node, subject: study.node_subject(node), depth, fold });
    }
    rows
}
