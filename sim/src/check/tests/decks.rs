//! Small random decks whose states can all be listed.

use crate::player::PlayerDice;

struct Maker {
    dice: PlayerDice,
    cards: usize,
}

impl Maker {
    fn one_of(&mut self, items: &[&'static str]) -> &'static str {
        items[self.dice.pick(items.len())]
    }

    fn test(&mut self) -> String {
        let (x, n) = (self.one_of(&["a", "a", "b"]), self.dice.pick(6));
        let op = self.one_of(&["==", "!=", "<", "<=", ">", ">=", ">="]);
        match self.dice.pick(18) {
            0..3 => self.one_of(&["key", "not key", "wet", "rich", "not rich"]).into(),
            3 | 4 => format!(
                "place {} {}",
                self.one_of(&["==", "==", "!="]),
                self.one_of(&["dock", "inn", "road"])
            ),
            5 => format!("a {op} b"),
            6 => format!("{x} % 2 == 1"),
            7 => format!("turn {op} {n}"),
            8 => format!("played(c{}) {op} 1", self.dice.pick(self.cards)),
            9 => format!("a + b {op} {n}"),
            10 => self
                .one_of(&["chose(c0, left)", "not chose(right)", "since(c0) > 1", "name == 'Ona'"])
                .into(),
            11 => format!("{x} in [{n}, 2]"),
            _ => format!("{x} {op} {n}"),
        }
    }

    fn condition(&mut self) -> String {
        match self.dice.pick(8) {
            0 | 1 => format!("{} and {}", self.test(), self.test()),
            2 => format!("{} or {}", self.test(), self.test()),
            3 => format!("not ({} and {})", self.test(), self.test()),
            _ => self.test(),
        }
    }

    fn effect(&mut self) -> String {
        let x = self.one_of(&["a", "a", "b"]);
        let effect = match self.dice.pick(14) {
            0 | 1 => format!("place = {}", self.one_of(&["dock", "inn", "road"])),
            2..5 => self
                .one_of(&[
                    "key = true",
                    "key = false",
                    "key = not key",
                    "wet = true",
                    "name = 'Ona'",
                ])
                .into(),
            5 => format!("{x} += random(0, 2)"),
            6 => {
                self.one_of(&["a = b", "a = a / 2", "b *= 2", "b = 0", "a = max(a, b + 1)"]).into()
            }
            7 => {
                return format!(
                    "{{if: \"{}\", do: {x} += 1, else: key = chance(0.5)}}",
                    self.test()
                );
            }
            _ => format!("{x} {}= {}", self.one_of(&["+", "+", "-"]), 1 + self.dice.pick(2)),
        };
        format!("\"{effect}\"")
    }

    fn exit(&mut self, at: usize) -> String {
        match self.dice.pick(14) {
            0 => ", end: fate".into(),
            1 | 2 if at + 1 < self.cards => {
                format!(", next: c{}", at + 1 + self.dice.pick(self.cards - at - 1))
            }
            _ => String::new(),
        }
    }

    fn card(&mut self, at: usize) -> String {
        let mut card = format!("- {{id: c{at}, do: [{}]", self.effect());
        card += self.one_of(&["", "", "", "", "", ", pile: side", ", pile: side", ", pile: none"]);
        card += self.one_of(&[
            "",
            "",
            ", plays: 2",
            ", sticky: true",
            ", sticky: true",
            ", sticky: true, cooldown: 1",
        ]);
        card += self.one_of(&[
            "",
            "",
            "",
            "",
            ", priority: 1",
            ", priority: 2",
            ", urgent: true",
            ", priority: b",
            ", weight: a",
        ]);
        match self.dice.pick(10) {
            0 | 1 => {}
            2 => card += &format!(", when: \"chance(0.5) and ({})\"", self.condition()),
            _ => card += &format!(", when: \"{}\"", self.condition()),
        }
        if self.dice.pick(6) == 0 {
            card += &format!(", needs: \"{}\"", self.test());
        }
        let (first, second) = (
            format!("do: [{}]{}", self.effect(), self.exit(at)),
            format!("do: [{}]", self.effect()),
        );
        card += &match if at == 0 { self.dice.pick(2) } else { self.dice.pick(9) } {
            0 => format!(
                ", choices: [{{id: left, {first}}}, {{id: right, when: \"{}\", {second}}}]",
                self.test()
            ),
            1 => format!(
                ", choices: [{{id: left, needs: \"{}\", {first}}}, {{id: right, needs: not key, {second}}}]",
                self.test()
            ),
            2 => format!(", outcomes: [{{weight: b, {first}}}, {{{second}}}]"),
            3 => format!(
                ", check: {{test: a, broad: 2, success: {{{first}}}, failure: {{{second}}}}}"
            ),
            _ => String::new(),
        };
        card + &self.exit(at) + "}\n"
    }
}

pub(super) fn deck(seed: u64) -> String {
    let mut maker = Maker { dice: PlayerDice::for_run(seed, 0).0, cards: 3 + seed as usize % 5 };
    let salience = maker.one_of(&[
        "priority",
        "priority",
        "priority",
        "specificity",
        "order",
        "priority, freshness",
    ]);
    let side = maker.one_of(&[
        "hand: 1",
        "hand: 1, when: key",
        "auto: true",
        "hand: 2, keep: true, discards: 0",
        "hand: all",
    ]);
    let world = if maker.dice.pick(4) == 0 { maker.effect() } else { String::new() };
    let (hand, ending, target) =
        (1 + maker.dice.pick(2), maker.condition(), 2 + maker.dice.pick(4));
    let cards: String = (0..maker.cards).map(|at| maker.card(at)).collect();
    format!(
        "qualities: {{a: {{min: 0, max: 5}}, b: {{start: 1, min: 0, max: 3}}, key: false, name: Wim,
  wet: {{start: false, temporary: true}}, place: {{values: [dock, inn, road]}}, rich: {{is: a >= 3 and key}}}}
piles: {{main: {{hand: {hand}, salience: [{salience}]}}, side: {{{side}}}}}
world: [{world}]
endings: [{{id: done, when: \"a > 1 and ({ending})\"}}, {{id: fate}}]
objectives: [{{id: goal, progress: a, target: {target}}}]
cards:
{cards}"
    )
}

/// The same deck, with qualities that only its cards can bound, and tests that lie further off.
pub(super) fn deck_without_bounds(seed: u64) -> String {
    let mut maker = Maker { dice: PlayerDice::for_run(seed, 4).0, cards: 1 };
    let edits = [
        ("{min: 0, max: 5}", maker.one_of(&["0", "0", "{min: 0}", "0.5", "{min: -9, max: 60}"])),
        ("{start: 1, min: 0, max: 3}", maker.one_of(&["1", "{start: 1, temporary: true}"])),
        (", sticky: true", maker.one_of(&[", sticky: true", ", plays: 3", ", plays: 9"])),
        ("+= 2", maker.one_of(&["+= 2", "+= 7", "+= 1.5", "+= b"])),
        ("-= 2", maker.one_of(&["-= 2", "-= 0.5", "-= b", "-= random(1, 4)"])),
        (" 4\"", maker.one_of(&[" 4\"", " 14\"", " -3\""])),
        (" 5\"", " 35\""),
    ];
    let plain = deck(seed).replace("b *= 2", "b = 6 - a");
    edits.into_iter().fold(plain, |deck, (from, to)| deck.replace(from, to))
}

/// The same deck, with draws whose values a search can list.
pub(super) fn deck_with_draws(seed: u64) -> String {
    let mut maker = Maker { dice: PlayerDice::for_run(seed, 1).0, cards: 1 };
    let mut draws = || {
        maker.one_of(&[
            "'b = poisson(1)'",
            "'a += poisson(0.01)'",
            "'b = binomial(a, 0.5)'",
            "'a = floor(uniform(0, 3))'",
            "'a -= floor(exponential(b))'",
            "'b = round(normal(b, 0.1))'",
            "'b = round(triangular(0, 1, 2))'",
            "'a = min(a + 1, floor(lognormal(1, 1)))'",
            "'key = normal(0, b) > 4'",
            "'rain = normal(0, 1)'",
            "'rain = uniform(0, 2)'",
            "'rain = exponential(b)'",
            "{if: 'poisson(a) == 2', do: place = inn}",
            "{if: 'binomial(2, 0.5) + b > 4 and key', do: place = road}",
            "'a += 1'",
            "",
        ])
    };
    let (start, world) = (draws(), draws());
    let rain = maker.one_of(&["rain > 1", "rain >= 2", "rain <= 1 and rain != 1"]);
    let plain = deck(seed).replace("not key", rain).replace("name: Wim,", "name: Wim, rain: 0.5,");
    let lines = plain.lines().filter(|line| !line.starts_with("world:"));
    format!("world_start: [{start}]\nworld: [{world}]\n{}", lines.collect::<Vec<_>>().join("\n"))
}

/// A deck of three cards under two chapters, with a checkpoint, a lesson, loot and entities.
pub(super) fn story(seed: u64) -> String {
    const TESTS: [&str; 9] = [
        "chapter == two",
        "chapter == one",
        "picked(way) == high",
        "tries >= 2",
        "tries == 3",
        "progress(task) >= 2",
        "ann.trust >= 2",
        "knows",
        "b >= 3",
    ];
    let mut maker = Maker { dice: PlayerDice::for_run(seed, 2).0, cards: 3 };
    let [first, second, third] = [(); 3].map(|()| maker.one_of(&TESTS));
    let [line, door, dies, aids] = [(); 4].map(|()| maker.test());
    let [picks, skips, passes, finds] = [(); 4].map(|()| maker.effect());
    let keep = maker.one_of(&["", "", "keep: [b],", "keep: [a, key],", "keep_records: [ann],"]);
    let fails = maker.one_of(&["", "fails: 0.5,"]);
    let opens = maker.one_of(&["gate", "gate", "gate", "lesson", "chest"]);
    let later = maker.one_of(&["gate", "lesson", "chest", "yard"]);
    let target = 1 + maker.dice.pick(3);
    let aid = maker.one_of(&["", "plays: 2,", "sticky: true,", "sticky: true,"]);
    let retry = maker.one_of(&[
        "",
        "",
        "- {id: die, when: \"DIES\", do: [b += 1, ann.trust = 2, {await: retry}]}",
        "- {id: die, pile: side, when: \"chance(0.5) and DIES\", do: [{await: retry}]}",
        "- {id: rest, next: gate}",
    ]);
    let each_turn = maker.one_of(&["", "", "key = false", "b -= 1"]);
    let cards = deck(seed * 5)
        .replace("not key", first)
        .replace("not rich", second)
        .replace("name: Wim,", "name: Wim, tries: {min: 0, max: 3}, knows: false,");
    let retry = retry.replace("DIES", &dies);
    format!(
        "{cards}- {{id: aid, {aid} when: \"{aids} or {third}\", do: progress(task) += 1}}
- {{id: chat, for: {{who: character}}, when: who.trust < 1 and chapter == two, do: who.trust += 1}}
{retry}
each_turn: [{each_turn}]
entities: {{ann: {{type: character, trust: 0}}, jump: {{type: action}}}}
nodes:
- {{id: gate, type: checkpoint, tries: tries, {keep} {fails}
   skip: {{when: tries >= 3, do: [{skips}]}}, on: {{do: [{passes}]}}}}
- {{id: lesson, type: teach, actions: [jump], remember: knows, knows_it: {{do: key = true}}}}
- {{id: chest, type: loot_roll, outcomes: [{{weight: b, do: [{finds}]}}, {{weight: a, next: lesson}}]}}
- {{id: yard, type: location, picture: yard.png, doors: [{{id: out, label: Out, when: \"{door}\", next: lesson}}]}}
chapters:
- id: one
  beats:
  - {{kind: choice, id: way, options: [{{id: high, do: [{picks}]}}, {{id: low}}]}}
  - {{kind: play, card: {opens}}}
  - {{kind: objective, id: task, text: Work, target: {target}}}
  - {{kind: say, when: \"{line}\", text: Done.}}
- id: two
  beats:
  - {{kind: play, card: {later}}}
  - {{kind: objective, id: gain, text: Gain, progress: b, target: 2}}
  - {{kind: say, when: {second}, text: Over.}}
"
    )
}
