//! Looks at a playthrough in ways that tools need and games do not.

use super::memory::Arrival;
use super::{Dealt, Event, FailedTest, Offered, Playthrough, Quiet, Setup, State, Status};
use crate::deck::{Branch, Compiled, Entry, EntryId, Op, PoolId, Rank, TextId};
use crate::{CardId, Error, Item, PileId, Step};

/// A point in play at which a host may look at the state.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// This pile has been dealt, or found shut.
    Dealt(PileId),
    /// This menu's choices have been put on offer, or its outcome drawn and not yet run.
    Menu(PoolId),
    /// This has happened.
    Event(Event),
    /// An exit hands these over.
    Received(Vec<Item>),
    /// The turn is about to be counted, and its closing effects to run.
    TurnEnds,
}

impl State {
    /// The cards that a pile shows.
    pub fn hand(&self, pile: PileId) -> &[Dealt] {
        self.hands[pile.index()].shown()
    }

    /// A text as it reads now, in the latest play of the card that it stands on.
    pub fn words(&self, deck: &Compiled, text: TextId, card: Option<CardId>) -> String {
        self.render(deck, text, card, card.map_or(1, |card| self.plays_of(card)))
    }

    /// An entry's rank as things stand. `None` if its weight rules it out.
    pub fn rank(&self, deck: &Compiled, pool: PoolId, entry: EntryId) -> Option<Rank> {
        Some(self.candidate(deck, &deck.pools[pool as usize], entry).ok()??.rank)
    }
}

/// Sets a scene without playing it: the opening, then the setup's values again, then these cards
/// marked as played. Any ending is set aside. In a story with no piles, the last card's choices
/// are offered afresh. A passage has links only once it has run, so the last of those is played.
pub fn pose(setup: &Setup, played: &[CardId]) -> Result<Playthrough, Error> {
    let mut game = setup.start()?;
    let host = &mut Quiet;
    let mut machine = game.machine(host);
    machine.state.status = Status::Playing;
    machine.state.offer.clear();
    machine.memory.wait = None;
    setup.apply(&mut machine);
    let page = played.last().filter(|_| machine.deck.has_passages);
    for &card in &played[..played.len() - usize::from(page.is_some())] {
        let current = machine.state.current;
        machine.count_play(card);
        // The passage that has run is the one to be left.
        machine.state.current = current.filter(|_| page.is_some()).or(Some(card));
    }
    if let Some(&page) = page {
        machine.play(page)?;
        return Ok(game);
    }
    let menu = machine.state.current.and_then(|card| machine.deck.card(card).shown.offer);
    if let Some(menu) = menu.filter(|_| machine.deck.piles.is_empty()) {
        machine.offer(menu)?;
    }
    Ok(game)
}

/// The steps that a card would present before its first choice or roll, as they read now.
pub fn opening_steps(game: &Playthrough, card: CardId) -> Vec<Step> {
    let (deck, state, mut steps) = (&*game.deck.0, &game.state, Vec::new());
    let (mut at, play) = (deck.card(card).body, state.plays_of(card).saturating_add(1));
    loop {
        at = match deck.ops[at as usize] {
            Op::Present(step) => {
                let (dice, trace) = (state.turn_dice, Vec::new());
                let arrival = Arrival { id: 0, step, dice, play, was_said: false, trace };
                steps.push(game.resolver().step(&arrival, &game.memory, false));
                at + 1
            }
            Op::Unless(when, to) if game.eval().holds(when) != Ok(true) => to,
            Op::Jump(to) | Op::StandIn(to) => to,
            Op::Offer(_) | Op::Roll(..) | Op::Check { .. } | Op::Return | Op::End(_) => break,
            Op::Next(_) | Op::NextBy(_) | Op::Retry => break,
            _ => at + 1,
        };
    }
    steps
}

/// While choices are on offer: all of the current card's that are eligible, in file order, whether
/// or not there was room for them.
pub fn eligible_choices(game: &Playthrough) -> Result<Vec<Offered>, Error> {
    let (deck, state) = (&*game.deck.0, &game.state);
    let mut choices = state.offer.clone();
    let menu = state.current.and_then(|card| deck.card(card).shown.offer);
    if let Some(pool) = menu.filter(|_| !choices.is_empty()).map(|menu| &deck.pools[menu as usize])
    {
        for id in pool.entries.start..pool.entries.end {
            if let Branch::Choice(choice) = deck.entries[id as usize].branch
                && state.eligibility(deck, pool, id)? > 0.0
            {
                choices.push(Offered { choice, open: state.is_unlocked(deck, id)? });
            }
        }
    }
    choices.sort_by_key(|offered| offered.choice);
    choices.dedup();
    Ok(choices)
}

/// At a dead end: what shuts each choice or outcome, in words.
pub fn shut_branches(game: &Playthrough) -> Vec<String> {
    let deck = &*game.deck.0;
    let Some(pool) = game.state.shut_menu.map(|menu| &deck.pools[menu as usize]) else {
        return Vec::new();
    };
    let mut entries: Vec<&Entry> = deck.entries[pool.entries.range()].iter().collect();
    // What the player can see and not take says more than what is hidden.
    let is_shown =
        |entry: &Entry| game.state.offer.iter().any(|it| entry.branch == Branch::Choice(it.choice));
    entries.sort_by_cached_key(|entry| (!is_shown(entry), entry.written));
    let is_endless_lesson = deck.story.steps.iter().any(|step| {
        step.card == game.state.current
            && step.kind.like.as_deref() == Some("teach")
            && step.fields.iter().all(|field| &*field.0 != "actions")
    });
    let shut = entries.into_iter().filter_map(|entry| {
        let name = match entry.branch {
            Branch::Choice(id) if deck.has_passages => {
                format!("link `{}`", deck.choices[id.index()].name)
            }
            Branch::Choice(id) => format!("choice `{}`", deck.choices[id.index()].name),
            Branch::Outcome(id) => format!("outcome `{}`", deck.outcomes[id.index()].name),
            Branch::None => return None,
        };
        if is_endless_lesson && deck.arena.fixed(entry.when) == Some(0.0) {
            return Some("the lesson lists no action, so it is never done".into());
        }
        if deck.arena.fixed(entry.weight).is_some_and(|weight| weight <= 0.0) {
            return Some(format!("{name} has no weight above 0"));
        }
        let mut tests =
            [entry.when, entry.needs, entry.weight].into_iter().map(|it| game.failed_tests(it));
        let tests = tests.find(|tests| !tests.is_empty())?;
        let tests = Vec::from_iter(tests.iter().map(FailedTest::to_string));
        Some(format!("{name} needs {}", tests.join(" and ")))
    });
    shut.collect()
}
