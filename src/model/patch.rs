//! What a unified diff does to line numbers. It holds no text of any line.

/// Consecutive lines that a change leaves alone. Lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept {
    pub old: u32,
    pub new: u32,
    pub length: u32,
}

impl Kept {
    /// All the lines from these on.
    pub const fn rest(old: u32, new: u32) -> Self {
        Self { old, new, length: u32::MAX - if old > new { old } else { new } }
    }
}

/// Stretches that rise on both sides, and end within `u32`. The lines between them were removed or added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineMap(pub Vec<Kept>);

impl LineMap {
    pub fn unchanged() -> Self {
        Self(vec![Kept::rest(0, 0)])
    }

    /// The stretches that end after a line of the new version.
    fn after(&self, line: u32) -> &[Kept] {
        &self.0[self.0.partition_point(|kept| kept.new + kept.length <= line)..]
    }

    /// Where a line was before the change; `None` if it was added.
    pub fn old_line(&self, line: u32) -> Option<u32> {
        let kept = self.after(line).first()?;
        Some(kept.old + line.checked_sub(kept.new)?)
    }

    /// How many of the new version's lines `first..=last` were there before.
    pub fn kept_among(&self, first: u32, last: u32) -> u32 {
        let within = self.after(first).iter().take_while(|kept| kept.new <= last);
        within.map(|kept| (kept.new + kept.length).min(last.saturating_add(1)) - kept.new.max(first)).sum()
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().map(|kept| Kept { old: kept.new, new: kept.old, ..*kept }).collect())
    }

    /// This change and then another, as one.
    pub fn then(&self, later: &Self) -> Self {
        let mut both = Vec::new();
        for second in &later.0 {
            let end = second.old + second.length;
            for first in self.after(second.old).iter().take_while(|first| first.new < end) {
                let from = first.new.max(second.old);
                let length = (first.new + first.length).min(end) - from;
                both.push(Kept { old: first.old + (from - first.new), new: second.new + (from - second.old), length });
            }
        }
        Self(both)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FilePatch {
    /// Empty for a file that the change creates.
    pub old: String,
    /// Empty for a file that the change deletes.
    pub new: String,
    pub lines: LineMap,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// In the order in which they apply. A series of commits may have a file several times.
    pub files: Vec<FilePatch>,
}
