//! A view in words, ready for any format.

use serde::Serialize;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck};
use storydeck_formats::internal::printable;
use storydeck_sim::openings::Spot;
use storydeck_sim::{Target, Verdict};

use super::atlas::{Atlas, Edge, Item, Kind, View};
use super::marks::Marks;
use crate::figures::count;
use crate::layout::shortened;
use crate::words::wording;

/// The widest line of a label.
const COLUMNS: usize = 48;

pub(super) struct Drawing<'a> {
    pub(super) title: Option<&'a str>,
    pub(super) grouped_by: Option<&'a str>,
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) edges: &'a [Edge],
    /// Places in `nodes`, under the name of their group or under none.
    pub(super) clusters: Vec<(Option<&'a str>, Vec<usize>)>,
}

#[derive(Default, Serialize)]
pub(super) struct Node<'a> {
    pub(super) kind: &'static str,
    pub(super) id: String,
    title: Option<String>,
    group: Option<&'a str>,
    file: Option<String>,
    line: Option<usize>,
    waits_for: Vec<&'a str>,
    cards: Option<usize>,
    remark: Option<String>,
    pub(super) verdict: Option<&'static str>,
    pub(super) no_return: Vec<&'a str>,
    #[serde(skip)]
    pub(super) is_centre: bool,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(atlas: &'a Atlas<'a>, view: &'a View, marks: Option<&Marks<'a>>) -> Self {
        let names = &atlas.groups.names;
        let mut members = vec![Vec::new(); names.len()];
        (0..).zip(&atlas.groups.of).for_each(|(spot, &group)| members[group as usize].push(spot));
        let node = |item: &Item| match item {
            &Item::Spot(spot) => {
                Node { is_centre: view.centre == Some(spot), ..Node::spot(atlas, spot, marks) }
            }
            &Item::Group(group) => {
                Node::group(&names[group as usize], &members[group as usize], marks)
            }
            Item::Quality(words, remark) => Node {
                kind: "quality",
                id: words.clone(),
                remark: Some(remark.clone()),
                ..Node::default()
            },
        };
        let named = names.iter().map(|name| Some(&**name));
        let mut clusters: Vec<_> = named.chain([None]).map(|name| (name, Vec::new())).collect();
        for (place, item) in view.items.iter().enumerate() {
            let group = if let &Item::Spot(spot) = item { atlas.group(spot) } else { None };
            clusters[group.map_or(names.len(), |it| it as usize)].1.push(place);
        }
        clusters.retain(|(_, places)| !places.is_empty());
        Self {
            title: atlas.deck.title(),
            grouped_by: atlas.groups.by.as_deref(),
            nodes: view.items.iter().map(node).collect(),
            edges: &view.edges,
            clusters,
        }
    }

    /// What is written beside an edge. A lead speaks for itself, and lines of groups would crowd.
    pub(super) fn label(&self, edge: &Edge) -> Option<String> {
        let is_bundle = [edge.from, edge.to].iter().any(|&end| self.nodes[end].kind == "group");
        (edge.kind != Kind::Leads && !is_bundle && !edge.why.is_empty()).then(|| line(&edge.why))
    }
}

impl<'a> Node<'a> {
    fn spot(atlas: &'a Atlas<'a>, spot: Spot, marks: Option<&Marks<'a>>) -> Self {
        let (deck, target) = (atlas.deck, atlas.openings.spots[spot as usize]);
        let place = atlas.loaded.sources().locate(target.span(deck));
        let (file, line) = place.map(|it| (it.file, it.line)).unzip();
        let findings = marks.and_then(|marks| marks.no_return.get(&spot)).into_iter().flatten();
        Self {
            kind: target.kind_in(deck),
            id: target.name(deck),
            title: if let Target::Card(id) = target { title(deck, id) } else { None },
            group: atlas.group(spot).map(|group| &*atlas.groups.names[group as usize]),
            file,
            line,
            waits_for: atlas.undrawn(spot),
            verdict: marks
                .map(|marks| marks.verdicts[spot as usize].name())
                .filter(|&it| it == "reached" || !target.is_implied(deck)),
            no_return: findings.map(|finding| &*finding.message).collect(),
            ..Self::default()
        }
    }

    fn group(name: &str, members: &[Spot], marks: Option<&Marks<'a>>) -> Self {
        let mut node =
            Self { kind: "group", id: name.into(), cards: Some(members.len()), ..Self::default() };
        let mut remarks = vec![count(members.len() as u64, "card")];
        if let Some(marks) = marks {
            let verdicts = members.iter().map(|&spot| marks.verdicts[spot as usize]);
            let dead =
                verdicts.clone().filter(|it| matches!(it, Verdict::Unreachable { .. })).count();
            let unknown = verdicts.filter(|it| **it == Verdict::Unknown).count();
            remarks
                .extend((dead > 0 && dead < members.len()).then(|| format!("{dead} unreachable")));
            remarks.extend((unknown > 0).then(|| format!("{unknown} unknown")));
            node.verdict = Some(match members.len() - dead {
                0 => "unreachable",
                rest if rest == unknown => "unknown",
                _ => "reached",
            });
            let findings = members.iter().filter_map(|spot| marks.no_return.get(spot)).flatten();
            node.no_return = findings.map(|finding| &*finding.message).collect();
        }
        Self { remark: Some(remarks.join(", ")), ..node }
    }

    /// The lines of its label. Marks are in words too, so that none rests on colour.
    pub(super) fn lines(&self) -> Vec<String> {
        let name = match self.kind {
            "ending" | "objective" | "chapter" => format!("{}: {}", self.kind, self.id),
            _ => self.id.clone(),
        };
        let waits =
            (!self.waits_for.is_empty()).then(|| format!("when {}", self.waits_for.join(" and ")));
        let verdict = self.verdict.filter(|it| *it != "reached").map(|it| format!("({it})"));
        let no_return = (!self.no_return.is_empty()).then(|| "(point of no return)".into());
        let lines =
            [Some(name), self.title.clone(), waits, self.remark.clone(), verdict, no_return];
        lines.iter().flatten().map(|it| line(it)).collect()
    }
}

pub(super) fn line(text: &str) -> String {
    shortened(&printable(text), COLUMNS)
}

/// A card's title, with `…` for whatever is worked out in play.
pub(crate) fn title(deck: &Deck, card: CardId) -> Option<String> {
    let tables = tables(deck);
    tables.card(card).title.map(|title| wording(tables, Some(title)))
}
