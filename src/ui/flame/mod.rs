//! A flame graph on a canvas.

mod paint;
mod surface;
mod timeline;

use std::rc::Rc;

use web_sys::{Element, HtmlCanvasElement};
use yew::prelude::*;

use super::dom::{select_value, use_listener, use_size};
use super::gestures::Gesture;
use super::session::{Session, use_answer, use_session};
use crate::display::{BAR_HEIGHT, Flame, FlameBar, Pattern};
use crate::query::{FlameKind, FlameSpec};
use surface::Surface;
pub use surface::WHOLE;
use timeline::TimelineStrip;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub kind: FlameKind,
    pub zoom: (f64, f64),
    /// Gets the part to show: shares of the full width or, in time order, milliseconds. `None` is everything.
    pub on_zoom: Callback<Option<(f64, f64)>>,
}

#[component]
pub fn FlameGraph(Props { kind, zoom, on_zoom }: &Props) -> Html {
    let session = use_session();
    let (node, canvas) = (use_node_ref(), use_node_ref());
    let (width, height) = use_size(&node);
    // Rounding the width spares a question for every pixel of a resize.
    let spec = FlameSpec {
        kind: kind.clone(),
        zoom: *zoom,
        pixels: f64::from((width / 400.0).ceil().max(2.0) * 400.0),
        colouring: session.view.colour,
    };
    let flame = use_answer(&session, spec).unwrap_or_default();
    let zoom = if flame.timeline.is_some() { WHOLE } else { *zoom };
    let surface = Surface {
        session,
        flame: flame.clone(),
        zoom,
        width,
        node,
        on_zoom: on_zoom.clone(),
        cursor: use_state_eq(|| None),
    };
    use_listener(Some(&surface.node), "wheel", surface.on(Surface::on_wheel));

    let scrolled = use_state_eq(|| 0);
    let setter = scrolled.setter();
    use_listener(
        Some(&surface.node),
        "scroll",
        Callback::from(move |event: Event| setter.set(event.target_unchecked_into::<Element>().scroll_top())),
    );
    let view = &surface.session.view;
    let sight = paint::Sight { zoom, width, height, top: *scrolled as f32, dark: surface.session.dark };
    let (painted, target, cursor) =
        (flame.clone(), canvas.clone(), surface.cursor.and_then(|place| surface.bar_at(place)));
    use_effect_with(
        (Rc::as_ptr(&flame), sight, view.selection(), view.search.clone(), cursor),
        move |(_, sight, selection, search, _)| {
            let search = search.as_deref().and_then(|search| Pattern::new(search).ok());
            let marks = paint::Marks { selection: selection.as_ref(), search: search.as_ref(), cursor };
            target.cast::<HtmlCanvasElement>().inspect(|canvas| _ = paint::paint(canvas, &painted, *sight, &marks));
        },
    );

    let pointed = use_state_eq(|| None);
    let (point, leave) = (pointed.setter(), pointed.setter());
    // Answers lag behind a gesture, so it keeps its own account of what is in sight.
    let gesture = use_mut_ref(|| (Gesture::default(), WHOLE));
    let [pressing, dragging, releasing, clicking] = [(); 4].map(|()| gesture.clone());
    let position = |event: &PointerEvent| (event.client_x() as f32, event.client_y() as f32);
    let onpointerdown = surface.on(move |surface, event: PointerEvent| {
        if event.button() == 0 {
            let (gesture, shown) = &mut *pressing.borrow_mut();
            gesture.press(event.pointer_id(), position(&event));
            *shown = surface.shown();
            _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
        }
    });
    let onpointermove = surface.on(move |surface, event: PointerEvent| {
        let (gesture, shown) = &mut *dragging.borrow_mut();
        if let Some(step) = gesture.drag(event.pointer_id(), position(&event)) {
            *shown = surface.moved(*shown, step);
            surface.show_of_whole(*shown);
        }
        let bar = surface.bar_at(surface.locate(&event)).filter(|_| event.pointer_type() == "mouse");
        point.set(bar.map(|bar| (bar, event.client_x(), event.client_y())));
    });
    let release = Callback::from(move |event: PointerEvent| releasing.borrow_mut().0.release(event.pointer_id()));
    let onclick = surface.on(move |surface, event: MouseEvent| match surface.bar_at(surface.locate(&event)) {
        _ if std::mem::take(&mut clicking.borrow_mut().0.dragged) => {}
        Some(bar) if event.detail() > 1 => surface.show(bar.2, bar.3),
        bar => surface.choose(bar),
    });
    let is_zoomed = surface.shown() != WHOLE;
    html! {
        <div class="flame">
            if let Some(timeline) = &flame.timeline {
                <TimelineStrip timeline={timeline.clone()} on_select={on_zoom}/>
            }
            <div ref={&surface.node} class="bars" tabindex="0" role="application" onkeydown={surface.on(Surface::on_key)}
                aria-label="Flame graph. Arrow keys move between bars; the call trees hold the same figures.">
                <div style={format!("height:{}px", flame.rows() as f32 * BAR_HEIGHT)}>
                    <canvas ref={canvas} style={format!("width:{width}px;height:{height}px")} data-bars={flame.bars.len().to_string()}
                        {onclick} {onpointerdown} {onpointermove} onpointerup={&release} onpointercancel={&release}
                        onpointerleave={move |_| leave.set(None)}/>
                </div>
            </div>
            if is_zoomed {
                <button type="button" class="unzoom" onclick={on_zoom.reform(|_| None)}>{"Show all"}</button>
            }
            if flame.bars.is_empty() && flame.timeline.is_none() {
                <p class="caption empty">{&flame.caption}</p>
            } else {
                {footer(&surface.session, &flame, matches!(kind, FlameKind::CallersOf(_) | FlameKind::CalleesOf(_)))}
            }
            if let Some((bar, x, y)) = pointed.filter(|pointed| flame.bars.contains(&pointed.0)) { {tooltip(&flame, bar, x, y)} }
        </div>
    }
}

fn tooltip(flame: &Flame, bar: FlameBar, x: i32, y: i32) -> Html {
    html! {
        <div class="tooltip" style={format!("--x:{x}px;--y:{y}px")}>
            <b>{flame.figures(bar)}</b>
            <p>{flame.labels[bar.0 as usize].tooltip.trim_end()}</p>
        </div>
    }
}

fn footer(session: &Session, flame: &Flame, is_local: bool) -> Html {
    let colourings = flame.colourings.clone();
    let onchange = session.on(move |view, event: Event| {
        view.colour = select_value(&event).parse().ok().and_then(|at: usize| colourings.get(at).copied())
    });
    html! {
        <div class="footer">
            <span>{&flame.caption}</span>
            if !is_local && flame.colourings.len() > 1 {
                <ul class="legend" aria-label="Legend">
                    for (fill, text) in &flame.legend {
                        <li><span class="key fill" style={format!("background:{}", fill.colour(session.dark))}/>{text}</li>
                    }
                </ul>
                <select aria-label="Colour by" {onchange}>
                    for (at, &colouring) in flame.colourings.iter().enumerate() {
                        <option value={at.to_string()} selected={Some(colouring) == flame.colouring}>{format!("{colouring:?}")}</option>
                    }
                </select>
            }
        </div>
    }
}
