//! What every component can reach, and the hook through which it questions the worker.

use std::cell::Cell;
use std::rc::Rc;

use gloo::utils::body;
use yew::prelude::*;

use super::client::Client;
use super::state::{Action, Origins, State};
use crate::model::{Scope, View};
use crate::query::{Overview, Question};

/// The properties of the components that show what is loaded.
#[derive(Properties, PartialEq)]
pub struct Loaded {
    pub overview: Rc<Overview>,
}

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
