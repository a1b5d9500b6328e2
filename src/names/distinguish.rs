//! Makes short names that collide differ, by restoring as little as it takes.

use rustc_hash::FxHashMap;

use super::dotted::Dotted;
use super::scoped::Scoped;
use super::signature::{self, is_hash};
use super::tokens::is_word_byte;
use super::{Name, last_segment};

/// Arguments or parameters of up to this many bytes are restored whole.
const MAX_WHOLE: usize = 24;

/// The short names, except that different signatures get different labels.
pub fn distinguish(names: &[&Name]) -> Vec<String> {
    let signatures: Vec<&str> = names.iter().map(|name| name.signature.as_str()).collect();
    let mut labels: Vec<String> = names.iter().map(|name| name.short.clone()).collect();
    let collisions = |labels: &[String]| {
        let mut groups = partition(0..labels.len(), |index| &labels[index]);
        groups.retain(|group| group.iter().any(|&index| signatures[index] != signatures[group[0]]));
        groups
    };
    for group in collisions(&labels) {
        let mut drafts: Vec<Draft> = group.iter().map(|&index| Draft::new(names[index])).collect();
        refine(&mut drafts);
        for (index, draft) in group.into_iter().zip(drafts) {
            labels[index] = draft.label();
        }
    }
    // What is left differs in punctuation alone. Each round settles a label for good, as a signature.
    while let Some(group) = collisions(&labels).pop() {
        for index in group {
            signatures[index].clone_into(&mut labels[index]);
        }
    }
    labels
}

/// Groups indices by their keys, in order of first appearance.
fn partition<'a>(indices: impl IntoIterator<Item = usize>, key: impl Fn(usize) -> &'a str) -> Vec<Vec<usize>> {
    let mut positions = FxHashMap::default();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in indices {
        let position = *positions.entry(key(index)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(index);
    }
    groups
}

/// Something in which two signatures may differ. Segments are counted from the last.
#[derive(Clone, Copy)]
enum Aspect {
    Segment(usize),
    Trait,
    Arguments(usize),
    Parameters,
    Rest,
}

struct Part<'a> {
    stem: String,
    arguments: Option<&'a str>,
    restored: Option<String>,
    is_shown: bool,
}

/// A label in the making.
struct Draft<'a> {
    name: &'a Name,
    scoped: Option<Scoped<'a>>,
    /// Last segment first. A name without `::` has one part: its long form.
    parts: Vec<Part<'a>>,
    shown_trait: Option<String>,
    suffix: String,
}

impl<'a> Draft<'a> {
    fn new(name: &'a Name) -> Self {
        let dotted = Dotted::parse(&name.name);
        let scoped = Scoped::parse(&name.name).filter(|_| dotted.is_none());
        let part = |stem, arguments, is_shown| Part { stem, arguments, restored: None, is_shown };
        let parts = match &scoped {
            Some(scoped) => (scoped.segments.iter().enumerate().rev())
                .filter(|&(index, _)| !scoped.is_lambda_call(index) || scoped.segments[index].arguments.is_some())
                .map(|(index, segment)| part(segment.label(), segment.arguments, scoped.shown().contains(&index)))
                .collect(),
            None => vec![part(dotted.map_or_else(|| name.name.clone(), |dotted| dotted.long()), None, false)],
        };
        Self { name, scoped, parts, shown_trait: None, suffix: String::new() }
    }

    fn text(&self, aspect: Aspect) -> &str {
        let text = match aspect {
            Aspect::Segment(index) => self.parts.get(index).map(|part| part.stem.as_str()),
            Aspect::Trait => self.scoped.as_ref().and_then(|scoped| Some(scoped.implements?.0)),
            Aspect::Arguments(index) => self.parts.get(index).and_then(|part| part.arguments),
            Aspect::Parameters => signature::split(&self.name.signature).map(|(_, list)| &list[1..list.len() - 1]),
            Aspect::Rest => Some(self.name.signature.as_str()),
        };
        text.unwrap_or_default()
    }

    fn restore(&mut self, aspect: Aspect, excerpt: String) {
        match aspect {
            Aspect::Segment(index) | Aspect::Arguments(index) => {
                if let Some(part) = self.parts.get_mut(index) {
                    part.is_shown = true;
                    part.restored = matches!(aspect, Aspect::Arguments(_)).then_some(excerpt);
                }
            }
            Aspect::Trait => self.shown_trait = Some(excerpt).filter(|excerpt| !excerpt.is_empty()),
            Aspect::Parameters => self.suffix = format!("({excerpt})"),
            Aspect::Rest if excerpt.is_empty() => {}
            Aspect::Rest => self.suffix += &format!(" [{excerpt}]"),
        }
    }

    fn label(&self) -> String {
        let Some(scoped) = &self.scoped else {
            let long = self.parts.first().filter(|part| part.is_shown);
            return long.map_or(&self.name.short, |part| &part.stem).clone() + &self.suffix;
        };
        let mut pieces: Vec<String> = Vec::new();
        for part in self.parts.iter().rev().skip_while(|part| !part.is_shown) {
            match (part.is_shown, part.arguments) {
                (true, Some(_)) => pieces.push(format!("{}<{}>", part.stem, part.restored.as_deref().unwrap_or("…"))),
                (true, None) => pieces.push(part.stem.clone()),
                (false, _) if pieces.last().is_some_and(|last| last == "…") => {}
                (false, _) => pieces.push("…".to_owned()),
            }
        }
        if let (Some(name), Some((_, own))) = (&self.shown_trait, scoped.implements) {
            let members = pieces.split_off(pieces.len().saturating_sub(scoped.segments.len() - own));
            pieces = [vec![format!("<{} as {name}>", pieces.join("::"))], members].concat();
        }
        [scoped.role, &pieces.join("::"), scoped.stub, &self.suffix].concat()
    }
}

/// Goes through the aspects, most telling first, and restores each among the drafts that were alike so far.
fn refine(drafts: &mut [Draft]) {
    let depth = drafts.iter().map(|draft| draft.parts.len()).max().unwrap_or(0);
    let aspects = ((0..depth).map(Aspect::Segment).chain([Aspect::Trait]))
        .chain((0..depth).map(Aspect::Arguments))
        .chain([Aspect::Parameters, Aspect::Rest]);
    let mut alike: Vec<Vec<usize>> = vec![(0..drafts.len()).collect()];
    for aspect in aspects {
        for group in std::mem::take(&mut alike) {
            let classes = partition(group, |index| drafts[index].text(aspect));
            if classes.len() > 1 {
                let texts: Vec<&str> = classes.iter().map(|class| drafts[class[0]].text(aspect)).collect();
                for (class, excerpt) in classes.iter().zip(excerpts(&texts, aspect)) {
                    class.iter().for_each(|&index| drafts[index].restore(aspect, excerpt.clone()));
                }
            }
            alike.extend(classes.into_iter().filter(|class| class.len() > 1));
        }
    }
}

/// For each of several different texts, the words at which it parts from the others.
fn excerpts(texts: &[&str], aspect: Aspect) -> Vec<String> {
    let words: Vec<Vec<&str>> = texts.iter().map(|text| words(text)).collect();
    let mut kept: Vec<Vec<(usize, &str)>> = vec![Vec::new(); texts.len()];
    let mut pending = vec![((0..texts.len()).collect::<Vec<_>>(), 0)];
    while let Some((group, start)) = pending.pop() {
        let word = |index: usize, at: usize| words[index].get(at).copied().unwrap_or_default();
        let longest = group.iter().map(|&index| words[index].len()).max().unwrap_or(0);
        let differs = |&at: &usize| group.iter().any(|&index| word(index, at) != word(group[0], at));
        let Some(at) = (start..longest).find(differs) else { continue };
        let classes = partition(group, |index| word(index, at));
        let can_abridge =
            partition(0..classes.len(), |class| abridge(word(classes[class][0], at))).len() == classes.len();
        // Where a few part from many, the many need no word for it; otherwise their labels would grow with each.
        let crowd = classes.iter().position(|class| class.len() > 2 && class.len() == largest(&classes));
        for (position, class) in classes.into_iter().enumerate() {
            let text = word(class[0], at);
            if !text.is_empty() && crowd != Some(position) {
                class.iter().for_each(|&index| kept[index].push((at, if can_abridge { abridge(text) } else { text })));
            }
            pending.push((class, at + 1));
        }
    }
    let is_list = matches!(aspect, Aspect::Arguments(_) | Aspect::Parameters);
    let excerpt = |(index, text): (usize, &&str)| match &kept[index][..] {
        _ if is_list && text.len() <= MAX_WHOLE => (*text).to_owned(),
        [] if is_list => "…".to_owned(),
        kept => join(kept, is_list.then_some(words[index].len())),
    };
    texts.iter().enumerate().map(excerpt).collect()
}

fn largest(classes: &[Vec<usize>]) -> usize {
    classes.iter().map(Vec::len).max().unwrap_or(0)
}

/// Joins numbered words, marking the gaps between them, and those at either end if their `total` is given.
fn join(words: &[(usize, &str)], total: Option<usize>) -> String {
    let mut text = String::new();
    let mut next = total.map(|_| 0);
    for &(at, word) in words {
        if next.is_some_and(|next| next < at) {
            text.push('…');
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
        next = Some(at + 1);
    }
    text + if next < total { "…" } else { "" }
}

/// Qualified identifiers, numbers, and each `*` and `&`.
fn words(text: &str) -> Vec<&str> {
    let is_in_word = |c: char| !c.is_ascii() || is_word_byte(c as u8) || ":.#-".contains(c);
    let pieces = text.split_inclusive(|c| !is_in_word(c)).flat_map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        [word.trim_matches(':'), if matches!(mark, "*" | "&") { mark } else { "" }]
    });
    pieces.filter(|word| !word.is_empty()).collect()
}

/// A word's last segment, or the start of a Rust hash.
fn abridge(word: &str) -> &str {
    let last = if word.contains("::") { last_segment(word) } else { word };
    if is_hash(last.as_bytes()) { &last[..5] } else { last }
}
