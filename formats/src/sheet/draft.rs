//! Gathers the cells of a card's rows, which come in any order, into the maps and lists of a tree.

use std::ops::Range;

use super::columns::Step;
use super::page::{entry, scalar};
use crate::tree::{Entry, Node, Shape};

/// A map that is still being filled.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) bytes: Range<usize>,
    pub(super) entries: Vec<Entry<'static>>,
    /// Those of columns such as `coin +=`, which follow `do`.
    pub(super) effects: Vec<Node<'static>>,
    /// Each under its key and, if that holds a list, with its id.
    inner: Vec<(Box<str>, Option<Box<str>>, Draft)>,
    /// What the row is instead of a map.
    pub(super) instead: Option<Node<'static>>,
}

impl Draft {
    fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|it| it.key.text() == Some(key))
            || self.inner.iter().any(|it| &*it.0 == key)
    }

    pub(super) fn add(&mut self, key: &str, id: Option<&str>, draft: Self) -> &mut Self {
        self.inner.push((key.into(), id.map(Box::from), draft));
        let last = self.inner.len() - 1;
        &mut self.inner[last].2
    }

    /// The map under `key`, or the choice `id`, which is begun at `bytes` if it is new.
    pub(super) fn open(&mut self, key: &str, id: Option<&str>, bytes: &Range<usize>) -> &mut Self {
        match self.inner.iter().rposition(|it| &*it.0 == key && it.1.as_deref() == id) {
            Some(at) => &mut self.inner[at].2,
            None => self.add(key, id, Self { bytes: bytes.clone(), ..Self::default() }),
        }
    }

    pub(super) fn at(&mut self, path: &[Step], bytes: &Range<usize>) -> &mut Self {
        path.iter().fold(self, |draft, step| match step {
            Step::Key(key) => draft.open(key, None, bytes),
            Step::Choice(id) => draft.open("choices", Some(id), bytes),
        })
    }

    /// The choice, outcome or side of a check that has this name.
    pub(super) fn child(&mut self, name: &str) -> Option<&mut Self> {
        if self.is_side(name) {
            let side = name.to_lowercase();
            let check = self.inner.iter_mut().find(|it| &*it.0 == "check")?;
            return check.2.inner.iter_mut().find(|it| *it.0 == side).map(|it| &mut it.2);
        }
        self.inner.iter_mut().rfind(|it| it.1.as_deref() == Some(name)).map(|it| &mut it.2)
    }

    pub(super) fn is_side(&self, name: &str) -> bool {
        ["success", "failure"].iter().any(|it| it.eq_ignore_ascii_case(name)) && self.has("check")
    }

    pub(super) fn into_setting(mut self) -> Option<Node<'static>> {
        self.instead.or_else(|| self.entries.pop().map(|it| it.value))
    }

    pub(super) fn into_node(self) -> Node<'static> {
        let Self { bytes, mut entries, mut effects, inner, instead } = self;
        if let Some(node) = instead {
            return node;
        }
        if let Some(first) = effects.first().map(Node::bytes) {
            let own = entries.iter().position(|it| it.key.text() == Some("do"));
            effects.splice(..0, own.map(|at| entries.remove(at).value));
            entries.push(entry(first.clone(), "do", Node::new(first, Shape::List(effects.into()))));
        }
        let mut lists: Vec<(Box<str>, Vec<Node>)> = Vec::new();
        for (key, id, mut draft) in inner {
            let start = draft.bytes.clone();
            let Some(id) = id else {
                entries.push(entry(start, &key, draft.into_node()));
                continue;
            };
            if !draft.has("id") && &*key != "beats" {
                draft.entries.insert(0, entry(start.clone(), "id", scalar(start, &id)));
            }
            match lists.iter_mut().find(|list| list.0 == key) {
                Some(list) => list.1.push(draft.into_node()),
                None => lists.push((key, vec![draft.into_node()])),
            }
        }
        for (key, items) in lists {
            let first = items[0].bytes();
            entries.push(entry(first.clone(), &key, Node::new(first, Shape::List(items.into()))));
        }
        Node::new(bytes, Shape::Map(entries.into()))
    }
}
