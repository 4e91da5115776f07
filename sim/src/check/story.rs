//! Findings about chapters, beats and their objectives.

use rustc_hash::FxHashSet;
use storydeck_engine::internal::compiled::story::Goal;
use storydeck_engine::internal::compiled::{Op, State};
use storydeck_engine::{CardId, ObjectiveId};

use super::causes::{Cause, Diagnosis, Root};
use super::proof::Bounds;
use super::words::list;
use super::{Finding, Level, Target};
use crate::uses::{Test, Uses};

/// The cause of the beats after a `play` beat whose card holds every run.
const NEVER_RETURNS: &str = "never-returns";

impl<'a> Uses<'a> {
    /// What an objective is to the chapters, if it is one of theirs.
    pub(super) fn goal(&self, id: ObjectiveId) -> Option<&'a Goal> {
        self.tables.story.goals.get(&self.tables.objectives[id.index()].name)
    }

    /// The objective that the chapters wait at in this state.
    pub(super) fn awaited(&self, state: &State) -> Option<&'a Goal> {
        self.tables.story.awaited(state.place(self.tables))
    }

    /// For a stretch that follows a `play` beat: the card of that beat.
    fn played_before(&self, stretch: CardId) -> Option<CardId> {
        let story = &self.tables.story;
        let beat =
            &story.beats[story.beats.partition_point(|it| it.card < stretch).checked_sub(1)?];
        match self.tables.ops[beat.at as usize] {
            Op::Next(card) if beat.card.index() + 1 == stretch.index() => Some(card),
            _ => None,
        }
    }

    fn is_in_chapter(&self, target: Target) -> bool {
        let card = match target {
            Target::Choice(id) => self.tables.choices[id.index()].owner,
            Target::Beat(step) => self.tables.story.steps[step as usize].card,
            _ => None,
        };
        card.is_some_and(|card| self.tables.story.is_stretch(card))
    }

    /// What can raise an objective's progress, in a sentence.
    pub(super) fn advancers(&self, goal: &Goal) -> Option<String> {
        let inputs = self.inputs([self.tables.objectives[goal.objective.index()].progress]);
        let writes = inputs.iter().flat_map(|&slot| &self.writers[slot as usize]);
        let raises =
            writes.filter(|&&at| !matches!(self.tables.ops[at as usize], Op::Add(_, ..0.0)));
        let mut owners = Vec::from_iter(raises.map(|&at| self.owner(at)));
        owners.dedup();
        let name = |owner: &Option<Target>| match *owner {
            Some(card @ Target::Card(id)) if let Some(plays) = self.tables.card(id).plays => {
                let times = if plays == 1 { "once".into() } else { format!("{plays} times") };
                format!("{} (played {times})", self.called(card))
            }
            Some(owner) => self.called(owner),
            None => "the deck's own effects".into(),
        };
        (!owners.is_empty())
            .then(|| format!("it is advanced only by {}", list(owners.iter().map(name))))
    }

    /// The dead end of a run that waits at an objective with nothing left to play.
    pub(super) fn unmet(
        &self,
        id: ObjectiveId,
        state: Option<&State>,
        mut evidence: Vec<String>,
    ) -> Finding {
        let (objective, goal) = (&self.tables.objectives[id.index()], self.goal(id));
        let (name, target) = (&objective.name, objective.target);
        let progress =
            goal.zip(state).map(|(goal, state)| state.values.get(self.tables, goal.slot));
        let stands = progress.map(|it| format!(", at {it} of {target}")).unwrap_or_default();
        evidence.splice(0..0, goal.and_then(|goal| self.advancers(goal)));
        let message = format!(
            "a player can be left for ever at objective `{name}`{stands}, with no card to play"
        );
        Finding {
            cause: Some("unmet-objective"),
            span: Some(objective.span),
            evidence,
            next_step: "lower its `target`, or add a `sticky` card that advances it".into(),
            ..Finding::new("dead-end", Level::Error, &**name, message)
        }
    }

    /// How far the objective that a run waits at can still get, if that is not far enough.
    pub(super) fn falls_short(&self, state: &State, bounds: &Bounds<'_>) -> Option<String> {
        let goal = self.awaited(state)?;
        let (objective, range) =
            (&self.tables.objectives[goal.objective.index()], bounds.ranges.always(goal.slot));
        (range.high < objective.target).then(|| {
            let most = self.can_be(goal.slot, range, Some(objective.target));
            format!(
                "objective `{}` needs {}, and its progress from here is {most}",
                objective.name, objective.target
            )
        })
    }
}

impl Diagnosis<'_, '_> {
    /// The unreachable objective or beat that something of the story stands behind.
    pub(super) fn story_cause(&self, target: Target) -> Option<Cause> {
        let (uses, story) = (self.uses, &self.uses.tables.story);
        let step_at = |at: u32| match uses.tables.ops[at as usize] {
            Op::Present(step) => Some(Target::Beat(step)),
            _ => None,
        };
        let first = match target {
            Target::Card(id) if story.is_stretch(id) => {
                let place = story.beats.partition_point(|it| it.card < id).checked_sub(1)?;
                let before = &story.beats[place];
                match story.awaited(Some(place)) {
                    Some(goal) if !self.is_dead(Target::Card(before.card)) => {
                        Target::Objective(goal.objective)
                    }
                    _ if self.is_dead(Target::Card(before.card)) => Target::Card(before.card),
                    _ => step_at(before.at).filter(|_| uses.ways(target).is_empty())?,
                }
            }
            Target::Choice(_) => step_at(uses.offer_of(target)?.checked_sub(1)?)?,
            _ => return None,
        };
        let cause = Cause::new(Root::Own(target), "no-way", "no run comes to it".into(), "");
        self.is_dead(first).then_some(Cause { follows: Some(first), ..cause })
    }

    /// The cause of a beat or a chapter that no instruction leads to.
    pub(super) fn led_away(&self, target: Target) -> Option<Cause> {
        let card = match target {
            Target::Beat(step) => self.uses.tables.story.steps[step as usize].card?,
            Target::Card(id) if self.uses.tables.story.is_stretch(id) => id,
            _ => return None,
        };
        Some(Cause::new(
            Root::Alike(format!("led away in {}", card.index())),
            "orphan",
            "what comes before it always leads away, by `end` or `next`, or has no way out".into(),
            "let the story go on from there in some case, or remove what follows",
        ))
    }

    /// Replaces a cause that would name a test which nobody wrote, or send the writer to look for one.
    pub(super) fn as_story(&self, target: Target, mut cause: Cause) -> Cause {
        let (uses, story) = (self.uses, &self.uses.tables.story);
        let is_own = cause.follows.is_none() && cause.name != "unknown-name";
        let Some(spine) = story.spine.as_ref().filter(|_| is_own) else { return cause };
        let is_written = |(node, _): Test| uses.inputs([node]).iter().any(|&it| it != spine.place);
        let is_vague = cause
            .test
            .map_or(matches!(cause.name, "no-way" | "never-together"), |it| !is_written(it));
        match target {
            Target::Card(id) if let Some(played) = uses.played_before(id).filter(|_| is_vague) => {
                let why = format!("no run comes back from `{}`", uses.tables.card(played).name);
                let next_step = "give it, or a card that it leads to, a way out that can be taken and has no `end`";
                Cause::new(Root::Own(target), NEVER_RETURNS, why, next_step)
            }
            Target::Card(id) if is_vague && story.goals.is_empty() && !story.is_stretch(id) => {
                if uses.ways(target).iter().any(|way| way.via.is_some()) {
                    return cause;
                }
                let why =
                    "piles are dealt only while an objective beat waits, and no chapter has one";
                let next_step = "add an objective beat, or play the card from a chapter with `{kind: play, card: …}`";
                Cause::new(Root::Alike(why.into()), "no-way", why.into(), next_step)
            }
            // `why` tells only of the writer's cards.
            Target::Choice(_) | Target::Beat(_)
                if cause.name == "no-way" && uses.is_in_chapter(target) =>
            {
                cause.next_step = "loosen its tests, or add a way to meet them before it".into();
                cause
            }
            _ => cause,
        }
    }

    /// Puts the cause of a chapter's objective in the words of its beat.
    pub(super) fn as_goal(&self, target: Target, mut cause: Cause) -> Cause {
        let uses = self.uses;
        let Target::Objective(id) = target else { return cause };
        let Some((goal, bounds)) = uses.goal(id).zip(self.bounds.as_ref()) else { return cause };
        let (objective, range) =
            (&uses.tables.objectives[id.index()], bounds.ranges.always(goal.slot));
        if !matches!(cause.name, "out-of-reach" | "circular" | "no-way") {
            return cause;
        }
        let mut lower = "lower its `target`".to_owned();
        if range.high < objective.target {
            let most = uses.can_be(goal.slot, range, Some(objective.target));
            cause.why = format!("its `target` is {}, but its progress is {most}", objective.target);
            lower += &if range.high > 0.0 {
                format!(" to {}", (range.high * 1e6).floor() / 1e6)
            } else {
                String::new()
            };
        }
        cause.next_step = match uses.tables.formula(goal.slot) {
            Some(_) => format!("{lower}, or add a way to raise its `progress`"),
            None => format!(
                "{lower}, or let more cards do `progress({}) += 1`; if the game reports it, give the beat `external: true`",
                objective.name
            ),
        };
        cause.evidence.extend(uses.advancers(goal));
        Cause { root: Root::Own(target), ..cause }
    }
}

/// Whether it is a beat that is told of through its card, choice or chapter, which `is_told`.
pub(super) fn goes_with(uses: &Uses<'_>, target: Target, is_told: impl Fn(Target) -> bool) -> bool {
    let (Target::Beat(step), story) = (target, &uses.tables.story) else { return false };
    let step = &story.steps[step as usize];
    let whole = step.card.and_then(|card| match story.chapter_of(card) {
        Some(chapter) => story.chapters[chapter as usize].card,
        None => Some(card),
    });
    let choice = uses.owner(step.at).filter(|it| matches!(it, Target::Choice(_)));
    whole.map(Target::Card).into_iter().chain(choice).any(is_told)
}

/// Lists the consequences of each finding as the writer knows them.
pub(super) fn retell(uses: &Uses<'_>, dead: &[bool], findings: &mut [Finding]) {
    for Finding { consequences, .. } in findings {
        consequences.retain(|&it| !goes_with(uses, it, |whole| dead[uses.place(whole)]));
        *consequences = consequences.iter().filter_map(|it| it.as_written(uses.deck)).collect();
    }
}

/// Drops the wait at an objective that an error already says can never be met, and the ending that
/// nobody wrote.
pub(super) fn drop_foregone(uses: &Uses<'_>, findings: &mut Vec<Finding>) {
    let errors = findings.iter().filter(|it| it.code == "unreachable" && it.allowed.is_none());
    let lost = errors.flat_map(|it| &it.consequences).filter(|it| it.kind() == "objective");
    let lost = FxHashSet::from_iter(lost.map(|it| it.name(uses.deck)));
    findings.retain(|it| {
        it.cause != Some("unmet-objective") || it.allowed.is_some() || !lost.contains(&it.subject)
    });
    findings.iter_mut().for_each(|it| it.consequences.retain(|it| !it.is_implied(uses.deck)));
    if uses.tables.story.spine.is_some() {
        // Only the bare end of a chapter stands behind these, so no writing is lost.
        let is_bare = |it: &Finding| it.code == "unreachable" && it.consequences.is_empty();
        findings.retain(|it| !is_bare(it) || it.cause == Some("unknown-name"));
        join_dead_ends(findings);
    }
}

/// What stands behind a played card that is itself a dead end is a consequence of that one fault.
fn join_dead_ends(findings: &mut Vec<Finding>) {
    let is_live = |it: &Finding| it.level == Level::Error && it.allowed.is_none();
    for at in (0..findings.len()).rev() {
        let behind = &findings[at];
        if behind.cause != Some(NEVER_RETURNS) || !is_live(behind) {
            continue;
        }
        let is_it = |end: &Finding| {
            end.code == "dead-end"
                && is_live(end)
                && behind.subject.ends_with(&format!(", after {}", end.subject))
        };
        if let Some(end) = findings.iter().position(is_it) {
            let mut lost = std::mem::take(&mut findings[at].consequences);
            findings[end].consequences.append(&mut lost);
            findings.remove(at);
        }
    }
}

/// A warning for each objective that only the simulator advances, unless the deck leaves it to the game.
pub(super) fn assumed(uses: &Uses<'_>) -> Vec<Finding> {
    let goals = uses.tables.story.goals.iter().filter(|(_, goal)| goal.assumed && !goal.external);
    let warning = |(id, goal): (&std::sync::Arc<str>, &Goal)| Finding {
        span: Some(Target::Objective(goal.objective).span(uses.deck)),
        evidence: vec!["unless the game reports it, a player waits here for ever".into()],
        next_step: match uses.deck.quality(&**id).is_ok() {
            true => format!(
                "the quality `{id}` is not its count; to make it so, give the beat `progress: {id}` or, if the game reports it, `external: true`"
            ),
            false => format!(
                "give some card `do: progress({id}) += 1` or, if the game reports it, give the beat `external: true`"
            ),
        },
        ..Finding::new(
            "assumed-objective",
            Level::Warning,
            &**id,
            format!(
                "nothing in the deck advances objective `{id}`, so it was assumed to gain 1 a turn"
            ),
        )
    };
    goals.map(warning).collect()
}
