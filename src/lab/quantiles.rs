//! Percentiles of any number of values, in memory that does not grow with their number.

use std::collections::BTreeMap;

use ordered_float::OrderedFloat;

/// Values that agree in sign, exponent and this many bits of mantissa share a bin: one part in 2,048.
const KEPT_BITS: u32 = 11;

/// Each bin's count, and the least value in it, so that a percentile is always a value that occurred.
#[derive(Clone, Default)]
pub(super) struct Quantiles(BTreeMap<OrderedFloat<f64>, (u64, f64)>);

impl Quantiles {
    pub fn add(&mut self, value: f64) {
        let dropped = f64::MANTISSA_DIGITS - 1 - KEPT_BITS;
        self.add_bin(OrderedFloat(f64::from_bits(value.to_bits() >> dropped << dropped)), (1, value));
    }

    pub fn merge(&mut self, other: Self) {
        for (bin, held) in other.0 {
            self.add_bin(bin, held);
        }
    }

    fn add_bin(&mut self, bin: OrderedFloat<f64>, (count, least): (u64, f64)) {
        let held = self.0.entry(bin).or_insert((0, least));
        *held = (held.0 + count, held.1.min(least));
    }

    pub fn at(&self, share: f64) -> f64 {
        let mut left = share * self.0.values().map(|&(count, _)| count as f64).sum::<f64>();
        for &(count, least) in self.0.values() {
            left -= count as f64;
            if left <= 0.0 {
                return least;
            }
        }
        0.0
    }
}
