//! The coverage of each file, for programs. The JSON keys are a public interface.

use serde::Serialize;

use super::records::Ratios;
use super::subject::Subject;
use super::{Study, TableSpec};
use crate::model::RowId;

#[derive(Debug, Serialize)]
pub struct FileRecord<'a> {
    pub file: &'a str,
    #[serde(flatten)]
    pub ratios: Ratios,
}

impl Study {
    /// The files in a table, in its order and with their whole paths.
    pub fn file_records(&self, spec: &TableSpec, limit: usize) -> Result<Vec<FileRecord<'_>>, String> {
        let rows = self.sheet(spec)?.window(self, 0..limit, None).rows;
        let record = |subject: Subject| {
            let (Subject::File(file), Some(coverage)) = (subject, self.program.coverage()) else { return None };
            Some(FileRecord { file: coverage.path(file), ratios: coverage.totals[file.index()].into() })
        };
        Ok(rows.iter().filter_map(|row| record(self.subject(row.target.as_ref()?)?)).collect())
    }
}
