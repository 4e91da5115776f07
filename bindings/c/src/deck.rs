//! Decks, and the names of their parts.

use std::ffi::c_char;
use std::sync::OnceLock;

use storydeck_bindings::{Deck, Kind};

use crate::boundary::{
    Attempt, answer, array, bad_argument, given, guard, handle, number, utf8, view,
};
use crate::error::SdResult;
use crate::value::SdValue;

/// A deck. It never changes, and threads may share it.
pub struct SdDeck(pub(crate) Deck, [OnceLock<Names>; 4]);

/// The names of one kind of part, each with a zero byte after it, and where each starts.
struct Names(Vec<u8>, Vec<usize>);

/// A card or a node, for `sd_find` and `sd_name`.
pub const SD_CARD: i32 = 0;
/// A pile.
pub const SD_PILE: i32 = 1;
/// A quality, or a field of an entity such as `mara.trust`.
pub const SD_QUALITY: i32 = 2;
/// A choice. For one that is on offer, use `sd_find_choice`.
pub const SD_CHOICE: i32 = 3;

fn kind_of(kind: i32) -> Attempt<Kind> {
    match kind {
        SD_CARD => Ok(Kind::Card),
        SD_PILE => Ok(Kind::Pile),
        SD_QUALITY => Ok(Kind::Quality),
        SD_CHOICE => Ok(Kind::Choice),
        _ => Err(bad_argument(format!("{kind} is no kind of part; use SD_CARD or the like"))),
    }
}

impl From<Deck> for SdDeck {
    fn from(deck: Deck) -> Self {
        Self(deck, Default::default())
    }
}

impl Names {
    fn of(deck: &Deck, kind: Kind) -> Self {
        let (mut bytes, mut starts) = (Vec::new(), Vec::new());
        for number in 0..deck.count(kind) {
            starts.push(bytes.len());
            bytes.extend(deck.name(kind, number).unwrap_or_default().bytes().chain([0]));
        }
        Self(bytes, starts)
    }
}

/// Opens a compiled deck. The bytes may be freed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_deck_from_bytes(
    bytes: *const u8,
    length: usize,
) -> Option<Box<SdDeck>> {
    handle(|| Ok(Deck::from_bytes(unsafe { array(bytes, length, "bytes") }?)?.into()))
}

/// Loads a file or a folder, source or compiled, as the command does.
#[cfg(feature = "source")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_deck_load(path: *const c_char) -> Option<Box<SdDeck>> {
    handle(|| Ok(Deck::load(unsafe { utf8(path, "path") }?.as_ref())?.into()))
}

/// Loads text: JSON, CSV or Twine if `name` ends so, and else YAML. No file that it names is read.
#[cfg(feature = "source")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_deck_from_text(
    name: *const c_char,
    text: *const c_char,
) -> Option<Box<SdDeck>> {
    handle(|| {
        Ok(Deck::from_text(unsafe { utf8(name, "name") }?, unsafe { utf8(text, "text") }?)?.into())
    })
}

/// Frees a deck. Its playthroughs go on without it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn sd_deck_free(deck: Option<Box<SdDeck>>) {
    _ = guard(|| {
        drop(deck);
        Ok(())
    });
}

/// Its title, theme, languages, piles, qualities, objectives, endings and warnings.
#[unsafe(no_mangle)]
pub extern "C" fn sd_deck_outline(deck: Option<&SdDeck>) -> Option<Box<SdValue>> {
    view(|| Ok(given(deck, "deck")?.0.outline()))
}

/// The name of every card.
#[unsafe(no_mangle)]
pub extern "C" fn sd_deck_cards(deck: Option<&SdDeck>) -> Option<Box<SdValue>> {
    view(|| Ok(given(deck, "deck")?.0.cards()))
}

/// A card's id, pile, tags and data.
#[unsafe(no_mangle)]
pub extern "C" fn sd_deck_card(deck: Option<&SdDeck>, card: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(given(deck, "deck")?.0.card(number(card)?)?))
}

/// The number of the part with this name. It holds only for this deck, so save names. If this
/// fails, any call that is given its result fails in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_find(
    deck: Option<&SdDeck>,
    kind: i32,
    name: *const c_char,
) -> SdResult {
    answer(|| Ok(given(deck, "deck")?.0.find(kind_of(kind)?, unsafe { utf8(name, "name") }?)?))
}

/// The name of the part with this number. It lasts as long as the deck.
#[unsafe(no_mangle)]
pub extern "C" fn sd_name(deck: Option<&SdDeck>, kind: i32, part: SdResult) -> *const c_char {
    let name = guard(|| {
        let (SdDeck(deck, names), kind, part) =
            (given(deck, "deck")?, kind_of(kind)?, number(part)?);
        deck.name(kind, part)?;
        let Names(bytes, starts) = names[kind as usize].get_or_init(|| Names::of(deck, kind));
        Ok(bytes[starts[part as usize]..].as_ptr().cast())
    });
    name.unwrap_or(std::ptr::null())
}
