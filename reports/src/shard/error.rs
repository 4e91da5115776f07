//! Why shards cannot be merged, in words.

use std::io::{self, ErrorKind};
use std::path::Path;

const WHAT_TO_NAME: &str =
    "name the folders that `sim --shard I/N --out DIR` wrote, or the .shard files in them";
const AGAIN: &str = "copy it again as a binary file, or play that shard again";

/// Why shards cannot be merged.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ShardError {
    /// What is wrong, and with which file.
    pub message: String,
    /// What to do next.
    pub hint: String,
}

impl ShardError {
    pub(super) fn new(message: String, hint: impl Into<String>) -> Self {
        Self { message, hint: hint.into() }
    }

    pub(super) fn unreadable(path: &Path, error: &io::Error) -> Self {
        let name = path.display();
        match error.kind() {
            ErrorKind::NotFound => {
                Self::new(format!("there is no file or folder called `{name}`"), WHAT_TO_NAME)
            }
            _ => Self::new(
                format!("`{name}` cannot be read: {error}"),
                "check that it is a file or folder which you are allowed to open",
            ),
        }
    }

    pub(super) fn foreign(path: &Path) -> Self {
        Self::new(format!("`{}` is no shard", path.display()), WHAT_TO_NAME)
    }

    pub(super) fn empty(folder: &Path) -> Self {
        Self::new(format!("the folder `{}` holds no shard", folder.display()), WHAT_TO_NAME)
    }

    pub(super) fn spoilt(path: &Path, how: &str) -> Self {
        Self::new(format!("`{}` {how}", path.display()), AGAIN)
    }

    pub(super) fn inconsistent(path: &Path) -> Self {
        Self::spoilt(path, "is damaged: its checksum is right, but its parts do not fit together")
    }

    pub(super) fn newer(path: &Path, what: &str) -> Self {
        Self::new(
            format!("`{}` needs a newer storydeck: it has {what}", path.display()),
            "play and merge all the shards with one release of storydeck",
        )
    }
}
