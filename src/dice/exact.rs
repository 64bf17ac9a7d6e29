//! Exact odds of a whole expression.

use super::{Budget, Distribution, Operator, Term, checked_count, checked_total};
use crate::Result;

impl Term {
    pub(super) fn distribution(&self, budget: &Budget) -> Result<Distribution> {
        match self {
            Self::Number(number) => Ok(Distribution::certain(*number)),
            Self::Pool(pool) => {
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
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.distribution(budget)?, right.distribution(budget)?);
                let totals = match operator {
                    Operator::Add => left.plus(&right, budget)?,
                    Operator::Subtract => left.plus(&right.map(|value| -value), budget)?,
                    _ => left.combine(&right, budget, |a, b| operator.apply(a, b))?,
                };
                checked_total(totals.least())?;
                checked_total(totals.greatest())?;
                Ok(totals)
            }
        }
    }
}
