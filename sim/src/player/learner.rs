//! Fits the weights of signs to what came of practice runs, by least-squares temporal differences.
//!
//! It only adds, multiplies and divides, in a fixed order, so every machine learns the same.

/// How much of the credit for a step goes back to the state before, and so on.
const MEMORY: f64 = 0.7;
/// The first guess weighs as much as about this many steps.
const PULL: f64 = 10.0;

/// From one turn to the next.
pub(super) struct Step {
    /// The signs that changed, with their new values.
    pub(super) changes: Vec<(usize, f64)>,
    /// What it earned.
    pub(super) reward: f64,
    /// The share of what follows that still counts. It is 0 at the end of a run.
    pub(super) kept: f64,
}

/// The equations `matrix × weights = rewards`, summed over steps.
pub(super) struct Learner {
    /// Column after column.
    matrix: Vec<f64>,
    rewards: Vec<f64>,
}

impl Learner {
    pub(super) fn new(signs: usize) -> Self {
        Self { matrix: vec![0.0; signs * signs], rewards: vec![0.0; signs] }
    }

    /// Makes all that was learned so far count for only this share.
    pub(super) fn fade(&mut self, share: f64) {
        self.matrix.iter_mut().chain(&mut self.rewards).for_each(|it| *it *= share);
    }

    /// Takes in one run, whose first step leads from no signs at all to its opening.
    pub(super) fn study(&mut self, run: &[Step]) {
        let size = self.rewards.len();
        // The trace holds the signs of this state and, ever more faintly, of those before it.
        let (mut signs, mut trace) = (vec![0.0; size], vec![0.0; size]);
        for Step { changes, reward, kept } in run {
            let mut column = |at: usize, by| add(&mut self.matrix[at * size..][..size], &trace, by);
            for &(at, value) in changes {
                column(at, std::mem::replace(&mut signs[at], value) - value);
            }
            if *kept < 1.0 {
                signs.iter().enumerate().for_each(|(at, value)| column(at, (1.0 - kept) * value));
            }
            add(&mut self.rewards, &trace, *reward);
            trace.iter_mut().zip(&signs).for_each(|(it, sign)| *it = *it * MEMORY * kept + sign);
        }
    }

    /// The weights that fit best. Where practice says little, they stay near the guess.
    pub(super) fn solve(&self, guess: &[f64]) -> Option<Vec<f64>> {
        let size = guess.len();
        let row = |row: usize| {
            let mut cells: Vec<f64> = self.matrix.iter().skip(row).step_by(size).copied().collect();
            cells[row] += PULL;
            cells.push(self.rewards[row] + PULL * guess[row]);
            cells
        };
        let mut rows: Vec<_> = (0..size).map(row).collect();
        for at in 0..size {
            let largest =
                (at..size).max_by(|&a, &b| rows[a][at].abs().total_cmp(&rows[b][at].abs()))?;
            rows.swap(at, largest);
            let (pivot, below) = rows[at..].split_first_mut()?;
            for row in below {
                let factor = -row[at] / pivot[at];
                add(&mut row[at..], &pivot[at..], factor);
            }
        }
        let mut weights = vec![0.0; size];
        for (at, row) in rows.iter().enumerate().rev() {
            let known = super::purpose::dot(&row[at + 1..size], &weights[at + 1..]);
            weights[at] = (row[size] - known) / row[at];
        }
        weights.iter().all(|weight| weight.is_finite()).then_some(weights)
    }
}

fn add(sum: &mut [f64], terms: &[f64], factor: f64) {
    if factor != 0.0 {
        sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
    }
}
