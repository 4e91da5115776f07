//! Packs the report's scripts and styles, so that building needs no Node.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

const SOURCE: &str = "page";

/// The module that each kind of page begins with, and the script that is made of it.
const PAGES: [(&str, &str); 3] =
    [("main.js", "page.js"), ("compare.js", "compare.js"), ("sweep.js", "sweep.js")];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let write = |name: &str, text: &str| fs::write(out.join(name), text).unwrap();

    let scripts = PAGES.map(|(entry, name)| {
        let script = linked(entry);
        write(name, &script);
        script
    });

    let files = fs::read_dir(SOURCE).unwrap().map(|entry| entry.unwrap().file_name());
    let names: BTreeSet<_> = files.filter_map(|name| name.into_string().ok()).collect();
    let styles = names.iter().filter(|name| name.ends_with(".css"));
    write("page.css", &styles.map(|name| read(name)).collect::<String>());

    let plotly = plotly();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(plotly.as_bytes(), 7);
    write("plotly.packed", &BASE64_STANDARD.encode(packed));
    write("plotly.banner", &plotly[..plotly.find("*/").unwrap() + 2]);

    let hash = |text: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)));
    let hashes = Vec::from_iter(scripts.iter().chain([&plotly]).map(|it| hash(it)));
    write("hashes", &hashes.join(" "));

    let export = linked("export/main.js");
    write("export.js", &export);
    write("export.hash", &hash(&export));
    write("export.css", &(read("workbench/game.css") + &read("export/export.css")));

    let (mut list, mut all) = (String::new(), hash(&plotly));
    for (address, path) in served().into_iter().chain([("report.js".into(), out.join("page.js"))]) {
        all += &format!("{address} {}", hash(&fs::read_to_string(&path).unwrap()));
        list += &format!(
            "(\"/{address}\", include_bytes!({:?})),\n",
            std::path::absolute(path).unwrap()
        );
    }
    write("served.rs", &format!("&[\n{list}]"));
    write("served.tag", &hash(&all).replace('\'', "\""));
}

/// The workbench's files, which `storydeck serve` sends as they are, each with its address.
fn served() -> BTreeSet<(String, PathBuf)> {
    let mut names = Vec::from(["base.css", "dom.js", "format.js"].map(String::from));
    let mut folders = Vec::from(["components", "workbench"].map(String::from));
    while let Some(folder) = folders.pop() {
        let path = Path::new(SOURCE).join(&folder);
        println!("cargo::rerun-if-changed={}", path.display());
        for entry in fs::read_dir(path).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() {
                folders.push(name);
            } else if [".html", ".js", ".css"].iter().any(|end| name.ends_with(end))
                && !name.contains("/.")
            {
                names.push(name);
            }
        }
    }
    names.into_iter().map(|name| (name.clone(), Path::new(SOURCE).join(name))).collect()
}

/// A browser hashes a script with its line ends made plain.
fn read(name: &str) -> String {
    let path = Path::new(SOURCE).join(name);
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{name}: {error}")).replace("\r\n", "\n")
}

/// The first of the crate's scripts. The second is MathJax.
fn plotly() -> String {
    let sources = plotly::Plot::offline_js_sources();
    let (_, rest) = sources.split_once('>').unwrap();
    let (script, _) = rest.split_once("</script>").unwrap();
    assert!(script.starts_with("/**\n* plotly.js v3."), "the crate's scripts have changed");
    script.into()
}

/// One script, of a module and all that it imports.
fn linked(entry: &str) -> String {
    let mut script = String::from("\"use strict\";\n");
    link(entry, &mut BTreeSet::new(), &mut script);
    let lower = script.to_lowercase();
    assert!(!lower.contains("</script") && !lower.contains("<!--"), "this would end the script");
    script
}

/// The name of the module at a relative path from another.
fn beside(module: &str, path: &str) -> String {
    let mut parts = Vec::from_iter(module.split('/'));
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// Adds a module after those that it imports, each in a scope of its own, since a page in one file
/// cannot load modules. It knows `import { a, b } from "./c.js";`, the same with `export`, and
/// `export` before a declaration.
fn link(name: &str, begun: &mut BTreeSet<String>, script: &mut String) {
    let scope = |name: &str| format!("${}", name.replace(['-', '.', '/'], "_"));
    if !begun.insert(name.into()) {
        assert!(script.contains(&format!("const {} =", scope(name))), "{name} imports itself");
        return;
    }
    let (source, mut body, mut exports) = (read(name), String::new(), Vec::new());
    let mut rest = source.as_str();
    while let Some(mut line) = rest.split_inclusive('\n').next() {
        if line.starts_with("import ") || line.starts_with("export {") {
            line = rest.split_inclusive(';').next().unwrap();
            let (names, from) = line["import ".len()..].split_once(" from \"").expect(line);
            let from = beside(name, from.trim_end_matches(['"', ';']));
            link(&from, begun, script);
            body += &format!("const {} = {};", names.replace(" as ", ": "), scope(&from));
            exports.extend(line.starts_with("export").then(|| names.trim_matches(['{', ' ', '}'])));
        } else if let Some(declaration) = line.strip_prefix("export ") {
            let mut words = declaration.split(|c: char| !c.is_alphanumeric() && c != '_');
            exports
                .extend(words.find(|it| !["", "async", "function", "const", "class"].contains(it)));
            body += declaration;
        } else {
            body += line;
        }
        rest = &rest[line.len()..];
    }
    let exports = exports.join(", ");
    *script +=
        &format!("const {} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n", scope(name));
}
