//! A* over places and fuel.

use super::frontier::{Frontier, Rivals, Visit, VisitId};
use super::fuel_system::{FuelSystem, GradePreference};
use super::pricing::{Filling, LegKind, Price};
use super::search::{Hop, Search};
use super::tank::Tank;
use super::tariff::{Cost, Tariff, cost_of};
use crate::Result;
use crate::campaign::Aim;
use crate::map::{HexStep, World};

const MOST_VISITS: usize = 4_000_000;

pub(super) enum WalkOutcome {
    Found(Vec<Hop>),
    NoRoute,
    OverBudget,
}

/// The least that it takes to get from one stop to the end, by way of the stops between.
#[derive(Clone, Copy, Default)]
struct RestOfRoute {
    cost: Cost,
    parsecs: i32,
}

pub(super) struct Walk<'s, 'a> {
    search: &'s Search<'a>,
    tariff: Tariff,
    fuel: FuelSystem,
    /// One for each stop.
    beyond: Vec<RestOfRoute>,
    /// The least that a unit of fuel costs, if the aim is money.
    fuel_price: f64,
}

impl<'s, 'a> Walk<'s, 'a> {
    pub fn new(search: &'s Search<'a>, mut tariff: Tariff, preference: GradePreference) -> Self {
        let Search { map, pricing, ship, aim, stops, .. } = search;
        let mut beyond = vec![RestOfRoute::default(); stops.len()];
        for stop in (0..stops.len() - 1).rev() {
            let to_next = stops[stop].distance(stops[stop + 1]);
            let rest = beyond[stop + 1];
            beyond[stop] = RestOfRoute { cost: rest.cost + tariff.at_least(to_next), parsecs: rest.parsecs + to_next };
        }
        let fuel_price = if *aim == Aim::Money && ship.tank.is_some() { pricing.lowest_price(map) } else { 0.0 };
        Self { search, fuel: FuelSystem::of(ship, preference), tariff, beyond, fuel_price }
    }

    pub fn best_route(mut self, most_comparisons: usize) -> Result<WalkOutcome> {
        let Search { stops, ship, .. } = self.search;
        let rings: Vec<Vec<HexStep>> = (1..=ship.range).map(|parsecs| HexStep::ring(parsecs).collect()).collect();
        let mut frontier = Frontier::new(stops.len(), self.fuel);
        let start =
            Visit { at: stops[0], bound_for: 0, cost: 0.0, tank: self.fuel.at_start, offer: None, previous: None };
        self.arrive(&mut frontier, start)?;
        while let Some((id, mut visit)) = frontier.take_most_promising() {
            // The same place may be listed twice running, so one visit can reach several stops.
            let stops_ahead = &stops[usize::from(visit.bound_for)..];
            let stops_reached = stops_ahead.iter().take_while(|&&stop| stop == visit.at).count();
            if stops_reached == stops_ahead.len() {
                return Ok(WalkOutcome::Found(self.hops(&frontier.path_to(visit))?));
            }
            if frontier.len() > MOST_VISITS || frontier.comparisons > most_comparisons {
                return Ok(WalkOutcome::OverBudget);
            }
            visit.bound_for += stops_reached as u16;
            self.jump_from(&mut frontier, id, visit, &rings)?;
        }
        Ok(WalkOutcome::NoRoute)
    }

    /// Tries every hex in range. `rings` holds the steps of 1 parsec, then those of 2, and so on.
    fn jump_from(&mut self, frontier: &mut Frontier, id: VisitId, from: Visit, rings: &[Vec<HexStep>]) -> Result<()> {
        // Between routes that are otherwise equal, the one through calmer zones wins.
        let zone_penalty = self.search.map.world_at(from.at).map_or(0.0, |world| f64::from(world.zone as u8));
        for (parsecs, ring) in (1..).zip(rings) {
            let Some(burn) = self.fuel.burn(from.tank, parsecs) else { break };
            let kind = LegKind { parsecs, grade: burn.worst_grade };
            let Some(leg) = self.tariff.leg(kind) else { continue };
            let cost = from.cost + leg + zone_penalty;
            let onward = Visit { cost, tank: burn.left, offer: None, previous: Some(id), ..from };
            for &step in ring {
                self.arrive(frontier, Visit { at: from.at + step, ..onward })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn arrive(&mut self, frontier: &mut Frontier, arrival: Visit) -> Result<()> {
        match frontier.rivals_of(&arrival, |hex| self.search.may_stop_at(hex)) {
            Some(rivals) => self.keep_ways_to_leave(rivals, arrival),
            None => Ok(()),
        }
    }

    /// Tries each way of filling up, and then going on without. Of equal ways, the pack's first is kept.
    fn keep_ways_to_leave(&mut self, mut rivals: Rivals, arrival: Visit) -> Result<()> {
        let Search { pricing, aim, .. } = self.search;
        if rivals.any_beats(&arrival) {
            return Ok(());
        }
        if let Some(room) = self.fuel.room_in(arrival.tank)
            && let Some(world) = self.world_to_refuel_at(&arrival)
        {
            for (index, offer) in (0..=u16::MAX).zip(pricing.offers(world)?.iter()) {
                let cost = arrival.cost + cost_of(pricing.filling(offer, room), *aim);
                let tank = arrival.tank.with_more(room, offer.grade - 1);
                let filled = Visit { cost, tank, offer: Some(index), ..arrival };
                if !rivals.any_beats(&filled) {
                    rivals.keep(filled, self.least_to_go(&filled));
                }
                // If the best fuel came at no cost, no other way can do better.
                if rivals.is_too_dear(arrival.cost) {
                    return Ok(());
                }
            }
            if rivals.any_beats(&arrival) {
                return Ok(());
            }
        }
        rivals.keep(arrival, self.least_to_go(&arrival));
        Ok(())
    }

    /// Nothing in an empty hex, or at the end of the route.
    fn world_to_refuel_at(&self, arrival: &Visit) -> Option<&'a World> {
        let stops_ahead = &self.search.stops[usize::from(arrival.bound_for)..];
        if stops_ahead == [arrival.at] {
            return None;
        }
        self.search.map.world_at(arrival.at)
    }

    /// A cost that the rest of the route cannot be under: the legs as the crow flies, and their fuel at its cheapest.
    fn least_to_go(&mut self, visit: &Visit) -> Cost {
        let next_stop = usize::from(visit.bound_for);
        let to_next = visit.at.distance(self.search.stops[next_stop]);
        let rest = self.beyond[next_stop];
        let legs = rest.cost + self.tariff.at_least(to_next);
        if self.fuel_price == 0.0 {
            return legs;
        }
        let fuel = self.fuel_price * self.fuel.shortfall(visit.tank, rest.parsecs + to_next);
        legs + cost_of(Price { cost: fuel, ..Price::default() }, Aim::Money)
    }

    fn hops(&self, path: &[Visit]) -> Result<Vec<Hop>> {
        let mut hops = Vec::new();
        let mut on_arrival = self.fuel.at_start;
        for (from, to) in path.iter().zip(&path[1..]) {
            let parsecs = from.at.distance(to.at);
            let burn = self.fuel.burn(from.tank, parsecs).expect("the search made this leg");
            hops.push(Hop {
                to: to.at,
                kind: LegKind { parsecs, grade: burn.worst_grade },
                refuel: self.filling(from, on_arrival)?,
                runs_dry: self.fuel.runs_dry(from.tank, parsecs),
            });
            on_arrival = burn.left;
        }
        Ok(hops)
    }

    /// The fuel that was taken on during a visit, if any was.
    fn filling(&self, visit: &Visit, on_arrival: Tank) -> Result<Option<Filling>> {
        let Some(index) = visit.offer else { return Ok(None) };
        let Some(world) = self.search.map.world_at(visit.at) else { return Ok(None) };
        let offer = self.search.pricing.offers(world)?[usize::from(index)].clone();
        Ok(self.fuel.room_in(on_arrival).map(|room| (offer, room)))
    }
}
