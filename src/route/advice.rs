//! Why there is no route, and what would find one.

use super::pricing::LegKind;
use super::search::Search;
use super::ship::Ship;
use crate::error::Kind;
use crate::map::Zone;
use crate::script::Value;
use crate::{Error, Result};

/// The best drive, and the most parsecs of fuel, that are worth suggesting.
const BEST_RANGE: i32 = 6;
const MOST_PARSECS_OF_FUEL: i32 = 12;

pub(super) fn no_route(failed: &Search) -> Result<Error> {
    let search = failed.running_dry(true);
    if search.finds_any()? {
        // Only the rules' own refusal of a leg can be in the way.
        return Ok(refusal_of_a_leg(&search));
    }
    let lacks_only_fuel = search.ship.tank.is_some() && search.with_ship(search.ship.without_tanks()).finds_any()?;
    let remedies = remedies(&search, lacks_only_fuel)?;
    let why = reason(&search, lacks_only_fuel)?;

    let from = search.stops[0];
    let to = search.stops[search.stops.len() - 1];
    let message = format!(
        "there is no route from {} to {}, {} parsecs apart: {why}",
        search.map.name_of(from).short_name(),
        search.map.name_of(to).short_name(),
        from.distance(to)
    );
    let mut hint = if remedies.is_empty() {
        format!("no drive with a range of up to {BEST_RANGE} parsecs would find one on this map")
    } else {
        format!("one would be found with {}", remedies.join("; or with "))
    };
    let is_adrift = search.map.world_at(from).is_none();
    if is_adrift {
        hint += ". If the story rescues the ship: run move to=PLACE";
    }
    Ok(Error::of_kind(Kind::Refusal, message).hint(hint))
}

fn refusal_of_a_leg(search: &Search) -> Error {
    for parsecs in 1..=search.ship.range {
        if let Ok(Err(refusal)) = search.pricing.leg(LegKind { parsecs, grade: 0 }) {
            return refusal;
        }
    }
    Error::of_kind(Kind::Refusal, "the rules refuse a leg of every route")
}

fn reason(search: &Search, lacks_only_fuel: bool) -> Result<String> {
    if lacks_only_fuel {
        return Ok("every way runs out of fuel".to_owned());
    }
    let avoids_something = search.worst_zone < Zone::Red || !search.avoid.is_empty();
    let anywhere = Search { worst_zone: Zone::Red, avoid: Vec::new(), ..search.with_ship(search.ship.without_tanks()) };
    if avoids_something && anywhere.finds_any()? {
        return Ok("every way stops in a zone or at a place that is to be avoided".to_owned());
    }
    Ok(format!("every way has a gap wider than the drive's range of {}", search.ship.range))
}

/// Each change that would be enough by itself to find a route.
fn remedies(search: &Search, lacks_only_fuel: bool) -> Result<Vec<String>> {
    let mut remedies = Vec::new();
    if let Some(refit) = least_refit(search)? {
        remedies.push(refit);
    }
    let in_any_zone = Search { worst_zone: Zone::Red, ..search.clone() };
    if search.worst_zone < Zone::Red && in_any_zone.finds_any()? {
        remedies.push("zones=any".to_owned());
    }
    let avoiding_nothing = Search { avoid: Vec::new(), ..search.clone() };
    if !search.avoid.is_empty() && avoiding_nothing.finds_any()? {
        remedies.push("fewer places in avoid=".to_owned());
    }
    let through_empty_hexes = Search { empty: true, ..search.clone() };
    if !search.empty && through_empty_hexes.finds_any()? {
        remedies.push("empty=true, to stop in empty hexes".to_owned());
    }
    if lacks_only_fuel && let Some((choice, pricing)) = search.pricing.with_any_fuel() {
        // `..search.clone()` will not do here, since these prices do not live as long as the search's own.
        let Search { map, ship, aim, stops, avoid, worst_zone, empty, .. } = search.clone();
        let with_any_fuel = Search { map, pricing: &pricing, ship, aim, stops, avoid, worst_zone, empty };
        if with_any_fuel.finds_any()? {
            remedies.push(format!("any fuel, leaving out refuel={choice}"));
        }
    }
    Ok(remedies)
}

/// The shortest drive that would find a route, and the smallest tanks to go with it, in words.
fn least_refit(search: &Search) -> Result<Option<String>> {
    let ship = &search.ship;
    for range in ship.range.max(1)..=BEST_RANGE.max(ship.range + 1) {
        let with_drive = Ship { range, ..ship.clone() };
        if !search.with_ship(with_drive.without_tanks()).finds_any()? {
            continue;
        }
        if let Some(tank) = least_tank(&search.with_ship(with_drive))? {
            return Ok(Some(describe_refit(ship, range, tank)));
        }
    }
    Ok(None)
}

fn describe_refit(ship: &Ship, range: i32, tank: f64) -> String {
    let mut changes = Vec::new();
    if range > ship.range {
        changes.push(format!("a drive with a range of {range} parsecs"));
    }
    if ship.tank.is_some_and(|own| tank > own) {
        changes.push(format!("tanks that hold {}", Value::from(tank)));
    }
    if changes.is_empty() { "full tanks".to_owned() } else { changes.join(" and ") }
}

/// The ship's own tank if a full one would do, or else the smallest with which no leg runs dry.
fn least_tank(search: &Search) -> Result<Option<f64>> {
    let ship = &search.ship;
    let Some(own) = ship.tank else { return Ok(Some(0.0)) };
    let with_full_tank = |size| search.with_ship(Ship { tank: Some(size), aboard: vec![size], ..ship.clone() });
    if with_full_tank(own).finds_any()? {
        return Ok(Some(own));
    }
    // A larger tank never loses a route, so the least can be found by halving.
    let sizes = useful_sizes_above(own, ship);
    let mut low = 0;
    let mut high = sizes.len();
    while low < high {
        let middle = (low + high) / 2;
        if with_full_tank(sizes[middle]).running_dry(false).finds_any()? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(sizes.get(low).copied())
}

/// The sizes of tank that hold just enough for some number of parsecs in some number of legs, smallest first.
fn useful_sizes_above(own: f64, ship: &Ship) -> Vec<f64> {
    let mut sizes = Vec::new();
    for parsecs in 1..=MOST_PARSECS_OF_FUEL {
        for legs in 1..=parsecs {
            let size = ship.burn_for(parsecs) + ship.upkeep * f64::from(legs);
            if size > own {
                sizes.push(size);
            }
        }
    }
    sizes.sort_by(f64::total_cmp);
    sizes
}
