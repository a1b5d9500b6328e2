//! A thumbnail of a picture that overflows its pane.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::layout::Rect;
use crate::query::Graph;

/// The longer side, in pixels.
const SIDE: f32 = 130.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub graph: Rc<Graph>,
    pub sight: Rect,
    pub on_left: bool,
    /// Gets the picture's point to put in the middle of the pane.
    pub on_move: Callback<(f32, f32)>,
}

#[component]
pub fn Minimap(Props { graph, sight, on_left, on_move }: &Props) -> Html {
    let picture = &graph.picture;
    let scale = SIDE / picture.width.max(picture.height);
    let outline = |area: &Rect| format!("M{} {}h{}v{}h{}z", area.x, area.y, area.width, area.height, -area.width);
    let boxes = use_memo(Rc::as_ptr(graph), |_| AttrValue::from(picture.boxes.iter().map(outline).collect::<String>()));
    let on_move = on_move.clone();
    let follow = Callback::from(move |event: PointerEvent| {
        let map: Element = event.target_unchecked_into();
        if event.type_() == "pointerdown" {
            _ = map.set_pointer_capture(event.pointer_id());
        }
        if map.has_pointer_capture(event.pointer_id()) {
            on_move.emit((event.offset_x() as f32 / scale, event.offset_y() as f32 / scale));
        }
    });
    html! {
        <svg class={classes!("minimap", on_left.then_some("left"))} aria-hidden="true" width={(picture.width * scale).to_string()} height={(picture.height * scale).to_string()}
            viewBox={format!("0 0 {} {}", picture.width, picture.height)} onpointerdown={&follow} onpointermove={&follow}>
            <path class="boxes" d={&*boxes}/>
            <path class="sight" d={outline(sight)}/>
        </svg>
    }
}
