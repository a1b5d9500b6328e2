use proptest::prelude::*;

use super::*;
use crate::names::tests::{rows, seeded};

#[test]
fn paths_have_one_spelling() {
    let table = r"
        ./a//b/../c.rs | a/c.rs
        ../../a/./b | ../../a/b
        /../a | /a
        c:\a\..\b.c | C:/b.c
        \\?\c:\a.c | C:/a.c
        \\host\share\a.c | //host/share/a.c
        file:///c%3A/a%20b/c++&%C3%A9%.js | C:/a b/c++&é%.js
        file://localhost/a.js | /a.js
        /a%20b.js | /a%20b.js
        https://example.com/a/../b.js | https://example.com/b.js
        node:internal/fs | node:internal/fs
        .../a/b.rkt | .../a/b.rkt";
    for row in rows(table) {
        assert_eq!(normalize(row[0]), row[1]);
    }
    assert_eq!([base_name(r"a/b\c.h"), base_name("c.h"), &normalize("")], ["c.h", "c.h", ""]);
}

#[test]
fn the_prefix_leaves_each_file_a_directory() {
    assert_eq!(common_prefix(&["/srv/app/src/a.c", "/srv/app/src/b.c"]), "/srv/app/");
    assert_eq!(common_prefix(&["/srv/app/src/a.c", "/srv/app/lib/b.c", "/usr/include/c.h"]), "/srv/app/");
    assert_eq!(common_prefix(&["/srv/app/src/a.c", "/srv/app/b.c"]), "/srv/");
    assert_eq!(common_prefix(&["/src/a.c", "b.c"]), "");
}

#[test]
fn dependencies_are_told_from_projects() {
    let theirs = r"
        /usr/include/c++/12/vector | /usr/bin/../lib/gcc/x/12/../../../../include/stdio.h | /rustc/0a1b/library/a.rs
        C:\u\.cargo\registry\src\x\a-1.0\lib.rs | node_modules/a/b.js | node:fs | /v/lib/python3.12/site-packages/a.py
        /usr/local/go/src/sort/sort.go | a.com/b@v1.2.0/c.go | /usr/share/racket/collects/racket/list.rkt";
    rows(theirs).flatten().for_each(|path| assert!(is_dependency(path), "{path}"));
    let ours = "/usr/src/app/a.js | /usr/local/src/p/a.c | /home/u/go/src/p/a.go | src/include/a.h | lib/a.c | /";
    rows(ours).flatten().for_each(|path| assert!(!is_dependency(path), "{path}"));
}

fn show(found: &Found) -> String {
    match found {
        Found::One(position) => position.to_string(),
        Found::Ambiguous(positions) => format!("{positions:?}").replace(' ', ""),
        Found::None => "-".to_owned(),
    }
}

#[test]
fn a_path_finds_its_counterpart() {
    let table = r"
        /home/u/proj/main.c | /build/x/main.c | 0
        /home/u/proj/main.c | main.c | 0
        /p/a/u.c /p/b/u.c | C:\q\b\u.c | 1
        /p/a/u.c /p/b/u.c | u.c | [0,1]
        src/a.c lib/src/a.c | /p/src/a.c | 0
        /p/src/a.c | ../src/a.c | 0
        src/util.h | /usr/include/x/util.h | -
        /p/util.h | /usr/include/util.h | -
        b/mod.rs | a/mod.rs | -
        /p/b/mod.rs | /q/a/mod.rs | -
        src/io/mod.rs | /rustc/0a1b/library/std/src/io/mod.rs | -
        /p/node_modules/a/lib/index.js | /p/node_modules/b/lib/index.js | -
        src/pkg/a.py | /v/site-packages/pkg/a.py | 0
        /p/core/a.rkt /p/utils/a.rkt | ...re/a.rkt | 0
        /p/core/a.rkt | ...ls/a.rkt | -
        /p/main.rkt | ...ket/pkgs/profile-lib/main.rkt | -
        /p/simplify.rkt | ...plify.rkt | 0
        /p/a.rkt | ... | -
        example.com/m/main.go example.com/m/s/main.go | /home/u/proj/s/main.go | 1
        example.com/m/h.go | /home/u/proj/h.go | 0";
    for row in rows(table) {
        assert_eq!(show(&SuffixIndex::new(row[0].split(' ')).search(&suffix::Path::new(row[1]))), row[2], "{row:?}");
    }
}

#[test]
fn other_files_are_evidence() {
    let table = "
        /p/u.c /p/t/u.c /p/net/a.c | /b/u.c /b/net/a.c | 0 2
        /p/net/a.c /p/x/u.c | /b/net/a.c /b/y/u.c | 0 -
        /p/u.c | /b/x/u.c /b/y/u.c | - -
        /p/x/u.c | /b/x/u.c /b/y/u.c | 0 -
        /p/x/u.c | /b/x/u.c x/u.c /b/x/./u.c | 0 0 0
        /p/a.c /p/b.c | /one/a.c /one/b.c /two/a.c /two/b.c | 0 1 0 1
        /p/a/src/lib.rs /p/a/src/x.rs | /p/b/src/lib.rs /p/a/src/x.rs | - 1
        /p/a.c /usr/include/s.h | /b/a.c /usr/include/s.h | 0 1";
    for row in rows(table) {
        let found = SuffixIndex::new(row[0].split(' ')).find_all(&row[1].split(' ').collect::<Vec<_>>());
        assert_eq!(found.iter().map(show).collect::<Vec<_>>().join(" "), row[2], "{row:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_moved_tree_matches_file_for_file(files in prop::collection::btree_set("([abc]/){0,3}[xy]\\.c", 1..20)) {
        let under = |root: &str| -> Vec<String> {
            files.iter().map(String::as_str).chain(["core/main.c"]).map(|file| format!("{root}{file}")).collect()
        };
        let (here, there) = (under("/home/u/proj/"), under("/build/"));
        let index = SuffixIndex::new(here.iter().map(String::as_str));
        let found = index.find_all(&there.iter().map(String::as_str).collect::<Vec<_>>());
        prop_assert_eq!(found, (0..here.len()).map(Found::One).collect::<Vec<_>>());
    }

    #[test]
    fn any_indexed_path_finds_itself(
        paths in prop::collection::vec(r"(/|\\|\.|\.\.\.|a|é|c:|file://|h://|node_modules){0,7}", 2..8),
    ) {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let indexed = &paths[..paths.len() / 2];
        let found = SuffixIndex::new(indexed.iter().copied()).find_all(&paths);
        for (path, found) in indexed.iter().zip(found) {
            prop_assert!(matches!(found, Found::One(at) if normalize(paths[at]) == normalize(path)), "{path}");
        }
    }
}
