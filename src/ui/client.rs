//! The page's end of the line to the worker. It replaces a worker that is cancelled or dies, with nothing lost.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortController, AbortSignal, MessageEvent, Worker};
use yew::Callback;

use super::boot::spawn_worker;
use crate::model::Scope;
use crate::query::{Advance, PartId, PartInfo, Question};
use crate::worker::protocol::{Backup, Encoded, Message, Payload, Reply, Request, Upload, decode, encode};

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub name: String,
    /// In bytes; a `size` of 0 is unknown.
    pub read: f64,
    pub size: f64,
    pub files_waiting: usize,
}

pub enum Event {
    Progress(Progress),
    /// No file is waiting any more. `refused` is about the last one.
    Loaded {
        refused: bool,
    },
    /// Earlier answers are out of date.
    Changed,
    Error(String),
    /// Why it was not read, and the file if it can be tried as another format.
    Refused(String, Option<Upload>),
    Note(String),
}

type OnAnswer = Box<dyn FnOnce(Option<JsValue>)>;

struct Pending {
    request: Request,
    on_answer: Option<OnAnswer>,
}

impl From<Request> for Pending {
    fn from(request: Request) -> Self {
        Self { request, on_answer: None }
    }
}

impl Pending {
    fn upload(&self) -> Option<&Upload> {
        if let Request::Load(upload) = &self.request { Some(upload) } else { None }
    }
}

struct Line {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

#[derive(Default)]
struct Inner {
    line: Option<Line>,
    /// The worker replies in this order, so the first is what it is working on.
    pending: VecDeque<Pending>,
    backups: Vec<Backup>,
    /// Files that have loaded since the last backup. A new worker reads them again.
    not_backed_up: Vec<Upload>,
    /// How many of those the user has seen. Cancel drops the rest.
    shown: usize,
    /// The handles of the files that parts were read from, to read them as another format.
    files: FxHashMap<PartId, Upload>,
    /// Cancel stops downloads through this.
    downloads: Option<AbortController>,
}

#[derive(Clone)]
pub struct Client {
    inner: Rc<RefCell<Inner>>,
    on_event: Callback<Event>,
}

impl Client {
    pub fn new(on_event: Callback<Event>) -> Self {
        let client = Self { inner: Rc::default(), on_event };
        client.connect();
        client
    }

    /// `on_answer` gets `None` if the question killed the worker.
    pub fn ask<Q: Question>(&self, scope: Scope, question: &Q, on_answer: impl FnOnce(Option<Q::Answer>) + 'static) {
        self.request(Request::Ask { kind: Q::KIND.to_owned(), scope, question: Encoded(encode(question)) }, on_answer);
    }

    /// For the requests whose reply is an answer.
    pub fn request<Answer: DeserializeOwned>(
        &self,
        request: Request,
        on_answer: impl FnOnce(Option<Answer>) + 'static,
    ) {
        self.post(Pending { request, on_answer: Some(Box::new(|answer| on_answer(answer.map(decode)))) });
    }

    pub fn load(&self, uploads: Vec<Upload>) {
        uploads.into_iter().for_each(|upload| self.send(Request::Load(upload)));
        self.report_progress(0.0);
    }

    /// A new worker may give a part's id to another, so the name must agree too.
    pub fn file_of(&self, part: &PartInfo) -> Option<Upload> {
        self.inner.borrow().files.get(&part.id).filter(|file| file.name == part.name).cloned()
    }

    pub fn remove(&self, part: PartId) {
        self.inner.borrow_mut().files.remove(&part);
        self.send(Request::Remove(part));
    }

    pub fn send(&self, request: Request) {
        self.post(request.into());
    }

    /// Lets the worker back up and index, in slices between which questions get through.
    pub fn work_in_background(&self) {
        let is_occupied = |pending: &Pending| matches!(pending.request, Request::Idle | Request::Load(_));
        if !self.inner.borrow().pending.iter().any(is_occupied) {
            self.send(Request::Idle);
        }
    }

    pub fn report(&self, event: Event) {
        self.on_event.emit(event);
    }

    pub fn cancellation(&self) -> AbortSignal {
        let mut inner = self.inner.borrow_mut();
        inner.downloads.get_or_insert_with(|| AbortController::new().expect("it takes no arguments")).signal()
    }

    pub fn cancel(&self) {
        let mut inner = self.inner.borrow_mut();
        inner.downloads.take().inspect(|downloads| downloads.abort());
        let shown = inner.shown;
        inner.not_backed_up.truncate(shown);
        inner.pending.retain(|pending| pending.upload().is_none());
        drop(inner);
        self.restart();
        self.finish_loading(false);
    }

    fn post(&self, pending: Pending) {
        let mut inner = self.inner.borrow_mut();
        if let Some(line) = &inner.line {
            line.worker.post_message(&encode(&pending.request)).expect("messages can be cloned");
        }
        inner.pending.push_back(pending);
    }

    fn connect(&self) {
        let worker = spawn_worker();
        let (client, mourner) = (self.clone(), self.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            client.receive(decode(event.unchecked_ref::<MessageEvent>().data()));
        });
        // A failed allocation is a trap, not a panic, so it arrives without a word of explanation.
        let on_error = EventListener::new_with_options(
            &worker,
            "error",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                event.prevent_default();
                mourner
                    .recover("the browser ran out of memory. The command line has no such limit: try `hotcov bundle`");
            },
        );
        self.inner.borrow_mut().line = Some(Line { worker, _listeners: [on_message, on_error] });
    }

    fn receive(&self, message: Message) {
        match message {
            Message::Progress(read) => self.report_progress(read),
            Message::Backups(backups) => {
                let mut inner = self.inner.borrow_mut();
                (inner.backups, inner.not_backed_up, inner.shown) = (backups, Vec::new(), 0);
            }
            Message::Panic(cause) => self.recover(&format!("hotcov has a bug, which we ask you to report: {cause}")),
            Message::Reply(reply) => {
                let pending = self.inner.borrow_mut().pending.pop_front();
                self.settle(pending.expect("each reply has a request"), reply);
            }
        }
    }

    fn settle(&self, pending: Pending, reply: Reply) {
        let refused = matches!(reply, Reply::Refused(_));
        let upload = pending.upload().cloned();
        let file = upload.as_ref().filter(|upload| matches!(upload.payload, Payload::File(_))).cloned();
        match reply {
            Reply::Answer(answer) => {
                pending.on_answer.into_iter().for_each(|on_answer| on_answer(Some(answer.0.clone())))
            }
            Reply::Loaded(parts) => {
                let mut inner = self.inner.borrow_mut();
                inner.files.extend(parts.into_iter().filter_map(|part| Some((part, file.clone()?))));
                inner.not_backed_up.extend(upload.clone());
            }
            Reply::AlreadyLoaded => {
                let name = upload.as_ref().map_or("", |upload| &upload.name);
                self.on_event.emit(Event::Note(format!("{name} is already loaded, so it counts once.")));
            }
            Reply::Refused(reason) => self.on_event.emit(Event::Refused(reason, file)),
            Reply::Edited | Reply::Idled(Advance::AnswersChanged) => self.on_event.emit(Event::Changed),
            Reply::Idled(Advance::More) => self.work_in_background(),
            Reply::Restored | Reply::Idled(Advance::Done) => {}
        }
        if upload.is_some() {
            self.finish_loading(refused);
        }
    }

    fn report_progress(&self, read: f64) {
        let inner = self.inner.borrow();
        let mut uploads = inner.pending.iter().filter_map(Pending::upload);
        let Some(upload) = uploads.next() else { return };
        let progress =
            Progress { name: upload.name.clone(), read, size: upload.size(), files_waiting: uploads.count() };
        drop(inner);
        self.on_event.emit(Event::Progress(progress));
    }

    fn finish_loading(&self, refused: bool) {
        let mut inner = self.inner.borrow_mut();
        if inner.pending.iter().any(|pending| pending.upload().is_some()) {
            drop(inner);
            return self.report_progress(0.0);
        }
        inner.shown = inner.not_backed_up.len();
        drop(inner);
        self.on_event.emit(Event::Loaded { refused });
    }

    /// Drops whatever killed the worker, so that the next one does not die the same way.
    fn recover(&self, cause: &str) {
        let mut inner = self.inner.borrow_mut();
        let Some(fatal) = inner.pending.pop_front() else { return };
        let file = fatal.upload().cloned().or_else(|| inner.not_backed_up.pop());
        let has_lost_part = matches!(fatal.request, Request::Restore(_)) && inner.backups.pop().is_some();
        drop(inner);
        self.restart();
        fatal.on_answer.into_iter().for_each(|on_answer| on_answer(None));
        match file {
            Some(Upload { name, .. }) => {
                self.on_event.emit(Event::Error(format!("{name} was not loaded: {cause}.")));
                self.finish_loading(true);
            }
            None if has_lost_part => {
                self.on_event.emit(Event::Error(format!("The last file had to be closed: {cause}.")))
            }
            None => self.on_event.emit(Event::Error(format!("This view cannot be shown: {cause}."))),
        }
    }

    fn restart(&self) {
        self.connect();
        let mut inner = self.inner.borrow_mut();
        let (restore, uploads) = (Request::Restore(inner.backups.clone()), std::mem::take(&mut inner.not_backed_up));
        let waiting = std::mem::take(&mut inner.pending);
        inner.shown = uploads.len();
        drop(inner);
        self.send(restore);
        self.load(uploads);
        waiting
            .into_iter()
            .filter(|pending| !matches!(pending.request, Request::Restore(_)))
            .for_each(|pending| self.post(pending));
    }
}
