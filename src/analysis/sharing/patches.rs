//! Cuts the diffs down to the files that the coverage names, under the names that a bundle has for those.

use super::Side;
use super::texts::{self, Renaming};
use crate::analysis::patched::{combine, locate};
use crate::model::{FilePatch, Order, Part, Patch};

/// All the diffs as one part. `renamings` are in the order of [`Side::ALL`].
pub fn cut_down(parts: &[Part], renamings: &[Renaming]) -> Option<Part> {
    let diffs: Vec<&Part> = parts.iter().filter(|part| part.content.as_patch().is_some()).collect();
    let entries = combine(&diffs)?;
    let names = |side: usize, path: fn(&FilePatch) -> &str| -> Vec<Option<String>> {
        let reports = parts.iter().filter(|part| Side::ALL[side].holds(part));
        let mut covered: Vec<&str> = reports.flat_map(|part| texts::files(&part.content)).collect();
        covered.order();
        covered.dedup();
        let name = |at: usize| renamings[side].get(covered[at]).map_or(covered[at], String::as_str).to_owned();
        locate(&entries, path, &covered).into_iter().map(|at| at.map(name)).collect()
    };
    let (now, before, ghosts) = (names(0, |file| &file.new), names(2, |file| &file.old), names(0, |file| &file.old));
    let mut patch = Patch::default();
    for (at, entry) in entries.iter().enumerate() {
        let old = before[at].as_ref().or(ghosts[at].as_ref());
        let name = |own: &str, name: Option<&String>| name.filter(|_| !own.is_empty()).cloned().unwrap_or_default();
        let (old, new) = (name(&entry.old, old.or(now[at].as_ref())), name(&entry.new, now[at].as_ref().or(old)));
        if !old.is_empty() || !new.is_empty() {
            patch.files.push(FilePatch { old, new, lines: entry.lines.clone() });
        }
    }
    let mut all = Part { content: patch.into(), ..diffs[0].clone() };
    for other in &diffs[1..] {
        all.name = format!("{} diffs", diffs.len());
        all.notices.extend_from_slice(&other.notices);
        all.fingerprint = all.fingerprint.wrapping_add(other.fingerprint);
    }
    Some(all)
}
