//! Lowers the exits of a lesson, and stands in for the part that remembers it.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Assign, Branch, Content, Expr, ExprKind, Name, Presented, Step,
};
use storydeck_engine::{Diagnostic, Span};

use super::exits::{all, flag};
use super::nodes::content_of;
use super::ready_made::INPUT_RULES;
use crate::native::Reader;
use crate::native::fields::Fields;

/// How many cards after a lesson are searched for a test of it.
const MAX_HOPS: usize = 20;

/// A quality that remembers a lesson, and what runs as the lesson is left.
pub(super) struct Lesson {
    remember: Name,
    then: Vec<Step>,
}

impl Reader<'_> {
    pub(super) fn lesson(&mut self, node: &Fields, id: &Name, step: &Presented) -> Vec<Branch> {
        let mut done = self.named_exit(node, "done", id);
        if let Some(Content::Code(rule)) = content_of(&step.fields, "rule")
            && INPUT_RULES.contains(&&**rule)
            && content_of(&step.fields, "actions").is_none()
        {
            let message = format!("the lesson `{}` lists no action, so it waits for ever", id.text);
            let hint = "list what the player must do under `actions`, or use `rule: dismissed`";
            if !node.has_unknown() {
                self.warn("endless-lesson", id.span, message, hint);
            }
            done.when = Some(flag(false, id.span));
        }
        let Some(Content::Variable(remember)) = content_of(&step.fields, "remember") else {
            self.only_with(node, "knows_it", "remember");
            return vec![done];
        };
        self.expect_flag(remember);
        let mut knows_it = self.named_exit(node, "knows_it", id);
        let knows = Expr::new(ExprKind::Name(remember.text.clone()), remember.span);
        knows_it.when = all([Some(knows), knows_it.when], remember.span);
        // Whoever knows the lesson goes where it leads, unless the deck says otherwise.
        let leads_on = |step: &&Step| matches!(step, Step::Next(_) | Step::End(_));
        if knows_it.body.last().filter(leads_on).is_none() && !node.has("next") && !node.has("end")
        {
            knows_it.body.extend(done.body.last().filter(leads_on).cloned());
        }
        // In a game it is the lesson's part that remembers, once the story has moved on.
        let learn =
            Assign { quality: remember.clone(), op: None, value: flag(true, remember.span) };
        let is_effect = |step: &&Step| {
            matches!(step, Step::Exit(_) | Step::Set(_) | Step::If(..) | Step::Show(_))
        };
        let effects = done.body.iter().take_while(is_effect).count();
        let is_learnt =
            |step: &Step| matches!(step, Step::Set(it) if it.quality.text == remember.text);
        if !done.body[..effects].iter().any(is_learnt) {
            let next = node.get("next").and_then(|next| self.name(next, "next"));
            let then = done.body[effects..].iter().cloned().chain(next.map(Step::Next)).collect();
            self.typed.lessons.push(Lesson { remember: remember.clone(), then });
        }
        done.body.insert(effects, Step::StandIn(vec![Step::Set(learn)]));
        vec![knows_it, done]
    }

    fn expect_flag(&mut self, name: &Name) {
        if self.is_flag(&name.text) == Some(false) {
            let message = format!("`{}` cannot remember a lesson, since it is no flag", name.text);
            self.error("wrong-kind", name.span, message, "start it at `false`");
        }
    }

    /// A game remembers a lesson only once it stands at the next step, and the simulator as it
    /// leaves. A test in between is the one place where the two could part.
    pub(super) fn warn_of_early_tests(&mut self) {
        let lessons = std::mem::take(&mut self.typed.lessons);
        if lessons.is_empty() {
            return;
        }
        let cards = self.model.cards.iter();
        let bodies: FxHashMap<_, _> = cards.map(|card| (&*card.id.text, &card.body[..])).collect();
        for Lesson { remember, then } in &lessons {
            let mut search =
                Search { quality: &remember.text, bodies: &bodies, seen: FxHashSet::default() };
            let Err(Some(span)) = search.steps(then) else { continue };
            let message = format!(
                "a game sets `{}` only after the move from its lesson, so it is still false here",
                remember.text
            );
            let hint = "the simulator sets it sooner; test it a step later, or set it in `done`'s own `do`";
            let warning = Diagnostic::warning("remembered-late", span, message, hint);
            self.diagnostics.push(warning.see(remember.span, "the lesson is here"));
        }
    }
}

/// Follows a body up to where a game would next stop.
struct Search<'m> {
    quality: &'m str,
    bodies: &'m FxHashMap<&'m str, &'m [Step]>,
    seen: FxHashSet<&'m str>,
}

/// `Err` ends the search along one way, with the place of a test if it found one.
type Followed = Result<(), Option<Span>>;

impl<'m> Search<'m> {
    fn steps(&mut self, steps: &'m [Step]) -> Followed {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &'m Step) -> Followed {
        match step {
            Step::Set(assign) if *assign.quality.text == *self.quality => Err(None),
            Step::Set(assign) => self.expr(&assign.value),
            Step::If(when, then, otherwise) => {
                self.expr(when)?;
                self.ways([&then[..], otherwise])
            }
            Step::Check(check) => {
                self.expr(&check.odds)?;
                self.steps(&check.either_way)?;
                self.ways([&check.success[..], &check.failure])
            }
            Step::Offer(menu) | Step::Roll(menu) => {
                let terms = menu.branches.iter().flat_map(|it| [&it.when, &it.needs, &it.weight]);
                terms.flatten().try_for_each(|term| self.expr(term))?;
                match step {
                    Step::Offer(_) => Err(None),
                    _ => self.ways(menu.branches.iter().map(|branch| &branch.body[..])),
                }
            }
            Step::Next(card) if self.seen.len() < MAX_HOPS && self.seen.insert(&card.text) => {
                self.steps(self.bodies.get(&*card.text).ok_or(None)?).and(Err(None))
            }
            // Its choices are dealt as it is presented.
            Step::Present(step) if step.asks.is_some() => Ok(()),
            Step::Next(_) | Step::End(_) | Step::Present(_) | Step::Beat(_) | Step::Await(_) => {
                Err(None)
            }
            _ => Ok(()),
        }
    }

    /// Goes on if any of these ways does.
    fn ways(&mut self, bodies: impl IntoIterator<Item = &'m [Step]>) -> Followed {
        let ends: Vec<_> = bodies.into_iter().map(|body| self.steps(body)).collect();
        let found = ends.iter().find_map(|end| end.err()?);
        if found.is_none() && ends.contains(&Ok(())) { Ok(()) } else { Err(found) }
    }

    fn expr(&self, expr: &Expr) -> Followed {
        use ExprKind::*;
        match &expr.kind {
            Name(name) | Quoted(name) if **name == *self.quality => Err(Some(expr.span)),
            Not(a) | Negate(a) => self.expr(a),
            All(parts) | Any(parts) | Call(_, parts) => {
                parts.iter().try_for_each(|it| self.expr(it))
            }
            Arith(_, sides) | Compare(_, sides) => sides.iter().try_for_each(|it| self.expr(it)),
            In(one, several) => several.iter().chain([&**one]).try_for_each(|it| self.expr(it)),
            _ => Ok(()),
        }
    }
}
