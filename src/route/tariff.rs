//! What legs and fuel cost, as the route's aim counts them.

use super::pricing::{LegKind, Price, Pricing};
use super::request::Aim;
use super::ship::Ship;
use super::tank::{MOST_GRADES, Preference};
use crate::Result;

/// What the aim counts, in units so small that rounding to them does no harm. Each is worth [`UNIT`], which
/// leaves room below it for what decides between equal routes. Whole numbers make the same legs in another
/// order cost exactly the same.
pub(super) type Cost = f64;

const UNIT: f64 = (1 << 12) as f64;
/// Where jumps are counted, one is worth more than any number of parsecs.
const JUMP: Cost = UNIT * (1 << 20) as f64;

/// A profit counts as nothing, or the best route would never end.
pub(super) fn cost_of(price: Price, aim: Aim) -> Cost {
    let counted = |amount: f64, least: f64| (amount / least + 0.5) as u64 as f64 * UNIT;
    match aim {
        Aim::Jumps => 0.0,
        Aim::Time => counted(price.days, 1e-6),
        Aim::Money => counted(price.cost, 1e-4),
        // Chances of arriving multiply, so their logarithms add.
        Aim::Risk => {
            counted(-(1.0 - price.risk).max(f64::MIN_POSITIVE).ln(), 1e-10) + (10.0 * price.days.max(0.0)).ceil()
        }
    }
}

#[derive(Clone)]
pub(super) struct Tariff {
    /// By parsecs less one, and grade. Nothing, where the rules refuse such a leg.
    legs: Vec<[Option<Cost>; MOST_GRADES]>,
    grades: usize,
    /// By parsecs, as far as has been asked for.
    least: Vec<Cost>,
}

impl Tariff {
    /// Jumps are counted without asking the rules, so they know only of the refusals in `refused`.
    pub fn new(pricing: &Pricing, ship: &Ship, aim: Aim, refused: &[LegKind]) -> Result<Self> {
        let grades = if ship.tank.is_some() { ship.grades.len().max(1) } else { 1 };
        let mut legs = Vec::new();
        for parsecs in 1..=ship.range {
            let mut costs = [None; MOST_GRADES];
            for grade in (0..grades).filter(|&grade| !refused.contains(&(parsecs, grade))) {
                costs[grade] = match aim {
                    Aim::Jumps => Some(JUMP + UNIT * f64::from(parsecs)),
                    _ => pricing.leg((parsecs, grade))?.ok().map(|price| cost_of(price, aim) + 1.0),
                };
            }
            legs.push(costs);
        }
        Ok(Self { legs, grades, least: vec![0.0] })
    }

    pub fn preference(&self) -> Preference {
        let all_grades = |holds: fn(Option<Cost>, Option<Cost>) -> bool| {
            self.legs.iter().all(|costs| costs[..self.grades].is_sorted_by(|&better, &worse| holds(better, worse)))
        };
        if all_grades(|better, worse| better == worse) {
            Preference::AnyGrade
        } else if all_grades(|better, worse| worse.is_none() || (better.is_some() && better <= worse)) {
            Preference::BestGrade
        } else {
            Preference::Unknown
        }
    }

    pub fn leg(&self, (parsecs, grade): LegKind) -> Option<Cost> {
        self.legs[parsecs as usize - 1][grade]
    }

    /// What it would cost to go this far, if there were a stop and free fuel in every hex.
    pub fn at_least(&mut self, parsecs: i32) -> Cost {
        for distance in self.least.len()..=parsecs as usize {
            let ending_with = |(length, costs): (usize, &[Option<Cost>; MOST_GRADES])| {
                Some(self.least[distance.saturating_sub(length)] + costs.iter().flatten().copied().reduce(f64::min)?)
            };
            self.least.push((1..).zip(&self.legs).filter_map(ending_with).reduce(f64::min).unwrap_or(0.0));
        }
        self.least[parsecs as usize]
    }
}
