//! Names, paths, titles and sources stay text, and the page asks for nothing by itself.

use serde_json::json;

use crate::harness::{Page, Server, dist, file_url};

const TRAP: &str = "\"'><img src=trap onerror=alert(1)></script></svg><b id=trap>";

/// Every view shows the trap, and none has made an element of it.
fn tour(page: &Page) {
    let function = format!("function={TRAP}").replace(' ', "+");
    for (view, place) in [
        ("table=untested".to_owned(), "[data-node]"),
        ("table=by-file&picture=flame".to_owned(), ".table"),
        ("table=files".to_owned(), ".table"),
        ("table=treemap".to_owned(), ".treemap"),
        ("table=tests".to_owned(), ".table"),
        (format!("{function}&details=source&line=1"), ".lines"),
        (format!("{function}&details=calls&filter=focus:={TRAP}"), ".steps"),
        (format!("thread={TRAP}&search={TRAP}"), ".notices"),
    ] {
        page.execute("location.hash = arguments[0]", vec![json!(view)]);
        page.wait_for_text(place, "<b id=trap>");
        assert_eq!(page.eval::<u32>("document.querySelectorAll('img, #trap, [onerror]').length"), 0, "{view}");
    }
}

#[test]
fn in_the_hosted_page_and_in_its_bundle() {
    let page = Page::launch();
    let server = Server::start("/", &dist());
    page.open(&server.url());
    let name = "<b id=trap>.c";
    let section =
        |test: &str| format!("TN:{test}\nSF:{name}\nFN:1,{TRAP}\nFNDA:0,{TRAP}\nDA:1,0\nDA:2,1\nend_of_record\n");
    page.give(&[
        ("<img src=trap>.folded", &format!("main;{TRAP} ({name}:1) 5\nmain 1\n")),
        ("tests.info", &(section(TRAP) + &section("unit"))),
        (name, &format!("// {TRAP}\nint a;\n")),
    ]);
    page.wait_for_count(".chip", 3);
    tour(&page);
    assert_eq!(server.requests(), ["/"]);
    assert_eq!(
        page.eval::<u32>(
            "performance.getEntriesByType('resource').filter(({ name }) => !name.startsWith('blob:')).length"
        ),
        0
    );

    page.execute("location.hash = ''", vec![]);
    page.click("#share");
    page.wait_for_text(".contents", "<img src=trap>");
    page.click("dialog input");
    page.keys("</title><img>");
    page.click("#save");
    page.open(&file_url(&page.download("title-img.html")));
    page.wait_for_state("ready");
    assert_eq!([page.eval::<String>("document.title"), page.text(".brand")], ["</title><img>"; 2]);
    tour(&page);
}
