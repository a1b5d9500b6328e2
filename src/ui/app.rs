//! The root: owns the state and the worker, and shows the landing page or the workbench.

use std::cell::Cell;

use yew::prelude::*;

use super::client::Client;
use super::history::{self, use_history};
use super::intake::Intake;
use super::landing::Landing;
use super::messages::Messages;
use super::missing::MissingFiles;
use super::origins::Loader;
use super::session::{Session, use_answer};
use super::state::{Action, Phase};
use super::top_bar::TopBar;
use super::workbench::Workbench;
use crate::query::GetOverview;

#[component]
pub fn App() -> Html {
    let state = use_reducer_eq(history::opening_state);
    use_history(&state);
    let dispatch = state.dispatcher();
    let client = use_memo((), |()| {
        let dispatch = dispatch.clone();
        Client::new(Callback::from(move |event| dispatch.dispatch(Action::Worker(event))))
    });
    let waiting = use_memo((), |()| Cell::new(0));
    let session = Session {
        view: state.view.clone(),
        revision: state.revision,
        dark: state.dark,
        client: (*client).clone(),
        dispatch,
        waiting,
    };
    let overview = use_answer(&session, GetOverview).filter(|overview| !overview.parts.is_empty());

    let status = match state.phase {
        Phase::Reading(_) | Phase::Drawing => "loading",
        Phase::Idle if state.last_file_refused => "error",
        Phase::Idle if overview.is_some() => "ready",
        Phase::Idle => "empty",
    };
    use_effect_with((status, overview.clone()), move |&(status, _)| {
        _ = gloo::utils::body().dataset().set("state", status);
        if status != "loading" {
            client.work_in_background();
        }
    });
    html! {
        <ContextProvider<Session> context={session}>
            <Intake/>
            <TopBar overview={overview.clone()}/>
            <Messages messages={state.messages.clone()} phase={state.phase.clone()}/>
            <Loader origins={state.origins.clone()}/>
            <MissingFiles overview={overview.clone()} settled={state.phase == Phase::Idle}/>
            if let Some(overview) = overview {
                <Workbench {overview}/>
            } else {
                <Landing/>
            }
        </ContextProvider<Session>>
    }
}
