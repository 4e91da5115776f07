//! Counts as bytes, for a shard.
//!
//! Shards are read for ever, so nothing here may change how a value is written, and neither may
//! the order of the fields that `kept!` is given.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::wire::{self, Reader, Writer};
use storydeck_engine::{CardId, Deck, Span};

/// Counts that can be written, and read back.
pub(crate) trait Kept {
    fn put(&self, to: &mut Writer);

    /// Reads into a blank that was made for the deck. `None` if the bytes do not fit it.
    fn fill(&mut self, from: &mut Input<'_>) -> Option<()>;
}

/// Bytes being read, and the cards that they may name.
pub(crate) struct Input<'a> {
    pub(crate) reader: Reader<'a>,
    cards: Vec<CardId>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a [u8], deck: &Deck) -> Option<Self> {
        Some(Self { reader: Reader::new(bytes)?, cards: deck.cards().map(|it| it.id()).collect() })
    }

    /// A value whose shape does not follow the deck's.
    pub(crate) fn take<T: Kept + Default>(&mut self) -> Option<T> {
        let mut value = T::default();
        value.fill(self).map(|()| value)
    }
}

/// Lists a struct's counts, and then what only the deck or the run at hand gives it. It must name
/// every field, so a new one does not compile until it has been given its place.
macro_rules! kept {
    ($type:ty { $($field:ident),* $(,)? } $(without { $($other:ident),* $(,)? })?) => {
        impl $crate::kept::Kept for $type {
            fn put(&self, to: &mut storydeck_engine::internal::wire::Writer) {
                let Self { $($field,)* $($($other: _,)*)? } = self;
                $($crate::kept::Kept::put($field, to);)*
            }

            fn fill(&mut self, from: &mut $crate::kept::Input<'_>) -> Option<()> {
                $($crate::kept::Kept::fill(&mut self.$field, from)?;)*
                Some(())
            }
        }
    };
}
pub(crate) use kept;

/// Implements [`Kept`] from a way to a type that has it, and a way back.
macro_rules! kept_as {
    ($($type:ty, |$it:ident| $there:expr, |$read:ident: $other:ty| $back:expr;)*) => {$(
        impl Kept for $type {
            fn put(&self, to: &mut Writer) {
                let $it = *self;
                <$other as Kept>::put(&$there, to);
            }

            fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
                let $read: $other = from.take()?;
                *self = $back?;
                Some(())
            }
        }
    )*};
}

kept_as! {
    u8, |it| it.into(), |read: u128| read.try_into().ok();
    u32, |it| it.into(), |read: u128| read.try_into().ok();
    u64, |it| it.into(), |read: u128| read.try_into().ok();
    usize, |it| it as u128, |read: u128| read.try_into().ok();
    bool, |it| it.into(), |read: u8| read.try_into().ok();
    i128, |it| (it << 1 ^ it >> 127) as u128, |read: u128| Some((read >> 1) as i128 ^ -(read as i128 & 1));
    i32, |it| it.into(), |read: i128| read.try_into().ok();
    i64, |it| it.into(), |read: i128| read.try_into().ok();
    Option<u32>, |it| it.map_or(0, |it| u64::from(it) + 1), |read: u64| read.checked_sub(1).map(u32::try_from).transpose().ok();
}

/// The bits in one piece of a whole number. Another says whether more pieces follow.
const PIECE: u32 = 48;

impl Kept for u128 {
    fn put(&self, to: &mut Writer) {
        let (piece, rest) = (*self as u64 & ((1 << PIECE) - 1), *self >> PIECE);
        to.number(piece << 1 | u64::from(rest > 0));
        if rest > 0 {
            rest.put(to);
        }
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        *self = 0;
        for shift in (0..Self::BITS).step_by(PIECE as usize) {
            let piece = from.reader.number()?;
            *self |= Self::from(piece >> 1) << shift;
            if piece & 1 == 0 {
                return Some(());
            }
        }
        None
    }
}

/// These are written as a compiled deck writes them.
macro_rules! kept_as_stored {
    ($($type:ty),*) => {$(
        impl Kept for $type {
            fn put(&self, to: &mut Writer) {
                wire::Stored::put(self, to);
            }

            fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
                wire::Stored::get(&mut from.reader).map(|read| *self = read)
            }
        }
    )*};
}

kept_as_stored!(f64, Span);

impl Kept for Option<CardId> {
    fn put(&self, to: &mut Writer) {
        self.map_or(0, |card| card.index() + 1).put(to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        *self = match from.take::<usize>()?.checked_sub(1) {
            Some(at) => Some(*from.cards.get(at)?),
            None => None,
        };
        Some(())
    }
}

impl<A: Kept, B: Kept> Kept for (A, B) {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
        self.1.put(to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        self.0.fill(from)?;
        self.1.fill(from)
    }
}

impl<T: Kept, const N: usize> Kept for [T; N] {
    fn put(&self, to: &mut Writer) {
        self.iter().for_each(|item| item.put(to));
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        self.iter_mut().try_for_each(|item| item.fill(from))
    }
}

/// A list whose length the deck settles.
impl<T: Kept> Kept for Vec<T> {
    fn put(&self, to: &mut Writer) {
        put_list(self, to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        (from.reader.length()? == self.len()).then_some(())?;
        self.iter_mut().try_for_each(|item| item.fill(from))
    }
}

pub(crate) fn put_list(items: &[impl Kept], to: &mut Writer) {
    to.number(items.len() as u64);
    items.iter().for_each(|item| item.put(to));
}

/// A list of any length.
pub(crate) fn take_list<T: Kept + Default, C: FromIterator<T>>(from: &mut Input<'_>) -> Option<C> {
    (0..from.reader.length()?).map(|_| from.take()).collect()
}

/// By key, so that no hash order reaches a file.
fn put_map<'a, K: Kept + Ord + 'a, V: Kept + 'a>(
    pairs: impl Iterator<Item = (&'a K, &'a V)>,
    to: &mut Writer,
) {
    let pairs = BTreeMap::from_iter(pairs);
    to.number(pairs.len() as u64);
    for (key, value) in pairs {
        key.put(to);
        value.put(to);
    }
}

impl<K: Kept + Default + Ord, V: Kept + Default> Kept for BTreeMap<K, V> {
    fn put(&self, to: &mut Writer) {
        put_map(self.iter(), to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        take_list::<(K, V), _>(from).map(|read| *self = read)
    }
}

impl<K: Kept + Default + Ord + Hash, V: Kept + Default> Kept for FxHashMap<K, V> {
    fn put(&self, to: &mut Writer) {
        put_map(self.iter(), to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        take_list::<(K, V), _>(from).map(|read| *self = read)
    }
}

#[cfg(test)]
mod tests {
    use super::{Input, Kept, Writer};

    fn read_into<T: Kept>(value: &impl Kept, mut blank: T) -> Option<T> {
        let loaded = storydeck_formats::from_yaml("deck.yaml", "cards: [{id: a}]").unwrap();
        let mut to = Writer::default();
        value.put(&mut to);
        blank.fill(&mut Input::new(&to.finish(), loaded.deck())?).map(|()| blank)
    }

    #[test]
    fn whole_numbers_of_every_size_come_back() {
        for number in (0..128).flat_map(|bits| [1_u128 << bits, u128::MAX >> bits]) {
            assert_eq!(read_into(&number, 0), Some(number));
            assert_eq!(read_into(&(number as i128), 0), Some(number as i128));
        }
        let turns = [None, Some(0), Some(u32::MAX)];
        assert_eq!(read_into(&turns, [Some(1); 3]), Some(turns));
    }

    #[test]
    fn what_does_not_fit_the_deck_is_refused() {
        assert_eq!(read_into(&vec![1_u64; 3], vec![0_u64; 2]), None);
        assert_eq!(read_into(&u64::MAX, 0_u32), None);
        assert!(read_into(&1_usize, None::<storydeck_engine::CardId>).is_some());
        assert_eq!(read_into(&2_usize, None::<storydeck_engine::CardId>), None);
    }
}
