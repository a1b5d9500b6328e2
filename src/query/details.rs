//! All about the selected function or file.

use serde::{Deserialize, Serialize};

use super::block_details::of_block;
use super::catalog::Entry;
use super::subject::Subject;
use super::values::{Value, word};
use super::{Question, Study};
use crate::analysis::call_graph::Edge;
use crate::analysis::join::Match;
use crate::analysis::shares::edge_shares;
use crate::display::numbers::{counted, grouped, percent};
use crate::display::{Cell, Details, Figure, List, ListItem, Tone};
use crate::model::{DetailsKind, FileId, FuncId, Order, RowId, Target};
use crate::names::paths::base_name;

/// The lists are not virtualised, and no one reads further.
const MAX_ITEMS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetailsOf(pub Target);

impl Question for DetailsOf {
    /// `None` if the loaded data has no such thing.
    type Answer = Option<Details>;
    const KIND: &'static str = "details";

    fn answer(&self, study: &Study) -> Option<Details> {
        let subject = study.subject(&self.0)?;
        let mut details = match subject {
            Subject::Function(entry) => of_function(study, entry),
            Subject::File(file) => of_file(study, file)?,
            Subject::Block(function, block) => of_block(study, function, block)?,
            Subject::Folder(_) => return None,
        };
        details.kinds =
            [DetailsKind::Calls].into_iter().chain(details.profiled.then_some(DetailsKind::Flames)).collect();
        if let Some((path, ..)) = study.source_of(subject) {
            // Bare line numbers say less than a profiled function's figures, and any source less than a block's code.
            let is_second =
                details.profiled && study.program.source(path).is_none() || matches!(subject, Subject::Block(..));
            details.kinds.insert(usize::from(is_second), DetailsKind::Source);
        }
        Some(details)
    }
}

fn of_function(study: &Study, entry: Entry) -> Details {
    let program = &study.program;
    let name = program.describe(entry);
    let symbol = Some(program.symbol(entry)).filter(|&symbol| symbol != name.signature).unwrap_or_default();
    let place = match program.location(entry) {
        (path, 0) => path.to_owned(),
        (path, line) => format!("{path}:{line}"),
    };
    let signature = if name.signature == name.short { "" } else { &name.signature };
    let names = [("Name", signature), ("Symbol", symbol), ("File", &place), ("Module", program.module(entry))];
    let values = [
        ("Self", study.own(entry).map(Value::Cost)),
        ("Total", study.total(entry).map(Value::Cost)),
        ("Change", study.total_change(entry).map(Value::Change)),
        ("Untested", study.untested_cost(entry).filter(|&cost| cost != 0.0).map(Value::Cost)),
        ("Calls", study.calls(entry).map(Value::Count)),
        ("Test hits", program.hits(entry).map(Value::Hits)),
        ("Lines tested", program.lines(entry).recorded().map(Value::Rate)),
    ];
    let (labels, values): (Vec<&str>, Vec<Value>) =
        values.into_iter().filter_map(|(label, value)| Some((label, value?))).unzip();
    let mut figures: Vec<Figure> =
        labels.into_iter().zip(word(study, &values)).map(|(label, cell)| Figure::new(label, cell)).collect();
    let profiled = program.profiled(entry);
    let unmatched = match program.join().zip(profiled).map(|(join, function)| &join.matches[function.index()]) {
        Some(Match::Ambiguous { .. }) => Some("ambiguous: several functions fit"),
        Some(Match::Unknown) => Some("no data"),
        Some(Match::Linked(_)) | None => None,
    };
    figures.extend(unmatched.map(|reason| Figure::new("Coverage", Cell { tone: Tone::Muted, ..Cell::text(reason) })));
    Details {
        names: names
            .into_iter()
            .filter(|name| !name.1.is_empty())
            .map(|(label, text)| (label.into(), text.into()))
            .collect(),
        title: name.short.clone(),
        badges: study.badges(entry),
        figures,
        lists: profiled.map(|function| callers_and_callees(study, function)).unwrap_or_default(),
        has_blocks: study.flow_of(entry).is_some(),
        profiled: profiled.is_some(),
        library: program.library(entry).to_owned(),
        ..Details::default()
    }
}

fn callers_and_callees(study: &Study, function: FuncId) -> Vec<List> {
    let Some(costs) = &study.costs else { return Vec::new() };
    let (mut callers, mut callees) = (Vec::new(), Vec::new());
    for (edge, shares) in edge_shares(costs, Some(function)) {
        if edge.callee == function {
            callers.push((edge.caller, shares.of_callee, edge));
        }
        if edge.caller == function {
            callees.push((edge.callee, shares.of_caller, edge));
        }
    }
    let total = costs.total(function);
    let list = |title: &str, mut calls: Vec<(FuncId, f64, Edge)>, if_empty: &str| {
        calls.order_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let rows = calls.iter().map(|&(other, cost, edge)| {
            let share = if total == 0.0 { 0.0 } else { cost / total };
            let times = edge.count.map(|count| format!(" \u{b7} {}\u{d7}", grouped(count))).unwrap_or_default();
            let inlined = if edge.inlined { " \u{b7} inlined" } else { "" };
            let detail = format!("{}{times}{inlined}", study.scale.cost(edge.cost));
            (
                other.into(),
                Cell { detail, bar: Some(share.abs() as f32), tone: Tone::Cost, ..Cell::text(percent(share)) },
            )
        });
        function_list(study, title, rows, if_empty)
    };
    vec![
        list("Callers", callers, "No caller was recorded."),
        list("Callees", callees, "It calls nothing that was recorded."),
    ]
}

fn function_list(
    study: &Study,
    title: &str,
    rows: impl ExactSizeIterator<Item = (Entry, Cell)>,
    if_empty: &str,
) -> List {
    let note = match rows.len() {
        0 => if_empty.to_owned(),
        length if length > MAX_ITEMS => format!("and {}", counted(length - MAX_ITEMS, "other")),
        _ => String::new(),
    };
    let (entries, figures): (Vec<Entry>, Vec<Cell>) = rows.take(MAX_ITEMS).unzip();
    let names = word(study, &entries.iter().map(|&entry| Value::Function(entry)).collect::<Vec<_>>());
    let items = entries.into_iter().zip(names).zip(figures);
    let items =
        items.map(|((entry, name), figure)| ListItem { target: study.target(Subject::Function(entry)), name, figure });
    List { title: title.to_owned(), items: items.collect(), note }
}

fn of_file(study: &Study, file: FileId) -> Option<Details> {
    let coverage = study.program.coverage()?;
    let mut functions: Vec<_> = coverage.functions_of(file).collect();
    functions.order_by_key(|&function| coverage[function].hits);
    let hits = word(study, &functions.iter().map(|&function| Value::Hits(coverage[function].hits)).collect::<Vec<_>>());
    let rows = functions.iter().map(|&function| study.program.own_entry(function)).zip(hits);
    Some(Details {
        title: base_name(coverage.path(file)).to_owned(),
        names: vec![("File".to_owned(), coverage.path(file).to_owned())],
        figures: study.ratio_figures(&coverage.totals[file.index()]),
        lists: vec![function_list(study, "Functions by test hits", rows, "The report names no functions here.")],
        ..Details::default()
    })
}
