//! Finds why each unreachable thing is so, and gathers all that share a cause into one finding.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{Branch, Entry, Node, NodeId, Slot};
use storydeck_engine::internal::model::Compare;
use storydeck_engine::{Diagnostic, Span};

use super::proof::{Bounds, Local, Miss, Range, Ranges};
use super::uses::{Test, Uses, Way, menu};
use super::words::{count, list};
use super::{Finding, Level, Target};

/// What findings are grouped by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    /// A wrong name, by the place of its first report among the faults.
    WrongName(usize),
    NeverWritten(Slot),
    /// A quality, and whether it is asked to be higher.
    OutOfReach(Slot, bool),
    Tags(String),
    Own(Target),
}

/// Why one thing is unreachable.
#[derive(Clone)]
struct Cause {
    /// An unreachable thing without which it cannot be reached.
    follows: Option<Target>,
    root: Root,
    name: &'static str,
    /// The test that fails, if one can be named.
    test: Option<Test>,
    /// It follows "because".
    why: String,
    evidence: Vec<String>,
    next_step: String,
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
            if self.is_made_up(root) {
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

    fn is_dead(&self, target: Target) -> bool {
        self.dead[self.uses.place(target)]
    }

    /// Whether this is an option that nobody wrote, to a scene that is not lost with it: an
    /// importer's way onward, or one of the scenes that a tag deals.
    fn is_made_up(&self, target: Target) -> bool {
        let (uses, span) = (self.uses, target.span(self.uses.deck));
        let Some((scene, (pool, entry))) = uses.scene(target).zip(uses.entry(target)) else {
            return false;
        };
        let is_twin = |other: &&Entry| matches!(other.branch, Branch::Choice(id) if uses.tables.choices[id.index()].span == span);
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
            Root::Tags(_) | Root::Own(_) => (shown.name(uses.deck), plain, line),
        };
        let mut finding = Finding::new("unreachable", self.level(root), subject, message);
        (finding.cause, finding.span) = (Some(cause.name), Some(span));
        (finding.evidence, finding.next_step) = (cause.evidence.clone(), cause.next_step.clone());
        finding
    }

    /// Picks where a circle of causes begins: at the one that falls short by itself, if any does.
    fn break_circle(&self, circle: &[Target], causes: &mut FxHashMap<Target, Cause>) -> Target {
        let first = |name: &str| circle.iter().copied().filter(|it| causes[it].name == name).min();
        let head = first("out-of-reach")
            .or(first("circular"))
            .or(circle.iter().copied().min())
            .unwrap_or(circle[0]);
        let others: Vec<_> = circle
            .iter()
            .filter(|&&it| it != head && self.shown(it) == it)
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

    fn cause(&mut self, target: Target) -> Cause {
        let uses = self.uses;
        let mut ways = uses.ways(target);
        let plain = |name, why: String, next_step: &str| Cause {
            follows: None,
            test: None,
            root: Root::Own(target),
            name,
            why,
            evidence: Vec::new(),
            next_step: next_step.into(),
        };
        let Some(open) = ways.iter().position(|way| way.via.is_none_or(|via| !self.is_dead(via)))
        else {
            let follows = ways
                .iter()
                .filter_map(|way| way.via)
                .min_by_key(|&via| (self.is_made_up(via), via));
            let unled = self.meant(&target.name(uses.deck)).unwrap_or_else(|| self.unled(target));
            return Cause {
                follows,
                ..if follows.is_some() {
                    plain("orphan", "nothing that can be played leads to it".into(), "")
                } else {
                    unled
                }
            };
        };
        let way = ways.swap_remove(open);
        if let Some(cause) = self.failing_test(target, &way) {
            let ranges = self.bounds.as_mut().map(|bounds| &mut bounds.ranges);
            let test = ranges
                .and_then(|ranges| way.tests.iter().copied().find(|&test| !ranges.allows(&[test])));
            return Cause { test, ..cause };
        }

        let tests = uses.tests(&way.tests);
        let proof = match self.states {
            Some(states) => format!(
                "all {} of the deck were visited, and none reaches it",
                count(states as u64, "state")
            ),
            None => "no values that the qualities can take lead to it".into(),
        };
        let Some(miss) = (!self.is_made_up(target)).then(|| (self.slice)(target)).flatten() else {
            let why = if way.tests.is_empty() {
                "no run comes to it".into()
            } else {
                format!("no run comes to it with {tests}")
            };
            return Cause {
                evidence: vec![proof],
                ..plain("no-way", why, "`storydeck why` shows which test holds it back")
            };
        };
        let names = miss.followed.iter().map(|&slot| format!("`{}`", uses.tables.slot_name(slot)));
        let followed = (!miss.followed.is_empty())
            .then(|| format!("this holds in every state that {} can be in", list(names)));
        let mut cause = if !miss.crowd.is_empty() {
            let crowd = list(miss.crowd.iter().map(|&card| uses.quoted(Target::Card(card))));
            let why = format!("whenever it is eligible, the hand is filled by {crowd}");
            plain(
                "outranked",
                why,
                "raise its priority, deal a larger hand, or narrow the `when` of what outranks it",
            )
        } else if let (Target::Objective(id), Some(progress)) = (target, miss.progress) {
            let why = format!(
                "it needs {}, and its progress is at most {}",
                uses.tables.objectives[id.index()].target,
                progress.high
            );
            plain("out-of-reach", why, "lower its target, or add a way to earn more")
        } else {
            let nearest = miss.nearest.iter().filter_map(|&(test, range)| {
                let (slot, op, number) = uses.threshold(test)?;
                let others: Vec<_> =
                    way.tests.iter().copied().filter(|&other| other != test).collect();
                let when = if others.is_empty() {
                    "there".into()
                } else {
                    format!("while {} holds,", uses.tests(&others))
                };
                range.passing(op, Range::just(number)).is_none().then(|| {
                    format!(
                        "{when} `{}` is {}",
                        uses.tables.slot_name(slot),
                        uses.can_be(slot, range, Some(number))
                    )
                })
            });
            let why = match way.tests.len() {
                0 => "no run comes to it".into(),
                1 => format!("{tests} never holds at a moment when it could be reached"),
                _ => format!("{tests} never hold at once"),
            };
            let name = if way.tests.is_empty() { "no-way" } else { "never-together" };
            Cause {
                evidence: nearest.collect(),
                ..plain(name, why, "loosen one of its tests, or let the player get there sooner")
            }
        };
        cause.evidence.extend(followed);
        cause
    }

    /// The cause of something that nothing leads to at all.
    fn unled(&self, target: Target) -> Cause {
        let uses = self.uses;
        let tags = if let Target::Card(id) = target { &uses.tables.card(id).tags[..] } else { &[] };
        let (name, why, next_step) = match target {
            Target::Card(_) if uses.tables.piles.is_empty() && !tags.is_empty() => {
                let tags = list(tags.iter().map(|tag| format!("`#{tag}`")));
                (
                    "undealt-tag",
                    format!("nothing links to it, and no option deals {tags}"),
                    "give it a tag that some option deals, or link to it",
                )
            }
            Target::Card(_) if uses.tables.piles.is_empty() => {
                ("orphan", "no option or `go-to` leads to it".into(), "link to it, or remove it")
            }
            Target::Card(_) => (
                "orphan",
                "it is in no pile, and no `next` leads to it".into(),
                "put it in a pile, or name it in a `next`",
            ),
            _ => (
                "orphan",
                "it has no `when`, and no `end` names it".into(),
                "give it a `when`, or name it in an `end`",
            ),
        };
        let root =
            if name == "undealt-tag" { Root::Tags(tags.join(" ")) } else { Root::Own(target) };
        Cause {
            follows: None,
            test: None,
            root,
            name,
            why,
            evidence: Vec::new(),
            next_step: next_step.into(),
        }
    }

    /// The wrong name, if there is one, that was probably meant to be this.
    fn meant(&self, name: &str) -> Option<Cause> {
        let guess = format!("did you mean `{name}`?");
        self.wrong(|fault| fault.hint == guess)
    }

    fn wrong(&self, is_it: impl Fn(&Diagnostic) -> bool) -> Option<Cause> {
        let fault =
            self.faults.iter().find(|fault| fault.code == "unknown-name" && is_it(fault))?;
        let first = self.faults.iter().position(|other| other.message == fault.message)?;
        let (why, next_step) = (fault.message.clone(), fault.hint.clone());
        Some(Cause {
            follows: None,
            test: None,
            root: Root::WrongName(first),
            name: "unknown-name",
            why,
            evidence: Vec::new(),
            next_step,
        })
    }

    fn missing(&self, node: NodeId, found: &mut Option<Span>) {
        let arena = &self.uses.tables.arena;
        match arena.node(node) {
            Node::Missing(span) => *found = found.or(Some(span)),
            Node::Read(slot) | Node::Test(slot, ..) => {
                let formula = self.uses.tables.formula(slot);
                formula.into_iter().for_each(|formula| {
                    arena.each_operand(formula, &mut |part| {
                        *found = found.or(missing_at(self.uses, part))
                    })
                });
            }
            _ => arena.each_operand(node, &mut |part| self.missing(part, found)),
        }
    }

    /// The cause, if the way's tests fail whatever values the qualities can take.
    fn failing_test(&mut self, target: Target, way: &Way) -> Option<Cause> {
        let uses = self.uses;
        let bounds = self.bounds.as_mut()?;
        let alone = way.tests.iter().copied().find(|&test| !bounds.ranges.allows(&[test]));
        let mut missing = None;
        alone.into_iter().for_each(|(node, _)| self.missing(node, &mut missing));
        if let Some(cause) = missing.and_then(|at| {
            self.wrong(|fault| {
                fault.span.source == at.source
                    && at.start <= fault.span.start
                    && fault.span.start < at.end
            })
        }) {
            return Some(cause);
        }
        let cause = |root, name, why, next_step: &str| Cause {
            follows: None,
            test: None,
            root,
            name,
            why,
            evidence: Vec::new(),
            next_step: next_step.into(),
        };
        if !self.declared.allows(&way.tests) {
            let clash = self.clash(&way.tests);
            let (why, next_step) = match clash[..] {
                [test] if let Some((slot, _, number)) = uses.threshold(test) => {
                    let bound = uses.can_be(slot, self.declared.always(slot), Some(number));
                    (
                        format!(
                            "{} can never hold, since `{}` is {bound}",
                            uses.test(test),
                            uses.tables.slot_name(slot)
                        ),
                        "change the test, or the quality's bounds",
                    )
                }
                [test] => (format!("{} can never hold", uses.test(test)), "change the test"),
                _ => (
                    format!("{} contradict each other", uses.tests(&clash)),
                    "if either would do, join them with `or`; else change one",
                ),
            };
            return Some(cause(Root::Own(target), "contradiction", why, next_step));
        }

        let (node, wanted, asked) = match (alone, target) {
            (Some(test), _) => (test.0, uses.threshold(test), uses.test(test)),
            (None, Target::Objective(id)) => {
                let objective = &uses.tables.objectives[id.index()];
                let progress =
                    self.bounds.as_mut()?.ranges.number(objective.progress, &Local::default());
                progress.filter(|progress| progress.high < objective.target)?;
                let slot = if let Node::Read(slot) = uses.tables.arena.node(objective.progress) {
                    Some(slot)
                } else {
                    None
                };
                let asked = format!(
                    "`{}` to reach {}",
                    uses.tables.describe(objective.progress, true),
                    objective.target
                );
                (
                    objective.progress,
                    slot.map(|slot| (slot, Compare::AtLeast, objective.target)),
                    asked,
                )
            }
            _ => return None,
        };
        let (bounds, inputs) = (self.bounds.as_ref()?, uses.inputs([node]));
        let helps = |slot: Slot, at| {
            wanted
                .is_none_or(|(tested, op, number)| tested != slot || uses.may_help(at, op, number))
        };
        let unrun = inputs.iter().flat_map(|&slot| {
            uses.writers[slot as usize]
                .iter()
                .filter(move |&&at| !bounds.ran[at as usize] && helps(slot, at))
        });
        let movers = inputs.iter().flat_map(|&slot| uses.movers[slot as usize].iter().copied());
        let follows = unrun
            .filter_map(|&at| uses.owner(at))
            .chain(movers)
            .filter(|&it| self.is_dead(it))
            .min_by_key(|&it| (it == target, it));
        let stands = |slot: Slot| {
            format!(
                "`{}` is {}",
                uses.tables.slot_name(slot),
                uses.can_be(slot, bounds.ranges.always(slot), wanted.map(|it| it.2))
            )
        };

        let unwritten = inputs
            .iter()
            .copied()
            .find(|&slot| uses.is_plain(slot) && uses.writers[slot as usize].is_empty());
        if let Some(slot) = unwritten.filter(|_| {
            inputs.len() == 1
                || follows.is_none()
                    && inputs.iter().all(|&it| bounds.ranges.always(it).single().is_some())
        }) {
            let name = &uses.tables.qualities[slot as usize].name;
            let why = format!("it waits for {asked}, but nothing ever writes `{name}`");
            let next_step = format!(
                "write `{name}` in some effect, or mark it `external: true` if the game does"
            );
            return Some(self.meant(name).unwrap_or_else(|| {
                cause(Root::NeverWritten(slot), "never-written", why, &next_step)
            }));
        }
        let facts =
            list(wanted.map_or(inputs.clone(), |(slot, ..)| vec![slot]).into_iter().map(stands));
        let is_earned = inputs.iter().any(|&slot| bounds.ranges.always(slot).single().is_none());
        let root = wanted.map_or(Root::Own(target), |(slot, _, number)| {
            Root::OutOfReach(slot, number > bounds.ranges.always(slot).low)
        });
        let name = if is_earned || follows.is_none() { "out-of-reach" } else { "circular" };
        let own = cause(
            root,
            name,
            format!("it needs {asked}, but {facts}"),
            "ease the test, or add a way to get there",
        );
        let typo = inputs
            .iter()
            .filter_map(|&slot| uses.tables.qualities.get(slot as usize))
            .find_map(|quality| self.meant(&quality.name));
        Some(if follows.is_none() { typo.unwrap_or(own) } else { Cause { follows, ..own } })
    }

    /// As few of the tests as cannot pass together.
    fn clash(&mut self, tests: &[Test]) -> Vec<Test> {
        let mut needed = tests.to_vec();
        for at in (0..needed.len().min(32)).rev() {
            let test = needed.remove(at);
            if self.declared.allows(&needed) {
                needed.insert(at, test);
            }
        }
        needed
    }
}

fn missing_at(uses: &Uses<'_>, node: NodeId) -> Option<Span> {
    if let Node::Missing(span) = uses.tables.arena.node(node) { Some(span) } else { None }
}

/// The name that a fault is about: the first that its message quotes.
pub(super) fn wrong_name(fault: &Diagnostic) -> String {
    fault.message.split('`').nth(1).unwrap_or(&fault.message).into()
}
