//! Finds or builds the one-file viewer that a release build of the command line carries. See `docs/install.md`.
//!
//! This script has no dependencies, so builds that need no viewer pay nothing for it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WASM: &str = "wasm32-unknown-unknown";
const BUILT_PAGE: &str = "dist/hotcov.html";
const PACKAGED_PAGE: &str = "packaged-viewer.html";
const PAGE_SOURCES: [&str; 5] = ["Cargo.toml", "Cargo.lock", "index.html", "src", "static"];

fn main() {
    println!("cargo::rustc-check-cfg=cfg(embedded_viewer)");
    watch("build.rs");
    if let Err(error) = embed_viewer() {
        println!("cargo::error={error}");
    }
}

fn embed_viewer() -> Result<()> {
    // Only `cargo package` writes this file. It verifies an archive with a debug build, so the check comes first.
    let packaged = Path::new("Cargo.toml.orig").exists();
    if packaged && !Path::new(PACKAGED_PAGE).exists() && env::var_os("HOTCOV_VIEWER").is_none() {
        return Err("this archive lacks the viewer: create it with `make package`".into());
    }
    if env::var("PROFILE")? != "release" || env::var("TARGET")? == WASM {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed=HOTCOV_VIEWER");
    let page = match env::var_os("HOTCOV_VIEWER") {
        Some(choice) if choice == "none" => None,
        Some(file) => Some(watch(file)),
        None if packaged => Some(watch(PACKAGED_PAGE)),
        None => page_from_sources(&out)?,
    };
    if let Some(page) = page {
        fs::copy(&page, out.join("hotcov.html"))
            .map_err(|error| format!("cannot embed the viewer {}: {error}", page.display()))?;
        println!("cargo::rustc-cfg=embedded_viewer");
    }
    Ok(())
}

/// Has Cargo run this script again when the file or folder changes.
fn watch(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn page_from_sources(out: &Path) -> Result<Option<PathBuf>> {
    let changed = last_change(PAGE_SOURCES.map(watch).into())?;
    if last_change(vec![BUILT_PAGE.into()]).is_ok_and(|built| built > changed) {
        return Ok(Some(watch(BUILT_PAGE)));
    }
    let sysroot = Command::new(env::var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let sysroot = Path::new(str::from_utf8(&sysroot)?.trim_end());
    let targets = sysroot.join("lib/rustlib");
    if targets.join(WASM).exists() {
        return build_page(sysroot, out).map(Some);
    }
    watch(targets);
    let remedy = format!("run `rustup target add {WASM}`, then repeat this command");
    // Cargo would hide the warning, so `cargo install --git` has to stop.
    if is_cargos_clone() {
        return Err(
            format!("hotcov's viewer is WebAssembly: {remedy} (or set HOTCOV_VIEWER=none to do without)").into()
        );
    }
    println!("cargo::warning=this build has no viewer for `hotcov bundle`: use `make dist`, or {remedy}");
    Ok(None)
}

fn is_cargos_clone() -> bool {
    Path::new(".cargo-ok").exists()
}

fn last_change(mut pending: Vec<PathBuf>) -> io::Result<SystemTime> {
    let mut last = SystemTime::UNIX_EPOCH;
    while let Some(path) = pending.pop() {
        let metadata = fs::symlink_metadata(&path)?;
        last = last.max(metadata.modified()?);
        if metadata.is_dir() {
            for entry in fs::read_dir(&path)? {
                pending.push(entry?.path());
            }
        }
    }
    Ok(last)
}

/// What `make dist` does, with Cargo as the only tool and therefore without wasm-opt.
fn build_page(sysroot: &Path, out: &Path) -> Result<PathBuf> {
    watch("viewer");
    // Cargo takes the files in its own clones never to change, so a target folder that outlives an install would
    // keep another revision's viewer. Watching a missing file has this script run every time.
    if is_cargos_clone() {
        watch(out.join("missing"));
        if out.join("target").exists() {
            fs::remove_dir_all(out.join("target"))?;
        }
    }
    let (module, page) = (out.join("target").join(WASM).join("web/hotcov.wasm"), out.join("built.html"));
    run(cargo("build", out)?
        .args(["--bin", "hotcov", "--profile", "web", "--target", WASM])
        .env("CARGO_ENCODED_RUSTFLAGS", wasm_flags(sysroot)?.join("\x1f")))?;
    run(cargo("run", out)?
        .args(["--package", "hotcov-viewer", "--example", "bind", "--"])
        .args([&module, out, &page]))?;
    Ok(page)
}

/// The flags of `scripts/trunk.sh`, which keep the builder's folders out of panic messages. The last match wins.
fn wasm_flags(sysroot: &Path) -> Result<Vec<String>> {
    let home = env::home_dir().ok_or("the home folder is unknown; set HOME")?;
    let cargo_home = env::var_os("CARGO_HOME").map_or_else(|| home.join(".cargo"), PathBuf::from);
    let registries = fs::read_dir(cargo_home.join("registry/src")).into_iter().flatten().flatten();
    let renamed = [(home, "~"), (cargo_home, "/cargo"), (env::current_dir()?, "."), (sysroot.into(), "/rust")]
        .into_iter()
        .chain(registries.map(|registry| (registry.path(), "/crates")))
        .map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
    Ok(renamed.chain(["-Ctarget-feature=+simd128".into()]).collect())
}

/// A Cargo with a target folder of its own, since ours is locked, and without the settings of the native build.
fn cargo(subcommand: &str, out: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args([subcommand, "--locked", "--target-dir"]).arg(out.join("target"));
    cargo.env("CARGO_BUILD_BUILD_DIR", out.join("target"));
    for variable in ["CARGO_BUILD_TARGET", "CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(variable);
    }
    Ok(cargo)
}

fn run(command: &mut Command) -> Result<()> {
    if !command.status()?.success() {
        // Cargo shows a script's standard error, and with it the cause, only when the script itself fails.
        eprintln!("could not build hotcov's viewer; HOTCOV_VIEWER=none leaves it out");
        std::process::exit(1);
    }
    Ok(())
}
