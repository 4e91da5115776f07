//! Fits any list of steps into bodies, each of which is effects, text, one menu and a way on.

use std::collections::VecDeque;

use storydeck_engine::internal::model::{Branch, Expr, ExprKind, Menu, Part, Salience, Step, Text};

use super::words::{Lost, id, quoted};
use super::{Job, NOWHERE, Raiser, Scene, pair};
use crate::convert::value::{Entries, Value};

/// The deck format has no routines, so each call is a copy.
pub(super) const MAX_STEPS: usize = 2_000_000;
const MAX_CALLS: usize = 30;
/// A longer test that several choices share gets a name.
const LONGEST_SHARED: usize = 100;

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
                Step::EndTurn => {
                    effects.push(self.stop(steps.into(), scene));
                    break Entries::new();
                }
                Step::If(..)
                | Step::Offer(_)
                | Step::Roll(_)
                | Step::Check(_)
                | Step::NextBy(_) => {
                    let then = if steps.is_empty() {
                        scene.then.clone()
                    } else {
                        Some(self.sequel(steps.into(), scene))
                    };
                    break self.fork(step, &Scene { then, ..scene.clone() }, &mut effects);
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
        for mut step in steps {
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
        let mut head = vec![pair("id", Value::words(&id))];
        head.extend(self.text("title", scene.card.and_then(|card| card.title.as_ref())));
        head.push(pair("when", Value::plain(format!("{} == \"{place}\"", self.at))));
        head.push(pair("sticky", Value::plain(true)));
        self.jobs.push_back(Job { head, steps, scene: scene.clone() });
        Value::plain(format!("{} = \"{place}\"", self.at))
    }

    /// Steps that may not wait, show or lead anywhere.
    pub(super) fn bare_effects(&mut self, steps: &[Step]) -> Vec<Value> {
        self.copied(steps.to_vec(), 0).iter().filter_map(|step| self.effect(step)).collect()
    }

    fn effect(&mut self, step: &Step) -> Option<Value> {
        match step {
            Step::Set(assign) => {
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
            Step::Offer(menu) => return vec![pair("choices", self.menu(*menu, true, scene))],
            Step::Roll(menu) => return vec![pair("outcomes", self.menu(*menu, false, scene))],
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

    fn menu(&mut self, mut menu: Menu, is_offer: bool, scene: &Scene<'m>) -> Value {
        menu.branches.sort_by_key(|branch| (branch.fallback, branch.order));
        let mut ways: Vec<_> = menu.branches.into_iter().map(|branch| self.way(branch)).collect();
        let dealt = ways.iter().filter(|way| !way.branch.fallback).count();
        let enough = if is_offer { menu.selection.enough.or(menu.selection.hand) } else { Some(1) };
        if is_offer && menu.selection.hand.is_some_and(|most| dealt > most as usize) {
            self.lose(
                Lost(Self::span(scene), "a limit on how many choices are drawn"),
                "all of them are offered",
            );
        }
        if let Some(enough) =
            enough.filter(|_| menu.selection.salience.contains(&Salience::Priority))
        {
            self.rank(&mut ways[..dealt], enough);
        }
        ways.retain(|way| !way.when.iter().any(|test| test == "false"));
        let open = ways
            .iter()
            .filter(|way| !way.branch.fallback)
            .map(|way| all(&[&way.when[..], &way.needs].concat()));
        let mut open = Some(open.collect::<Vec<_>>());
        let mut is_shut = String::new();
        if menu.optional {
            let id = storydeck_engine::internal::model::Name::new("(none)", Self::span(scene));
            ways.push(self.way(Branch { id, fallback: true, ..Branch::default() }));
        }
        let mut items = Vec::new();
        for Way { mut branch, mut when, needs, .. } in ways {
            if branch.fallback {
                is_shut = open.take().map_or(is_shut, |open| self.fewer_than(1, &open));
                when.push(is_shut.clone());
            }
            if when.iter().any(|test| test == "false") {
                continue;
            }
            let card = branch.card.as_ref().and_then(|it| self.cards.get(&*it.text).copied());
            let mut keys = vec![pair("id", Value::words(&branch.id.text))];
            if is_offer {
                keys.extend(self.text(
                    "label",
                    branch.label.as_ref().or(card.and_then(|it| it.title.as_ref())),
                ));
            } else {
                when.extend(needs.iter().cloned());
                let weight = branch.weight.as_ref().or(card.and_then(|it| it.weight.as_ref()));
                let weight = weight.and_then(|it| {
                    self.words.value(it).map_err(|it| self.lose(it, "it is 1")).ok()
                });
                keys.extend(weight.map(|it| pair("weight", Value::Plain(it))));
            }
            for (key, tests) in
                [("when", all(&when)), ("needs", all(if is_offer { &needs } else { &[] }))]
            {
                keys.extend((tests != "true").then(|| pair(key, Value::Plain(tests))));
            }
            keys.extend(branch.data.as_deref().map(|data| pair("data", Value::from_json(data))));
            branch.body.extend(branch.card.map(Step::Next));
            keys.extend(self.body(branch.body, scene));
            items.push(Value::Map(keys));
        }
        if items.is_empty() {
            items.push(Value::Map(vec![
                pair("id", Value::words("(none)")),
                pair("when", Value::plain(false)),
            ]));
        }
        Value::List(items)
    }

    /// A branch, with the conditions of the card that it deals.
    fn way(&mut self, branch: Branch) -> Way {
        let card = branch.card.as_ref().and_then(|it| self.cards.get(&*it.text).copied());
        let card = card.filter(|_| !branch.fallback);
        let mut tests = |own: &Option<Expr>, cards: Option<&Expr>| {
            Vec::from_iter(own.iter().chain(cards).map(|when| self.test(when, false)))
        };
        let mut when = tests(&branch.when, card.and_then(|it| it.when.as_ref()));
        let needs =
            tests(&branch.needs, card.and_then(|it| it.needs.as_ref()).filter(|_| !branch.is_held));
        when.extend(
            card.and_then(|it| Some(format!("played({}) < {}", id(&it.id.text), it.plays?))),
        );
        let priority = match branch.priority.as_ref().or(card.and_then(|it| it.priority.as_ref())) {
            None => 0.0,
            Some(Expr { kind: ExprKind::Number(number), .. }) => *number,
            Some(other) => {
                self.lose(Lost(other.span, "a priority that changes among choices"), "it is 0");
                0.0
            }
        };
        Way { branch, when, needs, priority }
    }

    /// Hides each way while `enough` of a higher priority are shown.
    fn rank(&mut self, ways: &mut [Way], enough: u32) {
        let shown = Vec::from_iter(ways.iter().map(|way| (way.priority, all(&way.when))));
        let mut ranks = Vec::from_iter(ways.iter().map(|way| way.priority));
        ranks.sort_by(f64::total_cmp);
        ranks.dedup();
        for rank in ranks {
            let higher = shown.iter().filter(|it| it.0 > rank).map(|it| it.1.clone());
            let test = self.fewer_than(enough, &Vec::from_iter(higher));
            ways.iter_mut()
                .filter(|way| way.priority == rank)
                .for_each(|way| way.when.push(test.clone()));
        }
    }

    /// The test that fewer than `count` of these hold.
    fn fewer_than(&mut self, count: u32, tests: &[String]) -> String {
        let (sure, unsure): (Vec<_>, Vec<_>) =
            tests.iter().map(String::as_str).partition(|it| *it == "true");
        let test = match (count as usize).saturating_sub(sure.len()) {
            0 => return "false".into(),
            left if left > unsure.len() => return "true".into(),
            1 => not(&unsure.join(" or ")),
            left => format!("({}) < {left}", unsure.join(") + (")),
        };
        if test.len() <= LONGEST_SHARED {
            return test;
        }
        let formula = Value::Map(vec![pair("is", Value::Plain(test))]);
        if let Some((name, _)) = self.helpers.iter().find(|it| it.1 == formula) {
            return name.clone();
        }
        let name = self.words.unused(&format!("has_room_{}", self.helpers.len() + 1));
        self.helpers.push((name.clone(), formula));
        name
    }
}

struct Way {
    branch: Branch,
    when: Vec<String>,
    needs: Vec<String>,
    priority: f64,
}

fn all(tests: &[String]) -> String {
    let tests = Vec::from_iter(tests.iter().filter(|it| *it != "true"));
    let tight = |test: &&String| {
        if tests.len() > 1 && test.contains(" or ") {
            format!("({test})")
        } else {
            test.to_string()
        }
    };
    if tests.is_empty() {
        "true".into()
    } else {
        Vec::from_iter(tests.iter().map(tight)).join(" and ")
    }
}

fn not(test: &str) -> String {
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
