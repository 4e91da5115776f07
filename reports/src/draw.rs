//! One deal, for a designer to look at.

use std::io::{self, Write};

use serde::Serialize;
use storydeck_engine::internal::{eligible_choices, opening_steps, tables};
use storydeck_engine::{CardId, Error, FailedTest, Offered, Playthrough, Step};

use crate::figures::percent;
use crate::layout::{BOLD, DIM, DOUBTFUL, PLAIN, Screen, shortened, width};
use crate::{json, steps};

/// What a playthrough would be dealt now.
#[derive(Debug, Serialize)]
pub struct Draw {
    storydeck: &'static str,
    version: u32,
    /// The id of the chapter that conditions read.
    #[serde(skip_serializing_if = "Option::is_none")]
    chapter: Option<String>,
    hand: Vec<Held>,
    why: Vec<Why>,
}

#[derive(Debug, Serialize)]
struct Held {
    id: String,
    playable: bool,
    /// `None` for a choice of an imported story.
    pile: Option<String>,
    /// Whether its pile plays itself.
    auto: bool,
    title: String,
    /// As it would read now, before its `do` has run.
    text: Option<String>,
    /// The probability that its `when` holds, under `--all`.
    chance: Option<f64>,
    /// The odds of its stat check.
    odds: Option<f64>,
    locks: Vec<String>,
    /// Its beats or its node, up to its first choice or roll.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_json")]
    steps: Vec<Step>,
}

fn as_json<S: serde::Serializer>(steps: &[Step], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(steps.iter().map(|step| {
        let mut json = crate::replay::step_json(step, true);
        json.as_object_mut().map(|fields| fields.shift_remove("event"));
        json
    }))
}

#[derive(Debug, Serialize)]
struct Why {
    id: String,
    can_be_dealt: bool,
    message: String,
}

impl Draw {
    /// Deals every pile, or with `all` lists every eligible card, and explains the cards in `why`.
    pub fn new(mut game: Playthrough, all: bool, why: &[CardId]) -> Result<Self, Error> {
        let deck = game.deck().clone();
        let explain = |&card: &CardId| {
            let explanation = game.explain(card)?;
            Ok(Why {
                id: deck.card(card)?.name().into(),
                can_be_dealt: explanation.can_be_dealt(),
                message: explanation.to_string(),
            })
        };
        // Before the deal, which would fill a kept hand.
        let why = why.iter().map(explain).collect::<Result<_, Error>>()?;

        let mut hand = Vec::new();
        for pile in deck.piles() {
            let cards: Vec<_> = match all {
                true => game
                    .peek(pile.id())?
                    .iter()
                    .map(|it| (it.card, it.playable, Some(it.chance)))
                    .collect(),
                false => {
                    game.deal(pile.id())?.iter().map(|it| (it.card, it.playable, None)).collect()
                }
            };
            for (card, playable, chance) in cards {
                hand.push(Held {
                    id: deck.card(card)?.name().into(),
                    playable,
                    pile: Some(pile.name().into()),
                    auto: pile.is_auto(),
                    title: game.title(card)?,
                    text: game.text(card)?,
                    chance,
                    odds: game.card_odds(card).unwrap_or_default(),
                    locks: in_words(game.locks(card)?),
                    steps: opening_steps(&game, card),
                });
            }
        }
        let choices = if all { eligible_choices(&game)? } else { game.choices().to_vec() };
        for Offered { choice, open, .. } in choices {
            let named = deck.choice(choice)?;
            hand.push(Held {
                id: named.leads_to().map_or(named.name(), |card| card.name()).into(),
                playable: open,
                pile: None,
                auto: false,
                title: game.label(choice)?,
                text: named.leads_to().map(|card| game.text(card.id())).transpose()?.flatten(),
                chance: None,
                odds: game.choice_odds(choice).unwrap_or_default(),
                locks: in_words(game.explain_choice(choice)?),
                steps: Vec::new(),
            });
        }
        let all = tables(&deck);
        let chapter =
            all.story.spine.as_ref().map(|spine| &*all.qualities[spine.chapter as usize].name);
        let chapter = chapter.map(|name| game.get(name)).transpose()?.map(|it| it.to_string());
        Ok(Self { storydeck: "draw", version: json::VERSION, chapter, hand, why })
    }

    /// Writes the deal as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        json::write(to, self)
    }

    /// The deal as a list, pile by pile, and `with_text` what each card says.
    pub fn list(&self, with_text: bool) -> String {
        let mut screen = Screen::default();
        if let Some(chapter) = &self.chapter {
            let how = "Piles are dealt while an objective waits. `--set chapter=ID` tries another.";
            screen
                .flow(0, 0, &[(BOLD, &format!("Chapter {chapter}"))])
                .flow(0, 0, &[(DIM, how)])
                .end();
        }
        let ids = self.hand.iter().map(|held| width(&held.id)).max().unwrap_or(0).min(36);
        for pile in self.hand.chunk_by(|a, b| a.pile == b.pile) {
            screen.put(BOLD, pile[0].pile.as_deref().unwrap_or("choices")).gap(1);
            screen.put(DIM, if pile[0].auto { "(auto: plays itself)" } else { "" }).end();
            for held in pile {
                screen.gap(2).left(PLAIN, &held.id, ids).gap(2);
                if held.title != held.id {
                    screen.put(PLAIN, &shortened(&held.title, 70)).gap(2);
                }
                if let Some(node) = held.steps.iter().find(|step| step.beat().is_none()) {
                    screen.put(DIM, &format!("[{}]", node.kind.name)).gap(2);
                }
                let chance =
                    held.chance.filter(|&chance| chance < 1.0).map(|it| ("is eligible", it));
                for (what, odds) in
                    chance.into_iter().chain(held.odds.map(|odds| ("passes its check", odds)))
                {
                    screen.put(DIM, &format!("{what} {} of the time", percent(odds))).gap(2);
                }
                screen.end();
                if !held.playable {
                    screen.gap(4).put(DOUBTFUL, "locked").gap(1).wrapped(
                        PLAIN,
                        &format!("until {}", held.locks.join(" and ")),
                        11,
                        4,
                    );
                }
                if let Some(text) = held.text.as_ref().filter(|_| with_text) {
                    screen.prose(text, 4);
                }
                for step in held.steps.iter().filter(|_| with_text) {
                    steps::show(&mut screen, step, 4);
                }
            }
        }
        if self.hand.is_empty() {
            screen.put(PLAIN, "The hand is empty: nothing is eligible.").end();
            if self.why.is_empty() {
                screen.put(DIM, "`--why CARD` says what keeps a card out.").end();
            }
        }
        for why in &self.why {
            screen.end().wrapped(PLAIN, &format!("`{}` {}.", why.id, why.message), 0, 12);
        }
        screen.finish()
    }
}

fn in_words(tests: Vec<FailedTest>) -> Vec<String> {
    tests.iter().map(FailedTest::to_string).collect()
}
