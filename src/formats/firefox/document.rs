//! The processes and threads of a file, as it has them.

use super::table::Table;
use crate::formats::limits::check_nesting;
use crate::formats::tools::json::Json;
use crate::model::{StrId, Strings};

/// A thread has these tables, or from some version on shares them with the others.
#[derive(Default)]
pub struct Tables {
    /// By the file's index, in [`Document::strings`].
    pub texts: Vec<StrId>,
    pub stacks: Table,
    pub frames: Table,
    pub functions: Table,
    pub resources: Table,
    pub sources: Table,
}

#[derive(Default)]
pub struct Thread {
    pub name: String,
    pub process_name: String,
    pub id: String,
    /// A row of [`Document::processes`].
    pub process: usize,
    pub tables: Tables,
    pub samples: Table,
    pub js_allocations: Table,
    pub native_allocations: Table,
}

/// Where a Gecko profile's process has mapped a binary.
#[derive(Default)]
pub struct Library {
    pub name: String,
    pub start: f64,
    pub end: f64,
    pub offset: f64,
}

/// Times are milliseconds.
#[derive(Default)]
pub struct Process {
    pub interval: Option<f64>,
    pub start_time: Option<f64>,
    pub cpu_unit: String,
    pub symbolicated: bool,
    /// In the order of their starts.
    pub libraries: Vec<Library>,
}

#[derive(Default)]
pub struct Document {
    /// These hold the texts of markers too, such as every address that was visited. They must not enter the profile.
    pub strings: Strings,
    pub shared: Tables,
    /// The first is the file itself, and the only one of a processed profile.
    pub processes: Vec<Process>,
    pub threads: Vec<Thread>,
}

/// An object or array that is being read.
#[derive(Clone, Copy)]
enum Open {
    Process(usize),
    Children,
}

impl Document {
    pub fn read(json: &mut Json<'_>) -> Self {
        let mut document = Self::default();
        let mut open = vec![document.enter_process(json)];
        while let Some(&innermost) = open.last() {
            json.check(check_nesting(open.len()));
            let Open::Process(process) = innermost else {
                if json.next_element() {
                    open.push(document.enter_process(json));
                } else {
                    open.pop();
                }
                continue;
            };
            match json.next_key() {
                None => _ = open.pop(),
                // The old developer tools wrap the profile.
                Some(b"profile") => {
                    json.object();
                    open.push(innermost);
                }
                Some(b"processes") => {
                    json.array();
                    open.push(Open::Children);
                }
                Some(b"meta") => document.processes[process].read_meta(json),
                Some(b"libs") => document.processes[process].read_libraries(json),
                Some(b"shared") => document.shared = read_thread(json, &mut document.strings).tables,
                Some(b"threads") => {
                    json.each(&mut |json| {
                        document.threads.push(Thread { process, ..read_thread(json, &mut document.strings) })
                    });
                }
                Some(_) => json.skip(),
            }
        }
        document
    }

    fn enter_process(&mut self, json: &mut Json<'_>) -> Open {
        json.object();
        self.processes.push(Process::default());
        Open::Process(self.processes.len() - 1)
    }
}

fn read_thread(json: &mut Json<'_>, strings: &mut Strings) -> Thread {
    let mut thread = Thread::default();
    json.object();
    while let Some(key) = json.next_key() {
        match key {
            b"name" => thread.name = json.owned_name(),
            b"processName" => thread.process_name = json.owned_name(),
            b"tid" => thread.id = json.owned_name(),
            b"samples" => thread.samples.read(json),
            b"jsAllocations" => thread.js_allocations.read(json),
            b"nativeAllocations" => thread.native_allocations.read(json),
            b"stackTable" => thread.tables.stacks.read(json),
            b"frameTable" => thread.tables.frames.read(json),
            b"funcTable" => thread.tables.functions.read(json),
            b"resourceTable" => thread.tables.resources.read(json),
            b"sources" => thread.tables.sources.read(json),
            b"stringArray" | b"stringTable" => {
                json.each(&mut |json| thread.tables.texts.push(strings.intern_bytes(json.text())));
            }
            _ => json.skip(),
        }
    }
    thread
}

impl Process {
    fn read_meta(&mut self, json: &mut Json<'_>) {
        json.object();
        while let Some(key) = json.next_key() {
            match key {
                b"interval" => self.interval = json.number(),
                b"startTime" => self.start_time = json.number_if_any(),
                b"symbolicated" => self.symbolicated = json.text() == b"true",
                b"sampleUnits" => {
                    json.object();
                    while let Some(key) = json.next_key() {
                        match key {
                            b"threadCPUDelta" => self.cpu_unit = json.owned_name(),
                            _ => json.skip(),
                        }
                    }
                }
                _ => json.skip(),
            }
        }
    }

    fn read_libraries(&mut self, json: &mut Json<'_>) {
        // The oldest versions have a string here.
        if json.peek() != Some(b'[') {
            return json.skip();
        }
        json.array();
        while json.next_element() {
            let mut library = Library::default();
            json.object();
            while let Some(key) = json.next_key() {
                match key {
                    b"name" => library.name = json.owned_name(),
                    b"start" => library.start = json.number().unwrap_or(0.0),
                    b"end" => library.end = json.number().unwrap_or(0.0),
                    b"offset" => library.offset = json.number().unwrap_or(0.0),
                    _ => json.skip(),
                }
            }
            self.libraries.push(library);
        }
    }
}
