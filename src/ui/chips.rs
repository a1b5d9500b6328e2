//! One chip for each loaded file.

use yew::prelude::*;

use super::dom::is_touch;
use super::format_picker::format_picker;
use super::icons::{ADD, BASELINE, CLOSE, WARNING, icon, icon_button};
use super::intake::open_chooser;
use super::menu::Menu;
use super::origins::forget;
use super::session::{Loaded, use_session};
use crate::model::{Role, View};
use crate::names::paths::base_name;
use crate::query::PartInfo;
use crate::worker::protocol::Request;

/// Further files, such as hundreds of shards, go into a list that opens on demand. Each picker in the bar takes the
/// room of one chip.
const CHIPS_IN_BAR: usize = 3;

#[component]
pub fn Chips(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let chip = |part: &PartInfo| {
        let (client, id, is_baseline) = (session.client.clone(), part.id, part.role == Role::Baseline);
        let switch_role =
            move |_| client.send(Request::SetRole(id, if is_baseline { Role::Current } else { Role::Baseline }));
        let picker = session.client.file_of(part).map(|file| format_picker(&session.client, &file));
        let (session, id, name) = (session.clone(), part.id, part.name.clone());
        let is_last = overview.parts.len() == 1;
        let remove = Callback::from(move |_| {
            session.client.remove(id);
            let name = name.clone();
            session.edit_origins(move |origins| forget(origins, &name));
            if is_last {
                session.edit(|view| *view = View::default());
            }
        });
        html! {
            <li class={classes!("chip", is_baseline.then_some("baseline"))} key={part.id} title={part.name.clone()}>
                if !part.notices.is_empty() { <span class="warns">{icon(WARNING)}</span> }
                <span class="file">{base_name(&part.name)}</span>
                <span class="format">{if is_baseline { "baseline" } else { &part.format }}{picker}</span>
                if part.can_be_baseline {
                    <button type="button" class="icon-button" aria-pressed={is_baseline.to_string()} title="Compare with this file, as the baseline"
                        aria-label={format!("Use {} as the baseline", part.name)} onclick={switch_role}>{icon(BASELINE)}</button>
                }
                {icon_button(CLOSE, format!("Remove {}", part.name), remove)}
            </li>
        }
    };
    let pickers = usize::from(overview.metrics.len() > 1) + usize::from(!overview.threads.is_empty());
    let room = match overview.parts.len() {
        _ if is_touch() => 1,
        ..=2 => 2,
        _ => CHIPS_IN_BAR - pickers,
    };
    let (in_bar, others) = overview.parts.split_at(overview.parts.len().min(room));
    let more = format!("+{} more", others.len());
    html! {
        <div class="chips">
            <ul aria-label="Loaded files">{for in_bar.iter().map(chip)}</ul>
            if !others.is_empty() {
                <Menu id="more-files" label={html! { {&more} }} name={format!("{more} files")}>
                    <ul>{for others.iter().map(chip)}</ul>
                </Menu>
            }
            {icon_button(ADD, "Add files", Callback::from(open_chooser))}
        </div>
    }
}
