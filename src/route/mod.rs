//! Routes across the map. The pack in force says how far the ship goes, where there is fuel and
//! what a leg costs, so a house rule changes the best route.

mod advice;
mod attempts;
mod flight;
mod frontier;
mod fuel_system;
mod pricing;
mod request;
mod search;
mod ship;
mod tank;
mod tariff;
mod walk;

use std::time::Instant;

use serde::Serialize;

use crate::campaign::Game;
use crate::map::{Hex, Place, World};
use crate::script::Value;
use crate::{Result, error};
use pricing::Pricing;
use search::{Found, Hop, Search};

pub use flight::fly;
pub use pricing::FuelOffer;
pub use request::{Aim, RouteOrder};
pub use ship::Ship;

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
    legs_to_waypoints: Vec<usize>,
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
    pub zone: &'static str,
}

pub fn plan(game: &Game, request: &RouteOrder) -> Result<Route> {
    let began = Instant::now();
    let (map, situation) = (game.rules().atlas.require()?, game.situation()?);
    let here = game.host.place_in(&situation);
    let start = match &request.from {
        Some(from) => map.find(from).map_err(|error| match format!("{from} {}", request.to) {
            name if map.find(&name).is_ok() => {
                error.hint(format!("put quotes round a name that has spaces: \"{name}\""))
            }
            _ => error,
        })?,
        None => map.locate(&here).ok_or_else(|| {
            error!("the ship is at {here}, which is not on the map").hint("give both ends: route FROM TO")
        })?,
    };
    let find_all = |names: &[String]| names.iter().map(|name| map.find(name)).collect::<Result<Vec<_>>>();
    let stops = [vec![start], find_all(&request.via)?, vec![map.find(&request.to)?]].concat();
    stops.windows(2).try_for_each(|pair| map.distance(pair[0], pair[1]).map(drop))?;
    let avoid = find_all(&request.avoid)?;
    let on_the_map = began.elapsed();

    let pricing = Pricing::new(game, situation, request)?;
    let ship = if request.ignores_fuel { pricing.ship.without_tanks() } else { pricing.ship.clone() };
    let search = Search {
        map,
        pricing: &pricing,
        ship,
        aim: request.aim,
        stops,
        avoid,
        worst_zone: request.worst_zone,
        empty: request.empty,
    };
    let Some(found) = search.run()? else { return Err(advice::no_route(&search)?) };
    let rules = pricing.time_taken();
    let [map_ms, rules_ms, search_ms] =
        [on_the_map, rules, began.elapsed() - on_the_map - rules].map(|taken| 1e3 * taken.as_secs_f64());
    let timings = request.is_timed.then_some(Timings { map_ms, rules_ms, search_ms });
    Ok(Route { timings, ..describe(&search, &found)? })
}

/// Those of `worlds` at which the rules say that the ship can get fuel.
pub fn with_fuel<'a>(game: &'a Game, worlds: impl Iterator<Item = &'a (Hex, World)>) -> Result<Vec<Hex>> {
    let request = RouteOrder::parse(&[""])?;
    let pricing = Pricing::new(game, game.sample_situation(&[])?, &request)?;
    worlds
        .filter_map(|(hex, world)| pricing.offers(world).map(|offers| (!offers.is_empty()).then_some(*hex)).transpose())
        .collect()
}

fn describe(search: &Search, Found { hops, is_rough }: &Found) -> Result<Route> {
    let Search { map, pricing, stops, .. } = search;
    let hexes: Vec<Hex> = [stops[0]].into_iter().chain(hops.iter().map(|hop| hop.to)).collect();
    let legs_to = |legs: &mut usize, stop: &Hex| {
        *legs += hexes[*legs..].iter().position(|hex| hex == stop)?;
        Some(*legs)
    };
    let legs_to_waypoints = stops[1..stops.len() - 1].iter().scan(0, legs_to).collect();
    let leg = |(hop, &from): (&Hop, &Hex)| {
        let ((parsecs, grade), price) = (hop.kind, pricing.leg(hop.kind)??);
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
            zone: map.world_at(hop.to).map(|world| world.zone).unwrap_or_default().name(),
        })
    };
    let legs = hops.iter().zip(&hexes).map(leg).collect::<Result<Vec<Leg>>>()?;
    let total = |of: fn(&Leg) -> f64| legs.iter().map(of).fold(0.0, |sum, figure| sum + figure);
    let dry = Some(hops.iter().filter(|hop| hop.runs_dry).count()).filter(|&dry| dry > 0).map(|dry| {
        let upkeep = Value::from(pricing.ship.upkeep);
        format!("a leg uses {upkeep} of fuel besides the jump's, so the tanks may run dry on {dry} of these")
    });
    let rough = is_rough
        .then(|| "there are too many mixes of fuel to weigh them all, so a slightly better route may exist".into());
    let arrives: f64 = legs.iter().map(|leg| 1.0 - leg.risk).product();
    Ok(Route {
        from: map.name_of(stops[0]),
        to: map.name_of(hexes[hexes.len() - 1]),
        jumps: legs.len(),
        parsecs: legs.iter().map(|leg| leg.parsecs).sum(),
        days: total(|leg| leg.days),
        fuel: total(|leg| leg.fuel),
        cost: total(|leg| leg.cost),
        // However long the odds, they are not to be rounded to a certainty.
        risk: if arrives > 0.0 { 1.0 - arrives.max(f64::EPSILON) } else { 1.0 },
        legs,
        warnings: dry.into_iter().chain(rough).collect(),
        hexes,
        legs_to_waypoints,
        timings: None,
    })
}
