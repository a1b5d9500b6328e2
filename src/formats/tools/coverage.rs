//! What the readers of JSON and XML coverage reports share.

use rustc_hash::FxHashMap;

use super::{PartBuilder, ReadError};
use crate::model::{
    Branch, Condition, ConditionHits, Coverage, FIRST_COUNTED_BLOCK, FileCoverage, StrId, Strings, Taken,
};

/// The outcomes of the decisions on one line, where a report gives only their number.
const MAX_OUTCOMES: u32 = 1 << 16;

/// Adds the report, or refuses an empty one with the remedy.
pub fn add_report(part: &mut PartBuilder, coverage: Coverage, remedy: &'static str) -> Result<(), ReadError> {
    if coverage.files.is_empty() {
        return Err(ReadError::new("the report has no coverage of any source file").remedy(remedy));
    }
    part.add(coverage);
    Ok(())
}

/// The path of a file that is named from within `folder`, without `.` and `..` as far as they can be resolved.
pub fn resolve(folder: &str, file: &str) -> String {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    if folder.is_empty() || file.starts_with(SEPARATORS) || file.as_bytes().get(1) == Some(&b':') {
        return file.to_owned();
    }
    let (mut folder, mut file) = (folder.trim_end_matches(SEPARATORS), file);
    loop {
        match (file.split_once(SEPARATORS), folder.rsplit_once(SEPARATORS)) {
            (Some((".", rest)), _) => file = rest,
            (Some(("..", rest)), Some((parent, last))) if last != ".." && last != "." => {
                (folder, file) = (parent, rest)
            }
            _ if folder == "." => return file.to_owned(),
            _ => return [folder, file].join(if folder.contains('\\') { "\\" } else { "/" }),
        }
    }
}

/// Renames each function whose name an earlier one has on another line, such as the second class's `render`.
pub fn separate_namesakes(section: &mut FileCoverage, strings: &mut Strings) {
    let mut first_lines = FxHashMap::<StrId, u32>::default();
    for (name, function) in section.functions.keys.iter_mut().zip(&section.functions.values) {
        if *first_lines.entry(*name).or_insert(function.line) != function.line {
            *name = strings.intern(&format!("{} (line {})", &strings[*name], function.line));
        }
    }
}

/// Adds branches of which the report tells how many were taken, but not which. Those taken come first, so merged
/// reports give the largest number, which is all that is certain. `listing` counts the earlier ones of this line.
pub fn add_counted_branches(
    section: &mut FileCoverage,
    (line, listing): (u32, u32),
    (taken, found): (u32, u32),
    evaluated: bool,
) -> Result<(), ReadError> {
    if found > MAX_OUTCOMES {
        return Err(ReadError::new(format!("a line has more branches than the limit of {MAX_OUTCOMES}")));
    }
    for arm in 0..found {
        let branch = Branch { line, block: FIRST_COUNTED_BLOCK.saturating_add(listing), arm, label: StrId::EMPTY };
        section
            .branches
            .push(branch, Taken { evaluated: evaluated || taken > 0, ..Taken::times((arm < taken).into()) });
    }
    Ok(())
}

/// Adds the conditions of one MC/DC decision. Each has whether its false and its true sense were shown to matter.
/// `earlier` counts the decisions of the same size to its left, whose indices it continues.
pub fn add_decision(section: &mut FileCoverage, line: u32, earlier: usize, conditions: &[[bool; 2]]) {
    for (index, shown) in (earlier * conditions.len()..).map(|index| index as u32).zip(conditions) {
        for sense in [false, true] {
            let condition = Condition { line, group_size: conditions.len() as u32, index, sense };
            let hits = shown[usize::from(sense)].into();
            section.conditions.push(condition, ConditionHits { hits, expression: StrId::EMPTY });
        }
    }
}
