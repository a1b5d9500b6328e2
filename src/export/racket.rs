//! Racket's text report, in its layout and with its rounding: <https://docs.racket-lang.org/profile/>.

use std::io::{self, Write};

use crate::analysis::costs::Costs;
use crate::analysis::racket::{self, HIDDEN_LOCAL, HIDDEN_SELF, Neighbour, TOLERANCE};
use crate::display::text::printable;
use crate::model::{FuncId, RowId};

/// The characters of a name and its source together. Only the source is ever cut.
const LABEL_WIDTH: usize = 50;

/// Index, total, its percentage, self, its percentage, a neighbour, its percentage.
type Cells = [String; 7];

const HEADINGS: [[&str; 7]; 3] = [
    ["", "", "", "", "", "  Caller", ""],
    ["Idx", "To", "tal   ", "Se", "lf   ", "Name+src", "Local%"],
    ["", " ms", "(pct)", "ms", "(pct)", "  Callee", ""],
];

pub struct Report<'a> {
    pub costs: &'a Costs,
    /// How much cost is written as one millisecond.
    pub millisecond: f64,
    /// 0 if unknown.
    pub samples: f64,
    pub threads: usize,
    pub remark: Option<&'a str>,
    /// A function's name, file and line.
    pub describe: &'a dyn Fn(FuncId) -> (&'a str, &'a str, u32),
}

enum Line {
    Rule(&'static str),
    Cells(Cells),
    /// A function's own figures and its label, which may run past its column.
    Function(Cells, String),
}

impl Report<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let racket::Listing { blocks, hidden } = racket::listing(self.costs);
        let (whole, samples) = (self.time(self.costs.whole), rounded(self.samples));
        let interval = self.time(if samples == 0.0 { 0.0 } else { self.costs.whole / self.samples });
        writeln!(out, "Profiling results\n-----------------")?;
        writeln!(out, "  Total cpu time observed: {whole}ms (out of {whole}ms)")?;
        writeln!(out, "  Number of samples taken: {samples} (once every {interval}ms)")?;
        if self.threads > 1 {
            writeln!(out, "  Threads observed:        {}", self.threads)?;
        }
        if hidden > 0 {
            let (own, local, all) = (percent(HIDDEN_SELF, 1.0), percent(HIDDEN_LOCAL, 1.0), hidden + blocks.len());
            writeln!(out, "  (Hiding functions with self<{own} and local<{local}: {hidden} of {all} hidden)")?;
        }
        if let Some(remark) = self.remark {
            writeln!(out, "  ({remark})")?;
        }
        writeln!(out)?;
        write_table(&self.lines(&blocks), out)
    }

    fn time(&self, cost: f64) -> String {
        rounded(cost / self.millisecond).to_string()
    }

    fn lines(&self, blocks: &[racket::Block]) -> Vec<Line> {
        let mut names = vec![(0, String::new()); self.costs.sums.own.len()];
        for (block, index) in blocks.iter().zip(1..) {
            names[block.function.index()] = (index, harmless((self.describe)(block.function).0));
        }
        let mut lines = vec![Line::Rule("=")];
        lines.extend(HEADINGS.map(|cells| Line::Cells(cells.map(str::to_owned))));
        lines.push(Line::Rule("="));
        for block in blocks {
            let (total, own) = (self.costs.total(block.function), self.costs.own(block.function));
            let neighbour = |&(function, cost): &Neighbour| {
                let ((index, name), mut cells) = (&names[function.index()], Cells::default());
                (cells[5], cells[6]) = (format!("  {name} [{index}]"), percent(cost, total));
                Line::Cells(cells)
            };
            let ((index, name), (_, file, line)) = (&names[block.function.index()], (self.describe)(block.function));
            let share = |cost: f64| format!("({})", percent(cost, self.costs.whole));
            let none = String::new;
            let cells =
                [format!("[{index}]"), self.time(total), share(total), self.time(own), share(own), none(), none()];
            lines.extend(block.callers.iter().map(neighbour));
            lines.push(Line::Function(cells, label(name, file, line)));
            lines.extend(block.callees.iter().map(neighbour));
            lines.push(Line::Rule("-"));
        }
        lines
    }
}

fn write_table(lines: &[Line], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = [0; 7];
    for line in lines {
        if let Line::Cells(cells) | Line::Function(cells, _) = line {
            widths.iter_mut().zip(cells).for_each(|(width, cell)| *width = cell.chars().count().max(*width));
        }
    }
    let join = |cells: &Cells, columns: usize| {
        let mut text = String::new();
        for (at, cell) in cells.iter().enumerate().take(columns) {
            let padding = " ".repeat(widths[at] - cell.chars().count());
            text.extend(if matches!(at, 2 | 4 | 5) { [cell, &padding] } else { [&padding, cell] }.map(String::as_str));
            text += if matches!(at, 0 | 2 | 4) { " " } else { "" };
        }
        text
    };
    lines.iter().try_for_each(|line| match line {
        Line::Rule(stroke) => writeln!(out, "{}", stroke.repeat(widths.iter().sum::<usize>() + 3)),
        Line::Cells(cells) => writeln!(out, "{}", join(cells, cells.len()).trim_end()),
        Line::Function(cells, label) => writeln!(out, "{}{label}", join(cells, 5)),
    })
}

/// Halves go to the even neighbour.
fn rounded(value: f64) -> f64 {
    let half = value.floor() + 0.5;
    let is_half = (value - half).abs() <= (value.abs() * TOLERANCE).min(1e-6);
    // Adding zero takes the sign off a negative zero.
    (if is_half { half } else { value }).round_ties_even() + 0.0
}

fn percent(part: f64, whole: f64) -> String {
    format!("{:.1}%", if whole == 0.0 { 0.0 } else { rounded(part / whole * 1000.0) / 10.0 })
}

/// Racket's sources have a line and a column, or else an offset. What we do not know of them is 0.
fn label(name: &str, file: &str, line: u32) -> String {
    let source = match (file, line) {
        ("", _) => "(unknown source)".to_owned(),
        (_, 0) => format!("{}:#0", harmless(file)),
        _ => format!("{}:{line}:0", harmless(file)),
    };
    let (length, room) = (source.chars().count(), LABEL_WIDTH.saturating_sub(name.chars().count() + 1));
    if length <= room {
        return format!("{name} {source}");
    }
    format!("{name} ...{}", source.chars().skip(length - room.saturating_sub(3)).collect::<String>())
}

/// The format has no quoting, so a word that would read as an index, a rule or a new report gets a mark in front.
fn harmless(text: &str) -> String {
    let word = |word: &str| {
        let is_index = word.strip_prefix('[').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_rule = word.len() > 3 && word.bytes().all(|byte| b"-=".contains(&byte));
        format!("{}{word}", if is_index || is_rule || word == "observed:" { "'" } else { "" })
    };
    let words: Vec<String> = printable(text).split_whitespace().map(word).collect();
    if words.is_empty() { "???".to_owned() } else { words.join(" ") }
}
