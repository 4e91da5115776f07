//! Runs `world_start`, which unlike any other effects gives way to the run's setup.

use super::dice::{Roller, salt};
use super::machine::Machine;
use super::{Host, Setup};
use crate::RunError;
use crate::deck::Op;
use crate::error::Ran;
use crate::expr::Eval;

const WORLD_START: u64 = salt("deck", "world_start");

impl<H: Host> Machine<'_, H> {
    pub(super) fn start_world(&mut self, setup: &Setup) -> Ran {
        let (deck, effects) = (self.deck, self.deck.world_start);
        let mut next = effects.start;
        while next < effects.end {
            let at = next;
            next += 1;
            // Each effect has its own dice, so that leaving one out shifts no other.
            let dice = &mut self.state.turn_dice.branch(WORLD_START, at - effects.start);
            let roller = &mut Roller { dice, host: self.host };
            let mut eval = Eval::rolling(deck, &self.state.values, roller);
            let done = match deck.ops[at as usize] {
                op if op.written().is_some_and(|slot| setup.sets(slot)) => continue,
                Op::Add(slot, by) => {
                    eval.read(slot).and_then(|it| self.write(slot, it + by, false))
                }
                Op::Set(slot, value) => {
                    eval.number(value).and_then(|it| self.write(slot, it, true))
                }
                Op::SetAny(slot, value) => eval.value(value).map(|it| self.write_any(slot, it)),
                Op::Unless(when, to) => {
                    eval.holds(when).map(|it| next = if it { next } else { to })
                }
                Op::Jump(to) => {
                    next = to;
                    continue;
                }
                _ => continue,
            };
            let span = deck.op_spans[at as usize];
            done.map_err(|fault| RunError::new(fault, "the deck's", "world_start", span))?;
        }
        if effects.start < effects.end {
            self.host.world_started(self.state);
        }
        Ok(())
    }
}
