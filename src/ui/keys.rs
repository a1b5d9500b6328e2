//! The list of keys, which `?` opens.

use yew::prelude::*;

use super::dialog::Dialog;
use super::dom::use_shortcut;
use super::icons::{HELP, icon_button};

/// Each a place, and its keys with what they do.
const KEYS: &[(&str, &[(&str, &str)])] = &[
    (
        "Anywhere",
        &[
            ("/", "Search; Enter then goes to the first match"),
            ("1 \u{2026} 9", "Switch tables"),
            ("v", "Next picture"),
            ("n p", "Next and previous miss in the source"),
            ("Esc", "Clear the selection, then the search, then the centre"),
            ("Tab", "Move between panes and controls"),
            ("\u{2190} \u{2192}", "Move within a row of tabs or a treemap, or move a splitter"),
        ],
    ),
    (
        "Tables",
        &[
            ("\u{2191} \u{2193}", "Select a row; also Page Up, Page Down, Home and End"),
            ("\u{2190} \u{2192}", "Close and open a row"),
            ("Enter", "Centre the graph on a function, or enter a folder"),
        ],
    ),
    (
        "Graphs and flame graphs",
        &[
            ("\u{2191} \u{2193}", "Caller and callee"),
            ("\u{2190} \u{2192}", "The neighbours; with Shift, the arrows pan"),
            ("Enter", "Centre on the node, or zoom to the bar or the time that it ran"),
            ("Space", "Show hidden callees, or fold a loop"),
            ("+ \u{2212} 0", "Zoom in, out, and to everything"),
        ],
    ),
];

#[component]
pub fn KeyHelp() -> Html {
    let is_open = use_state(|| false);
    let (by_key, by_click, close) = (is_open.setter(), is_open.setter(), is_open.setter());
    use_shortcut(move |key| (key == "?").then(|| by_key.set(true)));
    html! {
        <>
            <span class="wide-only">{icon_button(HELP, "List the keys", Callback::from(move |_| by_click.set(true)))}</span>
            if *is_open {
                <Dialog title="Keys" on_close={move |()| close.set(false)}>
                    for &(place, keys) in KEYS {
                        <section class="keys">
                            <h3>{place}</h3>
                            <dl>
                                for &(key, effect) in keys {
                                    <div><dt><kbd>{key}</kbd></dt><dd>{effect}</dd></div>
                                }
                            </dl>
                        </section>
                    }
                </Dialog>
            }
        </>
    }
}
