//! The pages, scripts and styles that were built into the program.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// Only the server's own scripts may run, and only it may be asked for anything. Plotly sets styles,
/// and paints a heat map as an image.
pub const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; \
    base-uri 'none'; form-action 'none'";

/// Each with its address.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/served.rs"));

static PLOTLY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let packed = BASE64_STANDARD.decode(crate::page::PLOTLY).expect("the build wrote base 64");
    miniz_oxide::inflate::decompress_to_vec_zlib(&packed).expect("the build deflated it")
});

/// One built-in file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// Its media type.
    pub kind: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
    /// An entity tag, which changes whenever any of the files does.
    pub tag: &'static str,
}

impl Asset {
    /// The file at the path of an address.
    pub fn at(path: &str) -> Option<Self> {
        let path = match path {
            "/" => "/workbench/index.html",
            "/play" => "/workbench/play.html",
            path => path,
        };
        let bytes = match path {
            "/plotly.js" => &PLOTLY[..],
            _ => FILES.iter().find(|file| file.0 == path)?.1,
        };
        let kind = match path.rsplit('.').next()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            _ => "text/javascript; charset=utf-8",
        };
        Some(Self { kind, bytes, tag: include_str!(concat!(env!("OUT_DIR"), "/served.tag")) })
    }
}
