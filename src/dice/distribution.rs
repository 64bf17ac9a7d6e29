//! Probability distributions over whole numbers.

use std::cell::Cell;

use crate::{Error, Result};

/// The least probability that is stored for a value that can happen. Without it, the chance of all
/// ones on `1000d6` would round to 0, and that total would seem impossible. It is large enough
/// that the product of two is not a subnormal `f64`, which would be slow.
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

    pub fn left(&self) -> usize {
        self.0.get()
    }

    pub fn spend(&self, work: usize) -> Result<()> {
        let left = self.0.get().checked_sub(work).ok_or_else(Error::over_budget)?;
        self.0.set(left);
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
        pairs.dedup_by(|(value, p), (kept_value, kept_p)| {
            let is_repeat = value == kept_value;
            if is_repeat {
                *kept_p += *p;
            }
            is_repeat
        });
        for (_, p) in &mut pairs {
            *p = p.max(FLOOR);
        }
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
        // It is quickest to add up chances in an array with a slot for every `step`th total…
        let step = gcd(few.step(), many.step()).max(1);
        let width = few.slot_of(few.greatest(), step) + many.slot_of(many.greatest(), step) + 1;
        let products = few.0.len().saturating_mul(many.0.len());
        // …unless most slots would stay empty, as for `1d6*1000 + 1d6`.
        if width > MOST_VALUES.min(products.saturating_mul(32)) {
            return few.combine(many, budget, |a, b| Ok(a + b));
        }
        budget.spend(products.saturating_add(width * 16))?;

        let slots: Vec<usize> = many.0.iter().map(|&(value, _)| many.slot_of(value, step)).collect();
        let chances: Vec<f64> = many.0.iter().map(|&(_, p)| p).collect();
        let is_gapless = slots[slots.len() - 1] + 1 == slots.len();
        let mut sums = vec![0.0; width];
        for &(value, p) in &few.0 {
            let sums = &mut sums[few.slot_of(value, step)..];
            if is_gapless {
                add_scaled(sums, &chances, p);
            } else {
                for (&slot, q) in slots.iter().zip(&chances) {
                    sums[slot] += p * q;
                }
            }
        }
        Ok(Self::from_slots(few.least() + many.least(), step, &sums))
    }

    /// The sum of `count` independent values, by doubling.
    pub fn times(&self, count: usize, budget: &Budget) -> Result<Self> {
        if count == 0 {
            return Ok(Self::certain(0));
        }
        if count == 1 {
            return Ok(self.clone());
        }
        let half = self.times(count / 2, budget)?;
        let even = half.plus(&half, budget)?;
        if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, budget) }
    }

    /// From the probabilities of `least`, `least + step`, and so on. Zero means impossible.
    pub(super) fn from_slots(least: i64, step: i64, chances: &[f64]) -> Self {
        let mut pairs = Vec::new();
        for (slot, &p) in chances.iter().enumerate() {
            if p > 0.0 {
                pairs.push((least + slot as i64 * step, p.max(FLOOR)));
            }
        }
        Self(pairs)
    }

    /// How many steps a value is above the least.
    fn slot_of(&self, value: i64, step: i64) -> usize {
        ((value - self.least()) / step) as usize
    }

    /// The largest number that divides every gap between values: 10 for `1d6*10`, and 0 for a single value.
    fn step(&self) -> i64 {
        let mut step = 0;
        for neighbours in self.0.windows(2) {
            let gap = neighbours[1].0 - neighbours[0].0;
            step = gcd(gap, step);
            if step == 1 {
                break;
            }
        }
        step
    }
}

/// Adds each of `chances`, times `scale`, to the sum in the same position.
#[inline]
pub(super) fn add_scaled(sums: &mut [f64], chances: &[f64], scale: f64) {
    for (sum, chance) in sums.iter_mut().zip(chances) {
        *sum += chance * scale;
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
