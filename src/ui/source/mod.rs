//! Annotated source, of any length.

mod lines;

use web_sys::Element;
use yew::prelude::*;

use super::dom::use_shortcut;
use super::icons::{DOWN, UP, WARNING, icon};
use super::intake::open_folder_chooser;
use super::scroller::{Scroller, use_scroller};
use super::session::{use_answer, use_session};
use crate::model::Target;
use crate::query::{LineState, Source, SourceWindow};

/// As in `source.css`.
const LINE_HEIGHT: f64 = 19.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub target: Target,
}

#[component]
pub fn SourceView(Props { target }: &Props) -> Html {
    let session = use_session();
    let length = use_state_eq(|| 0);
    let scroller = use_scroller(*length, LINE_HEIGHT, 0.0, Callback::noop());
    let line = session.view.line;
    let window = SourceWindow { target: target.clone(), line, first: scroller.first, count: scroller.count };
    let source = use_answer(&session, window).unwrap_or_default();
    length.set(source.length);

    let (revealing, is_line) = (scroller.clone(), line.is_some());
    use_effect_with(
        (source.path.clone(), source.anchor, scroller.height.to_bits(), scroller.page),
        move |&(_, anchor, ..)| {
            let row = anchor.saturating_sub(1) as usize;
            if is_line { revealing.reveal(row) } else { revealing.scroll_to(row.saturating_sub(2) as f64) }
        },
    );
    let go_to = session.on(|view, line: Option<u32>| view.line = line.or(view.line));
    let (jump, next, previous) = (go_to.clone(), source.next_miss, source.previous_miss);
    use_shortcut(move |key| matches!(key, "n" | "p").then(|| jump.emit(if key == "n" { next } else { previous })));
    let (step, anchor, last) = (go_to.clone(), source.anchor, source.length.max(1) as u32);
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(by) =
            [("ArrowDown", 1), ("ArrowUp", -1)].into_iter().find(|key| key.0 == event.key()).map(|key| key.1)
        {
            event.prevent_default();
            step.emit(Some(line.map_or(anchor, |line| line.saturating_add_signed(by)).clamp(1, last)));
        }
    };

    let widths = use_mut_ref(lines::Widths::default);
    widths.borrow_mut().fit(&source);
    let jump_button = |path, label: &'static str, key: &'static str, to: Option<u32>| {
        html! { <button type="button" disabled={to.is_none()} title={format!("Key: {key}")} onclick={go_to.reform(move |_| to)}>{icon(path)}{label}</button> }
    };
    html! {
        <div class="source">
            {banner(&source)}
            <div class="gutter-titles" aria-hidden="true" style={widths.borrow().style()}>
                <span class="line-number"/>
                if source.has_costs { <span class="share">{"self"}</span><span class="share">{"total"}</span> }
                if source.map.iter().any(|&state| state != LineState::Unknown) { <span>{"test hits"}</span> }
            </div>
            <div class="listing">
                <div ref={&scroller.node} class="lines" tabindex="0" role="table" aria-label="Source" style={widths.borrow().style()}
                    aria-rowcount={source.length.to_string()} {onkeydown}>
                    <div class="body" role="rowgroup" style={format!("height:{}px", scroller.height)}>
                        <div role="none" style={scroller.offset_style(source.first)}>
                            {for source.lines.iter().map(|shown| lines::line(shown, source.has_costs, line == Some(shown.number), &go_to))}
                        </div>
                    </div>
                </div>
                {map(&source, &scroller)}
            </div>
            if let Some(facts) = &source.facts { {lines::facts(&session, facts)} }
            <div class="footer">
                <span class="path"><bdi>{&source.path}</bdi></span>
                if source.map.iter().any(|&state| state != LineState::Unknown) {
                    {jump_button(UP, "Previous miss", "p", source.previous_miss)}
                    {jump_button(DOWN, "Next miss", "n", source.next_miss)}
                }
            </div>
        </div>
    }
}

fn banner(source: &Source) -> Html {
    html! {
        if let Some(warning) = &source.warning {
            <ul class="notices"><li>{icon(WARNING)}<span>{warning}</span></li></ul>
        } else if !source.has_text && source.length > 0 {
            <div class="message">
                if source.has_sources {
                    <p>{"This file is not among the loaded sources. Add the folder that holds it."}</p>
                } else {
                    <p>{"Drop the project's folder or archive to see the code beside these figures."}</p>
                }
                <button type="button" onclick={open_folder_chooser}>{"Open a folder"}</button>
            </div>
        }
    }
}

/// Where the misses are, along the scrollbar. A click goes there.
fn map(source: &Source, scroller: &Scroller) -> Html {
    let marks = |wanted: LineState| -> String {
        source
            .map
            .iter()
            .enumerate()
            .filter(|(_, state)| **state == wanted)
            .map(|(at, _)| format!("M0 {at}h1v1h-1z"))
            .collect()
    };
    let (scroller, length) = (scroller.clone(), source.length as f64);
    let onclick = move |event: MouseEvent| {
        let area = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        scroller.scroll_to(
            (f64::from(event.client_y()) - area.top()) / area.height() * length - scroller.page as f64 / 2.0,
        );
    };
    html! {
        <svg class="map" aria-hidden="true" viewBox={format!("0 0 1 {}", source.map.len().max(1))} preserveAspectRatio="none" {onclick}>
            <path class="hot" d={source.heat.iter().enumerate().filter(|step| *step.1).map(|(at, _)| format!("M0.6 {at}h1v1h-1z")).collect::<String>()}/>
            <path class="partial" d={marks(LineState::Partial)}/>
            <path class="missed" d={marks(LineState::Missed)}/>
        </svg>
    }
}
