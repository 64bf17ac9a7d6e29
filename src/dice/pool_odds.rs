//! Exact odds of one pool of dice, by the cheapest method that its modifiers allow.

use std::collections::BTreeMap;
use std::ops::Range;

use super::distribution::{Budget, Distribution};
use super::kept_odds::{ScoredFace, sum_of_ranks};
use super::limits::EXPLOSION_DEPTH;
use super::term::{Pool, PoolModifier};
use crate::Result;

/// Handfuls of dice, each sorted lowest first, with their probabilities.
type Handfuls = BTreeMap<Vec<i64>, f64>;

/// What a modifier makes of one handful.
struct Sifted {
    /// The dice that it leaves as they are.
    standing: Vec<i64>,
    new_throws: usize,
}

impl Pool {
    pub(super) fn distribution(&self, count: usize, budget: &Budget) -> Result<Distribution> {
        let (each_die, whole_pool) = self.modifiers_before_and_from_a_keep();
        let one_die = self.modified(self.fresh_die(budget)?, each_die, budget)?;
        if whole_pool.is_empty() {
            return self.scores(&one_die).times(count, budget);
        }

        let never_explodes = one_die.keys().all(|dice| dice.len() == 1);
        if never_explodes && whole_pool.iter().all(is_keep) {
            let faces = one_die.iter().map(|(dice, &chance)| ScoredFace { score: self.score(dice[0]), chance });
            return sum_of_ranks(faces.collect(), count, kept_ranks(whole_pool, count), budget);
        }

        // There is no shortcut left, so every handful is listed.
        Ok(self.scores(&self.handfuls(count, budget)?))
    }

    pub(super) fn handfuls(&self, count: usize, budget: &Budget) -> Result<Handfuls> {
        let (each_die, whole_pool) = self.modifiers_before_and_from_a_keep();
        let one_die = self.modified(self.fresh_die(budget)?, each_die, budget)?;
        self.modified(with_throws(Vec::new(), &one_die, count, budget)?, whole_pool, budget)
    }

    /// Until some dice are kept or dropped, no die affects another, so it is enough to work out one.
    fn modifiers_before_and_from_a_keep(&self) -> (&[PoolModifier], &[PoolModifier]) {
        self.modifiers.split_at(self.modifiers.iter().position(is_keep).unwrap_or(self.modifiers.len()))
    }

    fn fresh_die(&self, budget: &Budget) -> Result<Handfuls> {
        let results = self.die.results();
        budget.spend_on_values(results.len() * 4)?;
        Ok(results.iter().map(|&face| (vec![face], 1.0 / results.len() as f64)).collect())
    }

    fn scores(&self, handfuls: &Handfuls) -> Distribution {
        Distribution::gather(handfuls.iter().map(|(dice, &p)| (self.total_of(dice), p)).collect())
    }

    fn modified(&self, mut handfuls: Handfuls, modifiers: &[PoolModifier], budget: &Budget) -> Result<Handfuls> {
        for &modifier in modifiers {
            let replacement = self.replacement(modifier, budget)?;
            let mut next = Handfuls::new();
            for (dice, p) in handfuls {
                let sifted = self.sift(&dice, modifier);
                for (after, q) in with_throws(sifted.standing, &replacement, sifted.new_throws, budget)? {
                    *next.entry(after).or_default() += p * q;
                }
            }
            handfuls = next;
        }
        Ok(handfuls)
    }

    fn sift(&self, dice: &[i64], modifier: PoolModifier) -> Sifted {
        match modifier {
            PoolModifier::Keep(keep) => Sifted { standing: dice[keep.ranks(dice.len())].to_vec(), new_throws: 0 },
            PoolModifier::Explode => {
                let exploding = dice.iter().filter(|&&face| face == self.die.top()).count();
                Sifted { standing: dice.to_vec(), new_throws: exploding }
            }
            PoolModifier::RerollOnce(test) | PoolModifier::RerollUntilClear(test) => {
                let standing: Vec<i64> = dice.iter().copied().filter(|&face| !test.passes(face)).collect();
                Sifted { new_throws: dice.len() - standing.len(), standing }
            }
        }
    }

    /// What comes of throwing again once.
    fn replacement(&self, modifier: PoolModifier, budget: &Budget) -> Result<Handfuls> {
        let mut fresh = self.fresh_die(budget)?;
        match modifier {
            PoolModifier::Keep(_) | PoolModifier::RerollOnce(_) => Ok(fresh),
            PoolModifier::RerollUntilClear(test) => {
                fresh.retain(|dice, _| !test.passes(dice[0]));
                let even = 1.0 / fresh.len() as f64;
                Ok(fresh.into_keys().map(|dice| (dice, even)).collect())
            }
            PoolModifier::Explode => {
                let top = self.die.top();
                let mut chains = fresh.clone();
                for depth in 1..EXPLOSION_DEPTH {
                    // Only the handful that is all top faces is thrown again.
                    let all_top = vec![top; depth];
                    let still_going = Handfuls::from_iter(chains.remove_entry(&all_top));
                    chains.extend(joined(&still_going, &fresh, budget)?);
                }
                Ok(chains)
            }
        }
    }
}

fn is_keep(modifier: &PoolModifier) -> bool {
    matches!(modifier, PoolModifier::Keep(_))
}

/// What a handful can become when `one_throw` is added to it `count` times.
fn with_throws(dice: Vec<i64>, one_throw: &Handfuls, count: usize, budget: &Budget) -> Result<Handfuls> {
    let mut handfuls = Handfuls::from([(dice, 1.0)]);
    for _ in 0..count {
        handfuls = joined(&handfuls, one_throw, budget)?;
    }
    Ok(handfuls)
}

/// Each handful on the left together with each on the right.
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
fn kept_ranks(modifiers: &[PoolModifier], count: usize) -> Range<usize> {
    let mut kept = 0..count;
    for modifier in modifiers {
        if let PoolModifier::Keep(keep) = modifier {
            let within = keep.ranks(kept.len());
            kept = kept.start + within.start..kept.start + within.end;
        }
    }
    kept
}
