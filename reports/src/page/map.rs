//! The data of the page's section on the map. `map-data.js` describes it from the other side.

mod layout;

use std::collections::BTreeMap;

use serde::Serialize;
use storydeck_engine::internal::tables;
use storydeck_sim::openings::{Guards, Make, Maker, Spot, Wait};
use storydeck_sim::{Results, SimError, Target, Verdict};

use super::Inputs;
use crate::GroupBy;
use crate::graph::atlas::{Atlas, Item, View};
use crate::graph::marks::Marks;
use crate::graph::nodes::title;
use crate::layout::width;
use layout::{Budget, Laid, lay};

/// A deck of up to this many cards can be seen whole, as well as by groups.
const WHOLE: usize = 300;
/// For the overview or the whole, and for all groups together.
const STEPS: [usize; 2] = [4_000_000, 20_000_000];

/// Lists are by spot unless they say otherwise: cards, then endings and objectives.
#[derive(Serialize)]
struct Map<'a> {
    cards: usize,
    /// The cards from this one on are stretches of chapters.
    written: usize,
    endings: usize,
    id: Vec<String>,
    /// By card.
    title: Vec<String>,
    /// By player: the runs that reached each.
    hits: Vec<Vec<u64>>,
    /// The cards that are dealt from a pile, or are where the story begins.
    unled: Vec<u8>,
    proofs: BTreeMap<Spot, &'a str>,
    unknown: Vec<Spot>,
    no_return: BTreeMap<Spot, Vec<&'a str>>,

    tests: Vec<(String, bool, bool, Vec<u32>)>,
    changes: Vec<(String, Vec<[u32; 2]>)>,
    waits: Vec<Vec<Noted<'a>>>,
    /// Followed by those of time and of the game.
    makes: Vec<Vec<Noted<'a>>>,
    leads: Vec<(Spot, Spot, String)>,

    grouped_by: Option<String>,
    groups: Vec<String>,
    /// By card.
    group: Vec<u32>,
    whole: Option<Laid>,
    overview: Option<Laid>,
    /// By group.
    views: Vec<Laid>,
}

/// A test or a change, with where it stands if that is not the card itself.
#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Noted<'a> {
    Plain(u32),
    At(u32, &'static str, &'a str),
}

pub(super) fn data(inputs: Inputs<'_>) -> Result<impl Serialize, SimError> {
    let atlas = Atlas::new(inputs.report.loaded, GroupBy::Auto);
    let (deck, openings) = (atlas.deck, &atlas.openings);
    let (cards, spots) = (deck.cards().len(), openings.spots.len());
    let titles: Vec<_> = deck.cards().map(|it| title(deck, it.id()).unwrap_or_default()).collect();
    let id: Vec<_> = openings.spots.iter().map(|it| it.name(deck)).collect();

    let Marks { verdicts, no_return } = Marks::new(&atlas, inputs.checked);
    let (mut proofs, mut unknown) = (BTreeMap::new(), Vec::new());
    for (spot, verdict) in (0..).zip(verdicts) {
        match verdict {
            Verdict::Reached { .. } => {}
            _ if openings.spots[spot as usize].is_implied(deck) => {}
            Verdict::Unreachable { proof, .. } => _ = proofs.insert(spot, &**proof),
            _ => unknown.push(spot),
        }
    }
    let messages = no_return
        .into_iter()
        .map(|(spot, findings)| (spot, findings.iter().map(|it| &*it.message).collect()));

    let (mut waits, mut makes) = (vec![Vec::new(); spots], vec![Vec::new(); spots + 2]);
    for &Wait { spot, guards, test } in &openings.waits {
        waits[spot as usize].push(match guards {
            Guards::Itself => Noted::Plain(test),
            Guards::Pile => Noted::At(test, "pile", ""),
            Guards::Lead => Noted::At(test, "lead", ""),
            Guards::Choice(id) => Noted::At(test, "choice", atlas.choice(id)),
        });
    }
    for &Make { maker, change, choice } in &openings.makes {
        let place = match maker {
            Maker::Card(spot) => spot as usize,
            Maker::Time => spots,
            Maker::Game => spots + 1,
        };
        makes[place].push(
            choice.map_or(Noted::Plain(change), |id| Noted::At(change, "choice", atlas.choice(id))),
        );
    }
    let mut unled: Vec<_> =
        tables(deck).cards.iter().map(|card| u8::from(card.pile.is_some())).collect();
    openings
        .starts
        .iter()
        .for_each(|&spot| unled.get_mut(spot as usize).into_iter().for_each(|it| *it = 1));

    let boxes = Boxes { atlas: &atlas, id: &id, titles: &titles };
    let has_groups = !atlas.groups.names.is_empty();
    let whole = (cards <= WHOLE || !has_groups).then(|| boxes.lay(&atlas.whole(), None, STEPS[0]));
    let overview = has_groups.then(|| boxes.lay(&atlas.overview(), None, STEPS[0]));
    let share = (STEPS[1] / atlas.groups.names.len().max(1)).min(STEPS[0]);
    let views = (0..)
        .zip(atlas.group_views())
        .map(|(group, view)| boxes.lay(&view, Some(group), share))
        .collect();

    let leads = openings.leads.iter().map(|it| (it.from, it.to, atlas.lead_words(it.by))).collect();
    let Atlas { openings, groups, .. } = atlas;
    let ends = |range: std::ops::Range<u32>| [range.start, range.end];
    Ok(Map {
        cards,
        written: tables(deck).written_cards(),
        endings: deck.endings().len(),
        id,
        title: titles,
        hits: inputs.report.each_player().map(|it| hits(it.results)).collect(),
        unled,
        proofs,
        unknown,
        no_return: messages.collect(),
        tests: openings
            .tests
            .into_iter()
            .map(|it| (it.words, it.holds_at_start, it.is_thread, it.needs))
            .collect(),
        changes: openings
            .changes
            .into_iter()
            .map(|it| (it.words, it.meets.into_iter().map(ends).collect()))
            .collect(),
        waits,
        makes,
        leads,
        grouped_by: groups.by,
        groups: groups.names,
        group: groups.of,
        whole,
        overview,
        views,
    })
}

fn hits(results: &Results) -> Vec<u64> {
    let goals = results.endings.iter().chain(&results.objectives).map(|turns| turns.runs());
    results.deck.cards().map(|card| results.card(card.id()).played.runs).chain(goals).collect()
}

/// Sizes each box for the words that the page will put in it.
struct Boxes<'a> {
    atlas: &'a Atlas<'a>,
    id: &'a [String],
    titles: &'a [String],
}

impl Boxes<'_> {
    fn lay(&self, view: &View, group: Option<u32>, steps: usize) -> Laid {
        let title = |item: &Item| match *item {
            Item::Spot(spot) => self.titles.get(spot as usize).map_or("", String::as_str),
            _ => "",
        };
        let titled = view.items.iter().filter(|item| !title(item).is_empty()).count();
        let height = if titled * 2 > view.items.len() { 52 } else { 40 };
        let pixels = |item: &Item| {
            let (name, small) = match *item {
                Item::Spot(spot) => self.columns(spot, group, width(title(item))),
                Item::Group(group) => (width(&self.atlas.groups.names[group as usize]), 12),
                Item::Quality(..) => (0, 0),
            };
            // The ends of an ending or an objective are not square.
            let margin = if matches!(*item, Item::Spot(spot) if spot as usize >= self.titles.len())
            {
                28
            } else {
                18
            };
            (name * 15 / 2).max(small * 6).clamp(56, 156) as u32 / 2 * 2 + margin
        };
        lay(view, height, pixels, &mut Budget(steps))
    }

    /// The widths of a spot's name, and of the smaller lines under it.
    fn columns(&self, spot: Spot, group: Option<u32>, title: usize) -> (usize, usize) {
        let (atlas, id) = (self.atlas, &self.id[spot as usize]);
        let own = atlas.group(spot).map(|it| &*atlas.groups.names[it as usize]);
        let name = own.and_then(|own| id.strip_prefix(own)?.strip_prefix('.')).unwrap_or(id);
        let note = match atlas.openings.spots[spot as usize] {
            Target::Card(_) if group.is_some() && atlas.group(spot) != group => {
                own.map_or(0, width) + 3
            }
            target if target.kind_in(atlas.deck) == "card" => {
                atlas.undrawn(spot).iter().map(|test| width(test) + 5).sum()
            }
            _ => atlas.undrawn(spot).iter().map(|test| width(test) + 5).sum::<usize>() + 10,
        };
        (width(name), note.max(title))
    }
}
