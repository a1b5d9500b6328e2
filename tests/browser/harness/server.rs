//! A static site on the loopback interface that, like GitHub Pages, sends no special headers.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use tiny_http::{Header, Response};

pub struct Server {
    http: Arc<tiny_http::Server>,
    prefix: &'static str,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Serves `folder` under `prefix`, which starts and ends with a slash.
    pub fn start(prefix: &'static str, folder: &Path) -> Self {
        let http = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let server = Self { http: http.clone(), prefix, requests: Arc::default() };
        let (folder, requests) = (folder.to_owned(), server.requests.clone());
        std::thread::spawn(move || {
            for request in http.incoming_requests() {
                requests.lock().unwrap().push(request.url().to_owned());
                let path = request.url().split('?').next().unwrap();
                let name = path.strip_prefix(prefix).map(|name| if name.is_empty() { "index.html" } else { name });
                let response = name.and_then(|name| file_response(&folder, name));
                // The browser may have gone away.
                let _ = match response {
                    Some(response) => request.respond(response),
                    None => request.respond(Response::empty(404)),
                };
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}{}", self.http.server_addr(), self.prefix)
    }

    /// The path and query of every request so far, in order.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

fn file_response(folder: &Path, name: &str) -> Option<Response<File>> {
    if name.split('/').any(|part| matches!(part, "" | "..")) {
        return None;
    }
    let kind = if name.ends_with(".html") { "text/html" } else { "application/octet-stream" };
    let file = File::open(folder.join(name)).ok()?;
    Some(Response::from_file(file).with_header(Header::from_bytes("Content-Type", kind).unwrap()))
}
