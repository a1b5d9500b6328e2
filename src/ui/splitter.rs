//! The draggable line between two panes.

use web_sys::Element;
use yew::prelude::*;

const RANGE: (f32, f32) = (15.0, 85.0);
const KEY_STEP: f32 = 5.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The line is upright, between a left and a right pane.
    pub upright: bool,
    /// Where it is, in percent of its parent.
    pub position: u8,
    pub on_move: Callback<u8>,
}

#[component]
pub fn Splitter(Props { upright, position, on_move }: &Props) -> Html {
    let (upright, at) = (*upright, f32::from(*position));
    let place = on_move.reform(|percent: f32| percent.clamp(RANGE.0, RANGE.1).round() as u8);
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let drag = place.clone();
    let onpointermove = move |event: PointerEvent| {
        let line: Element = event.target_unchecked_into();
        if let Some(parent) = line.parent_element().filter(|_| line.has_pointer_capture(event.pointer_id())) {
            let area = parent.get_bounding_client_rect();
            let across = (f64::from(event.client_x()) - area.left()) / area.width();
            let down = (f64::from(event.client_y()) - area.top()) / area.height();
            drag.emit(100.0 * if upright { across } else { down } as f32);
        }
    };
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => place.emit(at - KEY_STEP),
        "ArrowRight" | "ArrowDown" => place.emit(at + KEY_STEP),
        _ => {}
    };
    let orientation = if upright { "vertical" } else { "horizontal" };
    html! {
        <div class={classes!("splitter", orientation)} role="separator" tabindex="0" aria-orientation={orientation}
            aria-label="Resize the panes" aria-valuenow={at.round().to_string()} {onpointerdown} {onpointermove} {onkeydown}/>
    }
}
