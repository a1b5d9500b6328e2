//! What one input file becomes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Coverage, FlowModule, Patch, Profile, Sources, Strings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Current,
    /// What the current data is compared with.
    Baseline,
}

/// Something that the user should know about a file that did load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    /// Records were skipped or the file was cut short, so the figures may be too low.
    pub partial: bool,
}

#[derive(Clone, Debug)]
pub enum Content {
    Profile(Arc<Profile>),
    Coverage(Arc<Coverage>),
    Sources(Arc<Sources>),
    Patch(Arc<Patch>),
    Flow(Arc<FlowModule>),
}

impl Content {
    pub fn as_profile(&self) -> Option<&Arc<Profile>> {
        if let Self::Profile(profile) = self { Some(profile) } else { None }
    }

    pub fn as_coverage(&self) -> Option<&Arc<Coverage>> {
        if let Self::Coverage(coverage) = self { Some(coverage) } else { None }
    }

    pub fn as_patch(&self) -> Option<&Arc<Patch>> {
        if let Self::Patch(patch) = self { Some(patch) } else { None }
    }

    pub fn as_flow(&self) -> Option<&Arc<FlowModule>> {
        if let Self::Flow(module) = self { Some(module) } else { None }
    }

    /// The names and paths of a profile, of coverage or of IR.
    pub fn strings(&self) -> Option<&Strings> {
        match self {
            Self::Profile(profile) => Some(&profile.strings),
            Self::Coverage(coverage) => Some(&coverage.strings),
            Self::Flow(module) => Some(&module.strings),
            Self::Patch(_) | Self::Sources(_) => None,
        }
    }

    /// Whether it is a profile, coverage or IR.
    pub fn is_report(&self) -> bool {
        matches!(self, Self::Profile(_) | Self::Coverage(_) | Self::Flow(_))
    }

    pub fn as_sources(&self) -> Option<&Arc<Sources>> {
        if let Self::Sources(sources) = self { Some(sources) } else { None }
    }
}

impl From<Profile> for Content {
    fn from(profile: Profile) -> Self {
        Self::Profile(Arc::new(profile))
    }
}

impl From<Coverage> for Content {
    fn from(coverage: Coverage) -> Self {
        Self::Coverage(Arc::new(coverage))
    }
}

impl From<Patch> for Content {
    fn from(patch: Patch) -> Self {
        Self::Patch(Arc::new(patch))
    }
}

impl From<FlowModule> for Content {
    fn from(module: FlowModule) -> Self {
        Self::Flow(Arc::new(module))
    }
}

/// An immutable result of reading. It joins a workspace whole or not at all.
#[derive(Clone, Debug)]
pub struct Part {
    /// The file's name or path, as the user gave it.
    pub name: String,
    /// The format's name for people, such as "LCOV".
    pub format: String,
    pub role: Role,
    /// A hash of the file's bytes, by which a second drop of the same file is known.
    pub fingerprint: u64,
    pub notices: Vec<Notice>,
    /// The part comes from a bundle, so its paths have lost their front, and stand for any that end in them.
    pub trimmed: bool,
    pub content: Content,
}

/// How a bundle opens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presentation {
    pub title: Option<String>,
    /// A link's fragment, without the `#`.
    pub view: String,
}
