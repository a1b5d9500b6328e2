//! The page's one state, and its reducer.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::client::{Event, Progress};
use crate::model::View;
use crate::worker::protocol::Upload;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Idle,
    Reading(Progress),
    /// The files are read, and the first answers about them are on their way.
    Drawing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
    /// The file that was refused.
    pub file: Option<Upload>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub view: Rc<View>,
    pub origins: Origins,
    /// Counts the changes of the loaded data. An answer from an earlier revision is out of date.
    pub revision: u32,
    pub phase: Phase,
    pub last_file_refused: bool,
    pub messages: Vec<Message>,
    pub dark: bool,
}

/// The data that a link brings with it. It is no part of the view, so it stays out of bundles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origins {
    pub url: Vec<String>,
    pub example: Option<u8>,
}

pub enum Action {
    /// The user followed a link, or went back or forward.
    Navigate(Box<View>, Origins),
    EditOrigins(Box<dyn FnOnce(&mut Origins)>),
    Worker(Event),
    Edit(Box<dyn FnOnce(&mut View)>),
    /// Every component shows a current answer.
    Drawn,
    Dismiss(usize),
    Theme {
        dark: bool,
    },
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = (*self).clone();
        match action {
            Action::Worker(Event::Progress(progress)) => {
                if state.phase == Phase::Idle {
                    state.messages.clear();
                }
                state.phase = Phase::Reading(progress);
            }
            Action::Worker(Event::Loaded { refused }) => {
                (state.phase, state.last_file_refused) = (Phase::Drawing, refused);
                state.revision += 1;
            }
            Action::Worker(Event::Changed) => state.revision += 1,
            Action::Worker(Event::Error(text)) => state.messages.push(Message { text, is_error: true, file: None }),
            Action::Worker(Event::Refused(text, file)) => state.messages.push(Message { text, is_error: true, file }),
            Action::Worker(Event::Note(text)) => state.messages.push(Message { text, is_error: false, file: None }),
            Action::Navigate(view, origins) => (state.view, state.origins) = (view.into(), origins),
            Action::EditOrigins(edit) => edit(&mut state.origins),
            Action::Edit(edit) => edit(Rc::make_mut(&mut state.view)),
            Action::Drawn if state.phase == Phase::Drawing => state.phase = Phase::Idle,
            Action::Drawn => {}
            Action::Theme { dark } => state.dark = dark,
            Action::Dismiss(at) => {
                state.messages = state.messages.into_iter().enumerate().filter(|m| m.0 != at).map(|m| m.1).collect();
                state.last_file_refused &= state.messages.iter().any(|message| message.is_error);
            }
        }
        Rc::new(state)
    }
}
