//! The call graph and the control-flow graph, with their controls.

mod camera;
mod canvas;
mod marks;
mod minimap;

use yew::prelude::*;

use super::dom::{input_value, select_value};
use super::icons::{CLOSE, icon_button};
use super::session::{Session, use_answer, use_session};
use crate::model::{MAX_NODES, View};
use crate::query::{FlowSpec, GraphSpec};
use canvas::Canvas;

const MIN_NODES: usize = 5;
const DEPTHS: [u32; 7] = [0, 1, 2, 3, 5, 10, 99];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub has_coverage: bool,
    pub has_baseline: bool,
}

#[component]
pub fn CallGraph(Props { has_coverage, has_baseline }: &Props) -> Html {
    let session = use_session();
    let spec = GraphSpec::new(&session.view);
    let Some(graph) = use_answer(&session, spec.clone()) else { return html! {} };
    let prune = session.on(|view, event: InputEvent| (view.nodes, view.at) = (input_value(&event).parse().ok(), None));
    let fold = session.on(|view, _| (view.fold, view.at) = (view.fold.xor(Some(true)), None));
    html! {
        <>
            if let Some(centre) = &graph.centre {
                <div class="toolbar centred">
                    <span class="subject">{"Centred on "}<b>{centre}</b></span>
                    {depth(&session, "Callers", spec.callers, |view| &mut view.callers)}
                    {depth(&session, "Callees", spec.callees, |view| &mut view.callees)}
                    {icon_button(CLOSE, "Show the whole graph", session.on(|view, _| view.centre_on(None)))}
                </div>
            }
            <Canvas graph={graph.clone()}/>
            <div class="footer">
                <label class="prune">
                    <input type="range" aria-label="Number of functions shown" min={MIN_NODES.to_string()}
                        max={MAX_NODES.to_string()} value={spec.nodes.to_string()} oninput={prune}/>
                    if !graph.nodes.is_empty() { <span>{&graph.caption}</span> }
                </label>
                if graph.has_cycles {
                    <label><input type="checkbox" id="fold" checked={spec.fold} onchange={fold}/>{"Fold cycles"}</label>
                }
                if !spec.expand.is_empty() {
                    <button type="button" onclick={session.on(|view, _| (view.expand, view.at) = (Vec::new(), None))}>{"Collapse"}</button>
                }
                {legend(*has_coverage, *has_baseline)}
            </div>
        </>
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

fn legend(has_coverage: bool, has_baseline: bool) -> Html {
    html! {
        <ul class="legend" aria-label="Legend">
            if has_baseline {
                {key("slower", "+ more")}
                {key("faster", "\u{2212} less")}
            } else {
                {key("heat", "total")}
            }
            {key("own", "self")}
            {key("indirect", "indirect")}
            if has_coverage {
                {key("hit", "tested")}
                {key("missed", "untested")}
            }
        </ul>
    }
}

/// The control-flow graph of one function.
#[component]
pub fn FlowGraph() -> Html {
    let session = use_session();
    let spec = FlowSpec::new(&session.view);
    let Some(graph) = use_answer(&session, spec.clone()) else { return html! {} };
    let as_llvm = session.on(|view, _| view.llvm = (view.llvm != Some(true)).then_some(true));
    html! {
        <>
            <p class="flow-title"><b>{&graph.title}</b>{" "}<span>{&graph.caption}</span></p>
            <Canvas graph={graph.clone()}/>
            <div class="footer">
                <label><input type="checkbox" id="llvm" checked={spec.as_llvm} onchange={as_llvm}/>{"As LLVM sees it"}</label>
                <ul class="legend" aria-label="Legend">
                    {key("heat", "frequency")}{key("hot", "hot path")}{key("loop", "loop")}<li>{"? guessed"}</li>
                </ul>
            </div>
        </>
    }
}

fn key(class: &'static str, text: &'static str) -> Html {
    html! { <li><span class={classes!("key", class)}/>{text}</li> }
}
