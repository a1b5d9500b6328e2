//! The coverage of each file, for programs. The JSON keys are a public interface.

use serde::Serialize;

use super::sheet::Subject;
use super::{Study, TableSpec};
use crate::model::{Ratio, RowId};

#[derive(Debug, Serialize)]
pub struct FileRecord<'a> {
    pub file: &'a str,
    pub lines: Option<Ratio>,
    pub functions: Option<Ratio>,
    pub branches: Option<Ratio>,
    pub conditions: Option<Ratio>,
    pub statements: Option<Ratio>,
}

impl Study {
    /// The files in a table, in its order and with their whole paths.
    pub fn file_records(&self, spec: &TableSpec, limit: usize) -> Result<Vec<FileRecord<'_>>, String> {
        let rows = self.sheet(spec)?.window(self, 0..limit, None).rows;
        let record = |subject: Subject| {
            let (Subject::File(file), Some(coverage)) = (subject, self.program.coverage()) else { return None };
            let totals = coverage.totals[file.index()];
            Some(FileRecord {
                file: coverage.path(file),
                lines: totals.lines.recorded(),
                functions: totals.functions.recorded(),
                branches: totals.branches.recorded(),
                conditions: totals.conditions.recorded(),
                statements: totals.statements.recorded(),
            })
        };
        Ok(rows.iter().filter_map(|row| record(self.subject(row.target.as_ref()?)?)).collect())
    }
}
