//! Cobertura XML: <https://github.com/cobertura/web/blob/master/htdocs/xml/coverage-04.dtd>.
//!
//! A folder is a package and a file is a class. A method has one line, its first, with the function's own hits, as in
//! Istanbul's reports.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::lcov::{files_with_lines, one_line};
use super::markup::escape;
use crate::model::{Coverage, FileCoverage, Order, Ratio, Strings, Totals};

type Class<'a> = (&'a FileCoverage, Totals);

pub fn write(report: &Coverage, out: &mut dyn Write) -> io::Result<()> {
    let mut packages: BTreeMap<&str, (Totals, Vec<Class>)> = BTreeMap::new();
    let mut overall = Totals::default();
    for file in files_with_lines(report) {
        let folder = report.strings[file.path].rsplit_once(['/', '\\']).map_or(".", |(folder, _)| folder);
        let totals = Totals { branches: branches_on_lines(file), ..file.totals() };
        let (sum, files) = packages.entry(folder).or_default();
        files.push((file, totals));
        *sum += totals;
        overall += totals;
    }
    let Totals { lines, branches, .. } = overall;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    write!(out, r#"<coverage {} lines-covered="{}" lines-valid="{}""#, rates(overall), lines.hit, lines.found)?;
    write!(out, r#" branches-covered="{}" branches-valid="{}""#, branches.hit, branches.found)?;
    writeln!(out, " version=\"hotcov {}\" timestamp=\"0\">\n<packages>", env!("CARGO_PKG_VERSION"))?;
    let mut text = Vec::new();
    for (folder, (totals, files)) in packages {
        writeln!(out, "<package name=\"{}\" {}>\n<classes>", attribute(folder), rates(totals))?;
        for (file, totals) in files {
            write_class(file, totals, &report.strings, &mut text)?;
            out.write_all(&text)?;
            text.clear();
        }
        writeln!(out, "</classes>\n</package>")?;
    }
    writeln!(out, "</packages>\n</coverage>")
}

/// The branches that the format can hold: it knows them only as a property of a recorded line.
pub fn branches_on_lines(file: &FileCoverage) -> Ratio {
    let placed = file.branches.iter().filter(|(branch, _)| file.lines.get(branch.line).is_some());
    Ratio::count(placed.map(|(_, taken)| taken.count > 0))
}

fn write_class(file: &FileCoverage, totals: Totals, strings: &Strings, out: &mut Vec<u8>) -> io::Result<()> {
    let path = attribute(&strings[file.path]);
    writeln!(out, "<class name=\"{path}\" filename=\"{path}\" {}>\n<methods>", rates(totals))?;
    let mut functions: Vec<_> =
        file.functions.iter().map(|(id, known)| (known.line, &strings[id], known.hits)).collect();
    functions.order();
    for (line, symbol, hits) in functions {
        let rates = rates(Totals { lines: Ratio { hit: hits.min(1), found: 1 }, ..Totals::default() });
        write!(out, r#"<method name="{}" signature="" {rates}>"#, attribute(symbol))?;
        writeln!(out, r#"<lines><line number="{line}" hits="{hits}" branch="false"/></lines></method>"#)?;
    }
    writeln!(out, "</methods>\n<lines>")?;
    for (line, hits) in file.lines.iter() {
        let outcomes = &file.branches.values[file.branches.rows_on(line, line, |branch| branch.line)];
        write!(out, r#"<line number="{line}" hits="{hits}" branch="{}""#, !outcomes.is_empty())?;
        if let Some(Ratio { hit, found }) = Ratio::count(outcomes.iter().map(|taken| taken.count > 0)).recorded() {
            write!(out, r#" condition-coverage="{}% ({hit}/{found})""#, hit * 100 / found)?;
        }
        writeln!(out, "/>")?;
    }
    writeln!(out, "</lines>\n</class>")
}

/// The format requires each of these. Where there is nothing to cover, Cobertura itself writes 1.
fn rates(totals: Totals) -> String {
    let [lines, branches] = [totals.lines, totals.branches].map(|ratio| ratio.fraction().unwrap_or(1.0));
    format!(r#"line-rate="{lines}" branch-rate="{branches}" complexity="0""#)
}

fn attribute(text: &str) -> String {
    escape(&one_line(text))
}
