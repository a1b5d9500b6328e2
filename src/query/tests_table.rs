//! What each named test covers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Study;
use super::files_table::NO_COVERAGE;
use super::sheet::{Field, Sheet};
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::display::{ColumnKind, Pattern};
use crate::model::{Order, Ratio, StrId};

#[derive(Clone, Copy, Default)]
struct Reach {
    files: u64,
    lines: u64,
    /// Lines that no other named test reached.
    alone: u64,
}

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let (coverage, tree, trail) = study.folder(spec.folder.as_deref()).ok_or(NO_COVERAGE)?;
    let folder = &tree.nodes[trail[trail.len() - 1]];
    let mut reach: FxHashMap<StrId, Reach> = FxHashMap::default();
    for &file in &tree.files[folder.files.clone()] {
        let mut hit: Vec<(StrId, u32)> =
            coverage.report[file].tests.iter().filter(|row| row.1 > 0).map(|row| row.0).collect();
        for same_test in hit.chunk_by(|a, b| a.0 == b.0) {
            let reach = reach.entry(same_test[0].0).or_default();
            (reach.files, reach.lines) = (reach.files + 1, reach.lines + same_test.len() as u64);
        }
        hit.order_by_key(|row| row.1);
        hit.chunk_by(|a, b| a.1 == b.1)
            .filter(|tests| tests.len() == 1)
            .for_each(|only| reach.entry(only[0].0).or_default().alone += 1);
    }
    let names = &coverage.report.test_names;
    let rows: Rc<Vec<(StrId, Reach)>> =
        Rc::new(names.iter().map(|name| (*name, reach.get(name).copied().unwrap_or_default())).collect());
    let ([named, lines, alone, files], found) = ([(); 4].map(|()| rows.clone()), folder.totals.lines.found);
    let fields = vec![
        Field::new(("name", "Test", ColumnKind::Name), "", move |study, item| {
            let name = study.program.coverage().map_or("", |coverage| &coverage.report.strings[named[item as usize].0]);
            Value::Path(name, name)
        }),
        Field::new(
            ("lines", "Lines", ColumnKind::Rate),
            "Lines that this test ran, of all that were found",
            move |_, item| Value::Rate(Ratio { hit: lines[item as usize].1.lines, found }),
        ),
        Field::new(("alone", "Only here", ColumnKind::Count), "Lines that no other named test ran", move |_, item| {
            Value::Count(alone[item as usize].1.alone)
        }),
        Field::new(("files", "Files", ColumnKind::Count), "Files in which this test ran a line", move |_, item| {
            Value::Count(files[item as usize].1.files)
        }),
    ];
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "alone", |_| None);
    let is_found =
        |&item: &u32| search.is_none_or(|search| search.matches(&coverage.report.strings[names[item as usize]]));
    sheet.items = sheet.sorted(study, (0..names.len() as u32).filter(is_found));
    sheet.caption = caption(spec, sheet.items.len(), names.len(), "test");
    sheet.trail = study.breadcrumbs(spec.folder.as_deref());
    Ok(sheet)
}
