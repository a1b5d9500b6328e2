//! Cost by module, by source file or by package. A group opens into its functions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Study;
use super::catalog::Entry;
use super::fields::cost_fields;
use super::program::Program;
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::display::{ColumnKind, Fold, Pattern};
use crate::model::{FuncId, RowId, TableKind};

/// A sample of this many functions decides whether the names have packages, since all would need demangling.
const PROBED_FUNCTIONS: usize = 200;

fn group_name(program: &Program, kind: TableKind, entry: Entry) -> &str {
    match kind {
        TableKind::ByModule => program.module(entry),
        TableKind::ByFile => program.location(entry).0,
        _ => program.package(entry),
    }
}

/// The groupings of which the profile knows something.
pub fn available(program: &Program) -> impl Iterator<Item = TableKind> {
    [TableKind::ByModule, TableKind::ByPackage, TableKind::ByFile].into_iter().filter(|&kind| {
        let count = program.profiled_count();
        (0..count as u32)
            .step_by(count / PROBED_FUNCTIONS + 1)
            .any(|at| !group_name(program, kind, Entry(at)).is_empty())
    })
}

enum GroupRow {
    /// One of its functions, their number, and its self and total cost.
    Group(Entry, usize, (f64, f64), Fold),
    Member(Entry),
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let (costs, tree) = study.costs.as_ref().zip(study.tree()).ok_or(study.why_no_cost())?;
    let (program, kind) = (&study.program, spec.kind);
    let mut numbers: FxHashMap<&str, usize> = FxHashMap::default();
    let mut groups: Vec<Vec<FuncId>> = Vec::new();
    let mut group_of = vec![None; program.profiled_count()];
    for function in costs.functions() {
        let name = group_name(program, kind, function.into());
        let number = *numbers.entry(name).or_insert(groups.len());
        groups.resize(numbers.len(), Vec::new());
        groups[number].push(function);
        group_of[function.index()] = Some(number);
    }
    let sums = tree.sum_by(groups.len(), |frame| group_of[frame.function.index()]);

    let mut rows = Vec::new();
    for (number, members) in groups.iter().enumerate() {
        let leader = Entry::from(members[0]);
        let name = group_name(program, kind, leader);
        let narrowing = search.filter(|search| !search.matches(name));
        let mut found = members
            .iter()
            .map(|&id| Entry::from(id))
            .filter(|&entry| narrowing.is_none_or(|search| program.matches(entry, search)))
            .peekable();
        if found.peek().is_some() {
            let fold = spec.fold(name.to_owned(), narrowing.is_some());
            let is_open = fold.open;
            rows.push(GroupRow::Group(leader, members.len(), (sums.own[number], sums.total[number]), fold));
            rows.extend(found.take_while(|_| is_open).map(GroupRow::Member));
        }
    }

    let rows = Rc::new(rows);
    let [named, costed, listed, trimmed] = [(); 4].map(|()| rows.clone());
    let (title, noun) = match kind {
        TableKind::ByModule => ("Module", "module"),
        TableKind::ByFile => ("File", "file"),
        _ => ("Package", "package"),
    };
    let mut fields =
        vec![Field::new(("name", title, ColumnKind::Name), "", move |study, item| match named[item as usize] {
            GroupRow::Group(entry, size, ..) => Value::Group(group_name(&study.program, kind, entry), size),
            GroupRow::Member(entry) => Value::Function(entry),
        })];
    fields.extend(cost_fields(move |study, item| match costed[item as usize] {
        GroupRow::Group(_, _, costs, _) => Some(costs),
        GroupRow::Member(entry) => study.own(entry).zip(study.total(entry)),
    }));
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "self", move |item| match listed[item as usize] {
        GroupRow::Group(..) => None,
        GroupRow::Member(entry) => Some(Subject::Function(entry)),
    });
    sheet.trim = Box::new(move |_, item| match &trimmed[item as usize] {
        GroupRow::Group(.., fold) => Trim { fold: Some(fold.clone()), ..Trim::default() },
        GroupRow::Member(_) => Trim { depth: 1, ..Trim::default() },
    });
    let depths: Vec<u32> = rows.iter().map(|row| u32::from(matches!(row, GroupRow::Member(_)))).collect();
    sheet.items = sheet.sorted_tree(study, &depths);
    let note =
        if study.lacks_stacks() { ". Their totals are estimated: the profile records calls, not stacks." } else { "" };
    sheet.caption = caption(spec, depths.iter().filter(|&&depth| depth == 0).count(), groups.len(), noun) + note;
    Ok(sheet)
}
