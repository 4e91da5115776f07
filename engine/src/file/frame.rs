//! The header and the tagged sections, which no version may change. A shard has the same header,
//! after a magic of its own.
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
/// The header, but for the magic.
const HEADER: usize = 4 + 2 + 4 + 8;

/// Names a section. A reader may pass over one that begins with a small letter.
pub(super) type Tag = [u8; 4];

/// Whether a file that begins so is a compiled deck, even if a damaged one.
pub fn is_compiled(head: &[u8]) -> bool {
    let wrong = head.iter().zip(MAGIC).filter(|(byte, wanted)| byte != wanted).count();
    let allowed = usize::from(head.len() >= MAGIC.len());
    !head.is_empty() && wrong <= allowed || head.starts_with(&MAGIC[..NAME])
}

/// What a header says of its file.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The version of the format.
    pub format: u16,
    /// The version of dealing.
    pub dealing: u32,
}

impl Header {
    /// A whole file, whose body is these parts.
    pub fn seal(self, magic: &[u8], parts: &[&[u8]]) -> Vec<u8> {
        let length = magic.len() + HEADER + parts.iter().map(|it| it.len()).sum::<usize>();
        let mut file = Vec::with_capacity(length);
        file.extend(magic);
        file.extend([0; 4]);
        file.extend(self.format.to_le_bytes());
        file.extend(self.dealing.to_le_bytes());
        file.extend((length as u64).to_le_bytes());
        parts.iter().for_each(|part| file.extend(*part));
        let (checksum, checked) = file[magic.len()..].split_at_mut(4);
        checksum.copy_from_slice(&crc32fast::hash(checked).to_le_bytes());
        file
    }

    /// The header of a file that is neither cut off nor damaged, and its body if that has the stated length.
    pub fn open<'a>(magic: &[u8], file: &'a [u8]) -> Result<(Self, Option<&'a [u8]>), FileError> {
        let cut_off = FileError::CutOff { length: file.len() };
        let mut body = file.get(magic.len()..).unwrap_or_default();
        let (checksum, header, length) = fields(&mut body).ok_or(cut_off.clone())?;
        if !file.starts_with(magic) {
            return Err(FileError::Damaged);
        }
        if checksum != crc32fast::hash(&file[magic.len() + 4..]) {
            return Err(if (file.len() as u64) < length { cut_off } else { FileError::Damaged });
        }
        Ok((header, (length == file.len() as u64).then_some(body)))
    }

    /// That of a compiled deck, unchecked.
    pub fn of_deck(file: &[u8]) -> Option<Self> {
        fields(&mut file.get(MAGIC.len()..)?).map(|(_, header, _)| header)
    }
}

pub(super) fn seal(sections: &[(Tag, &[u8])]) -> Vec<u8> {
    let lengths = Vec::from_iter(sections.iter().map(|it| (it.1.len() as u64).to_le_bytes()));
    let mut parts = Vec::new();
    for ((tag, bytes), length) in sections.iter().zip(&lengths) {
        parts.extend([&tag[..], length, bytes]);
    }
    Header { format: VERSION, dealing: DEALING }.seal(MAGIC, &parts)
}

/// The sections with these tags, in that order. One that is absent is empty.
pub(super) fn open<const N: usize>(file: &[u8], tags: [Tag; N]) -> Result<[&[u8]; N], FileError> {
    if !is_compiled(file) {
        return Err(FileError::Foreign);
    }
    let (Header { format, dealing }, body) = Header::open(MAGIC, file)?;
    if format > VERSION || dealing > DEALING {
        return Err(FileError::Newer { format, dealing });
    }
    let body = body.filter(|_| format > 0 && dealing == DEALING);
    body.and_then(|body| sections(body, tags)).ok_or(FileError::Inconsistent)
}

/// The checksum, the versions and the length.
fn fields(rest: &mut &[u8]) -> Option<(u32, Header, u64)> {
    let checksum = u32::from_le_bytes(take(rest)?);
    let (format, dealing) = (u16::from_le_bytes(take(rest)?), u32::from_le_bytes(take(rest)?));
    Some((checksum, Header { format, dealing }, u64::from_le_bytes(take(rest)?)))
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
