//! What a script must hear about its request and its files.

use super::program::metric_label;
use super::{Study, TableSpec};

impl Study {
    /// A page falls back on what it has. A script must rather hear that it asked for something that is not there.
    pub fn check_scope(&self) -> Result<(), String> {
        let metrics = &self.program.metrics;
        let known: Vec<String> = metrics.iter().map(|metric| metric_label(metric, metrics)).collect();
        match self.scope.metric.as_ref().filter(|asked| !known.contains(asked)) {
            Some(asked) if known.is_empty() => Err(format!("there is no profile, so there is no metric `{asked}`")),
            Some(asked) => Err(format!("there is no metric `{asked}`; the profiles have: {}", known.join(", "))),
            None => self.problems.first().cloned().map_or(Ok(()), Err),
        }
    }

    /// Like [`Self::check_scope`], for a table's search and order.
    pub fn check_table(&self, spec: &TableSpec) -> Result<(), String> {
        let columns = self.sheet(spec)?.window(self, 0..0, None).columns;
        let known: Vec<&str> = columns.iter().map(|column| &*column.id).collect();
        match spec.sort.as_deref().map(|sort| sort.trim_start_matches('-')).filter(|asked| !known.contains(asked)) {
            Some(asked) => {
                Err(format!("these files give no column `{asked}` to sort by; they give: {}", known.join(", ")))
            }
            None => Ok(()),
        }
    }

    /// The notices of all parts, each after its file's name.
    pub fn warnings(&self) -> Vec<String> {
        let parts = self.parts();
        let notices =
            parts.iter().flat_map(|part| part.notices.iter().map(|notice| format!("{}: {}", part.name, notice.text)));
        let estimate = "totals are estimates, because filters need stacks and the profile records only calls";
        notices.chain(self.is_estimated().then(|| estimate.to_owned())).collect()
    }
}
