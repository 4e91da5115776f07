//! Alias tables, which pick an entry of a shelf by weight in one step, whether or not it is open.

/// A slot's low bits name another entry. The rest are the odds of keeping its own.
const ALIAS: u64 = (1 << 24) - 1;

/// The most entries of one urn.
pub(super) const MAX_ENTRIES: usize = ALIAS as usize;

/// Gives each of these weights, which are above 0, its slot. Returns their sum.
pub(super) fn fill(weights: &[f64], slots: &mut [u64]) -> f64 {
    let total: f64 = weights.iter().sum();
    let mut shares: Vec<f64> = weights.iter().map(|it| it / total * weights.len() as f64).collect();
    let (mut light, mut heavy): (Vec<_>, Vec<_>) =
        (0..shares.len()).partition(|&at| shares[at] < 1.0);
    // Whatever rounding leaves over keeps its whole slot.
    slots.iter_mut().zip(0..).for_each(|(slot, own)| *slot = own);
    while let (Some(short), Some(&tall)) = (light.pop(), heavy.last()) {
        let odds = (shares[short] * u64::MAX as f64) as u64;
        slots[short] = odds & !ALIAS | tall as u64;
        shares[tall] -= 1.0 - shares[short];
        if shares[tall] < 1.0 {
            light.extend(heavy.pop());
        }
    }
    total
}

/// Whether every pick stays within these slots.
pub(super) fn is_closed(slots: &[u64]) -> bool {
    slots.iter().all(|slot| slot & ALIAS < slots.len() as u64)
}

/// The place that a roll picks.
#[inline]
pub(super) fn pick(slots: &[u64], roll: u64) -> u32 {
    let spread = u128::from(roll) * slots.len() as u128;
    let (own, coin) = ((spread >> 64) as usize, spread as u64);
    let slot = slots[own];
    std::hint::select_unpredictable(coin < slot & !ALIAS, own as u32, (slot & ALIAS) as u32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn evenly_spaced_rolls_pick_each_entry_by_its_weight() {
        const ROLLS: u64 = 1 << 18;
        for weights in [
            &[1.0][..],
            &[3.0, 3.0, 3.0],
            &[1.0, 100.0, 0.25, 7.0, 1e-9, 42.0],
            &[1e290, 1e290, 1.0],
        ] {
            let (mut slots, mut picked) = (vec![0; weights.len()], vec![0.0; weights.len()]);
            let total = super::fill(weights, &mut slots);
            for roll in (0..ROLLS).map(|step| step * (u64::MAX / ROLLS)) {
                picked[super::pick(&slots, roll) as usize] += 1.0 / ROLLS as f64;
            }
            for (share, weight) in picked.iter().zip(weights) {
                assert!((share - weight / total).abs() < 4e-5, "{picked:?} for {weights:?}");
            }
        }
    }
}
