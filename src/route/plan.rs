//! Finds the best route, and writes it up leg by leg.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::advice;
use super::pricing::{LegKind, Pricing};
use super::search::{Found, Hop, Search};
use crate::campaign::{Game, RouteOrder};
use crate::map::{Hex, Map, Place, World, Zone};
use crate::script::Value;
use crate::{Result, error};

#[derive(Debug, Serialize)]
pub struct Route {
    pub from: Place,
    pub to: Place,
    pub jumps: usize,
    pub parsecs: i32,
    pub days: f64,
    pub fuel: f64,
    pub cost: f64,
    /// The chance that some leg does not arrive.
    pub risk: f64,
    pub legs: Vec<Leg>,
    pub warnings: Vec<String>,
    /// The start, and the end of each leg.
    #[serde(skip)]
    pub hexes: Vec<Hex>,
    #[serde(skip)]
    pub(super) legs_to_waypoints: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timings: Option<Timings>,
}

/// Where the time of planning a route went.
#[derive(Debug, Serialize)]
pub struct Timings {
    /// Reading it, and finding the places that are named.
    pub map_ms: f64,
    /// Asking the pack about the ship, stops and legs.
    pub rules_ms: f64,
    pub search_ms: f64,
}

/// Days and cost are means, and include the refuelling before the leg.
#[derive(Debug, Serialize)]
pub struct Leg {
    pub from: Place,
    pub to: Place,
    pub parsecs: i32,
    /// How the tanks are filled first, if they are.
    pub refuel: Option<String>,
    pub grade: Option<String>,
    pub fuel: f64,
    pub days: f64,
    pub cost: f64,
    pub risk: f64,
    pub zone: Zone,
}

pub fn plan(game: &Game, order: &RouteOrder) -> Result<Route> {
    let began = Instant::now();
    let (map, situation) = (game.rules().atlas.require()?, game.situation()?);
    let stops = find_stops(map, order, &game.host.place_in(&situation))?;
    let avoid = order.avoid.iter().map(|name| map.find(name)).collect::<Result<_>>()?;
    let on_the_map = began.elapsed();

    let pricing = Pricing::new(game, situation, order)?;
    let ship = if order.ignores_fuel { pricing.ship.without_tanks() } else { pricing.ship.clone() };
    let RouteOrder { aim, worst_zone, empty, .. } = *order;
    let search = Search { map, pricing: &pricing, ship, aim, stops, avoid, worst_zone, empty };
    let Some(found) = search.run()? else { return Err(advice::no_route(&search)?) };
    let timings = Timings {
        map_ms: milliseconds(on_the_map),
        rules_ms: milliseconds(pricing.time_taken()),
        search_ms: milliseconds(began.elapsed() - on_the_map - pricing.time_taken()),
    };
    Ok(Route { timings: Some(timings), ..describe(&search, &found)? })
}

fn milliseconds(taken: Duration) -> f64 {
    1e3 * taken.as_secs_f64()
}

/// The start, each waypoint, and the end.
fn find_stops(map: &Map, order: &RouteOrder, here: &Place) -> Result<Vec<Hex>> {
    let mut stops = vec![find_start(map, order, here)?];
    for name in order.via.iter().chain([&order.to]) {
        stops.push(map.find(name)?);
    }
    // This fails between sectors that have no position.
    for pair in stops.windows(2) {
        map.distance(pair[0], pair[1])?;
    }
    Ok(stops)
}

fn find_start(map: &Map, order: &RouteOrder, here: &Place) -> Result<Hex> {
    let Some(from) = &order.from else {
        return map.locate(here).ok_or_else(|| {
            error!("the ship is at {here}, which is not on the map").hint("give both ends: route FROM TO")
        });
    };
    let both_words = format!("{from} {}", order.to);
    match map.find(from) {
        Err(error) if map.find(&both_words).is_ok() => {
            Err(error.hint(format!("put quotes round a name that has spaces: \"{both_words}\"")))
        }
        found => found,
    }
}

/// Those of `worlds` at which the rules say that the ship can get fuel.
pub fn with_fuel<'a>(game: &'a Game, worlds: impl Iterator<Item = &'a (Hex, World)>) -> Result<Vec<Hex>> {
    let any_route = RouteOrder::new("");
    let pricing = Pricing::new(game, game.sample_situation(&[])?, &any_route)?;
    let mut with_fuel = Vec::new();
    for (hex, world) in worlds {
        if !pricing.offers(world)?.is_empty() {
            with_fuel.push(*hex);
        }
    }
    Ok(with_fuel)
}

fn describe(search: &Search, found: &Found) -> Result<Route> {
    let Search { map, stops, .. } = search;
    let (mut hexes, mut legs) = (vec![stops[0]], Vec::new());
    for hop in &found.hops {
        legs.push(describe_leg(search, hexes[legs.len()], hop)?);
        hexes.push(hop.to);
    }
    // Starting from 0 keeps the sum of no legs from being −0.
    let total = |of: fn(&Leg) -> f64| legs.iter().map(of).fold(0.0, |sum, figure| sum + figure);
    let arrives: f64 = legs.iter().map(|leg| 1.0 - leg.risk).product();
    Ok(Route {
        from: map.name_of(stops[0]),
        to: map.name_of(hexes[legs.len()]),
        jumps: legs.len(),
        parsecs: legs.iter().map(|leg| leg.parsecs).sum(),
        days: total(|leg| leg.days),
        fuel: total(|leg| leg.fuel),
        cost: total(|leg| leg.cost),
        // However long the odds, they are not to be rounded to a certainty.
        risk: if arrives > 0.0 { 1.0 - arrives.max(f64::EPSILON) } else { 1.0 },
        legs,
        warnings: warnings(search, found),
        legs_to_waypoints: legs_to_each(&stops[1..stops.len() - 1], &hexes),
        hexes,
        timings: None,
    })
}

fn describe_leg(Search { map, pricing, .. }: &Search, from: Hex, hop: &Hop) -> Result<Leg> {
    let LegKind { parsecs, grade } = hop.kind;
    let price = pricing.leg(hop.kind)??;
    let filling = hop.refuel.as_ref().map(|(offer, amount)| pricing.filling(offer, *amount)).unwrap_or_default();
    Ok(Leg {
        from: map.name_of(from),
        to: map.name_of(hop.to),
        parsecs,
        refuel: hop.refuel.as_ref().map(|(offer, _)| offer.name.clone()),
        grade: pricing.ship.grades.get(grade).cloned(),
        fuel: pricing.ship.burn_for(parsecs),
        days: price.days + filling.days,
        cost: price.cost + filling.cost,
        risk: price.risk,
        zone: map.world_at(hop.to).map(|world| world.zone).unwrap_or_default(),
    })
}

/// How many legs it takes to reach each waypoint.
fn legs_to_each(waypoints: &[Hex], hexes: &[Hex]) -> Vec<usize> {
    let (mut counts, mut legs) = (Vec::new(), 0);
    for waypoint in waypoints {
        legs += hexes[legs..].iter().position(|hex| hex == waypoint).unwrap_or_default();
        counts.push(legs);
    }
    counts
}

fn warnings(search: &Search, found: &Found) -> Vec<String> {
    let mut warnings = Vec::new();
    let dry = found.hops.iter().filter(|hop| hop.runs_dry).count();
    if dry > 0 {
        let upkeep = Value::from(search.pricing.ship.upkeep);
        warnings.push(format!(
            "a leg uses {upkeep} of fuel besides the jump's, so the tanks may run dry on {dry} of these"
        ));
    }
    if found.is_rough {
        warnings
            .push("there are too many mixes of fuel to weigh them all, so a slightly better route may exist".into());
    }
    warnings
}
