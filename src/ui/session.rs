//! The page's one state, its reducer, and the hook through which components question the worker.

use std::cell::Cell;
use std::rc::Rc;

use gloo::utils::body;
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::client::{Client, Event, Progress};
use crate::model::{Scope, View};
use crate::query::Question;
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

/// What every component can reach.
#[derive(Clone)]
pub struct Session {
    pub view: Rc<View>,
    pub revision: u32,
    pub dark: bool,
    pub client: Client,
    pub dispatch: UseReducerDispatcher<State>,
    /// How many components show an answer that is out of date.
    pub waiting: Rc<Cell<usize>>,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        (&self.view, self.revision, self.dark) == (&other.view, other.revision, other.dark)
    }
}

impl Session {
    pub fn edit(&self, edit: impl FnOnce(&mut View) + 'static) {
        self.dispatch.dispatch(Action::Edit(Box::new(edit)));
    }

    pub fn edit_origins(&self, edit: impl FnOnce(&mut Origins) + 'static) {
        self.dispatch.dispatch(Action::EditOrigins(Box::new(edit)));
    }

    /// A handler that changes the view.
    pub fn on<Input: 'static>(&self, edit: impl Fn(&mut View, Input) + Clone + 'static) -> Callback<Input> {
        let session = self.clone();
        Callback::from(move |input| {
            let edit = edit.clone();
            session.edit(move |view| edit(view, input));
        })
    }
}

#[hook]
pub fn use_session() -> Session {
    use_context::<Session>().expect("components are inside the app")
}

/// Held from the render that finds an answer out of date until the new one is in the DOM. While any is held, the
/// body has `data-waiting`, by which the benchmark times an interaction.
struct Waiting(Session);

impl Waiting {
    fn new(session: &Session) -> Self {
        if session.waiting.replace(session.waiting.get() + 1) == 0 {
            _ = body().set_attribute("data-waiting", "");
        }
        Self(session.clone())
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.waiting.set(self.0.waiting.get() - 1);
        if self.0.waiting.get() == 0 {
            _ = body().remove_attribute("data-waiting");
            self.0.dispatch.dispatch(Action::Drawn);
        }
    }
}

/// The latest answer, which may be to an earlier question, so that the screen never blinks empty. One question is
/// under way at a time: those that are superseded while they wait are never asked.
#[hook]
pub fn use_answer<Q>(session: &Session, question: Q) -> Option<Rc<Q::Answer>>
where
    Q: Question,
{
    let asked = (session.revision, session.view.scope(), question);
    let latest = use_state(|| None::<((u32, Scope, Q), Option<Rc<Q::Answer>>)>);
    let under_way = use_memo((), |()| Cell::new(false));
    let waiting = use_mut_ref(|| None);
    let is_current = latest.as_ref().is_some_and(|(answered, _)| *answered == asked);
    if !is_current {
        waiting.borrow_mut().get_or_insert_with(|| Waiting::new(session));
    }
    let (client, setter) = (session.client.clone(), latest.setter());
    use_effect(move || {
        if is_current {
            waiting.take();
        } else if !under_way.replace(true) {
            client.ask(asked.1.clone(), &asked.2.clone(), move |answer| {
                under_way.set(false);
                setter.set(Some((asked, answer.map(Rc::new))));
            });
        }
    });
    latest.as_ref().and_then(|(_, answer)| answer.clone())
}
