//! Error codes, and each thread's last error.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use storydeck_bindings::{Code, Failure};

use crate::value::SdValue;

/// Below 0, one of the errors above. Otherwise what was asked for: 0 for done, 1 or 0 for yes or
/// no, a count, or the number of a card, pile, quality or choice.
pub type SdResult = i32;

/// A pointer is null, text is not UTF-8, or a number is of another deck.
pub const SD_BAD_ARGUMENT: i32 = -1;
/// The deck could not be loaded.
pub const SD_BAD_DECK: i32 = -2;
/// The save could not be read.
pub const SD_BAD_SAVE: i32 = -3;
/// The deck has nothing of that name.
pub const SD_UNKNOWN_NAME: i32 = -4;
/// Several choices have that id, and none of them is on offer.
pub const SD_AMBIGUOUS: i32 = -5;
/// The quality cannot hold that value, or holds another kind.
pub const SD_BAD_VALUE: i32 = -6;
/// The card has not been dealt, or is no longer eligible.
pub const SD_NOT_IN_HAND: i32 = -7;
/// The card or choice is shown, but its `needs` does not hold.
pub const SD_LOCKED: i32 = -8;
/// No such choice is on offer.
pub const SD_NOT_OFFERED: i32 = -9;
/// The card cannot be thrown back this turn.
pub const SD_NO_DISCARD: i32 = -10;
/// A choice must be made first.
pub const SD_CHOICE_WAITING: i32 = -11;
/// A step must be advanced first.
pub const SD_STEP_WAITING: i32 = -12;
/// A command must be completed first.
pub const SD_SUSPENDED: i32 = -13;
/// The deck has no chapters.
pub const SD_NO_CHAPTERS: i32 = -14;
/// The run or its stage has stopped.
pub const SD_OVER: i32 = -15;
/// The deck did something impossible, such as dividing by zero.
pub const SD_RUN_FAILED: i32 = -16;
/// A list of handlers was refused.
pub const SD_BAD_HANDLERS: i32 = -17;
/// The call needs a stage, and the playthrough has none.
pub const SD_NO_STAGE: i32 = -18;
/// storydeck has a bug. Free the playthrough, and report it.
pub const SD_INTERNAL: i32 = -19;

thread_local! {
    static LAST: RefCell<Option<(Failure, CString)>> = const { RefCell::new(None) };
}

fn number(code: Code) -> SdResult {
    match code {
        Code::BadArgument => SD_BAD_ARGUMENT,
        Code::BadDeck => SD_BAD_DECK,
        Code::BadSave => SD_BAD_SAVE,
        Code::UnknownName => SD_UNKNOWN_NAME,
        Code::Ambiguous => SD_AMBIGUOUS,
        Code::BadValue => SD_BAD_VALUE,
        Code::NotInHand => SD_NOT_IN_HAND,
        Code::Locked => SD_LOCKED,
        Code::NotOffered => SD_NOT_OFFERED,
        Code::NoDiscard => SD_NO_DISCARD,
        Code::ChoiceWaiting => SD_CHOICE_WAITING,
        Code::StepWaiting => SD_STEP_WAITING,
        Code::Suspended => SD_SUSPENDED,
        Code::NoChapters => SD_NO_CHAPTERS,
        Code::Over => SD_OVER,
        Code::RunFailed => SD_RUN_FAILED,
        Code::BadHandlers => SD_BAD_HANDLERS,
        Code::NoStage => SD_NO_STAGE,
        Code::Internal => SD_INTERNAL,
    }
}

/// Makes this the thread's last error, and gives its code.
#[cold]
pub(crate) fn keep(failure: Failure) -> SdResult {
    let code = number(failure.code);
    let message = CString::new(failure.message.replace('\0', "\u{fffd}")).unwrap_or_default();
    // A finaliser may call while its thread is being taken down, and then only the code is given.
    _ = LAST.try_with(|last| last.replace(Some((failure, message))));
    code
}

fn last<T>(read: impl FnOnce(&(Failure, CString)) -> T) -> Option<T> {
    LAST.try_with(|last| last.borrow().as_ref().map(read)).ok().flatten()
}

/// The code of this thread's last error, or 0 if it has had none.
#[unsafe(no_mangle)]
pub extern "C" fn sd_error_code() -> SdResult {
    last(|(failure, _)| number(failure.code)).unwrap_or(0)
}

/// What went wrong, for a person. It is never null, and lasts until this thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn sd_error_message() -> *const c_char {
    last(|(_, message)| message.as_ptr()).unwrap_or(c"".as_ptr())
}

/// The last error's `code` by name, its `message`, and the `faults` of a deck that did not load.
#[unsafe(no_mangle)]
pub extern "C" fn sd_error() -> Option<Box<SdValue>> {
    Some(Box::new(last(|(failure, _)| failure.to_json()).unwrap_or_default().into()))
}

/// The release of this library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn sd_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
