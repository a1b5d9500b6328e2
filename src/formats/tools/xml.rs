//! Recognising and streaming XML. No entity beyond XML's own five is expanded, and no DTD is fetched.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader};

use super::{ReadError, number};
use crate::formats::limits::{MAX_LINE_BYTES, checked_name, too_long};

/// Elements inside one another.
const MAX_DEPTH: usize = 1000;

pub enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    /// An empty element is closed too.
    Close(&'a str),
    /// A piece of an element's text.
    Text(&'a str),
}

/// Whether the head is XML whose first element has this name.
pub fn has_root(head: &[u8], root: &str) -> bool {
    let head = head.trim_ascii_start();
    if !head.starts_with(b"<") {
        return false;
    }
    let mut reader = Reader::from_reader(head);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => return tag.name().0 == root,
            Ok(Event::Decl(_) | Event::PI(_) | Event::Comment(_) | Event::DocType(_)) => {}
            Ok(Event::Text(text)) if text.trim_ascii().is_empty() => {}
            _ => return false,
        }
    }
}

/// Visits each document whose root has this name. Other text after the first is program output.
pub fn for_each_node(
    input: &mut dyn BufRead,
    root: &str,
    visit: &mut dyn FnMut(Node<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader = Reader::from_reader(Read::take(input, 0));
    reader.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut line, mut depth, mut documents) = (Vec::new(), 1, 0, 0);
    loop {
        line += buffer.iter().filter(|&&byte| byte == b'\n').count() as u64;
        buffer.clear();
        reader.get_mut().set_limit(MAX_LINE_BYTES as u64);
        let event = reader.read_event_into(&mut buffer);
        let outcome = match &event {
            _ if reader.get_ref().limit() == 0 => Err(too_long("a tag or a text", MAX_LINE_BYTES)),
            Err(Error::Io(error)) => Err(ReadError::new(error.to_string())),
            Ok(Event::Eof) | Err(_) if depth == 0 && documents > 0 => return Ok(()),
            Ok(Event::Start(tag) | Event::Empty(tag)) if depth == 0 && tag.name().0 != root => match documents {
                0 => Err(ReadError::new(format!("the XML's root element is not <{root}>"))),
                _ => Ok(()),
            },
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                Err(ReadError::new(format!("elements are nested deeper than the limit of {MAX_DEPTH}")))
            }
            Ok(Event::Start(tag)) => {
                documents += u64::from(depth == 0);
                depth += 1;
                visit(Node::Open(tag.name().0, tag))
            }
            Ok(Event::Eof) | Err(Error::Syntax(_)) => {
                Err(ReadError::new("the file is cut short in the middle of its XML"))
            }
            Err(Error::Encoding(_)) => Err(ReadError::new("the XML is not in UTF-8").remedy("Save it as UTF-8.")),
            Err(_) => Err(ReadError::new("the XML is malformed (its tags do not match)")),
            _ if depth == 0 => Ok(()),
            Ok(Event::Empty(tag)) => {
                visit(Node::Open(tag.name().0, tag)).and_then(|()| visit(Node::Close(tag.name().0)))
            }
            Ok(Event::End(tag)) => {
                depth -= 1;
                visit(Node::Close(tag.name().0))
            }
            Ok(Event::Text(piece)) => visit(Node::Text(piece)),
            Ok(Event::CData(piece)) => visit(Node::Text(piece)),
            Ok(Event::GeneralRef(entity)) => {
                text(&format!("&{};", &**entity)).and_then(|piece| visit(Node::Text(&piece)))
            }
            Ok(_) => Ok(()),
        };
        outcome.map_err(|error| error.on_line(line))?;
    }
}

/// The values of these attributes, still escaped. One that is absent is empty.
pub fn attributes<'a, const N: usize>(tag: &'a BytesStart<'_>, names: [&str; N]) -> Result<[&'a str; N], ReadError> {
    let mut values = [""; N];
    find_attributes(tag, &names, &mut values).map(|()| values)
}

fn find_attributes<'a>(tag: &'a BytesStart<'_>, names: &[&str], values: &mut [&'a str]) -> Result<(), ReadError> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|_| ReadError::new("the XML is malformed (invalid attribute)"))?;
        if let (Some(at), Cow::Borrowed(value)) =
            (names.iter().position(|&name| name == attribute.key.0), attribute.value)
        {
            values[at] = value;
        }
    }
    Ok(())
}

/// What an escaped value stands for, within the limit for names.
pub fn text(escaped: &str) -> Result<Cow<'_, str>, ReadError> {
    checked_name(escaped.as_bytes())?;
    Ok(quick_xml::escape::unescape(escaped).unwrap_or(Cow::Borrowed(escaped)))
}

/// An attribute's count; 0 if it is absent or negative.
#[inline]
pub fn count(value: &str) -> Result<u64, ReadError> {
    number::integer(value.as_bytes()).map_or_else(|| odd_count(value.trim_ascii()), Ok)
}

#[cold]
fn odd_count(value: &str) -> Result<u64, ReadError> {
    let count = if value.is_empty() { Some(0.0) } else { number::decimal(value.as_bytes()) };
    count.map(|count| count.ceil() as u64).ok_or_else(|| ReadError::new("an attribute that should be a number is not"))
}

/// Like `count`, for a line's number or a number of branches.
#[inline]
pub fn small_count(value: &str) -> Result<u32, ReadError> {
    u32::try_from(count(value)?).map_err(|_| ReadError::new("a number is too large for its attribute"))
}
