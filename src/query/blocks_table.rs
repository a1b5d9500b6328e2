//! The tables of a function's blocks and loops, and of the loops of all modules.

use std::rc::Rc;

use super::Study;
use super::catalog::Entry;
use super::flow_diagram::{basis_word, block_place, block_title};
use super::flows::{NO_IR, differ, runs};
use super::sheet::{Field, Sheet, Trim};
use super::subject::Subject;
use super::table_spec::{TableSpec, caption};
use super::values::Value;
use crate::analysis::flow_index::FlowIndex;
use crate::analysis::frequency::Loop;
use crate::display::{Badge, Cell, ColumnKind, Pattern, Tone};
use crate::model::{Basis, FlowId, RowId, TableKind};
use crate::names;

/// A figure of a row, which needs the IR.
fn figure(
    head: (&'static str, &'static str),
    help: &'static str,
    value: impl Fn(&Study, &FlowIndex, usize) -> Option<f64> + 'static,
) -> Field {
    Field::new((head.0, head.1, ColumnKind::Count), help, move |study, item| {
        study.program.flows().and_then(|flows| value(study, flows, item as usize)).map_or(Value::Missing, Value::Number)
    })
}

impl Study {
    pub(super) fn block_cell(&self, id: FlowId, block: usize, with_function: bool) -> Cell {
        let Some(flows) = self.program.flows() else { return Cell::no_data() };
        let (label, place) = (flows.label(id, block), block_place(flows, id, block));
        if !with_function {
            return Cell { detail: place, ..Cell::text(block_title(label)) };
        }
        let name = names::describe(flows.symbol(id));
        Cell {
            detail: if place.is_empty() { format!("%{label}") } else { place },
            full: name.signature,
            ..Cell::text(name.short)
        }
    }
}

pub fn blocks(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let (flows, id) = study.chosen_flow(&spec.flow).ok_or(NO_IR)?;
    let (function, frequencies) = (flows.function(id), flows.frequencies(id));
    let blocks = 0..function.blocks.len();
    let mut fields = vec![
        Field::new(("name", "Block", ColumnKind::Name), "", move |_, item| Value::Block(id, item as usize, false)),
        figure(
            ("frequency", "Per call"),
            "Runs for each call of the function, solved exactly",
            move |_, flows, block| Some(flows.frequencies(id).frequency(block)),
        ),
    ];
    if blocks.clone().any(|block| differ(frequencies.frequency(block), frequencies.llvm[block])) {
        fields.push(figure(("llvm", "LLVM"), "What LLVM's algorithm gives", move |_, flows, block| {
            Some(flows.frequencies(id).llvm[block])
        }));
    }
    if let Some((count, _)) = study.entry_count(id) {
        fields.push(figure(("runs", "Runs"), "The frequency times the number of calls", move |_, flows, block| {
            Some(runs(count, flows.frequencies(id).frequency(block)))
        }));
    }
    fields.push(figure(("size", "Size"), "Instructions", move |_, flows, block| {
        Some(flows.function(id).blocks[block].instructions.into())
    }));
    let mut sheet =
        Sheet::new(fields, spec.sort.as_deref(), "frequency", move |item| Some(Subject::Block(id, item as usize)));
    let is_found = |&block: &usize| {
        search.is_none_or(|search| search.matches(flows.label(id, block)) || search.matches(function.text_of(block)))
    };
    sheet.items = sheet.sorted(study, blocks.clone().filter(is_found).map(|block| block as u32));
    sheet.trim = Box::new(move |study, item| {
        let basis =
            study.program.flows().map_or(Basis::Certain, |flows| flows.function(id).blocks[item as usize].basis);
        let branch = (basis != Basis::Certain).then(|| Badge::new(basis_word(basis), Tone::Muted));
        let untested = study.is_block_untested(id, item as usize).then(|| Badge::new("untested", Tone::Low));
        Trim { badges: branch.into_iter().chain(untested).collect(), ..Trim::default() }
    });
    let facts = if spec.search.is_some() {
        caption(spec, sheet.items.len(), blocks.len(), "block")
    } else {
        study.flow_caption(flows, id, 0)
    };
    sheet.caption = format!("{}: {facts}", names::describe(flows.symbol(id)).short);
    Ok(sheet)
}

#[derive(Clone, Copy)]
struct LoopRow {
    function: FlowId,
    at: usize,
    header: usize,
    count: Option<u64>,
}

pub fn loops(study: &Study, spec: &TableSpec, search: Option<&Pattern>) -> Result<Sheet, String> {
    let (flows, chosen) = study.chosen_flow(&spec.flow).ok_or(NO_IR)?;
    let of_all = spec.kind == TableKind::AllLoops;
    let mut rows = Vec::new();
    for function in
        flows.functions().filter(|&id| of_all || id == chosen).filter(|&id| !flows.frequencies(id).loops.is_empty())
    {
        // A function without a count of its own has the one that the call graph estimates.
        let estimated = || study.calls(Entry(function.index() as u32)).filter(|_| study.program.is_profile_from_ir());
        let count = study.entry_count(function).map(|count| count.0).or_else(estimated);
        let row = |(at, inner): (usize, &Loop)| LoopRow { function, at, header: inner.headers[0] as usize, count };
        rows.extend(flows.frequencies(function).loops.iter().enumerate().map(row));
    }
    let rows = Rc::new(rows);
    let of_loop = |head, help, value: fn(&FlowIndex, LoopRow) -> Option<f64>| {
        let rows = rows.clone();
        figure(head, help, move |_, flows, item| value(flows, rows[item]))
    };
    let [named, listed, trimmed] = [(); 3].map(|()| rows.clone());
    let has_counts = rows.iter().any(|row| row.count.is_some());
    let mut fields = vec![
        Field::new(("name", "Loop", ColumnKind::Name), "", move |_, item| {
            Value::Block(named[item as usize].function, named[item as usize].header, of_all)
        }),
        of_loop(("trips", "Trips"), "Turns for each entry into the loop", |flows, row| {
            Some(&flows.frequencies(row.function).loops[row.at])
                .filter(|inner| !inner.is_endless)
                .map(|inner| inner.trips)
        }),
        of_loop(("frequency", "Per call"), "Turns for each call of the function", |flows, row| {
            Some(flows.frequencies(row.function).iterations(row.at))
        }),
    ];
    fields.extend(has_counts.then(|| {
        of_loop(
            ("runs", "Turns"),
            "Turns in all: those for each call, times the calls, which may be estimated",
            |flows, row| Some(runs(row.count?, flows.frequencies(row.function).iterations(row.at))),
        )
    }));
    fields.push(of_loop(("size", "Blocks"), "With those of inner loops", |flows, row| {
        Some(flows.frequencies(row.function).loops[row.at].blocks.into())
    }));
    let usual = if has_counts { "runs" } else { "frequency" };
    let mut sheet = Sheet::new(fields, spec.sort.as_deref(), usual, move |item| {
        Some(Subject::Block(listed[item as usize].function, listed[item as usize].header))
    });
    let is_found = |row: LoopRow| {
        search.is_none_or(|search| {
            search.matches(&names::qualified(flows.symbol(row.function)))
                || search.matches(flows.label(row.function, row.header))
        })
    };
    sheet.items = sheet.sorted(study, (0..rows.len() as u32).filter(|&item| is_found(rows[item as usize])));
    sheet.trim = Box::new(move |study, item| {
        let (Some(flows), row) = (study.program.flows(), trimmed[item as usize]) else { return Trim::default() };
        let inner = &flows.frequencies(row.function).loops[row.at];
        let words = [
            (inner.depth > 1, format!("depth {}", inner.depth)),
            (inner.headers.len() > 1, "irreducible".into()),
            (inner.is_endless, "endless".into()),
        ];
        Trim {
            badges: words.into_iter().filter(|word| word.0).map(|word| Badge::new(word.1, Tone::Muted)).collect(),
            ..Trim::default()
        }
    });
    sheet.caption = match (of_all, names::describe(flows.symbol(chosen)).short) {
        (false, name) if rows.is_empty() => format!("{name} has no loops."),
        (false, name) => format!("{name}: {}", caption(spec, sheet.items.len(), rows.len(), "loop")),
        (true, _) => caption(spec, sheet.items.len(), rows.len(), "loop"),
    };
    Ok(sheet)
}
