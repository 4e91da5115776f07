//! Visits every state of a deck, nearest first, for as long as its budget lasts.

use std::collections::VecDeque;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, Reversed};
use rustc_hash::FxHashMap;
use storydeck_engine::internal::Turn;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::{ObjectiveId, Status};

use super::each_way;
use crate::Target;
use crate::check::Work;
use crate::check::witness::Step;

/// What a player may lose the chance of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Ending,
    Objective(ObjectiveId),
    /// An ending, or any turn that is not idle.
    Anything,
}

/// Nodes that stand for all that is not a state of play.
const ENDED: u32 = 0;
const STOPPED: u32 = 1;
/// Whatever lies beyond the budget, which must be taken to be able to do anything.
const UNEXPLORED: u32 = 2;
const MOVED: u32 = 3;
/// One more follows for each objective.
const MET: u32 = 4;

/// States, and the turns that lead between them. An edge says whether its turn was idle.
pub(crate) struct Graph {
    graph: DiGraph<(), bool>,
    numbers: FxHashMap<Box<[u8]>, u32>,
    /// For each state in the order found: its node, its parent's, and the last step of a shortest route.
    found: Vec<(u32, Option<u32>, Option<Step>)>,
    /// By goal, and then by node: whether it may be reached, and whether it was.
    fates: FxHashMap<Goal, [Vec<bool>; 2]>,
    /// By target: some turn reached it, though perhaps no route was kept.
    pub(crate) seen: Vec<bool>,
    /// What it lacks cannot happen, as far as it went.
    is_sound: bool,
    /// Nor can a retry by the game, or a lesson's late write, lead to anything more.
    is_closed: bool,
    is_finished: bool,
}

impl Graph {
    /// Searches from the start. With `from` it searches only the idle turns after that state.
    pub(crate) fn explore(work: &mut Work<'_>, from: Option<&State>, mut steps: u64) -> Self {
        let (uses, keys) = (work.uses, work.keys);
        let any_matters = |slots: &[bool]| keys.matters.iter().zip(slots).any(|it| *it.0 && *it.1);
        let reads_the_game = any_matters(&uses.external);
        let mut graph = Self {
            graph: DiGraph::new(),
            numbers: FxHashMap::default(),
            found: Vec::new(),
            fates: FxHashMap::default(),
            seen: vec![false; if from.is_none() { uses.targets.len() } else { 0 }],
            is_sound: !uses.has_unknown && !reads_the_game,
            is_closed: !any_matters(&uses.drifts),
            is_finished: true,
        };
        (0..MET as usize + uses.tables.objectives.len()).for_each(|_| _ = graph.graph.add_node(()));
        let has_luck = uses.tables.entries.iter().any(|entry| entry.rolls);
        // A route that was found by chance says more than a shorter one by a freak draw.
        let has_draws = keys.draws.are_any();
        let first = from.map(|state| (graph.add(keys.key(state), None, None), state.clone(), None));
        let mut queue = VecDeque::from([first]);
        let mut driver = work.driver.take().unwrap_or_else(|| work.new_driver());

        while let Some(next) = queue.pop_front() {
            let (node, state, step) =
                next.as_ref().map_or((None, None, None), |(node, state, step)| {
                    (Some(*node), Some(state), *step)
                });
            let mut edges = Vec::new();
            let is_whole = steps > 0
                && !work.progress.is_stopped()
                && each_way((&mut driver, work.setup, keys), state, None, &mut steps, |went| {
                    let mut kept = None;
                    let mut keep = |work: &mut Work<'_>| {
                        *kept.get_or_insert_with(|| work.witnesses.add(step, went.moves))
                    };
                    for &target in went.reached.iter().filter(|_| from.is_none()) {
                        graph.seen[uses.place(target)] = true;
                        let is_quicker =
                            |fewest| !has_draws && went.driver.state().turn + 1 < fewest;
                        if went.turn.is_some()
                            && work.witnesses.fewest_turns(target).is_none_or(is_quicker)
                        {
                            let last = keep(work);
                            work.witnesses.note(target, last);
                        }
                        if let Target::Objective(id) = target {
                            edges.push((MET + id.index() as u32, false));
                        }
                    }
                    let (Some(turn), after) = (went.turn, went.driver.state()) else {
                        return edges.push((MOVED, true));
                    };
                    let is_idle = turn != Turn::Played;
                    edges.extend((!is_idle).then_some((MOVED, true)));
                    let to = match &after.status {
                        Status::Ended(_) => ENDED,
                        Status::Playing if from.is_some() && !is_idle => return,
                        Status::Playing => {
                            let key = keys.key(after);
                            graph.numbers.get(&key[..]).copied().unwrap_or_else(|| {
                                let last = from.is_none().then(|| keep(work));
                                let new = graph.add(key, node, last);
                                queue.push_back(Some((new, after.clone(), last)));
                                new
                            })
                        }
                        stop => {
                            // Working out a roll's odds can fail where a real roll would not.
                            graph.is_sound &= !has_luck || *stop == Status::DeadEnd;
                            if from.is_none() && work.is_new_stop(after) {
                                let last = keep(work);
                                work.note_stop(after, last);
                            }
                            STOPPED
                        }
                    };
                    edges.push((to, is_idle));
                });
            graph.is_finished &= is_whole;
            edges.extend((!is_whole).then_some((UNEXPLORED, true)));
            edges.sort_unstable();
            edges.dedup();
            for (node, &(to, is_idle)) in node.into_iter().cycle().zip(&edges) {
                graph.graph.add_edge(node.into(), to.into(), is_idle);
            }
        }
        work.driver = Some(driver);
        graph
    }

    fn add(&mut self, key: Vec<u8>, parent: Option<u32>, step: Option<Step>) -> u32 {
        let node = self.graph.add_node(()).index() as u32;
        self.numbers.insert(key.into(), node);
        self.found.push((node, parent, step));
        node
    }

    /// How many states it found.
    pub(crate) fn states(&self) -> usize {
        self.found.len()
    }

    /// Whether it holds every state that a run can be in.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_sound && self.is_closed && self.is_finished
    }

    /// By node: whether one of these can be reached from it.
    fn leads_to(&self, nodes: impl IntoIterator<Item = u32>, only_idle: bool) -> Vec<bool> {
        let edges = EdgeFiltered::from_fn(&self.graph, |edge| !only_idle || *edge.weight());
        let (mut leads, mut search) =
            (vec![false; self.graph.node_count()], Dfs::empty(Reversed(&edges)));
        search.stack.extend(nodes.into_iter().map(NodeIndex::from));
        while let Some(node) = search.next(Reversed(&edges)) {
            leads[node.index()] = true;
        }
        leads
    }

    fn fates(&mut self, goal: Goal) -> &[Vec<bool>; 2] {
        if !self.fates.contains_key(&goal) {
            let nodes = match goal {
                Goal::Ending => vec![ENDED],
                Goal::Objective(id) => vec![MET + id.index() as u32],
                Goal::Anything => vec![ENDED, STOPPED, MOVED],
            };
            let only_idle = goal == Goal::Anything;
            let fates = [
                self.leads_to(nodes.iter().copied().chain([UNEXPLORED]), only_idle),
                self.leads_to(nodes, only_idle),
            ];
            self.fates.insert(goal, fates);
        }
        &self.fates[&goal]
    }

    /// Whether the goal can be reached from the state with this key, if the graph can tell.
    pub(crate) fn can_reach(&mut self, key: &[u8], goal: Goal) -> Option<bool> {
        let (node, is_sound) = (*self.numbers.get(key)? as usize, self.is_sound);
        let [may, does] = self.fates(goal);
        (does[node] || is_sound && !may[node]).then_some(does[node])
    }

    /// The shortest routes into states where nothing can ever happen again, and then those into
    /// states where play goes on but can never stop.
    pub(crate) fn traps(&mut self) -> [Vec<Step>; 2] {
        if !self.is_sound {
            return Default::default();
        }
        let alive = self.fates(Goal::Anything)[0].clone();
        let dead = self.found.iter().map(|&(node, ..)| node).filter(|&node| !alive[node as usize]);
        let stops = self.leads_to(dead.chain([ENDED, STOPPED, UNEXPLORED]), false);
        [alive, stops].map(|is_free| {
            let is_trap = |node: u32| !is_free[node as usize];
            let entrances = self
                .found
                .iter()
                .filter(|&&(node, parent, _)| is_trap(node) && !parent.is_some_and(is_trap));
            entrances.filter_map(|&(.., step)| step).collect()
        })
    }
}
