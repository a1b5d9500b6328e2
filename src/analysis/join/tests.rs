use super::*;
use crate::analysis::testing::{FileSketch, coverage, profile};

/// The hits of each frame's function, or why it has none.
fn join(frames: &str, files: &[FileSketch]) -> Vec<String> {
    let profile = ProfileIndex::new(profile(&[(frames, 1.0)]).into(), 0);
    let describe = |found: &Match| match found {
        Match::Linked(link) => link.hits.map_or("lines".to_owned(), |hits| hits.to_string()),
        Match::Ambiguous { .. } => "Ambiguous".to_owned(),
        Match::Unknown => "Unknown".to_owned(),
    };
    Join::new(&profile, &CoverageIndex::new(coverage(files).into())).matches.iter().map(describe).collect()
}

const TWINS: &[FileSketch] = &[
    ("/ci/src/a.c", &[("normalize", 3, 45), ("_ZN2ns4onlyEi", 9, 2)], &[(3, 45), (9, 2)]),
    ("/ci/src/b.c", &[("normalize", 3, 28)], &[(3, 28)]),
    ("/ci/tests/main.c", &[("main", 1, 1)], &[(1, 1)]),
];

#[test]
fn functions_of_one_name_never_share_figures() {
    assert_eq!(join("normalize@/build/src/b.c normalize@/build/src/a.c", TWINS), ["28", "45"]);
    assert_eq!(join("normalize ns::only main@/build/bench/run.c", TWINS), ["Ambiguous", "2", "Unknown"]);
}

#[test]
fn overloads_need_a_line_or_parameters_but_instantiations_add_up() {
    let functions = &[("_Z1fi", 1, 5), ("_Z1fd", 10, 7), ("_Z1gIiEvT_", 20, 1), ("_Z1gIdEvT_", 20, 2)];
    let files: &[FileSketch] = &[("x.cc", functions, &[(1, 5), (12, 7), (20, 3)])];
    assert_eq!(join("f f(double) f@x.cc:0:2 g g<int>", files), ["Ambiguous", "7", "5", "3", "1"]);
}

#[test]
fn lines_stand_in_for_missing_names() {
    let named: &[FileSketch] = &[("lib/a.js", &[("(anonymous_0)", 4, 6), ("Cart.add", 9, 2)], &[(4, 6), (9, 2)])];
    assert_eq!(join("@/app/lib/a.js:4 add@/app/lib/a.js:9", named), ["6", "2"]);
    let nameless: &[FileSketch] = &[("p/a.py", &[], &[(1, 1), (2, 0), (4, 1), (5, 3)])];
    assert_eq!(join("cold@/app/p/a.py:1 warm@/app/p/a.py:4 seen@/app/p/a.py:0:5", nameless), ["0", "3", "lines"]);
}

#[test]
fn the_main_of_the_tests_is_not_that_of_the_profile() {
    assert_eq!(join("main", TWINS), ["Unknown"]);
    assert_eq!(join("main", &[("/ci/tests/app/src/main.c", &[("main", 1, 4)], &[(1, 4)])]), ["4"]);
}

#[test]
fn a_closure_does_not_take_the_figures_of_the_function_on_its_line() {
    let script: &[FileSketch] = &[("a.js", &[("first", 1, 6)], &[(1, 6), (2, 0)])];
    assert_eq!(join("first@a.js:1 @a.js:1", script), ["6", "0"]);
    let module: &[FileSketch] = &[("a.py", &[("A.run", 3, 1)], &[(2, 1), (3, 1), (4, 1)])];
    assert_eq!(join("run@a.py:2 <lambda>@a.py:3", module), ["1", "lines"]);
}

#[test]
fn a_function_goes_on_after_a_closure() {
    let functions = &[("app::a::scan", 1, 7), ("app::a::scan::{closure#0}", 2, 90), ("app::a::other", 9, 1)];
    let files: &[FileSketch] = &[("a.rs", functions, &[(1, 7), (2, 90), (5, 7), (9, 1), (10, 1)])];
    assert_eq!(join("scan@a.rs:0:5", files), ["7"]);
    assert_eq!(join("scan@a.rs:0:10", files), ["lines"]);
}

#[test]
fn a_python_definition_that_ran_is_no_call() {
    let lines = &[(1, 1), (2, 1), (3, 0), (5, 1), (6, 1), (7, 0)];
    let named: &[FileSketch] = &[("a.py", &[("outer", 2, 1), ("outer.inner", 3, 0), ("B.run", 7, 0)], lines)];
    assert_eq!(join("outer@a.py:1 inner@a.py:2 run@a.py:6", named), ["1", "0", "0"]);
    let nameless: &[FileSketch] = &[("a.py", &[], lines)];
    assert_eq!(join("decorated@a.py:1 cold@a.py:6 <genexpr>@a.py:7", nameless), ["lines", "0", "0"]);
}

#[test]
fn a_system_library_is_the_project_only_if_the_coverage_knows_most_of_it() {
    let is_project = |perf_frames: &[&str]| {
        let frames: String = perf_frames.iter().map(|name| format!("\t1f {name} (/usr/lib/libz.so)\n")).collect();
        let text = format!("app 1 1.0: 1 cpu-clock:\n{frames}\n");
        let parts = crate::input::open("run.perf", &mut text.as_bytes(), &Default::default()).unwrap().parts;
        let crate::model::Content::Profile(profile) = &parts[0].content else { panic!("not a profile") };
        let files: &[FileSketch] = &[("a.c", &[("read", 1, 0), ("inflate", 5, 1)], &[(1, 0), (5, 1)])];
        Join::new(&ProfileIndex::new(profile.clone(), 0), &CoverageIndex::new(coverage(files).into())).is_project
    };
    assert_eq!(is_project(&["read", "malloc", "free"]), [false, false, false]);
    assert_eq!(is_project(&["read", "inflate", "free"]), [true, true, false]);
}

#[test]
fn closures_that_the_profile_cannot_tell_apart_are_judged_together() {
    let functions = &[("a::f::{closure#0}", 2, 5), ("a::f::{closure#1}", 4, 3), ("a::f::{closure#2}", 6, 0)];
    let files: &[FileSketch] = &[("a.rs", functions, &[(2, 5), (4, 3), (6, 0)])];
    assert_eq!(join("a::f::{{closure}} a::f::{closure#1}", files), ["lines", "3"]);
    assert_eq!(join("a::f::{{closure}}@a.rs:0:6", files), ["0"]);
    assert_eq!(join("a::f::{{closure}}@a.rs:0:2 a::f::{{closure}}@a.rs:0:4", files), ["8"]);
}

#[test]
fn anonymous_functions_on_one_line_do_not_add_up() {
    let functions = &[("(anonymous_0)", 5, 2), ("(anonymous_1)", 5, 0)];
    assert_eq!(join("@a.js:5", &[("a.js", functions, &[(5, 2)])]), ["Ambiguous"]);
}
