//! `map` and `route`.

use serde::Serialize;
use serde_json::json;

use super::run::play_to_the_end;
use crate::Result;
use crate::campaign::{Game, PlayOptions, RouteOrder, Selection};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::page::PLAIN;
use crate::cli::show;
use crate::cli::svg_file::save_svg;
use crate::draw::{self, Overlay};
use crate::map::{Hex, Map, World};
use crate::route::{self, Ship};

#[derive(Serialize)]
struct ListedWorld<'a> {
    hex: String,
    sector: &'a str,
    #[serde(flatten)]
    world: &'a World,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<i32>,
}

#[derive(Serialize)]
struct MapJson<'a> {
    sectors: &'a [crate::map::Sector],
    worlds: Vec<ListedWorld<'a>>,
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
    let describe = |&(hex, world)| ListedWorld {
        hex: Hex::local(hex).to_string(),
        sector: map.sector_at(hex).map_or("", |sector| &sector.name),
        world,
        distance: centre.map(|centre| centre.distance(hex)),
    };
    let report =
        MapJson { sectors: &map.sectors, worlds: listed.iter().map(describe).collect(), warnings: &map.warnings };
    context.answer(&report, |page| show::travel::map(page, map, centre.map(|centre| (centre, range)), &listed))
}

fn draw_map(game: &Game, map: &Map, path: Option<&std::path::Path>, overlay: Overlay) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let fuel = route::with_fuel(game, overlay.worlds(map))?;
    save_svg(path, draw::star_map(map, &Overlay { fuel: &fuel, ..overlay }))
}

pub fn route(args: &args::RouteArgs, context: &Context) -> Result<()> {
    let order = RouteOrder::parse(&args.words)?;
    let game = context.game(&order.overrides())?;
    let mut route = route::plan(&game, &order)?;
    if !args.timings {
        route.timings = None;
    }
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
    let options = PlayOptions { seed: args.seed, dry_run: args.dry_run, secret: args.secret, ..PlayOptions::default() };
    let command = route.flight(&order).command();
    play_to_the_end(&game, &command, options, context, |options| route::fly(&game, &order, &route, options))
}
