//! What is measured at each value of a knob, and how a designer names it.

use storydeck_engine::Deck;
use storydeck_engine::internal::compiled::{Claim, Milestone};
use storydeck_engine::internal::model::Share;
use storydeck_engine::internal::{nearest, tables};

/// One number that comes of a deck's runs.
#[derive(Clone, Debug)]
pub struct Figure {
    /// `ending`, `objective`, `card`, `dealt`, `expect` or `run`.
    pub kind: &'static str,
    /// Its id, or an expectation's name.
    pub id: String,
    /// How it is counted.
    pub measure: Measure,
    /// The range that the deck expects it in.
    pub expected: Option<[f64; 2]>,
}

/// How a figure is counted. All but the last are shares of runs.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// Runs that get there.
    Reached(Milestone),
    /// Runs that count towards the expectation at this place if it is a rate, or else break it.
    Expected(usize),
    /// Runs that come to a dead end.
    DeadEnds,
    /// Runs that are cut off.
    Unfinished,
    /// Runs that stop on an error.
    Errors,
    /// The mean length of a run.
    Turns,
}

/// Why a name is no figure of a deck.
#[derive(Clone, Debug)]
pub struct UnknownFigure {
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub hint: String,
}

const OF_RUNS: [(&str, Measure); 4] = [
    ("dead_ends", Measure::DeadEnds),
    ("unfinished", Measure::Unfinished),
    ("errors", Measure::Errors),
    ("turns", Measure::Turns),
];

impl Figure {
    /// Every ending and objective, each expectation that counts something else, and how runs stop.
    pub fn usual(deck: &Deck) -> Vec<Self> {
        let is_repeat = |at: usize| {
            matches!(
                tables(deck).expectations[at].claim,
                Claim::Rate(
                    Milestone::Ending(_) | Milestone::Objective(_),
                    Share { by_turn: None, .. }
                )
            )
        };
        let mut all = Self::all_but_cards(deck);
        all.retain(|it| !matches!(it.measure, Measure::Expected(at) if is_repeat(at)));
        all
    }

    fn all_but_cards(deck: &Deck) -> Vec<Self> {
        let endings = deck.endings().map(|it| ("ending", it.name(), Milestone::Ending(it.id())));
        let objectives =
            deck.objectives().map(|it| ("objective", it.name(), Milestone::Objective(it.id())));
        let reached = endings.chain(objectives).map(|it| Self::reached(deck, it));
        let expected = tables(deck).expectations.iter().enumerate().map(|(at, it)| Self {
            kind: "expect",
            id: it.name.text.to_string(),
            measure: Measure::Expected(at),
            expected: Some(match it.claim {
                Claim::Rate(_, share) => [share.at_least, share.at_most],
                _ => [0.0, 0.0],
            }),
        });
        let of_runs = OF_RUNS.map(|(id, measure)| Self {
            kind: "run",
            id: id.into(),
            measure,
            expected: None,
        });
        reached.chain(expected).chain(of_runs).collect()
    }

    fn reached(deck: &Deck, (kind, id, milestone): (&'static str, &str, Milestone)) -> Self {
        let ranges = tables(deck).expectations.iter().filter_map(|it| match it.claim {
            Claim::Rate(other, Share { at_least, at_most, by_turn: None, .. }) => {
                (other == milestone).then_some([at_least, at_most])
            }
            _ => None,
        });
        let expected = ranges.reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])]);
        let expected = expected.filter(|[least, most]| least <= most);
        Self { kind, id: id.into(), measure: Measure::Reached(milestone), expected }
    }

    /// The figure that is called `KIND:ID`, or just `ID` if only one kind has that. An expectation
    /// may also be given by its place, as `expect:2`.
    pub fn named(deck: &Deck, name: &str) -> Result<Self, UnknownFigure> {
        let name = name.trim();
        let cards = deck.cards().filter(|it| it.chapter().is_none());
        let played =
            cards.map(|it| Self::reached(deck, ("card", it.name(), Milestone::Played(it.id()))));
        let mut all = Self::all_but_cards(deck);
        all.extend(played);
        let is_it = |it: &&Self| it.name() == name || it.is_at(name);
        if let Some(found) = all.iter().find(is_it) {
            return Ok(found.clone());
        } else if let Some(card) = name.strip_prefix("dealt:").and_then(|id| deck.card(id).ok()) {
            return Ok(Self::reached(deck, ("dealt", card.name(), Milestone::Dealt(card.id()))));
        }
        let names = Vec::from_iter(all.iter().filter(|it| it.id == name).map(Self::name));
        let (message, hint) = match &names[..] {
            [only] => return Self::named(deck, only),
            [] => {
                let id = name.split_once(':').map_or(name, |(_, id)| id);
                let near = nearest(id, all.iter().map(|it| &*it.id));
                let near = all.iter().find(|it| it.id == id || Some(&*it.id) == near);
                let hint = near.map_or(
                    "name an ending, an objective, a card or an expectation, or `turns`, `dead_ends` or `unfinished`".into(),
                    |near| format!("did you mean `{}`?", near.name()),
                );
                (format!("there is no figure called `{name}`"), hint)
            }
            _ => (
                format!("`{name}` is more than one thing"),
                format!("write `{}`", names.join("` or `")),
            ),
        };
        Err(UnknownFigure { message, hint })
    }

    /// `KIND:ID`.
    pub fn name(&self) -> String {
        format!("{}:{}", self.kind, self.id)
    }

    fn is_at(&self, name: &str) -> bool {
        matches!(self.measure, Measure::Expected(at) if name == format!("expect:{}", at + 1))
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(&self) -> bool {
        !matches!(self.measure, Measure::Turns)
    }
}
