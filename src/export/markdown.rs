//! GitHub's Markdown, for a job summary or a comment: <https://github.github.com/gfm/>.

use crate::display::text::{elide, printable};
use crate::display::{Cell, ColumnKind, Figure, Row, Table};

const NAME_CHARACTERS: usize = 100;

pub fn figures(figures: &[Figure]) -> String {
    let titles = figures.iter().map(|figure| text(&figure.label));
    let values = figures.iter().map(|figure| figure_cell(&figure.cell));
    [line(titles), line(figures.iter().map(|_| ":--".to_owned())), line(values)].concat()
}

pub fn table(table: &Table) -> String {
    let is_name = |at: usize| table.columns[at].kind == ColumnKind::Name;
    let mut lines = line(table.columns.iter().map(|column| text(&column.title)));
    lines += &line((0..table.columns.len()).map(|at| if is_name(at) { ":--" } else { "--:" }.to_owned()));
    for row in &table.rows {
        let cell = |(at, cell)| if is_name(at) { name_cell(row, cell) } else { figure_cell(cell) };
        lines += &line(row.cells.iter().enumerate().map(cell));
    }
    lines
}

fn line(cells: impl Iterator<Item = String>) -> String {
    // A table is cut into cells before anything else is read, and parsers differ on a backslash before an escaped bar.
    let cell = |cell: String| format!("| {} ", cell.replace(r"\|", r"\ |").replace('|', r"\|"));
    cells.map(cell).collect::<String>() + "|\n"
}

fn figure_cell(cell: &Cell) -> String {
    if cell.detail.is_empty() { text(&cell.text) } else { format!("{} ({})", text(&cell.text), text(&cell.detail)) }
}

fn name_cell(row: &Row, cell: &Cell) -> String {
    let names = [&cell.text, &cell.detail].into_iter().filter(|name| !name.is_empty());
    let names = names.map(|name| code(&elide(name, NAME_CHARACTERS)));
    let words: Vec<String> = names.chain(row.badges.iter().map(|badge| text(&badge.text))).collect();
    "&ensp;".repeat(row.depth as usize) + &words.join(" ")
}

/// Plain words stay as they are. All else becomes code, in which neither markup nor links nor mentions are found.
pub fn text(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " ,.%/()+-\u{2013}\u{2212}".contains(letter);
    let text = printable(text);
    if text.replace("<0.1%", "").chars().all(is_plain) && !text.contains("www.") { text } else { code(&text) }
}

fn code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", printable(text))
}
