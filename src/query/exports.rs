//! Saves what a study shows in another tool's format, for the page and the command line alike.

use std::io::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::call_trees::MAX_EXPORTED_ROWS;
use super::sheet::Sheet;
use super::{ExportError, ExportFormat, FlameSpec, FlowSpec, GraphSpec, Question, Study};
use crate::analysis::call_tree::CallTree;
use crate::analysis::profile_index::ProfileIndex;
use crate::analysis::timeline;
use crate::display::Diagram;
use crate::display::numbers::counted;
use crate::export::{cobertura, dot, flame_svg, folded, lcov, pprof, racket, svg_file};
use crate::model::{Coverage, FileCoverage, FuncId, NANOSECONDS_PER_MS, PictureKind, RowId, TableKind, Unit, View};
use crate::names;

const ESTIMATED: &str = "Estimated: the profile records calls, not stacks";

impl Study {
    /// The formats that the data can fill.
    pub fn exports(&self) -> Vec<ExportFormat> {
        ExportFormat::ALL.into_iter().filter(|&format| self.can_fill(format)).collect()
    }

    fn can_fill(&self, format: ExportFormat) -> bool {
        if format.holds_coverage() {
            return self.coverage_to_export().is_ok();
        }
        if format.shows_table() {
            return self.costs.is_some() || self.program.coverage().is_some();
        }
        self.costs.as_ref().is_some_and(|costs| costs.functions().next().is_some())
    }

    /// The figures are those of the study's scope. The view chooses the picture and the table.
    pub fn export(&self, format: ExportFormat, view: &View, out: &mut dyn Write) -> Result<(), ExportError> {
        self.export_rows(format, view, None, out)
    }

    /// Like [`Self::export`], with a limit on the rows of a table in place of the format's own.
    pub fn export_rows(
        &self,
        format: ExportFormat,
        view: &View,
        limit: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        if !format.holds_coverage() && !self.can_fill(format) {
            return Err(self.nothing_to_export());
        }
        let is_picture = matches!(format, ExportFormat::Svg | ExportFormat::Dot);
        if is_picture && view.picture == Some(PictureKind::Blocks) && self.program.flows().is_none() {
            return Err(ExportError::Unavailable("Blocks need LLVM IR, and none of the files is that.".to_owned()));
        }
        let remark = self.exports_estimates(format, view).then_some(ESTIMATED);
        match format {
            ExportFormat::Csv => self.write_csv(view, limit, remark.is_some(), out)?,
            ExportFormat::Markdown => self.write_markdown(view, limit, out)?,
            ExportFormat::Svg => out.write_all(self.picture_file(view, remark)?.as_bytes())?,
            ExportFormat::Dot => dot::write(&self.captioned_diagram(view, remark), out)?,
            ExportFormat::Racket => self.write_racket(remark, out)?,
            ExportFormat::Lcov => lcov::write(self.coverage_to_export()?, out)?,
            ExportFormat::Cobertura => cobertura::write(self.coverage_to_export()?, out)?,
            ExportFormat::Folded => {
                let (profile, tree) = self.stacks_to_export()?;
                folded::write(tree, &folded_names(profile, tree), remark, out)?;
            }
            ExportFormat::Pprof => {
                let (profile, tree) = self.stacks_to_export()?;
                pprof::write(profile, tree, remark, out)?;
            }
        }
        Ok(())
    }

    /// What the user should know of such an export, in sentences.
    pub fn export_notes(&self, format: ExportFormat, view: &View) -> Vec<String> {
        if format.holds_coverage() {
            return self.coverage_to_export().map(|report| coverage_notes(report, format)).unwrap_or_default();
        }
        let Some(metric) = self.program.profile().map(ProfileIndex::metric) else { return Vec::new() };
        let mut notes = Vec::from_iter(self.exports_estimates(format, view).then(|| format!("{ESTIMATED}.")));
        let has_closed_rows = |sheet: Rc<Sheet>| sheet.items.len() >= MAX_EXPORTED_ROWS;
        let is_tree = matches!(view.table, Some(TableKind::TopDown | TableKind::BottomUp));
        if format == ExportFormat::Csv && is_tree && self.sheet(&self.csv_table(view)).is_ok_and(has_closed_rows) {
            let rows = counted(MAX_EXPORTED_ROWS, "row");
            notes.push(format!("The tree is too large, so its branches are opened only up to {rows}."));
        }
        if format == ExportFormat::Racket && !matches!(metric.unit, Unit::Nanoseconds | Unit::Samples) {
            notes.push(format!("Racket's report knows only time, so each unit of {} is written as 1 ms.", metric.name));
        }
        if format == ExportFormat::Pprof && self.tree().is_some_and(pprof::needs_finer_column) {
            notes.push(format!(
                "pprof has only whole numbers; the metric {}_millionths keeps the fractions.",
                metric.name
            ));
        }
        notes
    }

    fn exports_estimates(&self, format: ExportFormat, view: &View) -> bool {
        let needs_stacks = match format {
            ExportFormat::Folded | ExportFormat::Pprof => true,
            ExportFormat::Svg => shows_flames(view),
            ExportFormat::Csv | ExportFormat::Markdown => {
                use TableKind::{BottomUp, ByFile, ByModule, ByPackage, TopDown};
                matches!(view.table, Some(TopDown | BottomUp | ByModule | ByPackage | ByFile))
            }
            ExportFormat::Dot | ExportFormat::Racket | ExportFormat::Lcov | ExportFormat::Cobertura => false,
        };
        self.is_estimated() || needs_stacks && self.lacks_stacks()
    }

    fn nothing_to_export(&self) -> ExportError {
        let without_profile = "This format needs a profile, and none of the files is one.";
        ExportError::Unavailable(if self.costs.is_some() { self.why_no_cost() } else { without_profile }.to_owned())
    }

    fn coverage_to_export(&self) -> Result<&Coverage, ExportError> {
        let reason = match self.program.coverage() {
            Some(coverage) if coverage.report.files.iter().any(lcov::has_lines) => return Ok(&coverage.report),
            Some(_) => "This format needs the hits of each line, and the coverage data has only totals or functions.",
            None => "This format needs coverage data, and none of the files has any.",
        };
        Err(ExportError::Unavailable(reason.to_owned()))
    }

    fn stacks_to_export(&self) -> Result<(&ProfileIndex, &CallTree), ExportError> {
        let tree = self.tree().filter(|tree| !tree.nodes().is_empty());
        self.program.profile().zip(tree).ok_or_else(|| self.nothing_to_export())
    }

    fn captioned_diagram(&self, view: &View, remark: Option<&str>) -> Diagram {
        if view.picture == Some(PictureKind::Blocks) {
            let diagram = self.flow_diagram(&FlowSpec::new(view));
            return Diagram { caption: format!("{}: {}", diagram.title, diagram.caption), ..diagram };
        }
        let mut diagram = self.call_diagram(&GraphSpec::new(view));
        diagram.caption += &format!(", {} in all", self.scale.cost_with_unit(self.scale.whole));
        diagram.caption.extend(remark.map(|remark| format!(". {remark}")));
        diagram
    }

    fn picture_file(&self, view: &View, remark: Option<&str>) -> Result<String, ExportError> {
        if !shows_flames(view) {
            return Ok(svg_file::diagram(self.captioned_diagram(view, remark)));
        }
        let spec = FlameSpec::new(view, flame_svg::WIDTH);
        let mut flame = spec.answer(self);
        if flame.bars.is_empty() {
            return Err(ExportError::Unavailable(flame.caption));
        }
        if flame.timeline.is_none() {
            return Ok(svg_file::flame(flame, spec.zoom));
        }
        // The caption's last sentence is about the page's controls.
        flame.caption.truncate(flame.caption.rfind(". ").map_or(flame.caption.len(), |at| at + 1));
        Ok(svg_file::flame(flame, (0.0, 1.0)))
    }

    fn write_racket(&self, remark: Option<&str>, out: &mut dyn Write) -> Result<(), ExportError> {
        let (profile, costs) =
            self.program.profile().zip(self.costs.as_ref()).ok_or_else(|| self.nothing_to_export())?;
        // How many samples a scope leaves is not known.
        let is_whole = self.scope.filters.is_empty() && self.scope.range.is_none() && self.scope.thread.is_none();
        let recorded = profile.profile.sample_count.filter(|_| is_whole).unwrap_or(0) as f64;
        let stacks = profile.recorded_stacks().filter(|_| is_whole);
        let describe = |function: FuncId| {
            let (file, line) = self.program.location(function.into());
            (profile.name(function), file, line)
        };
        let report = racket::Report {
            costs,
            millisecond: if self.scale.unit == Unit::Nanoseconds { NANOSECONDS_PER_MS } else { 1.0 },
            samples: if self.scale.unit == Unit::Samples { costs.whole } else { recorded },
            threads: stacks.map_or(1, |stacks| timeline::threads(stacks, profile.metric).len()),
            remark,
            describe: &describe,
        };
        Ok(report.write(out)?)
    }
}

/// What the format cannot hold of this report.
fn coverage_notes(report: &Coverage, format: ExportFormat) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |applies: &dyn Fn(&FileCoverage) -> bool, text: &str| {
        let files = report.files.iter().filter(|file| applies(file)).count();
        notes.extend((files > 0).then(|| format!("{text} ({}).", counted(files, "file"))));
    };
    let has_bare_totals = |file: &FileCoverage| {
        !lcov::has_lines(file)
            || file.functions.is_empty() && file.stated.functions.found > 0
            || file.branches.is_empty() && file.stated.branches.found > 0
            || file.conditions.is_empty() && file.stated.conditions.found > 0
    };
    note(&has_bare_totals, "Totals without rows and files without lines, as on genhtml's pages, are left out");
    note(&|file| !file.blocks.is_empty(), "The format has no statements, so Go's blocks are written as lines");
    if format == ExportFormat::Lcov {
        note(
            &|file| file.branches.iter().any(|(branch, taken)| taken.exception || !branch.label.is_empty()),
            "Branches are written as plain numbers, since lcov 1 ignores those with a text or an exception mark",
        );
        note(
            &|file| lcov::has_lines(file) && file.functions.keys.iter().any(|&id| report.strings[id].contains(',')),
            "Commas in function names are written as U+FE50, since lcov 1 cuts names at a comma",
        );
    } else {
        note(&|file| !file.conditions.is_empty(), "Cobertura has no MC/DC conditions, so they are left out");
        note(
            &|file| cobertura::branches_on_lines(file).found < file.branches.len() as u64,
            "Cobertura has no place for branches on lines without a count, so they are left out",
        );
    }
    notes
}

fn shows_flames(view: &View) -> bool {
    view.picture.is_some_and(PictureKind::is_of_flames)
}

/// By function: its symbol, demangled, and with its place in py-spy's manner where that tells namesakes apart.
fn folded_names(profile: &ProfileIndex, tree: &CallTree) -> Vec<String> {
    let mut is_used = vec![false; profile.functions().len()];
    tree.nodes().for_each(|node| is_used[tree.function(node).index()] = true);
    let mut bearers = FxHashMap::default();
    profile.functions().for_each(|id| *bearers.entry(profile.function(id).symbol).or_insert(0_usize) += 1);
    let name = |id: FuncId| {
        let (symbol, function) = (profile.symbol(id), profile.function(id));
        let name = match symbol {
            _ if !is_used[id.index()] => return String::new(),
            "" => "(anonymous)".to_owned(),
            _ if symbol.starts_with(['_', '?']) => names::describe(symbol).signature,
            _ => symbol.to_owned(),
        };
        if bearers[&function.symbol] > 1 && !function.file.is_empty() {
            format!("{name} ({}:{})", profile.path(id), function.line)
        } else {
            name
        }
    };
    profile.functions().map(name).collect()
}
