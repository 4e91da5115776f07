//! Stands in for the game in a guided search, by setting `external` qualities between turns.

use storydeck_engine::internal::Driver;
use storydeck_engine::internal::compiled::{Holds, Node, Slot};
use storydeck_engine::{QualityId, Value};

use super::guided::Guide;
use crate::Move;
use crate::route::Logged;
use crate::uses::Uses;

impl Guide<'_> {
    /// Sets the external qualities that the target reads to what suits it, and now and then another.
    pub(super) fn play_the_game(&mut self, uses: &Uses<'_>) {
        let Logged { host, moves, .. } = &mut self.host;
        let Some(aim) = &host.aim else { return };
        let is_set =
            |slot: &Slot| uses.external[*slot as usize] && uses.tables.formula(*slot).is_none();
        let any = self.novel.get(host.dice.pick(2 * self.novel.len())).copied().filter(is_set);
        let wanted = aim.slots.iter().copied().filter(is_set).map(|slot| (slot, true));
        for (slot, is_aimed) in any.map(|slot| (slot, false)).into_iter().chain(wanted) {
            let Ok(quality) =
                uses.deck.quality(&*uses.tables.qualities[slot as usize].name).map(|it| it.id())
            else {
                continue;
            };
            let now = |driver: &Driver| driver.state().values.get(uses.tables, slot);
            let (before, mut values) = (now(&self.driver), settings(uses, quality, &self.driver));
            let first = host.dice.pick(values.len());
            values.rotate_left(first);
            values.truncate(if is_aimed && host.dice.pick(8) > 0 { 32 } else { 1 });
            self.steps = self.steps.saturating_sub(values.len() as u64 * (1 + aim.cost()));
            let kept = (values.len() > 1).then(|| before.clone());
            let tried = kept.into_iter().chain(values).map(|value| {
                let _ = self.driver.set(quality, value.clone());
                (aim.distance(uses, &self.driver.state().values), value)
            });
            let Some((_, best)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            if self.driver.set(quality, best).is_ok() && now(&self.driver) != before {
                moves.push(Move::Set(quality, now(&self.driver)));
            }
        }
    }
}

/// The values worth trying for a quality that the game writes.
fn settings(uses: &Uses<'_>, quality: QualityId, driver: &Driver) -> Vec<Value> {
    let (tables, at) = (uses.tables, quality.index());
    match tables.holds(at as Slot) {
        Holds::Flag => vec![true.into(), false.into()],
        Holds::Listed(list) => {
            tables.lists[list as usize].names.iter().map(|name| Value::Text(name.clone())).collect()
        }
        Holds::Text(_) | Holds::Any(_) => {
            let texts =
                tables.arena.ids().take(20_000).filter_map(|id| match tables.arena.node(id) {
                    Node::Constant(at) => Some(tables.arena.constant(at).clone()),
                    _ => None,
                });
            texts.chain(["".into(), "?".into()]).collect()
        }
        Holds::Whole | Holds::Decimal => {
            let (rule, now) = (&tables.rules[at], driver.state().values.numbers[at]);
            let marks = uses.thresholds[at]
                .iter()
                .copied()
                .chain([now])
                .flat_map(|mark| [mark, mark - 1.0, mark + 1.0, mark + 1e-3]);
            marks
                .chain([now * 2.0, now + 10.0, now - 10.0, rule.min, rule.max])
                .filter(|it| it.is_finite())
                .map(Value::Number)
                .collect()
        }
    }
}
