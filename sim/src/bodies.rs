//! Tells which choice an instruction stands in, now that bodies are flat.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Address, Branch, Entry, Op, PoolId};
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, ChoiceId, Deck};

/// The choices or outcomes of a menu, fallbacks included.
pub(crate) fn menu(deck: &Compiled, pool: PoolId) -> &[Entry] {
    let pool = &deck.pools[pool as usize];
    &deck.entries[pool.entries.start as usize..pool.fallbacks.end as usize]
}

/// Where the body of a choice or outcome begins.
pub(crate) fn body_of(deck: &Compiled, entry: &Entry) -> Address {
    match entry.branch {
        Branch::Choice(id) => deck.choices[id.index()].body,
        Branch::Outcome(id) => deck.outcomes[id.index()].body,
        Branch::None => 0,
    }
}

/// The last instruction of the body that begins at `at`. A branch that is a card ends by playing it.
pub(crate) fn end(deck: &Compiled, mut at: Address, plays: Option<CardId>) -> Address {
    let past = |join: Address| match deck.ops[join as usize - 1] {
        Op::Jump(to) => to,
        _ => join,
    };
    loop {
        at = match deck.ops[at as usize] {
            Op::Return | Op::Jump(_) => return at,
            Op::Next(card) if Some(card) == plays => return at,
            Op::Unless(_, otherwise) | Op::Check { failure: otherwise, .. } => past(otherwise),
            Op::Offer(pool) | Op::Roll(pool, _) => {
                let last = menu(deck, pool).iter().max_by_key(|entry| body_of(deck, entry));
                last.map_or(at, |last| end(deck, body_of(deck, last), last.card)) + 1
            }
            _ => at + 1,
        };
    }
}

/// The innermost of a card's choices that holds this instruction.
pub(crate) fn choice_at(deck: &Deck, card: Option<CardId>, at: Address) -> Option<ChoiceId> {
    let deck = tables(deck);
    let earlier = &deck.choices[..deck.choices.partition_point(|choice| choice.body <= at)];
    let mut own = earlier.iter().rev().take_while(|choice| choice.owner == card);
    let choice = own.find(|choice| at <= end(deck, choice.body, choice.leads_to))?;
    match deck.entries[choice.entry as usize].branch {
        Branch::Choice(id) => Some(id),
        _ => None,
    }
}
