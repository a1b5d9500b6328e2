//! The one-file viewer with a stored report inside it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::markup::escape;
use crate::model::Presentation;
use crate::store::report::VERSION;

/// What lets the hosted page make requests.
const HOSTED_POLICY: &str = "; connect-src *";

/// `template` is a viewer without data, hosted or not. The data follows its policy, where a sniffer sees it.
pub fn write(template: &str, report: &[u8], presentation: &Presentation) -> Result<String, String> {
    let lacks = |what: &str| format!("The viewer has no {what}, so it cannot be made into a bundle. Build it again.");
    let (head, rest) = split_after(template, "<meta http-equiv=\"Content-Security-Policy\"", ">")
        .ok_or_else(|| lacks("content security policy"))?;
    let (before_title, rest) = rest.split_once("<title>").ok_or_else(|| lacks("title"))?;
    let (_, after_title) = rest.split_once("</title>").ok_or_else(|| lacks("title"))?;
    let title = escape(presentation.title.as_deref().unwrap_or_default());
    let view = escape(&presentation.view);

    let mut html = head.replace(HOSTED_POLICY, "");
    html += &format!(
        "\n<script id=\"hotcov-data\" type=\"application/octet-stream\" data-version=\"{VERSION}\" \
         data-view=\"{view}\" data-title=\"{title}\">"
    );
    html.reserve(encoded_size(report.len()) + template.len() + title.len());
    BASE64_STANDARD.encode_string(report, &mut html);
    let title = if title.is_empty() { "hotcov" } else { &title };
    html.extend(["</script>", before_title, "<title>", title, "</title>", after_title]);
    Ok(html)
}

/// The room that so many bytes of a report take in the file.
pub fn encoded_size(bytes: usize) -> usize {
    base64::encoded_len(bytes, true).unwrap_or(usize::MAX)
}

/// Splits behind the first `end` that follows `start`.
fn split_after<'a>(text: &'a str, start: &str, end: &str) -> Option<(&'a str, &'a str)> {
    let from = text.find(start)?;
    Some(text.split_at(from + text[from..].find(end)? + end.len()))
}
