//! The page. It holds the view and what is on screen; every figure comes from the worker.

mod app;
mod boot;
mod cells;
mod chips;
mod client;
mod columns;
mod details;
mod dialog;
mod dom;
mod download;
mod example;
mod filters;
mod flame;
mod folders;
mod format_picker;
mod gestures;
mod graph;
mod history;
mod icons;
mod intake;
mod keys;
mod landing;
mod menu;
mod messages;
mod missing;
mod origins;
mod pane;
mod picture_pane;
mod prefix_map;
mod recipes;
mod scroller;
mod session;
mod share;
mod source;
mod splitter;
mod state;
mod table;
mod table_pane;
mod theme;
mod top_bar;
mod treemap;
mod workbench;

pub fn mount() {
    let root = gloo::utils::document().get_element_by_id("app").expect("the page has an element to mount on");
    yew::Renderer::<app::App>::with_root(root).render();
}
