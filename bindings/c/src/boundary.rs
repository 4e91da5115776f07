//! What crosses the boundary: arguments are checked, and failures and panics become error codes.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value as Json;
use storydeck_bindings::{Code, Failure};

use crate::error::{SdResult, keep};
use crate::value::SdValue;

pub(crate) enum Refusal {
    New(Box<Failure>),
    /// An earlier call's error was passed on as a number. Its message is left as it is.
    PassedOn(SdResult),
}

pub(crate) type Attempt<T> = Result<T, Refusal>;

impl From<Failure> for Refusal {
    #[cold]
    fn from(failure: Failure) -> Self {
        Self::New(Box::new(failure))
    }
}

#[cold]
pub(crate) fn bad_argument(message: String) -> Refusal {
    Failure::new(Code::BadArgument, message).into()
}

/// Does the work of a call. A panic leaves a playthrough in no sure state, but touches no other memory.
#[inline]
pub(crate) fn guard<T>(work: impl FnOnce() -> Attempt<T>) -> Result<T, SdResult> {
    let done = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure::new(Code::Internal, format!("storydeck has a bug: {words}")).into())
    });
    done.map_err(|refusal| match refusal {
        Refusal::New(failure) => keep(*failure),
        Refusal::PassedOn(code) => code,
    })
}

/// What a call gives as an `SdResult`.
pub(crate) trait Answer {
    fn number(self) -> SdResult;
}

impl Answer for () {
    fn number(self) -> SdResult {
        0
    }
}

impl Answer for bool {
    fn number(self) -> SdResult {
        self.into()
    }
}

impl Answer for u32 {
    fn number(self) -> SdResult {
        self.try_into().unwrap_or(SdResult::MAX)
    }
}

#[inline]
pub(crate) fn answer<T: Answer>(work: impl FnOnce() -> Attempt<T>) -> SdResult {
    guard(work).map_or_else(|code| code, T::number)
}

pub(crate) fn handle<T>(work: impl FnOnce() -> Attempt<T>) -> Option<Box<T>> {
    guard(work).ok().map(Box::new)
}

pub(crate) fn view(work: impl FnOnce() -> Attempt<Json>) -> Option<Box<SdValue>> {
    handle(|| work().map(SdValue::from))
}

/// A pointer that is not null. `name` is the argument's.
#[inline]
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Attempt<T> {
    pointer.ok_or_else(|| bad_argument(format!("`{name}` is null")))
}

/// The number of a part, unless it is the error of the call that was to find it.
#[inline]
pub(crate) fn number(number: SdResult) -> Attempt<u32> {
    number.try_into().map_err(|_| Refusal::PassedOn(number))
}

pub(crate) unsafe fn utf8<'a>(pointer: *const c_char, name: &str) -> Attempt<&'a str> {
    given((!pointer.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller's text ends in a zero byte.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| bad_argument(format!("`{name}` is not UTF-8: {error}")))
}

pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Attempt<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    given((!pointer.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller has that many items there.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Writes as many items as there is room for. The room need not be initialised.
#[inline]
pub(crate) unsafe fn fill<T>(pointer: *mut T, room: usize, items: impl Iterator<Item = T>) {
    for (at, item) in items.take(room).enumerate() {
        // SAFETY: the caller has room for this many.
        unsafe { pointer.add(at).write(item) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::{SD_INTERNAL, sd_error_message};

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(answer::<()>(|| panic!("the {} is bent", "card")), SD_INTERNAL);
        let message = unsafe { utf8(sd_error_message(), "message") }.ok();
        assert_eq!(message, Some("storydeck has a bug: the card is bent"));
    }
}
