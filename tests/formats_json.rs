//! The JSON cursor, with serde_json as the judge.

use std::io::BufReader;

use hotcov::formats::ReadError;
use hotcov::formats::tools::json::Json;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn value(json: &mut Json<'_>) -> Value {
    match json.peek() {
        Some(b'{') => {
            let mut members = serde_json::Map::new();
            json.object();
            while let Some(key) = json.next_key() {
                members.insert(String::from_utf8_lossy(key).into_owned(), value(json));
            }
            members.into()
        }
        Some(b'[') => {
            json.array();
            std::iter::from_fn(|| json.next_element().then(|| value(json))).collect()
        }
        Some(b'"') => json.owned_name().into(),
        Some(b't' | b'f') => (json.text() == b"true").into(),
        _ => json.number().into(),
    }
}

fn walk<T>(text: &[u8], piece: usize, visit: fn(&mut Json<'_>) -> T) -> Result<T, ReadError> {
    let mut input = BufReader::with_capacity(piece, text);
    let mut json = Json::new(&mut input);
    let found = visit(&mut json);
    json.finish().map(|()| found)
}

fn documents() -> impl Strategy<Value = Value> {
    let text = "[a\"\\\\\n\u{1}é😀 ,:\\]}]{0,20}";
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(Value::from),
        (proptest::num::f64::NORMAL).prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    let nest = move |inner: BoxedStrategy<Value>| {
        prop_oneof![
            proptest::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            proptest::collection::vec((text, inner), 0..4).prop_map(Value::from_iter),
        ]
    };
    leaf.prop_recursive(4, 30, 4, nest).prop_map(|inner| json!([inner]))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn documents_come_back_whole_and_cut_ones_are_refused(document in documents(), piece in 1..40usize) {
        for text in [format!("{document}"), format!("{document:#}")] {
            prop_assert_eq!(walk(text.as_bytes(), piece, value), Ok(document.clone()));
            prop_assert_eq!(walk(text.as_bytes(), piece, |json| json.skip()), Ok(()));
            for end in 0..text.len() {
                let error = walk(&text.as_bytes()[..end], piece, |json| json.skip()).unwrap_err();
                prop_assert!(error.cause.contains("cut short"), "{} at {end}", error.cause);
            }
        }
    }
}

#[test]
fn an_error_names_its_place() {
    for piece in [1, 5, 100] {
        let error = walk(b"[\"a\\n\\nb\",\n  1 2]", piece, value).unwrap_err();
        assert_eq!((error.line, error.column), (Some(2), Some(5)));
    }
    for malformed in ["[1,]", "[1}", "{\"a\" 1}", "{1:2}", "[nul]", "[1e999]", "[\"\\x\"]"] {
        assert!(walk(malformed.as_bytes(), 100, value).is_err(), "{malformed}");
    }
}

#[test]
fn white_space_may_precede_a_colon() {
    assert_eq!(walk(b"{\"a\"  \n : 12}", 2, value), Ok(json!({"a": 12.0})));
}

#[test]
fn depth_and_half_surrogates_do_no_harm() {
    assert_eq!(walk(("[".repeat(200_000) + &"]".repeat(200_000)).as_bytes(), 4096, |json| json.skip()), Ok(()));
    assert!(walk(br#"["a\ud83d"]"#, 100, value).unwrap()[0].as_str().unwrap().starts_with("a\u{fffd}"));
}
