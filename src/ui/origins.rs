//! Loads the data that comes with the page or its link: a bundle's own, the example, and reports by URL.

use web_sys::Url;
use yew::prelude::*;

use super::client::Event;
use super::intake::upload_of;
use super::session::use_session;
use super::state::Origins;
use super::{boot, download, example};

/// Takes a removed file out of the link, so that a reload does not bring it back.
pub fn forget(origins: &mut Origins, name: &str) {
    origins.url.retain(|link| download::resolve(link).is_none_or(|url| download::name(&url) != name));
    origins.example.take_if(|_| example::FILES.iter().any(|file| file.0 == name));
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub origins: Origins,
}

/// Renders the question whether another site may be contacted.
#[component]
pub fn Loader(Props { origins }: &Props) -> Html {
    let session = use_session();
    let foreign = use_state(Vec::<Url>::new);
    let handled = use_mut_ref(Origins::default);

    let client = session.client.clone();
    use_effect_with((), move |()| {
        let data = boot::embedded_data().and_then(|data| js_sys::Reflect::get(&data, &"outerHTML".into()).ok());
        client.load(data.iter().map(|data| upload_of("the saved report", data)).collect());
    });
    let (client, ask) = (session.client.clone(), foreign.setter());
    use_effect_with(origins.clone(), move |origins| {
        let earlier = handled.replace(origins.clone());
        if origins.example.is_some() && earlier.example.is_none() && boot::embedded_data().is_none() {
            client.load(example::uploads());
        }
        let mut urls = Vec::new();
        for link in origins.url.iter().filter(|link| !earlier.url.contains(link)) {
            match download::resolve(link) {
                _ if !boot::may_fetch() => {
                    client.report(Event::Note(format!("An offline file makes no requests, so {link} was not loaded.")))
                }
                Some(url) => urls.push(url),
                None => client.report(Event::Error(format!("Cannot load {link}: it is not an http or https address."))),
            }
        }
        let (elsewhere, here): (Vec<Url>, Vec<Url>) = urls.into_iter().partition(download::is_foreign);
        ask.set(elsewhere);
        if !here.is_empty() {
            wasm_bindgen_futures::spawn_local(download::load(client, here));
        }
    });

    let (client, agreed, declined) = (session.client.clone(), foreign.clone(), foreign.setter());
    let agree = move |_| {
        wasm_bindgen_futures::spawn_local(download::load(client.clone(), (*agreed).clone()));
        agreed.set(Vec::new());
    };
    let addresses: Vec<String> = foreign.iter().map(|url| url.origin() + &url.pathname()).collect();
    html! {
        if !foreign.is_empty() {
            <div class="message consent" role="status">
                <p>{"This link wants to load data from another site, which will see your request:\n"}<b>{addresses.join("\n")}</b></p>
                <button type="button" class="primary" onclick={agree}>{"Load"}</button>
                <button type="button" onclick={move |_| declined.set(Vec::new())}>{"Do not load"}</button>
            </div>
        }
    }
}
