//! What a search is for: the ship, its stops, and where it may go on the way.

use super::pricing::{Filling, LegKind, Pricing};
use super::ship::Ship;
use crate::campaign::Aim;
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
    /// Whether it may stop in empty hexes.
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
    pub fn with_ship(&self, ship: Ship) -> Self {
        Self { ship, ..self.clone() }
    }

    pub fn running_dry(&self, may_run_dry: bool) -> Self {
        self.with_ship(Ship { may_run_dry, ..self.ship.clone() })
    }

    /// A place that was asked for is always allowed.
    pub fn may_stop_at(&self, hex: Hex) -> bool {
        let is_allowed = match self.map.world_at(hex) {
            Some(world) => world.zone <= self.worst_zone,
            None => self.empty && self.map.sector_at(hex).is_some(),
        };
        (is_allowed && !self.avoid.contains(&hex)) || self.stops.contains(&hex)
    }
}
