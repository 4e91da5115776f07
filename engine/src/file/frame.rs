//! The header and the tagged sections, which no version may change.
//!
//! | bytes | what, with numbers little-endian |
//! |---|---|
//! | 14 | [`MAGIC`] |
//! | 4 | the CRC-32 of all that follows |
//! | 2 | the version of the format |
//! | 4 | the version of dealing |
//! | 8 | the length of the whole file |
//! | any | sections: a tag of 4 letters, a length of 8 bytes, and that many bytes |

use super::{FileError, VERSION};
use crate::play::DEALING;

/// As in PNG, a copy that is made as text changes these.
const MAGIC: &[u8; 14] = b"\x89storydeck\r\n\x1a\n";
const NAME: usize = 10;
const CHECKED: usize = MAGIC.len() + 4;
const HEADER: usize = CHECKED + 2 + 4 + 8;

/// Names a section. A reader may pass over one that begins with a small letter.
pub(super) type Tag = [u8; 4];

/// Whether a file that begins so is a compiled deck, even if a damaged one.
pub fn is_compiled(head: &[u8]) -> bool {
    let wrong = head.iter().zip(MAGIC).filter(|(byte, wanted)| byte != wanted).count();
    let allowed = usize::from(head.len() >= MAGIC.len());
    !head.is_empty() && wrong <= allowed || head.starts_with(&MAGIC[..NAME])
}

pub(super) fn seal(sections: &[(Tag, &[u8])]) -> Vec<u8> {
    let length = HEADER + sections.iter().map(|(_, bytes)| 12 + bytes.len()).sum::<usize>();
    let mut file = Vec::with_capacity(length);
    file.extend(MAGIC);
    file.extend([0; 4]);
    file.extend(VERSION.to_le_bytes());
    file.extend(DEALING.to_le_bytes());
    file.extend((length as u64).to_le_bytes());
    for &(tag, bytes) in sections {
        file.extend(tag);
        file.extend((bytes.len() as u64).to_le_bytes());
        file.extend(bytes);
    }
    let checksum = crc32fast::hash(&file[CHECKED..]);
    file[MAGIC.len()..CHECKED].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// The sections with these tags, in that order. One that is absent is empty.
pub(super) fn open<const N: usize>(file: &[u8], tags: [Tag; N]) -> Result<[&[u8]; N], FileError> {
    if !is_compiled(file) {
        return Err(FileError::Foreign);
    }
    let cut_off = FileError::CutOff { length: file.len() };
    let mut rest = file;
    let (magic, checksum, format, dealing, length) = header(&mut rest).ok_or(cut_off.clone())?;
    if magic != *MAGIC {
        return Err(FileError::Damaged);
    }
    if checksum != crc32fast::hash(&file[CHECKED..]) {
        return Err(if (file.len() as u64) < length { cut_off } else { FileError::Damaged });
    }
    if format > VERSION || dealing > DEALING {
        return Err(FileError::Newer { format, dealing });
    }
    if format == 0 || dealing != DEALING || length != file.len() as u64 {
        return Err(FileError::Inconsistent);
    }
    sections(rest, tags).ok_or(FileError::Inconsistent)
}

fn header(rest: &mut &[u8]) -> Option<([u8; 14], u32, u16, u32, u64)> {
    Some((
        take(rest)?,
        u32::from_le_bytes(take(rest)?),
        u16::from_le_bytes(take(rest)?),
        u32::from_le_bytes(take(rest)?),
        u64::from_le_bytes(take(rest)?),
    ))
}

fn sections<const N: usize>(mut rest: &[u8], tags: [Tag; N]) -> Option<[&[u8]; N]> {
    let mut found = [&[][..]; N];
    while !rest.is_empty() {
        let tag: Tag = take(&mut rest)?;
        let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).ok()?;
        let bytes = rest.split_off(..length)?;
        match tags.iter().position(|&known| known == tag) {
            Some(at) if found[at].is_empty() => found[at] = bytes,
            None if tag[0].is_ascii_lowercase() => {}
            _ => return None,
        }
    }
    Some(found)
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}
