//! The one-file page: assembled from `index.html`, `static/` and the output of wasm-bindgen, and carried by the CLI.
//!
//! Nothing here uses the rest of the crate, so that `viewer/bind.rs` can include this file too.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};

const TEMPLATE: &str = include_str!("../../index.html");
const BOOT: &str = include_str!("../../static/boot.js");

/// In the order of the cascade.
const STYLES: &[&str] = &[
    include_str!("../../static/styles/base.css"),
    include_str!("../../static/styles/shell.css"),
    include_str!("../../static/styles/dialog.css"),
    include_str!("../../static/styles/landing.css"),
    include_str!("../../static/styles/table.css"),
    include_str!("../../static/styles/details.css"),
    include_str!("../../static/styles/diagram.css"),
    include_str!("../../static/styles/graph.css"),
    include_str!("../../static/styles/source.css"),
    include_str!("../../static/styles/treemap.css"),
];

/// The end of the hosted page's policy, and all that sets that page apart from the offline one.
const HOSTED_POLICY: &str = "; connect-src *";

/// The offline page without data, which `build.rs` has put inside this program.
#[cfg(embedded_viewer)]
pub fn template() -> Result<Cow<'static, str>, String> {
    Ok(include_str!(concat!(env!("OUT_DIR"), "/hotcov.html")).into())
}

/// The offline page without data: the file that `HOTCOV_VIEWER` names or, in a debug build, the checkout's.
#[cfg(not(embedded_viewer))]
pub fn template() -> Result<Cow<'static, str>, String> {
    let file = match std::env::var_os("HOTCOV_VIEWER").filter(|file| file != "none") {
        Some(file) => file,
        None if cfg!(debug_assertions) => concat!(env!("CARGO_MANIFEST_DIR"), "/dist/hotcov.html").into(),
        None => {
            return Err("this build has no viewer. Run `make install` in hotcov's checkout, or run \
                `rustup target add wasm32-unknown-unknown` and build again without HOTCOV_VIEWER=none"
                .into());
        }
    };
    fs::read_to_string(&file).map(Cow::Owned).map_err(|error| {
        format!("cannot read the viewer {}: {error}. Run `make dist` to build dist/hotcov.html", file.display())
    })
}

/// Writes the page for the module and glue that wasm-bindgen left in `folder`. Only a hosted page may make requests.
pub fn write(folder: &Path, hosted: bool, output: &Path) -> io::Result<()> {
    let (glue, wasm) = (folder.join("hotcov.js"), folder.join("hotcov_bg.wasm"));
    let glue = fs::read_to_string(&glue).map_err(naming(&glue))?;
    let wasm = fs::read(&wasm).map_err(naming(&wasm))?;
    fs::write(output, assemble(&glue, &wasm, hosted)?).map_err(naming(output))
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn assemble(glue: &str, wasm: &[u8], hosted: bool) -> io::Result<String> {
    let boot = inline_script(BOOT)?;
    let policy = format!(
        "default-src 'none'; script-src {} {} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; \
         img-src data:; base-uri 'none'; form-action 'none'{}",
        hash_source(glue),
        hash_source(&boot),
        if hosted { HOSTED_POLICY } else { "" },
    );
    let (wasm, glue) = (packed_element("hotcov-wasm", wasm)?, packed_element("hotcov-glue", glue.as_bytes())?);
    let scripts = format!("{wasm}\n{glue}\n<script>{boot}</script>");

    let mut page = String::new();
    for line in TEMPLATE.lines().filter(|line| !line.starts_with("<link data-trunk")) {
        match line {
            "<!--policy-->" => page += &format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">"),
            "<!--styles-->" => page += &format!("<style>\n{}</style>", STYLES.concat()),
            "<!--scripts-->" => page += &scripts,
            _ => page += line,
        }
        page.push('\n');
    }
    Ok(page)
}

/// The script as an HTML parser will deliver it, which is the text that the policy's hash must match.
fn inline_script(source: &str) -> io::Result<String> {
    let lowercase = source.to_ascii_lowercase();
    match ["</script", "<!--"].into_iter().find(|markup| lowercase.contains(markup)) {
        Some(markup) => Err(io::Error::other(format!("a script that contains `{markup}` cannot be inlined"))),
        None => Ok(source.replace("\r\n", "\n")),
    }
}

fn hash_source(script: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)))
}

/// What `unpack` in `static/boot.js` reads.
fn packed_element(id: &str, bytes: &[u8]) -> io::Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    let gzip = gzip.finish()?;
    Ok(format!(
        "<script id=\"{id}\" type=\"application/gzip\" data-bytes=\"{}\">{}</script>",
        gzip.len(),
        base91(&gzip)
    ))
}

/// Two digits for every 13 bits, lowest first, which is 8% shorter than base64. The digits are `#` to `~` without `<`.
fn base91(bytes: &[u8]) -> String {
    let bit = |at: usize| bytes.get(at / 8).map_or(0, |byte| u16::from(byte >> (at % 8) & 1));
    (0..8 * bytes.len())
        .step_by(13)
        .map(|start| (0..13).map(|at| bit(start + at) << at).sum::<u16>())
        .flat_map(|group| [group % 91, group / 91])
        .map(|digit| b'#' + digit as u8)
        .map(|code| char::from(code + u8::from(code >= b'<')))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_hosted_page_may_connect() {
        let [offline, hosted] = [false, true].map(|hosted| assemble("glue()", b"\0asm", hosted).unwrap());
        assert!(offline.contains("default-src 'none'") && !offline.contains("connect-src"));
        assert!(hosted.contains("connect-src"));
        assert_eq!(hosted.replace(HOSTED_POLICY, ""), offline);
    }

    #[test]
    fn line_endings_of_a_script_do_not_change_the_page() {
        assert_eq!(inline_script("a\r\nb").unwrap(), "a\nb");
    }

    #[test]
    fn a_script_that_would_close_its_element_is_refused() {
        assert!(inline_script("'</SCRIPT>'").is_err());
    }

    #[test]
    fn every_style_sheet_is_listed() {
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/static/styles")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "css") {
                assert!(STYLES.contains(&fs::read_to_string(&path).unwrap().as_str()), "{}", path.display());
            }
        }
    }
}
