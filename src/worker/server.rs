//! Carries out the page's requests on a workspace.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Read;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use rustc_hash::FxHashMap;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use super::blob_reader::BlobReader;
use super::protocol::{Backup, Bytes, Encoded, Message, Payload, Reply, Request, Upload, decode, encode};
use crate::model::Part;
use crate::query::{
    Advance, DetailsOf, FlameSpec, FlowSpec, GetOverview, GraphSpec, PartId, Question, SourceWindow, Study,
    TableWindow, TreemapSpec, Workspace,
};
use crate::{input, store};

/// Each report of progress makes the page paint, which takes processor time from the reading.
const PROGRESS_MS: f64 = 200.0;

/// The model of a compressed file can be this many times its size.
const MOST_GROWTH: f64 = 30.0;
const MAX_HEAP_STEP_BYTES: f64 = 256e6;

fn global() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &Message) {
    global().post_message(&encode(message)).expect("messages can be cloned");
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Message::Panic(panic.to_string()))));
    // The server is out of its cell while it works, and what arrives meanwhile waits its turn.
    let (idle, waiting) = (Rc::new(Cell::new(Some(Server::default()))), Rc::new(RefCell::new(VecDeque::new())));
    let listener = EventListener::new(&global(), "message", move |event| {
        waiting.borrow_mut().push_back(decode(event.unchecked_ref::<MessageEvent>().data()));
        let Some(mut server) = idle.take() else { return };
        let (idle, waiting) = (idle.clone(), waiting.clone());
        let next = move || waiting.borrow_mut().pop_front();
        wasm_bindgen_futures::spawn_local(async move {
            while let Some(request) = next() {
                post(&Message::Reply(server.handle(request).await));
            }
            idle.set(Some(server));
        });
    });
    listener.forget();
}

#[derive(Default)]
struct Server {
    workspace: Workspace,
    /// The parts that the page holds in encoded form, out of reach of whatever happens to this worker.
    backups: FxHashMap<PartId, Bytes>,
}

impl Server {
    async fn handle(&mut self, request: Request) -> Reply {
        match request {
            Request::Ask { kind, scope, question } => {
                Reply::Answer(answer(&kind, question.0, self.workspace.study(&scope)))
            }
            Request::Bundle { template, view, options } => {
                let bundle = self.workspace.bundle(&template, &view, &options);
                Reply::Answer(Encoded(encode(&bundle.map(|bundle| (bundle.contents, blob(bundle.html.as_bytes()))))))
            }
            Request::Export { format, view } => {
                let mut bytes = Vec::new();
                let study = self.workspace.complete_study(&view.scope());
                let done = study.export(format, &view, &mut bytes);
                Reply::Answer(Encoded(encode(
                    &done
                        .map(|()| (blob(&bytes), study.export_notes(format, &view)))
                        .map_err(|error| error.to_string()),
                )))
            }
            Request::Load(upload) => self.load(&upload).await,
            Request::Restore(backups) => backups
                .into_iter()
                .try_for_each(|backup| self.restore(backup))
                .map_or_else(Reply::Refused, |()| Reply::Restored),
            Request::Remove(id) => {
                self.workspace.remove(id);
                self.backups.remove(&id);
                self.back_up()
            }
            Request::SetRole(id, role) => {
                self.workspace.set_role(id, role);
                self.back_up()
            }
            Request::Idle if self.backups.len() < self.workspace.parts().len() => {
                self.back_up();
                Reply::Idled(Advance::More)
            }
            Request::Idle => Reply::Idled(self.workspace.advance()),
        }
    }

    async fn load(&mut self, upload: &Upload) -> Reply {
        grow_heap(upload.size());
        let loaded = self.workspace.parts().iter().map(|(_, part)| part.content.clone()).collect();
        let options = input::Options { format: upload.format.clone(), loaded, reports_only: false };
        let parts = match read(upload, &options).await {
            Ok(parts) => parts,
            Err(error) => return Reply::Refused(error.to_string()),
        };
        let earlier: Vec<PartId> = self.workspace.parts().iter().map(|part| part.0).collect();
        let is_new = if upload.format.is_some() { self.workspace.replace(parts) } else { self.workspace.add(parts) };
        let parts = self.workspace.parts();
        self.backups.retain(|id, _| parts.iter().any(|part| part.0 == *id));
        let own = parts.iter().filter(|(id, part)| part.name == upload.name && !earlier.contains(id));
        if is_new { Reply::Loaded(own.map(|part| part.0).collect()) } else { Reply::AlreadyLoaded }
    }

    fn restore(&mut self, Backup { id, role, bytes }: Backup) -> Result<(), String> {
        let mut encoded = vec![0; bytes.0.size() as usize];
        let lost = |cause: &dyn std::fmt::Display| format!("A loaded file was lost, so please drop it again: {cause}");
        BlobReader::new(&bytes.0, &|_| {}).read_exact(&mut encoded).map_err(|error| lost(&error))?;
        self.workspace.restore(id, Part { role, ..store::decode(&encoded).map_err(|error| lost(&error))? });
        self.backups.insert(id, bytes);
        Ok(())
    }

    fn back_up(&mut self) -> Reply {
        let backup = |(id, part): &(PartId, Part)| {
            let bytes = self.backups.entry(*id).or_insert_with(|| blob(&store::encode(part))).clone();
            Backup { id: *id, role: part.role, bytes }
        };
        post(&Message::Backups(self.workspace.parts().iter().map(backup).collect()));
        Reply::Edited
    }
}

async fn read(Upload { name, payload, .. }: &Upload, options: &input::Options) -> Result<Vec<Part>, input::InputError> {
    let reported = Cell::new(js_sys::Date::now());
    let report = |offset: f64| {
        let now = js_sys::Date::now();
        if now - reported.get() >= PROGRESS_MS {
            reported.set(now);
            post(&Message::Progress(offset));
            grow_heap(offset);
        }
    };
    let files = match payload {
        Payload::File(bytes) => {
            let mut reader = BlobReader::new(&bytes.0, &report);
            reader.read_ahead().await;
            return input::read(name, reader, options);
        }
        Payload::Folder(files) => files,
    };
    let (mut batch, mut done) = (input::Batch::new(options), 0.0);
    for (path, bytes) in files {
        batch.add(path, &mut BlobReader::new(&bytes.0, &|offset| report(done + offset)));
        done += bytes.0.size();
    }
    batch.finish(name)
}

/// The allocator grows the module's memory in small steps, and each step is slow. One large step takes no real
/// memory until it is used, and the allocator keeps what it has gained.
fn grow_heap(file_bytes: f64) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact((MOST_GROWTH * file_bytes).min(MAX_HEAP_STEP_BYTES) as usize);
    std::hint::black_box(room);
}

fn blob(bytes: &[u8]) -> Bytes {
    Bytes(Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).expect("bytes make a blob"))
}

fn answer(kind: &str, question: JsValue, study: &Study) -> Encoded {
    fn run<Q: Question>(question: JsValue, study: &Study) -> Encoded {
        Encoded(encode(&decode::<Q>(question).answer(study)))
    }
    match kind {
        GetOverview::KIND => run::<GetOverview>(question, study),
        TableWindow::KIND => run::<TableWindow>(question, study),
        FlameSpec::KIND => run::<FlameSpec>(question, study),
        SourceWindow::KIND => run::<SourceWindow>(question, study),
        TreemapSpec::KIND => run::<TreemapSpec>(question, study),
        FlowSpec::KIND => run::<FlowSpec>(question, study),
        GraphSpec::KIND => run::<GraphSpec>(question, study),
        DetailsOf::KIND => run::<DetailsOf>(question, study),
        _ => unreachable!("the page asked an unknown question, {kind}"),
    }
}
