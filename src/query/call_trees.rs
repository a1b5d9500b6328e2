//! The call tree as a table: from the roots down, or from the leaves up.

use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Study;
use super::catalog::Entry;
use super::fields::cost_fields;
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::TableSpec;
use super::values::Value;
use crate::analysis::boughs::{Bough, Direction};
use crate::analysis::call_tree::CallTree;
use crate::display::{ColumnKind, Fold, Pattern};
use crate::model::{RowId, TableKind};

/// From the top, rows with this share of the whole start open, so that the hot path is in sight.
const OPEN_SHARE: f64 = 0.15;
/// No row starts open after this many, which a search for a common name would exceed.
const MAX_OPENED_ROWS: usize = 5_000;
/// The same for an export. Read from the leaves up, a tree can have as many rows as all its stacks have frames.
pub const MAX_EXPORTED_ROWS: usize = 1_000_000;

struct TreeRow {
    entry: Entry,
    own: f64,
    total: f64,
    depth: u32,
    fold: Option<Fold>,
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let tree = study.tree().filter(|tree| !tree.nodes().is_empty()).ok_or(study.why_no_cost())?;
    let direction = if spec.kind == TableKind::TopDown { Direction::Callees } else { Direction::Callers };
    let rows = Rc::new(rows(study, tree, spec, direction, search));
    let [named, costed, listed, trimmed] = [(); 4].map(|()| rows.clone());
    let mut fields = vec![Field::new(("name", "Function", ColumnKind::Name), "", move |_, item| {
        Value::Function(named[item as usize].entry)
    })];
    let costs = cost_fields(move |_, item| Some((costed[item as usize].own, costed[item as usize].total)));
    // From the leaves up, a row has one figure: how much of the leaf's self cost came this way.
    fields.extend(costs.into_iter().take(if direction == Direction::Callees { 2 } else { 1 }));
    let usual = if direction == Direction::Callees { "total" } else { "self" };
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), usual, move |item| {
        Some(Subject::Function(listed[item as usize].entry))
    });
    sheet.trim = Box::new(move |_, item| {
        let row = &trimmed[item as usize];
        Trim { depth: row.depth, fold: row.fold.clone(), ..Trim::default() }
    });
    sheet.items = sheet.sorted_tree(study, &rows.iter().map(|row| row.depth).collect::<Vec<_>>());
    sheet.caption = match (direction, &spec.search) {
        (_, Some(search)) if rows.is_empty() => format!("No function matches \u{201c}{search}\u{201d}."),
        (Direction::Callees, _) => format!("Each function with what it calls.{}", study.estimate_note()),
        (Direction::Callers, _) => format!("Each function's self cost, by who called it.{}", study.estimate_note()),
    };
    Ok(sheet)
}

/// The rows in sight, each followed by those beneath it.
fn rows(
    study: &Study,
    tree: &CallTree,
    spec: &TableSpec,
    direction: Direction,
    search: Option<&Pattern>,
) -> Vec<TreeRow> {
    let program = &study.program;
    let found = search.map(|search| {
        (0..program.profiled_count() as u32).map(|at| program.matches(Entry(at), search)).collect::<Vec<_>>()
    });
    // By node, how many matches come before it, which tells whether a subtree holds one.
    let matches_before: Option<Vec<u32>> = found.as_ref().filter(|_| direction == Direction::Callees).map(|found| {
        let running = tree.nodes().scan(0, |count, node| {
            *count += u32::from(found[tree.function(node).index()]);
            Some(*count)
        });
        [0, 0].into_iter().chain(running).collect()
    });
    let leads_to_match = |bough: &Bough| {
        let holds_one = |before: &[u32], node: usize| before[tree.end[node] as usize] > before[node + 1];
        matches_before
            .as_ref()
            .is_some_and(|before| bough.members.iter().any(|member| holds_one(before, member.0 as usize)))
    };

    let mut rows = Vec::new();
    // A bough, its depth, a hash of the path above it, and whether that path holds a match or need not.
    let mut pending: Vec<(Bough, u32, u64, bool)> = Vec::new();
    let open = |bough: &Bough, depth, path, is_past_match, pending: &mut Vec<_>| {
        pending.extend(
            bough.branches(tree, direction).into_iter().rev().map(|branch| (branch, depth, path, is_past_match)),
        );
    };
    open(&Bough::whole(tree), 0, direction as u64, search.is_none(), &mut pending);
    while let Some((bough, depth, above, was_past_match)) = pending.pop() {
        let Some(function) = bough.function else { continue };
        let is_past_match = was_past_match || found.as_ref().is_some_and(|found| found[function.index()]);
        if !is_past_match && !leads_to_match(&bough) {
            continue;
        }
        let entry = Entry::from(function);
        let line = program.profile().map_or(0, |profile| profile.function(function).line);
        let path = xxh3_64_with_seed(program.symbol(entry).as_bytes(), above ^ u64::from(line));
        let is_hot = direction == Direction::Callees && study.scale.share(bough.total).abs() >= OPEN_SHARE;
        let is_telling = rows.len() < MAX_OPENED_ROWS && if search.is_some() { !is_past_match } else { is_hot };
        let starts_open = is_telling || spec.opens_all && rows.len() < MAX_EXPORTED_ROWS;
        let fold = bough.has_branches(tree, direction).then(|| spec.fold(format!("{:08x}", path >> 32), starts_open));
        if fold.as_ref().is_some_and(|fold| fold.open) {
            open(&bough, depth + 1, path, is_past_match, &mut pending);
        }
        rows.push(TreeRow { entry, own: bough.own, total: bough.total, depth, fold });
    }
    rows
}
