//! Turns scenes into cards.

mod choices;
mod hands;
mod listed;
mod marks;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Branch, Card, Check, DeckModel, Ending, Expr, ExprKind, Kind, Loose, Menu, Name, Quality,
    Routine, Step,
};

use self::marks::{Mark, Marks};
use super::ids::{Pseudo, Target};
use super::project::Info;
use super::reader::{Question, Reader};
use super::scene::{Exit, Linked, Offer, Scene, Way};
use super::tree;

const DEFAULT_PRIORITY: f64 = 1.0;
const DEFAULT_FREQUENCY: f64 = 100.0;

/// The whole deck, but for the story's own qualities.
pub(super) fn deck(info: &Info, scenes: &[Scene<'_>], reader: &mut Reader<'_>) -> DeckModel {
    report_untitled(scenes, reader);
    let marks = Marks::new(info.root, scenes, reader);
    let called = scenes.iter().filter_map(|scene| scene.call).collect();
    let qualities = marks.qualities(scenes);
    let (routines, decks, hidden) = Default::default();
    let mut lowering =
        Lowering { scenes, marks, called, decks, qualities, hidden, routines, reader };
    let cards = Vec::from_iter((0..scenes.len()).map(|number| lowering.card(number))).into();
    lowering.answer_scripts();
    let endings = scenes.iter().filter(|scene| scene.game_over);
    DeckModel {
        title: info.title.clone(),
        qualities: lowering.qualities,
        cards,
        endings: endings
            .map(|it| Ending { id: it.entry.id.clone(), ..Ending::default() })
            .collect(),
        routines: lowering.routines,
        opening: Vec::from_iter(info.first.map(|first| Step::Next(scenes[first].entry.id.clone()))),
        ..DeckModel::default()
    }
}

/// Dendry wants a title on every scene of an offered tag, even if the option has one.
fn report_untitled(scenes: &[Scene<'_>], reader: &mut Reader<'_>) {
    let (mut tags, mut reported) = (FxHashSet::default(), FxHashSet::default());
    for link in scenes.iter().flat_map(|scene| &scene.links) {
        let Linked::Tagged(tagged) = link.to else { continue };
        // Each tag has one list, so its address tells the tags apart.
        if !tags.insert(tagged.as_ptr()) {
            continue;
        }
        for &number in tagged {
            let entry = scenes[number].entry;
            if !entry.has_title && !entry.is_damaged && reported.insert(number) {
                let message =
                    format!("`{}` is offered by its tag, but has no title", entry.id.text);
                let span = entry.tags.first().map_or(entry.id.span, |tag| tag.span);
                reader.faults.error("missing-key", span, message, "give the scene a `title`");
            }
        }
    }
}

struct Lowering<'a, 'r> {
    scenes: &'a [Scene<'a>],
    marks: Marks,
    /// The scenes that some `call` names.
    called: FxHashSet<usize>,
    /// The scenes that some hand draws from.
    decks: FxHashSet<usize>,
    /// The reader's own qualities, and the names of those that are no marks.
    qualities: Vec<Quality>,
    hidden: FxHashSet<Box<str>>,
    routines: Vec<Routine>,
    reader: &'a mut Reader<'r>,
}

impl Lowering<'_, '_> {
    /// Declares a quality of the reader's own. No quality of the story begins with a bracket.
    fn hidden(&mut self, what: String, kind: Kind, span: Span) -> Name {
        let name = Name::new(format!("({what})"), span);
        if self.hidden.insert(name.text.clone()) {
            self.qualities.push(Quality { hidden: true, ..Quality::new(name.clone(), kind) });
        }
        name
    }

    /// Adds the routines by which scripts ask whether a scene has anything to list.
    fn answer_scripts(&mut self) {
        for Question { id, about, from } in std::mem::take(&mut self.reader.questions) {
            let flag =
                self.hidden(Question::ANSWER.trim_matches(['(', ')']).into(), Kind::Flag, id.span);
            let listed = self.candidates(about).iter().map(|it| it.is_listed()).collect::<Vec<_>>();
            let [yes, no] = [true, false].map(|it| vec![tree::flag(&flag, it)]);
            let mut body = vec![Step::If(tree::any(listed, id.span), yes, no)];
            // Scripts were told that "Continue..." stands in for an empty list.
            let is_odd = |&root: &usize| self.scenes[root].offer.choose_if.is_some();
            let roots = &self.marks.roots;
            let runs_in_root = |&root: &usize| root == from || self.scenes[root].call == Some(from);
            if roots.iter().any(is_odd) || roots.iter().any(runs_in_root) {
                self.reader.not_understood("call", id.span, "the list counts as never missing");
                body.push(Step::Unknown(id.span));
            }
            self.routines.push(Routine { id, body });
        }
    }

    fn card(&mut self, number: usize) -> Card {
        let Scene { entry, offer, .. } = &self.scenes[number];
        let span = entry.id.span;
        Card {
            id: entry.id.clone(),
            title: offer.title.clone(),
            tags: entry.tags.clone(),
            when: offer.view_if.clone(),
            needs: offer.choose_if.clone(),
            priority: Some(Expr::number(offer.priority.unwrap_or(DEFAULT_PRIORITY), span)),
            weight: Some(Expr::number(offer.frequency.unwrap_or(DEFAULT_FREQUENCY), span)),
            plays: entry.max_visits,
            body: self.body(number),
            leave: self.leave(number),
            data: data(offer),
            ..Card::default()
        }
    }

    fn body(&mut self, number: usize) -> Vec<Step> {
        let scene = &self.scenes[number];
        let mut body = self.marks.on_entering(scene, self.reader.index);
        let arrival = self.arrival(number);
        body.extend(self.marks.unless_going_back(arrival, scene.entry.id.span));
        body.extend(scene.on_display.iter().cloned());
        let achieve = |name: &Name| tree::set(name.clone(), Expr::number(1.0, name.span));
        body.extend(scene.achievements.iter().map(achieve));
        if scene.game_over {
            body.push(Step::End(scene.entry.id.clone()));
            return body;
        }
        if let Some(check) = &scene.check {
            let [success, failure] = check.outcomes.map(|(to, span)| self.enter(to, number, span));
            let (odds, either_way) = (check.odds.clone(), Vec::new());
            body.push(Step::Check(Box::new(Check { odds, either_way, success, failure })));
            return body;
        }
        let always_leaves = scene.exits.iter().any(|exit| exit.when.is_none());
        match &scene.exits[..] {
            [] => {}
            [only] if always_leaves => body.extend(self.leave_by(only, number)),
            exits => {
                let mut ids = BranchIds::default();
                let branch = |exit: &Exit| Branch {
                    id: match &exit.to {
                        Way::Fixed(target) => ids.unique(self.reader.index.id(*target), exit.span),
                        Way::HeldIn(quality) => ids.unique(&quality.text, exit.span),
                    },
                    when: exit.when.clone(),
                    body: self.leave_by(exit, number),
                    ..Branch::default()
                };
                let branches = exits.iter().map(branch).collect();
                let roll = Menu { branches, optional: !always_leaves, ..Menu::default() };
                body.push(Step::Roll(Box::new(roll)));
            }
        }
        if !always_leaves && scene.roles.is_hand {
            return self.hand(number, body);
        }
        if !always_leaves {
            body.extend([Step::EndTurn, Step::Offer(Box::new(self.choices(number)))]);
        }
        body
    }

    /// What coming back from a special scene skips.
    fn arrival(&mut self, number: usize) -> Vec<Step> {
        let scene = &self.scenes[number];
        let mut steps = scene.on_arrival.clone();
        if self.called.contains(&number) {
            self.routines.push(Routine { id: scene.entry.id.clone(), body: steps });
            steps = vec![Step::Call(scene.entry.id.clone())];
        }
        steps.extend(scene.call.map(|called| Step::Call(self.scenes[called].entry.id.clone())));
        if !scene.text.0.is_empty() {
            steps.push(Step::Show(scene.text.clone()));
        }
        steps
    }

    fn leave(&mut self, number: usize) -> Vec<Step> {
        let scene = &self.scenes[number];
        let mut steps = self.marks.on_leaving(scene);
        steps.extend(scene.on_departure.iter().cloned());
        if !self.marks.uses(Pseudo::Return) {
            return steps;
        }
        // `returnScene` is no card, so going there must do the leaving by hand, and the next
        // card must then leave `returnScene` instead.
        let (id, span) = (self.departure(number), scene.entry.id.span);
        self.routines.push(Routine { id: id.clone(), body: steps });
        let mut from_return = vec![Mark::Standing.clear(span)];
        from_return.extend(self.marks.note_previous(Pseudo::Return.id(), span));
        vec![Step::If(Mark::Standing.is_empty(span), vec![Step::Call(id)], from_return)]
    }

    /// The routine that leaves a scene.
    fn departure(&self, number: usize) -> Name {
        let id = &self.scenes[number].entry.id;
        Name::new(format!("(leave {})", id.text), id.span)
    }

    fn leave_by(&mut self, exit: &Exit, from: usize) -> Vec<Step> {
        let quality = match &exit.to {
            Way::Fixed(target) => return self.enter(*target, from, exit.span),
            Way::HeldIn(quality) => quality,
        };
        let mut steps = Vec::new();
        for pseudo in Pseudo::ALL {
            if self.reader.quoted.contains(&pseudo) {
                let id = Expr::new(ExprKind::Text(pseudo.id().into()), exit.span);
                let holds_it = tree::loose(Loose::Same, tree::stored(quality), id);
                let enter = self.enter(Target::Pseudo(pseudo), from, exit.span);
                steps.push(Step::If(holds_it, enter, Vec::new()));
            }
        }
        steps.push(Step::NextBy(tree::stored(quality)));
        steps
    }

    /// Steps that go from one scene to `target`, whatever its conditions.
    fn enter(&mut self, target: Target, from: usize, span: Span) -> Vec<Step> {
        let mut steps = Vec::new();
        let mark = match target {
            Target::Scene(_) => {
                return vec![Step::Next(Name::new(self.reader.index.id(target), span))];
            }
            Target::Pseudo(Pseudo::Return) => return self.enter_return(from, span),
            Target::Pseudo(Pseudo::Previous) => Mark::Previous,
            Target::Pseudo(Pseudo::PreviousTop) => Mark::PreviousTop,
            Target::Pseudo(Pseudo::Jump) => Mark::Jump,
            Target::Pseudo(Pseudo::BackSpecial) => {
                steps
                    .extend([Mark::GoingBack.copy(Mark::Special, span), Mark::Special.clear(span)]);
                Mark::GoingBack
            }
        };
        if self.marks.uses(Pseudo::Return) && mark != Mark::PreviousTop {
            let mut enter = Vec::from_iter((mark == Mark::GoingBack).then(|| mark.clear(span)));
            enter.extend(self.enter_return(from, span));
            steps.push(Step::If(mark.holds(Pseudo::Return.id(), span), enter, Vec::new()));
        }
        steps.push(Step::NextBy(mark.read(span)));
        steps
    }

    /// `returnScene` is an empty scene: all that it offers is "Continue...".
    fn enter_return(&mut self, from: usize, span: Span) -> Vec<Step> {
        let branches = self.continuations(None, &mut BranchIds::default(), span);
        vec![
            Step::Call(self.departure(from)),
            Mark::Standing.store(Pseudo::Return.id(), span),
            Step::EndTurn,
            Step::Offer(Box::new(Menu { branches, ..Menu::default() })),
        ]
    }
}

fn data(offer: &Offer) -> Option<Box<serde_json::Value>> {
    (!offer.data.is_empty()).then(|| Box::new(offer.data.clone().into()))
}

/// Hands out the ids of one menu.
#[derive(Default)]
struct BranchIds(FxHashMap<Box<str>, u32>);

impl BranchIds {
    /// `id`, then `id~2` and so on. No Dendry id has a tilde.
    fn unique(&mut self, id: &str, span: Span) -> Name {
        let count = self.0.entry(id.into()).or_default();
        *count += 1;
        if *count == 1 { Name::new(id, span) } else { Name::new(format!("{id}~{count}"), span) }
    }
}
