//! The table of functions, with whichever of cost and coverage is loaded.

use std::rc::Rc;

use super::Study;
use super::catalog::Entry;
use super::delta_table::{by_own_change, delta_field};
use super::fields::{entry_cost_fields, hits_field};
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::untested_table::untested_field;
use super::values::Value;
use crate::analysis::variants;
use crate::display::numbers::{counted, grouped};
use crate::display::{Badge, ColumnKind, Fold, Pattern, Tone};
use crate::model::{CoveredId, Order, RowId};
use crate::names::last_segment;

/// From this many untested destructors on, they share one row, since those of static objects never run.
const DESTRUCTORS_TO_GROUP: usize = 5;

/// A row that opens into several functions.
struct Group {
    /// The busiest comes first.
    members: Vec<Entry>,
    hits: u64,
    fold: Fold,
    /// For a group that is not one definition.
    title: Option<&'static str>,
}

/// An item below `entries` is an entry, and the others are groups.
struct Rows {
    entries: u32,
    groups: Vec<Group>,
}

impl Rows {
    fn group(&self, item: u32) -> Option<&Group> {
        self.groups.get(item.checked_sub(self.entries)? as usize)
    }

    fn entry(&self, item: u32) -> Entry {
        self.group(item).map_or(Entry(item), |group| group.members[0])
    }

    fn hits(&self, study: &Study, item: u32) -> Option<u64> {
        self.group(item).map(|group| group.hits).or_else(|| study.program.hits(Entry(item)))
    }
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Sheet {
    let program = &study.program;
    let mut entries = study.entries();
    let trail = study.folder(spec.folder.as_deref()).filter(|(_, _, trail)| trail.len() > 1);
    if let Some((coverage, tree, trail)) = &trail {
        let mut is_inside = vec![false; coverage.files().len()];
        tree.files[tree.nodes[trail[trail.len() - 1]].files.clone()]
            .iter()
            .for_each(|file| is_inside[file.index()] = true);
        entries.retain(|&entry| program.tested(entry).is_some_and(|tested| is_inside[tested.span.file.index()]));
    }
    let all = entries.len();
    entries.retain(|&entry| search.is_none_or(|search| program.matches(entry, search)));
    if spec.sort.as_deref() == Some("delta") {
        let profiled = entries.partition_point(|&entry| program.profiled(entry).is_some());
        by_own_change(study, &mut entries[..profiled]);
    }
    let (rows, items) = group(study, spec, entries);

    let rows = Rc::new(rows);
    let listed = rows.clone();
    let usual = if study.costs.is_some() { "self" } else { "hits" };
    let subject = move |item| {
        listed.group(item).is_none_or(|group| group.title.is_none()).then(|| Subject::Function(listed.entry(item)))
    };
    let mut sheet = Sheet::new(fields(study, &rows, spec.sort.as_deref()), spec.sort.as_deref(), usual, subject);
    let mut nested: Vec<u32> = Vec::new();
    let mut functions = 0;
    for item in sheet.sorted(study, items.iter().copied()) {
        sheet.items.push(item);
        functions += rows.group(item).map_or(1, |group| group.members.len());
        if let Some(group) = rows.group(item).filter(|group| group.fold.open) {
            let members = sheet.sorted(study, group.members.iter().map(|member| member.0));
            nested.extend(&members);
            sheet.items.extend(members);
        }
    }
    sheet.caption = caption(spec, functions, all, "function");
    if items.len() < functions {
        sheet.caption += &format!(" in {}", counted(items.len(), "row"));
    }
    sheet.trail = trail.map(|_| study.breadcrumbs(spec.folder.as_deref())).unwrap_or_default();
    nested.order();
    sheet.trim = Box::new(move |study, item| match rows.group(item) {
        Some(group) => {
            let ran = group.members.iter().filter(|&&member| study.program.hits(member) != Some(0)).count();
            let text = format!("{} of {} ran", grouped(ran as u64), counted(group.members.len(), "variant"));
            let badges = group.title.is_none().then(|| Badge::new(text, Tone::Muted));
            Trim { depth: 0, fold: Some(group.fold.clone()), badges: badges.into_iter().collect() }
        }
        None => Trim {
            depth: u32::from(nested.binary_search(&item).is_ok()),
            fold: None,
            badges: study.badges(Entry(item)),
        },
    });
    sheet
}

/// The rows at the top level. Profiled functions have costs of their own, so only the others are grouped.
fn group(study: &Study, spec: &TableSpec, mut entries: Vec<Entry>) -> (Rows, Vec<u32>) {
    let program = &study.program;
    let mut rows = Rows { entries: program.name_count() as u32, groups: Vec::new() };
    let first_covered = entries.partition_point(|&entry| program.profiled(entry).is_some() || !spec.groups_variants);
    let mut covered: Vec<CoveredId> =
        entries.drain(first_covered..).filter_map(|entry| program.covered(entry)).collect();
    let mut items: Vec<u32> = entries.iter().map(|entry| entry.0).collect();
    if let Some(coverage) = program.coverage() {
        variants::definitions(coverage, &mut covered, |same| match *same {
            [only] => items.push(program.own_entry(only).0),
            _ => {
                let mut members: Vec<Entry> = same.iter().map(|&function| program.own_entry(function)).collect();
                members.order_by_key(|&member| std::cmp::Reverse(program.hits(member)));
                let fold = spec.fold(
                    format!("{:08x}", coverage.key(same[0]) >> 32 ^ u64::from(coverage[same[0]].span.first)),
                    false,
                );
                items.push(rows.entries + rows.groups.len() as u32);
                rows.groups.push(Group { members, hits: variants::hits(coverage, same), fold, title: None });
            }
        });
    }
    if spec.only_untested && program.coverage().is_some() {
        items.retain(|&item| rows.hits(study, item) == Some(0));
        let is_destructor = |item: &u32| {
            last_segment(program.name(rows.entry(*item))).starts_with('~')
                && program.profiled(rows.entry(*item)).is_none()
        };
        if spec.groups_variants && items.iter().filter(|item| is_destructor(item)).count() >= DESTRUCTORS_TO_GROUP {
            let destructors = items.extract_if(.., |item| is_destructor(item));
            let members = destructors
                .flat_map(|item| rows.group(item).map_or(vec![Entry(item)], |group| group.members.clone()))
                .collect();
            items.push(rows.entries + rows.groups.len() as u32);
            rows.groups.push(Group {
                members,
                hits: 0,
                fold: spec.fold("destructors".to_owned(), false),
                title: Some("Destructors"),
            });
        }
    }
    (rows, items)
}

fn fields(study: &Study, rows: &Rc<Rows>, sort: Option<&str>) -> Vec<Field> {
    let [named, hit, lined] = [(); 3].map(|()| rows.clone());
    let mut fields =
        vec![Field::new(("name", "Function", ColumnKind::Name), "", move |_, item| match named.group(item) {
            Some(Group { title: Some(title), members, .. }) => Value::Group(title, members.len()),
            Some(group) => Value::Definition(group.members[0]),
            None => Value::Function(Entry(item)),
        })];
    if let Some(costs) = &study.costs {
        fields.extend(entry_cost_fields());
        if costs.tree.is_none() && costs.graph().edges.iter().any(|edge| edge.count.is_some()) {
            fields.push(Field::new(
                ("calls", "Calls", ColumnKind::Count),
                "How often the profiled run called the function",
                |study, item| study.calls(Entry(item)).map_or(Value::Missing, Value::Count),
            ));
        }
    }
    // These have tables of their own, and show here only to explain the order.
    match sort.map(|sort| sort.trim_start_matches('-')) {
        Some("untested") if study.untested().is_some() => fields.push(untested_field()),
        Some("delta") if study.comparison.is_some() => fields.push(delta_field()),
        _ => {}
    }
    if let Some(coverage) = study.program.coverage() {
        fields.push(hits_field(move |study, item| hit.hits(study, item)));
        if coverage.has_lines() {
            fields.push(Field::new(
                ("lines", "Lines", ColumnKind::Rate),
                "Lines of the function that the tests ran",
                move |study, item| {
                    let is_definition = lined.group(item).is_none_or(|group| group.title.is_none());
                    if is_definition { Value::Fraction(study.program.lines(lined.entry(item))) } else { Value::Missing }
                },
            ));
        }
    }
    fields
}
