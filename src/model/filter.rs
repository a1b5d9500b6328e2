//! A step that changes which samples count or how their stacks look.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterKind {
    /// Keeps only the samples that pass through a match.
    Focus,
    /// Drops the samples that pass through a match.
    Ignore,
    /// Merges matches into their callers.
    Hide,
    /// Leaves one frame of a match that is on the stack several times.
    Recursion,
    /// Leaves the outermost of consecutive frames in a matching module, file or package.
    Library,
    /// Merges all but project code into its callers. The pattern names further project code.
    MyCode,
}

impl FilterKind {
    pub const ALL: [Self; 6] = [Self::Focus, Self::Ignore, Self::Hide, Self::Recursion, Self::Library, Self::MyCode];

    /// The name in links.
    pub fn id(self) -> &'static str {
        match self {
            Self::Focus => "focus",
            Self::Ignore => "ignore",
            Self::Hide => "hide",
            Self::Recursion => "collapse-recursion",
            Self::Library => "collapse-library",
            Self::MyCode => "my-code",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Focus => "Focus",
            Self::Ignore => "Ignore",
            Self::Hide => "Hide",
            Self::Recursion => "Collapse recursion",
            Self::Library => "Collapse library",
            Self::MyCode => "My code",
        }
    }
}

/// Written `kind:pattern`. The pattern is text, a `/regular expression/`, or `=` and a function's name in links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter<'a> {
    pub kind: FilterKind,
    pub pattern: &'a str,
}

impl<'a> Filter<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (id, pattern) = text.split_once(':').unwrap_or((text, ""));
        Some(Self { kind: FilterKind::ALL.into_iter().find(|kind| kind.id() == id)?, pattern })
    }
}

impl fmt::Display for Filter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.kind.id(), self.pattern)
    }
}
