//! The hand or the choices, numbered for picking.

use storydeck_engine::internal::{Pause, Pick};
use storydeck_engine::{Beat, Error, FailedTest, Playthrough};
use storydeck_sim::Playtest;

/// What the player is shown to pick from.
#[derive(Debug, Default)]
pub struct Menu(Vec<MenuItem>);

/// One card or choice.
#[derive(Debug)]
#[non_exhaustive]
pub struct MenuItem {
    /// What it is.
    pub pick: Pick,
    /// What the deck calls it.
    pub id: String,
    /// What to type for it. Only what is open has a number.
    pub number: Option<usize>,
    pub(super) label: String,
    pub(super) detail: String,
    pub(super) pile: String,
    pub(super) odds: Option<f64>,
    pub(super) was_taken: bool,
    pub(super) locks: Vec<FailedTest>,
}

impl Menu {
    /// What a run offers as it stands. At a dead end that is whatever is locked.
    pub fn of(play: &Playtest) -> Self {
        let items = match play.pause() {
            Pause::Hand | Pause::Idle => hand(play.game()),
            Pause::Choice | Pause::Over => choices(play.game()),
            Pause::Step | Pause::Stuck(_) => Ok(Vec::new()),
        };
        // Every handle is the playthrough's own, so none is refused.
        let mut items = items.unwrap_or_default();
        let numbers = items.iter_mut().filter_map(|item| item.number.as_mut());
        numbers.zip(1..).for_each(|(number, nth)| *number = nth);
        Self(items)
    }

    /// All of it, in the order shown.
    pub fn items(&self) -> &[MenuItem] {
        &self.0
    }

    /// The item with this number, or else this id, or else this label, in any case.
    pub fn find(&self, typed: &str) -> Option<&MenuItem> {
        let number = typed.parse::<usize>().ok();
        let is_like = |word: &str| word.to_lowercase() == typed.to_lowercase();
        let find = |test: &dyn Fn(&MenuItem) -> bool| self.0.iter().find(|item| test(item));
        find(&|item| number.is_some() && item.number == number)
            .or_else(|| find(&|item| item.id == typed))
            .or_else(|| find(&|item| is_like(&item.id)))
            .or_else(|| find(&|item| is_like(&item.label)))
    }
}

impl MenuItem {
    /// What it needs, if it is locked.
    pub fn lock(&self) -> Option<String> {
        let tests: Vec<_> = self.locks.iter().map(FailedTest::to_string).collect();
        self.number.is_none().then(|| match tests.is_empty() {
            true => "a test that cannot be worked out".into(),
            false => tests.join(" and "),
        })
    }
}

fn hand(game: &Playthrough) -> Result<Vec<MenuItem>, Error> {
    let mut items = Vec::new();
    for pile in game.deck().piles().filter(|pile| !pile.is_auto()) {
        for dealt in game.hand(pile.id())? {
            items.push(MenuItem {
                pick: Pick::Card(dealt.card),
                id: game.deck().card(dealt.card)?.name().into(),
                number: dealt.playable.then_some(0),
                label: game.title(dealt.card)?,
                detail: String::new(),
                pile: pile.name().into(),
                odds: game.card_odds(dealt.card).unwrap_or_default(),
                was_taken: false,
                locks: game.locks(dealt.card)?,
            });
        }
    }
    Ok(items)
}

fn choices(game: &Playthrough) -> Result<Vec<MenuItem>, Error> {
    let step = game.step();
    let options = match step.as_ref().and_then(|step| step.beat()) {
        Some(Beat::Choice { options, .. }) => options,
        _ => Vec::new(),
    };
    let item = |offered: &storydeck_engine::Offered| {
        let (choice, id) = (offered.choice, game.deck().choice(offered.choice)?.name());
        let option = options.iter().find(|option| option.id == id);
        Ok(MenuItem {
            pick: Pick::Choice(choice),
            id: id.into(),
            number: offered.open.then_some(0),
            label: game.label(choice)?,
            detail: option.and_then(|option| option.detail.clone()).unwrap_or_default(),
            pile: String::new(),
            odds: game.choice_odds(choice).unwrap_or_default(),
            was_taken: step.is_some() && game.has_taken(choice)?,
            locks: game.explain_choice(choice)?,
        })
    };
    game.choices().iter().map(item).collect()
}
