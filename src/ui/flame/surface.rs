//! What the pointer and the keys do to a flame graph.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::display::{BAR_HEIGHT, Flame, FlameBar};
use crate::ui::dom::has_modifier;
use crate::ui::gestures::Move;
use crate::ui::session::Session;

pub const WHOLE: (f64, f64) = (0.0, 1.0);
/// Beyond this zoom, doubles can no longer tell pixels apart.
const NARROWEST: f64 = 1e-9;
const KEY_ZOOM: f64 = 0.6;
const KEY_PAN: f64 = 0.2;

#[derive(Clone)]
pub struct Surface {
    pub session: Session,
    pub flame: Rc<Flame>,
    pub zoom: (f64, f64),
    pub width: f32,
    pub node: NodeRef,
    pub on_zoom: Callback<Option<(f64, f64)>>,
    /// The bar that the keys move from, as its depth and its middle.
    pub cursor: UseStateHandle<Option<(u32, f64)>>,
}

impl Surface {
    pub fn bar_at(&self, (depth, share): (u32, f64)) -> Option<FlameBar> {
        self.flame.bars.iter().copied().find(|bar| bar.1 == depth && (bar.2..bar.3).contains(&share))
    }

    /// The depth and the share of the full width under the pointer.
    pub fn locate(&self, event: &MouseEvent) -> (u32, f64) {
        let Some(element) = self.node.cast::<Element>() else { return (0, 0.0) };
        let area = element.get_bounding_client_rect();
        let down = f64::from(event.client_y() + element.scroll_top()) - area.top();
        let across = (f64::from(event.client_x()) - area.left()) / f64::from(self.width);
        ((down / f64::from(BAR_HEIGHT)) as u32, self.zoom.0 + across * (self.zoom.1 - self.zoom.0))
    }

    /// Both ends are in the bars' own coordinates, which in time order span only the range that is shown.
    pub fn show(&self, from: f64, to: f64) {
        let (start, end) = self.flame.timeline.as_ref().map_or(WHOLE, |timeline| timeline.shown);
        let width = ((to - from) * (end - start)).clamp(NARROWEST, 1.0);
        let left = (start + from * (end - start)).clamp(0.0, 1.0 - width);
        self.show_of_whole((left, left + width));
    }

    /// What is in sight, as shares of the whole graph or of the whole run.
    pub fn shown(&self) -> (f64, f64) {
        self.flame.timeline.as_ref().map_or(self.zoom, |timeline| timeline.shown)
    }

    pub fn show_of_whole(&self, (from, to): (f64, f64)) {
        let length = self.flame.timeline.as_ref().map_or(1.0, |timeline| timeline.length);
        self.on_zoom.emit((to - from < 1.0).then_some((from * length, to * length)));
    }

    fn scale_about(&self, share: f64, factor: f64) {
        self.show(share + (self.zoom.0 - share) * factor, share + (self.zoom.1 - share) * factor);
    }

    /// By a share of what is in sight.
    fn pan(&self, share: f64) {
        let shift = share * (self.zoom.1 - self.zoom.0);
        self.show(self.zoom.0 + shift, self.zoom.1 + shift);
    }

    /// What is [`Self::shown`] after a move, if `from` and `to` were before it.
    pub fn moved(&self, (from, to): (f64, f64), Move { factor, centre, shift }: Move) -> (f64, f64) {
        let left = self.node.cast::<Element>().map_or(0.0, |element| element.get_bounding_client_rect().left());
        let across = |pixels: f32| (f64::from(pixels) - left) / f64::from(self.width);
        let width = ((to - from) / f64::from(factor)).clamp(NARROWEST, 1.0);
        let held = from + across(centre.0) * (to - from);
        let start = (held - across(centre.0 + shift.0) * width).clamp(0.0, 1.0 - width);
        (start, start + width)
    }

    pub fn choose(&self, bar: Option<FlameBar>) {
        self.cursor.set(bar.map(|bar| (bar.1, bar.2.max(self.zoom.0).midpoint(bar.3.min(self.zoom.1)))));
        let target = bar.and_then(|bar| self.flame.labels[bar.0 as usize].target.clone());
        self.session.edit(|view| view.select(target));
    }

    pub fn on_wheel(&self, event: WheelEvent) {
        if event.ctrl_key() || event.meta_key() {
            self.scale_about(self.locate(&event).1, (event.delta_y() * 0.01).clamp(-0.5, 0.5).exp());
        } else if event.delta_x().abs() > event.delta_y().abs() {
            self.pan(event.delta_x() / f64::from(self.width));
        } else {
            return;
        }
        event.prevent_default();
    }

    pub fn on_key(&self, event: KeyboardEvent) {
        let current = self.cursor.and_then(|place| self.bar_at(place));
        let middle = self.cursor.map_or(self.zoom.0.midpoint(self.zoom.1), |place| place.1);
        match (event.key().as_str(), current) {
            _ if has_modifier(&event) => return,
            ("+" | "=", _) => self.scale_about(middle, KEY_ZOOM),
            ("-", _) => self.scale_about(middle, 1.0 / KEY_ZOOM),
            ("0", _) => self.on_zoom.emit(None),
            ("Enter", Some(bar)) => self.show(bar.2, bar.3),
            ("ArrowLeft", _) if event.shift_key() => self.pan(-KEY_PAN),
            ("ArrowRight", _) if event.shift_key() => self.pan(KEY_PAN),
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

    pub fn on<E: 'static>(&self, handler: impl Fn(&Self, E) + 'static) -> Callback<E> {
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
