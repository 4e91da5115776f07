//! Asks `check` about whatever no run of a deck reached.

use std::collections::BTreeMap;
use std::thread;

use super::compared::Code;
use super::subjects::Subjects;
use super::tally::Tally;
use crate::{Checked, SimError, Verdict};

/// By subject: that it is newly dead, newly alive, or added and out of reach, with the proof.
#[derive(Default)]
pub(super) struct Verdicts(pub(super) BTreeMap<usize, (Code, String)>);

impl Verdicts {
    /// `check` checks the old deck or the new, and is called only if its answer can matter.
    pub(super) fn settle(
        subjects: &Subjects,
        tallies: &[Tally],
        check: impl Fn(usize) -> Result<Checked, SimError> + Sync,
    ) -> Result<Self, SimError> {
        let unseen = |at: usize, side: usize| {
            let is_unseen = tallies.iter().all(|it| it.reach[at].hits[side] == 0);
            subjects.all[at].targets[side].filter(|_| is_unseen)
        };
        let kept = || (0..subjects.all.len()).filter(|&at| subjects.all[at].targets[1].is_some());
        let checked = |side| kept().any(|at| unseen(at, side).is_some()).then(|| check(side));
        // Much of a check keeps to one core. Its proofs want the stack of a main thread.
        let checks = thread::scope(|scope| {
            let old = thread::Builder::new()
                .stack_size(crate::threads::STACK)
                .spawn_scoped(scope, || checked(0));
            let (old, new) = (old.map_err(|it| SimError::Threads(it.to_string()))?, checked(1));
            let old = old.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok::<_, SimError>([old.transpose()?, new.transpose()?])
        })?;

        let settled = |at: usize| {
            // `None` where a run of the comparison's own has reached it.
            let [old, new] =
                [0, 1].map(|side| Some(checks[side].as_ref()?.verdict(unseen(at, side)?)));
            let is_reached =
                |it: Option<&Verdict>| matches!(it, None | Some(Verdict::Reached { .. }));
            let (code, proof) = match (old, new) {
                (_, Some(Verdict::Unreachable { proof }))
                    if subjects.all[at].targets[0].is_none() =>
                {
                    (Code::Added, proof)
                }
                (_, Some(Verdict::Unreachable { proof })) if is_reached(old) => (Code::Dead, proof),
                (Some(Verdict::Unreachable { proof }), _) if is_reached(new) => {
                    (Code::Alive, proof)
                }
                _ => return None,
            };
            Some((at, (code, proof.clone())))
        };
        Ok(Self(kept().filter_map(settled).collect()))
    }
}
