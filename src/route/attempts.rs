//! Runs a search. That may take several walks, each asking for less than the one before.

use super::fuel_system::GradePreference;
use super::pricing::LegKind;
use super::search::{Found, Search};
use super::tariff::Tariff;
use super::walk::{Walk, WalkOutcome};
use crate::campaign::Aim;
use crate::{Result, error};

/// How many times partial routes may be compared before a rougher walk is tried.
const FIRST_BUDGET: usize = 50_000_000;
/// How many times they may be compared before giving up.
const LAST_BUDGET: usize = 500_000_000;

impl Search<'_> {
    /// The best route that keeps fuel for the ship's upkeep. It may run dry if there is no such route,
    /// or if the tanks were not built for that.
    pub fn run(&self) -> Result<Option<Found>> {
        if self.ship.has_room_for_upkeep() {
            let found = self.best_that_rules_allow()?;
            let running_dry_could_help = self.ship.tank.is_some() && self.ship.upkeep > 0.0;
            if found.is_some() || !running_dry_could_help {
                return Ok(found);
            }
        }
        self.running_dry(true).best_that_rules_allow()
    }

    /// Whether there is a route, if the rules allow every leg.
    pub fn finds_any(&self) -> Result<bool> {
        let by_jumps = Self { aim: Aim::Jumps, ..self.clone() };
        Ok(by_jumps.best_without(&[])?.is_some())
    }

    fn best_that_rules_allow(&self) -> Result<Option<Found>> {
        // Counting jumps is far the quickest way to learn that there is no route.
        if self.aim != Aim::Jumps && !self.finds_any()? {
            return Ok(None);
        }
        // Pricing a leg takes longer than a search, so only the legs of a route that is found are asked about.
        let mut refused = Vec::new();
        while let Some(found) = self.best_without(&refused)? {
            let newly_refused = self.refused_legs(&found)?;
            if newly_refused.is_empty() {
                return Ok(Some(found));
            }
            refused.extend(newly_refused);
        }
        Ok(None)
    }

    fn refused_legs(&self, found: &Found) -> Result<Vec<LegKind>> {
        let mut refused = Vec::new();
        for hop in &found.hops {
            if self.pricing.leg(hop.kind)?.is_err() {
                refused.push(hop.kind);
            }
        }
        Ok(refused)
    }

    fn best_without(&self, refused: &[LegKind]) -> Result<Option<Found>> {
        let tariff = Tariff::new(self.pricing, &self.ship, self.aim, refused)?;
        let exact = tariff.preference();
        let attempts: &[(GradePreference, usize)] = match exact {
            // Where grades make no difference, a rough walk would be no quicker.
            GradePreference::AnyGrade => &[(exact, LAST_BUDGET)],
            _ => &[(exact, FIRST_BUDGET), (GradePreference::Rough, LAST_BUDGET)],
        };
        for &(preference, budget) in attempts {
            match Walk::new(self, tariff.clone(), preference).best_route(budget)? {
                WalkOutcome::Found(hops) => return Ok(Some(Found { hops, is_rough: preference != exact })),
                WalkOutcome::NoRoute => return Ok(None),
                WalkOutcome::OverBudget => continue,
            }
        }
        Err(error!("there are too many routes to weigh").hint("add a waypoint with via=, or route by=jumps"))
    }
}
