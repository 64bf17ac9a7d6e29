//! `map` and `route`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::run::play_to_the_end;
use crate::campaign::{Game, PlayOptions, RouteOrder, Selection};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::page::PLAIN;
use crate::cli::show;
use crate::cli::svg_file::save_svg;
use crate::draw::{self, Overlay};
use crate::map::{Hex, Map, SAMPLE, Sector, World};
use crate::route::{self, Ship};
use crate::{Result, error};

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
    sectors: &'a [Sector],
    worlds: Vec<ListedWorld<'a>>,
    warnings: &'a [String],
}

impl<'a> MapJson<'a> {
    fn new(map: &'a Map, centre: Option<Hex>, listed: &[(Hex, &'a World)]) -> Self {
        let mut worlds = Vec::new();
        for &(hex, world) in listed {
            worlds.push(ListedWorld {
                hex: hex.local().to_string(),
                sector: map.sector_at(hex).map_or("", |sector| &sector.name),
                world,
                distance: centre.map(|centre| centre.distance(hex)),
            });
        }
        Self { sectors: &map.sectors, worlds, warnings: &map.warnings }
    }
}

pub fn map(args: &args::MapArgs, context: &Context) -> Result<()> {
    let selection = context.selection(&[])?;
    let (files, near) = files_and_place(args)?;
    let game = Game::open(Selection { maps: [files, &selection.maps].concat(), ..selection })?;
    let map = game.rules().atlas.require()?;
    if let [from, to] = &args.distance[..] {
        return distance(map, from, to, context);
    }
    // JSON lists every world, unless it is asked for those in a range.
    let wants_every_world = args.worlds || (context.global.json && args.range.is_none());
    let ship = ship_on(map, &game)?;
    let centre = match &near {
        Some(place) => Some(map.find(place)?),
        None if wants_every_world => None,
        None => ship,
    };
    let range = match args.range {
        Some(range) => range,
        None if centre.is_some() => Ship::of(&game, &game.situation()?)?.range,
        None => 0,
    };
    draw_map(&game, map, args.svg.as_deref(), Overlay { ship: centre.or(ship), range, ..Overlay::default() })?;

    let listed: Vec<(Hex, &World)> = match centre {
        Some(centre) => map.near(centre, range),
        None if args.worlds || context.global.json => map.worlds().map(|(hex, world)| (*hex, world)).collect(),
        None => Vec::new(),
    };
    let around = centre.map(|centre| (centre, range));
    context.answer(&MapJson::new(map, centre, &listed), |page| show::travel::map(page, map, around, &listed))
}

/// A word is a file if there is such a file, or if it looks like one. The rest name a place.
fn files_and_place(args: &args::MapArgs) -> Result<(&[PathBuf], Option<String>)> {
    let has_an_ending =
        |word: &Path| word.extension().is_some_and(|ending| ending.to_string_lossy().starts_with(char::is_alphabetic));
    let is_a_file = |word: &PathBuf| word.is_file() || has_an_ending(word) || word.as_os_str() == SAMPLE.0;
    let (files, words) = args.words.split_at(args.words.iter().rposition(is_a_file).map_or(0, |last| last + 1));
    if words.is_empty() {
        return Ok((files, args.near.clone()));
    }
    let place = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    if args.near.is_some() || !args.distance.is_empty() || args.worlds {
        return Err(
            error!("there is no file `{place}`").hint("a place goes by itself, with no --near, --distance or --worlds")
        );
    }
    Ok((files, Some(place)))
}

fn distance(map: &Map, from: &str, to: &str, context: &Context) -> Result<()> {
    let (from, to) = (map.find(from)?, map.find(to)?);
    let parsecs = map.distance(from, to)?;
    let (from, to) = (map.name_of(from), map.name_of(to));
    context.answer(&json!({ "from": from, "to": to, "parsecs": parsecs }), |page| {
        page.line(PLAIN, format_args!("{parsecs} pc from {from} to {to}"));
    })
}

/// Outside a campaign's own rules and maps, there is a ship only if `--at` places one.
fn ship_on(map: &Map, game: &Game) -> Result<Option<Hex>> {
    if game.saves_in().is_none() && game.selection.at.is_none() {
        return Ok(None);
    }
    Ok(map.locate(&game.host.place_in(&game.situation()?)))
}

fn draw_map(game: &Game, map: &Map, path: Option<&Path>, overlay: Overlay) -> Result<()> {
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
