//! Exact odds of keeping some dice of a pool, as in `20d10kh3`, without listing every handful.
//!
//! The faces are dealt out in order: first how many dice show the highest face, then how many of
//! the rest show the next, and so on. All that need be remembered on the way is how many dice
//! have been dealt, and the sum of the kept ones among them.

use std::ops::Range;

use super::distribution::{Budget, Distribution, FLOOR, add_scaled};
use crate::Result;

pub(super) struct ScoredFace {
    pub score: i64,
    pub chance: f64,
}

/// The summed scores of the dice at `ranks` among `count` sorted dice. `faces` are lowest first.
pub(super) fn sum_of_ranks(
    mut faces: Vec<ScoredFace>,
    count: usize,
    mut ranks: Range<usize>,
    budget: &Budget,
) -> Result<Distribution> {
    if ranks.is_empty() {
        return Ok(Distribution::certain(0));
    }
    // Dealing stops at the last kept die, so it starts from the end that is nearer the kept dice.
    if count - ranks.start < ranks.end {
        faces.reverse();
        ranks = count - ranks.end..count - ranks.start;
    }
    // Scores are counted up from the lowest, so that a sum can be an index.
    let lowest = faces.iter().map(|face| face.score).min().unwrap_or(0);
    let spread = faces.iter().map(|face| (face.score - lowest) as usize).max().unwrap_or(0);
    budget.spend_on_values((ranks.end * ranks.len()).saturating_mul(spread) / 2)?;

    let mut deal = Deal::new(count, ranks.clone(), spread);
    for (face, chance_left) in faces.iter().zip(chances_left(&faces)) {
        deal.add_face((face.score - lowest) as usize, face.chance / chance_left, budget)?;
    }
    Ok(Distribution::from_slots(lowest * ranks.len() as i64, 1, &deal.sums[ranks.end]))
}

/// For each face, the chance that a die shows it or a later one.
fn chances_left(faces: &[ScoredFace]) -> Vec<f64> {
    let mut chances = Vec::with_capacity(faces.len());
    let mut total = 0.0;
    for face in faces.iter().rev() {
        total += face.chance;
        chances.push(total);
    }
    chances.reverse();
    chances
}

struct Deal {
    /// How many dice the pool has.
    count: usize,
    /// Which of them are kept, in the order of dealing.
    ranks: Range<usize>,
    /// `sums[dealt][sum]` is the chance that so many dice have been dealt, and that the kept ones make that sum.
    /// The last row is for every deal that has passed the last kept die.
    sums: Vec<Vec<f64>>,
}

impl Deal {
    /// `spread` is the most that one die can score.
    fn new(count: usize, ranks: Range<usize>, spread: usize) -> Self {
        let mut sums = Vec::with_capacity(ranks.end + 1);
        for dealt in 0..=ranks.end {
            sums.push(vec![0.0; kept_among(dealt, &ranks) * spread + 1]);
        }
        sums[0][0] = 1.0;
        Self { count, ranks, sums }
    }

    /// Deals out one face. `chance` is that of a die showing it, given that it shows no earlier one.
    fn add_face(&mut self, score: usize, chance: f64, budget: &Budget) -> Result<()> {
        let ranks = &self.ranks;
        // Chances move only to later rows, so going backwards moves none of them twice.
        for dealt in (0..ranks.end).rev() {
            let undealt = self.count - dealt;
            // `showing[n]` is the chance that `n` of the undealt dice show this face.
            let showing = binomial_up_to(undealt, chance, ranks.end - dealt);
            budget.spend(showing.len() * (self.sums[dealt].len() + 40) + 40 * undealt)?;

            let (earlier_rows, later_rows) = self.sums.split_at_mut(dealt + 1);
            let row = &mut earlier_rows[dealt];
            for p in row.iter_mut() {
                if *p > 0.0 {
                    *p = p.max(FLOOR);
                }
            }
            for (more, later_row) in (1..).zip(later_rows) {
                let newly_kept = kept_among(dealt + more, ranks) - kept_among(dealt, ranks);
                add_scaled(&mut later_row[newly_kept * score..], row, showing[more]);
            }
            let none_showing = showing[0];
            for p in row {
                *p *= none_showing;
            }
        }
        Ok(())
    }
}

/// How many of the first `dealt` dice are kept.
fn kept_among(dealt: usize, ranks: &Range<usize>) -> usize {
    dealt.clamp(ranks.start, ranks.end) - ranks.start
}

/// The chance of 0, 1, … hits in `tries`, with the last entry standing for `cap` or more.
fn binomial_up_to(tries: usize, chance: f64, cap: usize) -> Vec<f64> {
    let mut hits = vec![0.0; cap + 1];
    if chance >= 1.0 {
        hits[cap] = 1.0;
        return hits;
    }
    // Working outwards from the likeliest count keeps the large terms precise.
    let odds = chance / (1.0 - chance);
    let likeliest = (((tries + 1) as f64 * chance) as usize).min(tries);
    let mut weights = vec![1.0; tries + 1];
    for k in likeliest..tries {
        weights[k + 1] = (weights[k] * odds * (tries - k) as f64 / (k + 1) as f64).max(FLOOR);
    }
    for k in (0..likeliest).rev() {
        weights[k] = (weights[k + 1] / odds * (k + 1) as f64 / (tries - k) as f64).max(FLOOR);
    }
    let total: f64 = weights.iter().sum();
    for (k, weight) in weights.iter().enumerate() {
        hits[k.min(cap)] += weight / total;
    }
    hits
}
