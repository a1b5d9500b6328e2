//! Makes parts fit to be passed on: their paths lose the front that describes a machine, and no figure changes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt::adopt_all;
use super::names::{self, Masks, Path};
use super::roots::Roots;
use super::texts::{self, PathText, Renaming, Use};
use super::{Side, instructions, keep_named, patches};
use crate::model::{Content, Notice, Order, Part, Sources};
use crate::names::paths::{Found, SuffixIndex, base_name, normalize};

pub struct Shared {
    pub reports: Vec<Part>,
    /// The source files that the reports name.
    pub sources: Sources,
    /// The view, as a link's fragment.
    pub view: String,
    pub removed_prefixes: Vec<String>,
}

/// What the reports of one side say about paths.
struct Inventory<'a> {
    parts: Vec<&'a Part>,
    texts: Vec<PathText<'a>>,
    /// Each spelling once, those of source files first.
    paths: Vec<Path<'a>>,
    /// The texts that name source files.
    files: Vec<&'a str>,
}

impl<'a> Inventory<'a> {
    fn new(parts: Vec<&'a Part>, roots: &mut Roots, side: Side) -> Self {
        let mut texts: Vec<PathText> = parts.iter().flat_map(|part| texts::path_texts(&part.content)).collect();
        texts.order_by_key(|text| !text.is_file);
        let mut seen = FxHashSet::default();
        texts.retain(|text| seen.insert(text.text));
        seen.clear();
        let mut paths_of = |is_file: bool| -> Vec<Path> {
            let spellings = texts.iter().filter(|text| text.is_file == is_file).flat_map(PathText::paths);
            spellings.filter(|path| seen.insert(path)).map(Path::new).collect()
        };
        let (mut paths, others) = (paths_of(true), paths_of(false));
        roots.add_files(&paths.iter().map(|path| &*path.normal).collect::<Vec<_>>(), side.is_coverage);
        roots.add_others(&others.iter().map(|path| &*path.normal).collect::<Vec<_>>());
        paths.extend(others);
        let files = texts.iter().filter(|text| text.is_file).map(|text| text.text).collect();
        Self { parts, texts, paths, files }
    }

    /// Paths that come from a bundle stay as they are, so that saving again changes nothing.
    fn measure(&mut self, roots: &Roots) {
        let is_stored = |path: &str| self.parts.iter().any(|part| part.trimmed && holds(part, path));
        self.paths.iter_mut().filter(|path| !is_stored(path.spelling)).for_each(|path| path.measure(roots));
    }

    /// Whole texts with the given paths in them. One that would become another's twin gets a number.
    fn rename_texts(&self, paths: &Renaming) -> Renaming<'a> {
        let mut renaming = Renaming::default();
        let mut uses: FxHashMap<String, usize> = FxHashMap::default();
        for text in &self.texts {
            let new = text.with_paths(&|path| paths.get(path).cloned());
            if new == text.text {
                continue;
            }
            let is_path = paths.contains_key(text.text);
            let is_old = !is_path && self.parts.iter().any(|part| holds(part, &new));
            let count = uses.entry(new.clone()).or_insert(usize::from(is_old));
            *count += 1;
            renaming.insert(text.text, if *count == 1 || is_path { new } else { format!("{new} ({count})") });
        }
        renaming
    }
}

fn holds(part: &Part, text: &str) -> bool {
    part.content.strings().is_some_and(|strings| strings.find(text).is_some())
}

/// For each of the profile's files, the covered files that the join takes it for.
fn join(coverage: &[&str], profile: &[&str]) -> Vec<Found> {
    if profile.is_empty() { Vec::new() } else { SuffixIndex::new(coverage.iter().copied()).find_all(profile) }
}

/// The new texts of a coverage side and of the profile side that is joined to it.
fn rename_pair<'a>(coverage: &Inventory<'a>, profile: &Inventory<'a>) -> [Renaming<'a>; 2] {
    let joined = join(&coverage.files, &profile.files);
    let covered = coverage.rename_texts(&names::without_prefixes(&coverage.paths, &FxHashMap::default()));
    let covered_files = renamed(&coverage.files, &covered);
    let given = profile.files.iter().zip(&joined).filter_map(|(&file, found)| match *found {
        Found::One(at) => Some((file, covered_files[at])),
        _ => None,
    });
    let profiled = profile.rename_texts(&names::without_prefixes(&profile.paths, &given.collect()));
    if join(&covered_files, &renamed(&profile.files, &profiled)) == joined {
        return [covered, profiled];
    }
    // The prefixes were all that kept some files apart.
    let masks = Masks::new(&coverage.paths.iter().chain(&profile.paths).collect::<Vec<_>>());
    [coverage, profile].map(|side| side.rename_texts(&masks.apply(&side.paths)))
}

fn renamed<'a>(texts: &[&'a str], renaming: &'a Renaming) -> Vec<&'a str> {
    texts.iter().map(|text| renaming.get(text).map_or(*text, String::as_str)).collect()
}

struct Trimmer<'a> {
    roots: Roots,
    /// In the order of [`Side::ALL`].
    renamings: Vec<Renaming<'a>>,
}

impl Trimmer<'_> {
    fn known(&self, text: &str) -> Option<String> {
        self.renamings.iter().find_map(|renaming| renaming.get(text)).cloned()
    }

    /// For text that is no row of a report.
    fn prose(&self, text: &str) -> String {
        PathText::new(text, Use::Name).with_paths(&|path| self.known(path).or_else(|| self.roots.trim(path)))
    }

    /// A value may be a file, a function's key, which is its symbol and perhaps `@place`, or anything that was typed.
    fn view(&self, fragment: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
        let text = |text: &str| self.known(text).or_else(|| is_kept(text).then(|| text.to_owned()));
        let value = |value: &str| {
            let key = |(at, _): (usize, &str)| Some(text(&value[..at])? + &value[at..]);
            let known = text(value).or_else(|| value.rmatch_indices('@').find_map(key));
            known.unwrap_or_else(|| self.prose(&self.roots.within_root(value).unwrap_or_else(|| value.to_owned())))
        };
        let mut pairs: Vec<(String, String)> = serde_html_form::from_str(fragment).unwrap_or_default();
        pairs.iter_mut().for_each(|pair| pair.1 = value(&pair.1));
        serde_html_form::to_string(pairs).expect("pairs of texts make a fragment")
    }

    fn part(&self, part: &Part, renaming: &Renaming) -> Part {
        let mut content = texts::rewrite(&part.content, renaming);
        if let Content::Profile(profile) = &mut content {
            let metrics = &mut std::sync::Arc::make_mut(profile).metrics;
            metrics.iter_mut().for_each(|metric| metric.name = self.prose(&metric.name));
        }
        instructions::trim_paths(&mut content, &|text| self.prose(text));
        let notice = |notice: &Notice| Notice { text: self.prose(&notice.text), ..*notice };
        // What follows the name in a URL may be a token.
        let name = part.name.split(['?', '#']).next().filter(|_| part.name.contains("://")).unwrap_or(&part.name);
        Part {
            name: base_name(name).to_owned(),
            format: part.format.clone(),
            notices: part.notices.iter().map(notice).collect(),
            trimmed: true,
            content,
            ..*part
        }
    }
}

/// The parts and the view as a bundle stores them.
pub fn prepare(parts: &[Part], view: &str) -> Shared {
    let parts = adopt_all(parts);
    let mut roots = Roots::default();
    let mut sides =
        Side::ALL.map(|side| Inventory::new(parts.iter().filter(|part| side.holds(part)).collect(), &mut roots, side));
    sides.iter_mut().for_each(|side| side.measure(&roots));
    let renamings = sides.chunks(2).flat_map(|pair| rename_pair(&pair[0], &pair[1])).collect();
    let trimmer = Trimmer { roots, renamings };

    let trim = |part: &Part| {
        let side = Side::ALL.iter().position(|side| side.holds(part))?;
        Some(trimmer.part(part, &trimmer.renamings[side]))
    };
    let mut reports: Vec<Part> = parts.iter().filter_map(trim).collect();
    let diff = patches::cut_down(&parts, &trimmer.renamings).filter(|_| !reports.is_empty());
    reports.extend(diff.map(|diff| trimmer.part(&diff, &Renaming::default())));
    let mut files = BTreeMap::new();
    for (path, text) in keep_named(&parts) {
        files.insert(normalize(&trimmer.known(path).unwrap_or_else(|| path.to_owned())).into_owned(), text);
    }
    let prefixes: BTreeSet<&str> = sides.iter().flat_map(|side| &side.paths).map(Path::prefix).collect();
    Shared {
        view: trimmer.view(view, &|text| reports.iter().any(|part| holds(part, text))),
        reports,
        sources: Sources { files, as_reported: true },
        removed_prefixes: outermost(prefixes),
    }
}

/// Without the folders that lie in others of them, and without what names no folder.
fn outermost(prefixes: BTreeSet<&str>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for prefix in prefixes.into_iter().filter(|prefix| prefix.contains(char::is_alphanumeric)) {
        if !kept.last().is_some_and(|outer| prefix.starts_with(outer)) {
            kept.push(prefix.to_owned());
        }
    }
    kept
}
