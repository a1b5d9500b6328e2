//! Flame graphs: merged, inverted, in time order, and around one function.

use serde::{Deserialize, Serialize};

use super::scoping::selection;
use super::{Question, Study};
use crate::analysis::boughs::{Bough, Direction};
use crate::analysis::call_tree::CallTree;
use crate::analysis::flame;
use crate::analysis::timeline::{self, Selection, Slice};
use crate::display::numbers::{Scale, amount};
use crate::display::{Flame, Timeline};
use crate::model::{Colouring, NANOSECONDS_PER_MS, PictureKind, RowId, Unit, View, parse_interval};

/// Narrower bars are left out.
const FINEST_PIXELS: f64 = 1.5;
const MINIATURE_STEPS: usize = 300;
const PIXELS_PER_MARK: f64 = 110.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FlameKind {
    Merged,
    Inverted,
    TimeOrder,
    /// Each with a function's name in links.
    CallersOf(String),
    CalleesOf(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlameSpec {
    pub kind: FlameKind,
    /// The part in sight, as shares of the full width. In time order, the scope's range takes its place.
    pub zoom: (f64, f64),
    pub pixels: f64,
    pub colouring: Option<Colouring>,
}

impl FlameSpec {
    pub fn new(view: &View, pixels: f64) -> Self {
        let kind = match view.picture {
            Some(PictureKind::Inverted) => FlameKind::Inverted,
            Some(PictureKind::TimeOrder) => FlameKind::TimeOrder,
            _ => FlameKind::Merged,
        };
        Self {
            kind,
            zoom: view.zoom.as_deref().and_then(parse_interval).unwrap_or((0.0, 1.0)),
            pixels,
            colouring: view.colour,
        }
    }
}

impl Question for FlameSpec {
    type Answer = Flame;
    const KIND: &'static str = "flame";

    fn answer(&self, study: &Study) -> Flame {
        let empty = |caption: &str| Flame { caption: caption.to_owned(), ..Flame::default() };
        let Some(tree) = study.tree() else { return empty(study.why_no_cost()) };
        let (subject, direction, caption) = match &self.kind {
            FlameKind::TimeOrder => {
                return study.time_order(tree, self).unwrap_or_else(|| empty("The profile has no times."));
            }
            FlameKind::Merged => (None, Direction::Callees, "Callees lie below their callers, heaviest first."),
            FlameKind::Inverted => (None, Direction::Callers, "Self cost on top, with its callers below."),
            FlameKind::CallersOf(key) => (Some(key), Direction::Callers, "Callers."),
            FlameKind::CalleesOf(key) => (Some(key), Direction::Callees, "Callees."),
        };
        let root_in = |tree: &CallTree| match subject {
            Some(key) => Some(Bough::of(tree, study.program.profiled(study.program.resolve(key)?)?)),
            None => Some(Bough::whole(tree)),
        };
        let root = root_in(tree);
        let Some(root) = root.filter(|root| !root.members.is_empty() && !tree.nodes().is_empty()) else {
            return empty(if tree.nodes().is_empty() { study.why_no_cost() } else { "The function is on no stack." });
        };
        let finest = (self.zoom.1 - self.zoom.0) * FINEST_PIXELS / self.pixels.max(1.0);
        let baseline = study.baseline_tree().and_then(|tree| Some((tree, root_in(tree)?)));
        let bars = flame::merged(tree, root, baseline, direction, self.zoom, finest);
        Flame { caption: format!("{caption}{}", study.estimate_note()), ..study.word_bars(&bars, self.colouring) }
    }
}

impl Study {
    /// Threads overlap in time, so unless the scope names one, the heaviest is shown.
    fn time_order(&self, tree: &CallTree, &FlameSpec { pixels, colouring, .. }: &FlameSpec) -> Option<Flame> {
        let profile = self.program.profile()?;
        let stacks = profile.recorded_stacks()?;
        let selection = selection(profile, &self.scope);
        let (thread, slices) = self.slices.get_or_init(|| {
            let thread =
                selection.thread.or_else(|| timeline::threads(stacks, profile.metric).first().map(|thread| thread.0));
            (thread, Selection { thread, ..selection }.slices(stacks))
        });
        let length = slices.last()?.end.max(1.0);
        let (from, to) = selection.interval.unwrap_or((0.0, length));
        let with_node = |slice: Slice| (slice, tree.node_of[slice.stack.index()] as usize);
        let shown: Vec<_> = timeline::thinned(slices, (from, to), (pixels / FINEST_PIXELS) as usize + 1)
            .into_iter()
            .map(with_node)
            .collect();

        let mut depths = vec![0.0_f32; MINIATURE_STEPS];
        for slice in timeline::thinned(slices, (0.0, length), MINIATURE_STEPS) {
            let depth = std::iter::successors(Some(slice.stack), |&stack| Some(stacks.stacks[stack].caller))
                .take_while(|stack| stack.0 != 0)
                .count();
            let step = |time: f64| ((time / length * MINIATURE_STEPS as f64).round() as usize).min(MINIATURE_STEPS);
            depths[step(slice.start)..step(slice.end).max(step(slice.start))].fill(depth as f32);
        }
        let deepest = depths.iter().copied().fold(1.0, f32::max);
        depths.iter_mut().for_each(|depth| *depth /= deepest);
        let on_thread = thread.map(|thread| format!(" on {}", &profile.profile.strings[thread])).unwrap_or_default();
        Some(Flame {
            scale: Scale { unit: Unit::Nanoseconds, whole: to - from },
            caption: format!("What ran{on_thread}, from left to right. Drag on the strip to select a range of time."),
            timeline: Some(Timeline {
                length: length / NANOSECONDS_PER_MS,
                shown: (from / length, to / length),
                depths,
                marks: marks(from, to, pixels),
            }),
            ..self.word_bars(&flame::in_time_order(tree, &shown, (from, to)), colouring)
        })
    }
}

/// Round times between `from` and `to`, which are in nanoseconds.
fn marks(from: f64, to: f64, pixels: f64) -> Vec<(f32, String)> {
    let least = (to - from) * PIXELS_PER_MARK / pixels.max(PIXELS_PER_MARK);
    let power = 10_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let (unit, suffix) = if step >= NANOSECONDS_PER_MS { (NANOSECONDS_PER_MS, "ms") } else { (1e3, "\u{b5}s") };
    let times = (0..=(pixels / PIXELS_PER_MARK) as u32)
        .map(|at| ((from / step).ceil() + f64::from(at)) * step)
        .filter(|&time| time < to);
    times.map(|time| (((time - from) / (to - from)) as f32, format!("{} {suffix}", amount(time / unit)))).collect()
}
