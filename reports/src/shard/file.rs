//! One shard as bytes. `docs/shards.md` has the layout, whose header no version may change.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use storydeck_engine::FileError;
use storydeck_engine::internal::Header;
use storydeck_engine::internal::wire::{Reader, Writer};
use storydeck_sim::slices::Slice;

use super::ShardError;
use super::head::Head;

/// The version of the format that is written. Every one up to it is read.
const VERSION: u16 = 1;

/// As in PNG, a copy that is made as text changes these.
const MAGIC: &[u8; 15] = b"\x89storyshard\r\n\x1a\n";
const NAME: usize = 11;

/// A shard that has been read.
pub(super) struct Shard {
    pub(super) head: Head,
    pub(super) slice: Slice,
    /// The compiled deck and its source. They are empty in all but the first.
    pub(super) carried: [Vec<u8>; 2],
    /// By player.
    pub(super) counts: Vec<Vec<u8>>,
}

pub(super) fn seal<'a>(
    head: &Head,
    slice: Slice,
    parts: impl Iterator<Item = &'a [u8]>,
) -> Vec<u8> {
    let mut body = Writer::default();
    head.put(&mut body);
    body.number(slice.number());
    for part in parts {
        body.number(part.len() as u64);
        body.bytes(part);
    }
    Header { format: VERSION, dealing: head.dealing }.seal(MAGIC, &[&body.finish()])
}

/// Whether this is a shard, or what is left of one.
pub(super) fn begins_as_shard(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = |file: File| file.take(NAME as u64).read_to_end(&mut head);
    // Opening a pipe would wait for its writer.
    path.is_file() && File::open(path).and_then(read).is_ok() && MAGIC.starts_with(&head)
}

pub(super) fn read(path: &Path) -> Result<Shard, ShardError> {
    let unreadable = |error: io::Error| ShardError::unreadable(path, &error);
    if path.metadata().map_err(unreadable)?.is_file() {
        File::open(path).map_err(unreadable)?;
    }
    // Some other file may be huge, so it is told by its first bytes.
    if !begins_as_shard(path) {
        return Err(ShardError::foreign(path));
    }
    let file = std::fs::read(path).map_err(unreadable)?;
    let (Header { format, dealing }, body) = Header::open(MAGIC, &file).map_err(|error| {
        let is_short = matches!(error, FileError::CutOff { .. });
        ShardError::spoilt(path, if is_short { "has been cut off" } else { "is damaged" })
    })?;
    if format > VERSION {
        return Err(ShardError::newer(path, &format!("version {format} of the format")));
    }
    let shard = body.filter(|_| format > 0).and_then(|body| parse(dealing, body));
    shard.ok_or_else(|| ShardError::inconsistent(path))
}

fn parse(dealing: u32, body: &[u8]) -> Option<Shard> {
    let from = &mut Reader::new(body)?;
    let head = Head::get(dealing, from)?;
    let slice = Slice::new(from.number()?, head.shards)?;
    let mut part = || from.length().and_then(|length| from.bytes(length)).map(<[u8]>::to_vec);
    let carried = [part()?, part()?];
    let counts = head.call.players.iter().map(|_| part()).collect::<Option<_>>()?;
    Some(Shard { head, slice, carried, counts })
}
