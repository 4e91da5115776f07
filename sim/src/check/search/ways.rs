//! Plays one turn in every way that it can go.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{NodeId, State, Values};
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::{Candidate, Driver, Host, Pick, Turn};
use storydeck_engine::{CardId, Setup};

use super::Keys;
use crate::route::Logged;
use crate::{Move, Target};

/// A `random` with more results than this is tried at its ends only.
const WIDEST: f64 = 128.0;

/// The most decisions of one turn that are followed.
const DEEPEST: usize = 400;

/// The most retries in a row that are followed where each may lead to something new.
const RETRIES: u32 = 8;

/// One way that a turn went.
pub(crate) struct Went<'a> {
    pub(crate) driver: &'a Driver,
    /// `None` if it came back to a choice in a state that another way goes on from.
    pub(crate) turn: Option<Turn>,
    pub(crate) moves: &'a [Move],
    pub(crate) reached: &'a [Target],
}

/// Plays the turn after `from`, or else the opening, once for each way. Says whether those were
/// all the ways, which they are not if `steps` runs out.
///
/// With `held`, distributions are not varied: they give what they gave in those moves, or else
/// what is ordinary.
pub(crate) fn each_way(
    (driver, setup, keys): (&mut Driver, &Setup, &Keys<'_>),
    from: Option<&State>,
    held: Option<&[Move]>,
    steps: &mut u64,
    mut visit: impl FnMut(Went<'_>),
) -> bool {
    let mut host = Logged::new(setup.deck(), Script::new(keys, held));
    loop {
        host.host.rewind();
        host.moves.clear();
        host.reached.clear();
        let toil = driver.toil();
        let turn = match from {
            Some(state) => {
                driver.load(state);
                driver.turn(&mut host)
            }
            None => {
                driver.start(setup, 0, &mut host);
                Turn::Played
            }
        };
        host.note_goals(driver);
        let turn = Some(turn).filter(|_| !host.host.gave_up);
        visit(Went { driver, turn, moves: &host.moves, reached: &host.reached });

        let script = &mut host.host;
        let work = (script.work + driver.state().history.len()) as u64 / 8;
        *steps = steps.saturating_sub(6 + keys.cost() + work + driver.toil() - toil);
        while script.ways.pop_if(|(way, ways)| *way + 1 == *ways).is_some() {}
        match script.ways.last_mut() {
            None => return script.is_whole,
            Some(_) if *steps == 0 => return false,
            Some((way, _)) => *way += 1,
        }
    }
}

/// For each decision: the way taken, and how many there were.
type Decisions = Vec<(usize, usize)>;

/// Follows a script of decisions, and takes the first way wherever the script runs out.
struct Script<'a> {
    keys: &'a Keys<'a>,
    held: Option<&'a [Move]>,
    /// The draws from distributions so far.
    samples: usize,
    ways: Decisions,
    /// The values to try for each draw that is among those decisions, by its place in them.
    cases: Vec<(usize, NodeId, Vec<f64>)>,
    at: usize,
    planned: Option<Pick>,
    choices: usize,
    /// Each state met at a later choice of the turn, with the way that first met it and its choices.
    met: FxHashMap<Vec<u8>, (Decisions, usize)>,
    /// The retries since this turn was first at its latest checkpoint.
    retries: Option<u32>,
    gave_up: bool,
    is_whole: bool,
    work: usize,
}

impl<'a> Script<'a> {
    fn new(keys: &'a Keys<'a>, held: Option<&'a [Move]>) -> Self {
        let (ways, met) = Default::default();
        Self {
            keys,
            held,
            samples: 0,
            ways,
            cases: Vec::new(),
            at: 0,
            planned: None,
            choices: 0,
            met,
            retries: None,
            gave_up: false,
            is_whole: true,
            work: 0,
        }
    }

    fn rewind(&mut self) {
        (self.at, self.planned, self.choices, self.gave_up, self.work) = (0, None, 0, false, 0);
        (self.samples, self.retries) = (0, None);
        self.cases.retain(|&(at, ..)| at < self.ways.len());
    }

    fn decide(&mut self, ways: usize) -> usize {
        self.work += 2 * ways.min(64) + ways / 2;
        if self.gave_up {
            return ways - 1;
        }
        if ways == 1 || self.at >= DEEPEST {
            self.is_whole &= ways == 1;
            return 0;
        }
        if self.at == self.ways.len() {
            self.ways.push((0, ways));
        }
        self.at += 1;
        self.ways[self.at - 1].0
    }
}

impl Host for Script<'_> {
    const RUNS_WORLD: bool = true;
    const STEERS: bool = true;

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        let plan = options.get(self.decide(options.len() + usize::from(may_pass))).copied();
        self.planned = plan.filter(|plan| matches!(plan, Pick::Card(_))).or(self.planned);
        plan
    }

    fn luck(&mut self, _card: CardId, _odds: f64) -> bool {
        self.decide(2) == 0
    }

    fn chance(&mut self, _odds: f64, rolled: bool) -> bool {
        // Past the last decision that is followed, a try that always failed would never end.
        let is_deep = self.at >= DEEPEST && self.retries.is_some();
        let passes = self.decide(2) == 0;
        if is_deep { rolled } else { passes }
    }

    fn reached_checkpoint(&mut self, _checkpoint: u32) {
        self.retries = Some(0);
    }

    fn retried(&mut self, checkpoint: u32) {
        let retries = self.retries.map_or(0, |retries| retries + 1);
        let telling = self.keys.telling_retries(checkpoint);
        if retries > telling.unwrap_or(RETRIES) && !self.gave_up {
            self.gave_up = true;
            self.is_whole &= telling.is_some();
        }
        self.retries = Some(retries);
        self.work += super::wanderer::RETRY_COST as usize;
    }

    fn random(&mut self, low: f64, high: f64, _rolled: f64) -> f64 {
        if high - low < WIDEST {
            return low + self.decide((high - low) as usize + 1) as f64;
        }
        self.is_whole = false;
        [low, high][self.decide(2)]
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values, _rolled: f64) -> f64 {
        if let Some(held) = self.held {
            let mut given = held.iter().filter_map(|made| match *made {
                Move::Sample(_, number) => Some(number),
                _ => None,
            });
            let given = given.nth(self.samples).filter(|&it| sampling.can_give(it));
            (self.samples, self.is_whole) = (self.samples + 1, false);
            return given.unwrap_or_else(|| sampling.middle());
        }
        // A draw with a single case makes no decision, and is not kept.
        let is_kept = |&(at, of, _): &(usize, NodeId, _)| (at, of) == (self.at, node);
        if let Some(kept) = self.cases.iter().position(is_kept) {
            let way = self.decide(self.cases[kept].2.len());
            return self.cases[kept].2[way];
        }
        let (cases, is_all) = self.keys.draws.cases(sampling, node, values, &mut self.work);
        self.is_whole &= is_all;
        let (at, number) = (self.at, cases[self.decide(cases.len())]);
        self.cases.extend((self.at > at).then_some((at, node, cases)));
        number
    }

    fn draw(&mut self, among: &[Candidate], _rolled: usize) -> usize {
        self.decide(among.len())
    }

    fn gives_up(&mut self, game: &Driver) -> bool {
        self.choices += 1;
        if self.choices > 2 && !self.gave_up {
            let mut key = self.keys.key(game.state());
            key.push(self.planned.is_some().into());
            key.extend(game.state().checkpoint.iter().flat_map(|it| self.keys.key(&it.state)));
            self.work += 64;
            let way = &self.ways[..self.at];
            let (first, choices) =
                self.met.entry(key).or_insert_with(|| (way.to_vec(), self.choices));
            self.gave_up = (&first[..], *choices) != (way, self.choices) || self.choices > DEEPEST;
            self.is_whole &= self.choices <= DEEPEST;
        }
        self.gave_up
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        among
            .iter()
            .position(|&pick| Some(pick) == self.planned)
            .unwrap_or_else(|| self.decide(among.len()))
    }
}
