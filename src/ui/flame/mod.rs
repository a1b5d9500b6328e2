//! A flame graph on a canvas.

mod paint;
mod timeline;

use std::rc::Rc;

use web_sys::{Element, HtmlCanvasElement};
use yew::prelude::*;

use super::dom::{has_modifier, select_value, use_listener, use_size};
use super::session::{Session, use_answer, use_session};
use crate::display::{BAR_HEIGHT, Flame, FlameBar, Pattern};
use crate::query::{FlameKind, FlameSpec};
use timeline::TimelineStrip;

pub const WHOLE: (f64, f64) = (0.0, 1.0);
/// Beyond this zoom, doubles can no longer tell pixels apart.
const NARROWEST: f64 = 1e-9;
const KEY_ZOOM: f64 = 0.6;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub kind: FlameKind,
    pub zoom: (f64, f64),
    /// Gets the part to show: shares of the full width or, in time order, milliseconds. `None` is everything.
    pub on_zoom: Callback<Option<(f64, f64)>>,
}

/// What the handlers share.
#[derive(Clone)]
struct Surface {
    session: Session,
    flame: Rc<Flame>,
    zoom: (f64, f64),
    width: f32,
    node: NodeRef,
    on_zoom: Callback<Option<(f64, f64)>>,
    /// The bar that the keys move from, as its depth and its middle.
    cursor: UseStateHandle<Option<(u32, f64)>>,
}

impl Surface {
    fn bar_at(&self, (depth, share): (u32, f64)) -> Option<FlameBar> {
        self.flame.bars.iter().copied().find(|bar| bar.1 == depth && (bar.2..bar.3).contains(&share))
    }

    /// The depth and the share of the full width under the pointer.
    fn locate(&self, event: &MouseEvent) -> (u32, f64) {
        let Some(element) = self.node.cast::<Element>() else { return (0, 0.0) };
        let area = element.get_bounding_client_rect();
        let down = f64::from(event.client_y() + element.scroll_top()) - area.top();
        let across = (f64::from(event.client_x()) - area.left()) / f64::from(self.width);
        ((down / f64::from(BAR_HEIGHT)) as u32, self.zoom.0 + across * (self.zoom.1 - self.zoom.0))
    }

    /// Both ends are in the bars' own coordinates, which in time order span only the range that is shown.
    fn show(&self, from: f64, to: f64) {
        let ((start, end), length) =
            self.flame.timeline.as_ref().map_or((WHOLE, 1.0), |timeline| (timeline.shown, timeline.length));
        let width = ((to - from) * (end - start)).clamp(NARROWEST, 1.0);
        let left = (start + from * (end - start)).clamp(0.0, 1.0 - width);
        self.on_zoom.emit((width < 1.0).then_some((left * length, (left + width) * length)));
    }

    fn scale_about(&self, share: f64, factor: f64) {
        self.show(share + (self.zoom.0 - share) * factor, share + (self.zoom.1 - share) * factor);
    }

    fn choose(&self, bar: Option<FlameBar>) {
        self.cursor.set(bar.map(|bar| (bar.1, bar.2.max(self.zoom.0).midpoint(bar.3.min(self.zoom.1)))));
        let target = bar.and_then(|bar| self.flame.labels[bar.0 as usize].target.clone());
        self.session.edit(|view| view.select(target));
    }

    fn on_wheel(&self, event: WheelEvent) {
        let width = self.zoom.1 - self.zoom.0;
        if event.ctrl_key() || event.meta_key() {
            self.scale_about(self.locate(&event).1, (event.delta_y() * 0.01).clamp(-0.5, 0.5).exp());
        } else if event.delta_x().abs() > event.delta_y().abs() {
            let shift = event.delta_x() / f64::from(self.width) * width;
            self.show(self.zoom.0 + shift, self.zoom.1 + shift);
        } else {
            return;
        }
        event.prevent_default();
    }

    fn on_key(&self, event: KeyboardEvent) {
        let current = self.cursor.and_then(|place| self.bar_at(place));
        let middle = self.cursor.map_or(self.zoom.0.midpoint(self.zoom.1), |place| place.1);
        match (event.key().as_str(), current) {
            _ if has_modifier(&event) => return,
            ("+" | "=", _) => self.scale_about(middle, KEY_ZOOM),
            ("-", _) => self.scale_about(middle, 1.0 / KEY_ZOOM),
            ("0", _) => self.on_zoom.emit(None),
            ("Enter", Some(bar)) => self.show(bar.2, bar.3),
            (key, _) if key.starts_with("Arrow") => {
                let next = current
                    .map_or(self.flame.bars.first().copied(), |bar| neighbour(&self.flame, bar, key).or(current));
                self.choose(next);
                if let Some((bar, element)) = next.zip(self.node.cast::<Element>()) {
                    let (top, room) = ((bar.1 as f32 * BAR_HEIGHT) as i32, element.client_height() - BAR_HEIGHT as i32);
                    element.set_scroll_top(element.scroll_top().clamp(top - room.max(0), top));
                }
            }
            _ => return,
        }
        event.prevent_default();
    }

    fn on<E: 'static>(&self, handler: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let surface = self.clone();
        Callback::from(move |event| handler(&surface, event))
    }
}

fn neighbour(flame: &Flame, from: FlameBar, key: &str) -> Option<FlameBar> {
    let level = |depth: u32| flame.bars.iter().copied().filter(move |bar| bar.1 == depth);
    let overlaps = |bar: &FlameBar| bar.2 < from.3 && bar.3 > from.2;
    let widest = |a: &FlameBar, b: &FlameBar| {
        (a.3.min(from.3) - a.2.max(from.2)).total_cmp(&(b.3.min(from.3) - b.2.max(from.2)))
    };
    match key {
        "ArrowUp" => level(from.1.checked_sub(1)?).filter(overlaps).max_by(widest),
        "ArrowDown" => level(from.1 + 1).filter(overlaps).max_by(widest),
        "ArrowLeft" => level(from.1).filter(|bar| bar.2 < from.2).max_by(|a, b| a.2.total_cmp(&b.2)),
        _ => level(from.1).filter(|bar| bar.2 > from.2).min_by(|a, b| a.2.total_cmp(&b.2)),
    }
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
    let onpointermove = surface.on(move |surface, event: PointerEvent| {
        let bar = surface.bar_at(surface.locate(&event)).filter(|_| event.pointer_type() == "mouse");
        point.set(bar.map(|bar| (bar, event.client_x(), event.client_y())));
    });
    let onclick = surface.on(|surface, event: MouseEvent| match surface.bar_at(surface.locate(&event)) {
        Some(bar) if event.detail() > 1 => surface.show(bar.2, bar.3),
        bar => surface.choose(bar),
    });
    let is_zoomed = flame.timeline.as_ref().map_or(zoom, |timeline| timeline.shown) != WHOLE;
    html! {
        <div class="flame">
            if let Some(timeline) = &flame.timeline {
                <TimelineStrip timeline={timeline.clone()} on_select={on_zoom}/>
            }
            <div ref={&surface.node} class="bars" tabindex="0" role="application" onkeydown={surface.on(Surface::on_key)}
                aria-label="Flame graph. Arrow keys move between bars; the call trees hold the same figures.">
                <div style={format!("height:{}px", flame.rows() as f32 * BAR_HEIGHT)}>
                    <canvas ref={canvas} style={format!("width:{width}px;height:{height}px")} data-bars={flame.bars.len().to_string()}
                        {onclick} {onpointermove} onpointerleave={move |_| leave.set(None)}/>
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
