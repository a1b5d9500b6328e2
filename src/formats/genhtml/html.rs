//! A saved page. genhtml's HTML is not XML, but it escapes every `<` in text.

use quick_xml::escape::{resolve_xml_entity, unescape_with};

use super::Row;
use crate::formats::tools::number::{integer, leading};

/// The text without its tags, and with a space after each cell.
pub fn to_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (tag, after) in pieces.filter_map(|piece| piece.split_once('>')) {
        text.extend([if tag == "/td" { " " } else { "" }, after]);
    }
    let entity = |name: &str| if name == "nbsp" { Some(" ") } else { resolve_xml_entity(name) };
    unescape_with(&text, entity).as_deref().unwrap_or(&text).trim().to_owned()
}

/// A row has a cell of class `coverFn` or `coverFnAlias`, and later one whose class adds `Hi` or `Lo` to that.
pub fn rows(table: &str) -> Vec<Row> {
    let (mut rows, mut name_cell) = (Vec::new(), None);
    for cell in table.split("<td").filter_map(|piece| Some(piece.split_once("</td>")?.0)) {
        let Some((attributes, content)) = cell.split_once('>') else { continue };
        let Some((_, class)) = attributes.split_once("coverFn") else { continue };
        let class = class.strip_prefix("Alias").unwrap_or(class);
        if !class.starts_with("Hi") && !class.starts_with("Lo") {
            name_cell = Some(content);
        } else if let (Some(name), Some(hits)) = (name_cell.take(), integer(to_text(content).as_bytes())) {
            rows.push(Row { name: to_text(name), line: linked_line(name).unwrap_or(0), hits });
        }
    }
    rows
}

/// The link's fragment is `#12` from genhtml 1 and `#L12` from genhtml 2. It points this far above the function.
const LINES_ABOVE: u32 = 2;

/// `None` for a link to line 1, which stands for any of the first lines.
fn linked_line(cell: &str) -> Option<u32> {
    let (_, fragment) = cell.split_once('>')?.0.rsplit_once('#')?;
    let line = u32::try_from(leading(fragment.trim_start_matches('L').as_bytes())?.0).ok()?;
    line.checked_add(LINES_ABOVE).filter(|_| line > 1)
}
