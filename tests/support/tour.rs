//! Asks all that the page and the command line can ask. The fuzzer shares this file.

use hotcov::input::{self, Options};
use hotcov::model::{Part, PictureKind, Role, Target, View};
use hotcov::query::{
    DetailsOf, FlameKind, FlameSpec, FlowSpec, GetOverview, GraphSpec, Question, ShareOptions, SourceWindow, Study,
    TableSpec, TableWindow, TreemapSpec, Workspace,
};

const TEMPLATE: &str = include_str!("../data/programs/viewer.html");

/// Shows, exports and bundles the parts, and then does so again with the first one as its own baseline too.
pub fn tour(parts: Vec<Part>, view: &View) {
    let mut workspace = Workspace::default();
    let baseline = parts.first().map(|part| Part { role: Role::Baseline, ..part.clone() });
    workspace.add(parts);
    show(workspace.complete_study(&view.scope()), view);
    if let Ok(bundle) = workspace.bundle(TEMPLATE, view, &ShareOptions { title: None, sources: true }) {
        input::read("bundle", bundle.html.as_bytes(), &Options::default()).expect("a saved bundle opens");
    }
    workspace.add(baseline.into_iter().collect());
    show(workspace.complete_study(&view.scope()), view);
}

fn show(study: &Study, view: &View) {
    let overview = GetOverview.answer(study);
    let mut targets = Vec::from_iter(view.selection());
    for kind in overview.tables.into_iter().chain(view.table) {
        let first = view.row.unwrap_or(0);
        let table = TableWindow { spec: TableSpec::new(kind, view), first, count: 8, selection: view.selection() };
        targets.extend(table.answer(study).rows.into_iter().find_map(|row| row.target));
    }
    targets.dedup();
    for picture in overview.pictures {
        match picture {
            PictureKind::Graph => _ = GraphSpec::new(view).answer(study),
            PictureKind::Blocks => _ = FlowSpec::new(view).answer(study),
            _ => _ = FlameSpec::new(&View { picture: Some(picture), ..view.clone() }, 200.0).answer(study),
        }
    }
    TreemapSpec { folder: view.folder.clone(), search: view.search.clone(), width: 300.0, height: 200.0 }.answer(study);
    for target in targets {
        if let Target::Function(key) = &target {
            FlameSpec { kind: FlameKind::CallersOf(key.clone()), ..FlameSpec::new(view, 200.0) }.answer(study);
        }
        DetailsOf(target.clone()).answer(study);
        SourceWindow { target, line: view.line, first: 0, count: 8 }.answer(study);
    }
    for format in overview.exports {
        // A view may ask for what the data lacks, and that is an answer too.
        _ = study.export(format, view, &mut std::io::sink());
    }
}
