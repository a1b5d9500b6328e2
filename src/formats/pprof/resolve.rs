//! Follows a gathered document's ids and indices, and builds the profile.

use regex_lite::Regex;

use super::messages::{Label, field};
use super::{Document, uneven_values};
use crate::formats::limits::{check_depth, check_metrics};
use crate::formats::tools::stacks::{Rows, missing, no_samples};
use crate::formats::tools::units::unit_named;
use crate::formats::{PartBuilder, ReadError};
use crate::model::{FrameId, Function, Metric, Profile, RowId, Stack, StackBuilder, StackId, StrId};

/// The format has no threads, so each producer has a label of its own for them.
const THREAD_KEYS: &[&str] = &[
    "thread",
    "thread_name",
    "thread name",
    "thread.name",
    "threadName",
    "thread_id",
    "thread id",
    "thread.id",
    "tid",
];

pub fn profile(document: Document, part: &mut PartBuilder) -> Result<Profile, ReadError> {
    if document.samples.is_empty() {
        return Err(no_samples());
    }
    let (profile, text_ids) = (StackBuilder::default(), vec![None; document.texts.len()]);
    let mut resolver = Resolver { document: &document, profile, text_ids };
    let scales = resolver.add_metrics()?;
    let frames = resolver.add_frames(part)?;
    let stacks = resolver.add_stacks(&frames)?;
    resolver.add_samples(&stacks, &scales)?;
    if document.values.iter().any(|&value| value < 0) {
        part.note("Some values are negative, as in a difference of two profiles. Costs are their signed sums.");
    }
    Ok(resolver.profile.finish())
}

/// Those of the location in row `i` are `frames[bounds[i]..bounds[i + 1]]`, outermost first.
struct Frames {
    frames: Vec<FrameId>,
    bounds: Vec<usize>,
}

struct Resolver<'a> {
    document: &'a Document,
    profile: StackBuilder,
    /// By the file's index.
    text_ids: Vec<Option<StrId>>,
}

impl<'a> Resolver<'a> {
    fn text(&self, index: u64) -> Result<&'a str, ReadError> {
        let found = usize::try_from(index).ok().and_then(|index| self.document.texts.get(index));
        Ok(&self.document.text[found.ok_or_else(|| missing("string", index))?.clone()])
    }

    fn text_id(&mut self, index: u64) -> Result<StrId, ReadError> {
        let text = self.text(index)?;
        Ok(*self.text_ids[index as usize].get_or_insert_with(|| self.profile.strings.intern(text)))
    }

    fn text_of_field(&self, number: u64) -> Result<&str, ReadError> {
        self.text(self.document.numbers.get(&number).copied().unwrap_or(0))
    }

    /// Returns the factor from each column's unit to ours.
    fn add_metrics(&mut self) -> Result<Vec<f64>, ReadError> {
        let Document { sample_types, samples, values, .. } = self.document;
        check_metrics(sample_types.len())?;
        if values.len() / samples.len() != sample_types.len() {
            return Err(uneven_values());
        }
        let (mut scales, mut default) = (Vec::new(), None);
        for (column, sample_type) in sample_types.iter().enumerate() {
            let mut name = self.text(sample_type.name)?.to_owned();
            let (unit, scale) = unit_named(self.text(sample_type.unit)?);
            if !name.is_empty() && name == self.text_of_field(field::DEFAULT_SAMPLE_TYPE)? {
                default = default.or(Some(column));
            }
            if name == "samples" {
                let counts = values[column..].iter().step_by(sample_types.len());
                self.profile.sample_count = Some(counts.fold(0, |sum, count| sum.saturating_add(count.unsigned_abs())));
            }
            // Two columns of one name must not be added up.
            while self.profile.metric(Metric::new(name.as_str(), unit)) != column {
                name = format!("{name} {}", column + 1);
            }
            scales.push(scale);
        }
        self.profile.default_metric = default.unwrap_or(sample_types.len() - 1);
        Ok(scales)
    }

    fn add_frames(&mut self, part: &mut PartBuilder) -> Result<Frames, ReadError> {
        let Document { mappings, locations, functions, .. } = self.document;
        let mapping_rows = Rows::new(mappings.iter().map(|mapping| mapping.id).collect());
        let function_rows = Rows::new(functions.iter().map(|function| function.id).collect());
        let line_number = |line: u64| u32::try_from(line).unwrap_or(0);
        let (mut frames, mut bounds, mut nameless) = (Vec::new(), vec![0], 0);
        for location in locations {
            let mapping = mapping_rows.find(location.mapping).map(|row| &mappings[row]);
            let module = self.text_id(mapping.map_or(0, |mapping| mapping.file))?;
            for (at, line) in location.lines.iter().rev().filter(|line| line.function != 0).enumerate() {
                let row = function_rows.find(line.function).ok_or_else(|| missing("function", line.function))?;
                let record = &functions[row];
                // A mangled name tells overloads apart, and is what coverage reports have.
                let mangled = matches!(self.text(record.system_name)?.as_bytes(), [b'_', b'Z' | b'R', ..]);
                let symbol =
                    self.text_id(if mangled || record.name == 0 { record.system_name } else { record.name })?;
                let file = self.text_id(record.file)?;
                let function = Function { symbol, module, file, line: line_number(record.start_line), variant: 0 };
                frames.push(self.profile.frame(function, line_number(line.line), at > 0));
            }
            if bounds.last() == Some(&frames.len()) {
                let shift = mapping.map_or(0, |mapping| mapping.file_offset.wrapping_sub(mapping.start));
                let symbol = self.profile.strings.intern(&format!("{:#x}", location.address.wrapping_add(shift)));
                frames.push(self.profile.frame(Function { symbol, module, ..Function::default() }, 0, false));
                nameless += 1;
            }
            bounds.push(frames.len());
        }
        if nameless > locations.len() / 2 {
            part.note("Most frames are addresses. `go tool pprof -proto PROGRAM FILE` writes a profile with names.");
        }
        Ok(Frames { frames, bounds })
    }

    /// For each frame, whether the producer asks to drop it with all that it calls. Empty if it asks for nothing.
    fn dropped_frames(&self) -> Result<Vec<bool>, ReadError> {
        let pattern = |number| {
            let text = Some(self.text_of_field(number)?).filter(|text| !text.is_empty());
            Ok::<_, ReadError>(text.and_then(|text| Regex::new(&format!(r"^(?:{text})(?:$|\()")).ok()))
        };
        let (Some(drop), keep) = (pattern(field::DROP_FRAMES)?, pattern(field::KEEP_FRAMES)?) else {
            return Ok(Vec::new());
        };
        let StackBuilder { strings, functions, tables, .. } = &self.profile;
        let is_dropped = |function: &Function| {
            let name = crate::names::qualified(&strings[function.symbol]);
            drop.is_match(&name) && !keep.as_ref().is_some_and(|keep| keep.is_match(&name))
        };
        let dropped: Vec<bool> = functions.rows().iter().map(is_dropped).collect();
        Ok(tables.frames.rows().iter().map(|frame| dropped[frame.function.index()]).collect())
    }

    /// Returns the stack of each path.
    fn add_stacks(&mut self, frames: &Frames) -> Result<Vec<Grown>, ReadError> {
        let rows = Rows::new(self.document.locations.iter().map(|location| location.id).collect());
        let dropped = self.dropped_frames()?;
        let paths = &self.document.paths;
        let mut stacks = Vec::with_capacity(paths.count());
        stacks.push(Grown::default());
        for step in (1..paths.count()).map(|row| paths.last_step(row)) {
            let row = rows.find(step.location).ok_or_else(|| missing("location", step.location))?;
            let mut grown = stacks[step.caller as usize];
            for &frame in &frames.frames[frames.bounds[row]..frames.bounds[row + 1]] {
                let drop = dropped.get(frame.index()) == Some(&true);
                grown.cut |= drop && grown.has_kept_frame;
                grown.has_kept_frame |= !drop;
                if !grown.cut {
                    grown.stack = self.profile.tables.stacks.push(Stack { caller: grown.stack, frame });
                    grown.depth += 1;
                }
            }
            check_depth(grown.depth as usize)?;
            stacks.push(grown);
        }
        Ok(stacks)
    }

    fn add_samples(&mut self, stacks: &[Grown], scales: &[f64]) -> Result<(), ReadError> {
        let Document { samples, values, labels, .. } = self.document;
        let mut labels = labels.as_slice();
        let mut thread_label = String::new();
        for (&(path, label_count), values) in samples.iter().zip(values.chunks(scales.len())) {
            let own_labels = labels.split_off(..label_count as usize).unwrap_or_default();
            self.name_thread(own_labels, &mut thread_label)?;
            let thread = self.profile.strings.intern(&thread_label);
            let sample = self.profile.sample(stacks[path as usize].stack, thread);
            for (metric, (&value, scale)) in values.iter().zip(scales).enumerate() {
                self.profile.add(sample, metric, value as f64 * scale);
            }
        }
        Ok(())
    }

    fn name_thread(&self, labels: &[Label], name: &mut String) -> Result<(), ReadError> {
        name.clear();
        for label in labels {
            if THREAD_KEYS.contains(&self.text(label.key)?) {
                name.push_str(if name.is_empty() { "" } else { " " });
                match label.text {
                    0 => name.push_str(&label.number.to_string()),
                    text => name.push_str(self.text(text)?),
                }
            }
        }
        Ok(())
    }
}

/// What a path has become.
#[derive(Clone, Copy, Default)]
struct Grown {
    stack: StackId,
    depth: u32,
    /// As in pprof, frames are dropped only below one that stays, so that no stack vanishes.
    has_kept_frame: bool,
    cut: bool,
}
