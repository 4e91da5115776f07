//! One playthrough of the playtest page.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use storydeck_engine::Value;
use storydeck_engine::internal::tables;
use storydeck_reports::workbench;
use storydeck_sim::{Beat, Playtest, Progress, Target};
use storydeck_views::playtest;

use super::bench::{Bench, Finished, Job};
use super::edition::Edition;
use super::routes::Refused;
use super::{lock, stages};
use crate::exit::Refusal;

/// For the odds from here: the runs for each option, and how long all may take.
const RUNS: u64 = 2000;
const MOST_RUNS: u64 = 100_000;
const MOST_OPTIONS: usize = 24;
const TIME: Duration = Duration::from_secs(2);

const MOST_NOTICES: usize = 20;

pub struct Table {
    id: String,
    pub play: Playtest,
    edition: Arc<Edition>,
    version: u64,
    revision: u64,
    /// It began at the opening, with this seed.
    seed: Option<u64>,
    /// And nothing has been done in it, so that an edit to a start can show.
    is_untouched: bool,
    news: Vec<Json>,
    notices: Vec<String>,
    /// What carrying it to a later deck has to say, if the page has not been told.
    untold: Vec<String>,
    /// Of the odds that are being worked out.
    reckoning: Arc<Progress>,
}

#[derive(Deserialize)]
pub struct Begin {
    seed: Option<Whole>,
    language: Option<String>,
    report: Option<Whole>,
    run: Option<Whole>,
    turn: Option<Whole>,
    player: Option<String>,
    card: Option<String>,
    ending: Option<String>,
    finding: Option<Whole>,
}

/// It may come from the query of a link, and so be text.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Json")]
struct Whole(u64);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Act {
    Advance,
    Skip,
    Pick { key: String },
    Discard { key: String },
    Set { quality: String, value: Json },
    Undo,
    Retry,
    Chapter { id: String },
    Language { code: String },
    Sync,
}

#[derive(Deserialize)]
pub struct Wanted {
    player: Option<String>,
    runs: Option<u64>,
}

impl Table {
    pub fn begin(id: String, bench: &Bench, begin: Begin) -> Result<Self, Refused> {
        let latest =
            bench.latest().ok_or("the deck does not load, so there is nothing to play yet")?;
        let is_evidence = begin.run.is_some() || begin.finding.is_some();
        let (play, notices, edition, seed) =
            if is_evidence || begin.card.is_some() || begin.ending.is_some() {
                let gone =
                    "that report is not ready, or is no longer kept; follow the link in the latest";
                let report = bench.report(begin.report.map(|it| it.0));
                let report = report.ok_or(Refused::new(StatusCode::NOT_FOUND, gone))?;
                let (play, notices) = evidence(&report, &begin)?;
                (play, notices, report.edition.clone(), None)
            } else {
                let seed = begin.seed.map_or(bench.args.common.seed, |it| it.0);
                let play = start(&latest.edition, seed, begin.language.as_deref())?;
                (play, Vec::new(), latest.edition.clone(), Some(seed))
            };
        let mut table = Self {
            id,
            play,
            edition,
            version: latest.version,
            revision: 0,
            seed,
            is_untouched: seed.is_some(),
            news: Vec::new(),
            notices,
            untold: Vec::new(),
            reckoning: Arc::default(),
        };
        table.take_news();
        table.carry(&latest)?;
        begin.language.map(|code| table.play.set_language(&code)).transpose()?;
        table.notices.extend(workbench::lead(&table.play));
        table.notices.append(&mut table.untold);
        Ok(table)
    }

    pub fn view(&self) -> Json {
        let mut view = playtest::standing(&self.play);
        let title =
            self.play.game().story_title().unwrap_or_else(|| self.edition.call.deck.clone());
        let own = [
            ("id", json!(self.id)),
            ("revision", json!(self.revision)),
            ("version", json!(self.version)),
            ("title", json!(title)),
            ("seed", json!(self.seed)),
            ("news", json!(self.news)),
            ("notices", json!(self.notices)),
        ];
        own.into_iter().for_each(|(key, value)| view[key] = value);
        view
    }

    pub fn act(&mut self, bench: &Bench, act: Act) -> Result<Json, Refused> {
        let latest = bench.latest().ok_or("the deck does not load")?;
        let told = std::mem::take(&mut self.news);
        let is_move = !matches!(act, Act::Sync | Act::Language { .. });
        let done = self.carry(&latest).and_then(|()| self.obey(act));
        if let Err(refused) = done {
            self.news = told;
            return Err(refused);
        }
        self.is_untouched &= !is_move;
        self.take_news();
        // An undo may have gone back to an earlier deck.
        self.carry(&latest)?;
        self.notices = std::mem::take(&mut self.untold);
        self.revision += 1;
        std::mem::take(&mut self.reckoning).stop();
        Ok(self.view())
    }

    fn obey(&mut self, act: Act) -> Result<(), Refused> {
        let (play, unless) = (&mut self.play, |is_done: bool, words: &str| {
            is_done.then_some(()).ok_or(words.to_owned())
        });
        match act {
            Act::Advance => {
                unless(play.go_on(), "there is no step to leave, and no idle turn to pass")?
            }
            Act::Skip => unless(play.skip(), "only titles and lines can be skipped")?,
            Act::Undo => unless(play.undo(), "there is nothing to undo")?,
            Act::Pick { key } => playtest::take(play, &key)?,
            Act::Discard { key } => playtest::discard(play, &key)?,
            Act::Set { quality, value } => self.set(&quality, &value)?,
            Act::Retry => play.retry()?,
            Act::Chapter { id } => self.chapter(&id)?,
            Act::Language { code } => play.set_language(&code)?,
            Act::Sync => {}
        }
        Ok(())
    }

    fn set(&mut self, name: &str, given: &Json) -> Result<(), Refused> {
        let deck = self.play.game().deck().clone();
        let quality = crate::play::settable(&deck, name)?;
        let value: Value = match given {
            Json::Bool(flag) => (*flag).into(),
            Json::Number(number) => quality.parse(&number.to_string())?,
            Json::String(text) => quality.parse(text)?,
            _ => return Err(format!("`{name}` needs a number, true, false or text").into()),
        };
        // The turn may end at once, and change it again.
        let mut trial = self.play.game().clone();
        let held = trial.set(name, value.clone()).and_then(|()| trial.get(name));
        self.play.set(quality.id(), value.clone())?;
        if let (Value::Number(_), Ok(held @ Value::Number(_))) = (&value, held)
            && held != value
        {
            self.untold
                .push(format!("`{name}` is {held}: its bounds or rounding do not allow {value}."));
        }
        Ok(())
    }

    fn chapter(&mut self, id: &str) -> Result<(), Refused> {
        let mut game = self.play.game().clone();
        let index = tables(game.deck()).story.chapters.iter().position(|it| &*it.name == id);
        let index = index.ok_or_else(|| format!("there is no chapter `{id}`"))?;
        game.set_story_state(&game.story_state().at(index, 0))?;
        self.play.load(&game.save()?, None)?;
        let heading = game.chapter().map(|it| Beat::Chapter(it.id, Some(it.title)));
        self.news.extend(playtest::news(&self.play, heading.as_slice()));
        Ok(())
    }

    /// Brings the playthrough over to the latest deck, if it is on another.
    fn carry(&mut self, latest: &Job) -> Result<(), Refused> {
        let (deck, game) = (latest.edition.loaded.deck(), self.play.game());
        if std::ptr::eq(tables(deck), tables(game.deck())) {
        } else if let Some(seed) = self.seed.filter(|_| self.is_untouched) {
            let language = deck.languages().find(|&code| code == game.language());
            self.play = start(&latest.edition, seed, language)?;
            self.take_news();
        } else {
            let up = game.step_id();
            let notices = self.play.carry_to(deck)?;
            self.untold.extend(notices.iter().take(MOST_NOTICES).map(|it| format!("The {it}.")));
            if let more @ 1.. = notices.len().saturating_sub(MOST_NOTICES) {
                self.untold.push(format!("{more} more things no longer fit the deck."));
            }
            let mut beats = self.play.news();
            let is_old = |beat: &Beat| match beat {
                Beat::Step(step) => Some(step.id) == up,
                beat => matches!(beat, Beat::Turn(_)),
            };
            beats.retain(|beat| !is_old(beat));
            self.news.extend(playtest::news(&self.play, &beats));
        }
        (self.edition, self.version) = (latest.edition.clone(), latest.version);
        Ok(())
    }

    fn take_news(&mut self) {
        let beats = self.play.news();
        self.news.extend(playtest::news(&self.play, &beats));
    }
}

fn start(edition: &Edition, seed: u64, language: Option<&str>) -> Result<Playtest, Refused> {
    let setup =
        language.into_iter().try_fold(edition.setup.clone(), |it, code| it.language(code))?;
    Ok(Playtest::start(&setup, seed))
}

/// Opens a run or a route of a report, and says which.
fn evidence(report: &Finished, begin: &Begin) -> Result<(Playtest, Vec<String>), Refused> {
    let (Finished { edition, checked, .. }, deck) = (report, report.edition.loaded.deck());
    let turn = begin.turn.map(|it| u32::try_from(it.0).unwrap_or(u32::MAX));
    let of_run = |run: u64, player: Option<&str>| {
        let mut simulation = edition.simulation.clone();
        if let Some(player) = player {
            simulation = simulation.player(edition.player(player)?);
        }
        let play = Playtest::of_run(&simulation, run, turn);
        Ok((
            play,
            vec![format!("This is run {run}, with its own dice. Undo goes back through it.")],
        ))
    };
    let target = match (&begin.card, &begin.ending) {
        (Some(card), _) => Some(Target::Card(deck.card(&**card)?.id())),
        (_, Some(ending)) => Some(Target::Ending(deck.ending(&**ending)?.id())),
        _ => None,
    };
    let (route, what) = if let Some(target) = target {
        let called = target.called(deck);
        let route = checked.route(target).ok_or(format!("the check found no route to {called}"))?;
        (route, format!("This is the check’s route to {called}."))
    } else if let Some(Whole(run)) = begin.run {
        return of_run(run, begin.player.as_deref());
    } else {
        let finding =
            begin.finding.and_then(|at| checked.findings.get(usize::try_from(at.0).ok()?));
        let finding = finding.ok_or("the report has no such finding")?;
        match (&finding.route, finding.run) {
            (Some(route), _) => {
                (route.clone(), format!("This route shows a finding: {}.", finding.message))
            }
            (_, Some(run)) => return of_run(run, Some(checked.player.name())),
            _ => return Err("that finding has no run to show".into()),
        }
    };
    let card = if let Some(Target::Card(card)) = target { Some(card) } else { None };
    Ok((Playtest::of_route(&edition.setup, &route, turn, card)?, vec![what]))
}

/// The odds of each ending from where a playthrough stands. It may be played on meanwhile.
pub fn odds(table: &Mutex<Table>, wanted: Wanted) -> Result<Json, Refused> {
    let runs = Some(wanted.runs.unwrap_or(RUNS)).filter(|runs| (1..=MOST_RUNS).contains(runs));
    let runs = runs.ok_or("`runs` must be from 1 to 100,000")?;
    let mut held = lock(table);
    let (edition, revision, outlook) = (held.edition.clone(), held.revision, held.play.outlook());
    let player = edition.player(wanted.player.as_deref().unwrap_or("random"))?;
    let view = playtest::standing(&held.play);
    let listed = |list: &Json| list.as_array().cloned().unwrap_or_default();
    let cards = listed(&view["hands"]).into_iter().flat_map(|hand| listed(&hand["cards"]));
    let open = cards
        .chain(listed(&view["choices"]))
        .filter(|it| it["open"] == true && view["pause"] != "over");
    let picked =
        |option: Json| Some((playtest::pick(held.play.game(), option["key"].as_str()?), option));
    let (mut firsts, options): (Vec<_>, Vec<_>) =
        open.take(MOST_OPTIONS).filter_map(picked).unzip();
    firsts.push(None);
    let progress = Arc::new(Progress::default());
    std::mem::replace(&mut held.reckoning, progress.clone()).stop();
    drop(held);

    let simulation = edition.simulation.clone().runs(runs).player(player.clone());
    let all = stages::within(TIME, &progress, || outlook.play(&simulation, &firsts, &progress));
    if !Arc::ptr_eq(&lock(table).reckoning, &progress) {
        return Err(Refused::new(StatusCode::CONFLICT, "the playthrough has moved on"));
    }
    let all = all.map_err(Refusal::from)?;
    let mut all = all.iter().map(|fates| workbench::odds(edition.loaded.deck(), fates));
    let here = all.next_back();
    let options = all.zip(options).map(|(mut odds, mut option)| {
        ["key", "id", "label"].into_iter().for_each(|key| odds[key] = option[key].take());
        odds
    });
    Ok(json!({
        "revision": revision,
        "player": player.name(),
        "turn_limit": outlook.turn_limit(&simulation),
        "here": here,
        "options": Json::from_iter(options),
    }))
}

impl TryFrom<Json> for Whole {
    type Error = String;

    fn try_from(given: Json) -> Result<Self, String> {
        let number = given.as_u64().or_else(|| given.as_str()?.trim().parse().ok());
        number.map(Self).ok_or(format!("{given} is not a whole number"))
    }
}
