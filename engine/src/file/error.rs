//! Why some bytes are no compiled deck.

/// Why [`Deck::from_bytes`](crate::Deck::from_bytes) gave no deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes do not begin as a compiled deck does.
    #[error("it is not a compiled deck")]
    Foreign,
    /// The end is missing.
    #[error("it is cut off after {length} bytes")]
    #[non_exhaustive]
    CutOff {
        /// How many bytes there are.
        length: usize,
    },
    /// The bytes are not those that were written.
    #[error("it is damaged, and does not match its checksum")]
    Damaged,
    /// It is whole, but was written by a later release.
    #[error("it needs a newer storydeck (it has version {format}, with dealing {dealing})")]
    #[non_exhaustive]
    Newer {
        /// The version of its format.
        format: u16,
        /// The version of dealing that it was compiled for.
        dealing: u32,
    },
    /// The checksum is right, but what it covers is no deck.
    #[error("its tables do not fit together")]
    Inconsistent,
}

impl FileError {
    /// What to do next.
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Foreign => "make one from the deck's source, with `storydeck compile`",
            Self::CutOff { .. } => "copy or download it again, or compile it again from its source",
            Self::Damaged => {
                "compile it again from its source, and copy it as binary data, never as text"
            }
            Self::Newer { .. } => "update storydeck, or compile its source with this release",
            Self::Inconsistent => "compile it again from its source",
        }
    }
}
