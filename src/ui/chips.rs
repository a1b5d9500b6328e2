//! One chip for each loaded file.

use std::rc::Rc;

use yew::prelude::*;

use super::icons::{ADD, CLOSE, WARNING, icon, icon_button};
use super::intake::open_chooser;
use super::menu::Menu;
use super::origins::forget;
use super::session::use_session;
use crate::model::View;
use crate::names::paths::base_name;
use crate::query::{Overview, PartInfo};
use crate::worker::protocol::Request;

/// Further files, such as hundreds of shards, go into a list that opens on demand.
const CHIPS_IN_BAR: usize = 3;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Rc<Overview>,
}

#[component]
pub fn Chips(Props { overview }: &Props) -> Html {
    let session = use_session();
    let chip = |part: &PartInfo| {
        let (session, id, name) = (session.clone(), part.id, part.name.clone());
        let is_last = overview.parts.len() == 1;
        let remove = Callback::from(move |_| {
            session.client.send(Request::Remove(id));
            let name = name.clone();
            session.edit_origins(move |origins| forget(origins, &name));
            if is_last {
                session.edit(|view| *view = View::default());
            }
        });
        html! {
            <li class="chip" key={part.id} title={part.name.clone()}>
                if !part.notices.is_empty() { <span class="warns">{icon(WARNING)}</span> }
                <span class="file">{base_name(&part.name)}</span>
                <span class="format">{&part.format}</span>
                {icon_button(CLOSE, format!("Remove {}", part.name), remove)}
            </li>
        }
    };
    let (in_bar, others) = overview.parts.split_at(overview.parts.len().min(CHIPS_IN_BAR));
    html! {
        <div class="chips">
            <ul aria-label="Loaded files">{for in_bar.iter().map(chip)}</ul>
            if !others.is_empty() {
                <Menu id="more-files" label={html! { {format!("+{} more", others.len())} }} name="More files">
                    <ul>{for others.iter().map(chip)}</ul>
                </Menu>
            }
            {icon_button(ADD, "Add files", Callback::from(open_chooser))}
        </div>
    }
}
