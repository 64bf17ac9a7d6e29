//! What a search is for: the ship, its stops, and where it may go on the way.

use super::pricing::{Filling, LegKind, Pricing};
use super::request::Aim;
use super::ship::Ship;
use super::tank::Preference;
use super::tariff::Tariff;
use super::walk::{Ending, Walk};
use crate::map::{Hex, Map, Zone};
use crate::{Result, error};

/// How many times partial routes may be compared, before a rougher search is made, and before giving up.
const FIRST_BUDGET: usize = 50_000_000;
const LAST_BUDGET: usize = 500_000_000;

#[derive(Clone)]
pub(super) struct Search<'a> {
    pub map: &'a Map,
    pub pricing: &'a Pricing<'a>,
    pub ship: Ship,
    pub aim: Aim,
    /// The start, each waypoint, and the end.
    pub stops: Vec<Hex>,
    pub avoid: Vec<Hex>,
    pub worst_zone: Zone,
    pub empty: bool,
}

pub(super) struct Hop {
    pub to: Hex,
    pub kind: LegKind,
    /// The fuel taken on before it, and how much.
    pub refuel: Option<Filling>,
    /// Whether there is too little for the ship's upkeep.
    pub runs_dry: bool,
}

pub(super) struct Found {
    pub hops: Vec<Hop>,
    /// Whether there were too many mixes of fuel to be sure that it is the best.
    pub is_rough: bool,
}

impl Search<'_> {
    /// The best route that keeps fuel for the ship's upkeep. It may run dry if there is no such route,
    /// or if the tanks were not built for that.
    pub fn run(&self) -> Result<Option<Found>> {
        if self.ship.has_room_for_upkeep() {
            let found = self.within_the_rules()?;
            if found.is_some() || self.ship.tank.is_none() || self.ship.upkeep <= 0.0 {
                return Ok(found);
            }
        }
        self.running_dry(true).within_the_rules()
    }

    pub fn running_dry(&self, may_run_dry: bool) -> Self {
        Self { ship: Ship { may_run_dry, ..self.ship.clone() }, ..self.clone() }
    }

    /// Whether there is a route, if the rules allow every leg.
    pub fn finds_any(&self) -> Result<bool> {
        Ok(Self { aim: Aim::Jumps, ..self.clone() }.without(&[])?.is_some())
    }

    fn within_the_rules(&self) -> Result<Option<Found>> {
        // Counting jumps is far the quickest way to learn that there is no route.
        if self.aim != Aim::Jumps && !self.finds_any()? {
            return Ok(None);
        }
        // Pricing a leg takes longer than a search, so only the legs of a route that is found are asked about.
        let mut refused = Vec::new();
        while let Some(found) = self.without(&refused)? {
            let known = refused.len();
            for hop in &found.hops {
                refused.extend(self.pricing.leg(hop.kind)?.is_err().then_some(hop.kind));
            }
            if refused.len() == known {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn without(&self, refused: &[LegKind]) -> Result<Option<Found>> {
        let tariff = Tariff::new(self.pricing, &self.ship, self.aim, refused)?;
        let exact = tariff.preference();
        let attempts: &[_] = match exact {
            Preference::AnyGrade => &[(exact, LAST_BUDGET)],
            _ => &[(exact, FIRST_BUDGET), (Preference::Rough, LAST_BUDGET)],
        };
        for &(preference, budget) in attempts {
            match Walk::new(self, tariff.clone(), preference).best_route(budget)? {
                Ending::Found(hops) => return Ok(Some(Found { hops, is_rough: preference != exact })),
                Ending::NoRoute => return Ok(None),
                Ending::OverBudget => {}
            }
        }
        Err(error!("there are too many routes to weigh").hint("add a waypoint with via=, or route by=jumps"))
    }

    pub fn may_stop_at(&self, hex: Hex) -> bool {
        let allowed = self
            .map
            .world_at(hex)
            .map_or_else(|| self.empty && self.map.sector_at(hex).is_some(), |world| world.zone <= self.worst_zone);
        (allowed && !self.avoid.contains(&hex)) || self.stops.contains(&hex)
    }
}
