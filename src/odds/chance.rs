//! Drawing one of several outcomes.

use crate::dice::Generator;

/// A generator, or a test that takes each outcome in turn.
pub trait Chance {
    /// Picks an outcome, given their weights added up so far: `[0.25, 0.5, 1.0]`.
    fn pick(&mut self, running_totals: &[f64]) -> usize;
}

impl Chance for Generator {
    fn pick(&mut self, running_totals: &[f64]) -> usize {
        let last = running_totals.len() - 1;
        let drawn = self.fraction() * running_totals[last];
        running_totals.partition_point(|&total| total <= drawn).min(last)
    }
}

pub(super) fn running_totals(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let (mut totals, mut so_far) = (Vec::new(), 0.0);
    for weight in weights {
        so_far += weight;
        totals.push(so_far);
    }
    totals
}
