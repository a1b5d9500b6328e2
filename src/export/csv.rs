//! Comma-separated values: <https://www.rfc-editor.org/rfc/rfc4180>.

use std::io::{self, Write};

use crate::display::text::printable;

pub enum Field {
    Text(String),
    Number(Option<f64>),
}

pub fn write_record(fields: &[Field], out: &mut dyn Write) -> io::Result<()> {
    let fields = fields.iter().map(|field| match field {
        Field::Text(text) => quoted(text),
        Field::Number(number) => number.map(|number| number.to_string()).unwrap_or_default(),
    });
    write!(out, "{}\r\n", fields.collect::<Vec<_>>().join(","))
}

/// An apostrophe keeps a spreadsheet from taking text for a formula. Where the list separator is a semicolon, a
/// spreadsheet starts a cell after each of those too.
fn quoted(text: &str) -> String {
    let defused = |piece: &str| {
        let start = piece.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '\u{ff1d}', '\u{ff0b}', '\u{ff0d}', '\u{ff20}']);
        format!("{}{piece}", if is_formula { "'" } else { "" })
    };
    let text = printable(text).split(';').map(defused).collect::<Vec<_>>().join(";");
    if text.is_empty() { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}
