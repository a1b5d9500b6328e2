//! The one fuzz target. `SUBJECT` says what it feeds; see `scripts/fuzz.sh`.
#![no_main]

#[path = "../../tests/support/subjects.rs"]
mod subjects;
#[path = "../../tests/support/tour.rs"]
mod tour;

use std::sync::LazyLock;

/// A tour takes far longer than a read, so only one input in so many gets it.
const INPUTS_PER_TOUR: usize = 8;

static SUBJECT: LazyLock<String> = LazyLock::new(|| std::env::var("SUBJECT").expect("SUBJECT is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| subjects::feed(
    &SUBJECT,
    bytes,
    bytes.len().is_multiple_of(INPUTS_PER_TOUR)
));
