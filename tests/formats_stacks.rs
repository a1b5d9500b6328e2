//! The cases of pprof, V8, speedscope and Firefox profiles that the recordings lack.

mod support;

use std::io::{BufReader, Read};

use hotcov::formats::{self, PartBuilder};
use serde_json::{Value, json};
use support::*;

/// A protobuf field of fewer than 128 bytes.
fn field(number: u8, content: &[u8]) -> Vec<u8> {
    [&[number << 3 | 2, content.len() as u8], content].concat()
}

/// `main` calls `alloc`, which calls an address. Ids are no indices, and one sample is not packed.
fn pprof(more: &[u8]) -> Vec<u8> {
    let strings = ["", "wall", "milliseconds", "main", "alloc", "lib.so", "tid"].map(|text| field(6, text.as_bytes()));
    let records = [
        field(2, &[field(1, &[30, 20, 10]), field(2, &[2]), field(3, &[8, 6, 24, 7])].concat()),
        field(2, &[8, 10, 16, 3]),
        field(4, &[8, 30, 16, 9, 24, 0x50]),
        field(4, &[&[8, 20][..], &field(4, &[8, 5])].concat()),
        field(4, &[&[8, 10][..], &field(4, &[8, 6, 16, 12])].concat()),
        field(5, &[8, 5, 16, 4]),
        field(5, &[8, 6, 16, 3]),
        field(3, &[8, 9, 16, 0x40, 40, 5]),
        field(1, &[8, 1, 16, 2]),
    ];
    [&strings.concat(), &records.concat(), more].concat()
}

#[test]
fn pprof_is_resolved_after_reading() {
    let expected = ["metric wall Nanoseconds", "main+12 = 3000000", "[7] main+12 > alloc > 0x10!lib.so = 2000000"];
    assert_has_lines(&dump_of(pprof(&[])), &expected);
    assert_has_lines(&dump_of(pprof(&[7 << 3, 4])), &["[7] main+12 = 2000000"]);
    assert_eq!(read(pprof(&field(6, b"user 5")))[0].content.as_profile().unwrap().strings.find("user 5"), None);
    assert!(refusal(pprof(&field(2, &[8, 99, 16, 1]))).contains("location 99"));
    assert!(refusal(pprof(&field(2, &[8, 10, 16, 1, 16, 1]))).contains("one value for each"));
    assert!(refusal(pprof(&[18, 9, 8])).contains("cut short"));
}

#[test]
fn pprof_records_may_span_buffers() {
    let format = formats::ALL.iter().find(|format| format.id == "pprof").unwrap();
    let bytes = std::fs::read(data_path("pprof/sums-cpu.pb")).unwrap();
    for size in [1, 2, 3, 7, 64] {
        let mut parts = PartBuilder::default();
        (format.read)(&mut bytes[..20].chain(BufReader::with_capacity(size, &bytes[20..])), &mut parts).unwrap();
        assert_eq!(dump(&parts.finish("input", format.label, 0, 0)), dump_of(&bytes));
    }
}

#[test]
fn old_gperftools_files_get_the_command_that_converts_them() {
    let binary = [0u64, 3, 0, 10_000, 0].map(u64::to_le_bytes).concat();
    for file in [&binary[..], b"heap profile: 1: 8 [1: 8] @ heapprofile\n1: 8 [1: 8] @ 0x1 0x2\n"] {
        assert!(refusal(file).contains("pprof -proto"));
    }
}

fn node(id: u32, name: &str, parent: u32) -> Value {
    json!({"id": id, "parent": parent, "callFrame": {"functionName": name, "url": "", "lineNumber": -1}})
}

fn nodes() -> Value {
    json!([node(1, "(root)", 0), node(7, "a", 1), node(3, "b", 7), node(4, "unsampled", 1)])
}

#[test]
fn a_v8_sample_lasts_until_the_next_in_time() {
    let file = json!({"nodes": nodes(), "samples": [7, 7, 3, 7], "timeDeltas": [100, 10, -7, 27], "startTime": 0, "endTime": 135});
    assert_has_lines(&dump_of(file.to_string()), &["a = 28000", "a > b = 7000", "total 35000", "ticks 4"]);
    assert_eq!(read(file.to_string())[0].content.as_profile().unwrap().functions.len(), 2);
}

#[test]
fn position_ticks_divide_a_node_and_keep_its_cost() {
    let ticks = json!([{"line": 5, "ticks": 1}, {"line": 6, "ticks": 3}]);
    let node =
        json!({"id": 1, "callFrame": {"functionName": "a", "url": "a.js", "lineNumber": 3}, "positionTicks": ticks});
    let file = json!({"nodes": [node], "samples": [1, 1, 1], "timeDeltas": [0, 30, 10]});
    assert_has_lines(&dump_of(file.to_string()), &["a@a.js:4+5 = 10000", "a@a.js:4+6 = 30000"]);
}

#[test]
fn the_old_v8_layout_nests_to_any_depth() {
    let file = r#"{"head":{"children":[{"functionName":"a","url":"a.js","lineNumber":4,"id":2,"hitCount":2}],
        "functionName":"(root)","id":1},"startTime":1,"endTime":2"#;
    assert_has_lines(&dump_of(format!("{file}}}")), &["a@a.js:4 = 1000000000"]);
    let timed = format!(r#"{file},"samples":[2,1],"timestamps":[2000000,2000005]}}"#);
    assert_has_lines(&dump_of(timed), &["a@a.js:4 = 5000"]);
    let (opening, closing) = (r#"{"functionName":"f","hitCount":1,"children":["#.repeat(50_000), "]}".repeat(50_000));
    assert_eq!(read(format!(r#"{{"head":{opening}{closing}}}"#)).len(), 1);
}

#[test]
fn a_heap_profile_counts_bytes() {
    let file =
        json!({"head": {"callFrame": {"functionName": "a"}, "selfSize": 64, "id": 1}, "samples": [{"size": 64}]});
    assert_has_lines(&dump_of(file.to_string()), &["metric inuse_space Bytes", "a = 64"]);
}

#[test]
fn a_cycle_of_nodes_is_refused() {
    let file = json!({"nodes": [node(1, "a", 2), node(2, "b", 1)], "samples": [1, 2], "timeDeltas": [1, 1]});
    assert!(refusal(file.to_string()).contains("its own ancestor"));
}

/// A profile that spends 5 µs in `a` and 10 µs in `b`. Its events are out of order.
fn profile_events(pid: u32, id: &str) -> Vec<Value> {
    let event = |name, tid, ts, data| json!({"name": name, "ph": "P", "pid": pid, "tid": tid, "id": id, "ts": ts, "args": {"data": data}});
    vec![
        event("ProfileChunk", 9, 30, json!({"cpuProfile": {"samples": [3, 7]}, "timeDeltas": [5, 10]})),
        event("ProfileChunk", 9, 25, Value::Null),
        event("ProfileChunk", 9, 20, json!({"cpuProfile": {"nodes": nodes(), "samples": [7]}, "timeDeltas": [1]})),
        event("Profile", 2, 10, json!({"startTime": 10})),
    ]
}

#[test]
fn a_trace_joins_chunks_by_process_and_id() {
    let other =
        json!({"name": "x", "ph": "X", "pid": 1, "args": {"name": [], "data": {"lines": "3", "startTime": {}}}});
    let name = json!({"name": "thread_name", "ph": "M", "pid": 1, "tid": 2, "args": {"name": "Main"}});
    let events = [vec![other.clone(); 2000], profile_events(1, "0x1"), profile_events(5, "0x1"), vec![name]].concat();
    let text = json!(events).to_string();
    let expected = ["[Main 1/2] a = 5000", "[Main 1/2] a > b = 10000", "[5/2] a > b = 10000", "total 30000"];
    assert_has_lines(&dump_of(&text), &expected);
    let open = text.strip_suffix(']').unwrap();
    for variant in [open.to_owned(), format!("{open},\n"), json!({"traceEvents": events}).to_string()] {
        assert_eq!(dump_of(variant), dump_of(&text));
    }
    assert!(is_partial(&read(&text[..text.len() - 9])));
    assert!(refusal(json!([other]).to_string()).contains("no CPU profile"));
}

#[test]
fn two_profilers_on_one_thread_count_once() {
    let events = [profile_events(1, "0x1"), profile_events(1, "0x2")].concat();
    assert_has_lines(&dump_of(json!(events).to_string()), &["total 15000"]);
}

#[test]
fn speedscope_keeps_units_apart_and_orders_events() {
    let event = |kind, frame, at| json!({"type": kind, "frame": frame, "at": at});
    let events = [event("O", 1, 2), event("O", 0, 0), event("C", 0, 5), event("C", 1, 5), event("O", 1, 8)];
    let profiles = json!([
        {"name": "t", "unit": "microseconds", "endValue": 9, "events": events},
        {"name": "m", "unit": "bytes", "samples": [[0, 2], []], "weights": [7, 1]},
    ]);
    let file = json!({"profiles": profiles, "shared": {"frames": [{"name": "a"}, {"name": "b"}, {"name": "[self]"}]}});
    let expected = ["[t] a = 2000/0", "[t] a > b = 3000/0", "[t] b = 1000/0", "[m] a = 0/7", "total 6000/8"];
    assert_has_lines(&dump_of(file.to_string()), &expected);
}

#[test]
fn firefox_layouts_give_one_result() {
    let strings = json!(["main", "inner", "a.rs", "app", "https://visited.example/"]);
    let meta = json!({"interval": 2, "symbolicated": true});
    let frames = json!({"func": [0, 1], "line": [null, 9], "inlineDepth": [0, 1]});
    let resources = json!({"type": [1], "name": [3]});
    let old = json!({"meta": meta, "threads": [{
        "name": "t", "stringArray": strings, "frameTable": frames, "resourceTable": resources,
        "funcTable": {"name": [0, 1], "fileName": [2, null], "lineNumber": [4, null], "resource": [0, -1]},
        "stackTable": {"frame": [0, 1], "prefix": [null, 0]},
        "samples": {"stack": [1, null, 0], "time": [1, 3, 5], "weight": [3, 1, 1]},
    }]});
    let new = json!({"meta": meta, "shared": {
        "stringArray": strings, "frameTable": frames, "resourceTable": resources, "sources": {"filename": [2]},
        "funcTable": {"name": [0, 1], "source": [0, null], "lineNumber": [4, null], "resource": [0, -1]},
        "stackTable": {"frame": [0, 1], "prefixOffset": [0, 1]},
    }, "threads": [{"name": "t", "samples": {"stack": [1, null, 0], "timeDeltas": [1, 2, 2], "weight": [3, 1, 1]}}]});
    let expected = ["[t] main@a.rs:4!app = 2000000", "[t] main@a.rs:4!app > inner+9 (inlined) = 6000000", "ticks 2"];
    assert_has_lines(&dump_of(old.to_string()), &expected);
    assert_eq!(dump_of(new.to_string()), dump_of(old.to_string()));
    let parts = read(new.to_string());
    assert_eq!(parts[0].content.as_profile().unwrap().strings.find("https://visited.example/"), None);
}

#[test]
fn gecko_locations_are_taken_apart() {
    let thread = json!({
        "stringTable": ["(root)", "f (http://h:80/a.js:3:4)[2]", "0x1010"],
        "frameTable": {"schema": {"location": 0, "line": 1}, "data": [[0], [1, 5], [2]]},
        "stackTable": {"schema": {"prefix": 0, "frame": 1}, "data": [[null, 0], [0, 1], [1, 2]]},
        "samples": {"schema": {"stack": 0, "time": 1}, "data": [[2, 0.5]]},
    });
    let child = json!({"libs": [{"name": "xul", "start": 4096, "end": 8192}], "threads": [thread]});
    let dump = dump_of(json!({"profile": {"meta": {"interval": 1}, "processes": [child]}}).to_string());
    assert_has_lines(&dump, &["f@http://h:80/a.js:3#4+5 > 0x10!xul = 1000000"]);
    assert!(dump.contains("has no symbols"));
}
