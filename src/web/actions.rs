//! What the buttons do. Each answers with the piece of page that says what came of it.

use std::rc::Rc;
use std::sync::Arc;

use axum::http::StatusCode;
use maud::{Markup, html};

use super::replay::Replay;
use super::request::{Reply, Request};
use super::screen::Screen;
use super::views::{self, entries, parts};
use crate::campaign::{self, Assignment, Beginning, Entry, Folder, Game, Order};
use crate::dice::Generator;
use crate::{Result, error, route, workshop};

pub(super) fn post(screen: &Arc<Screen>, request: &Request) -> Reply {
    // A save made an instant ago counts, whether or not the watcher has got to it.
    screen.look_for_changes();
    let outcome = match request.path.as_str() {
        "/start" => start(screen, request),
        "/run" => run(screen, request),
        "/fly" => fly(screen, request),
        "/undo" => head(request).and_then(|head| screen.journal()?.undo(head)).map(|entry| amended("Undid", &entry)),
        "/redo" => head(request).and_then(|head| screen.journal()?.redo(head)).map(|entry| amended("Redid", &entry)),
        "/reveal" => head(request)
            .and_then(|head| screen.journal()?.reveal(request.field("entry").parse().ok(), head))
            .map(|entry| amended("Revealed", &entry)),
        "/figure" => figure(screen, request),
        _ => return Reply::plain(StatusCode::NOT_FOUND, "There is no such action."),
    };
    screen.look_for_changes();
    outcome.map_or_else(
        |error| Reply::html(StatusCode::CONFLICT, parts::error(&error)),
        |markup| Reply::html(StatusCode::OK, markup),
    )
}

/// The last entry that the page knew of. Nothing is done if there has been another since.
fn head(request: &Request) -> Result<Option<i64>> {
    request
        .field("head")
        .parse()
        .map(Some)
        .map_err(|_| error!("the page did not say what it was looking at").hint("load it again"))
}

fn amended(verb: &str, entry: &Entry) -> Markup {
    html! { p.done { (verb) " " strong { (entry.command) } "." } }
}

fn run(screen: &Screen, request: &Request) -> Result<Markup> {
    let order = request.order()?;
    let game = screen.game()?.with_overrides(&order.overrides())?;
    play(screen, request, &game, order, |order| game.run(&order))
}

fn fly(screen: &Screen, request: &Request) -> Result<Markup> {
    let (game, wanted) = (screen.game()?, views::route_request(request)?);
    let route = route::plan(&game, &wanted)?;
    let mut ahead = None;
    let outcome = play(screen, request, &game, route.order(), |order| {
        route::fly(&game, &wanted, &route, &order).inspect(|entry| ahead = Some(route.waypoints_ahead(&wanted, entry)))
    })?;
    Ok(html! { (outcome) @if let Some(ahead) = ahead { data data-sets="via" value=(ahead.join(", ")) {} } })
}

/// A run in progress is pinned to its rules, seed and journal head, so that typed dice never land on another roll.
fn play(
    screen: &Screen,
    request: &Request,
    game: &Game,
    order: Order,
    make: impl FnOnce(Order) -> Result<Entry>,
) -> Result<Markup> {
    let rules = screen.live().map_or(0, |live| live.version()).to_string();
    if request.given("rules").is_some_and(|pinned| pinned != rules) {
        return Err(error!("the rules changed in the middle of this run").hint("nothing was saved; start it again"));
    }
    let seed = request.field("seed").parse().unwrap_or_else(|_| Generator::fresh_seed());
    let replay = Rc::new(Replay::new(request.all("answer")));
    let dry_run = request.given("dry_run").is_some();
    let outcome = make(Order {
        seed: Some(seed),
        dry_run,
        dice: real_dice(request, game),
        secret: request.given("secret").is_some(),
        person: Some(replay.clone()),
        expected_head: head(request)?,
        ..order
    });
    let Some(asking) = replay.asking.take() else {
        return Ok(entries::outcome(&outcome?, game.saves_in().is_some() && dry_run));
    };

    let kept = request.fields.iter().filter(|(name, _)| !["answer", "seed", "rules"].contains(&name.as_str())).cloned();
    let pins = [("seed".to_owned(), seed.to_string()), ("rules".to_owned(), rules)];
    let answers = replay.accepted.take().into_iter().map(|answer| ("answer".to_owned(), answer));
    Ok(entries::question(request, &asking, &kept.chain(pins).chain(answers).collect::<Vec<_>>()))
}

/// The faces typed in advance, and the rolls that the form or the campaign leaves to the table.
fn real_dice(request: &Request, game: &Game) -> Vec<String> {
    [request.list("dice"), game.real_dice(), request.given("ask").iter().map(|_| "ask".to_owned()).collect()].concat()
}

fn figure(screen: &Screen, request: &Request) -> Result<Markup> {
    let file = workshop::set_figure(&screen.game()?, request.field("path"), request.field("value"))?;
    let shown = file.strip_prefix(&screen.folder()?.0).unwrap_or(&file);
    Ok(html! { p.done { "Wrote " code { (request.field("path")) } " to " code { (shown.display()) } "." } })
}

fn start(screen: &Arc<Screen>, request: &Request) -> Result<Markup> {
    let name = request.field("folder");
    if screen.live().is_some() {
        return Err(error!("a campaign is open already").hint("load the page again"));
    } else if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || " -_'".contains(c)) {
        return Err(
            error!("`{name}` cannot name the campaign's folder").hint("use letters, digits, spaces and hyphens")
        );
    }
    let (system, ship) = request.field("ship").split_once('/').unwrap_or_default();
    let given = ["ship.name", "cash", "at"]
        .into_iter()
        .filter_map(|name| Some(Assignment { name: name.into(), value: request.given(name)?.into() }));
    let beginning = Beginning {
        folder: name.into(),
        stack: Some(vec![request.field("system").to_owned()]),
        packs: screen.selection.packs.clone(),
        maps: request.given("map_file").or(request.given("map")).map(Into::into).into_iter().collect(),
        date: request.given("date").map(str::to_owned),
        ship: (system == request.field("system")).then(|| ship.to_owned()),
        assignments: given.collect(),
    };
    campaign::create(&beginning)?;
    screen.open(Folder(beginning.folder)).map(|()| html! { p.done data-reload { "The campaign has begun." } })
}
