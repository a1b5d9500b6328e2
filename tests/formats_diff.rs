//! The dialects of unified diffs.

mod support;

use hotcov::analysis::patched;
use support::*;

fn entry(path: &str, hunk: &str) -> String {
    format!("diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n{hunk}")
}

#[test]
fn an_added_file_loses_the_folder_that_was_compared() {
    let diff = "diff --git a/new/n.c b/new/n.c\n--- /dev/null\n+++ b/new/n.c\n@@ -0,0 +1 @@\n+x\n\
        diff --git a/old/k.c b/new/k.c\n--- a/old/k.c\n+++ b/new/k.c\n@@ -1,0 +2 @@\n+x\n";
    let files = patched::combine(&[&read(diff)[0]]).unwrap();
    assert!(["n.c", "k.c"].iter().all(|name| files.iter().any(|file| file.new == *name)), "{files:?}");
}

#[test]
fn a_log_without_ids_is_read_from_its_oldest_commit() {
    // The older commit adds line 2, and the newer one a line before all others.
    let [newer, older] = ["@@ -0,0 +1 @@\n+b\n", "@@ -1,0 +2 @@\n+a\n"].map(|hunk| entry("k.c", hunk));
    for log in [
        format!("commit 82b975bd0\n\n{newer}\ncommit be6e3dc8c\n\n{older}"),
        format!("changeset:   2:ceb9\n\n{newer}\nchangeset:   1:9a4d\n\n{older}"),
        format!("changeset:   1:9a4d\n\n{older}\nchangeset:   2:ceb9\n\n{newer}"),
    ] {
        let lines = &patched::combine(&[&read(&log)[0]]).unwrap()[0].lines;
        assert_eq!([1, 2, 3, 4].map(|line| lines.old_line(line)), [None, Some(1), None, Some(2)], "{log}");
    }
}

#[test]
fn a_diff_is_partial_only_if_lines_are_missing() {
    let plain = "--- old/k.c\n+++ new/k.c\n@@ -1,0 +2 @@\n+x\n";
    let added = "diff --git a/n b/n\nnew file mode 100644\nindex 0000000..";
    for (end, lacks_lines) in [
        ("Only in new: n.c\n".to_owned(), true),
        ("--- z.sh\t(revision 1)\n+++ z.sh\t(working copy)\n\nProperty changes on: z.sh\n".to_owned(), false),
        (format!("{added}e8080af\n"), true),
        (format!("{added}e69de29\n"), false),
        (format!("{added}e8080af\nBinary files /dev/null and b/n differ\n"), false),
    ] {
        assert_eq!(is_partial(&read(format!("{plain}{end}"))), lacks_lines, "{end}");
    }
}
