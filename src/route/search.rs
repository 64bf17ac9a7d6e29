//! What a search is for: the ship, its stops, and where it may go on the way.

use super::pricing::{Filling, LegKind, Pricing, Ship};
use super::request::Aim;
use super::tariff::Tariff;
use super::walk::Walk;
use crate::Result;
use crate::map::{Hex, Map, Zone};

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

impl Search<'_> {
    /// The best route whose legs the rules all allow.
    pub fn run(&self) -> Result<Option<Vec<Hop>>> {
        // Pricing a leg takes longer than a search, so only the legs of a route that is found are asked about.
        let mut refused = Vec::new();
        while let Some(hops) = self.run_without(&refused)? {
            let known = refused.len();
            for hop in &hops {
                refused.extend(self.pricing.leg(hop.kind)?.is_err().then_some(hop.kind));
            }
            if refused.len() == known {
                return Ok(Some(hops));
            }
        }
        Ok(None)
    }

    /// Whether there is a route, if the rules allow every leg.
    pub fn finds_any(self) -> Result<bool> {
        Ok(Self { aim: Aim::Jumps, ..self }.run_without(&[])?.is_some())
    }

    fn run_without(&self, refused: &[LegKind]) -> Result<Option<Vec<Hop>>> {
        Walk::new(self, Tariff::new(self.pricing, &self.ship, self.aim, refused)?)?.best_route()
    }

    pub fn may_stop_at(&self, hex: Hex) -> bool {
        let allowed = self
            .map
            .world_at(hex)
            .map_or_else(|| self.empty && self.map.sector_at(hex).is_some(), |world| world.zone <= self.worst_zone);
        (allowed && !self.avoid.contains(&hex)) || self.stops.contains(&hex)
    }
}
