//! The data of the page's section on the cards: a column for each fact, with a row for each card.

mod counts;
mod evidence;
mod words;
mod written;

use std::collections::BTreeMap;

use serde::Serialize;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck};
use storydeck_sim::{Checked, Results, SimError, Target, Verdict};

use super::Inputs;
use crate::command::{command_line, for_shell};
use crate::story::written;
use crate::words::wording;
use counts::Counts;
use evidence::Evidence;
use words::Words;
use written::Written;

#[derive(Serialize)]
struct Cards<'a> {
    id: Vec<&'a str>,
    title: Vec<String>,
    /// A place in `piles`.
    pile: Vec<Option<usize>>,
    piles: Vec<&'a str>,
    /// Places in `tags`.
    tagged: Vec<Vec<usize>>,
    tags: Words,
    /// The cards that are in no pile and on no menu, and so are only ever led to.
    undealt: Vec<usize>,
    verdicts: Verdicts<'a>,
    /// What the check tried for all that is unknown.
    tried: &'a str,
    choices: Choices<'a>,
    players: Vec<Counts>,
    #[serde(flatten)]
    written: Written<'a>,
    #[serde(flatten)]
    evidence: Evidence,
    commands: Commands,
    /// The sentences and figures that the other columns point to.
    words: Words,
}

/// All that is not listed was reached.
#[derive(Default, Serialize)]
struct Verdicts<'a> {
    unknown: Vec<usize>,
    proofs: BTreeMap<usize, &'a str>,
}

#[derive(Serialize)]
struct Choices<'a> {
    card: Vec<Option<usize>>,
    path: Vec<&'a str>,
    label: Vec<String>,
    leads_to: Vec<Option<usize>>,
    verdicts: Verdicts<'a>,
}

/// Each lacks only a card's id.
#[derive(Serialize)]
struct Commands {
    /// By player.
    why: Vec<String>,
    route: String,
    /// The ids that a shell needs in quotes.
    quoted: BTreeMap<usize, String>,
}

pub(super) fn data(inputs: Inputs<'_>) -> Result<impl Serialize, SimError> {
    let Inputs { report, checked, .. } = inputs;
    let (deck, all) = (report.loaded.deck(), tables(report.loaded.deck()));
    // Where not every card can have everything, the rarest have most to tell.
    let mut rarest: Vec<CardId> = written(deck).map(|card| card.id()).collect();
    rarest.sort_by_key(|card| report.results.cards[card.index()].played.runs);

    let (mut words, mut tags) = (Words::default(), Words::default());
    // The chapters' own pile comes first, and is not shown.
    let (cards, hidden) = (&all.cards[..all.written_cards()], all.piles.len() - deck.piles().len());
    let mut is_dealt = vec![false; all.cards.len()];
    all.entries.iter().filter_map(|entry| entry.card).for_each(|it| is_dealt[it.index()] = true);
    Ok(Cards {
        id: written(deck).map(|card| card.name()).collect(),
        title: cards.iter().map(|card| wording(all, card.title)).collect(),
        pile: cards.iter().map(|card| card.pile.map(|it| it.0.index() - hidden)).collect(),
        piles: deck.piles().map(|pile| pile.name()).collect(),
        tagged: written(deck).map(|card| card.tags().map(|it| tags.place(it)).collect()).collect(),
        tags,
        undealt: (0..cards.len()).filter(|&at| !is_dealt[at]).collect(),
        verdicts: verdicts(checked, written(deck).map(|card| Target::Card(card.id()))),
        tried: &checked.tried,
        choices: choices(deck, checked),
        players: report.each_player().map(|it| Counts::new(it.results, &mut words)).collect(),
        written: Written::new(report.loaded, checked, &rarest),
        evidence: Evidence::new(inputs, &rarest, &mut words)?,
        commands: commands(inputs),
        words,
    })
}

fn verdicts(checked: &Checked, targets: impl Iterator<Item = Target>) -> Verdicts<'_> {
    let mut verdicts = Verdicts::default();
    for (at, target) in targets.enumerate() {
        match checked.verdict(target) {
            Verdict::Reached { .. } => {}
            Verdict::Unreachable { proof, .. } => _ = verdicts.proofs.insert(at, proof),
            _ => verdicts.unknown.push(at),
        }
    }
    verdicts
}

fn choices<'a>(deck: &'a Deck, checked: &'a Checked) -> Choices<'a> {
    let (choices, story) = (|| tables(deck).choices.iter(), &tables(deck).story);
    Choices {
        card: choices()
            .map(|it| it.owner.filter(|&card| !story.is_stretch(card)).map(CardId::index))
            .collect(),
        path: choices().map(|it| &*it.path).collect(),
        label: choices().map(|it| wording(tables(deck), it.label)).collect(),
        leads_to: choices().map(|it| it.leads_to.map(CardId::index)).collect(),
        verdicts: verdicts(checked, deck.choices().map(|it| Target::Choice(it.id()))),
    }
}

fn commands(inputs: Inputs<'_>) -> Commands {
    let first = inputs.report.results;
    let line = |name: &str, words: Vec<String>| {
        format!("{} --seed {}", command_line(name, &inputs.call.deck, words), first.seed)
    };
    let why =
        |results| format!("{} --runs {}", line("why", flags(inputs, Some(results))), first.runs);
    let quoted = written(&first.deck).map(|card| (card, for_shell(card.name())));
    let quoted = quoted.filter(|(card, word)| word != card.name());
    Commands {
        why: inputs.report.each_player().map(|it| why(it.results)).collect(),
        route: line("check", flags(inputs, None)) + " --route=",
        quoted: quoted.map(|(card, word)| (card.id().index(), word.into_owned())).collect(),
    }
}

/// The flags with which another command plays the same game as the same player.
fn flags(inputs: Inputs<'_>, results: Option<&Results>) -> Vec<String> {
    let mut words = inputs.call.replay_flags.clone();
    let player = results.map(|it| &it.player).filter(|it| it.name() != "random");
    words.extend(player.map(|player| format!("--player={}", player.name())));
    words
}
