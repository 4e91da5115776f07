//! Runs the instructions of bodies and effects.

use super::dice::Roller;
use super::machine::Machine;
use super::{Event, Host, Status};
use crate::deck::{Address, Op, PoolId};
use crate::error::Ran;
use crate::expr::{Eval, Fault, NodeId, Rolls, Slot};
use crate::{CardId, ChoiceId, RunError, Value};

/// The most `next`s and calls between two picks, beyond one for each card of the deck.
const MAX_HOPS: usize = 10_000;

/// So many are taken to be part of any turn's work.
const ORDINARY_HOPS: usize = 64;

/// The most routines inside one another.
const MAX_CALLS: u32 = 100;

/// Whose instructions are running, and how far they have come.
#[derive(Default)]
struct Run {
    /// Set for effects that belong to no card.
    key: Option<&'static str>,
    hops: usize,
    calls: u32,
}

impl<H: Host> Machine<'_, H> {
    /// Plays a card until its body finishes, waits or stops the run.
    #[inline]
    pub(super) fn play(&mut self, card: CardId) -> Ran {
        self.state.picked = true;
        let run = &mut Run::default();
        let body = self.enter(card, run)?;
        self.run(body, run)
    }

    /// Takes a choice that is open, and plays on from it.
    #[inline]
    pub(super) fn choose(&mut self, choice: ChoiceId) -> Ran {
        self.state.picked = true;
        self.state.offer.clear();
        self.remember(choice);
        self.remember_as_latest(choice);
        self.host.chose(choice);
        if H::LISTENS {
            self.memory.wait = None;
            self.memory.marks.choices.insert(choice);
        }
        self.run(self.deck.choices[choice.index()].body, &mut Run::default())
    }

    /// Plays on from where a body stopped.
    pub(super) fn run_from(&mut self, at: Address) -> Ran {
        self.run(at, &mut Run::default())
    }

    /// Runs the steps under one of the deck's own keys, with the dice of that key.
    pub(super) fn run_key(&mut self, key: &'static str, salt: u64, steps: Address) -> Ran {
        self.state.dice = self.state.turn_dice.branch(salt, 0);
        self.run(steps, &mut Run { key: Some(key), ..Run::default() })
    }

    /// Makes a card the current one, and gives its body.
    #[inline(always)]
    fn enter(&mut self, id: CardId, run: &mut Run) -> Ran<Address> {
        if let Some(leave) = self.state.current.and_then(|card| self.deck.card(card).leave) {
            self.run(leave, run)?;
        }
        let (card, plays) = (self.deck.card(id), self.count_play(id));
        run.key = None;
        self.state.dice = self.state.turn_dice.branch(card.salt, plays);
        self.host.played(id, self.state.turn.saturating_add(self.state.picked.into()));
        self.tell(|| Event::Played(id));
        Ok(card.body)
    }

    fn run(&mut self, mut next: Address, run: &mut Run) -> Ran {
        let deck = self.deck;
        loop {
            let at = next;
            next += 1;
            self.host.comes_to(at);
            let done = match deck.ops[at as usize] {
                Op::Return => return Ok(()),
                Op::Add(slot, by) => {
                    self.effect(slot, self.state.values.numbers[slot as usize] + by, false, run)
                }
                Op::Set(slot, value) if let Some(number) = deck.arena.fixed(value) => {
                    self.effect(slot, number, true, run)
                }
                Op::Set(slot, value) => self
                    .rolling(|eval| eval.number(value))
                    .and_then(|it| self.effect(slot, it, true, run)),
                Op::SetAny(slot, value) => self
                    .rolling(|eval| eval.value(value))
                    .map(|it| self.loose_effect(slot, it, run)),
                Op::Unless(when, to) => self
                    .rolling(|eval| eval.holds(when))
                    .map(|holds| next = if holds { next } else { to }),
                Op::Jump(to) => {
                    next = to;
                    continue;
                }
                Op::Show(text) => {
                    self.show_text(text);
                    continue;
                }
                Op::Present(step) if self.present(step) => return Ok(()),
                Op::Await(_) if self.command(at) => return Ok(()),
                Op::Unknown | Op::Present(_) | Op::Await(_) => continue,
                Op::Exit(exit) => {
                    self.take_exit(exit);
                    continue;
                }
                Op::StandIn(past) => {
                    next = if H::RUNS_WORLD { next } else { past };
                    continue;
                }
                Op::Checkpoint(point) => {
                    self.checkpoint(point);
                    continue;
                }
                Op::Retry => {
                    self.hop(at, run).map_err(|_| self.blame(at, run, Fault::EndlessRetry))?;
                    next = self.retry().unwrap_or(next);
                    continue;
                }
                Op::Offer(pool) => {
                    if !self.offer(pool)? {
                        self.dead_end(pool);
                    }
                    return Ok(());
                }
                Op::Roll(pool, otherwise) => {
                    let Some(body) = self.roll(pool)?.or(otherwise) else {
                        self.dead_end(pool);
                        return Ok(());
                    };
                    next = body;
                    continue;
                }
                Op::Check { odds, success, failure } => {
                    let passed = self.check(odds).map_err(|fault| self.blame(at, run, fault))?;
                    self.run(next, run)?;
                    next = if passed { success } else { failure };
                    continue;
                }
                Op::Call(routine) => {
                    self.hop(at, run)?;
                    run.calls += 1;
                    self.run(deck.routines[routine as usize], run)?;
                    run.calls -= 1;
                    continue;
                }
                Op::Next(card) => {
                    self.hop(at, run)?;
                    next = self.enter(card, run)?;
                    continue;
                }
                Op::NextBy(name) => {
                    next = self.enter_by(name, at, run)?;
                    continue;
                }
                Op::Again(card) => {
                    self.hop(at, run)?;
                    next = deck.card(card).body;
                    continue;
                }
                Op::Inline(card) => {
                    self.play_inline(card);
                    continue;
                }
                Op::Resume(_, card) => {
                    self.state.current = card;
                    continue;
                }
                Op::Dealt(pool) => {
                    self.tell_of_hand(pool);
                    continue;
                }
                Op::End(ending) => return self.end(ending),
                Op::EndTurn => {
                    if self.state.picked {
                        let dice = self.state.dice;
                        self.end_turn()?;
                        self.state.dice = dice;
                    }
                    if !self.state.is_playing() {
                        return Ok(());
                    }
                    continue;
                }
            };
            done.map_err(|fault| self.blame(at, run, fault))?;
        }
    }

    /// Writes a number, and tells the host who did.
    #[inline(always)]
    fn effect(
        &mut self,
        slot: Slot,
        number: f64,
        may_be_fractional: bool,
        run: &Run,
    ) -> Result<(), Fault> {
        let before = self.state.values.numbers.get(slot as usize).copied();
        self.write(slot, number, may_be_fractional)?;
        self.credit(slot, [before, self.state.values.numbers.get(slot as usize).copied()], run);
        Ok(())
    }

    /// The same for a value of any kind.
    #[inline(never)]
    fn loose_effect(&mut self, slot: Slot, value: Value, run: &Run) {
        let before = self.state.values.amount(self.deck, slot);
        self.write_any(slot, value);
        self.host.wrote_loosely(slot);
        self.credit(slot, [before, self.state.values.amount(self.deck, slot)], run);
    }

    #[inline(always)]
    fn credit(&mut self, slot: Slot, change: [Option<f64>; 2], run: &Run) {
        if let [Some(before), Some(after)] = change {
            let card = self.state.current.filter(|_| run.key.is_none());
            self.host.wrote(slot, [before, after], card, run.key);
        }
    }

    #[inline(never)]
    fn play_inline(&mut self, card: CardId) {
        self.count_play(card);
        self.host.played_inline(card, self.state.turn.saturating_add(self.state.picked.into()));
        self.tell(|| Event::Played(card));
    }

    pub(super) fn dead_end(&mut self, menu: PoolId) {
        (self.state.status, self.state.shut_menu) = (Status::DeadEnd, Some(menu));
    }

    #[inline]
    fn rolling<T>(&mut self, work: impl FnOnce(&mut Eval<'_>) -> T) -> T {
        let roller = &mut Roller { dice: &mut self.state.dice, host: self.host };
        work(&mut Eval::rolling(self.deck, &self.state.values, roller))
    }

    fn check(&mut self, odds: NodeId) -> Result<bool, Fault> {
        let odds = self.eval().number(odds)?.clamp(0.0, 1.0);
        let passed = odds >= 1.0
            || odds > 0.0 && Roller { dice: &mut self.state.dice, host: self.host }.chance(odds);
        self.tell(|| Event::Check { odds, passed });
        Ok(passed)
    }

    #[inline(never)]
    fn enter_by(&mut self, name: NodeId, at: Address, run: &mut Run) -> Ran<Address> {
        let card = self.card_named(name).map_err(|fault| self.blame(at, run, fault))?;
        self.hop(at, run)?;
        self.enter(card, run)
    }

    fn card_named(&mut self, name: NodeId) -> Result<CardId, Fault> {
        let name = self.rolling(|eval| eval.value(name))?;
        name.as_text()
            .and_then(|name| self.deck.names.cards.get(name))
            .copied()
            .ok_or(Fault::NoSuchCard)
    }

    #[inline]
    fn hop(&mut self, at: Address, run: &mut Run) -> Ran {
        if run.hops >= MAX_HOPS + self.deck.cards.len() || run.calls >= MAX_CALLS {
            return Err(self.blame(at, run, Fault::EndlessChain));
        }
        run.hops += 1;
        self.scratch.far_hops += u64::from(run.hops > ORDINARY_HOPS);
        Ok(())
    }

    #[cold]
    fn blame(&self, at: Address, run: &Run, fault: Fault) -> Box<RunError> {
        let span = self.deck.op_spans[at as usize];
        match (run.key, self.state.current) {
            (None, Some(card)) if let Some(chapter) = self.deck.story.chapter_of(card) => {
                let chapter = self.deck.story.chapters.get(chapter as usize);
                RunError::new(fault, "chapter", chapter.map_or("", |it| &it.name), span)
            }
            (None, Some(card)) => RunError::new(fault, "card", &self.deck.card(card).name, span),
            (key, _) => RunError::new(fault, "the deck's", key.unwrap_or("opening"), span),
        }
    }
}
