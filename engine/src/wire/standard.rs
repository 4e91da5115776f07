//! How numbers, strings and collections are written.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Reader, Stored, Writer, folded, take_number, unfolded};
use crate::Span;
use crate::compact;
use crate::expr::Stretch;

/// Implements [`Stored`] from an expression for each of its methods.
macro_rules! stored {
    ([$($generics:tt)*] $type:ty, |$it:ident, $to:ident| $put:expr, |$from:ident| $get:expr
        $(, |$source:ident, $count:ident, $items:ident| $get_many:expr)?) => {
        impl<$($generics)*> Stored for $type {
            #[inline]
            fn put(&self, $to: &mut Writer) {
                let $it = self;
                $put
            }

            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            fn get($from: &mut Reader<'_>) -> Option<Self> {
                $get
            }

            $(fn get_many($source: &mut Reader<'_>, $count: usize, $items: &mut Vec<Self>) -> Option<()> {
                $get_many
            })?
        }
    };
}

stored!([] u8, |it, to| to.bytes(&[*it]), |from| from.numbers.split_off_first().copied(),
    |from, count, items| from.bytes(count).map(|bytes| items.extend(bytes)));
stored!([] bool, |it, to| u8::from(*it).put(to), |from| u8::get(from)?.try_into().ok(),
|from, count, items| {
    let bytes = from.bytes(count).filter(|bytes| bytes.iter().max() <= Some(&1))?;
    items.extend(bytes.iter().map(|&byte| byte == 1));
    Some(())
});
stored!([] u32, |it, to| to.number((*it).into()), |from| from.number()?.try_into().ok(),
|from, count, items| {
    let (mut numbers, mut bits) = (from.numbers, 0);
    items.extend((0..count).map(|_| {
        let number = take_number(&mut numbers).unwrap_or(u64::MAX);
        bits |= number;
        number as u32
    }));
    from.numbers = numbers;
    (bits >> 32 == 0).then_some(())
});
stored!([] usize, |it, to| to.number(*it as u64), |from| from.length());
stored!([] i32, |it, to| to.number(folded((*it).into())), |from| {
    unfolded(from.number()?).try_into().ok()
});
stored!([] u64, |it, to| to.bytes(&it.to_le_bytes()), |from| {
    Some(Self::from_le_bytes(from.bytes(8)?.try_into().ok()?))
}, |from, count, items| {
    let (words, _) = from.bytes(count.checked_mul(8)?)?.as_chunks();
    items.extend(words.iter().copied().map(Self::from_le_bytes));
    Some(())
});
stored!([] String, |it, to| to.text(it), |from| from.text().map(Self::from));
stored!([] Box<str>, |it, to| to.text(it), |from| from.text().map(Self::from));
stored!([] Arc<str>, |it, to| to.text(it), |from| from.text().map(Self::from));
stored!([T: Stored] Box<T>, |it, to| T::put(it, to), |from| T::get(from).map(Self::new));
stored!([T: Stored] Vec<T>, |it, to| put_all(it, to), |from| from.list());
stored!([T: Stored] Box<[T]>, |it, to| put_all(it, to), |from| from.list().map(Self::from));
stored!([A: Stored, B: Stored] (A, B), |it, to| put_both(&it.0, &it.1, to), |from| {
    Some((A::get(from)?, B::get(from)?))
});
stored!([T: Stored] [T; 2], |it, to| put_both(&it[0], &it[1], to), |from| {
    Some([T::get(from)?, T::get(from)?])
});
stored!([] Range<u32>, |it, to| Stretch { start: it.start, end: it.end }.put(to), |from| {
    Stretch::get(from).map(|it| it.start..it.end)
});
stored!([] Stretch, |it, to| (it.start, it.end.wrapping_sub(it.start)).put(to), |from| {
    let (start, length) = <(u32, u32)>::get(from)?;
    Some(Self { start, end: start.checked_add(length)? })
});
stored!([K: Stored + Ord, V: Stored] BTreeMap<K, V>, |it, to| put_pairs(it.iter(), to), |from| {
    from.list::<(K, V)>().map(compact::tree)
});

#[inline]
fn put_both(first: &impl Stored, second: &impl Stored, to: &mut Writer) {
    first.put(to);
    second.put(to);
}

fn put_all(items: &[impl Stored], to: &mut Writer) {
    items.len().put(to);
    items.iter().for_each(|item| item.put(to));
}

fn put_pairs<'a>(
    pairs: impl ExactSizeIterator<Item = (&'a (impl Stored + 'a), &'a (impl Stored + 'a))>,
    to: &mut Writer,
) {
    pairs.len().put(to);
    pairs.for_each(|(key, value)| put_both(key, value, to));
}

/// By key, so that no hash order reaches a file.
impl<K: Stored + Ord + Hash, V: Stored> Stored for FxHashMap<K, V> {
    fn put(&self, to: &mut Writer) {
        put_pairs(BTreeMap::from_iter(self).into_iter(), to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        from.list::<(K, V)>().map(Self::from_iter)
    }
}

impl<T: Stored> Stored for Option<T> {
    #[inline]
    fn put(&self, to: &mut Writer) {
        self.is_some().put(to);
        self.put_if_there(to);
    }

    #[inline]
    fn get(from: &mut Reader<'_>) -> Option<Self> {
        if bool::get(from)? { T::get(from).map(Some) } else { Some(None) }
    }
}

/// A small whole number is twice its folded self. Any other is 1, and then its bits.
impl Stored for f64 {
    #[inline]
    fn put(&self, to: &mut Writer) {
        let whole = *self as i32;
        if Self::from(whole).to_bits() == self.to_bits() {
            return to.number(folded(whole.into()) << 1);
        }
        to.number(1);
        // Processors differ in the NaN that they make.
        (if self.is_nan() { 0x7ff8 << 48 } else { self.to_bits() }).put(to);
    }

    #[inline]
    fn get(from: &mut Reader<'_>) -> Option<Self> {
        match from.number()? {
            1 => u64::get(from).map(Self::from_bits),
            whole => (whole & 1 == 0).then(|| unfolded(whole >> 1) as Self),
        }
    }
}

/// How far it starts from the span before, doubled, plus one if its source follows; then its length.
impl Stored for Span {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn put(&self, to: &mut Writer) {
        let last = std::mem::replace(&mut to.recent.span, *self);
        let (step, is_elsewhere) =
            (self.start.wrapping_sub(last.start), self.source != last.source);
        to.number(folded((step as i32).into()) << 1 | u64::from(is_elsewhere));
        if is_elsewhere {
            self.source.put(to);
        }
        self.end.wrapping_sub(self.start).put(to);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn get(from: &mut Reader<'_>) -> Option<Self> {
        let (last, step) = (from.recent.span, from.number()?);
        let source = if step & 1 == 1 { u32::get(from)? } else { last.source };
        let start = last.start.wrapping_add(unfolded(step >> 1) as u32);
        let span = Self { source, start, end: start.wrapping_add(u32::get(from)?) };
        from.recent.span = span;
        Some(span)
    }
}

impl Stored for Json {
    fn put(&self, to: &mut Writer) {
        match self {
            Self::Null => to.number(0),
            Self::Bool(flag) => put_both(&1u32, flag, to),
            Self::Number(it) if let Some(whole) = it.as_u64() => put_both(&2u32, &whole, to),
            Self::Number(it) if let Some(whole) = it.as_i64() => {
                put_both(&3u32, &whole.cast_unsigned(), to);
            }
            Self::Number(it) => put_both(&4u32, &it.as_f64().unwrap_or_default(), to),
            Self::String(text) => put_both(&5u32, text, to),
            Self::Array(items) => put_both(&6u32, items, to),
            Self::Object(map) => {
                to.number(7);
                put_pairs(map.iter(), to);
            }
        }
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        Some(match from.number()? {
            0 => Self::Null,
            1 => bool::get(from)?.into(),
            2 => u64::get(from)?.into(),
            3 => u64::get(from)?.cast_signed().into(),
            4 => f64::get(from)?.into(),
            5 => from.text()?.into(),
            6 => Self::Array(from.list()?),
            7 => Self::Object(from.list::<(String, Self)>()?.into_iter().collect()),
            _ => return None,
        })
    }
}

/// A field that takes no room while it has its default.
pub(crate) trait Optional: Stored + Default {
    fn is_there(&self) -> bool;

    #[inline]
    fn put_if_there(&self, to: &mut Writer) {
        if self.is_there() {
            self.put(to);
        }
    }

    #[inline]
    fn get_there(from: &mut Reader<'_>) -> Option<Self> {
        Self::get(from)
    }
}

impl Optional for bool {
    #[inline]
    fn is_there(&self) -> bool {
        *self
    }

    #[inline]
    fn put_if_there(&self, _: &mut Writer) {}

    #[inline]
    fn get_there(_: &mut Reader<'_>) -> Option<Self> {
        Some(true)
    }
}

impl<T: Stored> Optional for Option<T> {
    #[inline]
    fn is_there(&self) -> bool {
        self.is_some()
    }

    #[inline]
    fn put_if_there(&self, to: &mut Writer) {
        self.iter().for_each(|it| it.put(to));
    }

    #[inline]
    fn get_there(from: &mut Reader<'_>) -> Option<Self> {
        T::get(from).map(Some)
    }
}

macro_rules! optional {
    ($([$($generics:tt)*] $type:ty, |$it:ident| $is_there:expr;)*) => {$(
        impl<$($generics)*> Optional for $type {
            #[inline]
            fn is_there(&self) -> bool {
                let $it = self;
                $is_there
            }
        }
    )*};
}

optional! {
    [] u32, |it| *it != 0;
    [] i32, |it| *it != 0;
    [] Stretch, |it| *it != Self::default();
    [T: Stored] Vec<T>, |it| !it.is_empty();
    [T: Stored] Box<[T]>, |it| !it.is_empty();
    [K: Stored + Ord, V: Stored] BTreeMap<K, V>, |it| !it.is_empty();
    [K: Stored + Ord + Hash, V: Stored] FxHashMap<K, V>, |it| !it.is_empty();
}

/// What points into a table.
pub(crate) trait Within {
    fn is_within(&self, size: u32) -> bool;

    #[inline]
    fn check(&self, size: u32) -> Option<()> {
        self.is_within(size).then_some(())
    }
}

macro_rules! within {
    ($([$($generics:tt)*] $type:ty, |$it:ident, $size:ident| $is_within:expr;)*) => {$(
        impl<$($generics)*> Within for $type {
            #[inline]
            fn is_within(&self, $size: u32) -> bool {
                let $it = self;
                $is_within
            }
        }
    )*};
}

// In a pair it is the first that points, and in a map the values.
within! {
    [] u32, |it, size| *it < size;
    [] Stretch, |it, size| it.end <= size;
    [] Range<u32>, |it, size| it.end <= size;
    [T: Within] Option<T>, |it, size| it.as_ref().is_none_or(|it| it.is_within(size));
    [T: Within] Vec<T>, |it, size| it.iter().all(|it| it.is_within(size));
    [A: Within, B] (A, B), |it, size| it.0.is_within(size);
    [K, V: Within] BTreeMap<K, V>, |it, size| it.values().all(|it| it.is_within(size));
    [K, V: Within] FxHashMap<K, V>, |it, size| it.values().all(|it| it.is_within(size));
}
