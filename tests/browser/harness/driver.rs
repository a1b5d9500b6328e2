//! A WebDriver process with one session, and all that differs between browsers.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use fantoccini::wd::WebDriverCompatibleCommand;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{PATIENCE, poll};

const LOG: &str = "driver.log";
const DOWNLOADS: &str = "downloads";

#[derive(Clone, Copy, PartialEq)]
pub enum Browser {
    Chromium,
    Firefox,
}

/// What a browser is started with.
#[derive(Clone, Copy)]
pub struct Setup {
    pub browser: Browser,
    /// The colour scheme that the system prefers.
    pub dark: bool,
    /// Only Chromium can limit the memory of WebAssembly.
    pub wasm_mebibytes: u32,
}

impl Setup {
    pub const CHROMIUM: Self = Self { browser: Browser::Chromium, dark: false, wasm_mebibytes: 4096 };
}

impl Browser {
    pub fn from_env() -> Self {
        match std::env::var("HOTCOV_BROWSER").unwrap_or_default().as_str() {
            "" | "chromium" => Self::Chromium,
            "firefox" => Self::Firefox,
            other => panic!("HOTCOV_BROWSER is `{other}`; expected chromium or firefox"),
        }
    }

    fn capabilities(self, folder: &Path, Setup { dark, wasm_mebibytes, .. }: Setup) -> Value {
        let downloads = folder.join(DOWNLOADS);
        match self {
            Self::Chromium => {
                // Over a pipe, the browser ends when its driver does.
                let flags = "--headless --remote-debugging-pipe --disable-gpu --disable-dev-shm-usage --disable-quic \
                             --no-first-run --disable-background-networking --disable-component-update --disable-sync";
                let mut args: Vec<&str> = flags.split(' ').collect();
                let memory = format!("--js-flags=--wasm-max-mem-pages={}", wasm_mebibytes * 16);
                args.push(&memory);
                let is_root = folder.metadata().unwrap().uid() == 0;
                args.extend(is_root.then_some("--no-sandbox"));
                args.push(if dark {
                    "--blink-settings=preferredColorScheme=0"
                } else {
                    "--blink-settings=preferredColorScheme=1"
                });
                json!({
                    "goog:chromeOptions": { "args": args, "prefs": { "download.default_directory": downloads } },
                    "goog:loggingPrefs": { "browser": "SEVERE" },
                })
            }
            Self::Firefox => json!({ "moz:firefoxOptions": { "args": ["-headless"], "prefs": {
                "browser.download.dir": downloads,
                "browser.download.folderList": 2,
                "browser.download.alwaysOpenPanel": false,
                "devtools.console.stdout.chrome": false,
                "devtools.console.stdout.content": true,
                "layout.css.prefers-color-scheme.content-override": u8::from(!dark),
            }}}),
        }
    }
}

/// Kills its process even when a session never starts.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Driver {
    pub client: Client,
    browser: Browser,
    runtime: Runtime,
    _process: Process,
    folder: TempDir,
}

impl Driver {
    pub fn start(setup: Setup) -> Self {
        let browser = setup.browser;
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join(DOWNLOADS)).unwrap();
        let (program, before_port) = match browser {
            Browser::Chromium => ("chromedriver", "started successfully on port "),
            Browser::Firefox => ("geckodriver", "Listening on 127.0.0.1:"),
        };
        let log = File::options().create(true).append(true).open(folder.path().join(LOG)).unwrap();
        let mut command = Command::new(program);
        command.arg("--port=0").env("TMPDIR", folder.path()).stdout(log.try_clone().unwrap()).stderr(log);
        let process = Process(command.spawn().unwrap_or_else(|error| panic!("cannot start {program}: {error}")));
        let port = poll(|| {
            let log = fs::read_to_string(folder.path().join(LOG)).unwrap();
            let port = log.split_once(before_port).and_then(|(_, rest)| rest.split_once(['.', '\n']));
            port.map(|(port, _)| port.to_owned()).ok_or_else(|| format!("{program} is not listening:\n{log}"))
        });

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(serde_json::from_value(browser.capabilities(folder.path(), setup)).unwrap());
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{}", port.unwrap()))).unwrap();
        Self { client, browser, runtime, _process: process, folder }
    }

    pub fn run<T, E: ToString>(&self, command: impl Future<Output = Result<T, E>>) -> Result<T, String> {
        let outcome = self.runtime.block_on(async { tokio::time::timeout(PATIENCE, command).await });
        outcome.map_err(|_| "the browser did not answer")?.map_err(|error| error.to_string())
    }

    /// A folder that goes away with the browser.
    pub fn scratch(&self) -> &Path {
        self.folder.path()
    }

    pub fn downloads(&self) -> PathBuf {
        self.scratch().join(DOWNLOADS)
    }

    /// A command of the DevTools protocol, so only for Chromium.
    pub fn devtools(&self, command: &str, params: Value) {
        self.run(self.client.issue_cmd(Post("goog/cdp/execute", json!({ "cmd": command, "params": params })))).unwrap();
    }

    pub fn set_viewport(&self, width: u32, height: u32) {
        match self.browser {
            Browser::Chromium => {
                let params = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
                self.devtools("Emulation.setDeviceMetricsOverride", params);
            }
            Browser::Firefox => {
                let script = "return [outerWidth - innerWidth, outerHeight - innerHeight]";
                let frame = self.run(self.client.execute(script, vec![])).unwrap();
                let [across, down]: [u32; 2] = serde_json::from_value(frame).unwrap();
                self.run(self.client.set_window_size(width + across, height + down)).unwrap();
            }
        }
    }

    /// The console's errors and the uncaught exceptions since the last call.
    pub fn take_errors(&self) -> Result<Vec<String>, String> {
        match self.browser {
            Browser::Chromium => {
                let entries = self.run(self.client.issue_cmd(Post("se/log", json!({ "type": "browser" }))))?;
                Ok(entries.as_array().unwrap().iter().map(|entry| entry["message"].to_string()).collect())
            }
            Browser::Firefox => {
                let path = self.scratch().join(LOG);
                let log = fs::read_to_string(&path).unwrap();
                fs::write(path, "").unwrap();
                // The browser's own messages begin with a bare label, and its own scripts have other schemes.
                let starts = [
                    "console.error: \"",
                    "JavaScript error: file:",
                    "JavaScript error: http",
                    "JavaScript error: blob:",
                ];
                let is_error = |line: &&str| starts.iter().any(|start| line.starts_with(start));
                Ok(log.lines().filter(is_error).map(str::to_owned).collect())
            }
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.run(self.client.clone().close());
    }
}

/// A command of the session that is outside the WebDriver standard.
#[derive(Debug)]
struct Post(&'static str, Value);

impl WebDriverCompatibleCommand for Post {
    fn endpoint(&self, base: &url::Url, session: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap(), self.0))
    }

    fn method_and_body(&self, _: &url::Url) -> (http::Method, Option<String>) {
        (http::Method::POST, Some(self.1.to_string()))
    }
}
