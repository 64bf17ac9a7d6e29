//! What legs and fuel cost, as the route's aim counts them.

use super::fuel_system::GradePreference;
use super::pricing::{LegKind, Price, Pricing};
use super::ship::Ship;
use super::tank::MOST_GRADES;
use crate::Result;
use crate::campaign::Aim;

/// What a route is to have least of, such as millionths of a day. It is always a whole number, so
/// the same legs in another order cost exactly the same.
pub(super) type Cost = f64;

/// What the least amount that the aim counts is worth. Costs below it only break ties, such as
/// the 1 that each leg adds so that fewer legs win.
const UNIT: f64 = (1 << 12) as f64;
/// Where jumps are counted, one is worth more than any number of parsecs.
const JUMP: Cost = UNIT * (1 << 20) as f64;

/// A profit counts as nothing, or the best route would never end.
pub(super) fn cost_of(price: Price, aim: Aim) -> Cost {
    match aim {
        Aim::Jumps => 0.0,
        Aim::Time => in_units(price.days, 1e-6),
        Aim::Money => in_units(price.cost, 1e-4),
        Aim::Risk => {
            // Chances of arriving multiply, so their logarithms add.
            let arrives = (1.0 - price.risk).max(f64::MIN_POSITIVE);
            // Of two routes that are equally safe, the quicker wins.
            let tenths_of_days = (10.0 * price.days.max(0.0)).ceil();
            in_units(-arrives.ln(), 1e-10) + tenths_of_days
        }
    }
}

/// A [`UNIT`] for each `least` in the amount, to the nearest.
fn in_units(amount: f64, least: f64) -> Cost {
    // The cast rounds down, and turns anything below zero into 0.
    let count = (amount / least + 0.5) as u64;
    count as f64 * UNIT
}

#[derive(Clone)]
pub(super) struct Tariff {
    /// `legs[parsecs - 1][grade]`. Nothing, where the rules refuse such a leg.
    legs: Vec<[Option<Cost>; MOST_GRADES]>,
    grades: usize,
    /// The answers of [`Self::at_least`] by parsecs, as far as has been asked for.
    least: Vec<Cost>,
}

impl Tariff {
    /// When jumps are counted the rules are not asked, so the only refusals known are those in `refused`.
    pub fn new(pricing: &Pricing, ship: &Ship, aim: Aim, refused: &[LegKind]) -> Result<Self> {
        let grades = if ship.tank.is_some() { ship.grades.len().max(1) } else { 1 };
        let mut legs = Vec::new();
        for parsecs in 1..=ship.range {
            let mut costs = [None; MOST_GRADES];
            for (grade, cost) in costs.iter_mut().enumerate().take(grades) {
                let kind = LegKind { parsecs, grade };
                if !refused.contains(&kind) {
                    *cost = cost_of_leg(pricing, aim, kind)?;
                }
            }
            legs.push(costs);
        }
        Ok(Self { legs, grades, least: vec![0.0] })
    }

    pub fn preference(&self) -> GradePreference {
        let mut preference = GradePreference::AnyGrade;
        for costs in &self.legs {
            for grade in 1..self.grades {
                let with_better_fuel = costs[grade - 1].unwrap_or(Cost::INFINITY);
                let with_worse_fuel = costs[grade].unwrap_or(Cost::INFINITY);
                if with_better_fuel > with_worse_fuel {
                    return GradePreference::Unknown;
                }
                if with_better_fuel < with_worse_fuel {
                    preference = GradePreference::BestGrade;
                }
            }
        }
        preference
    }

    pub fn leg(&self, kind: LegKind) -> Option<Cost> {
        self.legs[kind.parsecs as usize - 1][kind.grade]
    }

    /// What it would cost to go this far, if there were a stop and free fuel in every hex.
    pub fn at_least(&mut self, parsecs: i32) -> Cost {
        for distance in self.least.len()..=parsecs as usize {
            let least = self.cheapest_way(distance);
            self.least.push(least);
        }
        self.least[parsecs as usize]
    }

    /// Tries each kind of leg as the last. `least` must already hold every shorter distance.
    fn cheapest_way(&self, distance: usize) -> Cost {
        let mut cheapest = Cost::INFINITY;
        for (length, costs) in (1..).zip(&self.legs) {
            let before_last_leg = self.least[distance.saturating_sub(length)];
            for last_leg in costs.iter().flatten() {
                cheapest = cheapest.min(before_last_leg + last_leg);
            }
        }
        if cheapest.is_finite() { cheapest } else { 0.0 }
    }
}

/// Nothing, if the rules refuse the leg.
fn cost_of_leg(pricing: &Pricing, aim: Aim, kind: LegKind) -> Result<Option<Cost>> {
    if aim == Aim::Jumps {
        return Ok(Some(JUMP + UNIT * f64::from(kind.parsecs)));
    }
    let Ok(price) = pricing.leg(kind)? else { return Ok(None) };
    Ok(Some(cost_of(price, aim) + 1.0))
}
