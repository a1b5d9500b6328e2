//! Bundles: saved from the page or the command line, and opened offline.

use std::path::PathBuf;
use std::process::Command;

use crate::harness::{Browser, Page, Server, Setup, file_url, project};
use crate::screen::*;

const HOSTILE: &str = "</script><img src=x onerror=document.title='owned'>";

impl Page {
    pub fn save_bundle(&self, title: &str) -> PathBuf {
        self.click("#share");
        self.wait_for_text(".contents", "viewer");
        self.eval::<bool>("(document.querySelector('dialog input').value = '', true)");
        self.click("dialog input");
        self.keys(title);
        self.click("#save");
        self.download(&format!("{title}.html"))
    }
}

/// All that a user sees of the view.
fn sight(page: &Page) -> Vec<Vec<String>> {
    let viewport = vec![page.eval("document.querySelector('.sheet').style.transform")];
    [".totals", ROW, SELECTED_ROW, SELECTED_NODE, ".details", "[data-node]"]
        .map(|part| page.words(part))
        .into_iter()
        .chain([viewport])
        .collect()
}

fn round_trip(browser: Browser) {
    let page = Page::launch_with(Setup { browser, ..Setup::CHROMIUM });
    page.open_viewer("");
    let coverage = LCOV.replace("/app/", "/home/someone/project/");
    page.give(&[("run.folded", &format!("{FOLDED}main;{HOSTILE} 20\n")), ("tests.info", &coverage)]);
    page.wait_for_state("ready");
    page.show_functions();
    page.click_text("[role=columnheader] button", "Total");
    page.wait_for_first_row("main");
    page.click_text(ROW, "onerror");
    page.wait_for_text(".details", "main");
    page.click("[aria-label='Zoom in']");
    page.wait_until("location.hash.includes('_1.300')");
    let without_home =
        |texts: Vec<String>| texts.iter().map(|text| text.replace("/home/someone/project/", "")).collect();
    let seen: Vec<Vec<String>> = sight(&page).into_iter().map(without_home).collect();
    let bundle = page.save_bundle("first");

    page.open(&file_url(&bundle));
    page.wait_for_state("ready");
    assert_eq!(sight(&page), seen);
    assert!(page.text(".details").contains(HOSTILE) && page.texts("img").is_empty());
    assert_eq!(page.eval::<String>("document.title"), "first");

    page.give(&[("more.info", "SF:/home/someone/project/src/eval.c\nDA:5,1\nend_of_record\n")]);
    page.wait_for_text(".totals", "4/5");
    let again = page.save_bundle("second");
    page.open(&file_url(&again));
    page.wait_for_text(".totals", "4/5");

    let listing =
        Command::new(env!("CARGO_BIN_EXE_hotcov")).args(["functions", "--json"]).arg(&again).output().unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    assert!(listing.contains("eval.c") && !listing.contains("someone"), "{listing}");
}

#[test]
fn a_bundle_opens_at_the_saved_view_takes_more_and_saves_again() {
    round_trip(Browser::Chromium);
}

#[test]
fn bundles_work_in_firefox() {
    round_trip(Browser::Firefox);
}

#[test]
fn a_bundle_from_the_command_line_makes_no_request_and_can_be_dropped() {
    let page = Page::launch();
    let input = page.file("run.folded", FOLDED);
    let bundle = input.with_file_name("index.html");
    let made = Command::new(env!("CARGO_BIN_EXE_hotcov")).arg("bundle").arg(&input).arg("-o").arg(&bundle).status();
    assert!(made.unwrap().success());
    let server = Server::start("/", bundle.parent().unwrap());
    page.open(&format!("{}#url=run.folded", server.url()));
    page.wait_for_first_row("apply");
    assert!(page.eval::<bool>("fetch('run.folded').then(() => false, () => true)"), "the policy lets a request out");
    assert_eq!(server.requests(), ["/"]);
    page.take_errors();

    let viewer = Page::viewer();
    viewer.drop_files(&[bundle]);
    viewer.wait_for_text(".chip", "run.folded");
}

/// The content of one of the page's elements that hold gzip in base 91.
fn unpacked(html: &str, id: &str) -> String {
    let element = html.split_once(&format!("id=\"{id}\"")).unwrap().1;
    let text = element.split_once('>').unwrap().1.split_once('<').unwrap().0;
    let digit = |code: u8| u16::from(code - b'#' - u8::from(code > b'<'));
    let groups = text.as_bytes().chunks(2).map(|pair| digit(pair[0]) + 91 * digit(pair[1]));
    let bits: Vec<u8> = groups.flat_map(|group| (0..13).map(move |at| (group >> at & 1) as u8)).collect();
    let gzip: Vec<u8> = bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect();
    let mut bytes = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&gzip[..]), &mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn the_viewer_is_small_and_holds_no_path_of_its_builder() {
    let html = std::fs::read_to_string(project("dist/hotcov.html")).unwrap();
    assert!(html.len() <= 2_000_000, "{} bytes", html.len());
    let everything = ["hotcov-wasm", "hotcov-glue"].map(|id| unpacked(&html, id)).concat() + &html;
    for folder in [env!("CARGO_MANIFEST_DIR").to_owned(), std::env::var("HOME").unwrap() + "/."] {
        assert!(!everything.contains(&folder), "{folder}");
    }
}
