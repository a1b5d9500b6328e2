//! Collects parts, and merges coverage reports as they come, so that memory does not follow their number.

use std::sync::Arc;

use crate::analysis::merge;
use crate::display::numbers::counted;
use crate::model::{Content, Coverage, Notice, Part, Role};
use crate::names::paths::base_name;
use crate::query::Workspace;

/// Up to this many reports stay apart, so that a bundle's reader can take one away.
const KEPT_APART: usize = 8;

#[derive(Default)]
pub struct Shards {
    /// Every part so far without its content, to know a file that is given twice.
    ledger: Workspace,
    others: Vec<Part>,
    /// The sum of `merged` reports, if there is one, and then the reports that came after it.
    pending: Vec<Part>,
    merged: usize,
}

impl Shards {
    /// Those of one file's parts that have not come before.
    pub fn unseen(&mut self, parts: Vec<Part>) -> Vec<Part> {
        let known = self.ledger.parts().len();
        self.ledger.add(parts);
        let mut unseen = Vec::new();
        let added = self.ledger.parts()[known..].to_vec();
        for (id, part) in added {
            self.ledger.remove(id);
            self.ledger.restore(id, Part { content: Content::Sources(Arc::default()), ..part.clone() });
            unseen.push(part);
        }
        unseen
    }

    pub fn add(&mut self, part: Part) {
        // A bundle's paths have to be matched with the others first.
        if part.trimmed || part.role != Role::Current || part.content.as_coverage().is_none() {
            return self.others.push(part);
        }
        self.pending.push(part);
        // Waiting until the new reports are as large as the sum keeps the work linear.
        let size = |part: &Part| part.content.as_coverage().map_or(0, |report| report.files.len());
        let is_due = || self.merged == 0 || self.pending[1..].iter().map(size).sum::<usize>() >= size(&self.pending[0]);
        if self.pending.len() > KEPT_APART && is_due() {
            self.merge();
        }
    }

    pub fn finish(mut self) -> Vec<Part> {
        if self.merged > 0 && self.pending.len() > 1 {
            self.merge();
        }
        [self.others, self.pending].concat()
    }

    fn merge(&mut self) {
        let parts = std::mem::take(&mut self.pending);
        let reports: Vec<&Coverage> = parts.iter().filter_map(|part| Some(&**part.content.as_coverage()?)).collect();
        let mut sum = Part { content: merge::coverages(&reports).into(), ..parts[0].clone() };
        if self.merged == 0 {
            (sum.notices, self.merged) = (named_notices(&parts[0]).collect(), 1);
        }
        for part in &parts[1..] {
            sum.notices.extend(named_notices(part));
            sum.fingerprint = sum.fingerprint.wrapping_add(part.fingerprint);
            if part.format != sum.format {
                sum.format = "Several formats".to_owned();
            }
            self.merged += 1;
        }
        sum.name = counted(self.merged, "coverage report");
        self.pending.push(sum);
    }
}

fn named_notices(part: &Part) -> impl Iterator<Item = Notice> {
    part.notices.iter().map(|notice| Notice { text: format!("{}: {}", base_name(&part.name), notice.text), ..*notice })
}
