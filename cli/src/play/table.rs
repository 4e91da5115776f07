//! Does what each line says, and shows what came of it.

use storydeck_engine::internal::{Pause, Pick};
use storydeck_engine::{Error, Notice};
use storydeck_formats::Loaded;
use storydeck_reports::{Menu, MenuItem, PlayView};
use storydeck_sim::{Beat, Halt, Playtest};

use super::PlayArgs;
use super::input::echo;
use super::order::{HELP, Order, guess};
use crate::exit::{Refusal, print};

/// The most steps that one line passes. Cards of lines can lead to one another for ever.
const MOST_STEPS: usize = 10_000;

/// The most turns that pass for one line, with nothing to pick in any.
const MOST_IDLE_TURNS: usize = 1000;

/// A run, with the deck that it is of.
pub struct Table<'a> {
    pub args: &'a PlayArgs,
    pub loaded: Loaded,
    pub play: Playtest,
    pub is_live: bool,
}

/// What is to follow a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Line,
    /// It was Enter or a comment, and did nothing.
    Ignored,
    /// It was a pick, and the run is over.
    TooLate,
    Quit,
}

pub enum Fault {
    /// The line cannot be used, for this reason.
    Line(String),
    Output(Refusal),
}

pub type Done = Result<(), Fault>;

impl Fault {
    pub fn refusal(self, place: &str) -> Refusal {
        match self {
            Self::Line(reason) => Refusal::new(format!("{place}{reason}"), ""),
            Self::Output(refusal) => refusal,
        }
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self::Line(reason)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Line(error.to_string())
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Output(refusal)
    }
}

/// Asked each time, since a window can be resized.
pub fn view() -> PlayView {
    let size = terminal_size::terminal_size_of(std::io::stdout());
    PlayView::new(size.map_or(80, |(width, _)| usize::from(width.0).saturating_sub(1)))
}

impl<'a> Table<'a> {
    pub fn new(args: &'a PlayArgs, loaded: Loaded, play: Playtest, is_live: bool) -> Self {
        Self { args, loaded, play, is_live }
    }

    pub fn begin(&mut self) -> Done {
        let title = self.play.game().story_title().unwrap_or_else(|| self.deck_name());
        let seed = self.args.load.is_none().then_some(self.args.common.seed);
        print(&view().heading(&title, seed))?;
        match &self.args.load {
            Some(file) => {
                self.load(file, self.args.language.as_deref())?;
                self.play.forget();
            }
            None => self.show()?,
        }
        // A file that cannot be written should not be found out after an hour.
        self.keep_record()
    }

    pub fn obey(&mut self, line: &str) -> Result<Next, Fault> {
        if line.starts_with('#') {
            return Ok(Next::Ignored);
        } else if line.is_empty() {
            return self.enter();
        }
        // A choice may be called `look`, and lie some lines ahead.
        if !self.is_live && self.is_an_id(line) {
            self.wait_on()?;
        }
        let menu = Menu::of(&self.play);
        let is_offered = menu.items().iter().any(|item| item.id == line && item.number.is_some());
        let order = match Order::read(line) {
            Some(Ok(order)) if !is_offered => order,
            Some(Err(form)) if menu.find(line).is_none() => {
                echo(line)?;
                return Err(form.into());
            }
            _ => return self.pick(line),
        };
        let needs_a_hand = match order {
            Order::Discard(_) => true,
            Order::Report(words) => {
                self.play.game().tracker().is_none() && !words.contains(char::is_alphabetic)
            }
            _ => false,
        };
        if needs_a_hand && !self.is_live {
            self.read_on()?;
        }
        echo(line)?;
        match order {
            Order::Quit => return Ok(Next::Quit),
            Order::Help => Ok(print(&view().table(&HELP))?),
            Order::Show(part) => Ok(print(&view().qualities(self.play.game(), part))?),
            Order::Look => self.look(),
            Order::Skip => self.skip(),
            Order::Undo if self.play.undo() => self.note("Undone.").and_then(|()| self.look()),
            Order::Undo => Err(String::from("there is nothing to undo").into()),
            Order::Retry => self.play.retry().map_err(Fault::from).and_then(|()| self.show()),
            Order::Discard(card) => self.discard(card),
            Order::Set(quality, value) => self.set(quality, value),
            Order::Report(words) => self.report(words),
            Order::Why(card) => self.why(card),
            Order::Chapter(id) => self.chapter(id),
            Order::Language(code) => self.language(code),
            Order::Save(file) => self.save(file),
            Order::Load(file) => self.load(file, None),
            Order::Record(file) => self.record(file),
            Order::Reload => self.reload(),
        }
        .map(|()| Next::Line)
    }

    /// Goes through the steps up to the next thing that the player is asked.
    fn read_on(&mut self) -> Done {
        for _ in 0..MOST_STEPS {
            if self.play.pause() != Pause::Step {
                return Ok(());
            }
            self.play.go_on();
            self.show_one()?;
        }
        Err(String::from("10,000 steps went by and none asked anything; they may be a loop").into())
    }

    /// The same, and lets idle turns pass too.
    pub fn wait_on(&mut self) -> Done {
        for _ in 0..MOST_IDLE_TURNS {
            self.read_on()?;
            if self.play.pause() != Pause::Idle {
                return Ok(());
            }
            self.play.go_on();
            self.show_one()?;
        }
        self.read_on()
    }

    /// Says that the input ended before the run did.
    pub fn sign_off(&self) -> Result<(), Refusal> {
        match self.play.finish() {
            None if !self.is_live => print(&format!("\n{}", view().note("The input ends here."))),
            _ => Ok(()),
        }
    }

    pub fn complain(&self, reason: &str) -> Result<(), Refusal> {
        print(&view().complaint(reason))
    }

    pub(super) fn note(&self, words: &str) -> Done {
        Ok(print(&view().note(words))?)
    }

    /// Goes on from a save that has just been loaded.
    pub(super) fn take_up(&mut self, notices: &[Notice]) -> Done {
        for notice in notices {
            self.complain(&format!("The {notice}."))?;
        }
        if self.play.pause() == Pause::Choice {
            print(&view().news(self.play.game(), &self.card_text()))?;
        }
        self.show()
    }

    /// Shows what has happened, going on past steps that have nothing to read.
    pub(super) fn show(&mut self) -> Done {
        for _ in 0..MOST_STEPS {
            self.show_one()?;
            let step = self.play.game().step().filter(|_| self.play.pause() == Pause::Step);
            if step.is_none_or(|step| PlayView::is_worth_a_pause(&step)) {
                break;
            }
            self.play.go_on();
        }
        Ok(())
    }

    fn show_one(&mut self) -> Done {
        let (view, news) = (view(), self.play.news());
        print(&(view.news(self.play.game(), &news) + &view.standing(&self.play)))?;
        let Some(finish) = self.play.finish().filter(|_| self.is_live) else { return Ok(()) };
        if let Halt::Error(error) = finish.halt {
            Refusal::in_deck(Error::Run(error), &self.loaded).report();
        }
        self.note("`undo` goes back, `record` keeps this run, and `quit` leaves.")
    }

    pub(super) fn look(&mut self) -> Done {
        let (view, game) = (view(), self.play.game());
        let mut news = Vec::from_iter(game.step().map(|step| Beat::Step(step.into())));
        if self.play.pause() == Pause::Choice {
            news.extend(self.card_text());
        }
        Ok(print(&(view.news(game, &news) + &view.standing(&self.play)))?)
    }

    /// The text of a plain card whose own choices are on offer, as it now reads.
    fn card_text(&self) -> Vec<Beat> {
        Vec::from_iter(self.play.asking_text().map(Beat::Text))
    }

    fn enter(&mut self) -> Result<Next, Fault> {
        match Menu::of(&self.play).items() {
            _ if self.play.go_on() => self.show()?,
            // In a file, a stray empty line must not shift the picks that follow it.
            [only] if self.is_live && only.number.is_some() => self.take(only)?,
            _ if self.is_live && self.play.finish().is_none() => {
                return Err(String::from("pick one by its number or its id").into());
            }
            _ => return Ok(Next::Ignored),
        }
        Ok(Next::Line)
    }

    fn pick(&mut self, typed: &str) -> Result<Next, Fault> {
        // A file of picks need not count the lines and the idle turns between them.
        if !self.is_live {
            self.wait_on()?;
        }
        let menu = Menu::of(&self.play);
        let open = menu.items().iter().filter(|item| item.number.is_some()).count();
        let is_number = typed.parse::<i64>().is_ok();
        // `yes 1` cannot know when to stop. A script that names a card means to get there.
        if !self.is_live && is_number && self.play.finish().is_some() {
            return Ok(Next::TooLate);
        }
        echo(typed)?;
        let reason = match (menu.find(typed), self.play.pause()) {
            (Some(item), _) => return self.take(item).map(|()| Next::Line),
            _ if !is_number && !self.is_an_id(typed) => {
                let ids = menu.items().iter().map(|item| &*item.id);
                let next = match guess(typed, ids) {
                    Some(guess) => format!("did you mean `{guess}`?"),
                    None => "`help` lists the commands".into(),
                };
                format!("`{typed}` is neither on offer nor a command; {next}")
            }
            (_, Pause::Over | Pause::Stuck(_)) if !self.is_live => {
                format!("the run is over, so `{typed}` is not on offer")
            }
            (_, Pause::Over | Pause::Stuck(_)) => "the run is over; `undo` goes back".into(),
            (_, Pause::Step) => "there is nothing to pick yet; Enter goes on".into(),
            (_, Pause::Idle) if !self.is_live => "1,000 turns went by with nothing to pick".into(),
            (_, Pause::Idle) => "there is nothing to play; Enter lets the turn pass".into(),
            _ if is_number && open == 1 => format!("there is no number {typed}, only 1"),
            _ if is_number => format!("there is no number {typed}, only 1 to {open}"),
            _ => {
                let ids: Vec<_> = menu.items().iter().map(|it| format!("`{}`", it.id)).collect();
                let more = if ids.len() > 12 { ", …" } else { "" };
                format!(
                    "`{typed}` is not on offer, only {}{more}",
                    ids[..ids.len().min(12)].join(", ")
                )
            }
        };
        Err(reason.into())
    }

    fn is_an_id(&self, typed: &str) -> bool {
        let deck = self.loaded.deck();
        deck.cards().any(|it| it.name() == typed) || deck.choices().any(|it| it.name() == typed)
    }

    fn take(&mut self, item: &MenuItem) -> Done {
        if let Some(lock) = item.lock() {
            return Err(format!("`{}` is locked until {lock}", item.id).into());
        }
        match item.pick {
            Pick::Choice(choice) => self.play.choose(choice)?,
            Pick::Card(card) | Pick::Discard(card) => self.play.play(card)?,
        }
        self.show()
    }

    fn skip(&mut self) -> Done {
        if !self.play.skip() {
            return self.note("Only titles and lines can be skipped.");
        }
        self.show()
    }

    fn discard(&mut self, typed: &str) -> Done {
        match Menu::of(&self.play).find(typed).map(|item| item.pick) {
            Some(Pick::Card(card)) => self.play.discard(card)?,
            _ => return Err(format!("`{typed}` is not in the hand").into()),
        }
        self.show()
    }
}
