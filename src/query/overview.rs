//! What is loaded, and its totals.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::change_table::CHANGED;
use super::merging::PartId;
use super::program::metric_label;
use super::scoping::{describe_filter, unscoped_whole};
use super::{ExportFormat, Question, Study, groups_table};
use crate::analysis::timeline;
use crate::display::numbers::{counted, grouped, percent};
use crate::display::{Cell, Figure};
use crate::model::{Notice, Part, PictureKind, Role, StrId, TableKind, Unit};

/// The picker offers the heaviest threads. A link or a flag can name any.
const MAX_THREADS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartInfo {
    pub id: PartId,
    pub name: String,
    pub format: String,
    pub role: Role,
    /// It is the baseline, or there is another report of its kind to compare with it.
    pub can_be_baseline: bool,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub parts: Vec<PartInfo>,
    /// The main finding: a figure, and the words after it.
    pub headline: Option<(String, String)>,
    pub figures: Vec<Figure>,
    pub has_baseline_profile: bool,
    pub metrics: Vec<String>,
    /// `None` without a profile.
    pub metric: Option<String>,
    /// Labels with their shares of the cost, heaviest first; empty unless there is a choice.
    pub threads: Vec<(String, String)>,
    /// The pictures that the data can fill, the most telling first.
    pub pictures: Vec<PictureKind>,
    /// Each filter of the scope: what it does, and to what.
    pub filters: Vec<(String, String)>,
    /// What the scope asks for and cannot have.
    pub problems: Vec<String>,
    pub exports: Vec<ExportFormat>,
    pub has_coverage: bool,
    /// The tables that the data can fill, the most telling first.
    pub tables: Vec<TableKind>,
    /// Profile and coverage are still being matched.
    pub joining: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GetOverview;

impl Question for GetOverview {
    type Answer = Overview;
    const KIND: &'static str = "overview";

    fn answer(&self, study: &Study) -> Overview {
        let program = &study.program;
        let mut tables = vec![TableKind::Functions];
        let mut pictures = Vec::new();
        if let Some(profile) = program.profile() {
            pictures.extend([PictureKind::Graph, PictureKind::Flame, PictureKind::Inverted]);
            pictures.extend(
                profile.recorded_stacks().filter(|stacks| stacks.timeline.len() > 1).map(|_| PictureKind::TimeOrder),
            );
            tables.extend([TableKind::TopDown, TableKind::BottomUp]);
            tables.extend(groups_table::available(program));
        }
        if let Some(coverage) = program.coverage() {
            let leads = program.profile().is_none() && (coverage.files().len() > 1 || coverage.functions().len() == 0);
            let at = if leads { 0 } else { tables.len() };
            tables.splice(at..at, [TableKind::Files, TableKind::FlatFiles, TableKind::Treemap]);
            tables.extend((coverage.report.test_names.len() > 1).then_some(TableKind::Tests));
        }
        if study.comparison.is_some() {
            tables.insert(0, TableKind::CostChange);
        }
        if program.change().is_some() {
            let at = match program.profile() {
                Some(_) => 1,
                None if study.has_lines_in(CHANGED) => 0,
                None => tables.len(),
            };
            tables.insert(at, TableKind::CoverageChange);
        }
        if program.flows().is_some() {
            pictures.push(PictureKind::Blocks);
            tables.extend([TableKind::Blocks, TableKind::Loops, TableKind::AllLoops]);
        }
        if program.profile().is_some() && program.coverage().is_some() && !program.is_profile_from_ir() {
            // While the two are being matched, the first table is one that can be shown.
            let at = if program.awaits_join() { tables.len() } else { 0 };
            tables.splice(at..at, [TableKind::Untested, TableKind::Unmatched]);
        }
        Overview {
            parts: study.parts(),
            headline: study.headline(),
            has_baseline_profile: study.comparison.is_some(),
            figures: [profile_figures(study), study.change_figures(), coverage_figures(study)].concat(),
            metrics: program.metrics.iter().map(|metric| metric_label(metric, &program.metrics)).collect(),
            metric: program.profile().map(|profile| metric_label(profile.metric(), &program.metrics)),
            threads: study.threads(),
            pictures,
            filters: study.scope.filters.iter().map(|filter| describe_filter(program, filter)).collect(),
            problems: study.problems.clone(),
            exports: study.exports(),
            has_coverage: program.coverage().is_some(),
            tables,
            joining: program.awaits_join(),
        }
    }
}

impl Study {
    fn threads(&self) -> Vec<(String, String)> {
        let Some((profile, stacks)) =
            self.program.profile().and_then(|profile| Some((profile, profile.recorded_stacks()?)))
        else {
            return Vec::new();
        };
        let threads = timeline::threads(stacks, profile.metric);
        let whole = self.costs.as_ref().map_or(0.0, |costs| unscoped_whole(profile, costs));
        let describe =
            |&(thread, cost): &(StrId, f64)| (profile.profile.strings[thread].to_owned(), percent(cost / whole));
        threads.iter().take(if threads.len() > 1 { MAX_THREADS } else { 0 }).map(describe).collect()
    }

    pub(super) fn parts(&self) -> Vec<PartInfo> {
        let metric = self.program.profile().map_or("", |profile| &profile.metric().name);
        let info = self.program.parts.iter().map(|(id, part)| {
            let mut notices = part.notices.clone();
            if self.program.leaves_out(*id, part) {
                let text = match part.role {
                    Role::Baseline if metric.is_empty() => {
                        "is a baseline, but there is no profile to compare with it".to_owned()
                    }
                    Role::Baseline => format!("is not compared, because it does not measure {metric}"),
                    Role::Current => format!(
                        "not in these figures, because it does not measure {metric}; choose another metric to see it"
                    ),
                };
                notices.push(Notice { text, partial: false });
            }
            notices.extend(self.change_notice(part).map(|text| Notice { text: text.to_owned(), partial: false }));
            let is_rival = |(other, rival): &(PartId, Part)| {
                other != id && discriminant(&rival.content) == discriminant(&part.content)
            };
            let can_be_baseline = part.role == Role::Baseline
                || part.content.is_report()
                    && part.content.as_flow().is_none()
                    && self.program.parts.iter().any(is_rival);
            PartInfo {
                can_be_baseline,
                id: *id,
                name: part.name.clone(),
                format: part.format.clone(),
                role: part.role,
                notices,
            }
        });
        info.collect()
    }
}

fn profile_figures(study: &Study) -> Vec<Figure> {
    let Some((profile, costs)) = study.program.profile().zip(study.costs.as_ref()) else { return Vec::new() };
    let samples = profile.profile.sample_count.filter(|_| study.scale.unit != Unit::Samples);
    let unscoped = unscoped_whole(profile, costs);
    let detail = if (unscoped - costs.whole).abs() > unscoped * 1e-9 {
        format!("{} of {}", percent(costs.whole / unscoped), study.scale.cost(unscoped))
    } else {
        samples.map(|count| format!("{} samples", grouped(count))).unwrap_or_default()
    };
    let total = Cell { detail, ..Cell::text(study.scale.cost(costs.whole)) };
    let size = Cell {
        detail: counted(costs.graph().edges.len(), "call"),
        ..Cell::text(counted(costs.functions().count(), "function"))
    };
    let change =
        study.comparison.as_ref().map(|comparison| comparison.difference(comparison.before.whole, costs.whole));
    let mut figures = vec![Figure::new(format!("Total {}", profile.metric().name), total)];
    figures.extend(change.map(|change| Figure::new("Since the baseline", study.difference_cell(change))));
    figures.push(Figure::new(
        if study.program.is_profile_from_ir() {
            "Estimated from IR"
        } else if study.is_estimated() {
            "Estimated from calls"
        } else {
            "Profiled"
        },
        size,
    ));
    figures
}

fn coverage_figures(study: &Study) -> Vec<Figure> {
    let Some(coverage) = study.program.coverage() else { return Vec::new() };
    let mut figures = study.ratio_figures(&coverage.overall);
    let report = &coverage.report;
    match report.test_names[..] {
        [] => {}
        [only] => figures.push(Figure::new("Test", Cell::text(&report.strings[only]))),
        ref names => figures.push(Figure::new("Tests", Cell::text(grouped(names.len() as u64)))),
    }
    if !report.date.is_empty() {
        figures.push(Figure::new("Date", Cell::text(&report.strings[report.date])));
    }
    figures
}
