//! Errors, notes and the progress of loading.

use yew::prelude::*;

use super::client::Progress;
use super::format_picker::format_picker;
use super::icons::{CLOSE, WARNING, icon, icon_button};
use super::session::use_session;
use super::state::{Action, Message, Phase};
use crate::display::numbers::{bytes, counted};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub messages: Vec<Message>,
    pub phase: Phase,
}

#[component]
pub fn Messages(Props { messages, phase }: &Props) -> Html {
    let session = use_session();
    let message = |(at, message): (usize, &Message)| {
        let dispatch = session.dispatch.clone();
        let (class, role) = if message.is_error { ("message error", "alert") } else { ("message", "status") };
        html! {
            <div {class}>
                if message.is_error { {icon(WARNING)} }
                <p {role}>{&message.text}</p>
                if let Some(file) = &message.file { {format_picker(&session.client, file)} }
                {icon_button(CLOSE, "Dismiss", Callback::from(move |_| dispatch.dispatch(Action::Dismiss(at))))}
            </div>
        }
    };
    let client = session.client.clone();
    html! {
        <>
            <div class="messages">{for messages.iter().enumerate().map(message)}</div>
            if *phase != Phase::Idle {
                <div class="progress" role="status">
                    if let Phase::Reading(progress) = phase {
                        {reading(progress)}
                        <button type="button" id="cancel" onclick={move |_| client.cancel()}>{"Cancel"}</button>
                    } else {
                        <div><p>{"Drawing\u{2026}"}</p><progress aria-label="Drawing"/></div>
                    }
                </div>
            }
        </>
    }
}

fn reading(Progress { name, read, size, files_waiting }: &Progress) -> Html {
    let known = (*size > 0.0).then(|| (read / size).to_string());
    let of = if *size > 0.0 { format!(" of {}", bytes(*size as u64)) } else { String::new() };
    let waiting =
        if *files_waiting > 0 { format!(", {} waiting", counted(*files_waiting, "file")) } else { String::new() };
    html! {
        <div>
            <p>{"Reading "}<b>{name}</b></p>
            <progress value={known} aria-label="Reading"/>
            <p class="detail">{bytes(*read as u64)}{of}{waiting}</p>
        </div>
    }
}
