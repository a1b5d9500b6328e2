//! One tab of a browser of its own. Selectors are CSS.

use std::fs;
use std::path::{Path, PathBuf};

use fantoccini::Locator;
use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction, WheelAction, WheelActions,
};
use fantoccini::elements::Element;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::driver::{Browser, Driver, Setup};
use super::{Key, dist, file_url, poll, project};

/// Drags the `DataTransfer` named `data` to the middle of the window and lets go.
const DROP: &str = "
    const fire = (type) => document.elementFromPoint(innerWidth / 2, innerHeight / 2)
        .dispatchEvent(new DragEvent(type, { dataTransfer: data, bubbles: true, cancelable: true }));
    fire('dragenter');
    if (fire('dragover')) throw new Error('dragover was not cancelled, so a browser would not drop here');
    if (fire('drop')) throw new Error('drop was not cancelled, so a browser would leave the page');";

/// When dropped, fails the test if the console has errors that `take_errors` did not claim.
pub struct Page {
    pub(super) driver: Driver,
}

impl Page {
    /// `dist/hotcov.html`, from disk and ready for input.
    pub fn viewer() -> Self {
        let page = Self::launch();
        page.open_viewer("");
        page
    }

    /// Starts the viewer afresh, at the view of this fragment.
    #[track_caller]
    pub fn open_viewer(&self, fragment: &str) {
        self.goto("about:blank");
        self.open(&format!("{}#{fragment}", file_url(&dist().join("hotcov.html"))));
    }

    pub fn reload(&self) {
        self.driver.run(self.driver.client.refresh()).unwrap();
    }

    /// A blank tab.
    pub fn launch() -> Self {
        Self::launch_with(Setup { browser: Browser::from_env(), ..Setup::CHROMIUM })
    }

    /// A blank tab of 1400 by 900 pixels.
    pub fn launch_with(setup: Setup) -> Self {
        let page = Self { driver: Driver::start(setup) };
        page.set_viewport(1400, 900);
        page
    }

    pub fn goto(&self, url: &str) {
        self.driver.run(self.driver.client.goto(url)).unwrap();
    }

    /// Goes to a hotcov page and waits until it has started.
    #[track_caller]
    pub fn open(&self, url: &str) {
        self.goto(url);
        self.wait_for("body[data-state]");
    }

    /// In Firefox a window is at least about 500 pixels wide.
    pub fn set_viewport(&self, width: u32, height: u32) {
        self.driver.set_viewport(width, height);
    }

    /// The value of a JavaScript expression; a promise is awaited.
    #[track_caller]
    pub fn eval<T: DeserializeOwned>(&self, expression: &str) -> T {
        serde_json::from_value(self.execute(&format!("return ({expression})"), vec![])).unwrap()
    }

    /// The displayed text of every match, right now.
    #[track_caller]
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let text = "(element) => (element.innerText ?? element.textContent).trim()";
        self.eval(&format!("Array.from(document.querySelectorAll({}), {text})", json!(selector)))
    }

    /// The displayed text of the first match, once there is one.
    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.wait(|| self.texts(selector).into_iter().next().ok_or_else(|| format!("nothing matches `{selector}`")))
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str) {
        self.find(selector);
    }

    /// After a second input the state may still be that of the first: wait for the new text instead.
    #[track_caller]
    pub fn wait_for_state(&self, state: &str) {
        self.wait_for(&format!("body[data-state={state}]"));
    }

    /// Waits until some match contains `text`.
    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, text: &str) {
        self.wait(|| match self.texts(selector) {
            texts if texts.iter().any(|shown| shown.contains(text)) => Ok(()),
            texts => Err(format!("`{selector}` lacks {text:?}; it has {texts:?}")),
        });
    }

    /// Waits until a JavaScript expression is truthy.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        let holds = || self.eval::<bool>(&format!("Boolean({expression})"));
        self.wait(|| holds().then_some(()).ok_or_else(|| format!("`{expression}` stays false")));
    }

    /// Writes a file that lasts as long as the page.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.driver.scratch().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Gives files to the page's file chooser. Relative paths start at the root of the checkout.
    #[track_caller]
    pub fn choose_files(&self, paths: &[impl AsRef<Path>]) {
        self.fill_file_input("input[type=file]", paths);
    }

    #[track_caller]
    pub fn drop_files(&self, paths: &[impl AsRef<Path>]) {
        // Only a file input yields `File` objects that are backed by the disk, as dropped ones are.
        let add_input = "
            const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, id: 'dragged' });
            document.documentElement.append(input);";
        self.execute(add_input, vec![]);
        self.fill_file_input("#dragged", paths);
        let take_files = "
            const input = document.getElementById('dragged'), data = new DataTransfer();
            for (const file of input.files) data.items.add(file);
            input.remove();";
        self.execute(&format!("{take_files} {DROP}"), vec![]);
    }

    /// Drags a file or folder in from outside the browser, which only Chromium lets a test do.
    pub fn drag_in(&self, path: &Path) {
        let data = json!({ "items": [], "files": [path], "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.driver.devtools("Input.dispatchDragEvent", json!({ "type": kind, "x": 300, "y": 300, "data": data }));
        }
    }

    #[track_caller]
    pub fn drop_text(&self, text: &str) {
        let script = format!("const data = new DataTransfer(); data.setData('text/plain', arguments[0]); {DROP}");
        self.execute(&script, vec![json!(text)]);
    }

    /// Puts `text` on the browser's clipboard and presses the keys that paste.
    #[track_caller]
    pub fn paste(&self, text: &str) {
        let on_copy = "
            addEventListener('copy', (event) => {
                event.clipboardData.setData('text/plain', arguments[0]);
                event.preventDefault();
                event.stopImmediatePropagation();
            }, { once: true, capture: true });";
        self.execute(on_copy, vec![json!(text)]);
        let modifier = if cfg!(target_os = "macos") { Key::Meta } else { Key::Control };
        for letter in ['c', 'v'] {
            self.chord(&[modifier.into(), letter]);
        }
    }

    /// Clicks the first match, as soon as there is one that nothing covers.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.wait(|| self.driver.run(async { self.driver.client.find(Locator::Css(selector)).await?.click().await }));
    }

    /// Clicks the first match that contains `text`.
    #[track_caller]
    pub fn click_text(&self, selector: &str, text: &str) {
        self.wait(|| {
            let index = self.texts(selector).iter().position(|shown| shown.contains(text));
            let elements = self.driver.run(self.driver.client.find_all(Locator::Css(selector)))?;
            let element = index.and_then(|index| elements.get(index));
            let element = element.ok_or_else(|| format!("no `{selector}` contains {text:?}"))?.clone();
            if self.driver.run(element.tag_name())? != "g" {
                return self.driver.run(element.click());
            }
            // Firefox's driver refuses to click a group of shapes, so the mouse goes to its middle.
            let actions = press_on(element).then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
            self.driver.run(self.driver.client.perform_actions(actions))
        });
    }

    /// Drags with the mouse from the middle of the first match, by a distance in pixels.
    #[track_caller]
    pub fn drag(&self, selector: &str, x: f64, y: f64) {
        let actions = press_on(self.find(selector))
            .then(PointerAction::MoveBy { duration: None, x, y })
            .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        self.driver.run(self.driver.client.perform_actions(actions)).unwrap();
    }

    /// Turns the mouse wheel over the middle of the first match; positive is down.
    #[track_caller]
    pub fn wheel(&self, selector: &str, delta_y: i64) {
        let (x, y, width, height) = self.driver.run(self.find(selector).rectangle()).unwrap();
        let (x, y) = ((x + width / 2.0) as i64, (y + height / 2.0) as i64);
        let scroll = WheelAction::Scroll { duration: None, x, y, delta_x: 0, delta_y };
        self.driver.run(self.driver.client.perform_actions(WheelActions::new("wheel".into()).then(scroll))).unwrap();
    }

    /// Types wherever the focus is. A `Key` dereferences to text: `page.keys(&Key::Enter)`.
    pub fn keys(&self, text: &str) {
        text.chars().for_each(|key| self.chord(&[key]));
    }

    /// Holds keys down together: `page.chord(&[Key::Shift.into(), Key::Tab.into()])`.
    pub fn chord(&self, keys: &[char]) {
        let down = keys.iter().map(|&value| KeyAction::Down { value });
        let up = keys.iter().rev().map(|&value| KeyAction::Up { value });
        let actions = down.chain(up).fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.driver.run(self.driver.client.perform_actions(actions)).unwrap();
    }

    /// Saves `target/screenshots/NAME.png`.
    pub fn screenshot(&self, name: &str) -> PathBuf {
        let path = project("target/screenshots").join(format!("{name}.png"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, self.driver.run(self.driver.client.screenshot()).unwrap()).unwrap();
        path
    }

    /// Waits until the browser has saved a file of this name, which is not empty.
    #[track_caller]
    pub fn download(&self, name: &str) -> PathBuf {
        let path = self.driver.downloads().join(name);
        // Firefox reserves the name with an empty file, and moves the finished download over it.
        self.wait(|| match path.metadata() {
            Ok(file) if file.len() > 0 => Ok(path.clone()),
            _ => Err(format!("`{name}` was not downloaded")),
        })
    }

    /// The console's errors since the last call, for a test that expects some.
    pub fn take_errors(&self) -> Vec<String> {
        self.driver.take_errors().unwrap()
    }

    #[track_caller]
    pub fn execute(&self, script: &str, arguments: Vec<Value>) -> Value {
        self.driver.run(self.driver.client.execute(script, arguments)).unwrap()
    }

    #[track_caller]
    fn find(&self, selector: &str) -> Element {
        let find = || self.driver.run(self.driver.client.find(Locator::Css(selector)));
        self.wait(|| find().map_err(|error| format!("`{selector}`: {error}")))
    }

    #[track_caller]
    fn fill_file_input(&self, selector: &str, paths: &[impl AsRef<Path>]) {
        let paths: Vec<String> = paths.iter().map(|path| project("").join(path).display().to_string()).collect();
        self.driver.run(self.find(selector).send_keys(&paths.join("\n"))).unwrap();
    }

    #[track_caller]
    fn wait<T>(&self, attempt: impl FnMut() -> Result<T, String>) -> T {
        match poll(attempt) {
            Ok(value) => value,
            Err(reason) => {
                let picture = self.screenshot(&std::thread::current().name().unwrap_or("failure").replace("::", "-"));
                panic!("{reason}\nalerts: {:?}\nscreenshot: {}", self.texts("[role=alert]"), picture.display())
            }
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let errors = self.driver.take_errors();
        if std::thread::panicking() {
            eprintln!("errors in the console: {errors:#?}");
        } else {
            assert_eq!(errors, Ok(vec![]), "errors in the console");
        }
    }
}

/// Moves the mouse to the middle of the element, and holds its left button down.
fn press_on(element: Element) -> MouseActions {
    MouseActions::new("mouse".into())
        .then(PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 })
        .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
}
