//! One thread's host: it picks as the simulator does, and tests some cards at each of their deals.

use storydeck_engine::internal::compiled::{Branch, Eval, PoolId, State};
use storydeck_engine::internal::{Compiled, Driver, EntryId, Host, Moment, Pick};
use storydeck_engine::{CardId, ChoiceId, Status};

use super::changes::{Changes, Readers, is_followed};
use super::counts::{Counts, TestCounts, Totals};
use super::deal::{Deal, Standing};
use super::gates::{Gate, Gates};
use crate::bodies::menu;
use crate::player::Mind;

/// The cards that a pass watches, and where each comes up.
pub(super) struct Watched<'a> {
    cards: &'a [Gates],
    /// How many different tests they have.
    tests: usize,
    /// By card: its place in `cards`.
    places: Vec<Option<u32>>,
    /// By pool: the place of each card that it deals or leads to, and through what.
    pools: Vec<Vec<(usize, &'a [Gate])>>,
    readers: Readers<'a>,
}

impl<'a> Watched<'a> {
    pub(super) fn new(deck: &Compiled, cards: &'a [Gates], tests: usize) -> Self {
        let mut places = vec![None; deck.cards.len()];
        let mut pools = vec![Vec::new(); deck.pools.len()];
        for (place, gates) in cards.iter().enumerate() {
            places[gates.card.index()] = Some(place as u32);
            let pile = gates.pile.iter().map(|(_, gate)| std::slice::from_ref(gate));
            for here in pile.chain(gates.menus.values().map(Vec::as_slice)) {
                pools[here[0].pool as usize].push((place, here));
            }
        }
        Self { cards, tests, places, pools, readers: Readers::new(deck, cards, tests) }
    }

    fn place(&self, card: CardId) -> Option<usize> {
        self.places[card.index()].map(|place| place as usize)
    }
}

pub(super) struct Watcher<'a> {
    deck: &'a Compiled,
    watched: &'a Watched<'a>,
    pub(super) totals: Totals,
    mind: Mind,
    deal: Deal<'a>,
    changes: Changes<'a>,
    /// For each watched card.
    standings: Vec<Standing>,
    /// The places of those that this run has tested.
    tested: Vec<usize>,
    last_played: Option<CardId>,
    /// The card that is about to be played from its pile.
    from_pile: Option<CardId>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(deck: &'a Compiled, watched: &'a Watched<'a>, mind: Mind) -> Self {
        let counts = |gates: &Gates| Counts {
            tests: vec![TestCounts::default(); gates.tests.len()],
            ..Counts::default()
        };
        let standing = |it| Standing { is_followed: is_followed(deck, it), ..Standing::default() };
        let totals = Totals {
            runs: 0,
            failed_runs: 0,
            played: vec![Default::default(); deck.cards.len()],
            taken: vec![Default::default(); deck.choices.len()],
            watched: watched.cards.iter().map(counts).collect(),
        };
        Self {
            deck,
            watched,
            totals,
            mind,
            deal: Deal::new(deck, watched.tests),
            changes: Changes::new(&watched.readers),
            standings: watched.cards.iter().map(standing).collect(),
            tested: Vec::new(),
            last_played: None,
            from_pile: None,
        }
    }

    /// Gives the engine's seed for the run.
    pub(super) fn begin(&mut self, run: u64) -> u64 {
        (self.deal.run, self.last_played, self.from_pile) = (run, None, None);
        self.deal.now += 1;
        self.mind.begin(run)
    }

    pub(super) fn end(&mut self, status: &Status) {
        self.totals.runs += 1;
        self.totals.failed_runs += u64::from(matches!(status, Status::Failed(_)));
        for place in self.tested.drain(..) {
            let (counts, standing) = (&mut self.totals.watched[place], &mut self.standings[place]);
            counts.repeat(standing.repeats);
            counts.tests.iter_mut().for_each(|test| test.end_run(standing.got_there));
            *standing = Standing { is_followed: standing.is_followed, ..Standing::default() };
        }
    }

    fn judge(&mut self, state: &State, cards: &[(usize, &[Gate])]) {
        for &(place, here) in cards {
            let (gates, standing) = (&self.watched.cards[place], &mut self.standings[place]);
            if standing.shut == Some(state.is_resting(gates.card)) {
                standing.repeats += 1;
                continue;
            }
            let counts = &mut self.totals.watched[place];
            counts.repeat(std::mem::take(&mut standing.repeats));
            if counts.deals.note(self.deal.run) {
                self.tested.push(place);
            }
            self.deal.judge(state, (gates, here), counts, standing);
        }
    }
}

/// The entries of a hand that a body tells of, and whether each is unlocked.
fn taken<'a>(
    deck: &'a Compiled,
    state: &'a State,
    pool: PoolId,
) -> impl Iterator<Item = (EntryId, bool)> + 'a {
    let holds = move |node| Eval::new(deck, &state.values).holds(node) == Ok(true);
    let entries = (deck.pools[pool as usize].fallbacks.start..).zip(menu(deck, pool));
    entries.filter(move |(_, it)| holds(it.weight)).map(move |(id, it)| (id, holds(it.needs)))
}

impl Host for Watcher<'_> {
    const RUNS_WORLD: bool = true;
    const WATCHES: bool = true;

    fn watch(&mut self, state: &State, moment: Moment) {
        let (deck, pools) = (self.deck, &self.watched.pools);
        match moment {
            Moment::Dealt(id) => {
                let (pile, hand) = (&deck.piles[id.index()], state.hand(id).iter());
                let top = hand.clone().find(|dealt| dealt.playable).map(|dealt| dealt.card);
                self.from_pile = top.filter(|_| pile.auto);
                self.deal
                    .show(hand.filter_map(|it| Some((deck.card(it.card).pile?.1, it.playable))));
                self.changes.look(deck, state, |place| self.standings[place].shut = None);
                self.judge(state, &pools[pile.pool as usize]);
            }
            Moment::Menu(pool) => {
                if let cards @ [(_, [gate, ..]), ..] = &pools[pool as usize][..] {
                    let branch = deck.entries[gate.entry as usize].branch;
                    let offer = state.offer.iter().filter(|_| matches!(branch, Branch::Choice(_)));
                    match branch {
                        Branch::None => self.deal.show(taken(deck, state, pool)),
                        _ => self
                            .deal
                            .show(offer.map(|it| (deck.choices[it.choice.index()].entry, it.open))),
                    }
                    self.judge(state, cards);
                }
            }
            _ => {}
        }
        self.deal.now += 1;
    }

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        let at = self.mind.pick(game, among);
        self.from_pile = if let Pick::Card(card) = among[at] { Some(card) } else { None };
        at
    }

    fn eligible(&mut self, card: CardId) {
        if let Some(place) = self.watched.place(card) {
            self.standings[place].lucky_at = self.deal.now;
        }
    }

    fn dealt(&mut self, card: CardId) {
        if let Some(place) = self.watched.place(card) {
            self.totals.watched[place].dealt.note(self.deal.run);
        }
    }

    fn played(&mut self, card: CardId, _turn: u32) {
        self.totals.played[card.index()].note(self.deal.run);
        let (from, was_led) = (self.last_played.replace(card), self.from_pile.take() != Some(card));
        if let Some(place) = self.watched.place(card).filter(|_| was_led) {
            self.totals.watched[place].led.entry(from).or_default().note(self.deal.run);
        }
    }

    fn played_inline(&mut self, card: CardId, turn: u32) {
        let page = self.last_played;
        self.played(card, turn);
        self.last_played = page;
    }

    fn chose(&mut self, choice: ChoiceId) {
        self.totals.taken[choice.index()].note(self.deal.run);
    }
}
