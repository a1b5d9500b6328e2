//! The arithmetic of a list that renders only the rows in sight.

use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use super::dom::{REST_MS, use_listener, use_size};

/// Rows are fetched and rendered in blocks, so that most scroll events change nothing.
const BLOCK: usize = 16;
/// Firefox ignores heights above 17.8 million pixels. A longer list scrolls faster instead.
const MAX_HEIGHT: f64 = 10_000_000.0;

#[derive(Clone, PartialEq)]
pub struct Scroller {
    pub node: NodeRef,
    /// The rows to render.
    pub first: usize,
    pub count: usize,
    /// How many whole rows are in sight.
    pub page: usize,
    pub width: f32,
    /// The height of the element that holds the rows.
    pub height: f64,
    row_height: f64,
    /// Pixels of the list for each pixel scrolled.
    speed: f64,
    /// What to add to a row's place in the list to get its place in the element.
    shift: f64,
}

/// `covered` is the height of a sticky header. `on_rest` gets the first row in sight once scrolling has stopped.
#[hook]
pub fn use_scroller(length: usize, row_height: f64, covered: f64, on_rest: Callback<usize>) -> Scroller {
    let node = use_node_ref();
    let (width, height) = use_size(&node);
    let visible = (f64::from(height) - covered).max(row_height);
    let full = length as f64 * row_height;
    let speed = if full > MAX_HEIGHT { (full - visible) / (MAX_HEIGHT - visible) } else { 1.0 };
    let position = use_state_eq(|| (0, 0.0));
    let setter = position.setter();
    let rest = use_mut_ref(|| None);
    let on_scroll = move |event: Event| {
        let top = f64::from(event.target_unchecked_into::<Element>().scroll_top());
        setter.set(((top * speed / row_height) as usize / BLOCK, top - top * speed));
        let on_rest = on_rest.clone();
        rest.replace(Some(Timeout::new(REST_MS, move || on_rest.emit((top * speed / row_height).round() as usize))));
    };
    use_listener(Some(&node), "scroll", on_scroll.into());
    let (block, shift) = *position;
    // The first question goes out before the list is measured, so it asks for a window's worth.
    let window_height = use_memo((), |()| gloo::utils::window().inner_height().ok().and_then(|height| height.as_f64()));
    let count = (window_height.unwrap_or(0.0).max(visible) / row_height) as usize + 2 * BLOCK;
    let first = (block * BLOCK).saturating_sub(BLOCK / 2);
    Scroller {
        node,
        first,
        count,
        page: (visible / row_height) as usize,
        width,
        height: full.min(MAX_HEIGHT),
        row_height,
        speed,
        shift,
    }
}

impl Scroller {
    /// Places a block of rows that starts with row `first`.
    pub fn offset_style(&self, first: usize) -> String {
        format!("transform:translateY({}px)", first as f64 * self.row_height + self.shift)
    }

    pub fn scroll_to(&self, row: f64) {
        let top = (row * self.row_height / self.speed).round() as i32;
        self.node.cast::<Element>().inspect(|element| element.set_scroll_top(top));
    }

    /// Scrolls no further than needed, but puts a row that is far away a third of the way down.
    pub fn reveal(&self, row: usize) {
        let Some(element) = self.node.cast::<Element>() else { return };
        let top_row = f64::from(element.scroll_top()) * self.speed / self.row_height;
        let (row, page) = (row as f64, self.page.max(1) as f64);
        let near = top_row.clamp(row + 1.0 - page, row);
        let wanted = if (near - top_row).abs() > page { row - (page / 3.0).floor() } else { near };
        self.scroll_to(wanted);
    }
}
