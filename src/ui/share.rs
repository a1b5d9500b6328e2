//! The Share dialog: what would go into the offline file, and saving it.

use yew::prelude::*;

use super::boot;
use super::dialog::Dialog;
use super::dom::{input_value, save};
use super::icons::{SHARE, icon};
use super::session::{Loaded, Session, use_session};
use crate::model::View;
use crate::query::{BundleContents, ExportFormat, ShareOptions};
use crate::worker::protocol::{Bytes, Request};

type Packed = Result<(BundleContents, Bytes), String>;

fn pack(session: &Session, options: ShareOptions, on_packed: impl FnOnce(Packed) + 'static) {
    let request = Request::Bundle { template: boot::template(), view: Box::new((*session.view).clone()), options };
    session
        .client
        .request(request, |packed| on_packed(packed.unwrap_or(Err("The file could not be made.".to_owned()))));
}

#[component]
pub fn Share(Loaded { overview }: &Loaded) -> Html {
    let is_open = use_state(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button type="button" id="share" class="primary" onclick={move |_| open.set(true)}>{icon(SHARE)}{"Share"}</button>
            if *is_open {
                <Dialog title="Share" on_close={move |()| close.set(false)}><BundleForm/><Exports overview={overview.clone()}/></Dialog>
            }
        </>
    }
}

#[component]
fn BundleForm() -> Html {
    let session = use_session();
    let title = use_state(|| boot::title().unwrap_or_default());
    let with_sources = use_state(|| true);
    let preview = use_state(|| None::<Packed>);
    let is_saving = use_state(|| false);
    let options =
        ShareOptions { title: Some(title.trim().to_owned()).filter(|title| !title.is_empty()), sources: *with_sources };

    let (packing, setter) = (session.clone(), preview.setter());
    use_effect_with((*with_sources, session.revision), move |&(sources, _)| {
        pack(&packing, ShareOptions { title: None, sources }, move |packed| setter.set(Some(packed)));
    });
    let (saving, setter) = (is_saving.setter(), preview.setter());
    let on_save = move |_| {
        let (saving, setter, name) = (saving.clone(), setter.clone(), file_name(options.title.as_deref()));
        saving.set(true);
        pack(&session, options.clone(), move |packed| {
            _ = packed.as_ref().map(|(_, bytes)| save(&name, &bytes.0));
            setter.set(Some(packed));
            saving.set(false);
        });
    };
    let (set_title, toggle) = (title.setter(), with_sources.clone());
    let contents = preview.as_ref().and_then(|packed| packed.as_ref().ok()).map(|packed| &packed.0);
    html! {
        <section>
            <p>{"One HTML file with the viewer, the data and this very view. It opens offline and makes no requests."}</p>
            <label>
                {"Title"}
                <input type="text" placeholder="Optional" value={(*title).clone()} oninput={move |event: InputEvent| set_title.set(input_value(&event))}/>
            </label>
            if contents.is_some_and(|contents| contents.sources_available > 0) {
                <label>
                    <input type="checkbox" checked={*with_sources} onchange={move |_| toggle.set(!*toggle)}/>
                    {"Include source code: the files that the reports name, and the text of IR"}
                </label>
            }
            {match &*preview {
                None => html! { <p role="status">{"Packing\u{2026}"}</p> },
                Some(Ok((contents, _))) => inventory(contents),
                Some(Err(message)) => html! { <p role="alert">{message}</p> },
            }}
            <div class="actions">
                <button type="button" id="save" class="primary" disabled={contents.is_none() || *is_saving} onclick={on_save}>
                    {"Save HTML file"}{contents.map(|contents| format!(" ({})", contents.size))}
                </button>
            </div>
        </section>
    }
}

#[component]
fn Exports(Loaded { overview }: &Loaded) -> Html {
    let session = use_session();
    let remark = use_state(String::new);
    let table = session.view.table.or(overview.tables.first().copied());
    let button = |&format: &ExportFormat| {
        let (session, remark) = (session.clone(), remark.setter());
        let onclick = move |_| {
            let remark = remark.clone();
            session.client.request(
                Request::Export { format, view: Box::new(View { table, ..(*session.view).clone() }) },
                move |done: Option<Result<(Bytes, Vec<String>), String>>| {
                    let saved = |(bytes, notes): (Bytes, Vec<String>)| {
                        save(&format!("hotcov.{}", format.extension()), &bytes.0);
                        notes.join(" ")
                    };
                    remark.set(done.map(|done| done.map_or_else(|failure| failure, saved)).unwrap_or_default());
                },
            );
        };
        html! { <button type="button" {onclick}>{format.title()}</button> }
    };
    html! {
        <section>
            <h3>{"Export this view"}</h3>
            <div class="actions">{for overview.exports.iter().map(button)}</div>
            <p>{"Exports are for other tools, so they keep paths as the reports have them."}</p>
            if !remark.is_empty() { <p role="status"><b>{&*remark}</b></p> }
        </section>
    }
}

fn inventory(contents: &BundleContents) -> Html {
    html! {
        <>
            <dl class="contents" tabindex="0" aria-label="Contents">
                for item in &contents.items {
                    <div><dt>{&item.label}{" "}<span>{&item.cell.detail}</span></dt><dd>{&item.cell.text}</dd></div>
                }
            </dl>
            if !contents.removed_prefixes.is_empty() {
                <p>{"Left out of all paths: "}<code>{contents.removed_prefixes.join(", ")}</code></p>
            }
        </>
    }
}

fn file_name(title: Option<&str>) -> String {
    let words: Vec<&str> =
        title.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "report.html".to_owned() } else { words.join("-").to_lowercase() + ".html" }
}
