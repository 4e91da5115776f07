//! Values as bytes: for compiled decks, and for keeping a large deck small while it is read.
//!
//! A stream is the length of its text, all its text as one piece of UTF-8, and then numbers. A
//! string is a length among the numbers, and takes that much of the text.
//!
//! Compiled decks are read for ever, so nothing here may change how a value is written.

mod macros;
mod standard;

use std::sync::Arc;

pub(crate) use macros::{bare_record, record, variants};
pub(crate) use standard::{Optional, Within};

use crate::deck::Rank;
use crate::file::Sizes;
use crate::{NodeType, Span};

/// Lists inside one another. Neither `data` nor text comes near it.
const MAX_DEPTH: u32 = 500;

/// The most room that a list is given ahead, for each byte that is left to fill it.
const MAX_GROWTH: usize = 16;

/// What can be written as bytes, and read back.
#[doc(hidden)]
pub trait Stored: Sized {
    /// Writes it.
    fn put(&self, to: &mut Writer);

    /// Reads it. `None` if the bytes are no such thing.
    fn get(from: &mut Reader<'_>) -> Option<Self>;

    /// Reads this many. Plain numbers have a quicker way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn get_many(from: &mut Reader<'_>, count: usize, items: &mut Vec<Self>) -> Option<()> {
        for _ in 0..count {
            items.push(Self::get(from)?);
        }
        Some(())
    }
}

/// What came last, so that a repeat or a near neighbour takes a byte or two.
#[derive(Default)]
pub(crate) struct Recent {
    pub(crate) span: Span,
    pub(crate) rank: Rank,
    pub(crate) types: Vec<Arc<NodeType>>,
}

/// A stream being written.
#[derive(Default)]
pub struct Writer {
    text: String,
    numbers: Vec<u8>,
    pub(crate) recent: Recent,
}

impl Writer {
    /// The stream that holds only `value`.
    pub fn of(value: &impl Stored) -> Vec<u8> {
        let mut writer = Self::default();
        value.put(&mut writer);
        writer.finish()
    }

    /// A number below 2^56, in a byte for every seven bits. The first byte ends in as many zero
    /// bits as there are bytes to follow, and then a one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn number(&mut self, number: u64) {
        debug_assert!(number < 1 << 56);
        if number < 1 << 7 {
            return self.numbers.push((number << 1 | 1) as u8);
        }
        self.long_number(number);
    }

    fn long_number(&mut self, number: u64) {
        let more = number.ilog2() / 7;
        let end = self.numbers.len() + more as usize + 1;
        self.bytes(&((number << 1 | 1) << more).to_le_bytes());
        self.numbers.truncate(end);
    }

    /// A string.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.text.push_str(text);
    }

    /// Bytes as they are, without their length.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.numbers.extend_from_slice(bytes);
    }

    /// The whole stream.
    pub fn finish(self) -> Vec<u8> {
        let mut head = Self::default();
        head.number(self.text.len() as u64);
        [&head.numbers[..], self.text.as_bytes(), &self.numbers].concat()
    }
}

/// A stream being read. Nothing in it is trusted.
pub struct Reader<'a> {
    text: &'a str,
    numbers: &'a [u8],
    depth_left: u32,
    pub(crate) recent: Recent,
    /// What the ids in the stream must stay below.
    pub(crate) sizes: Sizes,
}

impl<'a> Reader<'a> {
    /// `None` if these bytes are no stream.
    pub fn new(stream: &'a [u8]) -> Option<Self> {
        let (recent, sizes) = Default::default();
        let mut reader = Self { text: "", numbers: stream, depth_left: MAX_DEPTH, recent, sizes };
        let length = reader.length()?;
        reader.text = str::from_utf8(reader.bytes(length)?).ok()?;
        Some(reader)
    }

    /// For a stream that this process wrote, which may nest as deeply as what it was made from.
    pub(crate) fn of_our_own(stream: &'a [u8]) -> Option<Self> {
        Some(Self { depth_left: u32::MAX, ..Self::new(stream)? })
    }

    /// The value that fills the rest of the stream.
    pub fn only<T: Stored>(mut self) -> Option<T> {
        T::get(&mut self).filter(|_| self.text.is_empty() && self.numbers.is_empty())
    }

    /// See [`Writer::number`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn number(&mut self) -> Option<u64> {
        take_number(&mut self.numbers)
    }

    /// A number that counts bytes or items.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn length(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    /// A string.
    #[inline]
    pub fn text(&mut self) -> Option<&'a str> {
        let length = self.length()?;
        let (text, rest) = self.text.split_at_checked(length)?;
        self.text = rest;
        Some(text)
    }

    /// This many bytes as they are.
    #[inline]
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.numbers.split_off(..length)
    }

    /// A count, and that many items.
    #[inline]
    fn list<T: Stored>(&mut self) -> Option<Vec<T>> {
        // Every item takes at least a byte.
        let count = self.length().filter(|&count| count <= self.numbers.len())?;
        let warranted = self.numbers.len().saturating_mul(MAX_GROWTH) / size_of::<T>().max(1);
        let mut items = Vec::new();
        items.try_reserve_exact(count.min(warranted)).ok()?;
        self.depth_left = self.depth_left.checked_sub(1)?;
        T::get_many(self, count, &mut items)?;
        self.depth_left += 1;
        Some(items)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn take_number(numbers: &mut &[u8]) -> Option<u64> {
    let Some(&word) = numbers.first_chunk::<8>() else {
        let (number, length) = last_number(numbers)?;
        *numbers = numbers.get(length..)?;
        return Some(number);
    };
    let word = u64::from_le_bytes(word);
    if word & 1 == 1 {
        *numbers = &numbers[1..];
        return Some(word >> 1 & 0x7f);
    }
    let length = (word | 0x80).trailing_zeros() + 1;
    *numbers = &numbers[length as usize..];
    Some(word << (64 - 8 * length) >> (64 - 7 * length))
}

#[cold]
fn last_number(numbers: &[u8]) -> Option<(u64, usize)> {
    let length = (numbers.first()? | 0x80).trailing_zeros() as usize + 1;
    let mut word = [0; 8];
    word[..length].copy_from_slice(numbers.get(..length)?);
    Some((u64::from_le_bytes(word) >> length, length))
}

/// A signed number as one that is small when it is near 0.
#[inline]
fn folded(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

#[inline]
fn unfolded(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

#[cfg(test)]
mod tests {
    use super::{Reader, Stored, Writer};

    fn again<T: Stored>(value: &T) -> T {
        Reader::new(&Writer::of(value)).unwrap().only().unwrap()
    }

    #[test]
    fn numbers_of_every_length_come_back_from_the_middle_and_from_the_end() {
        for number in (0..56).flat_map(|bits| [1 << bits, (2 << bits) - 1]).chain([0]) {
            let mut writer = Writer::default();
            (0..10).for_each(|_| writer.number(number));
            let stream = writer.finish();
            let mut reader = Reader::new(&stream).unwrap();
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| reader.number())), [number; 10]);
        }
    }

    #[test]
    fn floats_keep_every_bit() {
        let all = vec![0.0, -0.0, -1.0, 0.1, 3e9, -3e9, 1e300, f64::NAN, f64::NEG_INFINITY];
        let bits = |all: &[f64]| Vec::from_iter(all.iter().map(|it| it.to_bits()));
        assert_eq!(bits(&again(&all)), bits(&all));
    }

    #[test]
    fn data_keeps_its_order_and_its_kinds_of_number() {
        let text = r#"{"z":[1,-1,1.0,18446744073709551615,null,true],"a":{"é":"ü"}}"#;
        let data: serde_json::Value = text.parse().unwrap();
        assert_eq!(again(&data).to_string(), text);
    }

    #[test]
    fn a_count_beyond_the_stream_and_endless_nesting_are_refused() {
        let mut writer = Writer::default();
        writer.number(1 << 40);
        assert_eq!(Reader::new(&writer.finish()).unwrap().only::<Vec<u32>>(), None);

        let mut writer = Writer::default();
        (0..1_000_000).for_each(|_| [6, 1].into_iter().for_each(|it| writer.number(it)));
        assert_eq!(Reader::new(&writer.finish()).unwrap().only::<serde_json::Value>(), None);
    }
}
