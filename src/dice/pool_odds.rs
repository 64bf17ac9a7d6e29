//! Exact odds of one pool of dice, by the cheapest method that its modifiers allow.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Budget, Distribution, EXPLOSION_DEPTH, FLOOR, Modifier, Pool};
use crate::Result;

/// Handfuls of dice, each sorted lowest first, with their probabilities.
type Handfuls = BTreeMap<Vec<i64>, f64>;

impl Pool {
    pub(super) fn distribution(&self, count: usize, budget: &Budget) -> Result<Distribution> {
        let is_keep = |modifier: &Modifier| matches!(modifier, Modifier::Keep(_));
        let first_keep = self.modifiers.iter().position(is_keep).unwrap_or(self.modifiers.len());
        let (each_die, whole_pool) = self.modifiers.split_at(first_keep);
        let one_die = self.modified(self.fresh_die(budget)?, each_die, budget)?;

        if whole_pool.is_empty() {
            return self.scores(&one_die).times(count, budget);
        }
        if whole_pool.iter().all(is_keep) && one_die.keys().all(|dice| dice.len() == 1) {
            let faces: Vec<_> = one_die.iter().map(|(dice, &p)| (self.score(dice[0]), p)).collect();
            return sum_of_ranks(&faces, count, kept_ranks(whole_pool, count), budget);
        }
        let pool = (0..count).try_fold(certain(Vec::new()), |pool, _| joined(&pool, &one_die, budget))?;
        Ok(self.scores(&self.modified(pool, whole_pool, budget)?))
    }

    fn fresh_die(&self, budget: &Budget) -> Result<Handfuls> {
        let results = self.die.results();
        budget.spend_on_values(results.len() * 4)?;
        Ok(results.iter().map(|&face| (vec![face], 1.0 / results.len() as f64)).collect())
    }

    fn scores(&self, handfuls: &Handfuls) -> Distribution {
        let score = |dice: &[i64]| dice.iter().map(|&face| self.score(face)).sum();
        Distribution::gather(handfuls.iter().map(|(dice, &p)| (score(dice), p)).collect())
    }

    fn modified(&self, mut handfuls: Handfuls, modifiers: &[Modifier], budget: &Budget) -> Result<Handfuls> {
        for &modifier in modifiers {
            let replacement = self.replacement(modifier, budget)?;
            let mut next = Handfuls::new();
            for (dice, p) in handfuls {
                let (standing, replaced) = self.sift(&dice, modifier);
                let after =
                    (0..replaced).try_fold(certain(standing), |so_far, _| joined(&so_far, &replacement, budget))?;
                after.into_iter().for_each(|(dice, q)| *next.entry(dice).or_default() += p * q);
            }
            handfuls = next;
        }
        Ok(handfuls)
    }

    /// The dice that a modifier leaves as they are, and how many times it throws again.
    fn sift(&self, dice: &[i64], modifier: Modifier) -> (Vec<i64>, usize) {
        match modifier {
            Modifier::Keep(keep) => (dice[keep.ranks(dice.len())].to_vec(), 0),
            Modifier::Explode => (dice.to_vec(), dice.iter().filter(|&&face| face == self.die.top()).count()),
            Modifier::RerollOnce(test) | Modifier::RerollUntilClear(test) => {
                let (rerolled, standing): (Vec<i64>, _) = dice.iter().partition(|&&face| test.passes(face));
                (standing, rerolled.len())
            }
        }
    }

    /// What comes of throwing again once.
    fn replacement(&self, modifier: Modifier, budget: &Budget) -> Result<Handfuls> {
        let mut fresh = self.fresh_die(budget)?;
        match modifier {
            Modifier::Keep(_) | Modifier::RerollOnce(_) => Ok(fresh),
            Modifier::RerollUntilClear(test) => {
                fresh.retain(|dice, _| !test.passes(dice[0]));
                let even = 1.0 / fresh.len() as f64;
                Ok(fresh.into_keys().map(|dice| (dice, even)).collect())
            }
            Modifier::Explode => {
                let top = self.die.top();
                let mut chains = fresh.clone();
                for depth in 1..EXPLOSION_DEPTH {
                    let still_going = chains.remove_entry(&vec![top; depth]).into_iter().collect();
                    chains.extend(joined(&still_going, &fresh, budget)?);
                }
                Ok(chains)
            }
        }
    }
}

fn certain(dice: Vec<i64>) -> Handfuls {
    Handfuls::from([(dice, 1.0)])
}

fn joined(left: &Handfuls, right: &Handfuls, budget: &Budget) -> Result<Handfuls> {
    let longest = |handfuls: &Handfuls| handfuls.keys().map(Vec::len).max().unwrap_or(0);
    let cost_of_each = 6 + (longest(left) + longest(right)) / 8;
    budget.spend_on_values(left.len().saturating_mul(right.len()).saturating_mul(cost_of_each))?;
    let mut both = Handfuls::new();
    for (a, p) in left {
        for (b, q) in right {
            let mut dice = [&a[..], &b[..]].concat();
            dice.sort();
            *both.entry(dice).or_default() += p * q;
        }
    }
    Ok(both)
}

/// Which of `count` sorted dice are left after keeping and dropping in turn.
fn kept_ranks(modifiers: &[Modifier], count: usize) -> Range<usize> {
    modifiers.iter().fold(0..count, |kept, modifier| match modifier {
        Modifier::Keep(keep) => {
            let within = keep.ranks(kept.len());
            kept.start + within.start..kept.start + within.end
        }
        _ => kept,
    })
}

/// The summed scores of the dice at `ranks` among `count` sorted dice.
///
/// Deals out one face at a time, from the end nearer the kept dice, and tracks only how many
/// dice are dealt and their kept sum. `faces` holds each face's score and chance, lowest first.
fn sum_of_ranks(faces: &[(i64, f64)], count: usize, ranks: Range<usize>, budget: &Budget) -> Result<Distribution> {
    if ranks.is_empty() {
        return Ok(Distribution::certain(0));
    }
    let mut faces = faces.to_vec();
    let mut ranks = ranks;
    if count - ranks.start < ranks.end {
        faces.reverse();
        ranks = count - ranks.end..count - ranks.start;
    }
    let lowest = faces.iter().map(|&(score, _)| score).min().unwrap_or(0);
    let spread = faces.iter().map(|&(score, _)| (score - lowest) as usize).max().unwrap_or(0);
    let kept_of = |dealt: usize| dealt.clamp(ranks.start, ranks.end) - ranks.start;
    budget.spend_on_values((ranks.end * ranks.len()).saturating_mul(spread) / 2)?;

    // `sums[dealt]` holds the chance of each kept sum; the last row is for all kept dice dealt.
    let mut sums: Vec<Vec<f64>> = (0..=ranks.end).map(|dealt| vec![0.0; kept_of(dealt) * spread + 1]).collect();
    sums[0][0] = 1.0;
    let mut chance_left: Vec<f64> =
        faces.iter().rev().scan(0.0, |left, face| Some(*left + face.1).inspect(|sum| *left = *sum)).collect();
    for &(score, chance) in &faces {
        let share = chance / chance_left.pop().unwrap_or(chance);
        for dealt in (0..ranks.end).rev() {
            let showing = binomial_up_to(count - dealt, share, ranks.end - dealt);
            budget.spend(showing.len() * (sums[dealt].len() + 40) + 40 * (count - dealt))?;
            let (before, after) = sums.split_at_mut(dealt + 1);
            let source = &mut before[dealt];
            source.iter_mut().filter(|p| **p > 0.0).for_each(|p| *p = p.max(FLOOR));
            for (more, target) in (1..).zip(after) {
                let gain = (kept_of(dealt + more) - kept_of(dealt)) * (score - lowest) as usize;
                target[gain..].iter_mut().zip(&*source).for_each(|(sum, p)| *sum += p * showing[more]);
            }
            source.iter_mut().for_each(|p| *p *= showing[0]);
        }
    }
    Ok(Distribution::from_slots(lowest * ranks.len() as i64, 1, &sums[ranks.end]))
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
    weights.iter().enumerate().for_each(|(k, weight)| hits[k.min(cap)] += weight / total);
    hits
}
