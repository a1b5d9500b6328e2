//! The pane with the pictures and their tabs.

use yew::prelude::*;

use super::dom::use_shortcut;
use super::filters::my_code_switch;
use super::flame::FlameGraph;
use super::graph::{CallGraph, FlowGraph};
use super::pane::{maximise_button, tabs};
use super::session::{Loaded, Session, use_session};
use crate::model::{Pane, PictureKind, View};
use crate::query::{FlameKind, FlameSpec};

fn title(kind: PictureKind) -> &'static str {
    match kind {
        PictureKind::Graph => "Call graph",
        PictureKind::Flame => "Flame graph",
        PictureKind::Inverted => "Inverted",
        PictureKind::TimeOrder => "Time order",
        PictureKind::Blocks => "Blocks",
    }
}

#[component]
pub fn PicturePane(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let current = session.view.picture.filter(|kind| overview.pictures.contains(kind)).unwrap_or(overview.pictures[0]);
    let next = overview.pictures.iter().copied().cycle().skip_while(|&kind| kind != current).nth(1).unwrap_or(current);
    let switching = session.clone();
    use_shortcut(move |key| (key == "v").then(|| switching.edit(move |view| view.show_picture(next))));
    let tab = |&kind: &PictureKind| (title(kind), kind == current, session.on(move |view, _| view.show_picture(kind)));
    html! {
        <section class="pane picture-pane" aria-label={title(current)}>
            <div class="toolbar">
                {tabs("Picture", overview.pictures.iter().map(tab))}
                <span class="spacer"/>
                if current != PictureKind::Blocks { {my_code_switch(&session)} }
                {maximise_button(&session, Pane::Picture)}
            </div>
            {match current {
                PictureKind::Graph => html! { <CallGraph has_coverage={overview.has_coverage} has_baseline={overview.has_baseline_profile}/> },
                PictureKind::Blocks => html! { <FlowGraph/> },
                PictureKind::Flame | PictureKind::Inverted | PictureKind::TimeOrder => flame(&session, current),
            }}
        </section>
    }
}

fn flame(session: &Session, picture: PictureKind) -> Html {
    let FlameSpec { kind, zoom, .. } = FlameSpec::new(&View { picture: Some(picture), ..(*session.view).clone() }, 0.0);
    let is_in_time = kind == FlameKind::TimeOrder;
    let on_zoom = session.on(move |view, interval: Option<(f64, f64)>| {
        // No more digits than tell a thousandth of the interval apart.
        let digits = |(from, to): (f64, f64)| (4.0 - (to - from).log10()).clamp(0.0, 15.0) as usize;
        let text = interval.map(|(from, to)| format!("{from:.0$}_{to:.0$}", digits((from, to))));
        if is_in_time { view.rescope(|view| view.range = text) } else { view.zoom = text }
    });
    html! { <FlameGraph key={title(picture)} {kind} {zoom} {on_zoom}/> }
}
