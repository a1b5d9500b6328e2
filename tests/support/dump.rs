//! The model as text that a person can check against the input. Rows are sorted, so no id shows in it.

use std::collections::BTreeMap;

use hotcov::model::*;

pub fn dump(parts: &[Part]) -> String {
    let mut lines = Vec::new();
    for part in parts {
        lines.push(format!("== {} ({:?})", part.format, part.role));
        let notice = |notice: &Notice| format!("{}: {}", if notice.partial { "partial" } else { "note" }, notice.text);
        lines.extend(part.notices.iter().map(notice));
        match &part.content {
            Content::Profile(content) => profile(content, &mut lines),
            Content::Coverage(content) => coverage(content, &mut lines),
            Content::Flow(content) => flow(content, &mut lines),
            Content::Patch(content) => {
                for file in &content.files {
                    lines.push(format!("file {:?} -> {:?}", file.old, file.new));
                    lines.extend(
                        file.lines.0.iter().map(|kept| format!("  kept {} -> {} x{}", kept.old, kept.new, kept.length)),
                    );
                }
            }
            Content::Sources(content) => {
                lines.extend(content.files.iter().map(|(path, text)| format!("source {path}: {text:?}")));
            }
        }
    }
    lines.join("\n") + "\n"
}

fn sorted(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines
}

/// `prefix` and `value`, unless the value is empty or 0.
fn optional(prefix: &str, value: impl ToString) -> String {
    let value = value.to_string();
    if value.is_empty() || value == "0" { String::new() } else { format!("{prefix}{value}") }
}

/// One figure for each metric, without the noise of floating point.
fn figures(values: impl Iterator<Item = f64>) -> String {
    values.map(|value| ((value * 1e3).round() / 1e3).to_string()).collect::<Vec<_>>().join("/")
}

/// `symbol@file:line#variant!module`
fn function(profile: &Profile, id: FuncId) -> String {
    let (Function { symbol, module, file, line, variant }, text) = (profile.functions[id], &profile.strings);
    let details =
        [optional("@", &text[file]), optional(":", line), optional("#", variant), optional("!", &text[module])];
    format!("{}{}", &text[symbol], details.concat())
}

fn flow(module: &FlowModule, lines: &mut Vec<String>) {
    let text = &module.strings;
    for function in &module.functions {
        let place = optional("@", &text[function.file]) + &optional(":", function.line);
        let local = if function.is_local { " local" } else { "" };
        let count = function.entry_count.map_or(String::new(), |count| format!(" entered {count}"));
        lines.push(format!("function {}{place}{local}{count}", &text[function.symbol]));
        for (at, block) in function.blocks.iter().enumerate() {
            let mut line = format!("  {} x{}", &text[block.label], block.instructions);
            line.extend(block.header_weight.map(|weight| format!(" header {weight}")));
            line.extend(function.lines_of(at).iter().map(|line| format!(" :{line}")));
            line.extend(function.callees_of(at).iter().map(|&callee| format!(" {}()", &text[callee])));
            for successor in function.successors_of(at) {
                let label = &text[function.blocks[successor.block as usize].label];
                line += &format!(" ->{label} {:#x}", (successor.probability * f64::from(1_u32 << 31)) as u32);
            }
            line.extend((block.basis != Basis::Certain).then(|| format!(" {:?}", block.basis)));
            lines.push(line);
        }
    }
}

fn profile(profile: &Profile, lines: &mut Vec<String>) {
    for (at, metric) in profile.metrics.iter().enumerate() {
        let default = if at == profile.default_metric && at > 0 { " (default)" } else { "" };
        lines.push(format!("metric {} {:?}{default}", metric.name, metric.unit));
    }
    lines.extend(profile.sample_count.map(|count| format!("samples {count}")));
    match &profile.recording {
        Recording::Stacks(tables) => stacks(profile, tables, lines),
        Recording::Edges(tables) => edges(profile, tables, lines),
    }
}

/// `[thread] root > leaf+line (inlined) = cost`
fn stacks(profile: &Profile, tables: &StackProfile, lines: &mut Vec<String>) {
    let mut costs: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for (id, sample) in tables.samples.iter() {
        let (mut frames, mut stack) = (Vec::new(), sample.stack);
        while stack != StackId::EMPTY {
            let frame = tables.frames[tables.stacks[stack].frame];
            let inlined = if frame.inlined { " (inlined)" } else { "" };
            frames.push(format!("{}{}{inlined}", function(profile, frame.function), optional("+", frame.line)));
            stack = tables.stacks[stack].caller;
        }
        frames.reverse();
        let thread = &profile.strings[sample.thread];
        let thread = if thread.is_empty() { String::new() } else { format!("[{thread}] ") };
        let sums = costs.entry(thread + &frames.join(" > ")).or_insert_with(|| vec![0.0; tables.costs.len()]);
        sums.iter_mut().zip(&tables.costs).for_each(|(sum, column)| *sum += column[id.index()]);
    }
    lines.push(format!("total {}", figures(tables.costs.iter().map(|column| column.iter().sum()))));
    lines.extend((!tables.timeline.is_empty()).then(|| format!("ticks {}", tables.timeline.len())));
    lines.extend(costs.into_iter().map(|(stack, sums)| format!("{stack} = {}", figures(sums.into_iter()))));
}

fn edges(profile: &Profile, tables: &EdgeProfile, lines: &mut Vec<String>) {
    // A column that the file does not record is left out.
    let column = |label: &str, cell: &dyn Fn(&EdgeCosts) -> Option<f64>| {
        let values = figures(tables.costs.iter().filter_map(cell));
        if values.is_empty() { values } else { format!(" {label} {values}") }
    };
    let count = |counts: &[u64], at: usize| counts.get(at).map(|count| format!(" count {count}")).unwrap_or_default();
    lines.push(format!("total {}", figures(tables.costs.iter().map(|c| c.stated_total.unwrap_or(c.own.iter().sum())))));
    lines.extend(sorted(profile.functions.iter().map(|(id, _)| {
        let at = id.index();
        let (own, total) = (column("self", &|c| Some(c.own[at])), column("total", &|c| c.total.get(at).copied()));
        format!("{}{own}{total}{}", function(profile, id), count(&tables.entry_counts, at))
    })));
    lines.extend(sorted(tables.calls.iter().map(|(id, call)| {
        let at = id.index();
        let cells = [
            column("=", &|c| Some(c.calls[at])),
            column("of caller", &|c| Some(c.shares.get(at)?.of_caller)),
            column("of callee", &|c| Some(c.shares.get(at)?.of_callee)),
            count(&tables.call_counts, at),
        ];
        let (caller, callee) = (function(profile, call.caller), function(profile, call.callee));
        format!("{caller}{} > {callee}{}", optional("+", call.line), cells.concat())
    })));
    lines.extend(sorted(tables.sites.iter().map(|(id, site)| {
        let (name, file) = (function(profile, site.function), &profile.strings[site.file]);
        format!("{name} at {file}:{}{}", site.line, column("=", &|c| Some(c.sites[id.index()])))
    })));
}

fn coverage(coverage: &Coverage, lines: &mut Vec<String>) {
    let text = &coverage.strings;
    lines.extend(coverage.test_names.iter().map(|&name| format!("test {}", &text[name])));
    lines.extend((!coverage.date.is_empty()).then(|| format!("date {}", &text[coverage.date])));
    let mut files: Vec<&FileCoverage> = coverage.files.iter().collect();
    files.sort_by_key(|file| &text[file.path]);
    for file in files {
        lines.push(format!("file {}", &text[file.path]).trim_end().to_owned());
        let Totals { lines: line_ratio, functions, branches, conditions, statements } = file.totals();
        let names = ["lines", "functions", "branches", "conditions", "statements"];
        for (name, ratio) in names.into_iter().zip([line_ratio, functions, branches, conditions, statements]) {
            lines.extend(ratio.recorded().map(|ratio| format!("  {name} {}/{}", ratio.hit, ratio.found)));
        }
        lines.extend(file.lines.iter().map(|(line, hits)| format!("  line {line} = {hits}")));
        lines.extend(sorted(file.functions.iter().map(|(name, f)| {
            format!("  function {}{}{} = {}", &text[name], optional(":", f.line), optional("-", f.end_line), f.hits)
        })));
        lines.extend(sorted(file.branches.iter().map(|(branch, taken)| {
            let arm = if branch.label.is_empty() { branch.arm.to_string() } else { text[branch.label].to_owned() };
            let count = if taken.evaluated { taken.count.to_string() } else { "-".to_owned() };
            let exception = if taken.exception { " (exception)" } else { "" };
            format!("  branch {} {} {arm} = {count}{exception}", branch.line, branch.block)
        })));
        lines.extend(file.conditions.iter().map(|(key, value)| {
            let Condition { line, group_size, index, sense } = key;
            format!("  condition {line} {index}/{group_size} {sense} `{}` = {}", &text[value.expression], value.hits)
        }));
        let test = |((test, line), hits): ((StrId, u32), u64)| format!("  test {} line {line} = {hits}", &text[test]);
        lines.extend(sorted(file.tests.iter().map(test)));
        let checksum = |sum: &Checksum| format!("  checksum {} {:032x}", sum.line, u128::from_be_bytes(sum.md5));
        lines.extend(file.checksums.keys.iter().map(checksum));
        lines.extend(file.blocks.iter().map(|(Block { line, column, end_line, end_column, statements }, hits)| {
            format!("  block {line}.{column}-{end_line}.{end_column} of {statements} = {}", hits.hits())
        }));
    }
}
