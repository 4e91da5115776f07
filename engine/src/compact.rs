//! Sorting and collecting, for whatever is not done on every turn.
//!
//! The standard sort is compiled anew for each order, and `collect` into a tree sorts too. Together
//! those copies would be an eighth of the WebAssembly, so there all orders share one.

use std::cmp::Ordering;

const IS_SMALL: bool = cfg!(target_family = "wasm");

/// A stable sort.
pub(crate) fn sort<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if IS_SMALL { sort_by_places(items, order) } else { items.sort_by(order) }
}

/// A sort of items among which no two that tie can be told apart.
pub(crate) fn sort_distinct<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if IS_SMALL { sort_by_places(items, order) } else { items.sort_unstable_by(order) }
}

/// A `BTreeMap` or a `BTreeSet`.
pub(crate) fn tree<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

fn sort_by_places<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let mut from = sorted_places(items.len(), &|a, b| order(&items[a], &items[b]));
    for first in 0..items.len() {
        let mut at = first;
        while from[at] != first {
            let next = std::mem::replace(&mut from[at], at);
            items.swap(at, next);
            at = next;
        }
        from[at] = at;
    }
}

#[inline(never)]
fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shared_sort_is_the_stable_one() {
        for length in 0..200_u32 {
            let mut items =
                Vec::from_iter((0..length).map(|at| ((at * at + length) * 7919 % 13, at)));
            let mut wanted = items.clone();
            wanted.sort_by_key(|it| it.0);
            super::sort_by_places(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, wanted);
        }
    }
}
