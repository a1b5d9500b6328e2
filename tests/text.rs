//! Whatever a file calls its functions, paths and tests stays text in all that the command line writes.

mod support;

use hotcov::display::text::is_hostile;
use serde_json::json;
use support::cli::Folder;

const TRAP: &str = "=1+1\x1b[2J\u{9b}2J\u{202e}]]><script>alert(1)</script>|[a](http://example.com)`\"\n# x";

fn project() -> Folder {
    let (name, path) = (format!("{TRAP}f"), format!("{TRAP}a.js"));
    let place = json!({ "start": { "line": 1 }, "end": { "line": 1 } });
    let coverage = json!({ &path: {
        "statementMap": { "0": place }, "s": { "0": 0 }, "fnMap": { "0": { "name": name, "loc": place } }, "f": { "0": 0 },
    } });
    let thread = json!({ "type": "sampled", "name": TRAP, "unit": "ms", "samples": [[0, 1]], "weights": [5] });
    let frames = json!([{ "name": "main" }, { "name": name, "file": path, "line": 1 }]);
    let profile = json!({ "shared": { "frames": frames }, "profiles": [thread] });
    Folder::with(&[("c.json", &coverage.to_string()), ("p.json", &profile.to_string())])
}

fn output(folder: &Folder, command: &str) -> String {
    let done = folder.run(&format!("{command} p.json c.json"));
    assert_eq!(done.status, 0, "{command}: {done:?}");
    done.out + &done.err
}

#[test]
fn no_output_holds_an_escape_sequence() {
    let folder = project();
    let tables = ["functions", "files", "functions --json", "files --json", "functions --group-by file"];
    let formats = ["svg", "svg --picture flame", "dot", "csv", "markdown", "folded", "racket", "lcov", "cobertura"];
    for command in tables.map(str::to_owned).into_iter().chain(formats.map(|id| format!("export --format {id}"))) {
        let text = output(&folder, &command);
        assert!(text.contains("2J") || text.contains("# x"), "{command} does not show the name: {text}");
        assert_eq!(text.chars().find(|&letter| is_hostile(letter) && !"\r\n\t".contains(letter)), None, "{command}");
        assert!(command.contains("svg") || !text.contains("\n# x"), "{command} breaks a line in a name: {text}");
    }
}

#[test]
fn json_still_gives_names_whole() {
    let rows: serde_json::Value = serde_json::from_str(&output(&project(), "files --json")).unwrap();
    assert_eq!(rows[0]["file"], format!("{TRAP}a.js"));
}

#[test]
fn messages_hold_no_escape_sequence() {
    let folder = project();
    folder.write("bad\x1bc.info", "\u{9b}2J\n");
    for command in ["summary bad\x1bc.info", "summary p.json --thread x"] {
        let message = folder.run(command).err;
        assert!(message.contains("2J") && !message.trim_end().contains(is_hostile), "{message:?}");
    }
}

#[test]
fn xml_and_svg_gain_no_element() {
    let folder = project();
    for format in ["svg", "svg --picture flame", "cobertura"] {
        let text = folder.run(&format!("export p.json c.json --format {format}")).out;
        let mut reader = quick_xml::Reader::from_str(&text);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"), "{format}");
    }
}

#[test]
fn no_csv_cell_is_a_formula_and_markdown_keeps_names_in_code() {
    let folder = project();
    for table in ["functions", "files", "untested", "by-file", "top-down"] {
        let csv = output(&folder, &format!("export --format csv --table {table}"));
        assert_eq!(csv.matches("=1+1").count(), csv.matches("\"'=1+1").count(), "{csv}");
        assert!(csv.contains("=1+1"), "{csv}");
        // Names are code spans, in a table whose cells no `|` of theirs may end.
        let markdown = output(&folder, &format!("export --format markdown --table {table}"));
        let outside_code: String = markdown.split("``").step_by(2).collect();
        assert!(
            markdown.contains("`` ") && !outside_code.contains("<script") && !markdown.contains(">|["),
            "{markdown}"
        );
    }
}
