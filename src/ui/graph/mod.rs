//! The pane with the call graph, and its controls.

mod camera;
mod canvas;
mod gestures;
mod marks;
mod minimap;

use std::rc::Rc;

use yew::prelude::*;

use super::dom::{input_value, select_value};
use super::icons::{CLOSE, icon_button};
use super::pane::maximise_button;
use super::session::{Session, use_answer, use_session};
use crate::model::{MAX_NODES, Pane, View};
use crate::query::{GraphSpec, Overview};
use canvas::Canvas;

const MIN_NODES: usize = 5;
const DEPTHS: [u32; 7] = [0, 1, 2, 3, 5, 10, 99];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Rc<Overview>,
}

#[component]
pub fn GraphPane(Props { overview }: &Props) -> Html {
    let session = use_session();
    let spec = GraphSpec::new(&session.view);
    let graph = use_answer(&session, spec.clone());
    let prune = session.on(|view, event: InputEvent| (view.nodes, view.at) = (input_value(&event).parse().ok(), None));
    html! {
        <section class="pane picture-pane" aria-label="Call graph">
            <div class="toolbar">
                <h2>{"Call graph"}</h2>
                <span class="spacer"/>
                <label class="prune">
                    <span>{graph.as_ref().map_or("", |graph| &graph.caption)}</span>
                    <input type="range" aria-label="Number of functions shown" min={MIN_NODES.to_string()}
                        max={MAX_NODES.to_string()} value={spec.nodes.to_string()} oninput={prune}/>
                </label>
                {maximise_button(&session, Pane::Picture)}
            </div>
            if let Some(centre) = graph.as_ref().and_then(|graph| graph.centre.as_ref()) {
                <div class="toolbar centred">
                    <span class="subject">{"Centred on "}<b>{centre}</b></span>
                    {depth(&session, "Callers", spec.callers, |view| &mut view.callers)}
                    {depth(&session, "Callees", spec.callees, |view| &mut view.callees)}
                    {icon_button(CLOSE, "Show the whole graph", session.on(|view, _| view.centre_on(None)))}
                </div>
            }
            if let Some(graph) = graph {
                <Canvas {graph}/>
            }
            {legend(overview.has_coverage)}
        </section>
    }
}

fn depth(session: &Session, label: &'static str, current: u32, field: fn(&mut View) -> &mut Option<u32>) -> Html {
    let onchange = session.on(move |view, event: Event| {
        *field(view) = select_value(&event).parse().ok();
        view.at = None;
    });
    html! {
        <label>
            {label}
            <select {onchange}>
                for levels in DEPTHS {
                    <option value={levels.to_string()} selected={levels == current}>
                        {if levels == DEPTHS[DEPTHS.len() - 1] { "all".to_owned() } else { levels.to_string() }}
                    </option>
                }
            </select>
        </label>
    }
}

fn legend(has_coverage: bool) -> Html {
    let key = |class: &'static str, text: &'static str| html! { <li><span class={classes!("key", class)}/>{text}</li> };
    html! {
        <ul class="legend" aria-label="Legend">
            {key("heat", "total cost")}
            {key("own", "self")}
            {key("indirect", "through hidden functions")}
            if has_coverage {
                {key("hit", "tested")}
                {key("missed", "untested")}
            }
        </ul>
    }
}
