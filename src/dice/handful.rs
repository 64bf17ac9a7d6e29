//! A roll of which the faces are wanted, and not only the total.

use super::distribution::Budget;
use super::faces::Faces;
use super::term::Term;
use crate::Result;

#[derive(Clone, Debug, PartialEq)]
pub struct Handful {
    /// The dice that were kept, least first.
    pub faces: Vec<i64>,
    pub total: i64,
}

impl Term {
    pub(super) fn roll_handful(&self, source: &mut impl Faces) -> Result<Handful> {
        match self {
            Self::Number(number) => Ok(Handful { faces: Vec::new(), total: *number }),
            Self::Pool(pool) => {
                let (count, pool) = pool.roll_count_and_sides(source)?;
                let mut faces = pool.throw(count, source)?;
                faces.sort_unstable();
                Ok(Handful { total: pool.total_of(&faces), faces })
            }
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.roll_handful(source)?, right.roll_handful(source)?);
                Ok(Handful { total: operator.apply(left.total, right.total)?, faces: together(&left, &right) })
            }
        }
    }

    /// Every handful with its chance. One may be listed more than once.
    pub(super) fn handfuls(&self, budget: &Budget) -> Result<Vec<(Handful, f64)>> {
        let mut all = Vec::new();
        match self {
            Self::Number(number) => all.push((Handful { faces: Vec::new(), total: *number }, 1.0)),
            Self::Pool(pool) => {
                for (count, pool, chance) in pool.counts_and_sides(budget)? {
                    for (faces, share) in pool.handfuls(count, budget)? {
                        all.push((Handful { total: pool.total_of(&faces), faces }, chance * share));
                    }
                }
            }
            Self::Binary(operator, left, right) => {
                let (lefts, rights) = (left.handfuls(budget)?, right.handfuls(budget)?);
                budget.spend_on_values(lefts.len().saturating_mul(rights.len()).saturating_mul(8))?;
                for (left, p) in &lefts {
                    for (right, q) in &rights {
                        let total = operator.apply(left.total, right.total)?;
                        all.push((Handful { faces: together(left, right), total }, p * q));
                    }
                }
            }
        }
        Ok(all)
    }
}

fn together(left: &Handful, right: &Handful) -> Vec<i64> {
    let mut faces = [&left.faces[..], &right.faces[..]].concat();
    faces.sort_unstable();
    faces
}
