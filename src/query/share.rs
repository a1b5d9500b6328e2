//! Makes a bundle of the workspace, for the page and the command line alike.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::analysis::sharing::{self, Shared};
use crate::display::numbers::{bytes, counted};
use crate::display::{Cell, Figure};
use crate::export::bundle;
use crate::model::{Content, Coverage, Part, Presentation, View};
use crate::names::paths::normalize;
use crate::store::report;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShareOptions {
    pub title: Option<String>,
    /// Whether the text of the source files that the reports name goes in, and that of IR.
    pub sources: bool,
}

pub struct Bundle {
    pub html: String,
    pub contents: BundleContents,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BundleContents {
    /// Each part and the viewer, with its size in the file.
    pub items: Vec<Figure>,
    /// The size of the file.
    pub size: String,
    /// The folders that were taken off the front of paths.
    pub removed_prefixes: Vec<String>,
    /// How many loaded source files the reports name, and how many modules of IR have their text, whether or not
    /// they went in.
    pub sources_available: usize,
}

impl Workspace {
    /// `template` is the one-file viewer without data.
    pub fn bundle(&self, template: &str, view: &View, options: &ShareOptions) -> Result<Bundle, String> {
        // A mapping of prefixes would give them away, and would no longer fit. It is applied for good instead.
        let parts: Vec<Part> = self.mapped_parts(&view.map).into_iter().map(|(_, part)| part).collect();
        let view = View { map: Vec::new(), ..view.clone() };
        let Shared { reports: mut parts, sources, view, removed_prefixes } =
            sharing::prepare(&parts, &view.to_fragment());
        if parts.is_empty() {
            return Err("There is nothing to share yet. Load a profile or a coverage report first.".to_owned());
        }
        let modules = parts.iter().filter(|part| sharing::has_instructions(&part.content)).count();
        let sources_available = sources.files.len() + modules;
        // A short line of code can be guessed from its checksum, so checksums go only where the code goes.
        let has_source = |path: &str| options.sources && sources.files.contains_key(&*normalize(path));
        for part in &mut parts {
            if !options.sources {
                sharing::remove_instructions(&mut part.content);
            }
            if let Content::Coverage(report) = &mut part.content
                && report.files.iter().any(|file| !file.checksums.is_empty())
            {
                let Coverage { files, strings, .. } = Arc::make_mut(report);
                files
                    .iter_mut()
                    .filter(|file| !has_source(&strings[file.path]))
                    .for_each(|file| file.checksums.clear());
            }
        }
        if options.sources && !sources.files.is_empty() {
            parts.push(sources.into_part());
        }
        let title = options.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).map(str::to_owned);
        let presentation = Presentation { title, view };
        let stored = report::encode(&parts, &presentation)?;
        let html = bundle::write(template, &stored.bytes, &presentation)?;

        let sizes = stored.part_sizes.into_iter().map(bundle::encoded_size);
        let mut items: Vec<Figure> =
            parts.iter().zip(sizes).map(|(part, size)| item(&part.name, size, describe(part))).collect();
        items.push(item("The viewer", template.len(), "works offline".to_owned()));
        let contents = BundleContents { items, size: bytes(html.len() as u64), removed_prefixes, sources_available };
        Ok(Bundle { html, contents })
    }
}

fn item(label: &str, size: usize, detail: String) -> Figure {
    Figure::new(label, Cell { detail, ..Cell::text(bytes(size as u64)) })
}

fn describe(part: &Part) -> String {
    match &part.content {
        Content::Profile(profile) => counted(profile.functions.len(), "function"),
        Content::Coverage(coverage) => format!("coverage of {}", counted(coverage.files.len(), "file")),
        Content::Flow(module) => {
            let code = if sharing::has_instructions(&part.content) { "with their instructions" } else { "no code" };
            format!("the blocks of {}, {code}", counted(module.functions.len(), "function"))
        }
        Content::Patch(patch) => format!("line numbers of {}, no code", counted(patch.files.len(), "changed file")),
        Content::Sources(sources) => format!("the text of {}", counted(sources.files.len(), "file")),
    }
}
