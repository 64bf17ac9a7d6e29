//! What a map holds, and a route's legs.

use anstyle::Style;

use crate::cli::page::{BAD, BOLD, CAUTION, Cell, DIM, PLAIN, Page, left, right};
use crate::ledger::CASH;
use crate::map::{Hex, Map, Position, Sector, World, Zone};
use crate::odds::{measure, percent};
use crate::pack::Rules;
use crate::route::{Leg, Route, Timings};
use crate::text::grouped;

const ABOUT_THE_FIGURES: &str = "Days and cost are means, with fuel bought, fees, likely repairs and overheads. \
    Risk is the chance of not arriving as planned. --fly flies it.";

/// `around` is the place and range that the worlds were chosen by.
pub fn map(page: &mut Page, map: &Map, around: Option<(Hex, i32)>, worlds: &[(Hex, &World)]) {
    page.table(0, map.sectors.iter().map(sector_row));
    for warning in &map.warnings {
        page.line(CAUTION, format_args!("warning: {warning}"));
    }
    if let Some((centre, range)) = around {
        page.end().line(BOLD, format_args!("Worlds within {range} pc of {}: {}", map.name_of(centre), worlds.len()));
    }
    let centre = around.map(|(centre, _)| centre);
    page.table(2, worlds.iter().map(|&(hex, world)| world_row(map, centre, hex, world)));
}

fn sector_row(sector: &Sector) -> Vec<Cell> {
    let position = sector.known_position.map(|Position(x, y)| format!("at {x},{y}")).unwrap_or_default();
    vec![
        left(BOLD, &sector.name),
        right(PLAIN, format_args!("{} worlds", grouped(sector.worlds.len()))),
        left(PLAIN, position),
        left(DIM, sector.format),
    ]
}

fn world_row(map: &Map, centre: Option<Hex>, hex: Hex, world: &World) -> Vec<Cell> {
    let mut row = Vec::new();
    if let Some(centre) = centre {
        row.push(right(PLAIN, format_args!("{} pc", centre.distance(hex))));
    }
    row.push(left(PLAIN, map.name_of(hex)));
    row.push(left(PLAIN, &world.uwp));
    row.push(match world.zone {
        Zone::Green => left(CAUTION, ""),
        Zone::Amber => left(CAUTION, world.zone.name()),
        Zone::Red => left(BAD, world.zone.name()),
    });
    row.push(left(DIM, if world.has_gas_giant() { "gas giant" } else { "" }));
    row.push(left(DIM, &world.remarks));
    row
}

pub fn route(page: &mut Page, route: &Route, rules: &Rules) {
    page.line(BOLD, format_args!("{} to {}", route.from, route.to)).end();
    let mut rows = vec![heading_row()];
    for leg in &route.legs {
        rows.push(leg_row(leg, rules));
    }
    rows.push(total_row(route, rules));
    page.table(2, rows);

    for warning in &route.warnings {
        page.end().hanging(0, CAUTION, &format!("warning: {warning}"));
    }
    page.end().hanging(0, DIM, ABOUT_THE_FIGURES);
    if let Some(Timings { map_ms, rules_ms, search_ms }) = route.timings {
        page.line(
            DIM,
            format_args!("The map took {map_ms:.1} ms, the rules {rules_ms:.1} ms, and the search {search_ms:.1} ms."),
        );
    }
}

fn heading_row() -> Vec<Cell> {
    vec![
        left(DIM, "To"),
        right(DIM, "Parsecs"),
        right(DIM, "Days"),
        right(DIM, "Fuel"),
        right(DIM, "Cost"),
        right(DIM, "Risk"),
        left(DIM, "First"),
    ]
}

fn leg_row(leg: &Leg, rules: &Rules) -> Vec<Cell> {
    let mut name = leg.to.short_name().to_owned();
    if leg.zone != Zone::Green {
        name += &format!(" ({})", leg.zone.name());
    }
    let figures =
        TravelFigures { parsecs: leg.parsecs, days: leg.days, fuel: leg.fuel, cost: leg.cost, risk: leg.risk };
    let mut row = figures.row(PLAIN, &name, rules);
    row.push(left(PLAIN, leg.refuel.as_deref().unwrap_or("")));
    row
}

fn total_row(route: &Route, rules: &Rules) -> Vec<Cell> {
    let &Route { jumps, parsecs, days, fuel, cost, risk, .. } = route;
    TravelFigures { parsecs, days, fuel, cost, risk }.row(BOLD, &format!("Jumps: {jumps}"), rules)
}

/// Those of one leg, or of a whole route.
struct TravelFigures {
    parsecs: i32,
    days: f64,
    fuel: f64,
    cost: f64,
    risk: f64,
}

impl TravelFigures {
    fn row(&self, style: Style, name: &str, rules: &Rules) -> Vec<Cell> {
        vec![
            left(style, name),
            right(style, self.parsecs),
            right(style, format_args!("{:.1}", self.days)),
            right(style, measure(None, "", self.fuel)),
            right(style, measure(Some(rules), CASH, self.cost.round())),
            right(style, percent(self.risk)),
        ]
    }
}
