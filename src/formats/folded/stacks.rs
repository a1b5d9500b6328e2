//! Turns the text of stacks into rows, reusing what each shares with the one before.

use super::dialect::Dialect;
use super::frames;
use crate::formats::ReadError;
use crate::formats::limits::{check_depth, checked_name};
use crate::model::{FrameId, Profile, RowId, StackBuilder, StackId, StrId, Strings, cell};

/// Where reading a stack stands after one of its frames.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The offset of the next frame's text.
    next: usize,
    stack: StackId,
    thread: StrId,
}

pub struct Stacks {
    profile: StackBuilder,
    austin: bool,
    /// The texts of frames, so that each is parsed once.
    spellings: Strings,
    /// By spelling.
    frames: Vec<Option<FrameId>>,
    previous: Vec<u8>,
    /// One for each frame of `previous`.
    steps: Vec<Step>,
}

impl Stacks {
    pub fn new(dialect: &Dialect) -> Self {
        let mut profile = StackBuilder::default();
        profile.metric(dialect.metric());
        let (spellings, frames, previous, steps) = Default::default();
        Self { profile, austin: dialect.austin, spellings, frames, previous, steps }
    }

    pub fn add(&mut self, text: &[u8], cost: f64) -> Result<(), ReadError> {
        if cost == 0.0 {
            return Ok(());
        }
        // The byte after a semicolon decides whether it ends a frame, so that byte must be shared too.
        let shared = common_prefix(&self.previous, text);
        self.steps.truncate(self.steps.partition_point(|step| step.next < shared));
        self.previous.truncate(shared);
        self.previous.extend_from_slice(&text[shared..]);

        let mut step = self.steps.last().copied().unwrap_or_default();
        while step.next < text.len() {
            let rest = &text[step.next..];
            let length = frame_length(rest);
            step.next += length + 1;
            self.enter(&mut step, rest[..length].trim_ascii())?;
            self.steps.push(step);
            check_depth(self.steps.len())?;
        }
        let sample = self.profile.sample(step.stack, step.thread);
        self.profile.add(sample, 0, cost);
        Ok(())
    }

    #[inline]
    fn enter(&mut self, step: &mut Step, text: &[u8]) -> Result<(), ReadError> {
        if checked_name(text)?.is_empty() {
            return Ok(());
        }
        if step.stack == StackId::EMPTY && frames::names_thread(text, self.austin) {
            let strings = &mut self.profile.strings;
            let label = [strings[step.thread].as_bytes(), b" ", text].concat();
            // Labels nest only as deep as processes do. Past that, the innermost stands alone.
            step.thread = strings.intern_bytes(if label.len() <= 1024 { label.trim_ascii_start() } else { text });
            return Ok(());
        }
        let spelling = self.spellings.intern_bytes(text);
        let frame = match self.frames.get(spelling.index()) {
            Some(&Some(known)) => known,
            _ => *cell(&mut self.frames, spelling).insert(frames::parse(text, self.austin, &mut self.profile)),
        };
        step.stack = self.profile.call(step.stack, frame);
        Ok(())
    }

    /// Whether `text` could be the last stack once more, cut within its first frame.
    pub fn continues(&self, text: &[u8]) -> bool {
        self.previous.starts_with(text)
    }

    pub fn finish(self) -> Profile {
        self.profile.finish()
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const CHUNK: usize = 16;
    let chunks = a.as_chunks::<CHUNK>().0.iter().zip(b.as_chunks::<CHUNK>().0);
    let whole = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

/// The length of the first frame. The semicolons in Rust's `[u8; 4]` and Go's `struct { a int; b int }` end none.
#[inline]
fn frame_length(text: &[u8]) -> usize {
    let (mut start, mut open_brackets) = (0, 0isize);
    while let Some(found) = memchr::memchr(b';', &text[start..]) {
        let end = start + found;
        if text.get(end + 1) != Some(&b' ') {
            return end;
        }
        for byte in &text[start..end] {
            open_brackets += isize::from(matches!(byte, b'[' | b'{')) - isize::from(matches!(byte, b']' | b'}'));
        }
        if open_brackets <= 0 {
            return end;
        }
        start = end + 1;
    }
    text.len()
}
