//! Racket's profiler, whose text report and JSON describe the same graph: <https://docs.racket-lang.org/profile/>.

mod block;
pub mod json;
pub mod text;

use crate::formats::tools::number::integer;
use crate::model::{Call, CallShares, EdgeBuilder, FuncId, Function, Metric, NANOSECONDS_PER_MS, Unit, cell};

/// Takes Racket's milliseconds.
struct Graph(EdgeBuilder);

impl Graph {
    fn new(total: f64, samples: Option<u64>) -> Self {
        let mut profile = EdgeBuilder::new(vec![Metric::new("cpu", Unit::Nanoseconds)]);
        profile.tables.costs[0].stated_total = Some(total * NANOSECONDS_PER_MS);
        profile.sample_count = samples;
        Self(profile)
    }

    /// Without an `index`, the column tells functions apart.
    fn add_function(
        &mut self,
        name: &str,
        (file, line, column): (&str, u32, u32),
        index: Option<u32>,
        own: f64,
        total: f64,
    ) -> FuncId {
        let (symbol, file) = (self.0.strings.intern(name), self.0.strings.intern(file));
        let variant = index.unwrap_or(column);
        let function = self.0.functions.intern(Function { symbol, file, line, variant, ..Function::default() });
        let costs = &mut self.0.tables.costs[0];
        *cell(&mut costs.own, function) += own * NANOSECONDS_PER_MS;
        *cell(&mut costs.total, function) += total * NANOSECONDS_PER_MS;
        function
    }

    /// Adds one listing of a call. Each is a lower bound of the call's cost, so the largest counts.
    fn add_call(&mut self, caller: FuncId, callee: FuncId, cost: f64, shares: CallShares) {
        let call = self.0.tables.calls.intern(Call { caller, callee, line: 0 });
        let costs = &mut self.0.tables.costs[0];
        let raise = |known: &mut f64, ms: f64| *known = known.max(ms * NANOSECONDS_PER_MS);
        raise(cell(&mut costs.calls, call), cost);
        let known = cell(&mut costs.shares, call);
        raise(&mut known.of_callee, shares.of_callee);
        raise(&mut known.of_caller, shares.of_caller);
    }
}

const UNKNOWN_SOURCE: &str = "(unknown source)";

/// The file, line and column of `path:line:column`, of `path:#offset`, or of JSON's `path::offset`. The front may be
/// cut down to `...`.
fn split_source(source: &str) -> (&str, u32, u32) {
    fn split_number<'a>(text: &'a str, separator: &str) -> Option<(&'a str, u32)> {
        let (rest, number) = text.rsplit_once(separator)?;
        Some((rest, integer(number.as_bytes())?))
    }
    let with_line = || {
        let (rest, column) = split_number(source, ":")?;
        split_number(rest, ":").map(|(file, line)| (file, line, column))
    };
    let with_offset =
        || split_number(source, ":#").or(split_number(source, "::")).map(|(file, offset)| (file, 0, offset));
    // What has neither form is unknown, or was cut within its numbers: `...5:4` may be line 15.
    let (file, line, column) = with_line().or_else(with_offset).unwrap_or_default();
    (if matches!(file, "..." | "#f") { "" } else { file }, line, column)
}

#[cfg(test)]
mod tests {
    use super::split_source;

    #[test]
    fn a_line_is_trusted_only_behind_its_colon() {
        assert_eq!(split_source(r"C:\a b\c.rkt:15:4"), (r"C:\a b\c.rkt", 15, 4));
        assert_eq!(split_source("...c.rkt:#99"), ("...c.rkt", 0, 99));
        assert_eq!(split_source("...:15:4"), ("", 15, 4));
        assert_eq!(split_source("c.rkt::26"), ("c.rkt", 0, 26));
        for lost in ["...5:4", "...", "...ce)", "(unknown source)"] {
            assert_eq!(split_source(lost), ("", 0, 0));
        }
    }
}
