//! A button that opens a small panel, which closes on a choice, on Escape and on a click elsewhere.

use web_sys::{Element, Node};
use yew::prelude::*;

use super::dom::{closest, focus, use_listener};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: &'static str,
    pub label: Html,
    /// For screen readers. It holds the label's text, so that speech input finds the button.
    pub name: AttrValue,
    pub children: Html,
}

#[component]
pub fn Menu(Props { id, label, name, children }: &Props) -> Html {
    let node = use_node_ref();
    let menu = node.clone();
    let close_if = move |test: fn(&Element, &Event) -> bool| {
        let menu = menu.clone();
        Callback::from(move |event: Event| {
            menu.cast::<Element>().filter(|menu| menu.has_attribute("open") && test(menu, &event)).inspect(close);
        })
    };
    let is_done = |menu: &Element, event: &Event| {
        !menu.contains(event.target_dyn_into::<Node>().as_ref()) || closest(event, ".choice").is_some()
    };
    use_listener(None, "click", close_if(is_done));
    use_listener(Some(&node), "submit", close_if(|_, _| true));
    let is_escape = |_: &Element, event: &Event| {
        let is_escape = wasm_bindgen::JsCast::unchecked_ref::<KeyboardEvent>(event).key() == "Escape";
        is_escape.then(|| event.stop_propagation()).is_some()
    };
    use_listener(Some(&node), "keydown", close_if(is_escape));
    html! {
        <details ref={node} class="menu" id={*id}>
            <summary aria-label={name}>{label.clone()}</summary>
            <div>{children.clone()}</div>
        </details>
    }
}

/// The focus must not stay behind in the closed panel.
fn close(menu: &Element) {
    if menu.matches(":focus-within").unwrap_or(false) {
        focus(menu.first_element_child());
    }
    _ = menu.remove_attribute("open");
}
