//! The hidden qualities that remember scenes: the root, and what the pseudo-scenes stand for.

use rustc_hash::FxHashSet;
use storydeck_engine::Span;
use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Kind, Name, Quality, Step};

use crate::dendry::ids::{Index, Pseudo, Target};
use crate::dendry::reader::Reader;
use crate::dendry::scene::{Linked, Scene, Way};
use crate::dendry::tree;

/// What an empty mark holds. It names no card, so going there is an error of the run.
const NO_SCENE: &str = "(no scene)";

/// A hidden quality that holds the id of a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Root,
    Previous,
    PreviousTop,
    Jump,
    /// The scene from which a special scene was opened.
    Special,
    /// The scene that `backSpecialScene` is about to enter.
    GoingBack,
    /// `returnScene`, while the player is in it.
    Standing,
}

impl Mark {
    /// No quality of the story begins with a bracket.
    fn name(self, span: Span) -> Name {
        let name = match self {
            Self::Root => "(root)",
            Self::Previous => "(prevScene)",
            Self::PreviousTop => "(prevTopScene)",
            Self::Jump => "(jumpScene)",
            Self::Special => "(backSpecialScene)",
            Self::GoingBack => "(going back to)",
            Self::Standing => "(standing in)",
        };
        Name::new(name, span)
    }

    pub(super) fn read(self, span: Span) -> Expr {
        tree::stored(&self.name(span))
    }

    pub(super) fn holds(self, id: &str, span: Span) -> Expr {
        let sides = [self.read(span), Expr::new(ExprKind::Text(id.into()), span)];
        Expr::new(ExprKind::Compare(Compare::Equal, Box::new(sides)), span)
    }

    pub(super) fn is_empty(self, span: Span) -> Expr {
        self.holds(NO_SCENE, span)
    }

    pub(super) fn store(self, id: &str, span: Span) -> Step {
        tree::set(self.name(span), Expr::new(ExprKind::Text(id.into()), span))
    }

    pub(super) fn clear(self, span: Span) -> Step {
        self.store(NO_SCENE, span)
    }

    pub(super) fn copy(self, from: Self, span: Span) -> Step {
        tree::set(self.name(span), from.read(span))
    }
}

/// Which marks a game needs. One that nothing reads is never kept.
pub(super) struct Marks {
    used: FxHashSet<Pseudo>,
    /// Every scene that can be the root, the first root first.
    pub(super) roots: Vec<usize>,
}

impl Marks {
    pub(super) fn new(root: Option<usize>, scenes: &[Scene<'_>], reader: &Reader<'_>) -> Self {
        let mut targets = Vec::new();
        for scene in scenes {
            targets.extend(scene.set_jump);
            targets.extend(scene.check.iter().flat_map(|it| it.outcomes).map(|(target, _)| target));
            for link in &scene.links {
                if let Linked::One(target) = link.to {
                    targets.push(target);
                }
            }
            for exit in &scene.exits {
                match exit.to {
                    Way::Fixed(target) => targets.push(target),
                    Way::HeldIn(_) => {
                        targets.extend(reader.quoted.iter().copied().map(Target::Pseudo))
                    }
                }
            }
        }
        let used = Pseudo::ALL.into_iter().filter(|&it| targets.contains(&Target::Pseudo(it)));
        let later = (0..scenes.len()).filter(|&at| scenes[at].set_root && Some(at) != root);
        Self { used: used.collect(), roots: root.into_iter().chain(later).collect() }
    }

    pub(super) fn uses(&self, pseudo: Pseudo) -> bool {
        self.used.contains(&pseudo)
    }

    pub(super) fn root_moves(&self) -> bool {
        self.roots.len() > 1
    }

    /// A special scene learns where it was opened from by way of the previous scene.
    fn keeps_previous(&self) -> bool {
        self.uses(Pseudo::Previous) || self.uses(Pseudo::BackSpecial)
    }

    pub(super) fn qualities(&self, scenes: &[Scene<'_>]) -> Vec<Quality> {
        let span = scenes.first().map(|scene| scene.entry.id.span).unwrap_or_default();
        let id = |number: usize| scenes[number].entry.id.clone();
        let returning = self.uses(Pseudo::Return).then(|| Name::new(Pseudo::Return.id(), span));
        let list = |fits: &dyn Fn(usize) -> bool| -> Vec<Name> {
            let scenes = (0..scenes.len()).filter(|&number| fits(number)).map(id);
            [Name::new(NO_SCENE, span)].into_iter().chain(scenes).chain(returning.clone()).collect()
        };
        let jumps: FxHashSet<Target> = scenes.iter().filter_map(|scene| scene.set_jump).collect();
        let values = |mark| match mark {
            Mark::Root => self.roots.iter().copied().map(id).collect(),
            Mark::Previous | Mark::Special | Mark::GoingBack => list(&|_| true),
            Mark::PreviousTop => list(&|number| scenes[number].new_page),
            Mark::Jump => list(&|number| jumps.contains(&Target::Scene(number))),
            Mark::Standing => list(&|_| false),
        };
        let marks = [
            (Mark::Root, self.root_moves()),
            (Mark::Previous, self.keeps_previous()),
            (Mark::PreviousTop, self.uses(Pseudo::PreviousTop)),
            (Mark::Jump, self.uses(Pseudo::Jump)),
            (Mark::Special, self.uses(Pseudo::BackSpecial)),
            (Mark::GoingBack, self.uses(Pseudo::BackSpecial)),
            (Mark::Standing, self.uses(Pseudo::Return)),
        ];
        let hidden = |mark: Mark| Quality {
            hidden: true,
            ..Quality::new(mark.name(span), Kind::Listed(values(mark)))
        };
        marks.into_iter().filter(|(_, is_kept)| *is_kept).map(|(mark, _)| hidden(mark)).collect()
    }

    pub(super) fn on_entering(&self, scene: &Scene<'_>, index: &Index) -> Vec<Step> {
        let Name { text: id, span } = &scene.entry.id;
        let mut steps = Vec::new();
        if scene.is_special && self.uses(Pseudo::BackSpecial) {
            let remember = vec![Mark::Special.copy(Mark::Previous, *span)];
            steps.push(Step::If(Mark::Special.is_empty(*span), remember, Vec::new()));
        }
        if scene.set_root && self.root_moves() {
            steps.push(Mark::Root.store(id, *span));
        }
        if let Some(target) = scene.set_jump.filter(|_| self.uses(Pseudo::Jump)) {
            steps.push(Mark::Jump.store(index.id(target), *span));
        }
        steps
    }

    /// `steps`, skipped when the scene is entered through `backSpecialScene`.
    pub(super) fn unless_going_back(&self, steps: Vec<Step>, span: Span) -> Vec<Step> {
        if !self.uses(Pseudo::BackSpecial) {
            return steps;
        }
        vec![Step::If(Mark::GoingBack.is_empty(span), steps, vec![Mark::GoingBack.clear(span)])]
    }

    pub(super) fn on_leaving(&self, scene: &Scene<'_>) -> Vec<Step> {
        let Name { text: id, span } = &scene.entry.id;
        let is_top = scene.new_page && self.uses(Pseudo::PreviousTop);
        let top = is_top.then(|| Mark::PreviousTop.store(id, *span));
        self.note_previous(id, *span).into_iter().chain(top).collect()
    }

    pub(super) fn note_previous(&self, id: &str, span: Span) -> Option<Step> {
        self.keeps_previous().then(|| Mark::Previous.store(id, span))
    }
}
