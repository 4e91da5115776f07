//! Slips that need no run to find, and that put nothing out of reach.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_engine::internal::compiled::story::{Content, Story};
use storydeck_engine::internal::compiled::{NodeId, Op, Piece, Quality, Slot, Values};
use storydeck_engine::{Diagnostic, Severity, Span, Value};

use super::causes::{Root, wrong_name};
use super::proof::{Bounds, Ranges};
use super::{Finding, Level, Target};
use crate::bodies::{body_of, menu};
use crate::uses::Uses;

fn warning(
    code: &'static str,
    subject: String,
    span: Span,
    message: String,
    next_step: &str,
) -> Finding {
    Finding {
        span: Some(span),
        next_step: next_step.into(),
        ..Finding::new(code, Level::Warning, subject, message)
    }
}

/// What was found as the deck was loaded, unless it has become the cause of something unreachable.
pub(super) fn faults(faults: &[Diagnostic], roots: &mut BTreeMap<Root, Finding>) -> Vec<Finding> {
    let (mut findings, mut firsts) = (Vec::<Finding>::new(), BTreeMap::new());
    let mut uses_of = BTreeMap::<usize, u64>::new();
    for (at, fault) in faults.iter().enumerate() {
        let first = if fault.code == "unknown-name" {
            *firsts.entry(&fault.message).or_insert(at)
        } else {
            at
        };
        *uses_of.entry(first).or_default() += 1;
    }
    for (at, uses) in uses_of {
        let fault = &faults[at];
        // A story with a broken link still plays, but fails its check.
        let is_error = fault.severity == Severity::Error || fault.code == "unknown-name";
        let level = if is_error { Level::Error } else { Level::Warning };
        let repeated = (uses > 1).then(|| format!("it stands in {uses} places"));
        match roots.get_mut(&Root::WrongName(at)) {
            Some(finding) => {
                finding.level = level.min(finding.level);
                finding.evidence.extend(repeated);
            }
            None => {
                let finding = warning(
                    fault.code,
                    wrong_name(fault),
                    fault.span,
                    fault.message.clone(),
                    &fault.hint,
                );
                findings.push(Finding { level, evidence: Vec::from_iter(repeated), ..finding });
            }
        }
    }
    findings
}

/// Qualities that are read and never written, or written and never read.
pub(super) fn qualities(
    uses: &Uses<'_>,
    start: &Values,
    faults: &[Diagnostic],
    roots: &BTreeMap<Root, Finding>,
) -> Vec<Finding> {
    let tables = uses.tables;
    let mut nodes = tables.expected_nodes();
    nodes.extend(tables.entries.iter().flat_map(|entry| {
        [entry.when, entry.needs, entry.weight].into_iter().chain(entry.priority)
    }));
    nodes.extend(tables.cards.iter().flat_map(|card| [card.when, card.needs]));
    nodes.extend(
        tables
            .piles
            .iter()
            .map(|pile| pile.when)
            .chain(tables.endings.iter().filter_map(|ending| ending.when)),
    );
    nodes.extend(
        tables
            .objectives
            .iter()
            .map(|objective| objective.progress)
            .chain(tables.derived.iter().map(|it| it.1)),
    );
    tables.texts.iter().for_each(|text| in_text(text, &mut nodes));
    let mut is_read = vec![false; tables.meanings.len()];
    let named = handed_over(&tables.story, &mut nodes);
    for op in &tables.ops {
        match *op {
            Op::Unless(node, _) | Op::NextBy(node) | Op::Check { odds: node, .. } => {
                nodes.push(node)
            }
            // A quality that feeds only itself is of no use to anything.
            Op::Set(slot, node) | Op::SetAny(slot, node) => {
                uses.reads(node).into_iter().for_each(|it| is_read[it as usize] |= it != slot)
            }
            _ => {}
        }
    }
    nodes
        .into_iter()
        .flat_map(|node| uses.reads(node))
        .for_each(|slot| is_read[slot as usize] = true);
    let is_tested = is_read.clone();
    named.into_iter().for_each(|slot| is_read[slot as usize] = true);

    let has_wrong_names = faults.iter().any(|fault| fault.code == "unknown-name");
    let guesses: BTreeSet<_> = faults
        .iter()
        .filter_map(|fault| fault.hint.strip_prefix("did you mean `")?.strip_suffix("`?"))
        .collect();
    let lint = |(slot, quality): (Slot, &Quality)| {
        let name = &*quality.name;
        // A browser reads an imported story's achievements.
        let is_kept =
            tables.piles.is_empty() && name.trim_start_matches("game_").starts_with("achievement_");
        let (message, code, next_step) = match (
            is_read[slot as usize],
            !uses.writers[slot as usize].is_empty(),
        ) {
            _ if quality.hidden
                || is_kept
                || uses.has_unknown
                || !uses.is_plain(slot)
                || guesses.contains(name) =>
            {
                return None;
            }
            // A reader that inferred the quality has said so already.
            _ if faults.iter().any(|it| {
                matches!(it.code, "never-written" | "never-read") && it.span == quality.span
            }) =>
            {
                return None;
            }
            // `StoryInit` wrote it.
            (true, false) if tables.has_passages && start.get(tables, slot) != Value::Unset => {
                return None;
            }
            (true, false)
                if tables.has_passages
                    && is_tested[slot as usize]
                    && !roots.contains_key(&Root::NeverWritten(slot)) =>
            {
                (
                    format!("`{name}` is read but never set"),
                    "never-written",
                    "check its spelling, or `<<set>>` it in `StoryInit`",
                )
            }
            // A spawn point is known by its name alone.
            (true, false)
                if is_tested[slot as usize] && !roots.contains_key(&Root::NeverWritten(slot)) =>
            {
                let message = format!(
                    "`{name}` is read but never written, so it is always {}",
                    start.get(tables, slot)
                );
                (
                    message,
                    "never-written",
                    "write it in some effect or mark it `external: true`; for a constant, declare it with `is`",
                )
            }
            // A test with a wrong name in it may have been its reader.
            (false, true) if !has_wrong_names => (
                format!("`{name}` is written but never read"),
                "never-read",
                "test it or show it somewhere, or allow this if only the game reads it",
            ),
            _ => return None,
        };
        Some(warning(code, name.into(), quality.span, message, next_step))
    };
    (0..).zip(&tables.qualities).filter_map(lint).collect()
}

/// Adds the expressions in all that is handed to the game, and gives the qualities that it names.
fn handed_over(story: &Story, nodes: &mut Vec<NodeId>) -> Vec<Slot> {
    let rows = story.steps.iter().flat_map(|step| &step.rows).map(|row| &row.fields);
    let lists = rows
        .chain(story.steps.iter().map(|step| &step.fields))
        .chain(story.commands.iter().map(|command| &command.args))
        .chain(story.entities.iter().map(|entity| &entity.fields));
    let mut named = Vec::from_iter(story.checkpoints.iter().filter_map(|point| point.tries));
    for (_, content) in lists.flatten() {
        match content {
            Content::Value(node) | Content::EntityBy(node) => nodes.push(*node),
            Content::Variable(slot) => named.push(*slot),
            Content::Variables(slots) => named.extend(slots),
            _ => {}
        }
    }
    nodes.extend(story.steps.iter().map(|step| step.asks));
    named
}

fn in_text(pieces: &[Piece], nodes: &mut Vec<NodeId>) {
    for piece in pieces {
        match piece {
            Piece::Words(_) | Piece::Mention(_) | Piece::Quote(..) => {}
            Piece::Value(node) => nodes.push(*node),
            Piece::Cases(cases, otherwise) => {
                nodes.extend(cases.iter().map(|(when, _)| when));
                cases
                    .iter()
                    .map(|(_, text)| text)
                    .chain([otherwise])
                    .for_each(|text| in_text(text, nodes));
            }
            Piece::Variants(_, texts) => texts.iter().for_each(|text| in_text(text, nodes)),
        }
    }
}

/// Conditions that cannot fail, and those within a body that cannot hold.
pub(super) fn conditions(
    uses: &Uses<'_>,
    bounds: &mut Bounds<'_>,
    declared: &mut Ranges<'_>,
) -> Vec<Finding> {
    let (tables, mut findings) = (uses.tables, Vec::new());
    let is_written = |node: NodeId| {
        uses.inputs([node])
            .iter()
            .any(|&slot| !uses.is_plain(slot) || !uses.writers[slot as usize].is_empty())
    };
    for &target in uses.targets.iter().filter(|&&target| bounds.live[uses.place(target)]) {
        let conditions = match (target, uses.entry(target)) {
            (Target::Card(id), _) if !tables.story.is_stretch(id) => {
                [tables.card(id).when, tables.card(id).needs]
            }
            // What an option takes from its scene is reported there.
            (Target::Choice(id), Some((_, entry)))
                if tables.choices[id.index()].leads_to.is_none() =>
            {
                [entry.when, entry.needs]
            }
            _ => continue,
        };
        // One that reads only constants is reported as their never being written.
        for node in conditions.into_iter().filter(|&node| tables.arena.fixed(node).is_none()) {
            if !bounds.ranges.allows(&[(node, false)]) && is_written(node) {
                let message = format!(
                    "{} always holds, so it never holds {} back",
                    uses.test((node, true)),
                    uses.called(target)
                );
                let next_step = "check for an `or` that should be an `and`, or remove it";
                let mut tests = Vec::new();
                tables.arena.conjuncts(node, true, &mut tests);
                let span =
                    uses.condition_span(target, tests.pop()).unwrap_or(target.span(uses.deck));
                findings.push(warning(
                    "always-true",
                    target.name(uses.deck),
                    span,
                    message,
                    next_step,
                ));
            }
        }
    }
    for (at, op) in (0..).zip(&tables.ops).filter(|&(at, _)| bounds.ran[at as usize]) {
        let guards: Vec<_> = match *op {
            // A beat or an ending that is lost by it is reported as unreachable.
            Op::Unless(_, to)
                if tables.ops[at as usize..to as usize].iter().any(|op| match op {
                    Op::Present(_) => true,
                    Op::End(_) => {
                        uses.card_at(at).is_some_and(|card| tables.story.is_stretch(card))
                    }
                    _ => false,
                }) =>
            {
                continue;
            }
            Op::Unless(when, _) => vec![(when, tables.op_spans[at as usize])],
            Op::Roll(pool, _) => menu(tables, pool)
                .iter()
                .map(|entry| (entry.when, tables.op_spans[body_of(tables, entry) as usize]))
                .collect(),
            _ => continue,
        };
        for (when, span) in guards.into_iter().filter(|&(when, _)| {
            !tables.piles.is_empty()
                && !uses.reads(when).is_empty()
                && !declared.allows(&[(when, true)])
        }) {
            let subject = uses.owner(at).map(|owner| owner.name(uses.deck)).unwrap_or_default();
            let message = format!("{} can never hold", uses.test((when, true)));
            findings.push(warning(
                "contradiction",
                subject,
                span,
                message,
                "if either test would do, join them with `or`; else change one",
            ));
        }
    }
    findings
}

/// In a story whose options deal scenes by tag: the tags that none deals.
pub(super) fn tags(uses: &Uses<'_>, roots: &BTreeMap<Root, Finding>) -> Vec<Finding> {
    let tables = uses.tables;
    let mut tagged = BTreeMap::<&str, Vec<Target>>::new();
    for card in uses.deck.cards().filter(|_| tables.piles.is_empty() && !tables.has_passages) {
        card.tags().for_each(|tag| tagged.entry(tag).or_default().push(Target::Card(card.id())));
    }
    let menus = |card: Target| -> BTreeSet<_> {
        uses.ways(card).iter().filter_map(|way| Some(uses.entry(way.via?)?.0)).collect()
    };
    let is_reported = |tag: &str| {
        roots
            .keys()
            .any(|root| matches!(root, Root::Tags(tags) if tags.split(' ').any(|it| it == tag)))
    };
    // Options are lowered scene by scene, so a tag counts as dealt if one menu has all its scenes.
    let undealt = tagged.iter().filter(|(tag, cards)| {
        !is_reported(tag)
            && cards
                .iter()
                .map(|&card| menus(card))
                .reduce(|a, b| &a & &b)
                .is_some_and(|it| it.is_empty())
    });
    let lint = |(tag, cards): (&&str, &Vec<Target>)| {
        let message = format!("no option deals the tag `#{tag}`");
        warning(
            "undealt-tag",
            (*tag).into(),
            cards[0].span(uses.deck),
            message,
            "add an option for it, or remove the tag",
        )
    };
    undealt.map(lint).collect()
}
