//! The words and colours of a flame graph's bars.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::Study;
use super::catalog::Entry;
use super::subject::Subject;
use crate::analysis::flame::Bar;
use crate::display::{BarLabel, Fill, Flame, FlameBar, LARGE_SHIFT};
use crate::model::{Colouring, FuncId};

impl Study {
    pub(super) fn word_bars(&self, bars: &[Bar], asked: Option<Colouring>) -> Flame {
        let is_compared = bars.first().is_some_and(|bar| bar.before.is_some());
        let possible = [
            (Colouring::Change, is_compared),
            (Colouring::Coverage, self.untested_share().is_some()),
            (Colouring::Package, true),
        ];
        let colourings: Vec<Colouring> = possible.into_iter().filter(|one| one.1).map(|one| one.0).collect();
        let colouring = asked.filter(|asked| colourings.contains(asked)).unwrap_or(colourings[0]);

        let mut numbers: FxHashMap<Option<FuncId>, u32> = FxHashMap::default();
        let mut labels: Vec<BarLabel> = Vec::new();
        let bar = |bar: &Bar| {
            let mut label = *numbers.entry(bar.function).or_insert_with(|| {
                labels.push(self.bar_label(bar.function, colouring));
                labels.len() as u32 - 1
            });
            let change = self
                .comparison
                .as_ref()
                .zip(bar.before)
                .map(|(comparison, before)| comparison.difference(before, bar.cost));
            if let Some(change) = change.filter(|change| colouring == Colouring::Change && !change.is_noise) {
                let (shift, cell, plain) =
                    (self.shift(change), self.difference_cell(change), labels[label as usize].clone());
                let (fill, mark) = if shift > 0.0 {
                    (Fill::Slower(shift >= LARGE_SHIFT), "+ ")
                } else {
                    (Fill::Faster(shift <= -LARGE_SHIFT), "\u{2212} ")
                };
                let tooltip = format!("{}\n{} since the baseline {}", plain.tooltip.trim_end(), cell.text, cell.detail);
                labels.push(BarLabel { fill, mark: mark.to_owned(), tooltip, ..plain });
                label = labels.len() as u32 - 1;
            }
            FlameBar(label, bar.depth, bar.from, bar.to, bar.cost)
        };
        let bars = bars.iter().map(bar).collect();
        let legend: &[(Fill, &str)] = match colouring {
            Colouring::Change => &[
                (Fill::Slower(true), "+ more"),
                (Fill::Faster(true), "\u{2212} less"),
                (Fill::Neutral, "within noise"),
            ],
            Colouring::Coverage => &[
                (Fill::Tested, "tested"),
                (Fill::PartlyTested, "~ partly"),
                (Fill::Untested, "! untested"),
                (Fill::Neutral, "no data"),
            ],
            Colouring::Package => &[],
        };
        let legend = legend.iter().map(|&(fill, text)| (fill, text.to_owned())).collect();
        Flame { labels, bars, scale: self.scale, colourings, colouring: Some(colouring), legend, ..Flame::default() }
    }

    fn bar_label(&self, function: Option<FuncId>, colouring: Colouring) -> BarLabel {
        let Some(entry) = function.map(Entry::from) else {
            return BarLabel {
                target: None,
                text: "all".to_owned(),
                tooltip: "All samples".to_owned(),
                fill: Fill::Neutral,
                mark: String::new(),
            };
        };
        let (name, lines) = (self.program.describe(entry), self.program.lines(entry));
        let family = Some(self.program.library(entry)).filter(|library| !library.is_empty()).unwrap_or(&name.name);
        let (fill, mark) = match (colouring, self.program.tested(entry)) {
            (Colouring::Package, _) => (Fill::Family(xxh3_64(family.as_bytes()) as u8), ""),
            (Colouring::Change, _) | (Colouring::Coverage, None) => (Fill::Neutral, ""),
            (Colouring::Coverage, Some(tested)) if tested.hits.unwrap_or(lines.hit) == 0 => (Fill::Untested, "! "),
            (Colouring::Coverage, Some(_)) if lines.missed() > 0 => (Fill::PartlyTested, "~ "),
            (Colouring::Coverage, Some(_)) => (Fill::Tested, ""),
        };
        BarLabel {
            target: self.target(Subject::Function(entry)),
            tooltip: self.tooltip(entry, &name),
            fill,
            mark: mark.to_owned(),
            text: name.short,
        }
    }
}
