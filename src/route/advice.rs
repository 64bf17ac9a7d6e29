//! Why there is no route, and what would find one.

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
    let ship = &search.ship;
    if search.finds_any()? {
        // Only the rules' own refusal of a leg can be in the way.
        let refusal = (1..=ship.range).find_map(|parsecs| search.pricing.leg((parsecs, 0)).ok()?.err());
        return Ok(refusal.unwrap_or_else(|| Error::of_kind(Kind::Refusal, "the rules refuse a leg of every route")));
    }

    let unfuelled = Search { ship: ship.without_tanks(), ..search.clone() };
    let lacks_only_fuel = ship.tank.is_some() && unfuelled.finds_any()?;
    let mut remedies = Vec::new();
    for range in ship.range.max(1)..=BEST_RANGE.max(ship.range + 1) {
        let with_drive = Search { ship: Ship { range, ..ship.without_tanks() }, ..search.clone() };
        if with_drive.finds_any()? {
            let drive = (range > ship.range).then(|| format!("a drive with a range of {range} parsecs"));
            let tank = least_tank(&Search { ship: Ship { range, ..ship.clone() }, ..search.clone() })?;
            let Some(tank) = tank else { continue };
            let tank = ship.tank.filter(|&own| tank > own).map(|_| format!("tanks that hold {}", Value::from(tank)));
            let full = (drive.is_none() && tank.is_none()).then(|| "full tanks".to_owned());
            remedies.push([drive, tank, full].into_iter().flatten().collect::<Vec<_>>().join(" and "));
            break;
        }
    }
    let relaxations = [
        (search.worst_zone < Zone::Red, "zones=any", Search { worst_zone: Zone::Red, ..search.clone() }),
        (!search.avoid.is_empty(), "fewer places in avoid=", Search { avoid: Vec::new(), ..search.clone() }),
        (!search.empty, "empty=true, to stop in empty hexes", Search { empty: true, ..search.clone() }),
    ];
    for (applies, remedy, relaxed) in relaxations {
        remedies.extend((applies && relaxed.finds_any()?).then(|| remedy.to_owned()));
    }
    if let Some((choice, unfussy)) = search.pricing.with_any_fuel().filter(|_| lacks_only_fuel) {
        let Search { map, ship, aim, stops, avoid, worst_zone, empty, .. } = search.clone();
        let relaxed = Search { map, pricing: &unfussy, ship, aim, stops, avoid, worst_zone, empty };
        remedies.extend(relaxed.finds_any()?.then(|| format!("any fuel, leaving out refuel={choice}")));
    }

    let (from, to) = (search.stops[0], search.stops[search.stops.len() - 1]);
    let anywhere = Search { worst_zone: Zone::Red, avoid: Vec::new(), ..unfuelled };
    let why = if lacks_only_fuel {
        "every way runs out of fuel".to_owned()
    } else if (search.worst_zone < Zone::Red || !search.avoid.is_empty()) && anywhere.finds_any()? {
        "every way stops in a zone or at a place that is to be avoided".to_owned()
    } else {
        format!("every way has a gap wider than the drive's range of {}", ship.range)
    };
    let [from_name, to_name] = [from, to].map(|hex| search.map.name_of(hex).short_name().to_owned());
    let error = Error::of_kind(
        Kind::Refusal,
        format!("there is no route from {from_name} to {to_name}, {} parsecs apart: {why}", from.distance(to)),
    );
    let remedy = match remedies.is_empty() {
        true => format!("no drive with a range of up to {BEST_RANGE} parsecs would find one on this map"),
        false => format!("one would be found with {}", remedies.join("; or with ")),
    };
    let is_adrift = search.map.world_at(from).is_none();
    Ok(error.hint(remedy + if is_adrift { ". If the story rescues the ship: run move to=PLACE" } else { "" }))
}

/// The ship's own tank if a full one would do, or else the smallest with which no leg runs dry.
fn least_tank(search: &Search) -> Result<Option<f64>> {
    let ship = &search.ship;
    let Some(own) = ship.tank else { return Ok(Some(0.0)) };
    let full = |size| Search { ship: Ship { tank: Some(size), aboard: vec![size], ..ship.clone() }, ..search.clone() };
    if full(own).finds_any()? {
        return Ok(Some(own));
    }
    let holding =
        |parsecs: i32| (1..=parsecs).map(move |stops| ship.burn_for(parsecs) + ship.upkeep * f64::from(stops));
    let mut sizes: Vec<f64> = (1..=MOST_PARSECS_OF_FUEL).flat_map(holding).filter(|&size| size > own).collect();
    sizes.sort_by(f64::total_cmp);
    // A larger tank never loses a route, so the least can be found by halving.
    let (mut low, mut high) = (0, sizes.len());
    while low < high {
        let middle = (low + high) / 2;
        if full(sizes[middle]).running_dry(false).finds_any()? { high = middle } else { low = middle + 1 }
    }
    Ok(sizes.get(low).copied())
}
