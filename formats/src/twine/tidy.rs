//! Makes a deck of the draft. It drops what nothing reads, joins text, and lists what is not
//! understood and can matter.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Card, Claim, DeckModel, Expr, ExprKind, Name, Origin, Part, Quality, Routine, Step, Text,
};
use storydeck_engine::{Diagnostic, Span, Value};

use super::build::{self, Role, each_expr, each_read, literal};
use super::index::Index;
use super::kinds::Kinds;
use super::lower::{Draft, Life, Page, Variables};
use super::terms::Status;

/// The player has clicked a link that leads nowhere, so the page must not run again.
const STAYING: &str = "(staying on the page)";

type Names = FxHashSet<Box<str>>;

pub(super) fn deck(
    mut draft: Draft,
    index: &Index,
    beside: Option<&DeckModel>,
    faults: &mut Vec<Diagnostic>,
) -> DeckModel {
    let asked = beside.map(asked_of).unwrap_or_default();
    drop_unread(&mut draft, &asked);
    bodies(&mut draft).for_each(join_text);
    list_doubts(&mut draft, &asked, faults);
    start_as_set(&mut draft);

    let start = &index.entries[index.start].passage;
    if draft.pages.values().any(|page| page.stays) {
        draft.variables.declare(STAYING, Life::Kept, false.into(), start.span);
    }
    let mut conditions: Vec<_> = draft.conditions.drain().collect();
    let mut tests: Vec<_> =
        conditions.iter().map(|it| Step::If(it.1.clone(), Vec::new(), Vec::new())).collect();
    let variables = std::mem::take(&mut draft.variables);
    let kinds = Kinds::narrow(
        &variables,
        &asked,
        &mut bodies(&mut draft).chain([&mut tests]).collect::<Vec<_>>(),
    );
    for (condition, test) in conditions.iter_mut().zip(tests) {
        if let Step::If(test, ..) = test {
            condition.1 = test;
        }
    }

    let mut conditions: FxHashMap<_, _> = conditions.into_iter().collect();
    let mut model =
        DeckModel { title: index.title.clone(), has_passages: true, ..DeckModel::default() };
    for (number, entry) in index.entries.iter().enumerate() {
        let (page, id) =
            (draft.pages.remove(&number), Name::new(&*entry.passage.title, entry.passage.span));
        let is_card = entry.terms.status != Status::Out || draft.tracked.contains(&number);
        // One that is only ever included is part of the passages that include it.
        if page.is_none() && (entry.is_special || !is_card && !draft.shown.contains(&number)) {
            continue;
        }
        if draft.included.contains(&number) {
            model.routines.push(Routine { id: id.clone(), body: Vec::new() });
        }
        let (body, leave) =
            page.map(|it| assemble(it, &variables, &kinds, id.span)).unwrap_or_default();
        let tags: BTreeSet<_> = entry
            .passage
            .tags
            .iter()
            .filter(|it| !it.0.starts_with("req-") && !it.0.starts_with("also-"))
            .collect();
        model.cards.push(Card {
            id,
            tags: tags.into_iter().map(|(tag, span)| Name::new(&**tag, *span)).collect(),
            when: conditions.remove(&number),
            plays: (entry.terms.status == Status::SingleUse && !draft.tracked.contains(&number))
                .then_some(1),
            body,
            leave,
            ..Card::default()
        });
    }
    for (id, page) in draft.tails.into_iter().zip(draft.pages.into_values()) {
        let (body, leave) = assemble(page, &variables, &kinds, id.span);
        model.cards.push(Card { id, body, leave, ..Card::default() });
    }
    let locals = locals(&mut draft.opening, &variables);
    model.opening = draft.opening;
    model.opening.extend(locals.iter().map(|it| kinds.reset(it, start.span)));
    model.opening.push(Step::Next(Name::new(&*start.title, start.span)));
    declare(&mut model, &variables, &kinds, &asked, start.span);
    model
}

fn bodies(draft: &mut Draft) -> impl Iterator<Item = &mut Vec<Step>> {
    let pages = draft.pages.values_mut().flat_map(|page| [&mut page.arrival, &mut page.exits]);
    [&mut draft.opening].into_iter().chain(pages)
}

/// The names that the file beside a story reads.
fn asked_of(beside: &DeckModel) -> Names {
    let claims = beside
        .expectations
        .iter()
        .filter_map(|it| if let Claim::Always(test) = &it.claim { Some(test) } else { None });
    let all = beside.endings.iter().filter_map(|it| it.when.as_ref()).chain(claims);
    let all = all.chain(beside.objectives.iter().map(|it| &it.progress));
    let mut names = Names::default();
    for expr in all.chain(beside.players.iter().flat_map(|it| &it.qualities).map(|it| &it.0)) {
        each_read(expr, &mut |name| _ = names.insert(name.into()));
    }
    names
}

/// Adds what these steps read, but for what a write reads of its own quality.
fn note_reads(steps: &mut [Step], names: &mut Names) {
    each_expr(steps, &mut |expr, role| {
        each_read(expr, &mut |name| {
            if role != Role::Stored(name) && !names.contains(name) {
                names.insert(name.into());
            }
        });
    });
}

/// Drops these writes, and the tests that then guard nothing. Says whether there were any.
fn drop_writes(steps: &mut Vec<Step>, is_unread: &impl Fn(&str) -> bool) -> bool {
    let (mut has_dropped, count) = (false, steps.len());
    steps.retain_mut(|step| {
        step.each_body(&mut |body| has_dropped |= drop_writes(body, is_unread));
        match step {
            Step::Set(assign) => !is_unread(&assign.quality.text),
            Step::If(_, then, otherwise) => !then.is_empty() || !otherwise.is_empty(),
            _ => true,
        }
    });
    has_dropped || steps.len() < count
}

fn drop_unread(draft: &mut Draft, asked: &Names) {
    let variables = std::mem::take(&mut draft.variables);
    let is_local =
        |name: &str| matches!(variables.life(name), Some(Life::Temporary | Life::Scratch));
    loop {
        let mut all = asked.clone();
        let pages = draft.pages.values_mut().map(|page| vec![&mut page.arrival, &mut page.exits]);
        for mut parts in [vec![&mut draft.opening]].into_iter().chain(pages) {
            loop {
                let mut read = Names::default();
                parts.iter_mut().for_each(|steps| note_reads(steps, &mut read));
                let is_unread = |name: &str| !read.contains(name) && is_local(name);
                if parts
                    .iter_mut()
                    .map(|steps| usize::from(drop_writes(steps, &is_unread)))
                    .sum::<usize>()
                    == 0
                {
                    all.extend(read);
                    break;
                }
            }
        }
        draft
            .conditions
            .values()
            .for_each(|it| each_read(it, &mut |name| _ = all.insert(name.into())));
        let is_unread =
            |name: &str| !all.contains(name) && variables.life(name) == Some(Life::Kept);
        if bodies(draft).map(|steps| usize::from(drop_writes(steps, &is_unread))).sum::<usize>()
            == 0
        {
            break;
        }
    }
    draft.variables = variables;
}

/// Makes one text of those that follow one another, and of those that tests only choose between.
fn join_text(steps: &mut Vec<Step>) {
    let only_text = |steps: &[Step]| match steps {
        [] => Some(Text::default()),
        [Step::Show(text)] => Some(text.clone()),
        _ => None,
    };
    let mut joined: Vec<Step> = Vec::with_capacity(steps.len());
    for mut step in steps.drain(..) {
        step.each_body(&mut join_text);
        if let Step::If(test, then, otherwise) = &step
            && let Some((then, otherwise)) = only_text(then).zip(only_text(otherwise))
        {
            step = Step::Show(Text(vec![Part::Cases(vec![(test.clone(), then)], otherwise)]));
        }
        // Text that works nothing out can move up past the writes before it.
        let is_plain = matches!(&step, Step::Show(text) if text.0.iter().all(|it| matches!(it, Part::Words(_))));
        let earlier = joined.iter_mut().rev().find(|it| !is_plain || !matches!(it, Step::Set(_)));
        match (earlier, step) {
            (Some(Step::Show(earlier)), Step::Show(text)) => {
                for part in text.0 {
                    match (earlier.0.last_mut(), part) {
                        (Some(Part::Words(words)), Part::Words(more)) => {
                            *words = format!("{words}{more}").into()
                        }
                        (_, part) => earlier.0.push(part),
                    }
                }
            }
            (_, step) => joined.push(step),
        }
    }
    let is_blank = |part: &Part| matches!(part, Part::Words(words) if words.trim().is_empty());
    let has_steps = joined.len() > 1;
    joined.retain(|step| {
        !has_steps || !matches!(step, Step::Show(text) if text.0.iter().all(is_blank))
    });
    *steps = joined;
}

/// Warns of what is not understood. A value that is only ever shown cannot matter, and is let be.
fn list_doubts(draft: &mut Draft, asked: &Names, faults: &mut Vec<Diagnostic>) {
    let (mut matters, mut feeds) = (asked.clone(), FxHashMap::<Box<str>, Names>::default());
    for steps in bodies(draft) {
        each_expr(steps, &mut |expr, role| match role {
            Role::Test => each_read(expr, &mut |name| _ = matters.insert(name.into())),
            Role::Stored(quality) => each_read(expr, &mut |name| {
                _ = feeds.entry(quality.into()).or_default().insert(name.into())
            }),
            Role::Shown => {}
        });
    }
    let mut pending: Vec<_> = matters.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        pending.extend(
            feeds.remove(&name).into_iter().flatten().filter(|it| matters.insert(it.clone())),
        );
    }

    let mut found = BTreeSet::new();
    let pages = draft
        .pages
        .values_mut()
        .flat_map(|page| [(&mut page.arrival, page.is_linked), (&mut page.exits, page.is_linked)]);
    for (steps, can_run) in [(&mut draft.opening, true)].into_iter().chain(pages) {
        each_expr(steps, &mut |expr, role| {
            let is_shown =
                role == Role::Shown || matches!(role, Role::Stored(it) if !matters.contains(it));
            settle_doubts(expr, is_shown || !can_run, &mut found);
        });
        Step::walk(steps, &mut |step| {
            if let Step::Unknown(span) = *step {
                found.insert((span, true));
                *step = if can_run { Step::Unknown(span) } else { Step::StandIn(Vec::new()) };
            }
        });
    }
    for &(span, is_step) in found.iter().filter(|it| it.1 || !found.contains(&(it.0, true))) {
        let what = draft.doubts.get(&span).map_or("this is not understood", String::as_str);
        let message =
            format!("{what}; runs {}", if is_step { "skip it" } else { "make do without it" });
        let hint = "runs may differ from the real game; to have it followed, write it with the macros that storydeck reads";
        faults.push(Diagnostic::warning("not-understood", span, message, hint));
    }
}

fn settle_doubts(expr: &mut Expr, is_harmless: bool, found: &mut BTreeSet<(Span, bool)>) {
    build::operands_mut(expr).iter_mut().for_each(|it| settle_doubts(it, is_harmless, found));
    match &expr.kind {
        ExprKind::Unknown(instead) if is_harmless => expr.kind = instead.kind.clone(),
        ExprKind::Unknown(_) => _ = found.insert((expr.span, false)),
        _ => {}
    }
}

/// Makes each constant that the opening sets a start, so that a user can give another.
fn start_as_set(draft: &mut Draft) {
    let (variables, mut touched) = (&mut draft.variables, Names::default());
    draft.opening.retain_mut(|step| {
        if let Step::Set(assign) = step
            && let Some(value) =
                build::constant(&assign.value).filter(|_| !touched.contains(&assign.quality.text))
            && let Some(life @ (Life::Story | Life::Kept)) = variables.life(&assign.quality.text)
        {
            variables
                .declare(&assign.quality.text, life, Value::Unset, assign.quality.span)
                .start = value;
            return false;
        }
        each_expr(std::slice::from_mut(step), &mut |expr, role| {
            each_read(expr, &mut |name| _ = touched.insert(name.into()));
            touched.extend(if let Role::Stored(name) = role { Some(name.into()) } else { None });
        });
        true
    });
}

/// The qualities that these steps write and that last only for a page.
fn locals(steps: &mut [Step], variables: &Variables) -> BTreeSet<Box<str>> {
    let mut names = BTreeSet::new();
    each_expr(steps, &mut |_, role| match role {
        Role::Stored(name)
            if matches!(variables.life(name), Some(Life::Temporary | Life::Scratch)) =>
        {
            names.insert(name.into());
        }
        _ => {}
    });
    names
}

/// A page's body, and what clears its temporaries as it is left.
fn assemble(
    page: Page,
    variables: &Variables,
    kinds: &Kinds,
    span: Span,
) -> (Vec<Step>, Vec<Step>) {
    let Page { arrival: mut body, mut exits, stays, .. } = page;
    let mut menu = exits
        .split_off(exits.iter().position(|it| matches!(it, Step::EndTurn)).unwrap_or(exits.len()));
    let (mut wanted, clicked) = (Names::default(), locals(&mut menu, variables));
    note_reads(&mut menu, &mut wanted);
    // Scratch that has served is cleared at once, so that a search finds equal states equal.
    let is_done = |name: &str| {
        variables.life(name) == Some(Life::Scratch)
            && !wanted.contains(name)
            && !clicked.contains(name)
    };
    let (done, mut left): (BTreeSet<_>, BTreeSet<_>) =
        locals(&mut body, variables).into_iter().partition(|it| is_done(it));
    left.extend(clicked.iter().chain(done.iter().filter(|_| !exits.is_empty())).cloned());
    body.append(&mut exits);
    body.extend(done.iter().filter(|_| !menu.is_empty()).map(|it| kinds.reset(it, span)));
    if stays {
        let stay = |is_staying: bool| build::set(STAYING, literal(is_staying, span));
        body = vec![Step::If(build::name(STAYING, span), vec![stay(false)], body)];
        Step::walk(&mut menu, &mut |step| {
            let Step::Offer(menu) = step else { return };
            for branch in menu.branches.iter_mut().filter(|it| it.card.is_none()) {
                branch.body.insert(branch.body.len().saturating_sub(1), stay(true));
            }
        });
    }
    body.append(&mut menu);
    (body, left.iter().map(|it| kinds.reset(it, span)).collect())
}

/// Declares the story's variables, and those of the reader's that are still used.
fn declare(model: &mut DeckModel, variables: &Variables, kinds: &Kinds, asked: &Names, span: Span) {
    let (mut used, mut read) = (asked.clone(), Names::default());
    for steps in model
        .cards
        .iter_mut()
        .flat_map(|it| [&mut it.body, &mut it.leave])
        .chain([&mut model.opening])
    {
        note_reads(steps, &mut read);
        each_expr(steps, &mut |_, role| {
            used.extend(if let Role::Stored(name) = role { Some(name.into()) } else { None })
        });
    }
    model
        .cards
        .iter()
        .filter_map(|it| it.when.as_ref())
        .for_each(|it| each_read(it, &mut |name| _ = used.insert(name.into())));
    let mut settled = Vec::new();
    for variable in &variables.all {
        let (name, is_own): (&Rc<str>, _) = (&variable.name, variable.life == Life::Story);
        if is_own || used.contains(&**name) || read.contains(&**name) {
            let (kind, start) = kinds.declaration(name);
            let origin = if is_own { Origin::Declared } else { Origin::Temporary };
            model.qualities.push(Quality {
                start,
                hidden: !is_own,
                origin,
                ..Quality::new(Name::new(&**name, variable.span), kind)
            });
        }
        settled.extend(
            (is_own && variable.is_read && !read.contains(&**name))
                .then(|| Part::Value(build::name(name, variable.span))),
        );
    }
    // What is read only where its value was known beforehand must not be called unread.
    if !settled.is_empty() {
        model.routines.push(Routine {
            id: Name::new("(settled reads)", span),
            body: vec![Step::Show(Text(settled))],
        });
    }
}
