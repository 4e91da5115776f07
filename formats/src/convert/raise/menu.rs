//! Says a menu as choices, as outcomes, or as a pile where only some of its choices are drawn.

use storydeck_engine::internal::model::{Branch, Draw, Expr, ExprKind, Menu, Name, Salience, Step};

use super::body::not;
use super::words::{Lost, id};
use super::{Raiser, Scene, pair};
use crate::convert::value::Value;

/// A longer test that several choices share gets a name.
const LONGEST_SHARED: usize = 100;

/// What the branches of a menu become.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form<'a> {
    Choices,
    Outcomes,
    /// Cards of this pile, which is dealt while the test holds.
    Cards {
        pile: &'a str,
        when: &'a str,
    },
}

/// How many choices are drawn, if that may leave some out.
pub(super) fn limit(menu: &Menu) -> Option<u32> {
    let dealt = menu.branches.iter().filter(|branch| !branch.fallback).count();
    menu.selection.hand.filter(|&most| dealt > most as usize)
}

impl<'m> Raiser<'m, '_> {
    pub(super) fn menu(&mut self, mut menu: Menu, form: Form, scene: &Scene<'m>) -> Vec<Value> {
        let (is_offer, is_limited) = (form != Form::Outcomes, limit(&menu).is_some());
        menu.branches.sort_by_key(|branch| (branch.fallback, branch.order));
        let mut ways: Vec<_> = menu.branches.into_iter().map(|branch| self.way(branch)).collect();
        let dealt = ways.iter().filter(|way| !way.branch.fallback).count();
        let enough = if is_offer { menu.selection.enough.or(menu.selection.hand) } else { Some(1) };
        if form == Form::Choices && is_limited {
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
            let id = Name::new("(none)", Self::span(scene));
            ways.push(self.way(Branch { id, fallback: true, ..Branch::default() }));
        }
        let (mut items, mut weights) = (Vec::new(), Vec::new());
        for Way { mut branch, mut when, needs, priority } in ways {
            if branch.fallback {
                is_shut = open.take().map_or(is_shut, |open| self.fewer_than(1, &open));
                when.push(is_shut.clone());
            }
            if when.iter().any(|test| test == "false") {
                continue;
            }
            let card = branch.card.as_ref().and_then(|it| self.cards.get(&*it.text).copied());
            let label = branch.label.as_ref().or(card.and_then(|it| it.title.as_ref()));
            let mut keys = vec![pair("id", Value::words(&branch.id.text))];
            match form {
                Form::Choices => keys.extend(self.text("label", label)),
                Form::Outcomes => when.extend(needs.iter().cloned()),
                Form::Cards { pile, when: is_here } => {
                    keys[0].1 = Value::words(&self.new_id(scene, &branch.id.text));
                    keys.extend(self.text("title", label));
                    keys.push(pair("sticky", Value::plain(true)));
                    keys.extend(
                        (priority != 0.0).then(|| pair("priority", Value::plain(priority))),
                    );
                    // A last resort takes no place in the hand.
                    match branch.fallback {
                        true => when.insert(0, is_here.into()),
                        false => keys.push(pair("pile", Value::words(pile))),
                    }
                }
            }
            if form != Form::Choices {
                let weight = branch.weight.as_ref().or(card.and_then(|it| it.weight.as_ref()));
                let weight = weight.and_then(|it| {
                    self.words.value(it).map_err(|it| self.lose(it, "it is 1")).ok()
                });
                weights.extend((!branch.fallback).then(|| weight.clone()));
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
        let is_race = menu.selection.draw == Draw::Race && (is_limited || !is_offer);
        if is_race && weights.windows(2).any(|pair| pair[0] != pair[1]) {
            let lost = Lost(Self::span(scene), "odds that are not in proportion to weight");
            self.lose(lost, "the choices here are drawn by weight");
        }
        if items.is_empty() && matches!(form, Form::Choices | Form::Outcomes) {
            items.push(Value::Map(vec![
                pair("id", Value::words("(none)")),
                pair("when", Value::plain(false)),
            ]));
        }
        items
    }

    /// A branch, with the conditions of the card that it deals.
    fn way(&mut self, branch: Branch) -> Way {
        let card = branch.card.as_ref().and_then(|it| self.cards.get(&*it.text).copied());
        let card = card.filter(|_| !branch.fallback && !branch.is_link);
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
