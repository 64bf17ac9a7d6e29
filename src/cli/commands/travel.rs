//! `map` and `route`.

use serde::Serialize;
use serde_json::json;

use super::Context;
use super::odds::save_svg;
use super::run::at_the_table;
use crate::Result;
use crate::campaign::{Game, Order, Selection};
use crate::cli::args;
use crate::cli::page::PLAIN;
use crate::cli::show;
use crate::draw::{self, Overlay};
use crate::map::{Hex, Map, World};
use crate::route::{self, RouteOrder, Ship};

#[derive(Serialize)]
struct Listed<'a> {
    hex: String,
    sector: &'a str,
    #[serde(flatten)]
    world: &'a World,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<i32>,
}

#[derive(Serialize)]
struct Report<'a> {
    sectors: &'a [crate::map::Sector],
    worlds: Vec<Listed<'a>>,
    warnings: &'a [String],
}

pub fn map(args: &args::MapArgs, context: &Context) -> Result<()> {
    let selection = context.selection(&[])?;
    let game = Game::open(Selection { maps: [&args.files[..], &selection.maps].concat(), ..selection })?;
    let map = game.rules().atlas.require()?;
    if let [from, to] = &args.distance[..] {
        let (from, to) = (map.find(from)?, map.find(to)?);
        let (parsecs, from, to) = (map.distance(from, to)?, map.name_of(from), map.name_of(to));
        return context.answer(&json!({ "from": from, "to": to, "parsecs": parsecs }), |page| {
            _ = page.line(PLAIN, format_args!("{parsecs} pc from {from} to {to}"))
        });
    }
    let is_own = game.saves_in().is_some() || game.selection.at.is_some();
    let ship =
        is_own.then(|| game.situation()).transpose()?.and_then(|situation| map.locate(&game.host.place_in(&situation)));
    let centre = args
        .near
        .as_deref()
        .map(|place| map.find(place))
        .transpose()?
        .or(ship.filter(|_| !args.worlds && (args.range.is_some() || !context.global.json)));
    let range = args
        .range
        .map_or_else(|| centre.map_or(Ok(0), |_| Ship::of(&game, &game.situation()?).map(|ship| ship.range)), Ok)?;
    draw_map(&game, map, args.svg.as_deref(), Overlay { ship: centre.or(ship), range, ..Overlay::default() })?;

    let listed: Vec<(Hex, &World)> = match centre {
        Some(centre) => map.near(centre, range),
        None if args.worlds || context.global.json => map.worlds().map(|(hex, world)| (*hex, world)).collect(),
        None => Vec::new(),
    };
    let describe = |&(hex, world)| Listed {
        hex: Hex::local(hex).to_string(),
        sector: map.sector_at(hex).map_or("", |sector| &sector.name),
        world,
        distance: centre.map(|centre| centre.distance(hex)),
    };
    let report =
        Report { sectors: &map.sectors, worlds: listed.iter().map(describe).collect(), warnings: &map.warnings };
    context.answer(&report, |page| show::travel::map(page, map, centre.map(|centre| (centre, range)), &listed))
}

fn draw_map(game: &Game, map: &Map, path: Option<&std::path::Path>, overlay: Overlay) -> Result<()> {
    let fuel = path.map(|_| route::with_fuel(game, overlay.worlds(map))).transpose()?.unwrap_or_default();
    save_svg(path, || draw::star_map(map, &Overlay { fuel: &fuel, ..overlay }))
}

pub fn route(args: &args::RouteArgs, context: &Context) -> Result<()> {
    let mut request = RouteOrder::parse(&args.words)?;
    request.is_timed = args.timings;
    let game = context.game(&request.overrides)?;
    let route = route::plan(&game, &request)?;
    let overlay = Overlay {
        ship: route.hexes.first().copied(),
        centre: route.hexes.get(route.hexes.len() / 2).copied(),
        route: &route.hexes,
        is_close_up: true,
        ..Overlay::default()
    };
    draw_map(&game, game.rules().atlas.require()?, args.svg.as_deref(), overlay)?;
    if !args.fly {
        return context.answer(&route, |page| show::travel::route(page, &route, game.rules()));
    }
    let order = Order { seed: args.seed, dry_run: args.dry_run, secret: args.secret, ..route.order() };
    at_the_table(&game, order, context, |order| route::fly(&game, &request, &route, order))
}
