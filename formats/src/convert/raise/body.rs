//! Fits any list of steps into bodies, each of which is effects, text, one menu and a way on.

use std::collections::VecDeque;

use storydeck_engine::internal::model::{Assign, Expr, Part, Step, Text};

use super::menu::{Form, limit};
use super::words::{Lost, either, quoted};
use super::{Job, NOWHERE, Raiser, Scene, pair};
use crate::convert::value::{Entries, Value};

/// The deck format has no routines, so each call is a copy.
pub(super) const MAX_STEPS: usize = 2_000_000;
const MAX_CALLS: usize = 30;

impl<'m> Raiser<'m, '_> {
    pub(super) fn body(&mut self, steps: Vec<Step>, scene: &Scene<'m>) -> Entries {
        let mut steps = VecDeque::from(self.copied(steps, 0));
        let (mut effects, mut text) = (Vec::new(), String::new());
        let way_on = loop {
            let Some(step) = steps.pop_front() else {
                break self.go_on(scene, &mut effects);
            };
            if let Some(shown) = only_shown(&step) {
                text += &self.prose(&shown);
                continue;
            }
            let rolls = matches!(&step, Step::If(when, ..) if self.words.rolls(when));
            let leaves =
                matches!(step, Step::Next(_)) && scene.card.is_some_and(|it| !it.leave.is_empty());
            // Text shows the values after all of its body's effects.
            if text.contains('{') && (is_effect(&step) || rolls || leaves) {
                steps.push_front(step);
                break vec![pair("next", Value::words(&self.sequel(steps.into(), scene)))];
            }
            match step {
                _ if is_effect(&step) => effects.extend(self.effect(&step)),
                Step::End(ending) => break vec![pair("end", Value::words(&ending.text))],
                Step::Next(card) => {
                    effects.extend(self.bare_effects(scene.card.map_or(&[], |card| &card.leave)));
                    break vec![pair("next", Value::words(&card.text))];
                }
                Step::Again => {
                    break Vec::from_iter(
                        scene.top.as_deref().map(|it| pair("next", Value::words(it))),
                    );
                }
                Step::Inline(card, inner) => {
                    let rest = self.before(steps.into(), scene);
                    let sequel = self.sequel(inner, &rest);
                    self.visits.push((card.text.to_string(), sequel));
                    effects.push(Value::plain(format!("{} = {}", self.visit, self.visits.len())));
                    break vec![pair("next", Value::words(&card.text))];
                }
                Step::EndTurn => {
                    effects.push(self.stop(steps.into(), scene));
                    break Entries::new();
                }
                Step::If(..)
                | Step::Offer(_)
                | Step::Roll(_)
                | Step::Check(_)
                | Step::NextBy(_) => {
                    let scene = self.before(steps.into(), scene);
                    break self.fork(step, &scene, &mut effects);
                }
                _ => {
                    self.lose(Lost(Self::span(scene), "one of the steps of this"), "it is left out")
                }
            }
        };
        let mut body = Entries::from_iter(joined(effects).map(|it| pair("do", it)));
        body.extend((!text.trim().is_empty()).then(|| pair("text", Value::words(text.trim()))));
        body.extend(way_on);
        body
    }

    /// The steps with each routine copied in.
    fn copied(&mut self, steps: Vec<Step>, depth: usize) -> Vec<Step> {
        let mut copied = Vec::with_capacity(steps.len());
        // Only a report hears of a hand that effects have picked.
        for mut step in steps.into_iter().filter(|step| !matches!(step, Step::Dealt(_))) {
            let Step::Call(name) = &step else {
                step.each_body(&mut |body| *body = self.copied(std::mem::take(body), depth));
                copied.push(step);
                continue;
            };
            let routine = self.model.routines.iter().find(|it| it.id.text == name.text);
            let mut body = routine.map(|it| it.body.clone()).unwrap_or_default();
            let mut size = 1;
            Step::walk(&mut body, &mut |_| size += 1);
            match self.budget.checked_sub(size).filter(|_| depth < MAX_CALLS) {
                Some(left) => {
                    self.budget = left;
                    copied.extend(self.copied(body, depth + 1));
                }
                None => self.lose(Lost(name.span, "so many calls"), "this one is left out"),
            }
        }
        copied
    }

    fn go_on(&mut self, scene: &Scene, effects: &mut Vec<Value>) -> Entries {
        if scene.then.is_none() {
            effects.push(Value::plain(format!("{} = \"{NOWHERE}\"", self.at)));
        }
        Vec::from_iter(scene.then.as_deref().map(|then| pair("next", Value::words(then))))
    }

    /// The scene of a step that has `steps` after it.
    fn before(&mut self, steps: Vec<Step>, scene: &Scene<'m>) -> Scene<'m> {
        let then =
            if steps.is_empty() { scene.then.clone() } else { Some(self.sequel(steps, scene)) };
        Scene { then, ..scene.clone() }
    }

    /// The id of a new card that goes on with `steps` in the same turn.
    fn sequel(&mut self, steps: Vec<Step>, scene: &Scene<'m>) -> String {
        let id = self.new_id(scene, "then");
        let head = vec![pair("id", Value::words(&id)), pair("pile", Value::words("none"))];
        self.jobs.push_back(Job { head, steps, scene: scene.clone() });
        id
    }

    /// The effect that has the next turn go on with `steps`.
    fn stop(&mut self, steps: Vec<Step>, scene: &Scene<'m>) -> Value {
        let id = self.new_id(scene, "menu");
        let mut place = format!("{NOWHERE}{}", id.strip_suffix("~menu").unwrap_or(&id));
        if place.contains(['"', ',']) {
            place = format!("{NOWHERE}{}", self.stops.len());
        }
        self.stops.push(Value::words(&place));
        let (when, effect) =
            (format!("{} == \"{place}\"", self.at), format!("{} = \"{place}\"", self.at));
        if let [Step::Offer(menu)] = &steps[..]
            && let Some(hand) = limit(menu)
        {
            let keys = vec![pair("hand", Value::plain(hand)), pair("when", Value::plain(&when))];
            self.piles.push(pair(&id, Value::Map(keys)));
            let cards = self.menu((**menu).clone(), Form::Cards { pile: &id, when: &when }, scene);
            self.dealt.extend(cards);
            return Value::Plain(effect);
        }
        let mut head = vec![pair("id", Value::words(&id))];
        head.extend(self.text("title", scene.card.and_then(|card| card.title.as_ref())));
        head.push(pair("when", Value::Plain(when)));
        head.push(pair("sticky", Value::plain(true)));
        self.jobs.push_back(Job { head, steps, scene: scene.clone() });
        Value::Plain(effect)
    }

    /// Steps that may not wait, show or lead anywhere.
    pub(super) fn bare_effects(&mut self, steps: &[Step]) -> Vec<Value> {
        self.copied(steps.to_vec(), 0).iter().filter_map(|step| self.effect(step)).collect()
    }

    fn effect(&mut self, step: &Step) -> Option<Value> {
        match step {
            Step::Set(assign) => {
                if let Some((when, sides)) = either(&assign.value) {
                    let set = |value: &Expr| {
                        vec![Step::Set(Assign { value: value.clone(), ..assign.clone() })]
                    };
                    return self.effect(&Step::If(when.clone(), set(sides[0]), set(sides[1])));
                }
                let effect = self
                    .words
                    .effect(assign)
                    .map_err(|it| self.lose(it, "this effect is left out"));
                effect.ok().map(Value::Plain)
            }
            Step::If(when, then, otherwise) => {
                let mut keys = vec![pair("if", Value::words(&self.test(when, true)))];
                for (key, steps) in [("do", then), ("else", otherwise)] {
                    let effects = steps.iter().filter_map(|step| self.effect(step)).collect();
                    keys.extend(joined(effects).map(|it| pair(key, it)));
                }
                (keys.len() > 1).then_some(Value::Map(keys))
            }
            Step::Unknown(span) => {
                self.lose(Lost(*span, "script that is not understood"), "it is left out");
                None
            }
            _ => None,
        }
    }

    /// A condition. Only those among effects `may_roll`.
    pub(super) fn test(&mut self, when: &Expr, may_roll: bool) -> String {
        let test = match !may_roll && self.words.rolls(when) {
            true => Err(Lost(when.span, "dice in this place")),
            false => self.words.test(when),
        };
        test.map_err(|it| self.lose(it, "this condition always holds")).unwrap_or("true".into())
    }

    /// The menu of a step that leads several ways.
    fn fork(&mut self, step: Step, scene: &Scene<'m>, effects: &mut Vec<Value>) -> Entries {
        let mut ways = Vec::new();
        let mut way = |raiser: &mut Self, key: &str, test: String, steps: Vec<Step>| {
            let keys = [vec![pair(key, Value::words(&test))], raiser.body(steps, scene)];
            ways.push(Value::Map(keys.concat()));
        };
        match step {
            Step::Offer(menu) => {
                return vec![pair("choices", Value::List(self.menu(*menu, Form::Choices, scene)))];
            }
            Step::Roll(menu) => {
                return vec![pair(
                    "outcomes",
                    Value::List(self.menu(*menu, Form::Outcomes, scene)),
                )];
            }
            Step::If(when, then, otherwise) => {
                let mut test = self.test(&when, true);
                if self.words.rolls(&when) {
                    let rolled = self.words.unused("rolled");
                    self.helpers.extend(
                        self.helpers
                            .iter()
                            .all(|it| it.0 != rolled)
                            .then(|| pair(&rolled, Value::plain(false))),
                    );
                    effects.push(Value::plain(format!("{rolled} = {test}")));
                    test = rolled;
                }
                way(self, "when", test.clone(), then);
                way(self, "when", not(&test), otherwise);
            }
            Step::Check(check) => {
                let odds =
                    self.words.value(&check.odds).map_err(|it| self.lose(it, "the odds are even"));
                let odds = format!("min(1, max(0, {}))", odds.unwrap_or("0.5".into()));
                way(
                    self,
                    "weight",
                    odds.clone(),
                    [check.either_way.clone(), check.success].concat(),
                );
                way(
                    self,
                    "weight",
                    format!("1 - {odds}"),
                    [check.either_way, check.failure].concat(),
                );
            }
            Step::NextBy(card) => {
                let held =
                    self.words.as_text(&card).map_err(|it| self.lose(it, "this is a dead end"));
                for (held, target) in held
                    .iter()
                    .flat_map(|held| {
                        self.words.cards_in(&card).into_iter().map(move |it| (held, it))
                    })
                    .collect::<Vec<_>>()
                {
                    let Some(name) = quoted(&target.text) else { continue };
                    way(
                        self,
                        "when",
                        format!("{held} == {name}"),
                        vec![Step::Next(target.clone())],
                    );
                }
                way(self, "when", "false".into(), Vec::new());
                ways.truncate((ways.len() - 1).max(1));
            }
            _ => {}
        }
        vec![pair("outcomes", Value::List(ways))]
    }
}

pub(super) fn not(test: &str) -> String {
    if test.contains(' ') { format!("not ({test})") } else { format!("not {test}") }
}

/// One line if all are plain, and otherwise a list.
fn joined(effects: Vec<Value>) -> Option<Value> {
    let plain: Option<Vec<_>> = effects.iter().map(Value::as_text).collect();
    match plain {
        _ if effects.is_empty() => None,
        Some(plain) => Some(Value::Plain(plain.join("; "))),
        None => Some(Value::List(effects)),
    }
}

fn is_effect(step: &Step) -> bool {
    match step {
        Step::Set(_) | Step::Unknown(_) => true,
        Step::If(_, then, otherwise) => then.iter().chain(otherwise).all(is_effect),
        _ => false,
    }
}

/// A step that does nothing but show text, as that text.
fn only_shown(step: &Step) -> Option<Text> {
    let all = |steps: &[Step]| {
        let texts = steps.iter().map(only_shown).collect::<Option<Vec<_>>>()?;
        Some(Text(texts.into_iter().flat_map(|text| text.0).collect()))
    };
    match step {
        Step::Show(text) => Some(text.clone()),
        Step::If(when, then, otherwise) if !is_effect(step) => {
            Some(Text(vec![Part::Cases(vec![(when.clone(), all(then)?)], all(otherwise)?)]))
        }
        _ => None,
    }
}
