//! Lowers chapters onto cards, before anything is compiled.
//!
//! Each stretch of beats between two waits becomes a card in a pile that plays itself. Two hidden
//! qualities say where the story stands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::beats::{Beats, add, mark, own_quality, progress_of, read};
use crate::model::{
    Arith, Beat, BeatKind, Card, Compare, DeckModel, Ending, Expr, ExprKind, Goal, Kind, Name,
    Objective, Pile, Quality, Salience, Selection, Step,
};
use crate::{Diagnostic, Span};

/// The pile of stretches, and the quality that holds the current beat.
pub(super) const STORY: &str = "(story)";
/// The ending of a finished story, and what `chapter` then is.
pub(super) const THE_END: &str = "the_end";
/// The most pairs of a `play` beat and a card that it can lead to.
const MAX_RETURNS: usize = 1_000_000;

/// What the compiler must know of the chapters once they are cards.
#[derive(Default)]
pub(super) struct Plan {
    /// The place of the first stretch among the cards.
    pub(super) first: usize,
    /// By stretch: its chapter, and the place of the first beat after its start.
    pub(super) stretches: Vec<(u32, u32)>,
    /// By beat: where it is written, its stretch, and for an objective the name of its progress.
    pub(super) beats: Vec<(Span, usize, Option<Name>)>,
    /// By chapter: how many beats it has.
    pub(super) lengths: Vec<u32>,
    /// By objective id: whether it is `external`, and whether it is assumed.
    pub(super) goals: Vec<(Box<str>, bool, bool)>,
    /// The name of the quality that holds the chapter.
    pub(super) chapter: &'static str,
    pub(super) implies_ending: bool,
    pub(super) is_plain: bool,
}

struct Spine<'a> {
    beats: Beats<'a>,
    plan: Plan,
    cards: Vec<Card>,
    /// By beat: what the quality [`STORY`] holds there.
    places: Vec<Name>,
    /// The names given to stretches and places so far, with how often each was wanted.
    taken: FxHashMap<String, u32>,
    /// Each objective beat, with its place.
    goals: Vec<(Name, Goal, usize)>,
    /// Each `play` beat: its card, its place, and the stretch that follows.
    plays: Vec<(Name, usize, Name)>,
}

/// Replaces every beat in the model. Gives a plan if there are chapters.
pub(super) fn lower(model: &mut DeckModel, diagnostics: &mut Vec<Diagnostic>) -> Option<Plan> {
    if !model.has_beats {
        return None;
    }
    let mut beats = Beats::new(model, diagnostics);
    model.cards.each(|card| beats.within(&card.id.text, &mut card.body));
    if model.chapters.is_empty() && !model.cards.is_empty() {
        model.qualities.extend(beats.into_picks());
        return None;
    }
    // A deck's own names win.
    let has_own = model.qualities.iter().any(|quality| &*quality.name.text == "chapter");
    let chapter = if has_own { "(chapter)" } else { "chapter" };
    let plan = Plan { first: model.cards.len(), chapter, is_plain: true, ..Plan::default() };
    let (cards, places, taken, goals, plays) = Default::default();
    let mut spine = Spine { beats, plan, cards, places, taken, goals, plays };
    spine.chapters(model);
    spine.finish(model);
    spine.returns(model);
    model.cards.extend(spine.cards.drain(..));
    spine.objectives(model);
    Some(spine.declare(model))
}

fn compare(left: Expr, op: Compare, right: ExprKind) -> Expr {
    let span = left.span;
    Expr::new(ExprKind::Compare(op, Box::new([left, Expr::new(right, span)])), span)
}

impl Spine<'_> {
    fn chapters(&mut self, model: &mut DeckModel) {
        for (index, chapter) in (0..).zip(&mut model.chapters) {
            let (id, beats) = (&chapter.id, std::mem::take(&mut chapter.beats));
            self.plan.lengths.push(beats.len() as u32);
            if beats.is_empty() {
                continue;
            }
            let name = self.unique(format!("chapter:{}", id.text), id.span);
            self.push([Step::Next(name.clone())]);
            self.begin(name, index, None);
            self.push([mark(self.plan.chapter, &id.text, id.span)]);
            for (number, beat) in (1..).zip(beats) {
                self.beat((index, &id.text), number, beat);
            }
        }
    }

    fn beat(&mut self, (index, chapter): (u32, &str), number: u32, mut beat: Beat) {
        let (span, place, when) = (beat.span, self.places.len(), beat.when.take());
        let awaited = match (&beat.kind, &beat.id) {
            (BeatKind::Objective(_), Some(name)) | (BeatKind::Play(name), _) => Some(name.clone()),
            _ => None,
        };
        let at = match &awaited {
            Some(name) => format!("at {}", name.text),
            None => format!("at beat {number} of {chapter}"),
        };
        let at = self.unique(at, span);
        let mut steps = vec![mark(STORY, &at.text, span)];
        self.places.push(at);
        self.plan.is_plain &= when.is_none() && is_plain(&beat);
        steps.append(&mut beat.effects);
        steps.push(Step::Place(place as u32));

        let goal =
            if let BeatKind::Objective(goal) = &beat.kind { Some(goal.clone()) } else { None };
        self.plan.beats.push((
            span,
            self.cards.len() - 1,
            goal.as_ref().and(awaited.as_ref()).map(progress_of),
        ));
        steps.extend(self.beats.lower(chapter, beat));
        let Some(awaited) = awaited else {
            return self.push(match when {
                Some(when) => vec![Step::If(when, steps, Vec::new())],
                None => steps,
            });
        };
        let then = self.unique(format!("chapter:{chapter}/{}", awaited.text), span);
        let go_on = || vec![Step::Next(then.clone())];
        let mut opens = None;
        if let Some(goal) = goal {
            let met = compare(
                read(&progress_of(&awaited)),
                Compare::AtLeast,
                ExprKind::Number(goal.target),
            );
            // Only the simulator gets this far. A game holds even a met objective until it advances.
            steps.push(Step::If(met.clone(), go_on(), Vec::new()));
            opens = Some(Expr::new(ExprKind::All(vec![self.is_at(place), met]), span));
            self.goals.push((awaited, goal, place));
        } else {
            self.plays.push((awaited, place, then.clone()));
        }
        self.push(match when {
            Some(when) => vec![Step::If(when, steps, go_on())],
            None => steps,
        });
        self.begin(then, index, opens);
    }

    /// Starts a stretch. Only the first, and those that an objective `opens`, are ever dealt.
    fn begin(&mut self, id: Name, chapter: u32, opens: Option<Expr>) {
        let pile = (self.cards.is_empty() || opens.is_some()).then(|| Name::new(STORY, id.span));
        self.plan.stretches.push((chapter, self.places.len() as u32));
        self.cards.push(Card { id, pile, when: opens, plays: Some(1), ..Card::default() });
    }

    fn push(&mut self, steps: impl IntoIterator<Item = Step>) {
        self.cards
            .last_mut()
            .into_iter()
            .zip([steps])
            .for_each(|(card, steps)| card.body.extend(steps));
    }

    fn unique(&mut self, name: String, span: Span) -> Name {
        match *self.taken.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => Name::new(name, span),
            uses => self.unique(format!("{name}~{uses}"), span),
        }
    }

    fn is_at(&self, place: usize) -> Expr {
        let Name { text, span } = self.places[place].clone();
        compare(read(&Name::new(STORY, span)), Compare::Equal, ExprKind::Text(text))
    }

    /// After the last beat comes the first ending that holds, or else the story's own.
    fn finish(&mut self, model: &mut DeckModel) {
        let span = model.chapters.last().map_or_else(Span::default, |chapter| chapter.id.span);
        if self.cards.is_empty() {
            self.begin(Name::new("chapter:", span), 0, None);
        }
        let finished = self.unique("finished".into(), span);
        self.push([mark(STORY, &finished.text, span), mark(self.plan.chapter, THE_END, span)]);
        self.places.push(finished);
        let tested = model.endings.iter().filter_map(|ending| {
            Some(Step::If(ending.when.clone()?, vec![Step::End(ending.id.clone())], Vec::new()))
        });
        self.push(tested.chain([Step::End(Name::new(THE_END, span))]));
        self.plan.implies_ending = model.endings.iter().all(|ending| &*ending.id.text != THE_END);
        if self.plan.implies_ending {
            model.endings.push(Ending { id: Name::new(THE_END, span), ..Ending::default() });
        }
    }

    /// Lets each card that a `play` beat can lead to come back to that beat's chapter.
    fn returns(&mut self, model: &mut DeckModel) {
        if self.plays.is_empty() {
            return;
        }
        let (mut ids, mut nexts) = (FxHashMap::default(), Vec::new());
        model.cards.each(|card| {
            ids.insert(card.id.text.clone(), nexts.len());
            let mut own = Vec::new();
            Step::walk(&mut card.body, &mut |step| {
                if let Step::Next(next) = step {
                    own.push(next.text.clone());
                }
            });
            nexts.push(own);
        });
        let (mut ways_back, mut returns) = (FxHashMap::<usize, Vec<Step>>::default(), 0);
        for (first, place, then) in &self.plays {
            let mut open: Vec<usize> = ids.get(&first.text).copied().into_iter().collect();
            let mut seen: FxHashSet<_> = open.iter().copied().collect();
            while let Some(card) = open.pop() {
                let leads = nexts[card].iter().filter_map(|next| ids.get(next));
                open.extend(leads.filter(|&&next| seen.insert(next)));
                let back = Step::If(self.is_at(*place), vec![Step::Next(then.clone())], Vec::new());
                ways_back.entry(card).or_default().push(back);
            }
            returns += seen.len();
            if returns > MAX_RETURNS {
                let message = "the `play` beats can lead to more than 1,000,000 cards between them";
                let hint = "deal those cards from a pile while an objective waits";
                self.beats.diagnostics.push(Diagnostic::error("limit", first.span, message, hint));
                break;
            }
        }
        let mut places = 0..;
        model.cards.each(|card| {
            let ways_back = places.next().and_then(|place| ways_back.remove(&place));
            if !matches!(card.body.last(), Some(Step::Next(_) | Step::End(_))) {
                card.body.extend(ways_back.into_iter().flatten());
            }
        });
    }

    /// Beats that share an id share one count, and are one objective with the highest target.
    fn objectives(&mut self, model: &mut DeckModel) {
        let advanced = advanced(model);
        let mut known = FxHashMap::default();
        for (id, goal, place) in std::mem::take(&mut self.goals) {
            let progress = progress_of(&id);
            let next = [model.objectives.len(), model.qualities.len(), self.plan.goals.len()];
            let [objective, quality, own] = *known.entry(id.text.clone()).or_insert(next);
            if objective == model.objectives.len() {
                let assumed = goal.progress.is_none() && !advanced.contains(&progress.text);
                let kind = goal.progress.map_or(Kind::Decimal, Kind::Derived);
                let min = matches!(kind, Kind::Decimal).then_some(0.0);
                model.qualities.push(Quality { min, ..own_quality(progress.clone(), kind) });
                self.plan.goals.push((id.text.clone(), false, assumed));
                let Goal { text, target, window, .. } = goal;
                model.objectives.push(Objective {
                    id,
                    text,
                    progress: read(&progress),
                    target,
                    window,
                });
            } else if let Some(again) = goal.progress {
                let message = format!("`{}` already has its count, from an earlier beat", id.text);
                let hint = "give `progress` on the first beat only, or give this one another id";
                self.beats
                    .diagnostics
                    .push(Diagnostic::error("conflict", again.span, message, hint));
            }
            let (_, external, assumed) = &mut self.plan.goals[own];
            *external |= goal.external;
            // What the simulator only assumes, a game may report in any way.
            model.qualities[quality].external = *external || *assumed;
            model.objectives[objective].target =
                model.objectives[objective].target.max(goal.target);
            if *assumed {
                model.world.push(Step::If(self.is_at(place), vec![add(progress, 1.0)], Vec::new()));
            }
        }
    }

    fn declare(self, model: &mut DeckModel) -> Plan {
        let span = model.chapters.first().map_or_else(Span::default, |chapter| chapter.id.span);
        let mut seen = FxHashMap::default();
        let mut chapters = Vec::new();
        for id in model.chapters.iter().map(|chapter| &chapter.id) {
            let first = seen.insert(&*id.text, id.span);
            if first.is_none() && &*id.text != THE_END {
                chapters.push(id.clone());
                continue;
            }
            let message =
                format!("`{}` is already the name of a chapter, or of the story's end", id.text);
            let error = Diagnostic::error("repeated-id", id.span, message, "rename this chapter");
            self.beats
                .diagnostics
                .push(first.into_iter().fold(error, |it, at| it.see(at, "the first is here")));
        }
        chapters.push(Name::new(THE_END, span));
        model
            .qualities
            .push(own_quality(Name::new(self.plan.chapter, span), Kind::Listed(chapters)));
        model.qualities.push(own_quality(Name::new(STORY, span), Kind::Listed(self.places)));
        model.qualities.extend(self.beats.into_picks());
        let selection =
            Selection { hand: Some(1), salience: vec![Salience::Order], ..Selection::default() };
        model.piles.insert(0, Pile { selection, auto: true, ..Pile::new(Name::new(STORY, span)) });
        self.plan
    }
}

/// Whether a beat needs nothing that a [`StoryState`](crate::StoryState) does not hold.
fn is_plain(beat: &Beat) -> bool {
    beat.effects.is_empty()
        && match &beat.kind {
            BeatKind::Play(_) => false,
            BeatKind::Objective(goal) => goal.progress.is_none(),
            BeatKind::Choice { options, .. } => options.iter().map(|it| &it.branch).all(|branch| {
                branch.when.is_none() && branch.needs.is_none() && branch.body.is_empty()
            }),
            _ => true,
        }
}

/// The counts of objectives that some effect can raise.
fn advanced(model: &mut DeckModel) -> FxHashSet<Box<str>> {
    let mut names = FxHashSet::default();
    let mut search = |steps: &mut Vec<Step>| {
        Step::walk(steps, &mut |step| {
            let Step::Set(assign) = step else { return };
            let never_raises = match (assign.op, &assign.value.kind) {
                (None | Some(Arith::Add), ExprKind::Number(number)) => *number <= 0.0,
                (Some(Arith::Subtract), ExprKind::Number(number)) => *number >= 0.0,
                _ => false,
            };
            if !never_raises && assign.quality.text.starts_with("progress(") {
                names.insert(assign.quality.text.clone());
            }
        });
    };
    model.cards.each(|card| search(&mut card.body));
    [&mut model.each_turn, &mut model.world, &mut model.world_start].into_iter().for_each(search);
    names
}
