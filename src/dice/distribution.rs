//! Probability distributions over whole numbers.

use std::cell::Cell;

use crate::{Error, Result};

/// No possible value's probability is stored below this. The product of two is still a normal
/// `f64`, so the least and greatest values survive, and no arithmetic is slowed by subnormals.
pub const FLOOR: f64 = 1e-150;

/// The most values held at once: 48 MiB as pairs.
const MOST_VALUES: usize = 3_000_000;

/// Work that exact odds may still do, counted in multiply-adds rather than in time so that
/// every machine gives up at the same point.
#[derive(Debug)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// What it costs to sort or hash one value.
    const PER_VALUE: usize = 80;

    pub fn new(work: usize) -> Self {
        Self(Cell::new(work))
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        self.0.set(self.0.get().checked_sub(work).ok_or_else(Error::over_budget)?);
        Ok(())
    }

    /// Pays for sorting or hashing `count` values that are held at once.
    pub fn spend_on_values(&self, count: usize) -> Result<()> {
        if count > MOST_VALUES {
            return Err(Error::over_budget());
        }
        self.spend(count * Self::PER_VALUE)
    }
}

impl Default for Budget {
    /// About a second.
    fn default() -> Self {
        Self::new(2_000_000_000)
    }
}

/// Values with their probabilities, lowest value first. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(Vec<(i64, f64)>);

impl Distribution {
    pub fn certain(value: i64) -> Self {
        Self(vec![(value, 1.0)])
    }

    /// Adds up the probabilities of equal values.
    pub fn gather(mut pairs: Vec<(i64, f64)>) -> Self {
        pairs.sort_by_key(|&(value, _)| value);
        pairs.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            if same {
                earlier.1 += later.1;
            }
            same
        });
        pairs.iter_mut().for_each(|(_, p)| *p = p.max(FLOOR));
        Self(pairs)
    }

    pub fn pairs(&self) -> &[(i64, f64)] {
        &self.0
    }

    pub fn least(&self) -> i64 {
        self.0[0].0
    }

    pub fn greatest(&self) -> i64 {
        self.0[self.0.len() - 1].0
    }

    pub fn map(&self, f: impl Fn(i64) -> i64) -> Self {
        Self::gather(self.0.iter().map(|&(value, p)| (f(value), p)).collect())
    }

    /// The distribution of `f` of two independent values.
    pub fn combine(&self, other: &Self, budget: &Budget, f: impl Fn(i64, i64) -> Result<i64>) -> Result<Self> {
        let count = self.0.len().saturating_mul(other.0.len());
        budget.spend_on_values(count)?;
        let mut pairs = Vec::with_capacity(count);
        for &(a, p) in &self.0 {
            for &(b, q) in &other.0 {
                pairs.push((f(a, b)?, p * q));
            }
        }
        Ok(Self::gather(pairs))
    }

    /// The sum of two independent values.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let (few, many) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        let step = gcd(few.step(), many.step()).max(1);
        let slot = |of: &Self, value: i64| ((value - of.least()) / step) as usize;
        let width = slot(few, few.greatest()) + slot(many, many.greatest()) + 1;
        let products = few.0.len().saturating_mul(many.0.len());
        if width > MOST_VALUES.min(products.saturating_mul(32)) {
            return few.combine(many, budget, |a, b| Ok(a + b));
        }
        budget.spend(products.saturating_add(width * 16))?;

        let (slots, chances): (Vec<usize>, Vec<f64>) = many.0.iter().map(|&(value, p)| (slot(many, value), p)).unzip();
        let gapless = slots[slots.len() - 1] + 1 == slots.len();
        let mut sums = vec![0.0; width];
        for &(value, p) in &few.0 {
            let sums = &mut sums[slot(few, value)..];
            if gapless {
                sums.iter_mut().zip(&chances).for_each(|(sum, q)| *sum += p * q);
            } else {
                slots.iter().zip(&chances).for_each(|(&slot, q)| sums[slot] += p * q);
            }
        }
        Ok(Self::from_slots(few.least() + many.least(), step, &sums))
    }

    /// The sum of `count` independent values, by doubling.
    pub fn times(&self, count: usize, budget: &Budget) -> Result<Self> {
        if count <= 1 {
            return Ok(if count == 0 { Self::certain(0) } else { self.clone() });
        }
        let half = self.times(count / 2, budget)?;
        let even = half.plus(&half, budget)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, budget) }
    }

    /// From the probabilities of `least`, `least + step`, and so on. Zero means impossible.
    pub(super) fn from_slots(least: i64, step: i64, chances: &[f64]) -> Self {
        let possible = (0..).zip(chances).filter(|(_, p)| **p > 0.0);
        Self(possible.map(|(slot, p)| (least + slot * step, p.max(FLOOR))).collect())
    }

    /// The widest grid that all the values lie on; 0 for one value.
    fn step(&self) -> i64 {
        self.0.windows(2).fold(0, |step, pair| if step == 1 { 1 } else { gcd(pair[1].0 - pair[0].0, step) })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
