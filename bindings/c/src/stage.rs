//! The stage: handlers, time, input, and the messages that come of them.

use std::ffi::c_char;

use storydeck_bindings::Claim;

use crate::boundary::{Attempt, answer, array, bad_argument, given, guard, number, utf8};
use crate::error::SdResult;
use crate::game::SdGame;
use crate::value::SdValue;

/// A handler's claim on a type of node.
#[repr(C)]
pub struct SdHandler {
    /// What errors and messages call it. Null makes this an empty entry, which is refused.
    pub name: *const c_char,
    /// The id of the type.
    pub node_type: *const c_char,
    /// The ready-made handler that does the work, such as "exchange". With null, each step of the
    /// type comes as a `handle` message.
    pub ready_made: *const c_char,
}

impl SdHandler {
    unsafe fn claim(&self) -> Attempt<Option<Claim>> {
        let read = |text: *const c_char, name| {
            (!text.is_null()).then(|| unsafe { utf8(text, name) }.map(String::from)).transpose()
        };
        let kind = read(self.node_type, "node_type")?.unwrap_or_default();
        let ready_made = read(self.ready_made, "ready_made")?;
        Ok(read(self.name, "name")?.map(|name| Claim { name, kind, ready_made }))
    }
}

/// Gives a playthrough a stage for good. From now on, what each call does is told in messages: poll
/// them after it.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_open(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.open_stage()?))
}

/// Adds handlers. A list that is refused adds none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_install(
    game: Option<&mut SdGame>,
    handlers: *const SdHandler,
    count: usize,
) -> SdResult {
    answer(|| {
        let claims =
            unsafe { array(handlers, count, "handlers") }?.iter().map(|it| unsafe { it.claim() });
        Ok(given(game, "game")?.0.install(claims.collect::<Attempt<_>>()?)?)
    })
}

/// Has the command of this name sent as a message. The story then waits for `sd_complete`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_hook(
    game: Option<&mut SdGame>,
    command: *const c_char,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.hook(unsafe { utf8(command, "command") }?)?))
}

/// Presents what the playthrough opened with.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_start(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.start()?))
}

/// The oldest message that has not been polled, or null if there is none. Any call may be made
/// before the next is polled.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_poll(game: Option<&mut SdGame>) -> Option<Box<SdValue>> {
    guard(|| Ok(given(game, "game")?.0.poll().map(|message| Box::new(message.into())))).ok()?
}

/// Lets time pass, makes any retry that was asked for, and reads the input.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_tick(game: Option<&mut SdGame>, seconds: f64) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.tick(seconds)?))
}

/// Presents the step and any prompt again.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_redraw(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.redraw()?))
}

/// Completes a lesson whose rule is `dismissed`, and says whether it did.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_dismiss(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.dismiss()?))
}

/// Asks to go back to the latest checkpoint on the next tick, and says whether there is one. With a
/// token other than 0, the request is dropped if that is stale by then.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_request_retry(game: Option<&mut SdGame>, token: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.request_retry(number(token)?)?))
}

/// Takes down what the handlers have up. Moves are refused until a load or a restart.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_stop(game: Option<&mut SdGame>) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.stop()?))
}

/// Whether the story still stands where it did for the message with this `visit`. Ask before a
/// timer of your own moves it.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_is_current(game: Option<&SdGame>, visit: SdResult) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.is_current(number(visit)?)?))
}

/// An action has gone down. It counts as pressed on the next tick, and then as held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_press(
    game: Option<&mut SdGame>,
    action: *const c_char,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.press(unsafe { utf8(action, "action") }?)?))
}

/// An action has come up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_release(
    game: Option<&mut SdGame>,
    action: *const c_char,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.release(unsafe { utf8(action, "action") }?)?))
}

/// A stick is pushed this far, from -1 to 1, until it is pushed another way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_push(
    game: Option<&mut SdGame>,
    action: *const c_char,
    amount: f64,
) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.push(unsafe { utf8(action, "action") }?, amount)?))
}

/// What prompts show for an action, such as "[Space]". With "" they show its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_set_glyph(
    game: Option<&mut SdGame>,
    action: *const c_char,
    glyph: *const c_char,
) -> SdResult {
    answer(|| {
        Ok(given(game, "game")?
            .0
            .set_glyph(unsafe { utf8(action, "action") }?, unsafe { utf8(glyph, "glyph") }?)?)
    })
}

/// Whether a sequence whose time has run out offers its ends. By default it takes the last that is
/// open.
#[unsafe(no_mangle)]
pub extern "C" fn sd_stage_wait_at_ends(game: Option<&mut SdGame>, waits: bool) -> SdResult {
    answer(|| Ok(given(game, "game")?.0.wait_at_ends(waits)?))
}

/// Begins again from a copy of another playthrough of the deck, with the same handlers and hooks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_stage_restart(game: *mut SdGame, other: *const SdGame) -> SdResult {
    answer(|| {
        if !other.is_null() && std::ptr::eq(game, other) {
            return Err(bad_argument("`other` is the playthrough itself; start a new one".into()));
        }
        // SAFETY: each is null or a live handle, and they are not the same one.
        let (game, other) = unsafe { (game.as_mut(), other.as_ref()) };
        Ok(given(game, "game")?.0.restart(&given(other, "other")?.0)?)
    })
}
