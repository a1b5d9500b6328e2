//! Restores what can be known of the paths that Racket's text report has cut.

use rustc_hash::FxHashMap;

use crate::model::Order;

/// Racket cuts the front off a path by as much as the function's name is long, so one file has many spellings.
/// Maps each to the longest one, unless it is the end of two different paths.
pub fn complete_cut_paths<'a>(paths: impl Iterator<Item = &'a str>) -> FxHashMap<&'a str, &'a str> {
    let tail = |path: &'a str| path.strip_prefix("...").unwrap_or(path);
    let mut paths: Vec<&str> = paths.collect();
    if !paths.iter().any(|path| path.starts_with("...")) {
        return FxHashMap::default();
    }
    // Sorted from the back, the paths that end in a given one follow it directly.
    paths.order_by(|a, b| tail(a).bytes().rev().cmp(tail(b).bytes().rev()));
    paths.dedup();
    let complete = |(at, &path): (usize, &&'a str)| {
        let longer = &paths[at..at + paths[at..].partition_point(|other| tail(other).ends_with(tail(path)))];
        let is_one_file = longer.windows(2).all(|pair| tail(pair[1]).ends_with(tail(pair[0])));
        let whole = longer[longer.len() - 1];
        (path.starts_with("...") && path.contains('/') && is_one_file && whole != path).then_some((path, whole))
    };
    paths.iter().enumerate().filter_map(complete).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_paths_are_completed_only_where_one_file_fits() {
        let completions = complete_cut_paths(
            ["...c/a.rkt", "...rc/a.rkt", "/p/src/a.rkt", "...c/b.rkt", "/src/b.rkt", "/doc/b.rkt"].into_iter(),
        );
        assert_eq!([completions["...c/a.rkt"], completions["...rc/a.rkt"]], ["/p/src/a.rkt"; 2]);
        assert!(!completions.contains_key("...c/b.rkt"));
    }
}
