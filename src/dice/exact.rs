//! Exact odds of a whole expression.

use super::distribution::{Budget, Distribution};
use super::limits::{checked_count, checked_total};
use super::term::{Operator, Pool, Term};
use crate::Result;

impl Term {
    pub(super) fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        match self {
            Self::Number(number) => Ok(Distribution::certain(*number)),
            Self::Pool(pool) => of_pool(pool, budget),
            Self::Binary(operator, left, right) => of_binary(*operator, left, right, budget),
        }
    }
}

impl Pool {
    /// The number of dice and their sides may be rolled, as in `(1d4)d(1d6)`. This gives each pair, with its chance.
    pub(super) fn counts_and_sides(&self, budget: &Budget) -> Result<Vec<(usize, Self, f64)>> {
        let mut pools = Vec::new();
        match &self.rolled_sides {
            None => pools.push((self.clone(), 1.0)),
            Some(sides) => {
                for &(sides, chance) in sides.distribution(budget)?.pairs() {
                    budget.spend_on_values(100)?;
                    pools.push((self.with_sides(sides)?, chance));
                }
            }
        }
        let counts = self.count.distribution(budget)?;
        checked_count(counts.least())?;
        checked_count(counts.greatest())?;
        budget.spend_on_values(counts.pairs().len() * pools.len() * 10)?;
        let mut all = Vec::new();
        for &(count, p) in counts.pairs() {
            all.extend(pools.iter().map(|(pool, q)| (count as usize, pool.clone(), p * q)));
        }
        Ok(all)
    }
}

fn of_pool(pool: &Pool, budget: &Budget) -> Result<Distribution> {
    let mut pairs = Vec::new();
    for (count, pool, p) in pool.counts_and_sides(budget)? {
        let totals = pool.distribution(count, budget)?;
        pairs.extend(totals.pairs().iter().map(|&(total, q)| (total, p * q)));
        budget.spend_on_values(pairs.len())?;
        pairs = Distribution::gather(pairs).pairs().to_vec();
    }
    Ok(Distribution::gather(pairs))
}

fn of_binary(operator: Operator, left: &Term, right: &Term, budget: &Budget) -> Result<Distribution> {
    let left = left.distribution(budget)?;
    let right = right.distribution(budget)?;
    let totals = match operator {
        Operator::Add => left.plus(&right, budget)?,
        Operator::Subtract => left.plus(&right.map(|value| -value), budget)?,
        _ => left.combine(&right, budget, |a, b| operator.apply(a, b))?,
    };
    checked_total(totals.least())?;
    checked_total(totals.greatest())?;
    Ok(totals)
}
