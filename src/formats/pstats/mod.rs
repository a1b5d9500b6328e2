//! The files of Python's cProfile and profile: <https://docs.python.org/3/library/profile.html>.
//!
//! ```text
//! {(file, line, name): (primitive calls, calls, self seconds, total seconds,
//!                       {(file, line, name) of a caller: (calls, primitive calls, self seconds, total seconds)})}
//! ```
//!
//! The pure-Python profiler writes only a count for each caller. The sampling profiler of Python 3.15 adds the key
//! `("__sampled__",)`. Its counts are of samples, and its lines are those that were executing.

mod marshal;

use std::io::BufRead;

use self::marshal::{Value, Values};
use super::tools::text::read_document;
use super::{Confidence, Format, PartBuilder, ReadError};
use crate::model::{Call, EdgeBuilder, FuncId, Function, Metric, StrId, Unit, cell};

pub const FORMAT: Format = Format { id: "pstats", label: "Python pstats", sniff, read };

/// A dictionary whose first key is a tuple of three.
fn sniff(head: &[u8]) -> Confidence {
    Confidence::certain_if(matches!(
        head,
        [b'{' | 0xfb, b')' | 0xa9, 3, ..] | [b'{' | 0xfb, b'(' | 0xa8, 3, 0, 0, 0, ..]
    ))
}

fn read(input: &mut dyn BufRead, part: &mut PartBuilder) -> Result<(), ReadError> {
    let document = read_document(input)?;
    // The default timer of cProfile is the wall clock.
    let mut profile = EdgeBuilder::new(vec![Metric::new("wall", Unit::Nanoseconds)]);
    let values = Values::parse(&document, &mut profile.strings)?;
    add_functions(&values, document.len(), &mut profile).ok_or_else(|| {
        ReadError::new("the data is not a table of functions and their callers")
            .remedy("Write the file with `python -m cProfile -o FILE` or `Profile.dump_stats`.")
    })?;
    part.add(profile.finish());
    Ok(())
}

/// References can repeat a table of callers, so `budget` keeps the work within the size of the file.
fn add_functions(values: &Values, mut budget: usize, profile: &mut EdgeBuilder) -> Option<()> {
    let nanoseconds =
        |at: usize| values.number(at).filter(|seconds| seconds.abs() < 1e12).map(|seconds| (seconds * 1e9).round());
    let entries = values.items(Values::ROOT)?.as_chunks().0;
    let is_mark = |key: usize| values.items(key).is_some_and(|items| items.len() == 1);
    let is_sampled = entries.iter().any(|&[key, _]| is_mark(key));
    // pyinstrument writes -1.
    let calls = |at: usize| values.number(at).filter(|&count| count >= 0.0 && !is_sampled).map(|count| count as u64);
    let function = |key, profile: &mut EdgeBuilder| function(values, key, is_sampled, profile);
    for &[key, figures] in entries.iter().filter(|entry| !is_mark(entry[0])) {
        let callee = function(key, profile)?;
        let &[_, entries, own, total, callers] = values.items(figures)? else { return None };
        calls(entries).into_iter().for_each(|count| *cell(&mut profile.tables.entry_counts, callee) = count);
        *cell(&mut profile.tables.costs[0].own, callee) += nanoseconds(own)?;
        *cell(&mut profile.tables.costs[0].total, callee) += nanoseconds(total)?;
        for &[key, figures] in values.items(callers)?.as_chunks().0 {
            budget = budget.checked_sub(1)?;
            let caller = function(key, profile)?;
            let (count, cost) = match values.items(figures) {
                Some(&[count, _, _, total]) => (count, nanoseconds(total)?),
                _ => (figures, 0.0),
            };
            let call = profile.tables.calls.intern(Call { caller, callee, line: 0 });
            calls(count).into_iter().for_each(|count| *cell(&mut profile.tables.call_counts, call) = count);
            *cell(&mut profile.tables.costs[0].calls, call) += cost;
        }
    }
    Some(())
}

fn function(values: &Values, key: usize, is_sampled: bool, profile: &mut EdgeBuilder) -> Option<FuncId> {
    let &[file, line, name] = values.items(key)? else { return None };
    let (&Value::Text(file), &Value::Text(symbol)) = (values.get(file), values.get(name)) else { return None };
    // Built-in functions have this in place of a file.
    let file = if &profile.strings[file] == "~" { StrId::EMPTY } else { file };
    let line = if is_sampled { 0 } else { values.number(line)? as u32 };
    Some(profile.functions.intern(Function { symbol, file, line, ..Function::default() }))
}
