//! Steps, chapters, commands, entities and languages.

use std::ffi::c_char;

use crate::boundary::{answer, given, number, utf8, view};
use crate::error::SdResult;
use crate::game::SdGame;
use crate::value::SdValue;

/// The beat or node to show.
#[unsafe(no_mangle)]
pub extern "C" fn sd_step(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.step()))
}

/// Leaves the step, and says whether it did. It does not leave a choice, or an objective that is
/// not met.
#[unsafe(no_mangle)]
pub extern "C" fn sd_advance(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.advance()?))
}

/// Passes over titles and lines, and says whether it moved.
#[unsafe(no_mangle)]
pub extern "C" fn sd_skip(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.skip()?))
}

/// Looks one step further back in the history, and says whether it could.
#[unsafe(no_mangle)]
pub extern "C" fn sd_back(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.back()?))
}

/// Undoes one `sd_back`, and says whether it could.
#[unsafe(no_mangle)]
pub extern "C" fn sd_forward(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.forward()?))
}

/// The items that exits have handed over and no step has carried yet.
#[unsafe(no_mangle)]
pub extern "C" fn sd_unclaimed(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.unclaimed()))
}

/// The current chapter.
#[unsafe(no_mangle)]
pub extern "C" fn sd_chapter(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.chapter()))
}

/// The objective that the chapters wait at.
#[unsafe(no_mangle)]
pub extern "C" fn sd_tracker(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.tracker()))
}

/// Adds to an objective's progress, and says whether that changed it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_report(
    game: Option<&mut SdGame>,
    objective: *const c_char,
    amount: f64,
) -> SdResult {
    answer(|| {
        Ok(given(game, "game")?.0.report(unsafe { utf8(objective, "objective") }?, amount)?)
    })
}

/// Replaces an objective's progress, and says whether that changed it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_report_total(
    game: Option<&mut SdGame>,
    objective: *const c_char,
    total: f64,
) -> SdResult {
    answer(|| {
        Ok(given(game, "game")?.0.report_total(unsafe { utf8(objective, "objective") }?, total)?)
    })
}

/// Where the chapters stand, with the picks and the progress.
#[unsafe(no_mangle)]
pub extern "C" fn sd_story_state(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.story_state()))
}

/// Goes to such a state, given as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_set_story_state(
    game: Option<&mut SdGame>,
    json: *const c_char,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.set_story_state(unsafe { utf8(json, "json") }?)?))
}

/// The command that the story waits for, with its `token`.
#[unsafe(no_mangle)]
pub extern "C" fn sd_command(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.command()))
}

/// Whether the wait with this token is over.
#[unsafe(no_mangle)]
pub extern "C" fn sd_is_stale(game: Option<&SdGame>, token: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.is_stale(number(token)?)))
}

/// Ends the wait for a command and plays on. With a stale token it does nothing, and says so.
#[unsafe(no_mangle)]
pub extern "C" fn sd_complete(game: Option<&mut SdGame>, token: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.complete(number(token)?)?))
}

/// The name of the latest checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn sd_checkpoint(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.checkpoint()))
}

/// Goes back to the latest checkpoint at once, and says whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn sd_retry(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.retry()?))
}

/// An entity, with its fields as they now stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_entity(
    game: Option<&SdGame>,
    id: *const c_char,
) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.entity(unsafe { utf8(id, "id") }?)?))
}

/// A speaker. For an id that is not declared, one whose name is that id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_speaker(
    game: Option<&SdGame>,
    id: *const c_char,
) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.speaker(unsafe { utf8(id, "id") }?)))
}

/// The code of the language that the story is read in.
#[unsafe(no_mangle)]
pub extern "C" fn sd_language(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.language().into()))
}

/// Switches language, at any point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_set_language(
    game: Option<&mut SdGame>,
    code: *const c_char,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.set_language(unsafe { utf8(code, "code") }?)?))
}

/// The name of the story, in the player's language.
#[unsafe(no_mangle)]
pub extern "C" fn sd_story_title(game: Option<&SdGame>) -> Option<Box<SdValue>> {
    view(|| Ok(given(game, "game")?.0.story_title()))
}
