//! A deck's cards, kept small while there are many of them.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::Card;
use crate::wire::{Reader, Stored, Writer};

/// How many cards are packed together. A debug build packs nearly all, so that every test tries it.
const BUNDLE: usize = if cfg!(debug_assertions) { 3 } else { 256 };

/// Cards in file order. As they are pushed they are packed, to about a tenth of their size.
///
/// It can be used as the `Vec` that it stands for, but that unpacks them all at once. Whatever a
/// large deck passes through should keep to the methods here.
#[derive(Clone, Debug, Default)]
pub struct Cards {
    bundles: Vec<Bundle>,
    /// These follow the bundles.
    loose: Vec<Card>,
    /// All of them, if some are packed and a reference to them all has been asked for.
    unpacked: OnceLock<Vec<Card>>,
}

/// A stream for each [`Aspect`] of [`BUNDLE`] cards.
type Bundle = [Vec<u8>; 3];

/// The compiler goes through the cards once for each of these.
#[derive(Clone, Copy)]
pub(crate) enum Aspect {
    /// What others can call a card: its id, former ids and tags.
    Names,
    /// The terms on which it is dealt.
    Terms,
    Rest,
}

macro_rules! aspects {
    ($($aspect:ident: $($field:ident),*;)*) => {
        impl Aspect {
            const ALL: [Self; 3] = [$(Self::$aspect),*];

            fn put(self, card: &Card, to: &mut Writer) {
                let Card { $($($field,)*)* } = card;
                match self {
                    $(Self::$aspect => { $($field.put(to);)* })*
                }
            }

            fn get(self, card: &mut Card, from: &mut Reader<'_>) -> Option<()> {
                match self {
                    $(Self::$aspect => { $(card.$field = Stored::get(from)?;)* })*
                }
                Some(())
            }
        }
    };
}

aspects! {
    Names: id, formerly, tags;
    Terms: when, needs, priority, weight, urgent;
    Rest: title, pile, plays, cooldown, body, leave, minutes, data;
}

impl Aspect {
    /// Reads this aspect of a bundle's cards, one at each call.
    fn reader(self, stream: &[u8]) -> impl FnMut(&mut Card) {
        let mut from = Reader::of_our_own(stream);
        move |card| {
            let read = from.as_mut().and_then(|from| self.get(card, from));
            read.expect("a card reads back as it was packed");
        }
    }
}

fn pack(cards: &[Card]) -> Bundle {
    Aspect::ALL.map(|aspect| {
        let mut to = Writer::default();
        cards.iter().for_each(|card| aspect.put(card, &mut to));
        to.finish()
    })
}

fn unpack(bundle: &Bundle) -> Vec<Card> {
    let mut cards = vec![Card::default(); BUNDLE];
    for (aspect, stream) in Aspect::ALL.into_iter().zip(bundle) {
        cards.iter_mut().for_each(aspect.reader(stream));
    }
    cards
}

impl Cards {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.bundles.len() * BUNDLE + self.loose.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a card at the end.
    pub fn push(&mut self, card: Card) {
        // Cards that have been unpacked stay so.
        if let Some(all) = self.unpacked.take() {
            *self = all.into();
        }
        self.loose.push(card);
        if self.loose.len() == BUNDLE {
            self.bundles.push(pack(&self.loose));
            self.loose.clear();
        }
    }

    /// Visits each card, and keeps what is done to it.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Card)) {
        self.unpacked.take();
        for bundle in &mut self.bundles {
            let mut cards = unpack(bundle);
            cards.iter_mut().for_each(&mut visit);
            *bundle = pack(&cards);
        }
        self.loose.iter_mut().for_each(visit);
    }

    /// Shows one aspect of each card for the last time, and frees it. The other fields mean nothing.
    pub(crate) fn spend(&mut self, aspect: Aspect, mut visit: impl FnMut(&Card)) {
        self.unpacked.take();
        let mut card = Card::default();
        for bundle in &mut self.bundles {
            let stream = std::mem::take(&mut bundle[aspect as usize]);
            let mut read = aspect.reader(&stream);
            for _ in 0..BUNDLE {
                read(&mut card);
                visit(&card);
            }
        }
        self.loose.iter().for_each(visit);
    }

    /// Each card in turn, unpacked as it is reached.
    pub fn drain(&mut self) -> impl Iterator<Item = Card> + use<> {
        let Self { bundles, loose, .. } = std::mem::take(self);
        bundles.into_iter().flat_map(|bundle| unpack(&bundle)).chain(loose)
    }
}

impl Extend<Card> for Cards {
    fn extend<T: IntoIterator<Item = Card>>(&mut self, cards: T) {
        cards.into_iter().for_each(|card| self.push(card));
    }
}

impl From<Vec<Card>> for Cards {
    fn from(loose: Vec<Card>) -> Self {
        Self { loose, ..Self::default() }
    }
}

impl Deref for Cards {
    type Target = Vec<Card>;

    fn deref(&self) -> &Vec<Card> {
        if self.bundles.is_empty() {
            return &self.loose;
        }
        let all = || self.bundles.iter().flat_map(unpack).chain(self.loose.iter().cloned());
        self.unpacked.get_or_init(|| all().collect())
    }
}

impl DerefMut for Cards {
    fn deref_mut(&mut self) -> &mut Vec<Card> {
        if !self.bundles.is_empty() {
            self.loose = self.drain().collect();
        }
        &mut self.loose
    }
}

impl<'a> IntoIterator for &'a Cards {
    type Item = &'a Card;
    type IntoIter = std::slice::Iter<'a, Card>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Cards {
    type Item = &'a mut Card;
    type IntoIter = std::slice::IterMut<'a, Card>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
