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

/// The number of dice may itself be rolled, as in `(1d4)d6`, so each count is weighted by its chance.
fn of_pool(pool: &Pool, budget: &Budget) -> Result<Distribution> {
    let counts = pool.count.distribution(budget)?;
    checked_count(counts.least())?;
    checked_count(counts.greatest())?;
    let mut pairs = Vec::new();
    for &(count, p) in counts.pairs() {
        let totals = pool.distribution(count as usize, budget)?;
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
