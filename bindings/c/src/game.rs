//! Playthroughs, and the draw API.

use std::ffi::c_char;

use storydeck_bindings::{Code, Dealt, Failure, Game, Setup, Value};

use crate::boundary::{Attempt, answer, fill, given, guard, handle, number, utf8, view};
use crate::deck::SdDeck;
use crate::error::SdResult;
use crate::value::SdValue;

/// A playthrough: one player's way through a deck. Use it from one thread at a time.
pub struct SdGame(pub(crate) Game);

/// How a playthrough begins.
pub struct SdSetup(Setup);

/// A card in a hand.
#[repr(C)]
pub struct SdDealt {
    /// Its number.
    pub card: i32,
    /// 1 if its `needs` held when the hand was dealt, and else 0.
    pub playable: i32,
}

#[inline]
unsafe fn copy(cards: &[Dealt], hand: *mut SdDealt, room: usize) -> u32 {
    let each = |it: &Dealt| SdDealt { card: it.card.index() as i32, playable: it.playable.into() };
    unsafe { fill(hand, room, cards.iter().map(each)) };
    cards.len() as u32
}

#[inline]
fn check_room(hand: *mut SdDealt, room: usize) -> Attempt<()> {
    given((room == 0 || !hand.is_null()).then_some(()), "hand")
}

unsafe fn put_card(played: Option<u32>, card: *mut i32) -> bool {
    unsafe { fill(card, usize::from(!card.is_null()), played.into_iter().map(|it| it as i32)) };
    played.is_some()
}

/// Starts a playthrough from the deck's own values.
#[unsafe(no_mangle)]
pub extern "C" fn sd_game_new(deck: Option<&SdDeck>, seed: u64) -> Option<Box<SdGame>> {
    handle(|| Ok(SdGame(Setup::new(&given(deck, "deck")?.0).start(seed)?)))
}

/// Goes on from a save. `sd_notices` then lists what no longer fitted the deck.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_game_restore(
    deck: Option<&SdDeck>,
    save: *const c_char,
) -> Option<Box<SdGame>> {
    handle(|| Ok(SdGame(Game::restore(&given(deck, "deck")?.0, unsafe { utf8(save, "save") }?)?)))
}

/// A copy to look ahead in. It has no stage.
#[unsafe(no_mangle)]
pub extern "C" fn sd_game_copy(game: Option<&SdGame>) -> Option<Box<SdGame>> {
    handle(|| Ok(SdGame(given(game, "game")?.0.copy())))
}

/// Frees a playthrough, and any stage with it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn sd_game_free(game: Option<Box<SdGame>>) {
    _ = guard(|| {
        drop(game);
        Ok(())
    });
}

/// Begins a setup, in which to set qualities before a playthrough starts.
#[unsafe(no_mangle)]
pub extern "C" fn sd_setup_new(deck: Option<&SdDeck>) -> Option<Box<SdSetup>> {
    handle(|| Ok(SdSetup(Setup::new(&given(deck, "deck")?.0))))
}

/// Starts a quality at a number.
#[unsafe(no_mangle)]
pub extern "C" fn sd_setup_number(
    setup: Option<&mut SdSetup>,
    quality: SdResult,
    value: f64,
) -> SdResult {
    answer(|| Ok(given(setup, "setup")?.0.set(number(quality)?, value.into())?))
}

/// Starts a quality at a flag.
#[unsafe(no_mangle)]
pub extern "C" fn sd_setup_flag(
    setup: Option<&mut SdSetup>,
    quality: SdResult,
    value: bool,
) -> SdResult {
    answer(|| Ok(given(setup, "setup")?.0.set(number(quality)?, value.into())?))
}

/// Starts a quality at text, a listed value or a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_setup_text(
    setup: Option<&mut SdSetup>,
    quality: SdResult,
    value: *const c_char,
) -> SdResult {
    answer(|| {
        Ok(given(setup, "setup")?
            .0
            .set(number(quality)?, unsafe { utf8(value, "value") }?.into())?)
    })
}

/// Sets the language that playthroughs begin in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_setup_language(
    setup: Option<&mut SdSetup>,
    code: *const c_char,
) -> SdResult {
    answer(|| Ok(given(setup, "setup")?.0.set_language(unsafe { utf8(code, "code") }?)?))
}

/// Starts a playthrough. A setup may start any number.
#[unsafe(no_mangle)]
pub extern "C" fn sd_setup_start(setup: Option<&SdSetup>, seed: u64) -> Option<Box<SdGame>> {
    handle(|| Ok(SdGame(given(setup, "setup")?.0.start(seed)?)))
}

/// Frees a setup. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn sd_setup_free(setup: Option<Box<SdSetup>>) {
    _ = guard(|| {
        drop(setup);
        Ok(())
    });
}

/// A save, as text. It loads in every language and every later release.
#[unsafe(no_mangle)]
pub extern "C" fn sd_save(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.save()?.into()))
}

/// Goes on from a save in place of this playthrough, keeping any stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_load(game: Option<&mut SdGame>, save: *const c_char) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.load(unsafe { utf8(save, "save") }?)?))
}

/// What no longer fitted the deck in the last save that was opened.
#[unsafe(no_mangle)]
pub extern "C" fn sd_notices(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.notices()))
}

/// Whether the run goes on.
#[unsafe(no_mangle)]
pub extern "C" fn sd_is_playing(game: Option<&SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.is_playing()))
}

/// How the run stands, with its ending or its error.
#[unsafe(no_mangle)]
pub extern "C" fn sd_status(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.status()))
}

/// The number of turns completed.
#[unsafe(no_mangle)]
pub extern "C" fn sd_turn(game: Option<&SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.turn()))
}

/// The name of the card last played.
#[unsafe(no_mangle)]
pub extern "C" fn sd_current(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.current()))
}

/// What happened in the last call that moved the story.
#[unsafe(no_mangle)]
pub extern "C" fn sd_events(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.events()))
}

/// A quality's value, of whatever kind.
#[unsafe(no_mangle)]
pub extern "C" fn sd_get(game: Option<&SdGame>, quality: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(storydeck_views::value(&given(game, "game")?.0.get(number(quality)?)?)))
}

/// Reads a quality that holds a number, or a flag as 1 or 0, with nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_get_number(
    game: Option<&SdGame>,
    quality: SdResult,
    value: *mut f64,
) -> SdResult {
    answer(|| {
        given((!value.is_null()).then_some(()), "value")?;
        let held = match given(game, "game")?.0.get(number(quality)?)? {
            Value::Number(held) => held,
            Value::Flag(flag) => flag.into(),
            _ => {
                return Err(Failure::new(
                    Code::BadValue,
                    "that quality holds no number; use sd_get",
                )
                .into());
            }
        };
        unsafe { fill(value, 1, std::iter::once(held)) };
        Ok(())
    })
}

/// Writes a number to a quality, as an effect would.
#[unsafe(no_mangle)]
pub extern "C" fn sd_set_number(
    game: Option<&mut SdGame>,
    quality: SdResult,
    value: f64,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.set(number(quality)?, value.into())?))
}

/// Writes a flag to a quality, as an effect would.
#[unsafe(no_mangle)]
pub extern "C" fn sd_set_flag(
    game: Option<&mut SdGame>,
    quality: SdResult,
    value: bool,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.set(number(quality)?, value.into())?))
}

/// Writes text, a listed value or a level to a quality, as an effect would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_set_text(
    game: Option<&mut SdGame>,
    quality: SdResult,
    value: *const c_char,
) -> SdResult {
    answer(|| {
        Ok(given(game, "game")?.0.set(number(quality)?, unsafe { utf8(value, "value") }?.into())?)
    })
}

/// The name of the level at which a quality stands.
#[unsafe(no_mangle)]
pub extern "C" fn sd_level(game: Option<&SdGame>, quality: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.level(number(quality)?)?))
}

/// Each quality, with its value and its words in the player's language.
#[unsafe(no_mangle)]
pub extern "C" fn sd_qualities(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.qualities()))
}

/// How often a card has been played.
#[unsafe(no_mangle)]
pub extern "C" fn sd_plays(game: Option<&SdGame>, card: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.plays(number(card)?)?))
}

/// How each of the deck's objectives stands.
#[unsafe(no_mangle)]
pub extern "C" fn sd_objectives(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.objectives()))
}

/// Every eligible card of a pile. It rolls no dice, and changes no later hand.
#[unsafe(no_mangle)]
pub extern "C" fn sd_peek(game: Option<&mut SdGame>, pile: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.peek(number(pile)?)?))
}

/// Deals a pile, and gives the size of the hand. Its first `room` cards are written to `hand`, and
/// `sd_hand` has them all again. Once warm, this allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_deal(
    game: Option<&mut SdGame>,
    pile: SdResult,
    hand: *mut SdDealt,
    room: usize,
) -> SdResult {
    answer(|| {
        check_room(hand, room)?;
        let cards = given(game, "game")?.0.deal(number(pile)?)?;
        Ok(unsafe { copy(cards, hand, room) })
    })
}

/// What is left of a pile's last deal, given as `sd_deal` gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_hand(
    game: Option<&SdGame>,
    pile: SdResult,
    hand: *mut SdDealt,
    room: usize,
) -> SdResult {
    answer(|| {
        check_room(hand, room)?;
        let cards = given(game, "game")?.0.hand(number(pile)?)?;
        Ok(unsafe { copy(cards, hand, room) })
    })
}

/// Every hand that the player picks from, with all that is needed to draw it.
#[unsafe(no_mangle)]
pub extern "C" fn sd_hands(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.hands()))
}

/// Plays a card from a hand, up to its first choice.
#[unsafe(no_mangle)]
pub extern "C" fn sd_play(game: Option<&mut SdGame>, card: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.play(number(card)?)?))
}

/// Whether `sd_discard` would take this card now.
#[unsafe(no_mangle)]
pub extern "C" fn sd_can_discard(game: Option<&SdGame>, card: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.can_discard(number(card)?)?))
}

/// Throws a card of a kept hand back into its pile.
#[unsafe(no_mangle)]
pub extern "C" fn sd_discard(game: Option<&mut SdGame>, card: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.discard(number(card)?)?))
}

/// Plays the top card of the next `auto` pile that has one, and says whether it did. The card's
/// number is written to `card`, unless that is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_auto_play(game: Option<&mut SdGame>, card: *mut i32) -> SdResult {
    answer(|| {
        let played = given(game, "game")?.0.auto_play()?;
        Ok(unsafe { put_card(played, card) })
    })
}

/// Deals any pile and plays its top unlocked card, as `sd_auto_play` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_play_top(
    game: Option<&mut SdGame>,
    pile: SdResult,
    card: *mut i32,
) -> SdResult {
    answer(|| {
        let played = given(game, "game")?.0.play_top(number(pile)?)?;
        Ok(unsafe { put_card(played, card) })
    })
}

/// Whether any choices are on offer.
#[unsafe(no_mangle)]
pub extern "C" fn sd_has_choices(game: Option<&SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.has_choices()))
}

/// The choices on offer, open or locked. The `handle` of each is its number.
#[unsafe(no_mangle)]
pub extern "C" fn sd_choices(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.choices()))
}

/// The number of the choice on offer that has this id, or else of the deck's only one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_find_choice(game: Option<&SdGame>, id: *const c_char) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.find_choice(unsafe { utf8(id, "id") }?)?))
}

/// Takes an open choice, and plays on up to the next.
#[unsafe(no_mangle)]
pub extern "C" fn sd_choose(game: Option<&mut SdGame>, choice: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.choose(number(choice)?)?))
}

/// Ends the turn.
#[unsafe(no_mangle)]
pub extern "C" fn sd_end_turn(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.end_turn()?))
}

/// A card's title, text, odds and locks, as things stand.
#[unsafe(no_mangle)]
pub extern "C" fn sd_preview(game: Option<&SdGame>, card: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.preview(number(card)?)?))
}

/// Why a card can or cannot be dealt. It looks at the whole pile, so it is no job for every frame.
#[unsafe(no_mangle)]
pub extern "C" fn sd_explain(game: Option<&SdGame>, card: SdResult) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.explain(number(card)?)?))
}

/// The tests of a choice that fail.
#[unsafe(no_mangle)]
pub extern "C" fn sd_explain_choice(
    game: Option<&SdGame>,
    choice: SdResult,
) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.explain_choice(number(choice)?)?))
}
