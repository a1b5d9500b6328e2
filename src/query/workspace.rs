//! Holds the parts, and keeps what was derived from them for as long as it is valid.

use std::rc::Rc;

use super::merging::PartId;
use super::program::Program;
use super::study::Study;
use crate::analysis::selection::Selection;
use crate::model::{Part, Role, Scope};
use crate::names::rules::Substitution;

/// Up to this many names are indexed before the first answer. More are left to [`Workspace::advance`].
const EAGER_NAMES: usize = 10_000;
/// About ten milliseconds of demangling.
const NAMES_PER_SLICE: usize = 3_000;

#[derive(Default)]
pub struct Workspace {
    parts: Vec<(PartId, Part)>,
    next_id: PartId,
    /// The last study, and whether the parts have changed since.
    latest: Option<(Study, bool)>,
}

impl Workspace {
    pub fn parts(&self) -> &[(PartId, Part)] {
        &self.parts
    }

    /// Adds what one file holds. Returns false if all of it was loaded already.
    pub fn add(&mut self, mut parts: Vec<Part>) -> bool {
        // A bundle may hold equal shards under one name, so a loaded part stands for one of them only.
        let mut loaded: Vec<&Part> = self.parts.iter().map(|(_, part)| part).collect();
        parts.retain(|part| {
            let twin = loaded.iter().position(|loaded| is_same_file(loaded, part));
            twin.map(|at| loaded.swap_remove(at)).is_none()
        });
        let added = !parts.is_empty();
        parts.into_iter().for_each(|part| self.restore(self.next_id, part));
        added
    }

    /// Like [`Self::add`], for a file that was read anew as another format. It takes the place of its earlier parts.
    pub fn replace(&mut self, mut parts: Vec<Part>) -> bool {
        /// The parts of one file have consecutive fingerprints, and few files have more than two.
        const SIBLINGS: u64 = 1 << 16;
        let Some(first) = parts.first_mut() else { return false };
        let is_earlier = |(_, part): &mut (PartId, Part)| {
            part.name == first.name && part.fingerprint.wrapping_sub(first.fingerprint) < SIBLINGS
        };
        if let [(_, only)] = &self.parts.extract_if(.., is_earlier).collect::<Vec<_>>()[..] {
            first.role = only.role;
        }
        self.add(parts)
    }

    /// Puts back a part under the id that an earlier workspace gave it.
    pub fn restore(&mut self, id: PartId, part: Part) {
        self.parts.push((id, part));
        self.next_id = self.next_id.max(id + 1);
        self.invalidate();
    }

    pub fn remove(&mut self, id: PartId) {
        self.parts.retain(|part| part.0 != id);
        // Unlike a stale study, none at all frees the part's memory at once.
        self.latest = None;
    }

    pub fn set_role(&mut self, id: PartId, role: Role) {
        self.parts.iter_mut().filter(|part| part.0 == id).for_each(|part| part.1.role = role);
        self.invalidate();
    }

    /// The parts, with the prefixes of the profiles' paths replaced by rules of the form `from=to`.
    pub(super) fn mapped_parts(&self, rules: &[String]) -> Vec<(PartId, Part)> {
        let rules: Vec<Substitution> = rules.iter().filter_map(|rule| Substitution::of_prefix(rule)).collect();
        let (mut selection, mut parts) = (Selection::new(&rules, &[], &[]), self.parts.clone());
        parts
            .iter_mut()
            .filter(|(_, part)| part.content.as_profile().is_some())
            .for_each(|(_, part)| selection.apply(part));
        parts
    }

    fn invalidate(&mut self) {
        if let Some((_, stale)) = &mut self.latest {
            *stale = true;
        }
    }

    /// The figures under `scope`. For large inputs they lack the join until [`Self::advance`] has finished.
    pub fn study(&mut self, scope: &Scope) -> &Study {
        let study = match self.latest.take() {
            Some((study, false)) if study.scope == *scope => study,
            Some((study, false)) if study.program.suits(scope) => Study::new(study.program, scope),
            earlier => {
                let program = Program::new(
                    &self.mapped_parts(&scope.map),
                    scope,
                    earlier.as_ref().map(|(study, _)| &*study.program),
                );
                if program.name_count() <= EAGER_NAMES {
                    program.complete();
                }
                Study::new(Rc::new(program), scope)
            }
        };
        &self.latest.insert((study, false)).0
    }

    /// The figures under `scope`, however long the join takes.
    pub fn complete_study(&mut self, scope: &Scope) -> &Study {
        let study = self.study(scope);
        if study.program.complete() {
            study.forget_tables();
        }
        study
    }

    /// Does a short slice of the indexing that the first answers went without.
    pub fn advance(&mut self) -> Advance {
        let Some((study, false)) = &self.latest else { return Advance::Done };
        if study.program.index_names(NAMES_PER_SLICE) {
            Advance::More
        } else if study.program.complete() {
            study.forget_tables();
            Advance::AnswersChanged
        } else {
            study.program.sources();
            Advance::Done
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Advance {
    More,
    /// The join is now known, and nothing is left to do.
    AnswersChanged,
    Done,
}

/// Two shards may have equal bytes and must both count, so the names have to agree as well, as far as both go.
fn is_same_file(loaded: &Part, new: &Part) -> bool {
    let mut segments = loaded.name.rsplit(['/', '\\']).zip(new.name.rsplit(['/', '\\']));
    (loaded.fingerprint, loaded.role) == (new.fingerprint, new.role)
        && segments.all(|(a, b)| a == b || a == "." || b == ".")
}
