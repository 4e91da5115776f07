//! Finds the nearest cause of one unreachable thing, and puts it in words.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use storydeck_engine::internal::compiled::{Meaning, Node, NodeId, Slot};
use storydeck_engine::internal::model::Compare;
use storydeck_engine::{Diagnostic, Span};

use super::Target;
use super::causes::{Cause, Diagnosis, Root, wrong_name};
use super::proof::{Local, Range};
use super::words::{count, list};
use crate::uses::{Test, Way};

impl Diagnosis<'_, '_> {
    pub(super) fn cause(&mut self, target: Target) -> Cause {
        self.story_cause(target).unwrap_or_else(|| {
            let cause = self.own_cause(target);
            self.as_goal(target, self.as_story(target, cause))
        })
    }

    fn own_cause(&mut self, target: Target) -> Cause {
        let uses = self.uses;
        let mut ways = uses.ways(target);
        let plain = |name, why, next_step| Cause::new(Root::Own(target), name, why, next_step);
        let Some(open) = ways.iter().position(|way| way.via.is_none_or(|via| !self.is_dead(via)))
        else {
            let follows = ways
                .iter()
                .filter_map(|way| way.via)
                .min_by_key(|&via| (self.is_no_loss(via), via));
            let unled = self
                .meant(&target.name(uses.deck))
                .or_else(|| self.led_away(target))
                .or_else(|| self.wrong_pile(target))
                .unwrap_or_else(|| self.unled(target));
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
        let alone = self.bounds.as_mut().and_then(|bounds| {
            way.tests.iter().copied().find(|&test| !bounds.ranges.allows(&[test]))
        });
        if let Some(cause) = self.failing_test(target, &way, alone) {
            return Cause { test: alone, ..cause };
        }

        let tests = uses.tests(&way.tests);
        let proof = match self.states {
            Some(states) => format!(
                "all {} of the deck were visited, and none reaches it",
                count(states as u64, "state")
            ),
            None => "no values that the qualities can take lead to it".into(),
        };
        let Some(miss) = (!self.is_no_loss(target)).then(|| (self.slice)(target)).flatten() else {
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
                    "at every such moment".into()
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
        if cause.name == "never-together" {
            cause.root = Root::Alike([&cause.why[..], &cause.evidence.concat()].concat());
        }
        cause.evidence.extend(followed);
        cause
    }

    /// The cause of something that nothing leads to at all.
    fn unled(&self, target: Target) -> Cause {
        let uses = self.uses;
        let tags = if let Target::Card(id) = target { &uses.tables.card(id).tags[..] } else { &[] };
        let (name, why, next_step) = match target {
            Target::Card(_) if uses.tables.has_passages => (
                "orphan",
                "no link or `<<goto>>` leads to it, and no hand shows it".into(),
                "link to it, deal it as a card, or remove it",
            ),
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
        Cause::new(root, name, why, next_step)
    }

    /// The wrong name, if there is one, that was probably meant to be this.
    fn meant(&self, name: &str) -> Option<Cause> {
        let guess = format!("did you mean `{name}`?");
        self.wrong(|fault| fault.hint == guess)
    }

    /// The wrong name of a pile, if one is written between this card's id and the next's.
    fn wrong_pile(&self, target: Target) -> Option<Cause> {
        let Target::Card(id) = target else { return None };
        let (own, next) =
            (self.uses.tables.card(id).span, self.uses.tables.cards.get(id.index() + 1));
        let is_within = |at: Span| {
            at.source == own.source && at > own && next.is_none_or(|next| at < next.span)
        };
        self.wrong(|fault| fault.message.starts_with("there is no pile") && is_within(fault.span))
    }

    fn wrong(&self, is_it: impl Fn(&Diagnostic) -> bool) -> Option<Cause> {
        let fault =
            self.faults.iter().find(|fault| fault.code == "unknown-name" && is_it(fault))?;
        let first = self.faults.iter().position(|other| other.message == fault.message)?;
        Some(Cause::new(Root::WrongName(first), "unknown-name", fault.message.clone(), &fault.hint))
    }

    /// Where the first wrong name stands in an expression, or in any formula that it rests on.
    fn missing(&self, node: NodeId) -> Option<Span> {
        let tables = self.uses.tables;
        let (mut pending, mut seen) = (VecDeque::from([node]), FxHashSet::default());
        while let Some(id) = pending.pop_front() {
            match tables.arena.node(id) {
                _ if !seen.insert(id) => {}
                Node::Missing(span) => return Some(span),
                node => {
                    pending.extend(node.slot().and_then(|slot| tables.formula(slot)));
                    tables.arena.each_operand(id, &mut |part| pending.push_back(part));
                }
            }
        }
        None
    }

    /// The cause, if the way's tests fail whatever values the qualities can take.
    /// `alone` is the first of them that fails by itself.
    fn failing_test(&mut self, target: Target, way: &Way, alone: Option<Test>) -> Option<Cause> {
        let uses = self.uses;
        self.bounds.as_ref()?;
        let progress = match target {
            Target::Objective(id) => Some(uses.tables.objectives[id.index()].progress),
            _ => None,
        };
        let missing = alone.map(|(node, _)| node).or(progress).and_then(|node| self.missing(node));
        if let Some(cause) = missing.and_then(|at| {
            self.wrong(|fault| {
                fault.span.source == at.source
                    && at.start <= fault.span.start
                    && fault.span.start < at.end
            })
        }) {
            return Some(cause);
        }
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
            return Some(Cause::new(Root::Own(target), "contradiction", why, next_step));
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

        // A `chose` that no choice moves names one that does not exist.
        let asked_of = |slot: &Slot| match &uses.tables.meanings[*slot as usize] {
            Meaning::Chose(path) if uses.movers[*slot as usize].is_empty() => {
                path.rsplit(", ").next()
            }
            _ => None,
        };
        if let Some(cause) = inputs
            .iter()
            .filter_map(asked_of)
            .find_map(|name| self.wrong(|fault| wrong_name(fault).ends_with(name)))
        {
            return Some(cause);
        }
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
            let (verb, next_step) = match uses.tables.has_passages {
                true => (
                    "changes",
                    format!("check the spelling of `{name}`, or `<<set>>` it in some passage"),
                ),
                false => (
                    "writes",
                    format!(
                        "write `{name}` in some effect, or mark it `external: true` if the game does"
                    ),
                ),
            };
            let why = format!("it waits for {asked}, but nothing ever {verb} `{name}`");
            return Some(self.meant(name).unwrap_or_else(|| {
                Cause::new(Root::NeverWritten(slot), "never-written", why, &next_step)
            }));
        }
        let facts =
            list(wanted.map_or(inputs.clone(), |(slot, ..)| vec![slot]).into_iter().map(stands));
        let is_earned = inputs.iter().any(|&slot| bounds.ranges.always(slot).single().is_none());
        let root = wanted.map_or(Root::Own(target), |(slot, _, number)| {
            Root::OutOfReach(slot, number > bounds.ranges.always(slot).low)
        });
        let name = if is_earned || follows.is_none() { "out-of-reach" } else { "circular" };
        let own = Cause::new(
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
