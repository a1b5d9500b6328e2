//! Keeps text from a file text in XML and HTML.

use crate::display::text::printable;

/// Safe between tags and inside a quoted attribute. Line breaks survive; what XML forbids does not.
pub fn escape(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    quick_xml::escape::escape(lines.join("\n")).into_owned()
}
