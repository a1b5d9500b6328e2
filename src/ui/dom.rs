//! Small hooks and helpers over the browser's own interfaces.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, Element, EventTarget, HtmlAnchorElement, HtmlElement, HtmlInputElement, HtmlSelectElement, ResizeObserver,
    Url,
};
use yew::prelude::*;

/// A position goes into the view, and so into the link, once it has not changed for this long.
pub const REST_MS: u32 = 150;

/// The element's inner width and height in CSS pixels; zeros until it is laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> (f32, f32) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().expect("the measured element is always rendered");
        let measured = element.clone();
        let measure = move || setter.set((measured.client_width() as f32, measured.client_height() as f32));
        measure();
        let on_resize = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("a function is a valid callback");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    *size
}

/// Listens on an element, or on the window, with a handler that may prevent the default action.
#[hook]
pub fn use_listener<E>(node: Option<&NodeRef>, kind: &'static str, handler: Callback<E>)
where
    E: JsCast + 'static,
{
    let current = use_mut_ref(Callback::noop);
    *current.borrow_mut() = handler;
    use_effect_with(node.cloned(), move |node| {
        let target: EventTarget =
            node.as_ref().and_then(NodeRef::get).map_or_else(|| gloo::utils::window().into(), Into::into);
        let listener = EventListener::new_with_options(
            &target,
            kind,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let handler = current.borrow().clone();
                handler.emit(event.clone().unchecked_into());
            },
        );
        move || drop(listener)
    });
}

/// A single key that works wherever no field has the focus. The handler gives `Some` if the key was its own.
#[hook]
pub fn use_shortcut<Handler>(handler: Handler)
where
    Handler: Fn(&str) -> Option<()> + 'static,
{
    let on_key = move |event: KeyboardEvent| {
        if !is_typing(&event) && !has_modifier(&event) && handler(&event.key()).is_some() {
            event.prevent_default();
        }
    };
    use_listener(None, "keydown", on_key.into());
}

pub fn input_value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn select_value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlSelectElement>().value()
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest(selector).ok()?
}

/// Keys and pastes belong to a field while it has the focus.
pub fn is_typing(event: &Event) -> bool {
    closest(event, "input[type=text], input[type=search], select").is_some()
}

pub fn has_modifier(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key() || event.alt_key()
}

pub fn focus(element: Option<Element>) -> Option<HtmlElement> {
    element?.dyn_into::<HtmlElement>().ok().filter(|element| element.focus().is_ok())
}

/// Whether the main pointer is a finger, which needs larger targets.
pub fn is_touch() -> bool {
    gloo::utils::window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

pub fn copy(text: &str) {
    _ = gloo::utils::window().navigator().clipboard().write_text(text);
}

/// Offers the bytes as a download.
pub fn save(name: &str, bytes: &Blob) {
    // Without a type, a browser may add `.txt` to the name.
    let typed = bytes.slice_with_f64_and_f64_and_content_type(0.0, bytes.size(), "application/octet-stream");
    let Ok(url) = typed.and_then(|blob| Url::create_object_url_with_blob(&blob)) else { return };
    let link: HtmlAnchorElement = gloo::utils::document().create_element("a").expect("`a` is a tag").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // No event says when the download has taken hold of the blob.
    Timeout::new(60_000, move || _ = Url::revoke_object_url(&url)).forget();
}
