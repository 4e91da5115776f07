//! Serves the pictures in the deck's folder, and nothing else of the disk.

use std::fs;
use std::path::Path;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::routes::Refused;

const MAX_BYTES: u64 = 64 << 20;

/// An SVG that is opened as a page can run no script, and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

/// `path` has been decoded.
pub fn picture(folder: &Path, path: &str) -> Result<Response, Refused> {
    let outside =
        || Refused::new(StatusCode::FORBIDDEN, "only pictures within the deck's folder are served");
    let missing = |_| Refused::new(StatusCode::NOT_FOUND, format!("there is no picture `{path}`"));
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.contains(|c: char| c.is_control() || "\\:".contains(c))
    };
    let kind =
        kind(Path::new(path)).filter(|_| path.split('/').all(is_plain)).ok_or_else(outside)?;

    // What a link leads to must pass the same tests.
    let (folder, real) = (
        folder.canonicalize().map_err(missing)?,
        folder.join(path).canonicalize().map_err(missing)?,
    );
    let within = real.strip_prefix(folder).map_err(|_| outside())?;
    let found = real.metadata().map_err(missing)?;
    let is_shown = within.iter().all(|part| part.to_str().is_some_and(is_plain));
    if !is_shown || !found.is_file() || self::kind(within).is_none() {
        return Err(outside());
    } else if found.len() > MAX_BYTES {
        return Err(Refused::new(StatusCode::FORBIDDEN, "a picture may have at most 64 MiB"));
    }
    let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Ok((headers, fs::read(real).map_err(missing)?).into_response())
}

fn kind(path: &Path) -> Option<&'static str> {
    Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
