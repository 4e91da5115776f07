//! Fills in the tables that say which cards, slots and instructions the chapters became.

use std::sync::Arc;

use super::Compiler;
use super::spine::{Plan, STORY, THE_END};
use crate::CardId;
use crate::deck::story::{Beat, Chapter, Goal, Spine};
use crate::model::Origin;

impl Compiler<'_> {
    pub(super) fn picks(&mut self) {
        let own = (0..).zip(&self.deck.qualities).filter(|(_, it)| it.origin == Origin::Story);
        let picks = own.filter_map(|(slot, quality)| {
            Some((Arc::from(quality.name.strip_prefix("picked(")?.strip_suffix(')')?), slot))
        });
        self.deck.story.picks = picks.collect();
    }

    /// Gives `None`, and leaves the tables unfinished, only in a deck that has errors.
    pub(super) fn chapters(&mut self, plan: Plan) -> Option<()> {
        let stretch = |at: usize| CardId((plan.first + at) as u32);
        let mut start = 0;
        for (index, (chapter, &length)) in (0..).zip(self.model.chapters.iter().zip(&plan.lengths))
        {
            let beats = start..start + length;
            for place in beats.clone().map(|place| place as usize) {
                let (span, within, ref progress) = plan.beats[place];
                let progress = progress.as_ref().and_then(|name| self.quality(&name.text));
                let (card, then) = (stretch(within), progress.map(|_| stretch(within + 1)));
                let at = *self.places.get(&(place as u32))?;
                self.deck.story.beats.push(Beat { span, chapter: index, card, at, then, progress });
            }
            let compiled = Chapter {
                name: Arc::from(&*chapter.id.text),
                span: chapter.id.span,
                title: chapter.title.as_ref().map(|title| self.text(title)),
                card: (length > 0).then(|| stretch(plan.beats[start as usize].1)),
                beats,
            };
            self.deck.story.chapters.push(compiled);
            start += length;
        }
        for (id, external, assumed) in &plan.goals {
            let objective = *self.deck.names.objectives.get(&**id)?;
            let slot = self.quality(&format!("progress({id})"))?;
            let goal = Goal { objective, slot, external: *external, assumed: *assumed };
            self.deck.story.goals.insert(Arc::from(&**id), goal);
        }
        self.deck.story.spine = Some(Spine {
            pile: *self.deck.names.piles.get(STORY)?,
            place: self.quality(STORY)?,
            chapter: self.quality(plan.chapter)?,
            ending: *self.deck.names.endings.get(THE_END)?,
            implies_ending: plan.implies_ending,
            first: stretch(0),
            stretches: plan.stretches,
            is_plain: plan.is_plain,
        });
        Some(())
    }
}
