//! Plain data that C can read with no JSON parser.

use std::ffi::c_char;
use std::sync::OnceLock;

use serde_json::Value as Json;

use crate::boundary::{Attempt, answer, bad_argument, given, guard, utf8};
use crate::error::SdResult;

/// Plain data: nothing, a flag, a number, text, a list or a map. A call that gives one without
/// `const` gives it to you, to free with `sd_value_free`. Its parts last as long as it does.
pub struct SdValue {
    held: Held,
    json: OnceLock<Text>,
}

enum Held {
    Nothing,
    Flag(bool),
    Number(serde_json::Number),
    Text(Text),
    List(Vec<SdValue>),
    Map(Vec<(Text, SdValue)>),
}

/// Text with a zero byte after it. It may hold others.
struct Text(String);

/// Nothing: what JSON calls null. This and the next five are what `sd_value_kind` gives.
pub const SD_NOTHING: i32 = 0;
/// True or false.
pub const SD_FLAG: i32 = 1;
/// A number.
pub const SD_NUMBER: i32 = 2;
/// Text in UTF-8.
pub const SD_TEXT: i32 = 3;
/// Values in order.
pub const SD_LIST: i32 = 4;
/// Values by key, in order.
pub const SD_MAP: i32 = 5;

static NOTHING: SdValue = SdValue { held: Held::Nothing, json: OnceLock::new() };

impl Text {
    fn new(text: String) -> Self {
        Self(text + "\0")
    }

    fn as_str(&self) -> &str {
        &self.0[..self.0.len() - 1]
    }

    fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr().cast()
    }
}

impl From<Json> for SdValue {
    fn from(json: Json) -> Self {
        let held = match json {
            Json::Null => Held::Nothing,
            Json::Bool(flag) => Held::Flag(flag),
            Json::Number(number) => Held::Number(number),
            Json::String(text) => Held::Text(Text::new(text)),
            Json::Array(all) => Held::List(all.into_iter().map(Self::from).collect()),
            Json::Object(all) => {
                Held::Map(all.into_iter().map(|(key, it)| (Text::new(key), it.into())).collect())
            }
        };
        Self { held, json: OnceLock::new() }
    }
}

impl serde::Serialize for SdValue {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.held {
            Held::Nothing => to.serialize_unit(),
            Held::Flag(flag) => to.serialize_bool(*flag),
            Held::Number(number) => number.serialize(to),
            Held::Text(text) => to.serialize_str(text.as_str()),
            Held::List(all) => to.collect_seq(all),
            Held::Map(all) => to.collect_map(all.iter().map(|(key, it)| (key.as_str(), it))),
        }
    }
}

fn held(value: Option<&SdValue>) -> Attempt<&Held> {
    Ok(&given(value, "value")?.held)
}

fn unfit<T>(wanted: &str) -> Attempt<T> {
    Err(bad_argument(format!("the value is not {wanted}")))
}

fn pointer(work: impl FnOnce() -> Attempt<*const c_char>) -> *const c_char {
    guard(work).unwrap_or(std::ptr::null())
}

/// Frees a value and all its parts. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_free(value: Option<Box<SdValue>>) {
    drop(value);
}

/// Its kind, from `SD_NOTHING` to `SD_MAP`.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_kind(value: Option<&SdValue>) -> SdResult {
    let kind = guard(|| {
        Ok(match held(value)? {
            Held::Nothing => SD_NOTHING,
            Held::Flag(_) => SD_FLAG,
            Held::Number(_) => SD_NUMBER,
            Held::Text(_) => SD_TEXT,
            Held::List(_) => SD_LIST,
            Held::Map(_) => SD_MAP,
        })
    });
    kind.unwrap_or_else(|code| code)
}

/// The flag. Any other kind is an error, and gives false.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_flag(value: Option<&SdValue>) -> bool {
    let flag = guard(|| match held(value)? {
        Held::Flag(flag) => Ok(*flag),
        _ => unfit("a flag"),
    });
    flag.unwrap_or(false)
}

/// The number. Any other kind is an error, and gives NaN.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_number(value: Option<&SdValue>) -> f64 {
    let number = guard(|| match held(value)? {
        Held::Number(number) => Ok(number.as_f64()),
        _ => unfit("a number"),
    });
    number.ok().flatten().unwrap_or(f64::NAN)
}

/// The text, with a zero byte after it. Any other kind is an error, and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_text(value: Option<&SdValue>) -> *const c_char {
    pointer(|| match held(value)? {
        Held::Text(text) => Ok(text.as_ptr()),
        _ => unfit("text"),
    })
}

/// How many items a list or a map has, or how many bytes text has. Nothing has 0.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_size(value: Option<&SdValue>) -> SdResult {
    answer(|| {
        let size = match held(value)? {
            Held::Nothing => 0,
            Held::Text(text) => text.as_str().len(),
            Held::List(all) => all.len(),
            Held::Map(all) => all.len(),
            _ => return unfit("a list, a map or text"),
        };
        Ok(u32::try_from(size).unwrap_or(u32::MAX))
    })
}

/// The item of a list or a map at this place, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_at(value: Option<&SdValue>, place: i32) -> Option<&SdValue> {
    let item = guard(|| match held(value)? {
        Held::List(all) => item_at(all, place),
        Held::Map(all) => Ok(&item_at(all, place)?.1),
        _ => unfit("a list or a map"),
    });
    item.ok()
}

/// The key of a map at this place, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_key(value: Option<&SdValue>, place: i32) -> *const c_char {
    pointer(|| match held(value)? {
        Held::Map(all) => Ok(item_at(all, place)?.0.as_ptr()),
        _ => unfit("a map"),
    })
}

fn item_at<T>(all: &[T], place: i32) -> Attempt<&T> {
    let item = usize::try_from(place).ok().and_then(|place| all.get(place));
    item.ok_or_else(|| bad_argument(format!("there is no item {place} among {}", all.len())))
}

/// The item of a map that has this key. A key that is absent gives nothing, as a blank field does,
/// and so does any key of nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_value_get(
    value: Option<&SdValue>,
    key: *const c_char,
) -> Option<&SdValue> {
    let item = guard(|| match (held(value)?, unsafe { utf8(key, "key") }?) {
        (Held::Map(all), key) => Ok(all.iter().find(|it| it.0.as_str() == key).map(|it| &it.1)),
        (Held::Nothing, _) => Ok(None),
        _ => unfit("a map"),
    });
    item.ok().map(|item| item.unwrap_or(&NOTHING))
}

/// The value as JSON on one line.
#[unsafe(no_mangle)]
pub extern "C" fn sd_value_json(value: Option<&SdValue>) -> *const c_char {
    pointer(|| {
        let value = given(value, "value")?;
        let write = || Text::new(serde_json::to_string(value).unwrap_or_default());
        Ok(value.json.get_or_init(write).as_ptr())
    })
}
