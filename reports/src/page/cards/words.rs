//! Text for the page, with each string kept once.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

/// Strings, numbered in the order of their first use. They are written as a list.
#[derive(Default)]
pub(super) struct Words(HashMap<Box<str>, usize>);

impl Words {
    pub(super) fn place(&mut self, text: &str) -> usize {
        let next = self.0.len();
        self.0.get(text).copied().unwrap_or_else(|| *self.0.entry(text.into()).or_insert(next))
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = vec![""; self.0.len()];
        self.0.iter().for_each(|(text, &place)| list[place] = text);
        list.serialize(to)
    }
}
