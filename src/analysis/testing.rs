//! Small models for tests, written as text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::*;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Stacks are frames from the root, between spaces. A frame is `name[@file[:definition[:executing]]]`.
pub fn profile(samples: &[(impl AsRef<str>, f64)]) -> Profile {
    let mut builder = StackBuilder::default();
    let metric = builder.metric(Metric::new("samples", Unit::Samples));
    for (frames, cost) in samples {
        let mut stack = StackId::EMPTY;
        for text in frames.as_ref().split_whitespace() {
            let (name, place) = text.split_once('@').unwrap_or((text, ""));
            let place: Vec<&str> = place.split(':').collect();
            let line = |at: usize| place.get(at).map_or(0, |line| line.parse().unwrap());
            let (symbol, file) = (builder.strings.intern(name), builder.strings.intern(place[0]));
            let frame = builder.frame(Function { symbol, file, line: line(1), ..Function::default() }, line(2), false);
            stack = builder.call(stack, frame);
        }
        let sample = builder.sample(stack, StrId::EMPTY);
        builder.add(sample, metric, *cost);
    }
    builder.finish()
}

pub fn function(profile: &Profile, name: &str) -> FuncId {
    profile.functions.iter().find(|(_, function)| &profile.strings[function.symbol] == name).unwrap().0
}

/// Stacks of one-letter functions, full of recursion.
pub fn stacks() -> impl Strategy<Value = Vec<(String, f64)>> {
    prop::collection::vec(("[a-h]( [a-h]){0,7}", (1..100).prop_map(f64::from)), 1..30)
}

/// A file's path, its functions as (symbol, line, hits), and its lines as (line, hits).
pub type FileSketch<'a> = (&'a str, &'a [(&'a str, u32, u64)], &'a [(u32, u64)]);

pub fn coverage(files: &[FileSketch]) -> Coverage {
    let mut builder = CoverageBuilder::default();
    for &(path, functions, lines) in files {
        let mut file = FileCoverage { path: builder.strings.intern(path), ..FileCoverage::default() };
        for &(symbol, line, hits) in functions {
            file.functions.push(builder.strings.intern(symbol), FunctionHits { line, end_line: 0, hits });
        }
        file.lines.extend(lines.iter().copied());
        builder.add(&file);
    }
    builder.finish()
}
