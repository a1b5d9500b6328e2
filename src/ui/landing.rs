//! What the page shows while nothing is loaded.

use yew::prelude::*;

use super::cells::copy_button;
use super::icons::{LOCK, OPEN, icon, logo};
use super::intake::{open_chooser, open_folder_chooser};
use super::recipes::{COVERAGE, PROFILES, Recipe};
use super::session::use_session;

#[component]
pub fn Landing() -> Html {
    let session = use_session();
    let load_example = move |_| session.edit_origins(|origins| origins.example = Some(1));
    html! {
        <main class="landing">
            <h1>{logo()}{"See which hot code is untested"}</h1>
            <p class="lead">{"A call graph from your profiler, beside the coverage of your tests."}</p>
            <section class="drop-zone" aria-label="Open files">
                <p class="invitation">{"Drop a profile, a coverage report, or both"}</p>
                <p>{"Files, folders and archives, gzipped or not. You can paste text too."}</p>
                <div class="actions">
                    <button type="button" class="primary" onclick={open_chooser}>{icon(OPEN)}{"Open files"}</button>
                    <button type="button" onclick={open_folder_chooser}>{"Open a folder"}</button>
                    <button type="button" id="example" onclick={load_example}>{"Try the example"}</button>
                </div>
                <p class="privacy">{icon(LOCK)}{"Your files stay on this device. Nothing is uploaded."}</p>
            </section>
            <div class="recipes">
                {recipes("Record a profile", PROFILES)}
                {recipes("Record coverage", COVERAGE)}
            </div>
        </main>
    }
}

fn recipes(title: &'static str, recipes: &[Recipe]) -> Html {
    html! {
        <section>
            <h2>{title}</h2>
            <dl>
                for &(format, command) in recipes {
                    <div>
                        <dt>{format}</dt>
                        <dd><code>{command}</code>{copy_button(format!("Copy the command for {format}"), command)}</dd>
                    </div>
                }
            </dl>
        </section>
    }
}
