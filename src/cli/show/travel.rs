//! What a map holds, and a route's legs.

use crate::cli::page::{BAD, BOLD, CAUTION, DIM, PLAIN, Page, left, right};
use crate::ledger::CASH;
use crate::map::{Hex, Map, Position, Sector, World, Zone};
use crate::odds::{measure, percent};
use crate::pack::Rules;
use crate::route::{Leg, Route, Timings};
use crate::text::grouped;

/// `around` is the place and range that the worlds were chosen by.
pub fn map(page: &mut Page, map: &Map, around: Option<(Hex, i32)>, worlds: &[(Hex, &World)]) {
    let sector = |sector: &Sector| {
        let position = sector.known_position.map(|Position(x, y)| format!("at {x},{y}")).unwrap_or_default();
        vec![
            left(BOLD, &sector.name),
            right(PLAIN, format_args!("{} worlds", grouped(sector.worlds.len()))),
            left(PLAIN, position),
            left(DIM, sector.format),
        ]
    };
    page.table(0, map.sectors.iter().map(sector));
    map.warnings.iter().for_each(|warning| _ = page.line(CAUTION, format_args!("warning: {warning}")));
    if let Some((centre, range)) = around {
        page.end().line(BOLD, format_args!("Worlds within {range} pc of {}: {}", map.name_of(centre), worlds.len()));
    }
    let row = |&(hex, world): &(Hex, &World)| {
        let distance = around.map(|(centre, _)| right(PLAIN, format_args!("{} pc", centre.distance(hex))));
        let zone = if world.zone == Zone::Green { "" } else { world.zone.name() };
        let giants =
            world.get("gas_giants").filter(|giants| *giants != crate::map::Trait::Digit(0)).map_or("", |_| "gas giant");
        let cells = [
            left(PLAIN, map.name_of(hex)),
            left(PLAIN, &world.uwp),
            left(if world.zone == Zone::Red { BAD } else { CAUTION }, zone),
            left(DIM, giants),
            left(DIM, &world.remarks),
        ];
        distance.into_iter().chain(cells).collect()
    };
    page.table(2, worlds.iter().map(row));
}

pub fn route(page: &mut Page, route: &Route, rules: &Rules) {
    page.line(BOLD, format_args!("{} to {}", route.from, route.to)).end();
    let figures = |style, parsecs: i32, days: f64, fuel: f64, cost: f64, risk: f64| {
        [
            parsecs.to_string(),
            format!("{days:.1}"),
            measure(None, "", fuel),
            measure(Some(rules), CASH, cost.round()),
            percent(risk),
        ]
        .map(|figure| right(style, figure))
    };
    let heading = [left(DIM, "To")]
        .into_iter()
        .chain(["Parsecs", "Days", "Fuel", "Cost", "Risk"].map(|title| right(DIM, title)))
        .chain([left(DIM, "First")]);
    let leg = |leg: &Leg| {
        let name = if leg.zone == Zone::Green.name() {
            leg.to.short_name().to_owned()
        } else {
            format!("{} ({})", leg.to.short_name(), leg.zone)
        };
        let figures = figures(PLAIN, leg.parsecs, leg.days, leg.fuel, leg.cost, leg.risk);
        [left(PLAIN, name)]
            .into_iter()
            .chain(figures)
            .chain([left(PLAIN, leg.refuel.as_deref().unwrap_or(""))])
            .collect()
    };
    let total = [left(BOLD, format_args!("Jumps: {}", route.jumps))].into_iter().chain(figures(
        BOLD,
        route.parsecs,
        route.days,
        route.fuel,
        route.cost,
        route.risk,
    ));
    page.table(2, [heading.collect()].into_iter().chain(route.legs.iter().map(leg)).chain([total.collect()]));
    route.warnings.iter().for_each(|warning| _ = page.end().hanging(0, CAUTION, &format!("warning: {warning}")));
    page.end().hanging(0, DIM, "Days and cost are means, with fuel bought, fees, likely repairs and overheads. Risk is the chance of not arriving as planned. --fly flies it.");
    if let Some(Timings { map_ms, rules_ms, search_ms }) = route.timings {
        page.line(
            DIM,
            format_args!("The map took {map_ms:.1} ms, the rules {rules_ms:.1} ms, and the search {search_ms:.1} ms."),
        );
    }
}
