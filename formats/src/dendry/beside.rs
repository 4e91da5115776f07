//! Adds to a story what the file beside it says: endings, objectives, expectations and players.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Arith, Branch, Card, Claim, Compare, DeckModel, Ending, Expr, ExprKind, Kind, Name, Step,
};
use storydeck_engine::{Diagnostic, Span};

use super::faults::{Faults, brief};
use super::tree;

pub(crate) fn add(story: &mut DeckModel, mut beside: DeckModel, diagnostics: &mut Vec<Diagnostic>) {
    let loose = story.qualities.iter().filter(|quality| matches!(quality.kind, Kind::Any));
    let loose = LooseQualities(loose.map(|quality| &*quality.name.text).collect());
    loose.adapt_all(&mut beside);

    let mut faults = Faults::default();
    let numbers = story.cards.iter().map(|card| card.id.text.clone()).zip(0..).collect();
    for ending in beside.endings {
        match ending.when {
            Some(_) => story.endings.push(ending),
            None => end_at_scene(story, &numbers, ending, &mut faults),
        }
    }
    story.knobs = beside.knobs;
    story.objectives = beside.objectives;
    story.expectations = beside.expectations;
    story.allowances = beside.allowances;
    story.theme = beside.theme;
    story.players = beside.players;
    story.words_per_minute = beside.words_per_minute;
    diagnostics.extend(faults.in_order());
}

type Numbers = FxHashMap<Box<str>, usize>;

/// Makes the scene of the ending's id finish the run, whenever it has nothing to pick.
fn end_at_scene(story: &mut DeckModel, numbers: &Numbers, ending: Ending, faults: &mut Faults) {
    let Name { text: id, span } = ending.id.clone();
    let Some(&number) = numbers.get(&id) else {
        let known = story.cards.iter().map(|card| &*card.id.text);
        let (noun, name) =
            if story.has_passages { ("passage", "title") } else { ("scene", "full id") };
        let hint = faults.guess(
            &id,
            known,
            &format!("write a {noun}'s {name}, or give the ending a `when`"),
        );
        return faults.error(
            "unknown-name",
            span,
            format!("there is no {noun} `{}`", brief(&id)),
            hint,
        );
    };
    let body = &story.cards[number].body;
    match body.last() {
        Some(Step::Offer(menu)) => {
            let card = |name: &Name| numbers.get(&name.text).map(|&number| &story.cards[number]);
            let is_open = |it: &Branch| is_open(it, it.card.as_ref().and_then(card), span);
            let open: Vec<_> = menu.branches.iter().map(is_open).collect();
            let (end, last) = (Step::End(ending.id.clone()), body.len() - 1);
            let body = &mut story.cards[number].body;
            if open.is_empty() {
                body[last] = end;
            } else {
                let is_stuck = tree::not(Expr::new(ExprKind::Any(open), span));
                body.insert(last, Step::If(is_stuck, vec![end], Vec::new()));
            }
            story.endings.push(ending);
        }
        // It is an ending already, and only gains what is said of it.
        Some(Step::End(_)) => {
            if let Some(own) = story.endings.iter_mut().find(|own| own.id.text == id) {
                own.text = ending.text.or(own.text.take());
                (own.is_bad, own.window) = (ending.is_bad, ending.window);
            }
        }
        _ if story.has_passages => {
            let message = format!(
                "no run stops at `{id}`: it always goes on, or is only shown within others"
            );
            let hint = "name a passage that a link leads to, or give the ending a `when`";
            faults.error("bad-value", span, message, hint);
        }
        _ => {
            let message =
                format!("no run stops at `{id}`, since its `go-to` or check always leads on");
            let hint = "name the scene that it leads to, or give the ending a `when`";
            faults.error("bad-value", span, message, hint);
        }
    }
}

/// Whether an option could be picked, were there room for it.
fn is_open(branch: &Branch, scene: Option<&Card>, span: Span) -> Expr {
    let mut tests: Vec<_> = branch.when.iter().chain(&branch.needs).cloned().collect();
    if let Some(scene) = scene.filter(|_| !branch.fallback && !branch.is_link) {
        let needs = scene.needs.iter().filter(|_| !branch.is_held);
        tests.extend(scene.when.iter().chain(needs).cloned());
        tests.extend(scene.plays.map(|most| tree::played_under(&scene.id, most)));
    }
    tree::every(tests, span)
}

/// The qualities that can hold any kind of value. A writer cannot tell which those are, so sums
/// and comparisons take them as Dendry's do.
struct LooseQualities<'a>(FxHashSet<&'a str>);

impl LooseQualities<'_> {
    fn adapt_all(&self, beside: &mut DeckModel) {
        for when in beside.endings.iter_mut().filter_map(|ending| ending.when.as_mut()) {
            self.adapt(when);
        }
        for expectation in &mut beside.expectations {
            if let Claim::Always(test) = &mut expectation.claim {
                self.adapt(test);
            }
        }
        for (liked, _) in beside.players.iter_mut().flat_map(|it| &mut it.qualities) {
            // A liking is for a number, so of a value of any kind it can only ask whether it holds.
            if self.adapt(liked) {
                *liked =
                    tree::compare(Compare::Above, liked.clone(), Expr::number(0.0, liked.span));
            }
        }
        for objective in &mut beside.objectives {
            // Progress must be a number, so it can only say whether the target is met.
            if self.adapt(&mut objective.progress) {
                let target = Expr::number(objective.target, objective.progress.span);
                let progress = objective.progress.clone();
                objective.progress = tree::compare(Compare::AtLeast, progress, target);
                objective.target = 1.0;
            }
        }
    }

    /// Rewrites `expr` where it needs to be, and tells whether its value can be of any kind.
    fn adapt(&self, expr: &mut Expr) -> bool {
        let span = expr.span;
        let (new, is_loose) = match &mut expr.kind {
            ExprKind::Name(name) | ExprKind::Quoted(name) if self.0.contains(&**name) => {
                (tree::or_zero(&Name::new(name.clone(), span)), true)
            }
            ExprKind::Compare(op, sides) => {
                let Some([left, right]) = self.adapt_both(sides) else { return false };
                (tree::compare(*op, left, right), false)
            }
            ExprKind::Arith(op, sides) => {
                let Some([left, right]) = self.adapt_both(sides) else { return false };
                (tree::arith(*op, left, right), true)
            }
            ExprKind::Negate(operand) => {
                if !self.adapt(operand) {
                    return false;
                }
                (tree::arith(Arith::Subtract, Expr::number(0.0, span), (**operand).clone()), true)
            }
            ExprKind::In(value, items) => {
                if !self.adapt(value) {
                    return false;
                }
                let is =
                    |item: &Expr| tree::compare(Compare::Equal, (**value).clone(), item.clone());
                (Expr::new(ExprKind::Any(items.iter().map(is).collect()), span), false)
            }
            ExprKind::Not(test) => {
                self.adapt(test);
                return false;
            }
            ExprKind::All(parts) | ExprKind::Any(parts) | ExprKind::Call(_, parts) => {
                parts.iter_mut().for_each(|part| _ = self.adapt(part));
                return false;
            }
            _ => return false,
        };
        expr.kind = new.kind;
        is_loose
    }

    /// Both sides, if either can be of any kind.
    fn adapt_both(&self, sides: &mut [Expr; 2]) -> Option<[Expr; 2]> {
        sides.each_mut().map(|side| self.adapt(side)).contains(&true).then(|| sides.clone())
    }
}
