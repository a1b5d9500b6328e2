//! What of the loaded data may leave the machine, and how it meets other data again afterwards.

mod adopt;
mod counterparts;
mod instructions;
mod mentions;
mod names;
mod patches;
mod places;
mod roots;
mod sources;
mod texts;
mod trim;

pub use adopt::{adopt, adopt_all};
pub use instructions::{has_instructions, remove_instructions};
pub use sources::{is_hidden, keep_named, name_sources};
pub use trim::{Shared, prepare};

use crate::model::{Content, Part, Role};

/// Reports that are added together, so that a path means one file in all of them.
#[derive(Clone, Copy)]
struct Side {
    role: Role,
    is_coverage: bool,
}

impl Side {
    /// Coverage comes before the profiles and IR that are joined to it.
    const ALL: [Self; 4] = [
        Self { role: Role::Current, is_coverage: true },
        Self { role: Role::Current, is_coverage: false },
        Self { role: Role::Baseline, is_coverage: true },
        Self { role: Role::Baseline, is_coverage: false },
    ];

    fn holds(self, part: &Part) -> bool {
        part.role == self.role
            && match part.content {
                Content::Coverage(_) => self.is_coverage,
                Content::Profile(_) | Content::Flow(_) => !self.is_coverage,
                Content::Sources(_) | Content::Patch(_) => false,
            }
    }
}
