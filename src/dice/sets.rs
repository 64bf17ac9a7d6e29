//! A pool of dice grouped into sets of matching faces. A pattern is the sets' sizes, largest first.

use std::collections::BTreeMap;

use super::{Budget, Die, Faces, checked_count};
use crate::Result;

pub type Pattern = Vec<usize>;

pub fn roll(count: i64, sides: u32, faces: &mut impl Faces) -> Result<Pattern> {
    let mut sets = BTreeMap::new();
    for _ in 0..checked_count(count)? {
        *sets.entry(faces.face(Die::Sided(sides))?).or_default() += 1;
    }
    let mut pattern: Pattern = sets.into_values().collect();
    pattern.sort_by(|a, b| b.cmp(a));
    Ok(pattern)
}

/// Every pattern with its probability, built up one die at a time.
pub fn patterns(count: i64, sides: u32, budget: &Budget) -> Result<Vec<(Pattern, f64)>> {
    let one_face = 1.0 / f64::from(sides);
    let mut patterns = BTreeMap::from([(Pattern::new(), 1.0)]);
    for _ in 0..checked_count(count)? {
        let mut next = BTreeMap::new();
        for (pattern, p) in patterns {
            budget.spend_on_values(8 * (pattern.len() + 1))?;
            let unseen = sides as usize - pattern.len();
            if unseen > 0 {
                *next.entry([&pattern[..], &[1]].concat()).or_default() += p * unseen as f64 * one_face;
            }
            for &size in &pattern {
                // Growing the first set of a size keeps the pattern sorted.
                let mut grown = pattern.clone();
                grown[pattern.partition_point(|&other| other > size)] += 1;
                *next.entry(grown).or_default() += p * one_face;
            }
        }
        patterns = next;
    }
    Ok(patterns.into_iter().collect())
}
