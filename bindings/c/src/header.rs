//! Holds the header equal to what is generated from this crate.

use std::path::Path;

use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

const HEAD: &str = "\
/* storydeck: deals hands of storylets. docs/c.md is the manual.
 *
 * A call that gives a pointer gives null if it fails, and one that gives an SdResult gives a number
 * below 0. sd_error_message then says why. All text is UTF-8, and ends in a zero byte.
 *
 * Generated: edit bindings/c/src, and run `STORYDECK_REWRITE_HEADER=1 cargo test -p storydeck-c`. */";

#[test]
fn the_header_is_up_to_date() {
    let config = Config {
        language: Language::C,
        header: Some(HEAD.into()),
        include_guard: Some("STORYDECK_H".into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };

    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["error", "value", "deck", "game", "story", "stage"];
    let add = |builder: Builder, file| builder.with_src(root.join(format!("src/{file}.rs")));
    let mut header = Vec::new();
    files
        .into_iter()
        .fold(Builder::new().with_config(config), add)
        .generate()
        .unwrap()
        .write(&mut header);

    let path = root.join("include/storydeck.h");
    if std::env::var_os("STORYDECK_REWRITE_HEADER").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(kept.as_bytes() == header, "the header is stale: its first lines say how to renew it");
}
