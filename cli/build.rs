//! Finds the WebAssembly that `export` puts into a page. A build without it still works.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() {
    println!("cargo::rerun-if-env-changed=STORYDECK_ENGINE");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let given = env::var_os("STORYDECK_ENGINE").filter(|it| !it.is_empty()).map(PathBuf::from);
    if let Some(file) = &given {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    let read = |file: PathBuf| fs::read(&file).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    let bytes = given.or_else(|| built(&out)).map(read);
    fs::write(out.join("engine.wasm"), bytes.unwrap_or_default()).unwrap();
}

/// Only for a release, since it takes minutes, and only where its source and the target are at hand.
fn built(out: &Path) -> Option<PathBuf> {
    let manifest = Path::new("../bindings/player/Cargo.toml");
    (env::var("PROFILE").ok()? == "release" && manifest.exists()).then_some(())?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    let folder = rustc.args(["--print", "target-libdir", "--target", TARGET]).output().ok()?;
    Path::new(String::from_utf8(folder.stdout).ok()?.trim()).exists().then_some(())?;
    for source in ["../bindings/player", "../engine", "../sim", "../views"] {
        println!("cargo::rerun-if-changed={source}/src");
    }
    let mut cargo = Command::new(env::var_os("CARGO")?);
    cargo.args(["build", "--locked", "--profile", "wasm", "--target", TARGET, "--manifest-path"]);
    cargo.arg(manifest).arg("--target-dir").arg(out);
    // These were meant for the binary's own target.
    cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("RUSTFLAGS");
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env("CARGO_BUILD_BUILD_DIR", out);
    if !cargo.status().is_ok_and(|status| status.success()) {
        println!(
            "cargo::warning=the WebAssembly engine did not build, so `export` will need `--engine`"
        );
        return None;
    }
    Some(out.join(TARGET).join("wasm/storydeck_player.wasm"))
}
