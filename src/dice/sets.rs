//! A pool of dice grouped into sets of matching faces.

use std::collections::BTreeMap;

use super::distribution::Budget;
use super::faces::{Die, Faces};
use super::limits::checked_count;
use crate::Result;

/// The sizes of the sets, largest first. The faces 2, 5, 5, 5, 6 make `[3, 1, 1]`.
pub type Pattern = Vec<usize>;

pub fn roll(count: i64, sides: u32, faces: &mut impl Faces) -> Result<Pattern> {
    let mut sets = BTreeMap::new();
    for _ in 0..checked_count(count)? {
        let face = faces.face(Die::Sided(sides))?;
        *sets.entry(face).or_default() += 1;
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
            // The next die either shows a new face, and starts a set…
            let unseen_faces = sides as usize - pattern.len();
            if unseen_faces > 0 {
                let with_new_set = [pattern.as_slice(), &[1]].concat();
                *next.entry(with_new_set).or_default() += p * unseen_faces as f64 * one_face;
            }
            // …or joins a set. Growing the first of the sets of that size keeps the pattern sorted.
            for &size in &pattern {
                let first_of_size = pattern.partition_point(|&other| other > size);
                let mut grown = pattern.clone();
                grown[first_of_size] += 1;
                *next.entry(grown).or_default() += p * one_face;
            }
        }
        patterns = next;
    }
    Ok(patterns.into_iter().collect())
}
