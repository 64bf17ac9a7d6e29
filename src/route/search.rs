//! A* over places and fuel. A place keeps every arrival that no other beats on both cost and fuel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use super::pricing::{Filling, Offer, Pricing, Ship};
use super::request::Aim;
use super::tank::Tank;
use crate::map::{Hex, Map, Zone};
use crate::{Result, error};

/// One jump counts for more than any number of parsecs.
const PARSEC: f64 = 1.0 / (1u32 << 20) as f64;
/// Makes a route of fewer jumps win where the aim cannot tell two apart.
const TIE_BREAK: f64 = 1e-9;
const MOST_ARRIVALS: usize = 4_000_000;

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

#[derive(Clone)]
pub(super) struct Hop {
    pub to: Hex,
    pub grade: usize,
    /// The fuel taken on before it, and how much.
    pub refuel: Option<Filling>,
}

struct Arrival {
    hop: Hop,
    /// How many of the stops have been made.
    stops_made: usize,
    cost: f64,
    tank: Tank,
    came_from: usize,
    /// An earlier arrival at the same place, with the same stops made.
    rival: Option<usize>,
    beaten: bool,
}

#[derive(Default)]
struct Frontier {
    arrivals: Vec<Arrival>,
    latest: FxHashMap<(Hex, u32), usize>,
    /// By cost so far and to come, and then nearest the end first.
    waiting: BinaryHeap<Reverse<(OrderedFloat<f64>, i32, usize)>>,
}

impl Frontier {
    /// Keeps an arrival unless an earlier one is as good, and returns its number.
    fn admit(&mut self, mut arrival: Arrival, grades_matter: bool) -> Option<usize> {
        let key = (arrival.hop.to, arrival.stops_made as u32);
        let beats =
            |a: &Arrival, b: &Arrival| a.cost <= b.cost + 1e-12 * b.cost && a.tank.is_as_good_as(b.tank, grades_matter);
        arrival.rival = self.latest.get(&key).copied();
        let mut next = arrival.rival;
        while let Some(rival) = next.map(|index| &mut self.arrivals[index]) {
            if beats(rival, &arrival) {
                return None;
            }
            rival.beaten |= beats(&arrival, rival);
            next = rival.rival;
        }
        self.latest.insert(key, self.arrivals.len());
        self.arrivals.push(arrival);
        Some(self.arrivals.len() - 1)
    }

    fn path_to(&self, end: usize) -> Vec<Hop> {
        let back = std::iter::successors(Some(end), |&index| Some(self.arrivals[index].came_from))
            .take_while(|&index| index != 0);
        let mut hops: Vec<Hop> = back.map(|index| self.arrivals[index].hop.clone()).collect();
        hops.reverse();
        hops
    }
}

impl Search<'_> {
    pub fn run(&self) -> Result<Option<Vec<Hop>>> {
        let (start, least_per_parsec) = (self.stops[0], self.least_per_parsec()?);
        let mut frontier = Frontier::default();
        let hop = Hop { to: start, grade: 0, refuel: None };
        frontier.admit(
            Arrival {
                hop,
                stops_made: self.stops_made(start, 0),
                cost: 0.0,
                tank: Tank::of(&self.ship),
                came_from: 0,
                rival: None,
                beaten: false,
            },
            false,
        );
        frontier.waiting.push(Reverse((OrderedFloat(0.0), 0, 0)));

        while let Some(Reverse((_, _, index))) = frontier.waiting.pop() {
            let Arrival { hop: Hop { to: here, .. }, stops_made, cost, tank, beaten, .. } = frontier.arrivals[index];
            if stops_made == self.stops.len() {
                return Ok(Some(frontier.path_to(index)));
            } else if beaten {
                continue;
            } else if frontier.arrivals.len() > MOST_ARRIVALS {
                return Err(
                    error!("there are too many routes to weigh").hint("add a waypoint with via=, or route by=jumps")
                );
            }
            let departures = self.departures(here, tank)?;
            for to in here.within(self.ship.range).filter(|&to| self.may_stop_at(to)) {
                let (parsecs, stops_made) = (here.distance(to), self.stops_made(to, stops_made));
                for (tank, refuel) in &departures {
                    let Some((tank, grade)) = tank.after(&self.ship, parsecs) else { continue };
                    let Some(step) = self.cost_of(parsecs, grade, refuel.as_ref())? else { continue };
                    let (hop, cost) = (Hop { to, grade, refuel: refuel.clone() }, cost + step);
                    let arrival = Arrival { hop, stops_made, cost, tank, came_from: index, rival: None, beaten: false };
                    if let Some(admitted) = frontier.admit(arrival, self.aim != Aim::Jumps) {
                        let (at_least, parsecs_left) = self.still_to_go(to, stops_made, least_per_parsec);
                        frontier.waiting.push(Reverse((OrderedFloat(cost + at_least), parsecs_left, admitted)));
                    }
                }
            }
        }
        Ok(None)
    }

    fn stops_made(&self, at: Hex, before: usize) -> usize {
        before + self.stops[before..].iter().take_while(|&&stop| stop == at).count()
    }

    fn may_stop_at(&self, hex: Hex) -> bool {
        let allowed = self
            .map
            .world_at(hex)
            .map_or_else(|| self.empty && self.map.sector_at(hex).is_some(), |world| world.zone <= self.worst_zone);
        (allowed && !self.avoid.contains(&hex)) || self.stops.contains(&hex)
    }

    /// The tanks that the ship could leave with. Counting jumps, it fills up in the pack's first way.
    fn departures(&self, here: Hex, tank: Tank) -> Result<Vec<(Tank, Option<Filling>)>> {
        let world = self.map.world_at(here).filter(|_| self.ship.tank.is_some());
        let offers = world.map(|world| self.pricing.offers(world)).transpose()?.unwrap_or_default();
        let fill = |offer: &Rc<Offer>| {
            tank.filled(&self.ship, offer.grade - 1).map(|(full, amount)| (full, Some((offer.clone(), amount))))
        };
        let choices = offers.iter().filter_map(fill).chain([(tank, None)]);
        Ok(choices.take(if self.aim == Aim::Jumps { 1 } else { usize::MAX }).collect())
    }

    /// Nothing, if the rules refuse such a leg.
    fn cost_of(&self, parsecs: i32, grade: usize, refuel: Option<&Filling>) -> Result<Option<f64>> {
        let price = || self.pricing.leg(parsecs, grade).map(|price| price.ok().map(|price| price.with(refuel)));
        let cost = match self.aim {
            Aim::Jumps => return Ok(Some(1.0 + f64::from(parsecs) * PARSEC)),
            Aim::Time => price()?.map(|price| price.days),
            Aim::Money => price()?.map(|price| price.cost),
            // Chances of arriving multiply, so their logarithms add.
            Aim::Risk => price()?.map(|price| {
                -(1.0 - price.risk).max(f64::MIN_POSITIVE).ln() + price.days * TIE_BREAK * TIE_BREAK.sqrt()
            }),
        };
        Ok(cost.map(|cost| cost.max(0.0) + TIE_BREAK))
    }

    fn least_per_parsec(&self) -> Result<f64> {
        let grades = if self.ship.tank.is_some() { self.ship.grades.len().max(1) } else { 1 };
        let mut least = f64::MAX;
        for (parsecs, grade) in (1..=self.ship.range).flat_map(|parsecs| (0..grades).map(move |grade| (parsecs, grade)))
        {
            least = self.cost_of(parsecs, grade, None)?.map_or(least, |cost| least.min(cost / f64::from(parsecs)));
        }
        Ok(least)
    }

    /// A cost that the rest of the route cannot be under, and its parsecs as the crow flies.
    fn still_to_go(&self, at: Hex, stops_made: usize, least_per_parsec: f64) -> (f64, i32) {
        let ends = [at].into_iter().chain(self.stops[stops_made..].iter().copied());
        let stretches = ends.zip(&self.stops[stops_made..]).map(|(from, &to)| from.distance(to));
        stretches.fold((0.0, 0), |(cost, total), parsecs| {
            let jumps = f64::from((parsecs + self.ship.range - 1) / self.ship.range);
            let at_least = if self.aim == Aim::Jumps {
                jumps + f64::from(parsecs) * PARSEC
            } else {
                f64::from(parsecs) * least_per_parsec
            };
            (cost + at_least, total + parsecs)
        })
    }
}
