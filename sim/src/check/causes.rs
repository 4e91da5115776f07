//! Gathers all that is unreachable for one root cause into one finding.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::compiled::{Branch, Entry, Slot};
use storydeck_engine::{Diagnostic, Span};

use super::proof::{Bounds, Miss, Ranges};
use super::words::list;
use super::{Finding, Level, Target};
use crate::bodies::menu;
use crate::uses::{Test, Uses};

/// What findings are grouped by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    /// A wrong name, by the place of its first report among the faults.
    WrongName(usize),
    NeverWritten(Slot),
    /// A quality, and whether it is asked to be higher.
    OutOfReach(Slot, bool),
    Tags(String),
    /// Tests that fail for one reason, given in words.
    Alike(String),
    Own(Target),
}

/// Why one thing is unreachable.
#[derive(Clone)]
pub(super) struct Cause {
    /// An unreachable thing without which it cannot be reached.
    pub(super) follows: Option<Target>,
    pub(super) root: Root,
    pub(super) name: &'static str,
    /// The test that fails, if one can be named.
    pub(super) test: Option<Test>,
    /// It follows "because".
    pub(super) why: String,
    pub(super) evidence: Vec<String>,
    pub(super) next_step: String,
}

impl Cause {
    pub(super) fn new(root: Root, name: &'static str, why: String, next_step: &str) -> Self {
        Self {
            follows: None,
            test: None,
            root,
            name,
            why,
            evidence: Vec::new(),
            next_step: next_step.into(),
        }
    }
}

pub(super) struct Diagnosis<'a, 'b> {
    pub(super) uses: &'a Uses<'a>,
    /// Holds with all that is unreachable left out.
    pub(super) bounds: Option<Bounds<'b>>,
    pub(super) declared: Ranges<'b>,
    pub(super) dead: &'a [bool],
    pub(super) faults: &'a [Diagnostic],
    /// Says how near a target came, where a slice can prove it unreachable.
    pub(super) slice: &'a mut dyn FnMut(Target) -> Option<Miss>,
    /// How many states there are, if all were visited.
    pub(super) states: Option<usize>,
    /// Where the links that can be followed are written. One may be shown on many passages.
    pub(super) live_links: FxHashSet<Span>,
}

/// What a diagnosis gives.
#[derive(Default)]
pub(super) struct Diagnosed {
    pub(super) findings: BTreeMap<Root, Finding>,
    pub(super) proofs: FxHashMap<Target, String>,
}

impl Diagnosis<'_, '_> {
    pub(super) fn run(&mut self) -> Diagnosed {
        let uses = self.uses;
        let links = uses.targets.iter().filter(|it| matches!(it, Target::Choice(_)));
        let live = links.filter(|&&link| uses.tables.has_passages && !self.is_dead(link));
        self.live_links = live.map(|link| link.span(uses.deck)).collect();
        let dead: Vec<_> =
            uses.targets.iter().copied().filter(|&target| self.is_dead(target)).collect();
        let mut causes: FxHashMap<_, _> =
            dead.iter().map(|&target| (target, self.cause(target))).collect();
        let mut roots: FxHashMap<Target, (Target, u32)> = FxHashMap::default();
        for &target in &dead {
            let (mut path, mut on_path, mut at) = (Vec::new(), FxHashMap::default(), target);
            while let (Some(next), false) = (causes[&at].follows, roots.contains_key(&at)) {
                if let Some(first) = on_path.insert(at, path.len()) {
                    let head = self.break_circle(&path[first..], &mut causes);
                    path.truncate(path.iter().position(|&it| it == head).unwrap_or(0));
                    at = head;
                    break;
                }
                path.push(at);
                at = next;
            }
            let (root, depth) = *roots.entry(at).or_insert((at, 0));
            (1..)
                .zip(path.into_iter().rev())
                .for_each(|(steps, it)| _ = roots.insert(it, (root, depth + steps)));
        }

        let mut done = Diagnosed::default();
        let mut order = dead;
        order.sort_by_key(|target| (roots[target].1, *target));
        for target in order {
            let (own, root) = (&causes[&target], roots[&target].0);
            let proof = match own.follows {
                Some(first) => {
                    format!("it depends on {}, which is unreachable", uses.called(first))
                }
                None => [own.why.clone()]
                    .into_iter()
                    .chain(own.evidence.clone())
                    .collect::<Vec<_>>()
                    .join("; "),
            };
            done.proofs.insert(target, proof);
            if self.is_no_loss(root) {
                continue;
            }
            let cause = &causes[&root];
            let finding = done
                .findings
                .entry(cause.root.clone())
                .or_insert_with(|| self.finding(root, cause));
            // In an imported story a scene speaks for the options that lead to it.
            let is_option = matches!(target, Target::Choice(_))
                && (self.shown(target) != target || uses.tables.piles.is_empty() && root != target);
            finding.consequences.extend((!is_option).then_some(target));
            finding.level = finding.level.min(self.level(target));
        }
        done
    }

    pub(super) fn is_dead(&self, target: Target) -> bool {
        self.dead[self.uses.place(target)]
    }

    /// Whether nothing that a writer meant is lost with this: it is a scene that serves only to be
    /// called, an importer's way onward, a node's own step, an implied ending, or one of the options that a tag deals to a live scene.
    pub(super) fn is_no_loss(&self, target: Target) -> bool {
        let (uses, span) = (self.uses, target.span(self.uses.deck));
        let is_node = matches!(target, Target::Beat(_)) && target.as_written(uses.deck).is_none();
        if is_node || target.is_implied(uses.deck) {
            return true;
        }
        if matches!(target, Target::Card(id) if uses.tables.card(id).is_called) {
            return uses.ways(target).is_empty();
        }
        let Some((scene, (pool, entry))) = uses.scene(target).zip(uses.entry(target)) else {
            return matches!(target, Target::Choice(_)) && self.live_links.contains(&span);
        };
        let is_twin = |other: &&Entry| matches!(other.branch, Branch::Choice(id) if uses.tables.choices[id.index()].span == span);
        // A link that a hand prints stands where its passage does, and has no line of its own.
        if uses.tables.has_passages {
            return !self.is_dead(scene)
                && (span == scene.span(uses.deck) || self.live_links.contains(&span));
        }
        entry.card.is_none()
            || !self.is_dead(scene)
                && menu(uses.tables, pool).iter().filter(is_twin).nth(1).is_some()
    }

    /// The unreachable scene that an option stands for, or else the target itself.
    fn shown(&self, target: Target) -> Target {
        self.uses.scene(target).filter(|&scene| self.is_dead(scene)).unwrap_or(target)
    }

    /// An option that is never offered loses nothing if its scene can be reached in another way.
    fn level(&self, target: Target) -> Level {
        if self.uses.scene(self.shown(target)).is_some() { Level::Warning } else { Level::Error }
    }

    fn finding(&self, root: Target, cause: &Cause) -> Finding {
        let (uses, shown) = (self.uses, self.shown(root));
        let plain = format!("{} is unreachable: {}", uses.called(shown), cause.why);
        let is_tested = !matches!(cause.name, "outranked" | "orphan" | "undealt-tag");
        let line = uses
            .condition_span(shown, cause.test)
            .filter(|_| is_tested)
            .unwrap_or(shown.span(uses.deck));
        let (subject, message, span) = match &cause.root {
            Root::WrongName(at) => (
                wrong_name(&self.faults[*at]),
                self.faults[*at].message.clone(),
                self.faults[*at].span,
            ),
            Root::NeverWritten(slot) | Root::OutOfReach(slot, _) => {
                (uses.tables.slot_name(*slot), plain, line)
            }
            Root::Tags(_) | Root::Alike(_) | Root::Own(_) => (shown.name(uses.deck), plain, line),
        };
        let mut finding = Finding::new("unreachable", self.level(root), subject, message);
        (finding.cause, finding.span) = (Some(cause.name), Some(span));
        (finding.evidence, finding.next_step) = (cause.evidence.clone(), cause.next_step.clone());
        finding
    }

    /// Picks where a circle of causes begins: at the one that falls short by itself, if any does.
    fn break_circle(&self, circle: &[Target], causes: &mut FxHashMap<Target, Cause>) -> Target {
        let first = |name: &str| circle.iter().copied().filter(|it| causes[it].name == name).min();
        // The chapters wait at their objective, and so it is the line to look at.
        let is_goal =
            |it: &&Target| matches!(it, Target::Objective(id) if self.uses.goal(*id).is_some());
        let head = circle
            .iter()
            .filter(is_goal)
            .min()
            .copied()
            .or(first("out-of-reach"))
            .or(first("circular"))
            .or(circle.iter().copied().min())
            .unwrap_or(circle[0]);
        let others: Vec<_> = circle
            .iter()
            .filter(|&&it| {
                it != head && self.shown(it) == it && it.as_written(self.uses.deck).is_some()
            })
            .map(|&it| self.uses.called(it))
            .collect();
        if let Some(cause) = causes.get_mut(&head) {
            if cause.name != "out-of-reach" {
                (cause.name, cause.root) = ("circular", Root::Own(head));
                cause.next_step =
                    "give one of them a way in that does not depend on the others".into();
            }
            let helpers = if others.is_empty() {
                "only it can bring that about".into()
            } else {
                format!("it waits for {}, which in turn must wait for it", list(others))
            };
            cause.evidence.push(helpers);
            cause.follows = None;
        }
        head
    }
}

/// The name that a fault is about: the first that its message quotes.
pub(super) fn wrong_name(fault: &Diagnostic) -> String {
    fault.message.split('`').nth(1).unwrap_or(&fault.message).into()
}
