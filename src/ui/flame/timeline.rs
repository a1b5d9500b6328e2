//! The whole run in miniature, on which a drag selects a range of time, and the clock beneath it.

use web_sys::Element;
use yew::prelude::*;

use crate::display::Timeline;

/// A shorter drag, as a share of the strip, is a click, which clears the range.
const LEAST_DRAG: f64 = 0.003;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub timeline: Timeline,
    /// Gets milliseconds.
    pub on_select: Callback<Option<(f64, f64)>>,
}

fn share(event: &PointerEvent) -> f64 {
    let area = event.target_unchecked_into::<Element>().get_bounding_client_rect();
    ((f64::from(event.client_x()) - area.left()) / area.width()).clamp(0.0, 1.0)
}

#[component]
pub fn TimelineStrip(Props { timeline, on_select }: &Props) -> Html {
    let drag = use_state(|| None::<(f64, f64)>);
    let ordered = |(a, b): (f64, f64)| (a.min(b), a.max(b));
    let (press, moving, release, on_select, length) =
        (drag.setter(), drag.clone(), drag.clone(), on_select.clone(), timeline.length);
    let onpointerdown = move |event: PointerEvent| {
        _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
        press.set(Some((share(&event), share(&event))));
    };
    let onpointermove =
        move |event: PointerEvent| _ = moving.map(|(start, _)| moving.set(Some((start, share(&event)))));
    let onpointerup = move |event: PointerEvent| {
        if let Some((from, to)) = release.map(|(start, _)| ordered((start, share(&event)))) {
            on_select.emit((to - from >= LEAST_DRAG).then_some((from * length, to * length)));
        }
        release.set(None);
    };
    let (from, to) = drag.map_or(timeline.shown, ordered);
    let steps: String = timeline.depths.iter().map(|depth| format!("V{:.2}h1", 1.0 - depth)).collect();
    html! {
        <div class="timeline" aria-hidden="true">
            <div class="strip" {onpointerdown} {onpointermove} {onpointerup}>
                <svg viewBox={format!("0 0 {} 1", timeline.depths.len())} preserveAspectRatio="none"><path d={format!("M0 1{steps}V1z")}/></svg>
                <div class="range" style={format!("left:{}%;width:{}%", from * 100.0, (to - from) * 100.0)}/>
            </div>
            <div class="clock">
                for (at, time) in &timeline.marks {
                    <span style={format!("left:{}%", at * 100.0)}>{time}</span>
                }
            </div>
        </div>
    }
}
