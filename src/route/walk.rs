//! A* over places and fuel.

use super::frontier::{Frontier, Rivals, Visit, VisitId};
use super::pricing::{Filling, Price};
use super::request::Aim;
use super::search::{Hop, Search};
use super::tank::{Preference, Tank, Tanks};
use super::tariff::{Cost, Tariff, cost_of};
use crate::Result;
use crate::map::HexStep;

const MOST_VISITS: usize = 4_000_000;

pub(super) enum Ending {
    Found(Vec<Hop>),
    NoRoute,
    OverBudget,
}

pub(super) struct Walk<'s, 'a> {
    search: &'s Search<'a>,
    tariff: Tariff,
    tanks: Tanks,
    /// The least cost and parsecs from each stop to the end.
    beyond: Vec<(Cost, i32)>,
    /// The least that a unit of fuel costs, if the aim is money.
    fuel_price: f64,
}

impl<'s, 'a> Walk<'s, 'a> {
    pub fn new(search: &'s Search<'a>, mut tariff: Tariff, preference: Preference) -> Self {
        let Search { map, pricing, ship, aim, stops, .. } = search;
        let mut beyond = vec![(0.0, 0); stops.len()];
        for (index, pair) in stops.windows(2).enumerate().rev() {
            let ((cost, parsecs), stretch) = (beyond[index + 1], pair[0].distance(pair[1]));
            beyond[index] = (cost + tariff.at_least(stretch), parsecs + stretch);
        }
        let fuel_price = if *aim == Aim::Money && ship.tank.is_some() { pricing.lowest_price(map) } else { 0.0 };
        Self { search, tanks: Tanks::of(ship, preference), tariff, beyond, fuel_price }
    }

    pub fn best_route(mut self, most_comparisons: usize) -> Result<Ending> {
        let Search { stops, ship, .. } = self.search;
        let rings: Vec<Vec<HexStep>> = (1..=ship.range).map(|parsecs| HexStep::ring(parsecs).collect()).collect();
        let mut frontier = Frontier::new(stops.len(), self.tanks);
        let start =
            Visit { at: stops[0], bound_for: 0, cost: 0.0, tank: self.tanks.at_start, offer: None, after: None };
        self.reach(&mut frontier, start)?;
        while let Some((id, mut visit)) = frontier.next() {
            let ahead = &stops[usize::from(visit.bound_for)..];
            let Some(made) = ahead.iter().position(|&stop| stop != visit.at) else {
                return self.hops(&frontier.path_to(visit)).map(Ending::Found);
            };
            if frontier.len() > MOST_VISITS || frontier.comparisons > most_comparisons {
                return Ok(Ending::OverBudget);
            }
            visit.bound_for += made as u16;
            self.jump(&mut frontier, id, visit, &rings)?;
        }
        Ok(Ending::NoRoute)
    }

    fn jump(&mut self, frontier: &mut Frontier, id: VisitId, from: Visit, rings: &[Vec<HexStep>]) -> Result<()> {
        // Between routes that are otherwise equal, the one through calmer zones wins.
        let unease = self.search.map.world_at(from.at).map_or(0.0, |world| f64::from(world.zone as u8));
        for (parsecs, ring) in (1..).zip(rings) {
            let Some((tank, grade)) = self.tanks.after(from.tank, parsecs) else { break };
            let Some(leg) = self.tariff.leg((parsecs, grade)) else { continue };
            let onward = Visit { cost: from.cost + leg + unease, tank, offer: None, after: Some(id), ..from };
            ring.iter().try_for_each(|&step| self.reach(frontier, Visit { at: from.at + step, ..onward }))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, frontier: &mut Frontier, arrival: Visit) -> Result<()> {
        let rivals = frontier.rivals_of(&arrival, |hex| self.search.may_stop_at(hex));
        rivals.map_or(Ok(()), |rivals| self.make_ready(rivals, arrival))
    }

    /// Weighs each way of filling up, and then going on without. Of equal ways, the pack's first is kept.
    fn make_ready(&mut self, mut rivals: Rivals, arrival: Visit) -> Result<()> {
        let Search { map, pricing, aim, stops, .. } = self.search;
        if rivals.outdo(&arrival) {
            return Ok(());
        }
        if let Some(room) = self.tanks.room_in(arrival.tank)
            && stops[usize::from(arrival.bound_for)..] != [arrival.at]
            && let Some(world) = map.world_at(arrival.at)
        {
            for (index, offer) in (0..=u16::MAX).zip(pricing.offers(world)?.iter()) {
                let cost = arrival.cost + cost_of(pricing.filling(offer, room), *aim);
                let tank = self.tanks.filled(arrival.tank, offer.grade - 1);
                let filled = Visit { cost, tank, offer: Some(index), ..arrival };
                if !rivals.outdo(&filled) {
                    rivals.join(filled, self.least_to_go(&filled));
                }
                if rivals.is_too_dear(arrival.cost) {
                    return Ok(());
                }
            }
            if rivals.outdo(&arrival) {
                return Ok(());
            }
        }
        rivals.join(arrival, self.least_to_go(&arrival));
        Ok(())
    }

    /// The legs as the crow flies, and their fuel at its cheapest.
    fn least_to_go(&mut self, visit: &Visit) -> Cost {
        let next = usize::from(visit.bound_for);
        let ((cost, parsecs), stretch) = (self.beyond[next], visit.at.distance(self.search.stops[next]));
        let legs = cost + self.tariff.at_least(stretch);
        if self.fuel_price == 0.0 {
            return legs;
        }
        let fuel = self.fuel_price * self.tanks.shortfall(visit.tank, parsecs + stretch);
        legs + cost_of(Price { cost: fuel, ..Price::default() }, Aim::Money)
    }

    fn hops(&self, path: &[Visit]) -> Result<Vec<Hop>> {
        let mut on_arrival = self.tanks.at_start;
        let hop = |(from, to): (&Visit, &Visit)| {
            let (parsecs, refuel) = (from.at.distance(to.at), self.filling(from, on_arrival)?);
            let (left, grade) = self.tanks.after(from.tank, parsecs).expect("the search made this leg");
            on_arrival = left;
            Ok(Hop { to: to.at, kind: (parsecs, grade), refuel, runs_dry: self.tanks.runs_dry(from.tank, parsecs) })
        };
        path.iter().zip(&path[1..]).map(hop).collect()
    }

    fn filling(&self, visit: &Visit, on_arrival: Tank) -> Result<Option<Filling>> {
        let Some((world, index)) = self.search.map.world_at(visit.at).zip(visit.offer) else { return Ok(None) };
        let offer = self.search.pricing.offers(world)?[usize::from(index)].clone();
        Ok(self.tanks.room_in(on_arrival).map(|room| (offer, room)))
    }
}
