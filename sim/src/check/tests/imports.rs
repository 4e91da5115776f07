//! Small random Dendry and Twine stories, for the instructions that no YAML deck has.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::player::PlayerDice;

struct Writer(PlayerDice);

impl Writer {
    fn new(seed: u64) -> Self {
        Self(PlayerDice::for_run(seed, 3).0)
    }

    /// One of these, with a small number for each `#` and a scene for each `§`.
    fn one_of(&mut self, items: &[&str]) -> String {
        let mut item = items[self.0.pick(items.len())].to_owned();
        for (mark, prefix) in [("#", ""), ("§", "s")] {
            while item.contains(mark) {
                item = item.replacen(mark, &format!("{prefix}{}", self.0.pick(5)), 1);
            }
        }
        item
    }

    /// The same, with a test for each `TEST` and an effect for each `DO`.
    fn line(&mut self, items: &[&str], [tests, effects]: [&[&str]; 2]) -> String {
        let mut line = self.one_of(items);
        for (mark, among) in [("TEST", tests), ("DO", effects)] {
            while line.contains(mark) {
                line = line.replacen(mark, &self.one_of(among), 1);
            }
        }
        line
    }
}

const DENDRY: [&[&str]; 2] = [
    &[
        "a >= #",
        "a = #",
        "a + n > #",
        "n < #",
        "n = #",
        "not a = # and n > #",
        "a > # or n = #",
        "mood = \"calm\"",
        "mood",
        "mood > #",
        "@root.§ > 0",
        "{! return (Q.mood || 2) === # !}",
        "{! return Number(Q.mood) + Q.a > # !}",
    ],
    &[
        "a += 1",
        "a += #",
        "a -= 1",
        "a = #",
        "n += #",
        "n -= 1",
        "n = a",
        "mood = \"calm\"",
        "mood = #",
        "mood = a",
        "a += 2 if n > #",
        "way = \"root.§\"",
    ],
];

pub(super) fn dendry(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let mut line = |items: &[&str]| writer.line(items, DENDRY);
    let mut text = line(&["title: Root\non-arrival: way = \"root.§\"\n\n- @s0\n- @s1\n"]);
    for scene in 0..5 {
        let onward = format!("go-to: s{} if TEST\n", (scene + 1).min(4));
        let header = [
            line(&["", "view-if: TEST\n"]),
            line(&["", "", "", "choose-if: TEST\n"]),
            line(&[
                "count-visits-max: 3\n",
                "max-visits: 1\n",
                "max-visits: 1\n",
                "max-visits: 2\n",
            ]),
            line(&["", "", "", "priority: 2\n", "frequency: 0\n", "max-choices: 1\n"]),
            line(&["on-arrival: DO\n", "on-arrival: DO; DO\n"]),
            line(&["", "", "", "", "on-departure: DO\n", "call: root.aid\n"]),
            match (scene, seed % 4) {
                (4, _) => line(&["", "game-over: yes\n"]),
                (2, 0) => "go-to-ref: way if a > 1\n".into(),
                _ => line(&["", "", "", &onward]),
            },
        ];
        let options = line(&["§", "§ §", "§ § last"]);
        let options = BTreeSet::from_iter(options.split(' ').map(|it| format!("- @{it}\n")));
        let options = String::from_iter(options);
        write!(text, "\n@s{scene}\ntitle: Scene\n{}\nWords.\n\n{options}\n", header.concat())
            .unwrap();
    }
    text +=
        &line(&["\n@aid\non-arrival: DO\n\n@last\ntitle: Last\nview-if: TEST\ngame-over: yes\n"]);
    text + "---\nname: N\n" + &line(&["", "min: 0\nmax: 6\n", "initial: 2\nis-valid: n < 5\n"])
}

const SUGARCUBE: [&[&str]; 2] = [
    &[
        "$a >= #",
        "$a is #",
        "$a + $n > #",
        "$n < #",
        "$mood is 'calm'",
        "$mood",
        "!$mood && $a > #",
        "($mood || $a) == #",
        "visited('§') > 1",
        "$bag.includes('key')",
    ],
    &[
        "$a += 1",
        "$a += #",
        "$a to #",
        "$n -= 1",
        "$n to $a * 2",
        "$n to random(0, 2)",
        "$mood to 'calm'",
        "$mood to #",
        "$mood to $a > #",
        "$bag.push('key')",
    ],
];

pub(super) fn twee(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let mut line = |items: &[&str]| writer.line(items, SUGARCUBE);
    let mut text =
        line(&[":: StoryInit\n<<set $a to 0, $n to #, $bag to []>>\n\n:: Start\n[[s0]]\n"]);
    for passage in 0..5 {
        let body = [
            line(&["", "<<set DO>>", "<<if TEST>><<set DO>><</if>>"]),
            line(&[
                "",
                "",
                "<<includeall `QBN.cards(1)` 'content'>>",
                "<<includeall `QBN.cards()` 'content'>>",
                "<<linkreplace 'Look'>><<set DO>><</linkreplace>>",
            ]),
            line(&["[[§]]", "[[On|§][DO]]", "<<if TEST>>[[§]]<<else>>[[§]]<</if>>"]),
            line(&["", "<<if TEST>>[[§]]<</if>>"]),
        ];
        write!(text, "\n:: s{passage}\n{}\n", body.concat()).unwrap();
    }
    for card in 0..2 {
        let tags = line(&["card", "card req-a-gt-#", "sticky-card req-n-lt-#", "card urgent"]);
        write!(text, "\n:: c{card} [{tags}]\n{}\n", line(&["<<set DO>>"])).unwrap();
    }
    text
}
