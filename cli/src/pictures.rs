//! Reads the pictures in a deck's folder, and nothing else of the disk.

use std::fmt;
use std::fs;
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// Why a picture is not read.
#[derive(Clone, Copy, Debug)]
pub enum Unshown {
    Missing,
    Outside,
    TooLarge,
}

impl fmt::Display for Unshown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "there is no such picture",
            Self::Outside => "only pictures within the deck's folder are shown",
            Self::TooLarge => "a picture may have at most 64 MiB",
        })
    }
}

pub fn is_picture(path: &str) -> bool {
    kind(Path::new(path)).is_some()
}

/// The media type and the bytes of the picture at a path, which has `/` between its parts.
pub fn read(folder: &Path, path: &str) -> Result<(&'static str, Vec<u8>), Unshown> {
    let missing = |_| Unshown::Missing;
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.contains(|c: char| c.is_control() || "\\:".contains(c))
    };
    let path = path.strip_prefix("./").unwrap_or(path);
    let kind = kind(Path::new(path)).filter(|_| path.split('/').all(is_plain));
    let kind = kind.ok_or(Unshown::Outside)?;

    // What a link leads to must pass the same tests.
    let (folder, real) = (
        folder.canonicalize().map_err(missing)?,
        folder.join(path).canonicalize().map_err(missing)?,
    );
    let within = real.strip_prefix(folder).map_err(|_| Unshown::Outside)?;
    let found = real.metadata().map_err(missing)?;
    let is_shown = within.iter().all(|part| part.to_str().is_some_and(is_plain));
    if !is_shown || !found.is_file() || self::kind(within).is_none() {
        return Err(Unshown::Outside);
    } else if found.len() > MAX_BYTES {
        return Err(Unshown::TooLarge);
    }
    Ok((kind, fs::read(real).map_err(missing)?))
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
