//! Turns the compiled WebAssembly module into the offline page, for `build.rs`.

#[expect(dead_code, reason = "only the assembly of the page is needed here")]
#[path = "../src/cli/viewer.rs"]
mod viewer;

use std::env;
use std::error::Error;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, scratch, page] = &arguments[..] else {
        return Err("usage: bind MODULE SCRATCH_FOLDER PAGE".into());
    };
    Bindgen::new().input_path(module).no_modules(true)?.remove_name_section(true).generate(scratch)?;
    Ok(viewer::write(scratch, false, page)?)
}
