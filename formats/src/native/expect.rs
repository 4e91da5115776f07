//! Reads the deck's `expect` and `allow`.

use storydeck_engine::internal::model::{
    Allowance, Claim, Expectation, Expr, ExprKind, Milestone, Name, Share,
};
use storydeck_engine::{Diagnostic, Span};

use super::fields::Fields;
use super::values::number;
use super::{Reader, keys};
use crate::tree::Node;

const DEFAULT_TOLERANCE: f64 = 0.01;
const NO_DEAD_ENDS: &str = "no dead ends";

/// The keys that say what an expectation is about. It has just one.
const TOPICS: [&str; 7] = ["ending", "objective", "card", "dealt", "always", "never", "dead_ends"];
const RATE_KEYS: [&str; 4] = ["at_least", "at_most", "by_turn", "tolerance"];
const CARD_RULES: [&str; 2] = ["max_plays", "never_before"];
const ONE_EACH: &str = "give each its own item of `expect`";

/// A claim, and the words that name it unless the writer gives others.
type Worded = (Claim, String);

impl Reader<'_> {
    pub(super) fn expectations(&mut self, node: &Node) {
        for item in self.items(node, "expect", &keys::EXPECTATION) {
            let expectation = self.expectation(item);
            self.model.expectations.extend(expectation);
        }
    }

    fn expectation(&mut self, item: &Node) -> Option<Expectation> {
        let span = self.span(item);
        if item.text().is_some_and(|words| words.trim().eq_ignore_ascii_case(NO_DEAD_ENDS)) {
            let name = Name::new(NO_DEAD_ENDS, span);
            return Some(Expectation { name, claim: Claim::NoDeadEnds });
        }
        let fields = self.fields(item, &keys::EXPECTATION)?;
        let given = fields.get("name").and_then(|name| self.name(name, "name"));
        let (claim, words) = self.claim(&fields, span)?;
        let name = Name::new(given.map_or(words.into(), |name| name.text), span);
        Some(Expectation { name, claim })
    }

    fn claim(&mut self, fields: &Fields, span: Span) -> Option<Worded> {
        let mut topics = TOPICS.into_iter().filter(|topic| fields.has(topic));
        let Some(topic) = topics.next() else {
            self.missing(fields, "`ending`, `objective`, `card`, `dealt`, `always` or `never`");
            return None;
        };
        topics.for_each(|other| self.apart(fields, topic, other, ONE_EACH));
        if topic != "card" {
            CARD_RULES.into_iter().for_each(|key| self.only_with(fields, key, "card"));
        }
        let rule = CARD_RULES.into_iter().find(|key| topic == "card" && fields.has(key));
        let kind = match (topic, rule) {
            ("ending", _) => Milestone::Ending,
            ("objective", _) => Milestone::Objective,
            ("card", None) => Milestone::Played,
            ("dealt", _) => Milestone::Dealt,
            _ => return self.rule(fields, rule.unwrap_or(topic)),
        };
        let name = fields.get(topic).and_then(|node| self.name(node, topic));
        let (share, name) = (self.range(fields, kind, span)?, name?);
        let words = rate_in_words(kind, &name.text, share);
        Some((Claim::Rate(kind, name, share), words))
    }

    /// A claim that one run can break.
    fn rule(&mut self, fields: &Fields, key: &str) -> Option<Worded> {
        for other in RATE_KEYS {
            self.apart(fields, key, other, &format!("`{key}` is about every run, not a share"));
        }
        let node = fields.get(key)?;
        match key {
            "always" | "never" => {
                let mut test = self.condition(fields, key)?;
                if key == "never" {
                    test = Expr::new(ExprKind::Not(Box::new(test)), self.span(node));
                }
                let tests: Vec<_> = node.one_or_more().iter().filter_map(Node::text).collect();
                let words = format!("{key} {}", tests.join(" and "));
                Some((Claim::Always(test), words.split_whitespace().collect::<Vec<_>>().join(" ")))
            }
            "dead_ends" => {
                if !["none", "0"].contains(&&*self.words(node, key)?.to_ascii_lowercase()) {
                    let message = "`dead_ends` can only be `none`";
                    let hint = "to accept a dead end, list it under `allow`";
                    self.error("bad-value", self.span(node), message, hint);
                }
                Some((Claim::NoDeadEnds, NO_DEAD_ENDS.into()))
            }
            "max_plays" => {
                self.apart(fields, key, "never_before", ONE_EACH);
                let most = self.count(node, key, 0)?;
                let card = self.name(fields.get("card")?, "card")?;
                let words = match most {
                    0 => format!("{} is never played", card.text),
                    1 => format!("{} is played at most once", card.text),
                    _ => format!("{} is played at most {most} times", card.text),
                };
                Some((Claim::MaxPlays(card, most), words))
            }
            _ => {
                let (early, late) =
                    (self.name(node, key)?, self.name(fields.get("card")?, "card")?);
                if early.text == late.text {
                    let hint = "name the card that must be played first";
                    self.error("bad-value", early.span, "a card cannot wait for itself", hint);
                }
                let words = format!("{} is never played before {}", late.text, early.text);
                Some((Claim::NeverBefore(late, early), words))
            }
        }
    }

    fn range(&mut self, fields: &Fields, kind: Milestone, span: Span) -> Option<Share> {
        if !fields.has("at_least") && !fields.has("at_most") {
            let what = match kind {
                Milestone::Played => "`at_least`, `at_most`, `max_plays` or `never_before`",
                _ => "`at_least` or `at_most`",
            };
            self.missing(fields, what);
            return None;
        }
        self.apart(fields, "dealt", "by_turn", "use `card`, which counts plays");
        let by_turn = fields.get("by_turn").map(|node| self.count(node, "by_turn", 0));
        let mut read = |key, absent| match fields.has(key) {
            true => self.percentage(fields.get(key)?, key),
            false => Some(absent),
        };
        let (low, high) = (read("at_least", 0.0), read("at_most", 1.0));
        let tolerance = read("tolerance", DEFAULT_TOLERANCE)?;
        let share = Share { at_least: low?, at_most: high?, tolerance, by_turn: by_turn.flatten() };
        if share.at_least > share.at_most {
            self.error("conflict", span, "`at_least` is above `at_most`", "swap the two");
        }
        let is_swallowed = |room: f64| room > 0.0 && room <= tolerance + f64::EPSILON;
        for (room, rate) in [(share.at_least, "0%"), (1.0 - share.at_most, "100%")] {
            if is_swallowed(room) {
                let (wide, fit) = (percent(tolerance), percent(room / 4.0));
                let message = format!("with a tolerance of {wide}, even {rate} of runs would pass");
                let hint = format!("set a smaller one, as in `tolerance: {fit}`");
                self.diagnostics.push(Diagnostic::warning("no-effect", span, message, hint));
            }
        }
        Some(share)
    }

    /// `10%` or `0.1`, as a fraction.
    pub(super) fn percentage(&mut self, node: &Node, key: &str) -> Option<f64> {
        let text = self.words(node, key)?.trim();
        // A tolerance of 0.5 is far likelier to mean half a point than fifty.
        let doubtful = if key == "tolerance" { 0.1 } else { 1.0 };
        let whole = if key == "slips" { "picks" } else { "runs" };
        let (message, hint) = match (text.strip_suffix('%').and_then(number), number(text)) {
            (Some(points), _) if (0.0..=100.0).contains(&points) => return Some(points / 100.0),
            (_, Some(bare)) if (0.0..doubtful).contains(&bare) => return Some(bare),
            (_, Some(bare)) if (doubtful..=1.0).contains(&bare) => (
                format!("`{text}` could mean {text}% or {}", percent(bare)),
                "write the one that you mean, with its `%`".into(),
            ),
            (_, Some(bare)) if (1.0..=100.0).contains(&bare) => (
                format!("`{key}` takes a share of {whole}, not a count"),
                format!("write `{text}%` if that is what you mean"),
            ),
            _ => (
                format!("`{key}` takes a share of {whole}, from 0% to 100%"),
                "write it as `10%` or as `0.1`".into(),
            ),
        };
        self.error("bad-value", self.span(node), message, hint);
        None
    }

    pub(super) fn allowances(&mut self, node: &Node) {
        for item in self.items(node, "allow", &keys::ALLOWANCE) {
            let Some(fields) = self.fields(item, &keys::ALLOWANCE) else { continue };
            let finding = self.required(&fields, "finding").and_then(|it| self.name(it, "finding"));
            let reason = self.required(&fields, "reason").and_then(|it| self.name(it, "reason"));
            let subjects = match fields.get("for") {
                Some(node) => self.subjects(node),
                None => vec![None],
            };
            let (Some(finding), Some(reason)) = (finding, reason) else { continue };
            self.model.allowances.extend(subjects.into_iter().map(|subject| Allowance {
                finding: finding.clone(),
                subject,
                reason: reason.text.to_string(),
            }));
        }
    }

    /// Unlike other names these may hold commas, as the name of an expectation does.
    fn subjects(&mut self, node: &Node) -> Vec<Option<Name>> {
        if node.one_or_more().is_empty() {
            let hint = "name what is allowed, or leave `for` out to allow them all";
            self.error("bad-value", self.span(node), "`for` lists nothing", hint);
        }
        node.one_or_more().iter().filter_map(|item| self.name(item, "for")).map(Some).collect()
    }
}

fn rate_in_words(kind: Milestone, name: &str, share: Share) -> String {
    let event = match kind {
        Milestone::Ending => format!("ending {name} is reached"),
        Milestone::Objective => format!("objective {name} is met"),
        Milestone::Played => format!("{name} is played"),
        Milestone::Dealt => format!("{name} is dealt"),
    };
    let deadline = share.by_turn.map_or_else(String::new, |turn| format!(" by turn {turn}"));
    let (low, high) = (percent(share.at_least), percent(share.at_most));
    let range = match (share.at_least > 0.0, share.at_most < 1.0) {
        _ if low == high => low,
        (true, true) => format!("{low} to {high}"),
        (false, true) => format!("at most {high}"),
        (_, false) => format!("at least {low}"),
    };
    format!("{event}{deadline} in {range} of runs")
}

/// Rounded only enough to hide the error of dividing by 100.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1e10).round() / 1e8 + 0.0)
}
