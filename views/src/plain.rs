//! Builds JSON objects. serde_json's own macro expands to several times the code, which the
//! WebAssembly has no room for.

use serde::Serialize;
use serde_json::{Map, Value as Json};

/// An object with these keys, in this order. Each value is anything that can be serialised.
#[macro_export]
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::object_of(&[$($key),*], &mut [$($crate::plain(&$value)),*])
    };
}

/// Anything, as JSON.
#[inline(never)]
pub fn plain(value: &impl Serialize) -> Json {
    serde_json::to_value(value).unwrap_or_default()
}

#[doc(hidden)]
#[inline(never)]
pub fn object_of(keys: &[&str], values: &mut [Json]) -> Json {
    Map::from_iter(keys.iter().zip(values).map(|(&key, value)| (key.into(), value.take()))).into()
}
