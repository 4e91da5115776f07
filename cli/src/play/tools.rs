//! The commands that a writer has and a player has not.

use storydeck_engine::internal::model::Origin;
use storydeck_engine::internal::{nearest, tables};
use storydeck_engine::{Deck, Error, QualityRef};
use storydeck_reports::{Availability, Menu};
use storydeck_sim::Beat;

use super::table::{Done, Table, view};
use crate::exit::print;

/// A quality that a writer may set by hand.
pub fn settable<'a>(deck: &'a Deck, name: &str) -> Result<QualityRef<'a>, String> {
    let quality = deck.quality(name).map_err(|error| match name {
        "turn" => "`turn` cannot be set: it counts the turns played".into(),
        _ => error.to_string(),
    })?;
    let is_own = tables(deck).qualities[quality.id().index()].origin == Origin::Story;
    if is_own && !name.starts_with("progress(") && !name.starts_with("picked(") {
        return Err(format!("`{name}` follows the story; `chapter ID` jumps to one"));
    }
    Ok(quality)
}

impl Table<'_> {
    pub(super) fn set(&mut self, name: &str, text: &str) -> Done {
        let deck = self.loaded.deck();
        let quality = settable(deck, name)?;
        let (value, before) = (quality.parse(text)?, self.play.game().get(name)?);
        self.play.set(quality.id(), value.clone())?;
        let now = self.play.game().get(name)?;
        let is_told =
            deck.qualities().any(|it| it.id() == quality.id()) || name.starts_with("progress(");
        if now != value && value.as_number().is_some() && now.as_number().is_some() {
            self.note(&format!("`{name}` is {now}: its bounds or rounding do not allow {value}."))?;
        } else if now == before || !is_told {
            self.note(&format!("`{name}` is {now}."))?;
        }
        self.show()
    }

    pub(super) fn report(&mut self, words: &str) -> Done {
        let (game, goals) = (self.play.game(), &tables(self.loaded.deck()).story.goals);
        let amount = |word: &str| word.parse::<f64>().ok().filter(|it| it.is_finite());
        let current = || {
            let hint = "no objective is waiting; name one, as in `report rope 2`";
            game.tracker().map(|it| it.id).ok_or(String::from(hint))
        };
        let (id, amount) = match words.split_whitespace().collect::<Vec<_>>()[..] {
            [] => (current()?, 1.0),
            [word] if let Some(amount) = amount(word) => (current()?, amount),
            [id] => (id.into(), 1.0),
            [id, word] if let Some(amount) = amount(word) => (id.into(), amount),
            _ => return Err(String::from("it is written `report [ID] [AMOUNT]`").into()),
        };
        if !goals.contains_key(&*id) {
            let next = match nearest(&id, goals.keys().map(|id| &**id)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`set` changes the qualities that other objectives read".into(),
            };
            return Err(format!("no objective beat is called `{id}`; {next}").into());
        }
        let count = self.loaded.deck().quality(&*format!("progress({id})"))?.id();
        let before = game.get(count)?.as_number().unwrap_or(0.0);
        let total = (before + amount).max(0.0);
        if tables(game.deck()).formula(count.index() as u32).is_some() {
            return Err(
                format!("`{id}` is worked out from qualities, so `set` one of those").into()
            );
        } else if total == before {
            return self.note(&format!("`{id}` stays at {total}."));
        }
        self.play.set(count, total.into())?;
        self.show()
    }

    pub(super) fn why(&self, typed: &str) -> Done {
        let menu = Menu::of(&self.play);
        let id = menu.find(typed).map_or(typed, |item| &item.id);
        Ok(print(&view().answer(&Availability::of(&self.play, id)?.words))?)
    }

    pub(super) fn chapter(&mut self, id: &str) -> Done {
        let chapters = &tables(self.loaded.deck()).story.chapters;
        let ids: Vec<_> = chapters.iter().map(|chapter| &*chapter.name).collect();
        let listed = format!("the chapters are {}", ids.join(", "));
        let index = match ids.iter().position(|known| *known == id) {
            _ if ids.is_empty() => return Err(Error::NoChapters.into()),
            _ if id.is_empty() => {
                return self.note(&format!("The chapters are {}.", ids.join(", ")));
            }
            found => found.ok_or_else(|| format!("there is no chapter `{id}`; {listed}"))?,
        };
        let mut game = self.play.game().clone();
        game.set_story_state(&game.story_state().at(index, 0))?;
        let notices = self.play.load(&game.save()?, None)?;
        let heading = game.chapter().map(|it| Beat::Chapter(it.id, Some(it.title)));
        print(&view().news(&game, heading.as_slice()))?;
        self.take_up(&notices)
    }

    pub(super) fn language(&mut self, code: &str) -> Done {
        if code.is_empty() {
            let all: Vec<_> = self.loaded.deck().languages().collect();
            if all.len() < 2 {
                return self.note("The deck has no translation.");
            }
            let now = self.play.game().language();
            return self.note(&format!("This is `{now}`. The deck has {}.", all.join(", ")));
        }
        self.play.set_language(code)?;
        self.look()
    }
}
