//! A modal dialog. The browser keeps the focus inside it, and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::dom::use_listener;
use super::icons::{CLOSE, icon_button};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: &'static str,
    pub on_close: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { title, on_close, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()));
    use_listener(Some(&node), "close", on_close.reform(|_: Event| ()));
    // The page's own shortcuts rest while the dialog is open.
    use_listener(Some(&node), "keydown", Callback::from(|event: Event| event.stop_propagation()));
    let dialog = node.clone();
    let close = Callback::from(move |_| _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.close()));
    html! {
        <dialog ref={node} aria-label={*title}>
            <div class="toolbar"><h2>{*title}</h2><span class="spacer"/>{icon_button(CLOSE, "Close", close)}</div>
            {children.clone()}
        </dialog>
    }
}
