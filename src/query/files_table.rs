//! The coverage of each source file.

use super::Study;
use super::sheet::{Field, Sheet, Subject, Value};
use super::tables::{TableSpec, caption};
use crate::display::{ColumnKind, Pattern};
use crate::model::{FileId, Ratio, Totals};
use crate::names::paths::common_prefix;

/// The kinds of coverage: a column's id, its title, and where its ratio is.
pub type Measure = (&'static str, &'static str, fn(&Totals) -> Ratio);

pub const MEASURES: [Measure; 5] = [
    ("lines", "Lines", |totals| totals.lines),
    ("statements", "Statements", |totals| totals.statements),
    ("functions", "Functions", |totals| totals.functions),
    ("branches", "Branches", |totals| totals.branches),
    ("conditions", "MC/DC", |totals| totals.conditions),
];

pub fn sheet(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let coverage = study.program.coverage().ok_or("Drop a coverage file to see which lines the tests ran.")?;
    let prefix = common_prefix(&coverage.files().map(|file| coverage.path(file)).collect::<Vec<_>>());
    let name = Field::new(("name", "File", ColumnKind::Name), "", move |study, item| {
        let path = study.program.coverage().map_or("", |coverage| coverage.path(FileId(item)));
        Value::Path(path.strip_prefix(&prefix).unwrap_or(path), path)
    });
    let totals = |study: &Study, item: u32| {
        study.program.coverage().map(|coverage| coverage.totals[item as usize]).unwrap_or_default()
    };
    let mut fields = vec![name];
    for (id, title, ratio) in MEASURES.into_iter().filter(|measure| measure.2(&coverage.overall).found > 0) {
        let help = format!("{title} that the tests reached, of all that were found");
        fields.push(Field::new((id, title, ColumnKind::Rate), help, move |study, item| {
            Value::Rate(ratio(&totals(study, item)))
        }));
    }
    if coverage.overall.lines.found > 0 {
        fields.push(Field::new(
            ("missed", "Missed", ColumnKind::Count),
            "Lines that no test ran",
            move |study, item| {
                totals(study, item).lines.recorded().map_or(Value::Missing, |lines| Value::Count(lines.missed()))
            },
        ));
    }
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), "missed", |item| Some(Subject::File(FileId(item))));
    let found = coverage.files().filter(|&file| search.is_none_or(|search| search.matches(coverage.path(file))));
    sheet.items = sheet.sorted(study, found.map(|file| file.0));
    sheet.caption = caption(spec, sheet.items.len(), coverage.files().len(), "file");
    Ok(sheet)
}
