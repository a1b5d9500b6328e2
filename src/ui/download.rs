//! Fetches reports by URL.

use gloo::utils::window;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Blob, RequestCredentials, RequestInit, RequestMode, Response, Url};

use super::client::{Client, Event, Progress};
use crate::worker::blob_reader::for_each_piece;
use crate::worker::protocol::Upload;

pub fn resolve(link: &str) -> Option<Url> {
    let url = Url::new_with_base(link, &window().location().href().ok()?).ok()?;
    matches!(url.protocol().as_str(), "http:" | "https:").then_some(url)
}

pub fn is_foreign(url: &Url) -> bool {
    window().location().origin().ok() != Some(url.origin())
}

/// The name of the part. It leaves out the query, which may hold a token.
pub fn name(url: &Url) -> String {
    percent_encoding::percent_decode_str(&url.pathname()).decode_utf8_lossy().trim_start_matches('/').to_owned()
}

pub async fn load(client: Client, urls: Vec<Url>) {
    let cancellation = client.cancellation();
    let mut uploads = Vec::new();
    for (at, url) in urls.iter().enumerate() {
        let files_waiting = urls.len() - at - 1;
        let report =
            |read, size| client.report(Event::Progress(Progress { name: name(url), read, size, files_waiting }));
        report(0.0, 0.0);
        match fetch(url, &cancellation, report).await {
            _ if cancellation.aborted() => return,
            Ok(blob) => uploads.push(Upload::file(name(url), blob)),
            Err(cause) => client.report(Event::Error(format!("Cannot load {}: {cause}", url.href()))),
        }
    }
    if uploads.is_empty() { client.report(Event::Loaded { refused: true }) } else { client.load(uploads) }
}

async fn fetch(url: &Url, cancellation: &AbortSignal, report: impl Fn(f64, f64)) -> Result<Blob, String> {
    let options = RequestInit::new();
    options.set_signal(Some(cancellation));
    options.set_credentials(RequestCredentials::SameOrigin);
    // Without the user's consent, not even a redirect may lead to another origin.
    options.set_mode(if is_foreign(url) { RequestMode::Cors } else { RequestMode::SameOrigin });
    // The browser deliberately does not say which of these it was.
    let unreachable = |_| match is_foreign(url) {
        true => {
            "the server is unreachable, or it does not let other sites read the file (CORS). It must send an \
                 Access-Control-Allow-Origin header. Otherwise download the file and drop it here."
        }
        false => "the server is unreachable, or it redirects to another site.",
    };
    let response =
        JsFuture::from(window().fetch_with_str_and_init(&url.href(), &options)).await.map_err(unreachable)?;
    let response: Response = response.unchecked_into();
    match response.status() {
        200..=299 => {
            read_body(&response, report).await.map_err(|_| "the download broke off. Reload to try again.".to_owned())
        }
        404 => {
            Err("the server has no such file (404). Check the address; it may also be private, or have expired."
                .to_owned())
        }
        status => Err(format!("the server refused it with status {status}. Download the file and drop it here.")),
    }
}

async fn read_body(response: &Response, report: impl Fn(f64, f64)) -> Result<Blob, JsValue> {
    let stated: f64 = response.headers().get("Content-Length")?.and_then(|text| text.parse().ok()).unwrap_or(0.0);
    let (pieces, mut read) = (Array::new(), 0.0);
    if let Some(body) = response.body() {
        let keep = |piece: Uint8Array| {
            read += f64::from(piece.length());
            // As a blob, a piece can leave the page's memory.
            pieces.push(&Blob::new_with_u8_array_sequence(&Array::of1(&piece)).map_or(piece.into(), JsValue::from));
            // The stated length is that of the compressed body, if the server compresses.
            report(read, if read <= stated { stated } else { 0.0 });
        };
        for_each_piece(body, keep).await?;
    }
    Blob::new_with_blob_sequence(&pieces)
}
